import Maths.Parts

/-! The two arguments of docs/proof.md: the board stays the union of its parts, and was none sooner. -/

variable {ι : Type} {rule : Rule} {board : Board}

/-- A union stays one for a generation, if the pieces that are close to others do so among themselves. -/
theorem IsUnion.step (quiet : Quiet rule) {all close : List ι} {piece : ι → Board} {crowd : Board}
    (distinct : all.Nodup) (complete : ∀ i, i ∈ all) (close_distinct : close.Nodup)
    (apart : ∀ i j, i ≠ j → Apart (piece i) (piece j) ∨ i ∈ close ∧ j ∈ close)
    (crowd_now : ∀ cell, crowd cell ↔ ∃ i ∈ close, piece i cell)
    (crowd_next : IsUnion (step rule crowd) (close.map fun i => step rule (piece i)))
    (union : IsUnion board (all.map piece)) :
    IsUnion (step rule board) (all.map fun i => step rule (piece i)) := by
  refine (isUnion_iff distinct).2 fun cell => ?_
  have now := union.alive
  have source (i) : _root_.step rule (piece i) cell → ∃ a, Near 1 a cell ∧ piece i a := run_source (t := 1) quiet
  by_cases lone : ∃ i, i ∉ close ∧ ∃ a, Near 1 a cell ∧ piece i a
  · obtain ⟨i, far, a, near, alive⟩ := lone
    have only (j b) (near' : Near 1 b cell) (alive' : piece j b) : i = j := Classical.byContradiction fun differ =>
      (apart i j differ).elim (· a b alive alive' (by simp only [Near] at *; omega)) (far ·.1)
    rw [step_local (other := piece i) fun b near' => by have := now b; grind]
    grind
  · rw [step_local (other := crowd) fun b near => by have := now b; have := crowd_now b; grind]
    have := (isUnion_iff close_distinct).1 crowd_next cell
    grind

private theorem common_period (parts : List (Board × Motion)) (h : ∀ p ∈ parts, 0 < p.2.period) :
    ∃ lap, 0 < lap ∧ ∀ p ∈ parts, p.2.period ∣ lap := by
  induction parts with
  | nil => exact ⟨1, by simp⟩
  | cons p _ ih =>
    obtain ⟨lap, positive, divides⟩ := ih (by grind)
    exact ⟨p.2.period * lap, Nat.mul_pos (h p (by simp)) positive,
      List.forall_mem_cons.2 ⟨Nat.dvd_mul_right .., fun q hq => Nat.dvd_mul_left_of_dvd (divides q hq) _⟩⟩

private def velocity (lap : Nat) (part : Board × Motion) : Cell :=
  ((lap / part.2.period : Nat) * part.2.displacement.1, (lap / part.2.period : Nat) * part.2.displacement.2)

/-- Whoever travels from a cell is left in the end with the parts that held it and have the same velocity. -/
private theorem far_future {lap : Nat} (parts : List (Board × Motion))
    (h : ∀ p ∈ parts, Repeats rule p.1 p.2 ∧ p.2.period ∣ lap) (cell u : Cell) : ∃ first, ∀ k, first ≤ k →
    parts.countP (fun p => run rule p.1 (lap * k) (cell.1 + k * u.1, cell.2 + k * u.2)) =
      ((parts.filter (·.1 cell)).map (velocity lap)).count u := by
  induction parts with
  | nil => simp
  | cons p _ ih =>
    obtain ⟨first, rest⟩ := ih (by grind)
    obtain ⟨repeats, divides⟩ := h p (by simp)
    have returns : run rule p.1 lap = moved p.1 (velocity lap p) := by
      rw [repeats.at_time, Nat.mod_eq_zero_of_dvd divides]; rfl
    have later (k : Nat) : run rule p.1 (lap * k) (cell.1 + k * u.1, cell.2 + k * u.2) =
        p.1 (cell.1 + k * (u.1 - (velocity lap p).1), cell.2 + k * (u.2 - (velocity lap p).2)) := by
      rw [← Nat.add_zero (lap * k), run_laps returns, moved_apply, run]; congr 2 <;> grind
    simp only [List.countP_cons, later, List.filter_cons]
    by_cases same : velocity lap p = u
    · exact ⟨first, fun k late => by cases alive : p.1 cell <;> simp [rest k late, same, alive]⟩
    · obtain ⟨box, within⟩ := repeats.bounded
      obtain ⟨gone, dead⟩ := within.escapes cell (u := (u.1 - (velocity lap p).1, u.2 - (velocity lap p).2)) (by grind)
      exact ⟨first + gone, fun k late => by
        cases p.1 cell <;> simp [rest k (by omega), dead k (by omega), same]⟩

/-- Two collections of parts that agree from the next generation on agree now. -/
theorem same_past {ours theirs : List (Board × Motion)} (repeats : ∀ p ∈ ours ++ theirs, Repeats rule p.1 p.2)
    (agree : ∀ t cell, ours.countP (run rule ·.1 (t + 1) cell) = theirs.countP (run rule ·.1 (t + 1) cell))
    (cell : Cell) : ours.countP (·.1 cell) = theirs.countP (·.1 cell) := by
  obtain ⟨lap, positive, divides⟩ := common_period _ fun p hp => (repeats p hp).positive
  suffices ((ours.filter (·.1 cell)).map (velocity lap)).Perm ((theirs.filter (·.1 cell)).map (velocity lap)) by
    simpa [List.countP_eq_length_filter] using this.length_eq
  refine List.perm_iff_count.2 fun u => ?_
  have both := List.forall_mem_append.1 fun p hp => And.intro (repeats p hp) (divides p hp)
  obtain ⟨a, ha⟩ := far_future ours both.1 cell u
  obtain ⟨b, hb⟩ := far_future theirs both.2 cell u
  obtain ⟨t, ht⟩ := Nat.exists_eq_add_one.2 (Nat.mul_pos positive (Nat.succ_pos (a + b)))
  rw [← ha (a + b + 1) (by omega), ← hb (a + b + 1) (by omega), ht, agree]

/-- A part's last phase, put where it would have been a generation ago. -/
def rewound (rule : Rule) (board : Board) (motion : Motion) : Board :=
  moved (run rule board (motion.period - 1)) (-motion.displacement.1, -motion.displacement.2)

theorem Repeats.run_rewound {motion : Motion} (h : Repeats rule board motion) (t : Nat) :
    _root_.run rule (rewound rule board motion) (t + 1) = _root_.run rule board t := by
  rw [Nat.add_comm, run_add, rewound, run_moved, ← run_add, Nat.sub_add_cancel h.positive, ← moved_back h.returns.symm]

theorem no_sooner (quiet : Quiet rule) {start : Board} {last : Nat} {parts : List (Board × Motion)}
    (repeats : ∀ p ∈ parts, Repeats rule p.1 p.2)
    (union : ∀ t, IsUnion (run rule (run rule start (last + 1)) t) (parts.map fun p => run rule p.1 t))
    (not_yet : ¬ IsUnion (run rule start last) (parts.map fun p => rewound rule p.1 p.2)) :
    ∀ earlier < last + 1, ∀ others, ¬ SplitsInto rule (run rule start earlier) others := by
  rintro earlier sooner _ ⟨rivals, -, are_parts, their_union⟩
  obtain ⟨gap, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_lt_succ sooner)
  simp only [IsUnion, List.countP_map, Function.comp_def, ← run_add] at union their_union not_yet
  refine not_yet fun cell => ?_
  have := same_past (rule := rule) (ours := parts.map fun p => (rewound rule p.1 p.2, p.2))
    (theirs := rivals.map fun p => (run rule p.1 gap, p.2)) ?_ (fun t cell => ?_) cell
  · simpa only [List.countP_map, Function.comp_def, their_union] using this
  · simp only [List.forall_mem_append, List.forall_mem_map]
    exact ⟨fun p hp => ((repeats p hp).run quiet _).moved _, fun p hp => (are_parts p hp).repeats.run quiet _⟩
  · simp only [List.countP_map, Function.comp_def, ← run_add, their_union]
    rw [show earlier + (gap + (t + 1)) = earlier + gap + 1 + t by omega, ← union]
    exact List.countP_congr fun p hp => by rw [(repeats p hp).run_rewound]
