import Engine.Memory

/-! Building trees so that equal ones are shared, and Gosper's hashlife. -/

open Tree

variable {rule : Rule}

/-- Work is spent before each tree is made, so the total so far is a new number. -/
@[inline] private def newStamp : Checking rule UInt64 := return (← get).spent.toUInt64

def leafOf (cells : Leaf) : Checking rule {tree // IsLeaf cells 0 empty empty empty empty tree} :=
  if none : cells = .blank then return ⟨empty, none.symm⟩
  else remembered (·.leaves) (fun m f => { m with leaves := f m.leaves }) fun _ => return ⟨leaf (← newStamp) cells, rfl⟩

@[inline] def allEmpty (a b c d : Tree) : Bool := a.isEmpty && b.isEmpty && c.isEmpty && d.isEmpty

theorem allEmpty_iff {a b c d : Tree} : allEmpty a b c d ↔ a = empty ∧ b = empty ∧ c = empty ∧ d = empty := by
  simp [allEmpty, and_assoc]

def join (a b c d : Tree) : Checking rule {tree // IsJoin () 0 a b c d tree} :=
  if none : allEmpty a b c d then
    return ⟨empty, by obtain ⟨rfl, rfl, rfl, rfl⟩ := allEmpty_iff.1 none; and_intros <;> rfl⟩
  else remembered (·.joins) (fun m f => { m with joins := f m.joins }) fun _ =>
    return ⟨node (← newStamp) a b c d, rfl, rfl, rfl, rfl⟩

theorem IsJoin.shows {a b c d tree : Tree} (h : IsJoin () 0 a b c d tree) {level board x y}
    (four : FourShow level a b c d board x y) : tree.Shows (level + 1) board x y := by
  obtain ⟨rfl, rfl, rfl, rfl⟩ := h
  exact shows_succ.2 four

theorem IsLeaf.shows {cells : Leaf} {tree : Tree} (h : IsLeaf cells 0 empty empty empty empty tree) {board x y}
    (shows : _root_.Shows 16 cells.cell board x y) : tree.Shows 0 board x y := shows_zero.2 (h ▸ shows)

theorem Tree.FourShow.dead {level a b c d board x y} (four : FourShow level a b c d board x y) (none : allEmpty a b c d)
    (cell : Cell) (inside : x ≤ cell.1 ∧ cell.1 < x + 4 * half level ∧ y ≤ cell.2 ∧ cell.2 < y + 4 * half level) :
    ¬ board cell := by
  obtain ⟨rfl, rfl, rfl, rfl⟩ := allEmpty_iff.1 none
  have same := four (cell.1 - x).toNat (by unfold side; omega) (cell.2 - y).toNat (by unfold side; omega)
  rw [show (x + _, y + _) = cell by ext <;> simp only <;> omega] at same
  simp [← same, quad]

/-- The centre of four trees, at most half their side in generations later. -/
def future (level time : Nat) (a b c d : Tree) : Checking rule {tree // IsFuture rule time level a b c d tree} := do
  if none : allEmpty a b c d then
    let quiet : Proof (Quiet rule) := ⟨(), (← get).fates.quiet⟩
    return ⟨empty, fun short _ _ _ four => shows_empty fun cell inside alive =>
      have ⟨source, near, alive⟩ := run_source quiet.2 alive
      four.dead none source (by simp only [Near, side] at near inside; omega) alive⟩
  remembered (·.futures) (fun m f => { m with futures := f m.futures }) fun _ =>
  match level with
  | 0 => do
    spend time
    let fates := (← get).fates
    let ⟨tree, h⟩ ← leafOf ((Block.ofLeaves a.cells b.cells c.cells d.cells).future fates time)
    return ⟨tree, fun short _ _ _ four => by
      rw [half_eq] at short ⊢; exact h.shows (Block.shows_future fates four.block short)⟩
  | level + 1 => do
    if now : time = 0 then
      let ⟨tree, h⟩ ← join a.se b.sw c.ne d.nw
      return ⟨tree, fun _ _ _ _ four => now ▸ (h.shows (four.inner 1 1)).at⟩
    spend 8
    -- A whole stride or none comes first, so that each level meets only three lengths of jump.
    let first := if half level < time then half level else 0
    let ⟨t00, h00⟩ ← future level first a.nw a.ne a.sw a.se
    let ⟨t10, h10⟩ ← future level first a.ne b.nw a.se b.sw
    let ⟨t20, h20⟩ ← future level first b.nw b.ne b.sw b.se
    let ⟨t01, h01⟩ ← future level first a.sw a.se c.nw c.ne
    let ⟨t11, h11⟩ ← future level first a.se b.sw c.ne d.nw
    let ⟨t21, h21⟩ ← future level first b.sw b.se d.nw d.ne
    let ⟨t02, h02⟩ ← future level first c.nw c.ne c.sw c.se
    let ⟨t12, h12⟩ ← future level first c.ne d.nw c.se d.sw
    let ⟨t22, h22⟩ ← future level first d.nw d.ne d.sw d.se
    let ⟨nw, hnw⟩ ← future level (time - first) t00 t10 t01 t11
    let ⟨ne, hne⟩ ← future level (time - first) t10 t20 t11 t21
    let ⟨sw, hsw⟩ ← future level (time - first) t01 t11 t02 t12
    let ⟨se, hse⟩ ← future level (time - first) t11 t21 t12 t22
    let ⟨tree, h⟩ ← join nw ne sw se
    return ⟨tree, fun short board x y four => by
      have ⟨early, late, sum⟩ : first ≤ half level ∧ time - first ≤ half level ∧ first + (time - first) = time := by
        grind [half_succ]
      have s00 := h00 early (four.inner 0 0)
      have s10 := h10 early (four.inner 1 0)
      have s20 := h20 early (four.inner 2 0)
      have s01 := h01 early (four.inner 0 1)
      have s11 := h11 early (four.inner 1 1)
      have s21 := h21 early (four.inner 2 1)
      have s02 := h02 early (four.inner 0 2)
      have s12 := h12 early (four.inner 1 2)
      have s22 := h22 early (four.inner 2 2)
      have whole := h.shows (.of (hnw late (.of s00 s10 s01 s11)) (hne late (.of s10 s20 s11 s21))
        (hsw late (.of s01 s11 s02 s12)) (hse late (.of s11 s21 s12 s22)))
      rw [← run_add, sum] at whole
      exact whole.at (by rw [half_succ]; omega)⟩
