import Std.Internal.Parsec.String
open Std.Internal.Parsec String

/-- `other` is any value that no certificate has: a fraction, a number of over 1,300 digits, or a constant. -/
inductive Json
  | integer (value : Int) | text (value : String) | other
  | list (items : Array Json) | object (entries : Array (String × Json))

namespace Json
def int : Json → Int | integer value => value | _ => 0
def string : Json → String | text value => value | _ => ""
def items : Json → Array Json | list items => items | _ => #[]
def get : Json → String → Json
  | object entries, key => ((entries.find? (·.1 == key)).map (·.2)).getD other
  | _, _ => other

def mark (wanted : Char) : Parser Unit := satisfy (· == wanted) *> ws
def commas {α} (item : Parser α) (close : Char) : Parser (Array α) :=
  mark close *> pure #[] <|> do manyCore (mark ',' *> item) #[← item] <* mark close

def escaped : Parser Char := do
  let hex := do return "0123456789abcdef".toList.idxOf (← hexDigit).toLower
  let letter ← any
  if letter == 'u' then return .ofNat (4096 * (← hex) + 256 * (← hex) + 16 * (← hex) + (← hex))
  (("\"\\/bfnrt".toList.zip "\"\\/\x08\x0c\n\r\t".toList).lookup letter).elim (fail "unknown escape") pure

def quoted : Parser String := do
  let character := do let next ← satisfy (fun c => c != '"' && c ≥ ' '); if next == '\\' then escaped else pure next
  skipChar '"' *> manyChars character <* mark '"'

def number : Parser Json := do
  let sign ← satisfy (· == '-') *> pure (-1) <|> pure 1
  let whole ← satisfy (· == '0') *> pure "0" <|> many1Chars digit
  let fraction ← optional (satisfy (· == '.') *> many1Chars digit)
  let power ← optional (satisfy (·.toLower == 'e') *> optional (skipChar '+' <|> skipChar '-') *> many1Chars digit)
  return if fraction.isSome || power.isSome || whole.length > 1300 then other else integer (sign * whole.toNat!)

def value (depth : Nat) : Parser Json := do
  match ← peek!, depth with
  | '[', 0 | '{', 0 => fail "nested too deeply"
  | '[', depth + 1 => list <$> (mark '[' *> commas (value depth) ']')
  | '{', depth + 1 => object <$> (mark '{' *> commas (Prod.mk <$> quoted <* mark ':' <*> value depth) '}')
  | '"', _ => text <$> quoted
  | 't', _ | 'f', _ | 'n', _ => (skipString "true" <|> skipString "false" <|> skipString "null") *> ws *> pure other
  | _, _ => number <* ws

def parse : String → Except String Json := Parser.run (optional (skipChar '\uFEFF') *> ws *> value 20 <* eof)
