import Checker.Meetings
import Maths.Settling
import Std.Data.TreeMap.Lemmas
import Std.Data.TreeSet.Lemmas

/-! Steps 3, 4 and 5 of a proof of settling, and the claim that the five steps prove. -/

variable {rule : Rule} {count : Nat}

/-- Stepped together at that time, these parts reach their next phases. -/
def Unharmed (parts : Vector (Part rule) count) (close : List (Fin count)) (t : Nat) : Prop :=
  ∃ crowd : Board, (∀ cell, crowd cell ↔ ∃ i ∈ close, parts[i].board t cell) ∧
    IsUnion (step rule crowd) (close.map fun i => parts[i].board (t + 1))

/-- Step 3, for the parts that are close to another at one time. -/
def passUnharmed (parts : Vector (Part rule) count) (close : List (Fin count)) (t : Nat) :
    Checking rule (Proof (Unharmed parts close t)) := do
  let complaint (harm : String) :=
    let names := (close.take 4).map (s!"parts[{parts[·].name}]") ++ if close.length > 4 then ["..."] else []
    s!"some of {", ".intercalate names} {harm} {t} generations later"
  let ⟨now, hn⟩ ← planesOf close (parts[·].at_ t)
  let ⟨next, hx⟩ ← planesOf close (parts[·].at_ (t + 1))
  let ⟨crowd, united⟩ ← Plane.unite now
  let _ ← require (crowd.population = (now.map Plane.population).sum) (complaint "share a cell")
  let ⟨stepped, hs⟩ ← crowd.advance 1
  let ⟨unharmed, iff⟩ ← stepped.isUnionOf next
  let ⟨_, yes⟩ ← require unharmed (complaint "disturb each other")
  return ⟨(), crowd.board, fun cell => by
    have := congrArg (·.any (· cell)) hn
    simp only [united, ← List.any_eq_true]
    simpa only [List.any_map, Function.comp_def, Bool.coe_iff_coe] using this, by rw [hs, hx] at iff; exact iff.1 yes⟩

/-- Steps 2 and 3: a board that is the union of the parts stays so for ever. -/
def stayUnited (quiet : Quiet rule) (parts : Vector (Part rule) count) : Checking rule (Proof (∀ board,
    IsUnion board ((List.finRange count).map (parts[·].board 0)) →
    ∀ t, IsUnion (run rule board t) ((List.finRange count).map (parts[·].board t)))) := do
  let ⟨found, complete⟩ ← findMeetings parts
  let ⟨crowds, listed, _⟩ ← gather (β := Std.TreeMap Nat (Std.TreeSet (Fin count))) found
    (fun m crowds => m.2.1 ∈ crowds.getD m.1 ∅ ∧ m.2.2 ∈ crowds.getD m.1 ∅) ∅
    fun (t, i, j) _ old => return ⟨old.insert t (((old.getD t ∅).insert i).insert j), by simp, fun m => by
      by_cases t = m.1 <;> simp_all [Std.TreeMap.getD_insert]⟩
  let ⟨_, unharmed⟩ ← during "step 3" <| checkAll crowds.keys fun t _ => passUnharmed parts (crowds.getD t ∅).toList t
  return ⟨(), fun board union t => by
    induction t with
    | zero => exact union
    | succ t union =>
      obtain ⟨crowd, now, next⟩ : Unharmed parts (crowds.getD t ∅).toList t := by
        by_cases busy : t ∈ crowds
        · exact unharmed t (Std.TreeMap.mem_keys.2 busy)
        · have none : (crowds.getD t ∅).toList = [] := by
            simp [Std.TreeMap.getD_eq_fallback busy, List.eq_nil_iff_forall_not_mem]
          exact none ▸ ⟨blank, by simp [blank], fun _ => (congrArg Bool.toNat quiet).symm⟩
      refine IsUnion.step quiet (List.nodup_finRange _) List.mem_finRange
        (Std.TreeSet.distinct_toList.imp (by simp)) (fun i j differ => ?_) now next union
      simp only [Std.TreeSet.mem_toList]
      rcases (by omega : i < j ∨ j < i) with order | order
      · exact (complete i j order t).symm.imp_right (listed _)
      · exact (complete j i order t).symm.imp Apart.symm (listed _ · |>.symm)⟩

def checkSettling (quiet : Quiet rule) (start : Plane) (time : Nat) (parts : Vector (Part rule) count) :
    Checking rule {claim : Claim // claim.Holds rule start.board} := do
  let all := List.finRange count
  let ⟨_, stays⟩ ← stayUnited quiet parts
  let ⟨previous, before⟩ ← during "step 4" <| start.jump (time - 1)
  let ⟨board, arrived, union⟩ : {board : Plane // board.board = run rule start.board time ∧
      IsUnion board.board (all.map (parts[·].board 0))} ← during "step 4" do
    let ⟨board, h⟩ ← previous.advance (min time 1)
    let ⟨matches_, iff⟩ ← board.isUnionOf (all.map (parts[·].plane))
    let ⟨_, yes⟩ ← require matches_ "the board in the stated generation is not the parts' union"
    return ⟨board, by rw [h, before, ← run_add]; congr 1; omega, by rw [List.map_map] at iff; exact iff.1 yes⟩
  let stated : List (Board × Motion) := all.map fun (i : Fin count) => (parts[i].plane.board, parts[i].motion)
  have for_ever (t) :
      IsUnion (run rule (run rule start.board time) t) (stated.map fun (p : Board × Motion) => run rule p.1 t) := by
    rw [← arrived, List.map_map]; exact stays _ union t
  let ⟨_, least⟩ : Proof (∀ earlier < time, ∀ others, ¬ SplitsInto rule (run rule start.board earlier) others) ←
      during "step 5" do
    if at_once : time = 0 then return ⟨(), by omega⟩ else
    let ⟨phases, h⟩ ← planesOf all (board := fun i => rewound rule parts[i].plane.board parts[i].motion) fun i => do
      let ⟨last, h⟩ ← parts[i].plane.advance (parts[i].motion.period - 1)
      return ⟨last.moved (-parts[i].motion.displacement.1, -parts[i].motion.displacement.2), by
        rw [Plane.board_moved, h, rewound]⟩
    let ⟨sooner, iff⟩ ← previous.isUnionOf phases
    let ⟨_, not_yet⟩ ← require (¬ sooner) "it has settled a generation sooner"
    return ⟨(), by
      obtain ⟨last, rfl⟩ := Nat.exists_eq_add_one.2 (Nat.pos_of_ne_zero at_once)
      rw [iff, h, before] at not_yet
      exact no_sooner (parts := stated) quiet (List.forall_mem_map.2 fun (i : Fin count) _ => parts[i].isPart.repeats)
        for_ever (by rwa [List.map_map])⟩
  return ⟨.settles time board.population (all.map fun (i : Fin count) => parts[i].motion),
    ⟨stated, List.map_map, List.forall_mem_map.2 fun i _ => parts[i].isPart, for_ever⟩,
      arrived ▸ board.hasPopulation, least⟩
