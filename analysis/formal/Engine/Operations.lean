import Engine.Hashlife

/-! Moving, combining and measuring trees. -/

open Tree

variable {rule : Rule}

private theorem split_offset {level n : Nat} (h : n < side (level + 1)) :
    n / side level < 2 ∧ n % side level < side level ∧
    (n : Int) = (n / side level : Nat) * side level + (n % side level : Nat) := by
  have := half_pos level
  refine ⟨Nat.div_lt_of_lt_mul (by simp only [side, half_succ] at h ⊢; omega), Nat.mod_lt _ (by unfold side; omega), ?_⟩
  exact_mod_cast (Nat.div_add_mod' ..).symm

def window (level dx dy : Nat) (a b c d : Tree) : Checking rule {tree // IsWindow (dx, dy) level a b c d tree} :=
  if still : dx = 0 ∧ dy = 0 then return ⟨a, fun _ _ _ _ four => (fourShow_iff.1 four).1.at⟩
  else if none : allEmpty a b c d then
    return ⟨empty, fun small _ _ _ four => shows_empty fun cell inside =>
      four.dead none cell (by unfold side at *; omega)⟩
  else remembered (·.windows) (fun m f => { m with windows := f m.windows }) fun _ =>
  match level with
  | 0 => do
    let ⟨tree, h⟩ ← leafOf ((Block.ofLeaves a.cells b.cells c.cells d.cells).window dx dy)
    return ⟨tree, fun small _ _ _ four =>
      h.shows (Block.shows_window four.block (by simp only [side, half_eq] at small; omega))⟩
  | level + 1 => do
    let i := dx / side level
    let j := dy / side level
    let quarter (i j : Nat) := window level (dx % side level) (dy % side level)
      (sixteenth a b c d i j) (sixteenth a b c d (i + 1) j)
      (sixteenth a b c d i (j + 1)) (sixteenth a b c d (i + 1) (j + 1))
    let ⟨nw, hnw⟩ ← quarter i j
    let ⟨ne, hne⟩ ← quarter (i + 1) j
    let ⟨sw, hsw⟩ ← quarter i (j + 1)
    let ⟨se, hse⟩ ← quarter (i + 1) (j + 1)
    let ⟨tree, h⟩ ← join nw ne sw se
    return ⟨tree, fun small _ _ _ four => by
      have ⟨(_ : i < 2), hx, (_ : (dx : Int) = i * _ + _)⟩ := split_offset small.1
      have ⟨(_ : j < 2), hy, (_ : (dy : Int) = j * _ + _)⟩ := split_offset small.2
      exact (h.shows (.of (hnw ⟨hx, hy⟩ (four.inner i j)) (hne ⟨hx, hy⟩ (four.inner (i + 1) j))
        (hsw ⟨hx, hy⟩ (four.inner i (j + 1))) (hse ⟨hx, hy⟩ (four.inner (i + 1) (j + 1)))
        (by simp only [Int.natCast_succ, Int.add_mul, true_and, and_true]; omega))).at (by omega)⟩

/-- A window that is `extra` levels smaller than the four trees. -/
def crop (level extra dx dy : Nat) (a b c d : Tree) :
    Checking rule {tree : Tree // dx < side (level + extra) ∧ dy < side (level + extra) →
      ∀ {board x y}, FourShow (level + extra) a b c d board x y → tree.Shows level board (x + dx) (y + dy)} :=
  match extra with
  | 0 => window level dx dy a b c d
  | extra + 1 => do
    let i := dx / side (level + extra)
    let j := dy / side (level + extra)
    let ⟨tree, h⟩ ← crop level extra (dx % side (level + extra)) (dy % side (level + extra))
      (sixteenth a b c d i j) (sixteenth a b c d (i + 1) j)
      (sixteenth a b c d i (j + 1)) (sixteenth a b c d (i + 1) (j + 1))
    return ⟨tree, fun small _ _ _ four => by
      have ⟨(_ : i < 2), hx, (_ : (dx : Int) = i * _ + _)⟩ := split_offset (level := level + extra) small.1
      have ⟨(_ : j < 2), hy, (_ : (dy : Int) = j * _ + _)⟩ := split_offset (level := level + extra) small.2
      exact (h ⟨hx, hy⟩ (FourShow.inner (level := level + extra) four i j)).at (by omega)⟩

def combine (op : Op) (level : Nat) (a b : Tree) :
    Checking rule {tree // IsCombination op level a b empty empty tree} :=
  if plain : a.isEmpty ∨ b.isEmpty ∨ a = b then
    let tree := if a.isEmpty then b else a
    let kept := op.bool (!a.isEmpty) (!b.isEmpty)
    return ⟨if kept then tree else empty, fun ha hb i hi j hj => by
      rw [Op.board, ← ha i hi j hj, ← hb i hi j hj]
      have := @cell_empty level i j
      cases op <;> grind [Op.bool, isEmpty_iff]⟩
  else remembered (·.combinations) (fun m f => { m with combinations := f m.combinations }) fun _ =>
  match level with
  | 0 => do
    let ⟨tree, h⟩ ← leafOf (.combine op a.cells b.cells)
    return ⟨tree, fun ha hb => h.shows (Leaf.shows_combine (shows_zero.1 ha) (shows_zero.1 hb))⟩
  | level + 1 => do
    let ⟨nw, hnw⟩ ← combine op level a.nw b.nw
    let ⟨ne, hne⟩ ← combine op level a.ne b.ne
    let ⟨sw, hsw⟩ ← combine op level a.sw b.sw
    let ⟨se, hse⟩ ← combine op level a.se b.se
    let ⟨tree, h⟩ ← join nw ne sw se
    return ⟨tree, fun ha hb =>
      have ⟨a₁, a₂, a₃, a₄⟩ := fourShow_iff.1 (shows_succ.1 ha)
      have ⟨b₁, b₂, b₃, b₄⟩ := fourShow_iff.1 (shows_succ.1 hb)
      h.shows (fourShow_iff.2 ⟨hnw a₁ b₁, hne a₂ b₂, hsw a₃ b₃, hse a₄ b₄⟩)⟩

def summarise (level : Nat) (tree : Tree) :
    Checking rule {summary // IsSummary () level tree empty empty empty summary} :=
  if none : tree.isEmpty then return ⟨.none, by simpa [IsSummary, isEmpty_iff.1 none] using Summary.none_of⟩
  else remembered (·.summaries) (fun m f => { m with summaries := f m.summaries }) fun _ =>
  match level with
  | 0 => do spend 8; return ⟨.ofLeaf tree.cells, Summary.ofLeaf_of tree⟩
  | level + 1 => do
    let ⟨a, ha⟩ ← summarise level tree.nw
    let ⟨b, hb⟩ ← summarise level tree.ne
    let ⟨c, hc⟩ ← summarise level tree.sw
    let ⟨d, hd⟩ ← summarise level tree.se
    return ⟨.ofQuarters (side level) a b c d, Summary.ofQuarters_of ha hb hc hd⟩

def Plane.ofTree (level : Nat) (tree : Tree) (x y : Int) : Checking rule {plane : Plane //
    ∀ {board}, tree.Shows level board x y → Within board (frame level x y) → plane.board = board} := do
  let ⟨summary, h⟩ ← summarise level tree
  let plane : Plane := ⟨level, tree, (x, y), summary.moved (x, y), Summary.Of.moved h _⟩
  return ⟨plane, plane.board_eq⟩

/-- The least level whose side is at least this. Nothing relies on that. -/
def levelFor (length : Nat) : Nat := if length ≤ 16 then 0 else (length - 1).log2 - 3
