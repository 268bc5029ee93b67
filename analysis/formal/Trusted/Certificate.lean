import Trusted.Json
import Trusted.Rule

/-- A row of live cells. -/
structure Run where (x y length : Nat)

/-- Reads an `rle`, or the rows of a small square, which have `*` for `o` and `.` for `b`. -/
def readRuns (text : String) : List Run :=
  (·.2.2.2) <| text.foldl (init := (0, 0, 0, [])) fun (x, y, digits, runs) letter =>
    let count := max digits 1
    if letter.isDigit then (x, y, 10 * digits + (letter.toNat - '0'.toNat), runs)
    else if letter == '$' then (0, y + count, 0, runs)
    else (x + count, y, 0, if letter == 'o' || letter == '*' then ⟨x, y, count⟩ :: runs else runs)

def boardOfRuns (runs : List Run) : Board :=
  fun (x, y) => runs.any fun run => y = run.y ∧ run.x ≤ x ∧ x < run.x + run.length

def boardOfSquare (squares : Array Json) : Nat → Board
  | 0 => fun _ => false
  | index + 1 =>
    let entry := squares.getD index .other
    if entry.items.isEmpty then boardOfRuns (readRuns entry.string)
    else fun cell => (List.range 4).any fun quarter =>
      let field (place : Nat) := (entry.items.getD place .other).int.toNat
      let half : Int := 2 ^ (field 0 - 1)
      if _earlier : field (quarter + 1) ≤ index then
        moved (boardOfSquare squares (field (quarter + 1))) (quarter % 2 * half, quarter / 2 * half) cell
      else false
decreasing_by exact Nat.lt_succ_of_le _earlier

inductive Failure | rejected (reason : String) | undecided (reason : String)

structure Certificate where (json : Json) (ruleText : RuleText)

def Certificate.rule (certificate : Certificate) : Rule := certificate.ruleText.rule

def Certificate.start (certificate : Certificate) : Board :=
  let start := certificate.json.get "start"
  moved (by_ := ((start.get "x").int, (start.get "y").int)) <|
    if (certificate.json.get "version").int = 3 then
      boardOfSquare (certificate.json.get "squares").items (start.get "square").int.toNat
    else boardOfRuns (readRuns (start.get "rle").string)
