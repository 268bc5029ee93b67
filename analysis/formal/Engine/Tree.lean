import Engine.Leaf

/-! Quadtrees, and what they show of a board. -/

private def halves : Array Nat := .ofFn (n := 56) fun level => 8 * 2 ^ level.val

/-- Half the side of a tree. The small ones are looked up, since a power is slow to work out. -/
def half (level : Nat) : Nat := if h : level < halves.size then halves[level] else 8 <<< level

theorem half_eq (level : Nat) : half level = 8 * 2 ^ level := by simp [half, halves, Nat.shiftLeft_eq]

theorem half_succ (level : Nat) : half (level + 1) = 2 * half level := by simp only [half_eq]; omega

theorem half_pos (level : Nat) : 0 < half level := by have := Nat.two_pow_pos level; rw [half_eq]; omega

theorem half_le {a b : Nat} (h : a ≤ b) : half a ≤ half b := by
  have := Nat.pow_le_pow_right Nat.two_pos h; simp only [half_eq]; omega

abbrev side (level : Nat) : Nat := 2 * half level

/-- A tree does not know its level, and every tree means something at every level, so none is ill formed.
Stamps mean nothing. No two trees are given the same one, so they serve as hashes and end a comparison at once. -/
inductive Tree
  | empty
  | leaf (stamp : UInt64) (cells : Leaf)
  | node (stamp : UInt64) (nw ne sw se : Tree)
deriving DecidableEq

namespace Tree

@[inline] instance (priority := high) quickEq : DecidableEq Tree := fun a b =>
  withPtrEqDecEq a b fun _ => instDecidableEqTree a b

@[inline] def stamp : Tree → UInt64 | empty => 0 | leaf stamp _ | node stamp .. => stamp
@[inline] def isEmpty : Tree → Bool | empty => true | _ => false
@[inline] def cells : Tree → Leaf | leaf _ cells => cells | _ => .blank
@[inline] def nw : Tree → Tree | node _ quarter _ _ _ => quarter | _ => empty
@[inline] def ne : Tree → Tree | node _ _ quarter _ _ => quarter | _ => empty
@[inline] def sw : Tree → Tree | node _ _ _ quarter _ => quarter | _ => empty
@[inline] def se : Tree → Tree | node _ _ _ _ quarter => quarter | _ => empty

@[simp] theorem isEmpty_iff {tree : Tree} : tree.isEmpty ↔ tree = empty := by cases tree <;> simp [isEmpty]

def cell : Nat → Tree → Picture
  | 0, tree => tree.cells.cell
  | level + 1, tree =>
    quad (side level) (tree.nw.cell level) (tree.ne.cell level) (tree.sw.cell level) (tree.se.cell level)

@[simp] theorem cell_empty {level x y : Nat} : empty.cell level x y = false := by
  induction level generalizing x y <;> simp [cell, cells, quad, nw, ne, sw, se, *]

def Shows (tree : Tree) (level : Nat) (board : Board) (x y : Int) : Prop :=
  _root_.Shows (side level) (tree.cell level) board x y

/-- Four trees in reading order show the board from (`x`, `y`). -/
def FourShow (level : Nat) (a b c d : Tree) (board : Board) (x y : Int) : Prop :=
  _root_.Shows (2 * side level)
    (quad (side level) (a.cell level) (b.cell level) (c.cell level) (d.cell level)) board x y

variable {level : Nat} {tree a b c d : Tree} {board : Board} {x y : Int}

theorem shows_succ : tree.Shows (level + 1) board x y ↔ FourShow level tree.nw tree.ne tree.sw tree.se board x y := by
  rw [Shows, side, half_succ]; rfl

theorem fourShow_iff : FourShow level a b c d board x y ↔
    a.Shows level board x y ∧ b.Shows level board (x + side level) y ∧
    c.Shows level board x (y + side level) ∧ d.Shows level board (x + side level) (y + side level) := shows_quad

theorem Shows.at (h : tree.Shows level board x y) {u v : Int} (same : x = u ∧ y = v := by grind [half_succ]) :
    tree.Shows level board u v := same.1 ▸ same.2 ▸ h

theorem shows_empty (dead : ∀ cell : Cell, x ≤ cell.1 ∧ cell.1 < x + side level ∧ y ≤ cell.2 ∧ cell.2 < y + side level →
    ¬ board cell) : empty.Shows level board x y := fun i _ j _ => by
  simpa using dead (x + i, y + j) (by omega)

/-- One of the 4×4 quarters of four trees, by column and row. -/
def sixteenth (a b c d : Tree) (i j : Nat) : Tree :=
  let tree := if j < 2 then if i < 2 then a else b else if i < 2 then c else d
  if j % 2 = 0 then if i % 2 = 0 then tree.nw else tree.ne else if i % 2 = 0 then tree.sw else tree.se

theorem FourShow.sixteenth (h : FourShow (level + 1) a b c d board x y) : ∀ i < 4, ∀ j < 4,
    (sixteenth a b c d i j).Shows level board (x + i * side level) (y + j * side level) := by
  simp only [fourShow_iff, shows_succ, side, half_succ] at h
  simp only [Nat.forall_lt_succ_right, Nat.not_lt_zero, false_imp_iff, implies_true, true_and, and_assoc]
  obtain ⟨⟨_, _, _, _⟩, ⟨_, _, _, _⟩, ⟨_, _, _, _⟩, _, _, _, _⟩ := h
  and_intros <;> simp only [Tree.sixteenth, Nat.reduceMod, Nat.reduceLT, Nat.reduceEqDiff, reduceIte, side] <;>
    exact Shows.at ‹_› (by omega)

theorem FourShow.inner (h : FourShow (level + 1) a b c d board x y) (i j : Nat) (inside : i < 3 ∧ j < 3 := by omega) :
    FourShow level (Tree.sixteenth a b c d i j) (Tree.sixteenth a b c d (i + 1) j) (Tree.sixteenth a b c d i (j + 1))
      (Tree.sixteenth a b c d (i + 1) (j + 1)) board (x + i * side level) (y + j * side level) := by
  refine fourShow_iff.2 ⟨?_, ?_, ?_, ?_⟩ <;>
    exact (h.sixteenth _ (by omega) _ (by omega)).at (by simp [Int.add_mul, Int.add_assoc])

theorem FourShow.of {x₁ y₁ x₂ y₂ x₃ y₃ x₄ y₄ : Int} (ha : a.Shows level board x₁ y₁) (hb : b.Shows level board x₂ y₂)
    (hc : c.Shows level board x₃ y₃) (hd : d.Shows level board x₄ y₄)
    (square : x₂ = x₁ + side level ∧ y₂ = y₁ ∧ x₃ = x₁ ∧ y₃ = y₁ + side level ∧ x₄ = x₂ ∧ y₄ = y₃ := by
      simp only [side, true_and, and_true]; omega) : FourShow level a b c d board x₁ y₁ := by
  obtain ⟨rfl, rfl, rfl, rfl, rfl, rfl⟩ := square
  exact fourShow_iff.2 ⟨ha, hb, hc, hd⟩

theorem shows_zero : tree.Shows 0 board x y ↔ _root_.Shows 16 tree.cells.cell board x y := by
  rw [Shows, side, half_eq]; rfl

theorem FourShow.block (h : FourShow 0 a b c d board x y) :
    _root_.Shows 32 (Block.ofLeaves a.cells b.cells c.cells d.cells).cell board x y := by
  rw [FourShow, side, half_eq] at h
  exact Block.shows_ofLeaves h

end Tree
