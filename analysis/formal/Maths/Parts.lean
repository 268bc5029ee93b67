import Maths.Counting

/-! Boards that repeat, and why only a few earlier returns need be ruled out. -/

variable {rule : Rule} {board : Board} {motion : Motion}

structure Repeats (rule : Rule) (board : Board) (motion : Motion) : Prop where
  bounded : ∃ box, Within board box
  positive : 0 < motion.period
  returns : run rule board motion.period = moved board motion.displacement

theorem IsPart.repeats (h : IsPart rule board motion) : Repeats rule board motion :=
  ⟨h.1.elim fun _ population => population.bounded, h.2.1, h.2.2.1⟩

theorem run_laps {period : Nat} {u : Cell} (h : run rule board period = moved board u) (laps phase : Nat) :
    run rule board (period * laps + phase) = moved (run rule board phase) (laps * u.1, laps * u.2) := by
  induction laps with
  | zero => simp
  | succ laps ih =>
    rw [show period * (laps + 1) + phase = period + (period * laps + phase) by grind,
      run_add, h, run_moved, ih, moved_moved]
    congr 2 <;> grind

theorem Repeats.at_time (h : Repeats rule board motion) (t : Nat) :
    run rule board t = moved (run rule board (t % motion.period))
      ((t / motion.period : Nat) * motion.displacement.1, (t / motion.period : Nat) * motion.displacement.2) := by
  rw [← run_laps h.returns, Nat.div_add_mod]

theorem Repeats.run (h : Repeats rule board motion) (quiet : Quiet rule) (t : Nat) :
    Repeats rule (run rule board t) motion :=
  ⟨h.bounded.elim fun _ within => ⟨_, within.run quiet t⟩, h.positive,
    by rw [← run_add, Nat.add_comm, run_add, h.returns, run_moved]⟩

theorem Repeats.moved (h : Repeats rule board motion) (u : Cell) : Repeats rule (moved board u) motion :=
  ⟨h.bounded.elim fun _ within => ⟨_, within.moved u⟩, h.positive,
    by simp only [run_moved, h.returns, moved_moved, Int.add_comm]⟩

theorem moved_back {other : Board} {u : Cell} (h : moved board u = other) : board = moved other (-u.1, -u.2) := by
  simp [← h, moved_moved, Int.add_right_neg]

theorem IsPart.moved (h : IsPart rule board motion) (u : Cell) : IsPart rule (moved board u) motion := by
  refine ⟨h.1.imp fun _ population => population.moved u, h.2.1, (h.repeats.moved u).returns, fun t lo hi v same => ?_⟩
  rw [run_moved] at same
  exact h.2.2.2 t lo hi _ (by rw [moved_back same, moved_moved, moved_moved])

theorem moved_injective {count : Nat} (population : HasPopulation board (count + 1)) {u v : Cell}
    (h : moved board u = moved board v) : u = v := by
  refine Classical.byContradiction fun differ => ?_
  obtain ⟨box, within⟩ := population.bounded
  obtain ⟨cell, alive⟩ : ∃ cell, board cell := by have := population.eq_zero; grind
  obtain ⟨k, gone⟩ := within.escapes cell (u := (u.1 - v.1, u.2 - v.2)) (by grind)
  suffices ∀ k : Nat, board (cell.1 + k * (u.1 - v.1), cell.2 + k * (u.2 - v.2)) by
    simpa [this k] using gone k (Nat.le_refl k)
  intro k
  induction k with
  | zero => simpa
  | succ k ih =>
    have := congrFun h (cell.1 + k * (u.1 - v.1) + u.1, cell.2 + k * (u.2 - v.2) + u.2)
    simp only [moved_apply, Int.add_sub_cancel, ih] at this
    rw [this]; congr 2 <;> grind

private theorem returns_gcd (s t : Nat) : (∃ u, run rule board s = moved board u) →
    (∃ u, run rule board t = moved board u) → ∃ u, run rule board (s.gcd t) = moved board u := by
  induction s, t using Nat.gcd.induction with
  | H0 t => simp
  | H1 s t _ ih =>
    rintro ⟨u, hu⟩ ⟨v, hv⟩
    rw [← Nat.div_add_mod t s, run_laps hu] at hv
    rw [Nat.gcd_rec]
    exact ih ⟨_, by rw [moved_back hv, moved_moved]⟩ ⟨u, hu⟩

/-- What divides the period and the displacement alike. -/
def Motion.common (motion : Motion) : Nat :=
  motion.period.gcd (motion.displacement.1.natAbs.gcd motion.displacement.2.natAbs)

def Motion.divided (motion : Motion) (by_ : Nat) : Motion :=
  ⟨motion.period / by_, (motion.displacement.1 / by_, motion.displacement.2 / by_)⟩

/-- The list has a divisor of each divisor of `n` but 1, as the prime factors have. -/
def Factors (n : Nat) (factors : List Nat) : Prop := ∀ k, 1 < k → k ∣ n → ∃ q ∈ factors, q ∣ k

/-- The least period divides the stated one, and then the displacement is a whole multiple too. -/
theorem Repeats.isPart (h : Repeats rule board motion) {count : Nat} (population : HasPopulation board (count + 1))
    {factors : List Nat} (complete : Factors motion.common factors)
    (no_sooner : ∀ q ∈ factors,
      _root_.run rule board (motion.divided q).period ≠ _root_.moved board (motion.divided q).displacement) :
    IsPart rule board motion := by
  refine ⟨⟨count, population⟩, h.positive, h.returns, fun t positive sooner u same => ?_⟩
  obtain ⟨v, least⟩ := returns_gcd t motion.period ⟨u, same⟩ ⟨_, h.returns⟩
  obtain ⟨k, period⟩ := Nat.gcd_dvd_right t motion.period
  have short := Nat.gcd_le_left motion.period positive
  generalize t.gcd motion.period = g at *
  have laps (n : Nat) := run_laps least n 0
  simp only [Nat.add_zero, _root_.run] at laps
  have displacement := moved_injective population (h.returns.symm.trans (period ▸ laps k))
  have many : 1 < k := by rcases k with _ | _ | k <;> omega
  obtain ⟨q, listed, r, rfl⟩ := complete k many (by
    simp [Motion.common, Nat.dvd_gcd_iff, period, displacement, Int.natAbs_mul, Nat.dvd_mul_left, Nat.dvd_mul_right])
  have : 0 < q := Nat.pos_of_mul_pos_right (b := r) (by omega)
  apply no_sooner q listed
  simp only [Motion.divided, period, displacement, Nat.mul_left_comm g, Int.natCast_mul, Int.mul_assoc]
  rw [Nat.mul_div_cancel_left _ this, Int.mul_ediv_cancel_left _ (by omega),
    Int.mul_ediv_cancel_left _ (by omega), laps]

/-- Where a point that moves steadily has got to, rounded down. -/
def Motion.drift (motion : Motion) (t : Nat) : Cell :=
  (motion.displacement.1 * t / motion.period, motion.displacement.2 * t / motion.period)

/-- The envelope holds the board at that time, in a frame that travels with it. -/
def Encloses (rule : Rule) (envelope board : Board) (motion : Motion) (t : Nat) : Prop :=
  ∀ cell, run rule board t cell → moved envelope (motion.drift t) cell

theorem Repeats.encloses (h : Repeats rule board motion) {envelope : Board} {t : Nat}
    (phase : Encloses rule envelope board motion (t % motion.period)) : Encloses rule envelope board motion t := by
  have drift (d : Int) : d * t / motion.period =
      d * (t % motion.period : Nat) / motion.period + (t / motion.period : Nat) * d := by
    have := h.positive
    rw [← Int.add_mul_ediv_right _ _ (by omega)]
    have := congrArg (Nat.cast (R := Int)) (Nat.div_add_mod t motion.period)
    congr 1
    rw [← this, Int.natCast_add, Int.natCast_mul]; grind
  intro cell alive
  rw [h.at_time] at alive
  rw [← phase _ alive]
  simp only [moved_apply, Motion.drift, drift]
  congr 2 <;> omega
