import Trusted.Certificate

/-! The grammar of docs/proof.md and docs/growth.md. It only ever rejects, so the theorem does not rest on it. -/

/-- A complaint about a value, to follow the value's name. -/
abbrev Form := Json → Option String

namespace Form

private def unless' (fine : Bool) (complaint : String) : Option String := if fine then none else complaint

def integer : Form := fun json => unless' (json matches .integer _) " must be an integer below 10^1300"

def text (fine : String → Bool := fun _ => true) (complaint := "") : Form
  | .text value => unless' (fine value) complaint
  | _ => " must be a string"

def list (item : Form) (lengths : List Nat := []) : Form
  | .list items => unless' (lengths.isEmpty || lengths.contains items.size) " has too few or too many items" <|>
    items.zipIdx.findSome? fun (json, index) => (item json).map (s!"[{index}]" ++ ·)
  | _ => " must be a list"

def object (fields : List (String × Form)) : Form
  | json@(.object entries) =>
    (fields.findSome? fun (key, form) =>
      if entries.any (·.1 == key) then (form (json.get key)).map (s!".{key}" ++ ·) else s!" lacks the key '{key}'") <|>
    unless' (entries.size == fields.length) " has an unknown or repeated key"
  | _ => " must be an object"

private def isRle (rle : String) : Bool :=
  let next (state : Option Nat) (letter : Char) := state.bind fun digits =>
    if letter.isDigit then if digits < 1300 && (digits > 0 || letter != '0') then some (digits + 1) else none
    else if letter == 'b' || letter == 'o' || letter == '$' then some 0 else none
  rle.endsWith "!" && (rle.dropEnd 1).foldl next (some 0) == some 0

private def isRows (text : String) : Bool :=
  let rows := (text.dropSuffix "$").copy.splitOn "$"
  rows.length ≤ 8 && rows.all fun row => row.length ≤ 8 && row.all fun letter => letter == '.' || letter == '*'

def certificate (version : Int) : Form :=
  let cells := [("x", integer), ("y", integer),
    if version = 3 then ("square", integer) else ("rle", text isRle " must be runs of b, o and $ that end with !")]
  let pair := list integer [2]
  let parts := ("parts", list (object (cells ++ [("period", integer), ("displacement", pair)])))
  let square : Form := fun json =>
    if json matches .list _ then list integer [5] json else text isRows " is not 8x8" json
  object <| [("format", text (· == "hashlife-certificate") " must be 'hashlife-certificate'"), ("version", integer),
    ("rule", text), ("start", object (("generation", integer) :: cells)), ("generation", integer)] ++
    match version with
    | 2 => [("lap", integer), ("lap_number", integer),
      ("pieces", list (object (("corners", list pair [1, 2, 3]) :: cells)))]
    | 3 => [parts, ("squares", list square)]
    | _ => [parts]

private def conditions (ring : Ring) (all : List Condition) : Bool :=
  let size := ring.places.length
  (all.zip all.tail).all (fun (a, b) => a.count < b.count) && all.all fun ⟨count, negated, letters⟩ =>
    count ≤ size && !(negated && letters.isEmpty) && letters.length ≤ 13 && letters.Nodup && letters.all fun letter =>
      ring.letters.any fun entry => entry.front == letter && entry.length == min count (size - count) + 1

private def squares (entries : Array Json) : Option String :=
  let levelOf (json : Json) := if json matches .text _ then 3 else (json.items.getD 0 .other).int
  entries.zipIdx.findSome? fun (entry, index) =>
    let level := levelOf entry
    if entry matches .text _ then none
    else if level < 4 || level > 4320 then s!"square {index + 1} must have a level from 4 to 4,320"
    else if entry.items.all (start := 1) fun quarter => quarter.int == 0 ||
      0 < quarter.int && quarter.int ≤ index && levelOf (entries.getD (quarter.int.toNat - 1) .other) == level - 1
    then none
    else s!"square {index + 1} must be made of earlier squares of level {level - 1}"

end Form

def Certificate.complaint (certificate : Certificate) : Option String :=
  let version := (certificate.json.get "version").int
  (Form.certificate version certificate.json).map ("certificate" ++ ·) <|>
  Form.unless' (1 ≤ version && version ≤ 3) "this checker reads only versions 1 to 3" <|>
  Form.squares (certificate.json.get "squares").items <|>
  match certificate.ruleText with
  | .counts births survivals ring => Form.unless' (Form.conditions ring births && Form.conditions ring survivals)
    "the rule's counts must ascend, and have only their own letters, once each"
  | .map .. => none
