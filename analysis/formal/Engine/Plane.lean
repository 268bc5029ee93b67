import Engine.Tree
import Maths.Counting

/-! A plane is a finite board as the program holds it: a tree, its corner, and its population and box. -/

/-- The cells of a tree whose corner is at (0, 0). -/
def Tree.board (tree : Tree) (level : Nat) : Board := fun cell =>
  (0 ≤ cell.1 ∧ cell.1 < side level ∧ 0 ≤ cell.2 ∧ cell.2 < side level) && tree.cell level cell.1.toNat cell.2.toNat

@[simp] theorem Tree.board_empty {level : Nat} : Tree.empty.board level = blank := by
  funext cell; simp [board, blank]

structure Summary where (population : Nat) (box : Box)

namespace Summary

def Of (summary : Summary) (board : Board) : Prop := HasPopulation board summary.population ∧ Within board summary.box

def none : Summary := ⟨0, 0, 0, 0, 0⟩

theorem none_of : none.Of blank := ⟨hasPopulation_blank, nofun⟩

def moved (summary : Summary) (u : Cell) : Summary := ⟨summary.population, summary.box.moved u⟩

theorem Of.moved {summary : Summary} {board : Board} (h : summary.Of board) (u : Cell) :
    (summary.moved u).Of (_root_.moved board u) := ⟨h.1.moved u, h.2.moved u⟩

def add (a b : Summary) : Summary :=
  if a.population = 0 then b else if b.population = 0 then a else ⟨a.population + b.population, a.box.hull b.box⟩

@[inline] def total {α : Type} (pieces : List α) (summary : α → Summary) : Summary :=
  pieces.foldr (summary · |>.add ·) none

theorem total_of {α : Type} {pieces : List α} {summary : α → Summary} {piece : α → Board} {board : Board}
    (each : ∀ p ∈ pieces, (summary p).Of (piece p)) (union : IsUnion board (pieces.map piece)) :
    (total pieces summary).Of board := by
  obtain ⟨population, covered⟩ := (isUnion_iff_population fun p hp => (each p hp).1).1 union
  have sum : (total pieces summary).population = (pieces.map fun p => (summary p).population).sum := by
    clear each union population covered
    induction pieces <;> grind [total, add, none]
  refine ⟨sum ▸ population, fun cell alive => ?_⟩
  obtain ⟨p, hp, alive⟩ := covered cell alive
  have some : (summary p).population ≠ 0 := fun zero => by simp [(each p hp).1.eq_zero.1 zero] at alive
  have has := (each p hp).2 cell alive
  suffices (total pieces summary).population ≠ 0 ∧ (total pieces summary).box.Has cell from this.2
  clear each union population covered sum
  induction pieces <;> grind [total, add, Box.Has, Box.hull]

private def places : List Nat := List.range 256

def ofLeaf (leaf : Leaf) : Summary :=
  total (places.filter fun n => (leaf.tile (n % 16 / 8) (n / 16 / 8)).has (n % 16 % 8) (n / 16 % 8))
    fun n => ⟨1, n % 16, n / 16, n % 16, n / 16⟩

theorem ofLeaf_of (tree : Tree) : (ofLeaf tree.cells).Of (tree.board 0) := by
  have same (x y) : (tree.cells.tile (x / 8) (y / 8)).has (x % 8) (y % 8) = tree.cells.cell x y :=
    Tile.has_eq (by omega)
  simp only [ofLeaf, same]
  refine total_of (piece := fun (n : Nat) cell => cell = ((n % 16 : Int), (n / 16 : Int)))
    (fun n _ => ⟨⟨[(n % 16, n / 16)], by simp⟩, by simp [Within, Box.Has]⟩)
    ((isUnion_iff (List.nodup_range.filter _)).2 fun (x, y) => ⟨?_, by simp; omega⟩)
  simp only [Tree.board, Tree.cell, side, half_eq, List.mem_filter, List.mem_range, Bool.and_eq_true, decide_eq_true_eq,
    Prod.mk.injEq]
  constructor
  · exact fun ⟨_, alive⟩ => ⟨x.toNat + 16 * y.toNat, ⟨by omega, by rw [← alive]; congr 1 <;> omega⟩, by omega⟩
  · exact fun ⟨n, ⟨_, alive⟩, _⟩ => ⟨by omega, by rw [← alive]; congr 1 <;> omega⟩

def ofQuarters (side : Nat) (a b c d : Summary) : Summary :=
  total (α := Summary × Cell) [(a, 0, 0), (b, side, 0), (c, 0, side), (d, side, side)] fun p => p.1.moved p.2

theorem ofQuarters_of {tree : Tree} {level : Nat} {a b c d : Summary} (ha : a.Of (tree.nw.board level))
    (hb : b.Of (tree.ne.board level)) (hc : c.Of (tree.sw.board level)) (hd : d.Of (tree.se.board level)) :
    (ofQuarters (side level) a b c d).Of (tree.board (level + 1)) := by
  refine total_of (α := (Summary × Cell) × Tree) (summary := fun p => p.1.1.moved p.1.2)
    (piece := fun p => _root_.moved (p.2.board level) p.1.2)
    (pieces := [((a, 0, 0), tree.nw), ((b, side level, 0), tree.ne), ((c, 0, side level), tree.sw),
      ((d, side level, side level), tree.se)])
    (by simp only [List.forall_mem_cons]; exact ⟨ha.moved _, hb.moved _, hc.moved _, hd.moved _, nofun⟩)
    fun (x, y) => ?_
  have double : side (level + 1) = 2 * side level := by rw [side, half_succ]
  simp only [List.map, List.countP_cons, List.countP_nil, moved_apply, Tree.board, Tree.cell, quad, double,
    Int.sub_zero, Int.toNat_sub']
  generalize side level = s
  have yes {p : Prop} [Decidable p] (h : p) (b : Bool) : (decide p && b) = b := by simp [h]
  have no {p : Prop} [Decidable p] (h : ¬ p) (b : Bool) : (decide p && b) = false := by simp [h]
  have count (b : Bool) : b.toNat = if b then 1 else 0 := by cases b <;> rfl
  by_cases 0 ≤ x ∧ x < 2 * s ∧ 0 ≤ y ∧ y < 2 * s <;> by_cases x.toNat < s <;> by_cases y.toNat < s <;>
    simp (disch := omega) only [yes, no] <;> simp [*]

end Summary

structure Plane where
  (level : Nat) (tree : Tree) (corner : Cell) (summary : Summary)
  right : summary.Of (moved (tree.board level) corner)

/-- The square that a tree covers. -/
def frame (level : Nat) (x y : Int) : Box := ⟨x, y, x + side level - 1, y + side level - 1⟩

namespace Plane

variable (plane : Plane)

def board : Board := _root_.moved (plane.tree.board plane.level) plane.corner
abbrev population : Nat := plane.summary.population
abbrev box : Box := plane.summary.box

theorem hasPopulation : HasPopulation plane.board plane.population := plane.right.1
theorem within : Within plane.board plane.box := plane.right.2

def empty : Plane := ⟨0, .empty, (0, 0), .none, by simpa using Summary.none_of⟩

instance : Inhabited Plane := ⟨empty⟩

@[simp] theorem board_empty : empty.board = blank := by simp [board, empty]

theorem eq_blank (none : plane.population = 0) : plane.board = blank := funext (plane.hasPopulation.eq_zero.1 none)

def moved (u : Cell) : Plane :=
  ⟨plane.level, plane.tree, (plane.corner.1 + u.1, plane.corner.2 + u.2), plane.summary.moved u,
    moved_moved ▸ plane.right.moved u⟩

@[simp] theorem board_moved (u : Cell) : (plane.moved u).board = _root_.moved plane.board u := moved_moved.symm

/-- The same tree with its corner at (0, 0), which is all that a remembered result depends on. -/
def home : Plane := plane.moved (-plane.corner.1, -plane.corner.2)

theorem board_home : plane.home.board = plane.tree.board plane.level := by
  simp [home, moved, board, Int.add_right_neg]

theorem shows : plane.tree.Shows plane.level plane.board plane.corner.1 plane.corner.2 := fun i hi j hj => by
  simp only [board, moved_apply, Tree.board, Int.add_comm _ (i : Int), Int.add_comm _ (j : Int), Int.add_sub_cancel]
  rw [decide_eq_true (by omega)]; rfl

theorem within_frame : Within plane.board (frame plane.level plane.corner.1 plane.corner.2) := fun cell alive => by
  simp only [board, moved_apply, Tree.board, Bool.and_eq_true, decide_eq_true_eq] at alive
  simp only [frame, Box.Has]; omega

theorem board_eq {other : Board} (shows : plane.tree.Shows plane.level other plane.corner.1 plane.corner.2)
    (within : Within other (frame plane.level plane.corner.1 plane.corner.2)) : plane.board = other := by
  funext cell
  by_cases inside : (frame plane.level plane.corner.1 plane.corner.2).Has cell
  · simp only [frame, Box.Has] at inside
    have same := (plane.shows (cell.1 - plane.corner.1).toNat (by omega)
      (cell.2 - plane.corner.2).toNat (by omega)).symm.trans (shows _ (by omega) _ (by omega))
    rwa [show (plane.corner.1 + _, plane.corner.2 + _) = cell by ext <;> simp only <;> omega] at same
  · have := plane.within_frame cell; have := within cell; grind

end Plane
