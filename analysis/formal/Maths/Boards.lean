import Trusted.Statement

/-! Boards as functions: moving them, the speed of light, and boxes. -/

variable {rule : Rule} {board other : Board} {cell : Cell}

def blank : Board := fun _ => false

/-- The rule has no B0. -/
def Quiet (rule : Rule) : Prop := rule (fun _ _ => false) = false

def Near (distance : Nat) (a b : Cell) : Prop :=
  a.1 - b.1 ≤ distance ∧ b.1 - a.1 ≤ distance ∧ a.2 - b.2 ≤ distance ∧ b.2 - a.2 ≤ distance

theorem step_apply : step rule board cell = rule fun i j => board (cell.1 + i - 1, cell.2 + j - 1) := rfl

theorem moved_apply {u : Cell} : moved board u cell = board (cell.1 - u.1, cell.2 - u.2) := rfl

@[simp] theorem moved_zero : moved board (0, 0) = board := by
  funext cell; simp [moved_apply]

theorem moved_moved {u v : Cell} : moved (moved board u) v = moved board (u.1 + v.1, u.2 + v.2) := by
  funext cell; simp only [moved_apply]; congr 2 <;> omega

theorem run_add (s t : Nat) : run rule board (s + t) = run rule (run rule board s) t := by
  induction t with
  | zero => rfl
  | succ t ih => exact congrArg (step rule) ih

theorem run_moved (u : Cell) (t : Nat) : run rule (moved board u) t = moved (run rule board t) u := by
  induction t with
  | zero => rfl
  | succ t ih =>
    funext cell
    simp only [run, ih, step_apply, moved_apply]
    congr 1; funext i j; congr 2 <;> omega

theorem step_local (h : ∀ near, Near 1 near cell → board near = other near) :
    step rule board cell = step rule other cell := by
  simp only [step_apply]
  congr 1; funext i j
  exact h _ (by simp only [Near]; omega)

theorem run_local {t : Nat} (h : ∀ near, Near t near cell → board near = other near) :
    run rule board t cell = run rule other t cell := by
  induction t generalizing cell with
  | zero => exact h _ (by simp [Near])
  | succ t ih => exact step_local fun a ha => ih fun b hb => h b (by simp only [Near] at *; omega)

theorem run_blank (quiet : Quiet rule) (t : Nat) : run rule blank t = blank := by
  induction t with
  | zero => rfl
  | succ t ih => rw [run, ih]; exact funext fun _ => quiet

/-- Nothing comes from nothing, or faster than light. -/
theorem run_source (quiet : Quiet rule) {t : Nat} (h : run rule board t cell) :
    ∃ near, Near t near cell ∧ board near := by
  refine Classical.byContradiction fun none => ?_
  rw [run_local (other := blank) (by simp only [blank]; grind), run_blank quiet] at h
  cases h

/-- The edges belong to the box. -/
structure Box where (left top right bottom : Int)

def Box.Has (box : Box) (cell : Cell) : Prop :=
  box.left ≤ cell.1 ∧ cell.1 ≤ box.right ∧ box.top ≤ cell.2 ∧ cell.2 ≤ box.bottom

def Box.grown (box : Box) (by_ : Nat) : Box := ⟨box.left - by_, box.top - by_, box.right + by_, box.bottom + by_⟩

def Box.moved (box : Box) (u : Cell) : Box := ⟨box.left + u.1, box.top + u.2, box.right + u.1, box.bottom + u.2⟩

def Box.hull (a b : Box) : Box := ⟨min a.left b.left, min a.top b.top, max a.right b.right, max a.bottom b.bottom⟩

def Within (board : Board) (box : Box) : Prop := ∀ cell, board cell → box.Has cell

theorem Within.moved {box : Box} (h : Within board box) (u : Cell) : Within (moved board u) (box.moved u) :=
  fun cell alive => by have := h _ alive; simp only [Box.Has, Box.moved] at *; omega

theorem Within.run {box : Box} (h : Within board box) (quiet : Quiet rule) (t : Nat) :
    Within (run rule board t) (box.grown t) := fun cell alive => by
  obtain ⟨near, close, source⟩ := run_source quiet alive
  have := h _ source
  simp only [Box.Has, Box.grown, Near] at *; omega

/-- A ray leaves any box for good. -/
theorem Within.escapes {box : Box} (h : Within board box) (cell : Cell) {u : Cell} (moves : u ≠ (0, 0)) :
    ∃ first : Nat, ∀ k : Nat, first ≤ k → board (cell.1 + k * u.1, cell.2 + k * u.2) = false := by
  have far (k : Nat) (v : Int) (hv : v ≠ 0) : k ≤ (k * v).natAbs := by
    rw [Int.natAbs_mul]; exact Nat.le_mul_of_pos_right _ (by omega)
  refine ⟨(box.left - cell.1).natAbs + (box.right - cell.1).natAbs +
    (box.top - cell.2).natAbs + (box.bottom - cell.2).natAbs + 1, fun k late => Bool.eq_false_iff.2 fun alive => ?_⟩
  have inside := h _ alive
  simp only [Box.Has] at inside
  rcases (by grind : u.1 ≠ 0 ∨ u.2 ≠ 0) with hv | hv <;> have := far k _ hv <;> omega

/-- No cell of one board is closer than 3 to a cell of the other. -/
def Apart (board other : Board) : Prop := ∀ a b, board a → other b → ¬ Near 2 a b

theorem Apart.symm (h : Apart board other) : Apart other board :=
  fun a b ha hb near => h b a hb ha (by simp only [Near] at *; omega)
