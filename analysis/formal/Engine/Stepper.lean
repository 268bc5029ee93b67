import Engine.Tile

/-! One generation of a tile. Any rule goes through a table from 4×4 blocks to their centres, and Life through
an adder. -/

namespace Tile

/-- Squeezes the 4×4 block in a tile's corner into 16 bits. -/
@[inline] private def pack (tile : Tile) : UInt64 := (tile &&& 0x0F0F) ||| ((tile >>> (12 : UInt64)) &&& 0xF0F0)

@[inline] private def unpack (index : UInt64) : Tile := index ||| (index <<< 12)

private theorem pack_lt (tile : Tile) : (pack tile).toNat < 65536 := by
  simp only [pack, UInt64.toNat_or, UInt64.toNat_and]
  exact Nat.or_lt_two_pow (n := 16) (Nat.and_lt_two_pow _ (by decide)) (Nat.and_lt_two_pow _ (by decide))

private theorem cell_unpack (tile : Tile) : ∀ x < 4, ∀ y < 4, cell (unpack (pack tile)) x y = cell tile x y := by
  simp [Nat.forall_lt_succ_right, cell, unpack, pack]

/-- The 3×3 block in a tile's corner, as nine bits. -/
@[inline] private def nine (tile : Tile) : UInt64 :=
  (tile &&& 7) ||| ((tile >>> (5 : UInt64)) &&& 0x38) ||| ((tile >>> (10 : UInt64)) &&& 0x1C0)

private theorem nine_lt (tile : Tile) : (nine tile).toNat < 512 := by
  simp only [nine, UInt64.toNat_or, UInt64.toNat_and]
  refine Nat.or_lt_two_pow (n := 9) (Nat.or_lt_two_pow ?_ ?_) ?_ <;> exact Nat.and_lt_two_pow _ (by decide)

private theorem bit_nine (tile : Tile) :
    ∀ x < 3, ∀ y < 3, (nine tile).toBitVec.getLsbD (x + 3 * y) = cell tile x y := by
  simp [Nat.forall_lt_succ_right, cell, nine]

/-- What the rule makes of the 3×3 block whose corner is at (`x`, `y`). -/
def fate (rule : Rule) (picture : Picture) (x y : Nat) : Bool := rule fun i j => picture (x + i) (y + j)

theorem fate_congr {rule : Rule} {p q : Picture} {x y u v : Nat}
    (h : ∀ i < 3, ∀ j < 3, p (x + i) (y + j) = q (u + i) (v + j)) : fate rule p x y = fate rule q u v :=
  congrArg rule (funext fun i => funext fun j => h i i.2 j j.2)

@[inline] private def fromCell (tile : Tile) (x y : Nat) : Tile := tile >>> UInt64.ofNat (x + 8 * y)

private theorem cell_fromCell {tile : Tile} {a b x y : Nat} (h : a + 8 * b < 64) :
    cell (fromCell tile a b) x y = cell tile (a + x) (b + y) := by
  rw [cell, fromCell, bit_right _ h, cell]; congr 1; omega

@[inline] private def twoByTwo (a b c d : Bool) : UInt16 :=
  a.toUInt16 ||| b.toUInt16 <<< 1 ||| c.toUInt16 <<< 8 ||| d.toUInt16 <<< 9

/-- Life, on one cell or a whole tile. It counts the neighbours in binary: three above, two beside and three below. -/
@[inline] private def adder {α : Type} (and or xor : α → α → α) (a b c d e f g h i : α) : α :=
  let carry (x y z : α) := or (and x y) (and (xor x y) z)
  let (above, beside, below) := (xor (xor a c) b, xor d f, xor (xor g i) h)
  let (p, q, r, s) := (carry a c b, carry g i h, and d f, carry above below beside)
  and (and (xor (xor p q) (xor r s)) (xor (or p q) (or r s))) (or (xor (xor above below) beside) e)

private def IsLife (rule : Rule) : Prop := ∀ a b c d e f g h i,
  rule (fun x y => [a, b, c, d, e, f, g, h, i][x.val + 3 * y.val]!) = adder and or xor a b c d e f g h i
deriving Decidable

/-- For each 4×4 block, the fates of its four 3×3 blocks. -/
structure Fates (rule : Rule) where
  quiet : Quiet rule
  isLife : Bool
  life : isLife → IsLife rule
  table : Vector UInt16 65536
  right : ∀ tile, table[(pack tile).toNat]'(pack_lt tile) =
    twoByTwo (fate rule tile.cell 0 0) (fate rule tile.cell 1 0) (fate rule tile.cell 0 1) (fate rule tile.cell 1 1)

@[inline] private def lookUp (small : Vector Bool 512) (tile : Tile) (x y : Nat) : Bool :=
  small[(nine (fromCell tile x y)).toNat]'(nine_lt _)

def Fates.of (rule : Rule) (quiet : Quiet rule) : Fates rule :=
  let small : Vector Bool 512 := .ofFn fun n => rule fun x y => n.val.testBit (x + 3 * y)
  { quiet, isLife := IsLife rule, life := of_decide_eq_true
    table := .ofFn fun index =>
      let tile := unpack (.ofNat index)
      twoByTwo (lookUp small tile 0 0) (lookUp small tile 1 0) (lookUp small tile 0 1) (lookUp small tile 1 1)
    right tile := by
      have same (x y) (hx : x < 2) (hy : y < 2) : lookUp small (unpack (pack tile)) x y = fate rule tile.cell x y := by
        simp only [lookUp, small, Vector.getElem_ofFn]
        refine congrArg rule (funext fun i => funext fun j => ?_)
        rw [← cell_unpack tile _ (by omega) _ (by omega), ← cell_fromCell (by omega), ← bit_nine _ _ i.2 _ j.2]
        rfl
      simp [same] }

variable {rule : Rule} (fates : Fates rule)

/-- The 2×2 fates at (`x`, `y`), moved on by (`dx`, `dy`). -/
@[inline] private def patch (tile : Tile) (x y dx dy : Nat) : Tile :=
  (fates.table[(pack (fromCell tile x y)).toNat]'(pack_lt _)).toUInt64 <<< UInt64.ofNat (x + dx + 8 * (y + dy))

private theorem cell_twoByTwo : ∀ a b c d, ∀ i < 64,
    (twoByTwo a b c d).toUInt64.toBitVec.getLsbD i = (i = 0 && a || i = 1 && b || i = 8 && c || i = 9 && d) := by
  decide +kernel

private theorem cell_patch {tile : Tile} {a b dx dy x y : Nat} (ha : a + dx ≤ 6) (hb : b + dy ≤ 6)
    (hx : x < 8) (hy : y < 8) :
    cell (patch fates tile a b dx dy) x y ↔
      (a + dx ≤ x ∧ x < a + dx + 2 ∧ b + dy ≤ y ∧ y < b + dy + 2) ∧ fate rule tile.cell (x - dx) (y - dy) := by
  have shifted (i j) : fate rule (fromCell tile a b).cell i j = fate rule tile.cell (a + i) (b + j) :=
    fate_congr fun _ _ _ _ => by rw [cell_fromCell (by omega), Nat.add_assoc, Nat.add_assoc]
  rw [cell, patch, bit_left _ (by omega) (by omega), fates.right, cell_twoByTwo _ _ _ _ _ (by omega)]
  simp only [shifted, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, Nat.add_zero]
  constructor
  · rintro ⟨_, ((⟨_, h⟩ | ⟨_, h⟩) | ⟨_, h⟩) | ⟨_, h⟩⟩ <;> exact ⟨by omega, by rw [← h]; congr 1 <;> omega⟩
  · rintro ⟨_, h⟩
    obtain ⟨i, rfl⟩ : ∃ i, x = a + i + dx := ⟨x - a - dx, by omega⟩
    obtain ⟨j, rfl⟩ : ∃ j, y = b + j + dy := ⟨y - b - dy, by omega⟩
    rw [show a + i + dx + 8 * (b + j + dy) - _ = i + 8 * j by omega]
    obtain ⟨rfl | rfl, rfl | rfl⟩ : (i = 0 ∨ i = 1) ∧ (j = 0 ∨ j = 1) := by omega
    all_goals exact ⟨by omega, by simpa using h⟩

/-- Four of the 16 patches of a tile's step, from the tile that begins (`dx`, `dy`) further on. -/
@[inline] def patches (tile : Tile) (dx dy : Nat) : Tile :=
  patch fates tile 0 0 dx dy ||| patch fates tile 4 0 dx dy ||| patch fates tile 0 4 dx dy |||
    patch fates tile 4 4 dx dy

theorem cell_patches {tile : Tile} {dx dy x y : Nat} (hdx : dx = 0 ∨ dx = 2) (hdy : dy = 0 ∨ dy = 2)
    (hx : x < 8) (hy : y < 8) :
    cell (patches fates tile dx dy) x y ↔
      (x % 4 / 2 * 2 = dx ∧ y % 4 / 2 * 2 = dy) ∧ fate rule tile.cell (x - dx) (y - dy) := by
  simp only [patches, cell_or, Bool.or_eq_true]
  rw [cell_patch, cell_patch, cell_patch, cell_patch] <;> try omega
  simp only [← or_and_right]
  exact and_congr_left fun _ => by omega

/-- The fates of the blocks whose corners are the cells of `a`, the first in a square of four. -/
def step (a b c d : Tile) : Tile :=
  let (right, below, both) := (window a b c d 2 0, window a b c d 0 2, window a b c d 2 2)
  if a ||| right ||| below ||| both = 0 then 0
  else if fates.isLife then adder (· &&& ·) (· ||| ·) (· ^^^ ·)
    (window a b c d 0 0) (window a b c d 1 0) (window a b c d 2 0) (window a b c d 0 1) (window a b c d 1 1)
    (window a b c d 2 1) (window a b c d 0 2) (window a b c d 1 2) (window a b c d 2 2)
  else patches fates a 0 0 ||| patches fates right 2 0 ||| patches fates below 0 2 ||| patches fates both 2 2

theorem cell_step {tiles : Nat → Nat → Tile} {u v x y : Nat} (hx : x < 8) (hy : y < 8) :
    cell (step fates (tiles u v) (tiles (u + 1) v) (tiles u (v + 1)) (tiles (u + 1) (v + 1))) x y =
      fate rule (mosaic tiles) (8 * u + x) (8 * v + y) := by
  have seen : fate rule (mosaic tiles) (8 * u + x) (8 * v + y) = fate rule
      (window (tiles u v) (tiles (u + 1) v) (tiles u (v + 1)) (tiles (u + 1) (v + 1)) (x % 4 / 2 * 2)
      (y % 4 / 2 * 2)).cell
      (x - x % 4 / 2 * 2) (y - y % 4 / 2 * 2) :=
    fate_congr fun i _ j _ => by rw [cell_window] <;> first | omega | congr 1 <;> omega
  have patch : (x % 4 / 2 * 2 = 0 ∨ x % 4 / 2 * 2 = 2) ∧ (y % 4 / 2 * 2 = 0 ∨ y % 4 / 2 * 2 = 2) := by omega
  simp only [step, UInt64.or_eq_zero_iff]
  split
  next none =>
    have dead : fate rule (cell 0) (x - x % 4 / 2 * 2) (y - y % 4 / 2 * 2) = false := by
      simpa [fate, Quiet] using fates.quiet
    rw [seen, cell_zero, ← dead]
    congr 2
    obtain ⟨column | column, row | row⟩ := patch <;> rw [column, row]
    · rw [window_zero, none.1.1.1]
    all_goals simp only [none.1.1.2, none.1.2, none.2]
  split
  next life =>
    have bitwise (a b c d e f g h i : Tile) : cell (adder (· &&& ·) (· ||| ·) (· ^^^ ·) a b c d e f g h i) x y =
        adder and or xor (a.cell x y) (b.cell x y) (c.cell x y) (d.cell x y) (e.cell x y) (f.cell x y) (g.cell x y)
          (h.cell x y) (i.cell x y) := by simp only [adder, cell_and, cell_or, cell_xor]
    rw [bitwise, ← fates.life life]
    simp only [cell_window, hx, hy, Nat.reduceLT, Nat.add_right_comm _ _ x, Nat.add_right_comm _ _ y]
    exact congrArg rule (funext fun | 0 | 1 | 2 => funext fun | 0 | 1 | 2 => rfl)
  next =>
    rw [seen, Bool.eq_iff_iff]
    obtain ⟨column | column, row | row⟩ := patch <;> simp [cell_patches, window_zero, hx, hy, column, row]

end Tile
