import Engine.Planes

/-! Long jumps of a self-constructing ship, whose tape is two streams of gliders that pass each other.

Hashlife would step every pairing of the two. So, a stride at a time, this guesses the streams, checks that each is a
ship and that they keep apart, and moves them whole. Hashlife then runs only where the rest of the board can reach. -/

open Tree

variable {rule : Rule}

private theorem run_apart (quiet : Quiet rule) {one other : Board} {time : Nat}
    (apart : ∀ t < time, Apart (run rule one t) (run rule other t)) :
    run rule (Op.or.board one other) time = Op.or.board (run rule one time) (run rule other time) := by
  induction time with
  | zero => rfl
  | succ t ih =>
    have apart' := apart t (by omega)
    simp only [run, ih fun s _ => apart s (by omega)]
    generalize run rule one t = a, run rule other t = b at *
    funext cell
    have dead (board : Board) (none : ∀ c, Near 1 c cell → board c = false) : step rule board cell = false :=
      (step_local (other := blank) none).trans quiet
    show _ = (step rule a cell || step rule b cell)
    by_cases touched : ∃ c, Near 1 c cell ∧ a c
    · obtain ⟨c, near, alive⟩ := touched
      have none (d) (near' : Near 1 d cell) : b d = false :=
        Bool.eq_false_iff.2 fun alive' => apart' c d alive alive' (by simp only [Near] at near near' ⊢; omega)
      rw [dead b none, Bool.or_false]
      exact step_local fun d near => by simp [Op.board, Op.bool, none d near]
    · have none (d) (near : Near 1 d cell) : a d = false := Bool.eq_false_iff.2 fun alive => touched ⟨d, near, alive⟩
      rw [dead a none, Bool.false_or]
      exact step_local fun d near => by simp [Op.board, Op.bool, none d near]

/-- Cells that move as gliders do, by `heading` in 4 generations, and never touch what is `forbidden` on the way. -/
private structure Gliders (rule : Rule) (heading : Cell) (forbidden : Board) where
  (plane phases : Plane)
  moves : run rule plane.board 4 = moved plane.board heading
  covers : ∀ t < 4, ∀ cell, run rule plane.board t cell → phases.board cell
  clear : ∀ cell, phases.board cell → ¬ forbidden cell

/-- Wears a board down until what is left is a stream. -/
private def findStream (quiet : Quiet rule) (heading : Cell) (forbidden plane : Plane) :
    (tries : Nat) → Checking rule (Gliders rule heading forbidden.board)
  | 0 => return ⟨.empty, .empty, by simp [run_blank quiet]; rfl, by simp [run_blank quiet], by simp [blank]⟩
  | tries + 1 => do
    let ⟨later, h4⟩ ← plane.advance 4
    let back := later.moved (-heading.1, -heading.2)
    let ⟨true, same⟩ ← plane.equals back | findStream quiet heading forbidden (← plane.apply .and back) tries
    let ⟨one, h1⟩ ← plane.advance 1
    let ⟨two, h2⟩ ← plane.advance 2
    let ⟨three, h3⟩ ← plane.advance 3
    let ⟨phases, united⟩ ← Plane.unite [plane, one, two, three]
    let ⟨touching, h⟩ ← phases.apply .and forbidden
    if none : touching.population = 0 then
      return ⟨plane, phases,
        by simpa [← h4] using moved_back ((Plane.board_moved ..).symm.trans (same.1 rfl).symm),
        by simp +contextual [Nat.forall_lt_succ_right, united, h1, h2, h3,
          show run rule plane.board 0 = plane.board from rfl],
        fun cell alive => by simpa [h, Op.board, Op.bool, alive] using touching.hasPopulation.eq_zero.1 none cell⟩
    findStream quiet heading forbidden (← plane.apply .xor (← plane.apply .and (← touching.halo))) tries

/-- The plane's copies at the first 2 ^ `power` multiples of `u`. -/
private def smear (plane : Plane) (u : Cell) : (power : Nat) → Checking rule
    {all : Plane //
      ∀ k < 2 ^ power, ∀ cell, plane.board cell → all.board (cell.1 + (k : Nat) * u.1, cell.2 + (k : Nat) * u.2)}
  | 0 => return ⟨plane, by simp⟩
  | power + 1 => do
    let ⟨first, earlier⟩ ← smear plane u power
    let ⟨all, united⟩ ← first.union (first.moved ((2 ^ power : Nat) * u.1, (2 ^ power : Nat) * u.2))
    return ⟨all, fun k small cell alive =>
        (united _).2 <| (Nat.lt_or_ge k (2 ^ power)).imp (earlier k · cell alive) fun large => by
      rw [Plane.board_moved, moved_apply, ← earlier (k - 2 ^ power) (by omega) cell alive]
      simp only [Int.natCast_sub large, Int.sub_mul, Int.add_sub_assoc]⟩

/-- Two opposed streams among a board's cells, and what they become in a stride of 4 × 2 ^ `power` generations. -/
private def opposedStreams (quiet : Quiet rule) (plane : Plane) (heading : Cell) (power : Nat) :
    Checking rule {pair : Plane × Plane // pair.2.board = run rule pair.1.board (4 * 2 ^ power)} := do
  let oncoming ← findStream quiet (-heading.1, -heading.2) .empty plane 12
  let ⟨lanes, swept⟩ ← smear oncoming.phases (-2 * heading.1, -2 * heading.2) power
  let ⟨forbidden, reaches⟩ ← lanes.halo
  let stream ← findStream quiet heading forbidden plane 12
  let laps : Nat := 2 ^ power
  let ⟨now, hn⟩ ← stream.plane.apply .or oncoming.plane
  let ⟨later, hl⟩ ← (stream.plane.moved (laps * heading.1, laps * heading.2)).apply .or
    (oncoming.plane.moved (laps * -heading.1, laps * -heading.2))
  return ⟨(now, later), by
    rw [hl, hn, run_apart quiet, Plane.board_moved, Plane.board_moved]
    · exact (congr (congrArg _ (run_laps stream.moves laps 0)) (run_laps oncoming.moves laps 0)).symm
    intro t early a b ha hb near
    rw [← Nat.div_add_mod t 4] at ha hb
    rw [run_laps stream.moves, moved_apply] at ha
    rw [run_laps oncoming.moves, moved_apply] at hb
    refine stream.clear _ (stream.covers _ (by omega) _ ha)
      (reaches _ _ (swept (t / 4) (by omega) _ (oncoming.covers _ (by omega) _ hb)) ?_)
    simp only [Near, Int.mul_left_comm _ (-2), Int.mul_neg] at near ⊢; omega⟩

/-- A square of the board's future. Out of reach of `difference` it is copied from `known`. -/
private def patch (plane difference known : Plane) (time : Nat)
    (agrees : ∀ cell, (∀ near, Near time near cell → ¬ difference.board near) →
      known.board cell = run rule plane.board time cell)
    (level : Nat) (x y : Int) (short : time ≤ half level) :
    Checking rule {tree : Tree // tree.Shows level (run rule plane.board time) x y} := do
  let ⟨(a, b, c, d), four⟩ ← difference.around level x y
  if none : allEmpty a b c d then
    let ⟨tree, shows⟩ ← known.view level x y
    return ⟨tree, fun i hi j hj => (shows i hi j hj).trans <| agrees _ fun cell near =>
      four.dead none cell (by simp only [Near, side] at near hi hj; omega)⟩
  else if large : 0 < level ∧ time ≤ half (level - 1) then
    let quarter (x y : Int) := patch plane difference known time agrees (level - 1) x y large.2
    let ⟨nw, hnw⟩ ← quarter x y
    let ⟨ne, hne⟩ ← quarter (x + side (level - 1)) y
    let ⟨sw, hsw⟩ ← quarter x (y + side (level - 1))
    let ⟨se, hse⟩ ← quarter (x + side (level - 1)) (y + side (level - 1))
    let ⟨tree, h⟩ ← join nw ne sw se
    return ⟨tree, Nat.sub_add_cancel large.1 ▸ h.shows (fourShow_iff.2 ⟨hnw, hne, hsw, hse⟩)⟩
  else plane.viewLater level time x y short

private def stride (quiet : Quiet rule) (plane : Plane) (heading : Cell) (power : Nat) :
    Checking rule {later : Plane // later.board = run rule plane.board (4 * 2 ^ power)} := do
  let time := 4 * 2 ^ power
  let ⟨(streams, known), moves⟩ ← opposedStreams quiet plane heading power
  let ⟨difference, h⟩ ← plane.apply .xor streams
  let ⟨(level, x, y), covers⟩ ← Plane.frameFor (plane.box.grown time) (0, 0)
  let ⟨_, short⟩ ← confirm (time ≤ half level)
  let ⟨tree, shows⟩ ← patch plane difference known time (fun cell same => (congrFun moves cell).trans <|
    run_local fun c near => Eq.symm (by simpa [h, Op.board, Op.bool] using same c near)) level x y short
  let ⟨later, same⟩ ← Plane.ofTree level tree x y
  return ⟨later, same shows (covers (plane.within.run quiet time))⟩

/-- Tries an action on so many units, or an eighth of all. What it learns is remembered even if it gives up. -/
private def briefly {α : Type} (units : Nat) (action : Checking rule α) : Checking rule (Option α) := fun memory =>
  let allowance := memory.allowance
  match action { memory with allowance := min allowance (memory.spent + min (allowance / 8) units) } with
  | .ok result memory => .ok result { memory with allowance }
  | .error _ memory => .ok none { memory with allowance }

/-- `advance`, by strides if plain hashlife is slow and much of the board is in each of two opposed streams. -/
def Plane.jump (plane : Plane) (time : Nat) :
    Checking rule {later : Plane // later.board = run rule plane.board time} := do
  let quiet : Proof (Quiet rule) := ⟨(), (← get).fates.quiet⟩
  -- A stride is a 128th of the board's length. Longer ones leave more to hashlife, and each has to find the streams.
  let power := (plane.box.right - plane.box.left).toNat.log2 - 9
  let strides := time / (4 * 2 ^ power)
  if power < 4 || strides < 64 || strides > 2 ^ 14 then return ← plane.advance time
  -- Plain hashlife may first have about what the strides would cost at the least.
  if let some later ← briefly (strides * 2 ^ 18) (plane.advance time) then return later
  let isMuch (heading : Cell) :=
    return 8 * (← findStream quiet.2 heading .empty plane 12).plane.population > plane.population
  let some heading ← [(1, 1), (1, -1)].findM? fun (u : Cell) => isMuch u <&&> isMuch (-u.1, -u.2) | plane.advance time
  let ⟨last, arrived⟩ ← loop strides
    (fun n (now : Plane) => now.board = run rule plane.board (4 * 2 ^ power * n)) ⟨plane, rfl⟩
    fun n _ ⟨now, current⟩ => during s!"after {4 * 2 ^ power * n} of {time} generations" do
      let ⟨next, h⟩ ← stride quiet.2 now heading power
      return ⟨next, by rw [h, current, ← run_add]; rfl⟩
  let ⟨later, h⟩ ← last.advance (time % (4 * 2 ^ power))
  return ⟨later, by rw [h, arrived, ← run_add, Nat.div_add_mod]⟩
