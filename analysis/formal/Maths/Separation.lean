import Maths.Copies

/-! Step 1 of docs/growth.md: a copy that favours a corner is far from every copy that never used it. -/

def dot (a b : Cell) : Int := a.1 * b.1 + a.2 * b.2

/-- Measured along a direction, `top` bounds a piece's corners from above and `low` some other corners from below. -/
structure Gap where (direction : Cell) (top low : Int)

/-- The gap between the core at `u` and the span of `rest` is over (`reach` + 2 `largest`) / `lap`. -/
def Gap.Separates (gap : Gap) (corners : List Cell) (u : Cell) (rest : List Cell) (reach largest lap : Nat) : Prop :=
  let size := gap.direction.1.natAbs + gap.direction.2.natAbs
  let m : Int := corners.length
  (∀ v ∈ corners, dot gap.direction v ≤ gap.top) ∧ (∀ v ∈ rest, gap.low ≤ dot gap.direction v) ∧
    (∀ x ∈ [gap.top, gap.low, dot gap.direction u], x.natAbs ≤ largest * size) ∧
    m * ((reach * size : Nat) + 2 * (largest * size : Nat)) <
      lap * (m * gap.low - (dot gap.direction u + (m - 1) * gap.top))
deriving Decidable

private theorem dot_le {d a b : Cell} {reach : Nat} (near : Near reach a b) :
    dot d a - dot d b ≤ (reach * (d.1.natAbs + d.2.natAbs) : Nat) := by
  have axis (x y : Int) (h : y.natAbs ≤ reach) : x * y ≤ (reach * x.natAbs : Nat) := by
    have := Nat.mul_le_mul_right x.natAbs h
    rw [Nat.mul_comm, ← Int.natAbs_mul] at this; omega
  have := axis d.1 (a.1 - b.1) (by unfold Near at near; omega)
  have := axis d.2 (a.2 - b.2) (by unfold Near at near; omega)
  simp only [dot, Int.mul_sub, Nat.mul_add] at *; omega

private theorem dot_plus (d u s : Cell) : dot d (plus u s) = dot d s + dot d u := by simp only [dot, plus]; grind

private theorem dot_moves_le {d : Cell} {top : Int} {moves : List Cell} (h : ∀ v ∈ moves, dot d v ≤ top) (u : Cell) :
    dot d (moves.foldr plus (0, 0)) ≤ moves.length * top - moves.count u * (top - dot d u) := by
  induction moves with
  | nil => simp [dot]
  | cons v _ ih =>
    have := ih (by grind); have := h v (by simp)
    by_cases v = u <;> simp [dot_plus, Int.add_mul, *] <;> omega

private theorem le_dot_moves {d : Cell} {low : Int} {moves : List Cell} (h : ∀ v ∈ moves, low ≤ dot d v) :
    moves.length * low ≤ dot d (moves.foldr plus (0, 0)) := by
  induction moves with
  | nil => simp [dot]
  | cons v _ ih => have := ih (by grind); have := h v (by simp); simp [dot_plus, Int.add_mul]; omega

/-- A lap more or less changes a product by one factor at most. -/
private theorem lap_error {n k : Nat} (h : n ≤ k ∧ k ≤ n + 2) {x bound : Int} (small : -bound ≤ x ∧ x ≤ bound) :
    (n + 1) * x - bound ≤ k * x ∧ k * x ≤ (n + 1) * x + bound := by
  obtain rfl | rfl | rfl : k = n ∨ k = n + 1 ∨ k = n + 2 := by omega
  all_goals simp only [Int.natCast_add, Int.add_mul]; omega

theorem Gap.Separates.far {gap : Gap} {corners rest moves : List Cell} {u s : Cell} {reach largest lap n k : Nat}
    (h : gap.Separates corners u rest reach largest lap) (late : lap ≤ n) (has : u ∈ corners)
    (among : ∀ v ∈ moves, v ∈ corners) (favoured : moves.length ≤ corners.length * moves.count u)
    (our_lap : n ≤ moves.length ∧ moves.length ≤ n + 2) (their_lap : n ≤ k ∧ k ≤ n + 2) (other : s ∈ sums rest k) :
    ¬ Near reach s (moves.foldr plus (0, 0)) := fun near => by
  obtain ⟨theirs, rfl, among', rfl⟩ := moves_of_sum other
  obtain ⟨below, above, small, wide⟩ := h
  have ours := dot_moves_le (fun v hv => below v (among v hv)) u
  have others := le_dot_moves fun v hv => above v (among' v hv)
  have close := dot_le (d := gap.direction) near
  have slack := below u has
  have positive := List.length_pos_of_mem has
  have favoured : (moves.length : Int) ≤ corners.length * moves.count u := by exact_mod_cast favoured
  simp only [List.forall_mem_cons] at small
  generalize largest * _ = error, reach * _ = distance, corners.length = m, dot gap.direction u = at_u,
    dot gap.direction (moves.foldr _ _) = x, dot gap.direction (theirs.foldr _ _) = y at *
  have scale {a b : Int} (le : a ≤ b) : m * a ≤ m * b := Int.mul_le_mul_of_nonneg_left le (by omega)
  have core_small : -(m * error : Int) ≤ at_u + (m - 1) * gap.top ∧ at_u + (m - 1) * gap.top ≤ m * error := by
    have := Int.mul_le_mul_of_nonneg_left (a := gap.top) (b := error) (c := m - 1) (by omega) (by omega)
    have := Int.mul_le_mul_of_nonneg_left (a := -error) (b := gap.top) (c := m - 1) (by omega) (by omega)
    simp only [Int.sub_mul, Int.mul_neg] at *; omega
  have in_core : m * x ≤ moves.length * (at_u + (m - 1) * gap.top) := by
    have := scale ours
    have := Int.mul_le_mul_of_nonneg_right favoured (c := gap.top - at_u) (by omega)
    grind
  generalize at_u + (m - 1) * gap.top = core at *
  have x_high := (lap_error our_lap core_small).2
  have y_low := scale (Int.le_trans (lap_error their_lap (x := gap.low) (bound := error) (by omega)).1 others)
  have gap_positive : 0 ≤ m * gap.low - core := Int.not_lt.1 fun negative => by
    have := Int.mul_nonpos_of_nonneg_of_nonpos (Int.natCast_nonneg lap) (Int.le_of_lt negative)
    have := scale (a := 0) (b := distance + 2 * error) (by omega)
    omega
  have later := Int.mul_le_mul_of_nonneg_right (a := lap) (b := n + 1) (by omega) gap_positive
  have := scale close
  clear scale below above among among'
  grind
