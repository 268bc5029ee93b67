import Maths.Counting

/-! Where the copies of a growing piece lie, and how many there are. -/

variable {corners : List Cell} {u s : Cell} {n : Nat}

def plus (u s : Cell) : Cell := (s.1 + u.1, s.2 + u.2)

/-- The total movement of each copy at a lap. A copy is known by how often it used each corner. -/
def sums : List Cell → Nat → List Cell
  | _, 0 => [(0, 0)]
  | [], _ + 1 => []
  | u :: others, n + 1 => sums others (n + 1) ++ (sums (u :: others) n).map (plus u)

/-- A copy either never used a corner, or is a copy of the lap before moved by it. -/
theorem countP_sums (has : u ∈ corners) (test : Cell → Bool) : (sums corners (n + 1)).countP test =
    (sums (corners.erase u) (n + 1)).countP test + (sums corners n).countP (test <| plus u ·) := by
  have first (v others n) (test : Cell → Bool) : (sums (v :: others) (n + 1)).countP test =
      (sums others (n + 1)).countP test + (sums (v :: others) n).countP (test <| plus v ·) := by
    rw [sums, List.countP_append, List.countP_map]; rfl
  induction corners generalizing n test with
  | nil => cases has
  | cons v others fewer =>
    by_cases same : v = u
    · rw [first, same, List.erase_cons_head]
    have erase : (v :: others).erase u = v :: others.erase u := List.erase_cons_tail (by simpa)
    rw [erase]
    induction n generalizing test with
    | zero => rw [first, first, fewer (by grind)]; simp only [sums]; omega
    | succ n earlier =>
      rw [first, earlier, fewer (by grind), first v _ (n + 1), first v others n]
      simp only [plus, Int.add_right_comm _ u.1, Int.add_right_comm _ u.2]; omega

theorem mem_sums_add (has : u ∈ corners) (h : s ∈ sums corners n) (k : Nat) :
    (s.1 + k * u.1, s.2 + k * u.2) ∈ sums corners (n + k) := by
  induction k with
  | zero => simpa
  | succ k ih =>
    rw [← List.count_pos_iff, List.count, ← Nat.add_assoc, countP_sums has]
    exact Nat.add_pos_right _ (List.countP_pos_iff.2 ⟨_, ih, by simp [plus]; grind⟩)

theorem moves_of_sum (h : s ∈ sums corners n) :
    ∃ moves : List Cell, moves.length = n ∧ (∀ v ∈ moves, v ∈ corners) ∧ s = moves.foldr plus (0, 0) := by
  fun_induction sums corners n generalizing s with
  | case1 => exact ⟨[], by simpa using h⟩
  | case2 => cases h
  | case3 u others n fewer earlier =>
    rcases List.mem_append.1 h with h | h
    · exact (fewer h).imp (by grind)
    · obtain ⟨s, before, rfl⟩ := List.mem_map.1 h
      obtain ⟨moves, _⟩ := earlier before
      exact ⟨u :: moves, by grind⟩

/-- Some corner has had its share of the moves. -/
theorem favourite {moves : List Cell} (some : 0 < moves.length) (among : ∀ v ∈ moves, v ∈ corners) :
    ∃ u ∈ corners, moves.length ≤ corners.length * moves.count u := by
  have most (corners : List Cell) (some : corners ≠ []) :
      ∃ u ∈ corners, moves.countP (· ∈ corners) ≤ corners.length * moves.count u := by
    induction corners with
    | nil => contradiction
    | cons v others ih =>
      have split : moves.countP (· ∈ v :: others) ≤ moves.count v + moves.countP (· ∈ others) := by
        clear ih among ‹0 < _›; induction moves <;> grind
      by_cases alone : others = []
      · exact ⟨v, by simp, by simpa [alone] using split⟩
      obtain ⟨u, has, share⟩ := ih alone
      simp only [List.length_cons, Nat.succ_mul]
      rcases Nat.le_total (moves.count v) (moves.count u) with le | le
      · exact ⟨u, by simp [has], by omega⟩
      · exact ⟨v, by simp, by have := Nat.mul_le_mul_left others.length le; omega⟩
  obtain ⟨v, hv⟩ := List.exists_mem_of_length_pos some
  simpa only [List.countP_eq_length.2 fun v hv => decide_eq_true (among v hv)] using
    most corners (List.ne_nil_of_mem (among v hv))

/-- The number of copies in a point, a line or a triangle. -/
def copyCount : (corners lap : Nat) → Nat
  | 1, _ => 1
  | 2, n => n + 1
  | _, n => (n + 1) * (n + 2) / 2

private theorem triangle_succ (n : Nat) : (n + 1 + 1) * (n + 1 + 2) / 2 = (n + 1) * (n + 2) / 2 + (n + 2) := by
  rw [← Nat.add_mul_div_left _ _ Nat.two_pos]; congr 1; grind

theorem length_sums (few : 1 ≤ corners.length ∧ corners.length ≤ 3) :
    (sums corners n).length = copyCount corners.length n := by
  have one (a n) : (sums [a] n).length = 1 := by induction n <;> simp [sums, *]
  have two (a b n) : (sums [a, b] n).length = n + 1 := by induction n <;> rw [sums] <;> simp [*]; omega
  match corners, few with
  | [_], _ => exact one ..
  | [_, _], _ => exact two ..
  | [_, _, _], _ =>
    show _ = (n + 1) * (n + 2) / 2
    induction n with
    | zero => simp [sums]
    | succ n ih => rw [sums, triangle_succ, List.length_append, two, List.length_map, ih]; omega

theorem copyCount_quadratic (m n : Nat) :
    copyCount m (n + 3) + 3 * copyCount m (n + 1) = 3 * copyCount m (n + 2) + copyCount m n := by
  have := triangle_succ n; have := triangle_succ (n + 1); have := triangle_succ (n + 2)
  rcases m with _ | _ | _ | m <;> simp only [copyCount, Nat.add_assoc, Nat.reduceAdd] at * <;> omega

/-- A sequence whose third differences vanish is known from its first three terms. -/
theorem quadratic_law {f : Nat → Nat} {gain increase : Nat}
    (third : ∀ k, f (k + 3) + 3 * f (k + 1) = 3 * f (k + 2) + f k)
    (first : f 1 = f 0 + gain) (second : f 2 = f 1 + gain + increase) (k : Nat) :
    f k = f 0 + gain * k + increase * (k * (k - 1) / 2) := by
  have gains (k) : f (k + 1) = f k + gain + increase * k ∧ f (k + 2) = f (k + 1) + gain + increase * (k + 1) := by
    induction k with
    | zero => simpa using ⟨first, second⟩
    | succ k ih => have := third k; grind
  induction k with
  | zero => simp
  | succ k ih =>
    have : (k + 1) * (k + 1 - 1) / 2 = k * (k - 1) / 2 + k := by
      rw [← Nat.add_mul_div_left _ _ Nat.two_pos]; congr 1; cases k <;> simp; grind
    rw [(gains k).1, ih, this, Nat.mul_add, Nat.mul_add]; omega
