import Checker.Parts
import Checker.Tracks

/-! Finds every time at which two parts are closer than 3, without comparing all pairs. Step 2 is done on the way. -/

variable {rule : Rule} {count scale : Nat}

/-- Step 2: two phases occur together exactly when they agree modulo the periods' greatest common divisor. -/
def keepApart (one other : Part rule) (alike : one.motion.Alike other.motion) :
    Checking rule (Proof (∀ t, Apart (one.board t) (other.board t))) := during "step 2" do
  let compare (residue modulus : Nat) (divides : modulus ∣ one.motion.period ∧ modulus ∣ other.motion.period) :
      Checking rule {apart : Bool // apart → ∀ t, t % modulus = residue → Apart (one.board t) (other.board t)} := do
    let ⟨e, he⟩ ← one.envelope residue modulus divides.1
    let ⟨f, hf⟩ ← other.envelope residue modulus divides.2
    let ⟨apart, h⟩ ← e.isApartFrom f
    return ⟨apart, fun yes t leaves => alike.apart one.isPart.2.1 other.isPart.2.1 (he t leaves) (hf t leaves) (h yes)⟩
  if let ⟨true, always⟩ ← compare 0 1 (by simp) then return ⟨(), fun t => always rfl t (Nat.mod_one t)⟩
  let modulus := one.motion.period.gcd other.motion.period
  let ⟨_, all⟩ ← checkAll (List.range modulus)
    (Good := fun r => ∀ t, t % modulus = r → Apart (one.board t) (other.board t)) fun residue _ => do
      let ⟨apart, h⟩ ← compare residue modulus (Nat.gcd_dvd ..)
      let ⟨_, yes⟩ ← require apart s!"parts[{one.name}] and parts[{other.name}] move alike and come closer than 3"
      return ⟨(), h yes⟩
  return ⟨(), fun t => all _ (List.mem_range.2 (Nat.mod_lt _ (Nat.gcd_pos_of_pos_left _ one.isPart.2.1))) t rfl⟩

structure Tracked (parts : Vector (Part rule) count) (scale : Nat) where
  (index : Fin count) (track : Track)
  holds : track.Holds scale parts[index].board

abbrev Meetings (count : Nat) := List (Nat × Fin count × Fin count)

variable {parts : Vector (Part rule) count}

/-- The list has every time at which the two parts are close. -/
def Meetings.Has (found : Meetings count) (parts : Vector (Part rule) count) (i j : Fin count) : Prop :=
  ∀ t, (t, i, j) ∈ found ∨ Apart (parts[i].board t) (parts[j].board t)

private def examine (a b : Tracked parts scale) :
    Checking rule {found : Meetings count // found.Has parts a.index b.index} := do
  let one := parts[a.index]
  let other := parts[b.index]
  if alike : one.motion.Alike other.motion then
    let ⟨_, apart⟩ ← keepApart one other alike
    return ⟨[], fun t => .inr (apart t)⟩
  during "step 3" do
  let span := a.track.meeting b.track
  let first := span.first.toNat
  let length := (span.last.getD 0 + 1 - first).toNat
  let ⟨_, ends⟩ ← confirm span.last.isSome
  foresee (10 * length)
  let ⟨found, all⟩ ← loop length (fun n (found : Meetings count) => ∀ k < n,
      (first + k, a.index, b.index) ∈ found ∨ Apart (one.board (first + k)) (other.board (first + k))) ⟨[], nofun⟩
    fun n _ ⟨found, earlier⟩ => do
      let ⟨p, hp⟩ ← one.at_ (first + n)
      let ⟨q, hq⟩ ← other.at_ (first + n)
      let ⟨apart, h⟩ ← p.isApartFrom q
      return ⟨if apart then found else (first + n, a.index, b.index) :: found, by rw [hp, hq] at h; grind⟩
  return ⟨found, fun t => by
    by_cases inside : span.Has t
    · obtain ⟨last, ends⟩ := Option.isSome_iff_exists.1 ends
      have := inside.1; have := inside.2 last ends
      simpa only [Nat.add_sub_cancel' (show first ≤ t by omega)] using
        all (t - first) (by simp only [length, ends, Option.getD_some]; omega)
    · exact .inr (a.holds.apart b.holds inside)⟩

private def hull (track : Track) (others : List (Tracked parts scale)) : Track := others.foldl (·.hull ·.track) track

private theorem hull_holds {track : Track} {others : List (Tracked parts scale)} {board : Nat → Board}
    (h : track.Holds scale board ∨ ∃ a ∈ others, a.track.Holds scale board) :
    (hull track others).Holds scale board := by
  induction others generalizing track with
  | nil => simpa [hull] using h
  | cons a _ ih => exact ih (by have := @Track.Holds.hull track a.track scale board; grind)

/-- Keeps the candidates that can meet the box round a group, and then halves the group. -/
private def sweep (group candidates : List (Tracked parts scale)) : Checking rule
    {found : Meetings count // ∀ a ∈ group, ∀ b ∈ candidates, a.index < b.index → found.Has parts a.index b.index} := do
  during "step 3" <| spend ((group.length + candidates.length) * (1 + scale.log2 / 64))
  let box := hull (group.head?.map (·.track) |>.getD default) group
  let near := candidates.filter fun b => !(box.meeting b.track).isEmpty
  have enough {found : Meetings count}
      (h : ∀ a ∈ group, ∀ b ∈ near, a.index < b.index → found.Has parts a.index b.index) :
      ∀ a ∈ group, ∀ b ∈ candidates, a.index < b.index → found.Has parts a.index b.index := fun a ha b hb order t => by
    by_cases meet : (box.meeting b.track).Has t
    · exact h a ha b (List.mem_filter.2 ⟨hb, by rw [meet.not_empty]; rfl⟩) order t
    · exact .inr ((hull_holds (.inr ⟨a, ha, a.holds⟩)).apart b.holds meet)
  if _many : 1 < group.length then
    let ⟨front, hf⟩ ← sweep (group.take (group.length / 2)) near
    let ⟨back, hb⟩ ← sweep (group.drop (group.length / 2)) near
    return ⟨front ++ back, enough fun a ha b near order t => by
      rw [← group.take_append_drop (group.length / 2), List.mem_append] at ha
      rcases ha with ha | ha
      · exact (hf a ha b near order t).imp_left (List.mem_append_left _)
      · exact (hb a ha b near order t).imp_left (List.mem_append_right _)⟩
  let pairs := group.flatMap fun a => (near.filter (a.index < ·.index)).map (a, ·)
  let ⟨found, all, _⟩ ← gather pairs (fun (a, b) (found : Meetings count) => found.Has parts a.index b.index) []
    fun (a, b) _ old => do
      let ⟨new, has⟩ ← examine a b
      return ⟨new ++ old, fun t => (has t).imp_left (List.mem_append_left _),
        fun _ had t => (had t).imp_left (List.mem_append_right _)⟩
  return ⟨found, enough fun a ha b hb order => all (a, b) (by simpa [pairs] using ⟨ha, hb, order⟩)⟩
termination_by group.length
decreasing_by all_goals simp only [List.length_take, List.length_drop]; omega

def findMeetings (parts : Vector (Part rule) count) :
    Checking rule {found : Meetings count // ∀ i j, i < j → found.Has parts i j} := do
  -- A lone part needs no envelope, so its period may be far too long to step through.
  if lone : count ≤ 1 then return ⟨[], fun i j _ => by omega⟩
  let scale := parts.foldl (fun scale part => scale.lcm (part.motion.period / part.motion.common)) 1
  let ⟨tracked, all, _⟩ ← during "step 2" <| gather (List.finRange count)
    (fun i (tracked : List (Tracked parts scale)) => ∃ a ∈ tracked, a.index = i) [] fun i _ old => do
      let ⟨envelope, encloses⟩ ← parts[i].envelope 0 1 (Nat.one_dvd _)
      let motion := parts[i].motion
      let speed : Cell := (scale * motion.displacement.1 / motion.period, scale * motion.displacement.2 / motion.period)
      let ⟨_, exact⟩ ← confirm
        (speed.1 * motion.period = scale * motion.displacement.1 ∧
          speed.2 * motion.period = scale * motion.displacement.2)
      have holds := Track.of_holds parts[i].isPart.2.1 (fun t => encloses t (Nat.mod_one t)) envelope.within exact
      return ⟨⟨i, _, holds⟩ :: old,
        ⟨_, List.mem_cons_self, rfl⟩, fun _ => .imp fun _ => .imp_left (List.mem_cons_of_mem _)⟩
  let ⟨found, has⟩ ← sweep tracked tracked
  return ⟨found, fun i j => by
    obtain ⟨a, ha, rfl⟩ := all i (List.mem_finRange i)
    obtain ⟨b, hb, rfl⟩ := all j (List.mem_finRange j)
    exact has a ha b hb⟩

/-- Orders parts by velocity and then along a Z-shaped curve, so that half a list has a small box. Any order
is sound. -/
def Part.precedes (one other : Part rule) : Bool :=
  let speeds (axis : Cell → Int) :=
    compare (axis one.motion.displacement * other.motion.period) (axis other.motion.displacement * one.motion.period)
  let (a, b) := (one.plane.box, other.plane.box)
  let signs (u v : Int) := compare (decide (0 ≤ u)) (decide (0 ≤ v))
  let places := if (a.left.natAbs ^^^ b.left.natAbs).log2 > (a.top.natAbs ^^^ b.top.natAbs).log2
    then compare a.left b.left else compare a.top b.top
  (speeds (·.1) |>.then (speeds (·.2)) |>.then (signs a.left b.left) |>.then (signs a.top b.top) |>.then places).isLE
