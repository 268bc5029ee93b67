import Checker.Options

/-- Whatever the checker accepts is true. -/
theorem check_sound {limits : Limits} {certificate : Certificate} {claim : Claim} :
    (check limits certificate).verdict = .ok claim → claim.Holds certificate.rule certificate.start := check_holds

/-- info: 'check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

def Claim.report (rule : String) (first : Int) (json : Bool) : Claim → String
  | .settles time population motions =>
    let sorted := (motions.map fun m => [(m.period : Int), m.displacement.1, m.displacement.2]).mergeSort
    let kinds := (sorted.splitBy (· == ·)).map fun same => (same.length, same[0]![0]!, same[0]![1]!, same[0]![2]!)
    let each := ", ".intercalate <| kinds.map fun (count, period, dx, dy) =>
      if json then s!"\{\"count\": {count}, \"period\": {period}, \"displacement\": [{dx}, {dy}]}"
      else s!"{count} of period {period}" ++ if (dx, dy) = (0, 0) then "" else s!" moving by ({dx}, {dy})"
    if json then s!"{fields time population}, \"motions\": [{each}]}"
    else s!"{opening} settles at generation {first + time} with population {population}. " ++
      if motions.isEmpty then "Nothing is left." else s!"Its parts: {each}."
  | .grows time lap population gain increase =>
    if json then s!"{fields time population}, \"lap\": {lap}, \"gain\": {gain}, \"gain_increase\": {increase}}"
    else s!"{opening} grows for ever: for every whole number k, generation {first + time} + {lap} k has population " ++
      s!"{population} + {gain} k{if increase = 0 then "" else s!" + {increase} k (k - 1) / 2"}."
where
  opening := s!"Verified. Under {rule}, the pattern given at generation {first}"
  fields (time population : Nat) := s!"\{\"verified\": true, \"rule\": \"{rule}\", \"start_generation\": {first}, " ++
    s!"\"generation\": {first + time}, \"population\": {population}"

def finish (status : UInt8) (message : String) : IO Unit := do
  let stream ← if status = 0 then IO.getStdout else IO.getStderr
  stream.putStrLn message *> stream.flush *> IO.Process.forceExit status

def main (arguments : List String) : IO Unit := do
  let some options := Options.parse {} arguments | finish 2 usage
  try
    options.watchMemory
    let stream ← if options.file == "-" then IO.getStdin else .ofHandle <$> IO.FS.Handle.mk options.file .read
    let bytes ← stream.read (2 ^ 28 + 1 : Nat).toUSize
    if bytes.size > 2 ^ 28 then throw (.userError "it is larger than the limit of 256 MiB")
    let some text := String.fromUTF8? bytes | throw (.userError "it is not UTF-8")
    let json ← .ofExcept ((Json.parse text).mapError ("not JSON, " ++ ·))
    let rule := (json.get "rule").string
    if rule.contains ':' then finish 2 "Not checked: the formal checker does not cover grids, but checker.py does"
    let .ok ruleText := RuleText.parse rule | finish 1 "Rejected: format: rule must be B/S, as in B3/S23, or MAP"
    let outcome := check (options.limits text.utf8ByteSize) ⟨json, ruleText⟩
    match outcome.verdict with
    | .ok claim => finish 0 (claim.report rule ((json.get "start").get "generation").int options.json)
    | .error (.rejected reason) => finish 1 s!"Rejected: {reason}"
    | .error (.undecided reason) => finish 2 s!"Not checked: {reason}"
    Runtime.hold outcome
  catch error => finish 2 s!"Cannot read the certificate: {error}"
