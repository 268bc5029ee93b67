import Engine.Plane
import Engine.Table
import Maths.Parts
import Trusted.Certificate

/-! What the checker remembers, and how it counts work. Any `Memory` is right, so any of it may be forgotten. -/

open Tree

def IsLeaf : Answers Leaf Tree := fun cells _ _ _ _ _ tree => tree.cells = cells

def IsJoin : Answers Unit Tree := fun _ _ a b c d tree => tree.nw = a ∧ tree.ne = b ∧ tree.sw = c ∧ tree.se = d

/-- The centre of four trees, some generations later. -/
def IsFuture (rule : Rule) : Answers Nat Tree := fun time level a b c d tree => time ≤ half level →
  ∀ {board x y}, FourShow level a b c d board x y →
    tree.Shows level (run rule board time) (x + half level) (y + half level)

/-- The tree that begins some way into four others. -/
def IsWindow : Answers (Nat × Nat) Tree := fun (dx, dy) level a b c d tree => dx < side level ∧ dy < side level →
  ∀ {board x y}, FourShow level a b c d board x y → tree.Shows level board (x + dx) (y + dy)

def IsCombination : Answers Op Tree := fun op level a b _ _ tree =>
  ∀ {one other x y}, a.Shows level one x y → b.Shows level other x y → tree.Shows level (op.board one other) x y

def IsSummary : Answers Unit Summary := fun _ level tree _ _ _ summary => summary.Of (tree.board level)

/-- It holds every cell that is closer than 3 to the tree's. -/
def IsHalo : Answers Unit Plane := fun _ level tree _ _ _ halo => ∀ a b, tree.board level a → Near 2 a b → halo.board b

/-- It encloses the phases that leave one residue. -/
def IsEnvelope (rule : Rule) : Answers (Nat × Cell × Nat × Nat) Plane :=
  fun (period, displacement, residue, modulus) level tree _ _ _ envelope => ∀ t < period, t % modulus = residue →
    Encloses rule envelope.board (tree.board level) ⟨period, displacement⟩ t

structure Memory (rule : Rule) where
  fates : Tile.Fates rule
  /-- The units of work allowed, and the number of results that may be kept. -/
  (allowance capacity : Nat)
  (spent kept : Nat := 0)
  leaves : Table IsLeaf := {}
  joins : Table IsJoin := {}
  futures : Table (IsFuture rule) := {}
  windows : Table IsWindow := {}
  combinations : Table IsCombination := {}
  summaries : Table IsSummary := {}
  halos : Table IsHalo := {}
  envelopes : Table (IsEnvelope rule) := {}

/-- A computation that may fail. Each returns its result together with the proof that it is right. -/
abbrev Checking (rule : Rule) := EStateM Failure (Memory rule)

variable {rule : Rule} {α β κ : Type}

def tooCostly : Failure := .undecided "too costly, so neither accepted nor rejected; a higher effort may do"

/-- Gives up now if work that is certain to come cannot be afforded. -/
@[inline] def foresee (units : Nat) : Checking rule Unit := fun memory =>
  if memory.spent + units ≤ memory.allowance then .ok () memory else .error tooCostly memory

@[inline] def spend (units : Nat) : Checking rule Unit := do
  foresee units
  modify fun memory => { memory with spent := memory.spent + units }

def makeRoom (memory : Memory rule) : Memory rule :=
  if memory.kept < memory.capacity then { memory with kept := memory.kept + 1 }
  else { fates := memory.fates, allowance := memory.allowance, capacity := memory.capacity, spent := memory.spent }

/-- Looks a question up in one of the tables, or else pays for its answer and keeps it. -/
@[inline] def remembered [Hashable κ] [DecidableEq κ] {Right : Answers κ β} (table : Memory rule → Table Right)
    (update : Memory rule → (Table Right → Table Right) → Memory rule) {key : κ} {level : Nat} {a b c d : Tree}
    (compute : Unit → Checking rule {value // Right key level a b c d value}) :
    Checking rule {value // Right key level a b c d value} := do
  let hash := Table.hashOf key a b c d + level.toUInt64
  if let some known := (table (← get)).find hash key level a b c d then return known
  spend (1 + level / 32)
  let answer ← compute ()
  modify fun memory => update (makeRoom memory) (·.insert hash key level a b c d answer)
  return answer

/-- Runs `body` for each number below `count`, keeping an invariant. -/
@[inline] def loop (count : Nat) (Invariant : Nat → β → Prop) (first : {state // Invariant 0 state})
    (body : ∀ i < count, {state // Invariant i state} → Checking rule {state // Invariant (i + 1) state}) :
    Checking rule {state // Invariant count state} := go 0 (Nat.zero_le _) first
where @[specialize] go (i : Nat) (le : i ≤ count) (state : {state // Invariant i state}) := do
  if more : i < count then go (i + 1) more (← body i more state)
  else return ⟨state, Nat.le_antisymm le (by omega) ▸ state.2⟩

/-- Runs `body` for each item, where it gains something for that item and loses nothing for the others. -/
@[inline] def gather (items : List α) (Has : α → β → Prop) (first : β)
    (body : ∀ item ∈ items, ∀ old, Checking rule {new // Has item new ∧ ∀ other, Has other old → Has other new}) :
    Checking rule {new // (∀ item ∈ items, Has item new) ∧ ∀ other, Has other first → Has other new} := do
  let ⟨new, has⟩ ← loop items.toArray.size
    (fun i new => (∀ item ∈ items.take i, Has item new) ∧ ∀ other, Has other first → Has other new) ⟨first, by simp⟩
    (body := let array := items.toArray; fun i more ⟨old, had⟩ => do
      let ⟨new, has⟩ ← body array[i] (by simp [array]) old
      return ⟨new, by rw [List.take_succ_eq_append_getElem more]; grind⟩)
  return ⟨new, by simpa using has⟩

/-- The result of a check that has nothing to give but a fact. -/
abbrev Proof (fact : Prop) := {_nothing : Unit // fact}

@[inline] def checkAll (items : List α) {Good : α → Prop} (check : ∀ item ∈ items, Checking rule (Proof (Good item))) :
    Checking rule (Proof (∀ item ∈ items, Good item)) := do
  let ⟨_, all, _⟩ ← gather items (fun item _ => Good item) () fun item has _ => do
    return ⟨(), (← check item has).2, fun _ => id⟩
  return ⟨(), all⟩

@[macro_inline] def require (fact : Prop) [Decidable fact] (complaint : String) : Checking rule (Proof fact) :=
  if holds : fact then pure ⟨(), holds⟩ else throw (.rejected complaint)

/-- Tests a guess of the checker's own, which is cheaper than proving that it never guesses wrong. -/
@[inline] def confirm (fact : Prop) [Decidable fact] : Checking rule (Proof fact) :=
  if holds : fact then pure ⟨(), holds⟩ else throw (.undecided "the checker guessed wrong, which is a fault in it")

/-- Names the step in any failure. -/
def during (step : String) (action : Checking rule α) : Checking rule α :=
  action.adaptExcept fun
    | .rejected reason => .rejected s!"{step}: {reason}"
    | .undecided reason => .undecided s!"{step}: {reason}"
