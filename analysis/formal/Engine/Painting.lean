import Engine.Planes

/-! Turning the runs and squares of a file into planes. -/

open Tree

variable {rule : Rule}

private def addRow (tile : Tile) (x y : Nat) : Nat → Tile
  | 0 => tile
  | length + 1 => addRow (tile ||| .single (x + length) y) x y length

private theorem cell_addRow {tile : Tile} {x y length i j : Nat} (fits : length = 0 ∨ x + length ≤ 8)
    (hy : y < 8) (hi : i < 8)
    (hj : j < 8) : (addRow tile x y length).cell i j ↔ tile.cell i j ∨ j = y ∧ x ≤ i ∧ i < x + length := by
  induction length generalizing tile with
  | zero => simp [addRow]; omega
  | succ length ih => rw [addRow, ih (by omega), Tile.cell_or, Tile.cell_single _ (by omega) _ hy _ hi _ hj]; grind

private def paintTile (x y : Nat) (tile : Tile) : List Run → Tile
  | [] => tile
  | run :: runs =>
    let row := addRow tile (run.x - x) (run.y - y) (min (run.x + run.length - x) 8 - (run.x - x))
    paintTile x y (if y ≤ run.y ∧ run.y < y + 8 then row else tile) runs

private theorem cell_paintTile {runs : List Run} {tile : Tile} {x y i j : Nat} (hi : i < 8) (hj : j < 8) :
    (paintTile x y tile runs).cell i j ↔ tile.cell i j ∨ boardOfRuns runs ((x + i : Nat), (y + j : Nat)) := by
  simp only [boardOfRuns]
  induction runs generalizing tile with
  | nil => simp [paintTile]
  | cons run _ ih =>
    rw [paintTile, ih, List.any_cons, Bool.or_eq_true, ← or_assoc, decide_eq_true_eq]
    refine or_congr_left ?_
    split
    · rw [cell_addRow (by omega) (by omega) hi hj]; exact or_congr_right (by omega)
    · exact (or_iff_left (by omega)).symm

private def inside (length x y : Nat) (runs : List Run) : List Run :=
  runs.filter fun run => y ≤ run.y ∧ run.y < y + length ∧ x < run.x + run.length ∧ run.x < x + length

private theorem shows_inside {level x y : Nat} {runs : List Run} {tree : Tree}
    (shows : tree.Shows level (boardOfRuns (inside (side level) x y runs)) x y) :
    tree.Shows level (boardOfRuns runs) x y :=
  fun i hi j hj => by
    rw [shows i hi j hj]
    simp only [boardOfRuns, inside, List.any_filter]
    exact List.any_congr rfl fun run => by simp only [← Bool.decide_and, decide_eq_decide]; omega

private def paint (level x y : Nat) (runs : List Run) :
    Checking rule {tree : Tree // tree.Shows level (boardOfRuns runs) x y} :=
  if none : runs.isEmpty then return ⟨empty, shows_empty (by simp [List.isEmpty_iff.1 none, boardOfRuns])⟩
  else spend (1 + runs.length / 4) *>
  match level with
  | 0 => do
    let ⟨tree, h⟩ ← leafOf (.ofTiles fun u v => paintTile (x + 8 * u) (y + 8 * v) 0 runs)
    return ⟨tree, h.shows fun i hi j hj => by
      rw [Leaf.cell_ofTiles hi hj, Bool.eq_iff_iff, cell_paintTile (by omega) (by omega)]
      simp only [Nat.add_assoc, Nat.div_add_mod]; simp⟩
  | level + 1 => do
    let quarter (x y : Nat) := paint level x y (inside (side level) x y runs)
    let ⟨nw, hnw⟩ ← quarter x y
    let ⟨ne, hne⟩ ← quarter (x + side level) y
    let ⟨sw, hsw⟩ ← quarter x (y + side level)
    let ⟨se, hse⟩ ← quarter (x + side level) (y + side level)
    let ⟨tree, h⟩ ← join nw ne sw se
    return ⟨tree, h.shows (fourShow_iff.2 ⟨shows_inside hnw, shows_inside hne, shows_inside hsw, shows_inside hse⟩)⟩

def Plane.ofRuns (runs : List Run) : Checking rule {plane : Plane // plane.board = boardOfRuns runs} := do
  foresee (runs.foldl (· + ·.length / 16) 0)
  let level := levelFor (runs.foldl (fun most run => max most (max (run.x + run.length) (run.y + 1))) 0)
  let ⟨_, fits⟩ ← confirm (∀ run ∈ runs, run.x + run.length ≤ side level ∧ run.y < side level)
  let ⟨tree, shows⟩ ← paint level 0 0 runs
  let ⟨plane, same⟩ ← ofTree level tree 0 0
  return ⟨plane, same shows fun cell alive => by
    obtain ⟨run, has, covers⟩ := List.any_eq_true.1 alive
    have := fits run has; have := of_decide_eq_true covers
    simp only [frame, Box.Has]; omega⟩

/-- Every square of a version 3 certificate, by number. -/
def Plane.ofSquares (squares : Array Json) : Checking rule {planes : Array Plane // planes.size = squares.size + 1 ∧
    ∀ number ≤ squares.size, planes[number]!.board = boardOfSquare squares number} :=
  loop squares.size
    (fun count planes => planes.size = count + 1 ∧ ∀ n ≤ count, planes[n]!.board = boardOfSquare squares n)
    ⟨#[empty], by simp [boardOfSquare]; rfl⟩ fun index _ ⟨planes, size, earlier⟩ => do
    let ⟨plane, same⟩ : {plane : Plane // plane.board = boardOfSquare squares (index + 1)} ←
      if rows : (squares.getD index .other).items.isEmpty then do
        let ⟨plane, h⟩ ← ofRuns (readRuns (squares.getD index .other).string)
        pure ⟨plane, by rw [h, boardOfSquare, if_pos rows]⟩
      else do
        let field (place : Nat) := ((squares.getD index .other).items.getD place .other).int.toNat
        let half : Int := 2 ^ (field 0 - 1)
        let ⟨plane, h⟩ ← unite <| (List.range 4).map fun quarter =>
          if field (quarter + 1) ≤ index then
            planes[field (quarter + 1)]!.moved (quarter % 2 * half, quarter / 2 * half)
          else empty
        pure ⟨plane, funext fun cell => by
          rw [boardOfSquare, if_neg rows]
          rw [Bool.eq_iff_iff, h, ← List.any_eq_true, List.any_map]
          refine Bool.eq_iff_iff.1 (List.any_congr rfl fun quarter => ?_)
          by_cases before : field (quarter + 1) ≤ index
          · rw [Function.comp, if_pos before, board_moved, earlier _ before]; exact (if_pos before).symm
          · rw [Function.comp, if_neg before, board_empty]
            simp only [field] at before; simp only [dif_neg before, blank]⟩
    return ⟨planes.push plane, by grind⟩
