import Maths.Boards

/-! A tile is 8×8 cells in a machine word. A window is a tile that straddles four others. -/

abbrev Tile := UInt64
abbrev Picture := Nat → Nat → Bool

namespace Tile

def cell (tile : Tile) (x y : Nat) : Bool := tile.toBitVec.getLsbD (x + 8 * y)

/-- `cell`, without leaving machine words. -/
@[inline] def has (tile : Tile) (x y : Nat) : Bool := (tile >>> UInt64.ofNat (x + 8 * y)) &&& 1 != 0

@[simp] theorem cell_zero {x y : Nat} : cell 0 x y = false := by simp [cell]

@[simp] theorem cell_or {a b : Tile} {x y : Nat} : cell (a ||| b) x y = (cell a x y || cell b x y) := by simp [cell]

@[simp] theorem cell_and {a b : Tile} {x y : Nat} : cell (a &&& b) x y = (cell a x y && cell b x y) := by simp [cell]

@[simp] theorem cell_xor {a b : Tile} {x y : Nat} : cell (a ^^^ b) x y = (cell a x y ^^ cell b x y) := by simp [cell]

theorem bit_right (a : Tile) {n : Nat} (h : n < 64) (i : Nat) :
    (a >>> UInt64.ofNat n).toBitVec.getLsbD i = a.toBitVec.getLsbD (n + i) := by
  simp [Nat.mod_eq_of_lt h]

theorem bit_left (a : Tile) {n i : Nat} (h : n < 64) (hi : i < 64) :
    (a <<< UInt64.ofNat n).toBitVec.getLsbD i = (n ≤ i && a.toBitVec.getLsbD (i - n)) := by
  simp [Nat.mod_eq_of_lt h, hi, -BitVec.getLsbD_eq_getElem, ← Nat.not_lt]

theorem has_eq {tile : Tile} {x y : Nat} (h : x + 8 * y < 64) : tile.has x y = tile.cell x y := by
  rw [has, cell, ← Nat.add_zero (x + 8 * y), ← bit_right _ h, Nat.add_zero]
  generalize tile >>> _ = rest
  rw [Bool.eq_iff_iff, bne_iff_ne, ne_eq, ← UInt64.toNat_inj, BitVec.getLsbD]
  simp

@[inline] def single (x y : Nat) : Tile := (1 : Tile) <<< UInt64.ofNat (x + 8 * y)

theorem cell_single : ∀ a < 8, ∀ b < 8, ∀ x < 8, ∀ y < 8, cell (single a b) x y = (x = a && y = b) := by
  intro a ha b hb x hx y hy
  rw [cell, single, bit_left _ (by omega) (by omega)]
  simp; grind

@[inline] private def lastColumns (n : Nat) : Tile := 0x0101010101010101 * (256 - ((256 : Tile) >>> UInt64.ofNat n))

private theorem cell_lastColumns : ∀ n < 8, ∀ x < 8, ∀ y < 8, cell (lastColumns n) x y = decide (8 ≤ x + n) := by
  decide +kernel

/-- The tile that begins `n` columns into two that lie side by side. -/
@[inline] def across (a b : Tile) (n : Nat) : Tile :=
  (a >>> UInt64.ofNat n) ^^^ (((a >>> UInt64.ofNat n) ^^^ (b <<< UInt64.ofNat (8 - n))) &&& lastColumns n)

theorem cell_across {a b : Tile} {n x y : Nat} (hn : n < 8) (hx : x < 8) (hy : y < 8) :
    cell (across a b n) x y = if x + n < 8 then cell a (x + n) y else cell b (x + n - 8) y := by
  simp only [across, cell_xor, cell_and, cell_lastColumns n hn x hx y hy]
  simp only [cell]
  rw [bit_right _ (by omega), bit_left _ (by omega) (by omega)]
  grind

@[inline] def down (a c : Tile) (n : Nat) : Tile :=
  if n = 0 then a else (a >>> UInt64.ofNat (8 * n)) ||| (c <<< UInt64.ofNat (64 - 8 * n))

theorem cell_down {a c : Tile} {n x y : Nat} (hn : n < 8) (hx : x < 8) (hy : y < 8) :
    cell (down a c n) x y = if y + n < 8 then cell a x (y + n) else cell c x (y + n - 8) := by
  unfold down
  split
  · simp [*]
  rw [cell_or]
  simp only [cell]
  rw [bit_right _ (by omega), bit_left _ (by omega) (by omega)]
  split
  · grind
  · rw [BitVec.getLsbD_of_ge _ _ (by omega)]; grind

/-- The tile that begins at (`dx`, `dy`) in a square of four. -/
@[inline] def window (a b c d : Tile) (dx dy : Nat) : Tile := down (across a b dx) (across c d dx) dy

/-- The picture made of tiles, given by column and row. -/
def mosaic (tiles : Nat → Nat → Tile) : Picture := fun x y => (tiles (x / 8) (y / 8)).cell (x % 8) (y % 8)

variable {tiles : Nat → Nat → Tile} {u v x y : Nat}

theorem cell_window {dx dy : Nat} (hdx : dx < 8) (hdy : dy < 8) (hx : x < 8) (hy : y < 8) :
    cell (window (tiles u v) (tiles (u + 1) v) (tiles u (v + 1)) (tiles (u + 1) (v + 1)) dx dy) x y =
      mosaic tiles (8 * u + dx + x) (8 * v + dy + y) := by
  rw [window, cell_down hdy hx hy, mosaic]
  split <;> rw [cell_across hdx hx (by omega)] <;> split <;> congr 2 <;> omega

theorem window_zero {a b c d : Tile} : window a b c d 0 0 = a := by simp [window, down, across, lastColumns]

end Tile
