/-! What a claim means. Nothing here mentions a certificate, a quadtree or a distance of 3. -/

abbrev Cell := Int × Int
abbrev Board := Cell → Bool

/-- A cell's fate, given its 3×3 block by column and row. -/
abbrev Rule := (Fin 3 → Fin 3 → Bool) → Bool

def step (rule : Rule) (board : Board) : Board :=
  fun (x, y) => rule fun column row => board (x + column - 1, y + row - 1)

def run (rule : Rule) (board : Board) : Nat → Board
  | 0 => board
  | time + 1 => step rule (run rule board time)

def moved (board : Board) (by_ : Cell) : Board :=
  fun (x, y) => board (x - by_.1, y - by_.2)

def HasPopulation (board : Board) (count : Nat) : Prop :=
  ∃ cells : List Cell, cells.Nodup ∧ cells.length = count ∧ ∀ cell, board cell ↔ cell ∈ cells

structure Motion where
  period : Nat
  displacement : Cell

/-- A finite, non-empty board that first regains its shape after the period, moved by the displacement. -/
def IsPart (rule : Rule) (board : Board) (motion : Motion) : Prop :=
  (∃ count, HasPopulation board (count + 1)) ∧
    0 < motion.period ∧ run rule board motion.period = moved board motion.displacement ∧
    ∀ time, 0 < time → time < motion.period → ∀ by_, run rule board time ≠ moved board by_

/-- Each live cell is in exactly one of the pieces, and each dead cell is in none. -/
def IsUnion (board : Board) (pieces : List Board) : Prop :=
  ∀ cell, pieces.countP (· cell) = (board cell).toNat

/-- Now and for ever, the board is the union of parts that run alone, one for each motion. -/
def SplitsInto (rule : Rule) (board : Board) (motions : List Motion) : Prop :=
  ∃ parts : List (Board × Motion), parts.map (·.2) = motions ∧ (∀ part ∈ parts, IsPart rule part.1 part.2) ∧
    ∀ time, IsUnion (run rule board time) (parts.map fun part => run rule part.1 time)

/-- Times count from the start's own generation. -/
inductive Claim
  | settles (time population : Nat) (motions : List Motion)
  | grows (time lap population gain gainIncrease : Nat)

def Claim.Holds (rule : Rule) (start : Board) : Claim → Prop
  | .settles time population motions =>
    SplitsInto rule (run rule start time) motions ∧ HasPopulation (run rule start time) population ∧
      ∀ earlier < time, ∀ others, ¬ SplitsInto rule (run rule start earlier) others
  | .grows time lap population gain gainIncrease =>
    0 < lap ∧ 0 < gain ∧ ∀ laps,
      HasPopulation (run rule start (time + laps * lap))
        (population + gain * laps + gainIncrease * (laps * (laps - 1) / 2))
