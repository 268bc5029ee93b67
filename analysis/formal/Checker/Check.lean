import Checker.Format
import Checker.Growth
import Checker.Settling
import Engine.Painting
import Std.Data.HashMap.Basic

/-! From a certificate to a claim. Only the start has to be read rightly: parts and pieces are hints, which
are checked. -/

variable {rule : Rule}

private def Json.pair (json : Json) : Cell := ((json.items.getD 0 .other).int, (json.items.getD 1 .other).int)

private def Json.place (json : Json) : Cell := ((json.get "x").int, (json.get "y").int)

/-- The cells of each part or piece. One `rle` is read once. -/
private def readPlanes (json : Json) (key : String) (squares : Array Plane) : Checking rule (Array (Json × Plane)) := do
  let mut known : Std.HashMap String Plane := {}
  let mut planes := #[]
  for entry in (json.get key).items do
    let rle := (entry.get "rle").string
    if !known.contains rle then known := known.insert rle (← Plane.ofRuns (readRuns rle))
    let plane := if rle.isEmpty then squares.getD (entry.get "square").int.toNat .empty else known[rle]!
    let _ ← require (0 < plane.population) s!"{key}[{planes.size}] must have a live cell"
    planes := planes.push (entry, plane.moved entry.place)
  return planes

/-- Step 1, once for each shape and motion. -/
private def checkParts (entries : Array (Json × Plane)) : Checking rule (Array (Part rule)) := do
  let mut known : Std.HashMap (UInt64 × Nat × Cell) (Part rule) := {}
  let mut parts := #[]
  for (entry, plane) in entries do
    let motion : Motion := ⟨(entry.get "period").int.toNat, (entry.get "displacement").pair⟩
    let key := (plane.tree.stamp, motion.period, motion.displacement)
    let home ← match known[key]? with | some part => pure part | none => checkPart parts.size plane.home motion
    known := known.insert key home
    parts := parts.push ⟨parts.size, home.plane.moved plane.corner, home.motion,
      Plane.board_moved .. ▸ home.isPart.moved _⟩
  return (parts.toList.mergeSort Part.precedes).toArray

private def readStart (certificate : Certificate) :
    Checking rule (Array Plane × {start : Plane // start.board = certificate.start}) := do
  let start := certificate.json.get "start"
  if shared : (certificate.json.get "version").int = 3 then
    let entries := (certificate.json.get "squares").items
    let number := (start.get "square").int
    let ⟨_, exists_⟩ ← require (0 ≤ number ∧ number ≤ entries.size) "start.square does not exist"
    let _ ← require ((certificate.json.get "parts").items.size ≤ 1) "the whole board must be one part"
    let ⟨squares, _, right⟩ ← Plane.ofSquares entries
    return (squares, ⟨squares[number.toNat]!.moved start.place, by
      rw [Plane.board_moved, right _ (by omega), Certificate.start, if_pos shared]; rfl⟩)
  else
  let ⟨plane, right⟩ ← Plane.ofRuns (readRuns (start.get "rle").string)
  return (#[], ⟨plane.moved start.place, by rw [Plane.board_moved, right, Certificate.start, if_neg shared]; rfl⟩)

private def checkClaim (quiet : Quiet rule) (certificate : Certificate) :
    Checking rule {claim : Claim // claim.Holds rule certificate.start} := do
  let json := certificate.json
  let number (key : String) := (json.get key).int
  let time := number "generation" - ((json.get "start").get "generation").int
  let _ ← require (0 ≤ time) "format: generation precedes the start"
  let (squares, ⟨start, right⟩) ← during "format" (readStart certificate)
  let ⟨claim, holds⟩ ← if number "version" = 2 then do
      let pieces := (← during "format" (readPlanes json "pieces" squares)).toList.map fun (entry, plane) =>
        (plane, (entry.get "corners").items.toList.map Json.pair)
      let _ ← require (∀ p ∈ pieces, p.2.Nodup) "format: a piece has a corner twice"
      checkGrowth quiet start time.toNat (number "lap").toNat (number "lap_number").toNat pieces
    else do
      let entries ← during "format" (readPlanes json "parts" squares)
      let _ ← require (entries.all fun (entry, _) => 0 < (entry.get "period").int) "format: a period must be at least 1"
      let parts ← during "step 1" (checkParts entries)
      checkSettling quiet start time.toNat parts.toVector
  return ⟨claim, right ▸ holds⟩

structure Limits where
  /-- Units of work, each a third of a microsecond or so. They are counted, and never timed. -/
  allowance : Nat
  /-- How many results are remembered before all are forgotten. -/
  capacity : Nat

structure Outcome (rule : Rule) where
  verdict : Except Failure Claim
  /-- Handed back so that the program can end without freeing it, which would take a quarter of the time. -/
  memory : Option (Memory rule) := none

def check (limits : Limits) (certificate : Certificate) : Outcome certificate.rule :=
  if let some complaint := certificate.complaint then { verdict := throw (.rejected s!"format: {complaint}") }
  else if quiet : certificate.rule (fun _ _ => false) = false then
    match checkClaim quiet certificate { limits with fates := .of certificate.rule quiet } with
    | .ok claim memory => ⟨pure claim.1, memory⟩
    | .error failure memory => ⟨throw failure, memory⟩
  else { verdict := throw (.undecided "the formal checker does not cover rules with B0, but checker.py does") }

theorem check_holds {limits : Limits} {certificate : Certificate} {claim : Claim}
    (accepted : (check limits certificate).verdict = .ok claim) : claim.Holds certificate.rule certificate.start := by
  unfold check at accepted
  repeat' split at accepted
  all_goals cases accepted
  exact Subtype.property (p := fun claim : Claim => claim.Holds ..) _
