import Engine.Streams

/-! Step 1 of a proof of settling, and what can then be asked of a part. -/

variable {rule : Rule}

structure Part (rule : Rule) where
  /-- Its place in the certificate. -/
  name : Nat
  (plane : Plane) (motion : Motion)
  isPart : IsPart rule plane.board motion

/-- Trial division, which has left `rest` of `n` with no divisor below `next`. -/
private def factorise {n : Nat} (rest next : Nat) (found : List Nat) (positive : 0 < rest ∧ 1 < next)
    (tried : ∀ k, 1 < k → k ∣ rest → next ≤ k) (covered : ∀ k, 1 < k → k ∣ n → (∃ q ∈ found, q ∣ k) ∨ k ∣ rest) :
    Checking rule {factors // Factors n factors} := do
  if prime : rest < next * next then
    return ⟨if rest = 1 then found else rest :: found, fun k many divides => by
      rcases covered k many divides with ⟨q, _⟩ | ⟨j, rfl⟩
      · exact ⟨q, by grind⟩
      have : j = 1 := Classical.byContradiction fun _ => by
        have := Nat.pos_of_mul_pos_left positive.1
        have := Nat.mul_le_mul (tried k many (Nat.dvd_mul_right ..)) (tried j (by omega) (Nat.dvd_mul_left ..))
        omega
      exact ⟨k, by grind, Nat.dvd_refl k⟩⟩
  else
  have : next ≤ rest := by have := Nat.le_mul_self next; omega
  spend 1
  if next = 100000 then foresee (1 <<< (rest.log2 / 2))
  if divides : next ∣ rest then
    have : rest / next < rest := Nat.div_lt_self positive.1 positive.2
    factorise (rest / next) next (next :: found) ⟨Nat.div_pos ‹_› (by omega), positive.2⟩
      (fun k many h => tried k many (Nat.dvd_trans h (Nat.div_dvd_of_dvd divides))) fun k many h => by
        rcases covered k many h with ⟨q, _⟩ | h
        · exact .inl ⟨q, by grind⟩
        by_cases coprime : k.gcd next = 1
        · exact .inr (Nat.Coprime.dvd_of_dvd_mul_left coprime (by rwa [Nat.mul_div_cancel' divides]))
        have := Nat.gcd_pos_of_pos_left next (show 0 < k by omega)
        have same := Nat.le_antisymm (Nat.gcd_le_right k (by omega))
          (tried (k.gcd next) (by omega) (Nat.dvd_trans (Nat.gcd_dvd_left ..) h))
        exact .inl ⟨next, by simp, same ▸ Nat.gcd_dvd_left ..⟩
  else factorise rest (next + 1) found (by omega) (fun k many h => by have := tried k many h; grind) covered
termination_by rest + 1 - next
decreasing_by all_goals omega

/-- Step 1: the part repeats as stated, and no sooner. One run visits all the times, the earliest first. -/
def checkPart (name : Nat) (plane : Plane) (motion : Motion) : Checking rule (Part rule) := do
  let ⟨_, positive, alive⟩ ← confirm (0 < motion.period ∧ 0 < plane.population)
  let ⟨factors, complete⟩ ← factorise (n := motion.common) motion.common 2 []
    ⟨Nat.gcd_pos_of_pos_left _ positive, by decide⟩ (fun _ many _ => many) fun _ _ => .inr
  let Moment := {moment : Nat × Plane // moment.2.board = run rule plane.board moment.1}
  let Returns (motion : Motion) := run rule plane.board motion.period = moved plane.board motion.displacement
  let returns (motion : Motion) : Moment → Checking rule (Moment × {yes : Bool // yes ↔ Returns motion}) :=
    fun ⟨(now, board), current⟩ => do
      let ⟨_, onward⟩ ← confirm (now ≤ motion.period)
      let ⟨later, h⟩ ← board.jump (motion.period - now)
      have arrived : later.board = run rule plane.board motion.period := by
        rw [h, current, ← run_add, Nat.add_sub_cancel' onward]
      let ⟨same, iff⟩ ← later.equals (plane.moved motion.displacement)
      return (⟨(motion.period, later), arrived⟩, ⟨same, by rw [iff, arrived, Plane.board_moved]⟩)
  let ⟨moment, no_sooner, _⟩ ← gather factors (fun q (_ : Moment) => ¬ Returns (motion.divided q)) ⟨(0, plane), rfl⟩
    fun q _ moment => do
      let (moment, ⟨sooner, iff⟩) ← returns (motion.divided q) moment
      let ⟨_, not_yet⟩ ← require (¬ sooner) s!"parts[{name}] repeats sooner than stated"
      return ⟨moment, mt iff.2 not_yet, fun _ => id⟩
  let (_, ⟨same, iff⟩) ← returns motion moment
  let ⟨_, repeats⟩ ← require same s!"parts[{name}] does not repeat alone with the stated period and displacement"
  return ⟨name, plane, motion, Repeats.isPart ⟨⟨_, plane.within⟩, positive, iff.1 repeats⟩
    (Nat.sub_add_cancel alive ▸ plane.hasPopulation) complete no_sooner⟩

namespace Part

variable (part : Part rule)

def board (time : Nat) : Board := run rule part.plane.board time

def at_ (time : Nat) : Checking rule {plane : Plane // plane.board = part.board time} := do
  let ⟨phase, h⟩ ← part.plane.advance (time % part.motion.period)
  let laps : Nat := time / part.motion.period
  return ⟨phase.moved (laps * part.motion.displacement.1, laps * part.motion.displacement.2), by
    rw [Plane.board_moved, h, board, part.isPart.repeats.at_time time]⟩

private def homeEnvelope (plane : Plane) (motion : Motion) (residue modulus : Nat) : Checking rule
    {e // IsEnvelope rule (motion.period, motion.displacement, residue, modulus)
      plane.level plane.tree .empty .empty .empty e} :=
  remembered (·.envelopes) (fun m f => { m with envelopes := f m.envelopes }) fun _ => do
    let count := motion.period / modulus
    let ⟨_, enough⟩ ← confirm (motion.period ≤ modulus * count)
    foresee (50 * count)
    let start := plane.tree.board plane.level
    let ⟨first, h⟩ ← plane.home.advance residue
    let ⟨(_, envelope), _, all⟩ ← loop count (fun i (state : Plane × Plane) =>
        state.1.board = run rule start (modulus * i + residue) ∧
        ∀ j < i, Encloses rule state.2.board start motion (modulus * j + residue))
      ⟨(first, .empty), by simp [h, Plane.board_home, start]⟩ fun i _ ⟨(phase, old), current, earlier⟩ => do
        let drift := motion.drift (modulus * i + residue)
        let ⟨new, united⟩ ← old.union (phase.moved (-drift.1, -drift.2))
        let ⟨next, h⟩ ← phase.advance modulus
        return ⟨(next, new), by rw [h, current, ← run_add, Nat.mul_succ, Nat.add_right_comm],
          Nat.forall_lt_succ_right.2 ⟨fun j hj cell alive => (united (_, _)).2 (.inl (earlier j hj cell alive)),
            fun cell alive => (united (cell.1 - drift.1, cell.2 - drift.2)).2
              (.inr (by simpa [moved_apply, drift, ← current] using alive))⟩⟩
    return ⟨envelope, fun t early leaves => by
      simpa only [← leaves, Nat.div_add_mod] using all (t / modulus) (Nat.div_lt_of_lt_mul (by omega))⟩

/-- The phases of one residue laid over each other, in a frame that travels with the part. -/
def envelope (residue modulus : Nat) (divides : modulus ∣ part.motion.period) : Checking rule
    {e : Plane // ∀ t, t % modulus = residue → Encloses rule e.board part.plane.board part.motion t} := do
  let ⟨home, h⟩ ← homeEnvelope part.plane part.motion residue modulus
  return ⟨home.moved part.plane.corner, fun t leaves => part.isPart.repeats.encloses fun cell alive => by
    rw [Plane.board, run_moved] at alive
    rw [← h _ (Nat.mod_lt t part.isPart.2.1) (by rwa [Nat.mod_mod_of_dvd _ divides]) _ alive]
    simp only [Plane.board_moved, moved_apply, Motion.drift]
    congr 2 <;> omega⟩

end Part

/-- Makes a plane of each item, in order. -/
def planesOf {α} (items : List α) {board : α → Board}
    (make : ∀ item, Checking rule {plane : Plane // plane.board = board item}) :
    Checking rule {planes : List Plane // planes.map Plane.board = items.map board} :=
  match items with
  | [] => return ⟨[], rfl⟩
  | item :: items => do
    let ⟨plane, h⟩ ← make item
    let ⟨planes, rest⟩ ← planesOf items make
    return ⟨plane :: planes, by simp [h, rest]⟩
