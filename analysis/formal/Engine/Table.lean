import Engine.Tree

/-! A hash table whose entries carry the proof that they are right. So nothing about hashing needs a proof. -/

/-- When a value is the right answer to a question, which is a key, a level and four trees. -/
abbrev Answers (κ β : Type) := κ → Nat → Tree → Tree → Tree → Tree → β → Prop

variable {κ β : Type} {Right : Answers κ β}

inductive Chain (Right : Answers κ β)
  | nil
  | cons (hash : UInt64) (key : κ) (level : Nat) (a b c d : Tree) (value : β) (right : Right key level a b c d value)
    (rest : Chain Right)

/-- The number of buckets is a power of two. -/
structure Table (Right : Answers κ β) where
  buckets : Array (Chain Right) := .replicate 64 .nil
  size : Nat := 0

def Chain.BeginsWith (key : κ) (level : Nat) (a b c d : Tree) : Chain Right → Prop
  | nil => True
  | cons _ _ _ _ _ _ _ value _ _ => Right key level a b c d value

/-- The chain from the question's entry on, or `nil`. An `Option` would have to be allocated. -/
@[specialize] def Chain.seek [DecidableEq κ] (hash : UInt64) (key : @& κ) (level : @& Nat) (a b c d : @& Tree) :
    (chain : @& Chain Right) → {found : Chain Right // found.BeginsWith key level a b c d}
  | nil => ⟨nil, trivial⟩
  | cons hash' key' level' a' b' c' d' value right rest =>
    if hash' != hash then rest.seek hash key level a b c d
    else if same : key' = key ∧ level' = level ∧ a' = a ∧ b' = b ∧ c' = c ∧ d' = d then
      ⟨cons hash' key' level' a' b' c' d' value right rest, by
        obtain ⟨rfl, rfl, rfl, rfl, rfl, rfl⟩ := same; exact right⟩
    else rest.seek hash key level a b c d

namespace Table

@[inline] def hashOf [Hashable κ] (key : κ) (a b c d : Tree) : UInt64 :=
  let mix (hash next : UInt64) := (hash + next) * 0x9E3779B97F4A7C15
  let hash := mix (mix (mix (mix (mix 0 (hash key)) a.stamp) b.stamp) c.stamp) d.stamp
  hash ^^^ (hash >>> 32)

@[inline] def place (buckets : Array (Chain Right)) (hash : UInt64) : Nat :=
  (hash.toUSize &&& (buckets.usize - 1)).toNat

@[inline] def find [DecidableEq κ] (table : Table Right) (hash : UInt64) (key : κ) (level : Nat) (a b c d : Tree) :
    Option {value // Right key level a b c d value} :=
  match (table.buckets.getD (place table.buckets hash) .nil).seek hash key level a b c d with
  | ⟨.nil, _⟩ => none
  | ⟨.cons _ _ _ _ _ _ _ value _ _, right⟩ => some ⟨value, right⟩

private def moveChain (buckets : Array (Chain Right)) : Chain Right → Array (Chain Right)
  | .nil => buckets
  | .cons hash key level a b c d value right rest =>
    moveChain (buckets.modify (place buckets hash) (.cons hash key level a b c d value right)) rest

/-- Each chain is taken out before it is moved, so that its links are used again and not copied. -/
private def moveAll (old new : Array (Chain Right)) : Nat → Array (Chain Right)
  | 0 => new
  | index + 1 => let chain := old.getD index .nil; moveAll old.pop (moveChain new chain) index

def insert (table : Table Right) (hash : UInt64) (key : κ) (level : Nat) (a b c d : Tree)
    (answer : {value // Right key level a b c d value}) : Table Right :=
  let ⟨buckets, size⟩ := table
  let count := buckets.size
  let buckets := if size < count then buckets else moveAll buckets (.replicate (4 * count) .nil) count
  ⟨buckets.modify (place buckets hash) (.cons hash key level a b c d answer.1 answer.2), size + 1⟩

end Table
