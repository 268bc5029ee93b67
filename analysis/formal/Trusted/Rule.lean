import Std.Internal.Parsec.String
import Trusted.Statement
open Std.Internal.Parsec String

/-- The neighbours clockwise from north, as places 0 to 8 of the block in reading order. Each letter comes with one
arrangement round that ring. Mirrors keep the letter, and so do turns by a multiple of `turn`. -/
structure Ring where (places : List Nat) (turn : Nat) (letters : List String)

def Ring.moore : Ring := ⟨[1, 2, 5, 8, 7, 6, 3, 0], 2, String.splitOn (sep := " ") <|
  "c1 e0 c13 e02 k03 a01 i04 n15 c135 e024 k025 a012 i017 n013 y035 q015 j016 r014 " ++
  "c1357 e0246 k0136 a0123 i0134 n0137 y0135 q0125 j0146 r0124 t0147 w0156 z0145"⟩
def Ring.hexagonal : Ring := ⟨[1, 5, 8, 7, 3, 0], 1, ["o01", "m02", "p03", "o012", "m013", "p024"]⟩
def Ring.vonNeumann : Ring := ⟨[1, 5, 7, 3], 1, []⟩

/-- Whether the live neighbours have a letter's arrangement. Over half the ring, the dead ones give the letter. -/
def Ring.hasLetter (ring : Ring) (alive : List Bool) (letter : Char) : Bool :=
  let size := alive.length
  let shown := if 2 * alive.count true > size then alive.map not else alive
  (ring.letters.filter (·.front == letter)).any fun entry =>
    let places := entry.toList.tail.map (·.toNat - '0'.toNat)
    places.length == shown.count true && [1, size - 1].any fun mirror => (List.range size).any fun turns =>
      places.all fun place => shown[(mirror * place + turns * ring.turn) % size]!

structure Condition where (count : Nat) (negated : Bool) (letters : List Char)
inductive RuleText
  | counts (births survivals : List Condition) (ring : Ring) | map (places : List Nat) (digits : Array Nat)

def RuleText.parse : String → Except String RuleText := Parser.run <| (· <* eof) do
  if (← optional (skipString "MAP")).isSome then
    let alphabet := "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".toList
    let digits ← many (alphabet.idxOf <$> satisfy alphabet.contains)
    let places := [(86, List.range 9), (22, [7, 8, 3, 4, 5, 0, 1]), (6, [1, 3, 4, 5, 7])].lookup digits.size
    places.elim (fail "a MAP rule must have 86, 22 or 6 letters") (pure <| .map · digits)
  else
    let conditions := Array.toList <$> many do
      return ⟨(← digit).toNat - '0'.toNat, (← optional (skipChar '-')).isSome, (← many (satisfy (·.isLower))).toList⟩
    return .counts (← skipChar 'B' *> conditions) (← skipString "/S" *> conditions)
      (← skipChar 'H' *> pure .hexagonal <|> skipChar 'V' *> pure .vonNeumann <|> pure .moore)

def RuleText.rule (text : RuleText) : Rule := fun block =>
  let cell (place : Nat) := block (.ofNat 3 place) (.ofNat 3 (place / 3))
  match text with
  | .map places digits =>
    let index := places.foldl (fun index place => 2 * index + (cell place).toNat) 0
    digits[index / 6]!.testBit (5 - index % 6)
  | .counts births survivals ring =>
    let alive := ring.places.map cell
    (if cell 4 then survivals else births).any fun ⟨count, negated, letters⟩ =>
      alive.count true == count && (letters.isEmpty || letters.any (ring.hasLetter alive) != negated)
