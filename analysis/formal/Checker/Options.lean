import Checker.Check
import Std.Internal.UV.System

/-! The program's arguments, and its limits on work and memory. These can only ever withhold a verdict. -/

structure Options where
  file : String := ""
  effort : Float := 1
  megabytes : Nat := 2048
  json : Bool := false

def usage := "usage: formal-checker FILE [--effort N] [--memory MEGABYTES] [--json]"

def Options.parse (options : Options := {}) : List String → Option Options
  | [] => if options.file.isEmpty then none else options
  | "--json" :: rest => parse { options with json := true } rest
  | "--effort" :: number :: rest => do
    let effort ← number.toNat?.map (·.toFloat) <|>
      (Lean.Syntax.decodeScientificLitVal? number).map fun (m, s, e) => .ofScientific m s e
    if effort > 0 then parse { options with effort } rest else none
  | "--memory" :: number :: rest => do parse { options with megabytes := ← number.toNat?.filter (· ≥ 64) } rest
  | file :: rest => if !options.file.isEmpty || file.startsWith "--" then none else parse { options with file } rest

/-- A result takes about 130 bytes with its tree, and the boards need room too. -/
def Options.limits (options : Options) (bytes : Nat) : Limits :=
  { allowance := (options.effort * (1000000000 + 2000 * bytes).toFloat).toUInt64.toNat
    capacity := options.megabytes * 2 ^ 20 / 200 }

/-- Forgetting cannot shrink a file or a board, so another thread ends the program if it outgrows its limit. -/
def Options.watchMemory (options : Options) : IO Unit := do
  let peak := (·.maxRSS.toNat) <$> Std.Internal.UV.System.getrusage
  -- On Linux a program starts with its parent's peak.
  let most := max (← peak) (1024 * options.megabytes)
  discard <| IO.asTask (prio := .dedicated) do
    while (← peak) ≤ most do IO.sleep 20
    IO.eprintln s!"Not checked: over the limit of {options.megabytes} MB of memory, so neither accepted nor rejected"
    (IO.Process.forceExit 2 : IO Unit)
