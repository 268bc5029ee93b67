import Engine.Stepper

/-! A leaf is 16×16 cells. Four make a block, which is stepped for up to 8 generations without the memo. -/

/-- Within a square of this side, the picture is the board as seen from (`x`, `y`). -/
def Shows (side : Nat) (picture : Picture) (board : Board) (x y : Int) : Prop :=
  ∀ i < side, ∀ j < side, picture i j = board (x + i, y + j)

/-- Four pictures of one side, in reading order. -/
def quad (side : Nat) (a b c d : Picture) : Picture := fun x y =>
  if y < side then if x < side then a x y else b (x - side) y
  else if x < side then c x (y - side) else d (x - side) (y - side)

theorem shows_quad {side : Nat} {a b c d : Picture} {board : Board} {x y : Int} :
    Shows (2 * side) (quad side a b c d) board x y ↔ Shows side a board x y ∧ Shows side b board (x + side) y ∧
      Shows side c board x (y + side) ∧ Shows side d board (x + side) (y + side) := by
  constructor
  · intro h
    refine ⟨fun i _ j _ => ?_, fun i _ j _ => ?_, fun i _ j _ => ?_, fun i _ j _ => ?_⟩
    · have := h i (by omega) j (by omega); grind [quad]
    · have := h (side + i) (by omega) j (by omega); grind [quad]
    · have := h i (by omega) (side + j) (by omega); grind [quad]
    · have := h (side + i) (by omega) (side + j) (by omega); grind [quad]
  · rintro ⟨ha, hb, hc, hd⟩ i _ j _
    unfold quad
    split <;> split
    · rw [ha] <;> omega
    · rw [hb] <;> first | omega | congr 2; omega
    · rw [hc] <;> first | omega | congr 2; omega
    · rw [hd] <;> first | omega | congr 2 <;> omega

inductive Op | or | and | xor
deriving DecidableEq, Hashable

def Op.bool : Op → Bool → Bool → Bool | .or, a, b => a || b | .and, a, b => a && b | .xor, a, b => a ^^ b

def Op.board (op : Op) (a b : Board) : Board := fun cell => op.bool (a cell) (b cell)

structure Leaf where (nw ne sw se : Tile)
deriving DecidableEq, Hashable

namespace Leaf

def blank : Leaf := ⟨0, 0, 0, 0⟩

@[inline] def tile (leaf : Leaf) (u v : Nat) : Tile :=
  if v = 0 then if u = 0 then leaf.nw else leaf.ne else if u = 0 then leaf.sw else leaf.se

def cell (leaf : Leaf) : Picture := Tile.mosaic leaf.tile

@[simp] theorem cell_blank {x y : Nat} : blank.cell x y = false := by simp [cell, Tile.mosaic, tile, blank]

@[inline] def ofTiles (tiles : Nat → Nat → Tile) : Leaf := ⟨tiles 0 0, tiles 1 0, tiles 0 1, tiles 1 1⟩

theorem cell_ofTiles {tiles : Nat → Nat → Tile} {x y : Nat} (hx : x < 16) (hy : y < 16) :
    (ofTiles tiles).cell x y = (tiles (x / 8) (y / 8)).cell (x % 8) (y % 8) := by
  rcases (by omega : x / 8 = 0 ∨ x / 8 = 1) with hu | hu <;> rcases (by omega : y / 8 = 0 ∨ y / 8 = 1) with hv | hv <;>
    simp [cell, Tile.mosaic, tile, ofTiles, hu, hv]

def combine (op : Op) (a b : Leaf) : Leaf := ofTiles fun u v =>
  match op with
  | .or => a.tile u v ||| b.tile u v | .and => a.tile u v &&& b.tile u v | .xor => a.tile u v ^^^ b.tile u v

theorem shows_combine {op : Op} {a b : Leaf} {one other : Board} {x y : Int} (ha : Shows 16 a.cell one x y)
    (hb : Shows 16 b.cell other x y) : Shows 16 (combine op a b).cell (op.board one other) x y := fun i hi j hj => by
  rw [combine, cell_ofTiles hi hj, Op.board, ← ha i hi j hj, ← hb i hi j hj]
  cases op <;> simp [Op.bool, cell, Tile.mosaic]

end Leaf

/-- 4×4 tiles, in reading order. -/
structure Block where (a b c d e f g h i j k l m n o p : Tile)

namespace Block

@[macro_inline] def pick (n : Nat) (a b c d : Tile) : Tile :=
  if n = 0 then a else if n = 1 then b else if n = 2 then c else if n = 3 then d else 0

@[inline] def tile (block : Block) (u v : Nat) : Tile :=
  pick v (pick u block.a block.b block.c block.d) (pick u block.e block.f block.g block.h)
    (pick u block.i block.j block.k block.l) (pick u block.m block.n block.o block.p)

def cell (block : Block) : Picture := Tile.mosaic block.tile

@[inline] def ofTiles (t : Nat → Nat → Tile) : Block :=
  ⟨t 0 0, t 1 0, t 2 0, t 3 0, t 0 1, t 1 1, t 2 1, t 3 1, t 0 2, t 1 2, t 2 2, t 3 2, t 0 3, t 1 3, t 2 3, t 3 3⟩

theorem cell_ofTiles {tiles : Nat → Nat → Tile} {x y : Nat} (hx : x < 32) (hy : y < 32) :
    (ofTiles tiles).cell x y = (tiles (x / 8) (y / 8)).cell (x % 8) (y % 8) := by
  have same : ∀ u < 4, ∀ v < 4, (ofTiles tiles).tile u v = tiles u v := by
    simp [Nat.forall_lt_succ_right, tile, pick, ofTiles]
  rw [cell, Tile.mosaic, same] <;> omega

def ofLeaves (a b c d : Leaf) : Block :=
  ⟨a.nw, a.ne, b.nw, b.ne, a.sw, a.se, b.sw, b.se, c.nw, c.ne, d.nw, d.ne, c.sw, c.se, d.sw, d.se⟩

variable {rule : Rule} (fates : Tile.Fates rule) {block : Block} {board : Board} {x y : Int} {side : Nat}

theorem shows_ofLeaves {a b c d : Leaf} (h : Shows 32 (quad 16 a.cell b.cell c.cell d.cell) board x y) :
    Shows 32 (ofLeaves a b c d).cell board x y := fun i hi j hj => by
  have same : ofLeaves a b c d = ofTiles fun u v =>
    if v < 2 then if u < 2 then a.tile u v else b.tile (u - 2) v
    else if u < 2 then c.tile u (v - 2) else d.tile (u - 2) (v - 2) := rfl
  rw [← h i hi j hj, same, cell_ofTiles hi hj]
  simp only [quad, Leaf.cell, Tile.mosaic, Nat.div_lt_iff_lt_mul (show 0 < 8 by decide), Nat.reduceMul]
  have back (n : Nat) (h : ¬ n < 16) : (n - 16) / 8 = n / 8 - 2 ∧ (n - 16) % 8 = n % 8 := by omega
  split <;> split <;> simp only [not_false_eq_true, *]

@[noinline] private def tileAt (block : Block) (u v : Nat) : Tile := block.tile u v

@[noinline] private def windowAt (block : Block) (u v dx dy : Nat) : Tile :=
  .window (tileAt block u v) (tileAt block (u + 1) v) (tileAt block u (v + 1)) (tileAt block (u + 1) (v + 1)) dx dy

/-- The leaf that begins at (`dx`, `dy`). -/
def window (block : Block) (dx dy : Nat) : Leaf :=
  .ofTiles fun u v => windowAt block (dx / 8 + u) (dy / 8 + v) (dx % 8) (dy % 8)

theorem shows_window (h : Shows side block.cell board x y) {dx dy : Nat} (fits : dx + 16 ≤ side ∧ dy + 16 ≤ side) :
    Shows 16 (block.window dx dy).cell board (x + dx) (y + dy) := fun i hi j hj => by
  rw [window, Leaf.cell_ofTiles hi hj, windowAt, Tile.cell_window] <;> try omega
  refine (h _ (by omega) _ (by omega)).trans ?_
  congr 2 <;> omega

@[inline] private def stepTile (side : Nat) (block : Block) (u v : Nat) : Tile :=
  if 8 * max u v < side then
    Tile.step fates (block.tile u v) (block.tile (u + 1) v) (block.tile u (v + 1)) (block.tile (u + 1) (v + 1))
  else 0

/-- One generation, which moves the picture by (-1, -1). Only a square of this side is worked out. -/
def step (side : Nat) (block : Block) : Block := ofTiles (stepTile fates side block)

theorem shows_step (h : Shows (side + 2) block.cell board x y) (fits : side ≤ 32) :
    Shows side (block.step fates side).cell (_root_.step rule board) (x + 1) (y + 1) := fun i hi j hj => by
  rw [step, cell_ofTiles (by omega) (by omega), stepTile, if_pos (by omega), Tile.cell_step _ (by omega) (by omega)]
  refine congrArg rule (funext fun u => funext fun v => (h _ (by omega) _ (by omega)).trans ?_)
  congr 2 <;> omega

def run (side : Nat) (block : Block) : Nat → Block
  | 0 => block
  | time + 1 => run side (block.step fates (side + 2 * time)) time

theorem shows_run {time : Nat} (h : Shows (side + 2 * time) block.cell board x y) (fits : side + 2 * time ≤ 32) :
    Shows side (block.run fates side time).cell (_root_.run rule board time) (x + time) (y + time) := by
  induction time generalizing block board x y with
  | zero => simpa [run, _root_.run] using h
  | succ time ih =>
    have later := ih (shows_step fates h (by omega)) (by omega)
    rw [run, Nat.add_comm time, run_add]
    simpa only [Int.add_assoc, Int.natCast_add, Int.natCast_one, _root_.run] using later

/-- The centre, at most 8 generations later. -/
def future (block : Block) (time : Nat) : Leaf := (block.run fates (32 - 2 * time) time).window (8 - time) (8 - time)

theorem shows_future (h : Shows 32 block.cell board x y) {time : Nat} (short : time ≤ 8) :
    Shows 16 (block.future fates time).cell (_root_.run rule board time) (x + 8) (y + 8) := by
  have back (z : Int) : z + 8 = z + time + (8 - time : Nat) := by omega
  rw [back x, back y]
  exact shows_window (shows_run fates (by rwa [Nat.sub_add_cancel (by omega)]) (by omega)) (by omega)

end Block
