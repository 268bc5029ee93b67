import Engine.Streams
import Maths.Growth

/-! The two steps of a proof of growth, and the claim that they prove. -/

variable {rule : Rule}

/-- Guesses at a gap: along x, along y, or across a side of either piece. -/
private def gaps (corners rest : List Cell) : List Gap :=
  let across (points : List Cell) := points.flatMap fun a => (points.erase a).map fun b => (a.2 - b.2, b.1 - a.1)
  ([(1, 0), (-1, 0), (0, 1), (0, -1)] ++ across corners ++ across rest).map fun direction =>
    ⟨direction, (corners.map (dot direction)).max?.getD 0, (rest.map (dot direction)).min?.getD 0⟩

/-- Step 1: the pieces are separated, so a lap that follows two matching laps matches too. -/
def checkSeparation (quiet : Quiet rule) (pieces : Pieces Plane) (period lap : Nat) (positive : 0 < lap) :
    Checking rule (Proof (∀ n board, lap ≤ n → IsLap Plane.board pieces n board →
      IsLap Plane.board pieces (n + 1) (run rule board period) →
      IsLap Plane.board pieces (n + 2) (run rule (run rule board period) period))) := during "step 1" do
  let box := (Summary.total pieces (·.1.summary)).box
  let extent := (max (box.right - box.left) (box.bottom - box.top) + 1).toNat
  let largest := (pieces.flatMap (·.2)).foldl (fun most u => max most (max u.1.natAbs u.2.natAbs)) 0
  let ⟨_, inside⟩ ← confirm (∀ p ∈ pieces, box.left ≤ p.1.box.left ∧ p.1.box.right ≤ box.right ∧
    box.top ≤ p.1.box.top ∧ p.1.box.bottom ≤ box.bottom)
  let ⟨_, slow⟩ ← confirm (∀ p ∈ pieces, ∀ u ∈ p.2, u.1.natAbs ≤ largest ∧ u.2.natAbs ≤ largest)
  let reach := extent + 2 * period + largest
  spend (pieces.length ^ 2 * (50 + (reach * lap).log2))
  let ⟨_, separated⟩ ← require (∀ p ∈ pieces, ∀ q ∈ pieces, ∀ u ∈ p.2, q.2.erase u = [] ∨
    ∃ gap ∈ gaps p.2 (q.2.erase u), gap.Separates p.2 u (q.2.erase u) reach largest lap) "two pieces are too near"
  return ⟨(), fun n board late => next_lap quiet (extent := extent) (largest := largest)
    (fun p hp q hq a b ha hb => by
      have := inside p hp; have := inside q hq; have := p.1.within a ha; have := q.1.within b hb
      simp only [Near, Box.Has] at *; omega)
    (fun p hp u hu => by have := slow p hp u hu; simp only [Near]; omega)
    (fun p hp q hq u hu => (separated p hp q hq u hu).imp_right (.imp fun _ => (·.2))) positive late⟩

/-- Each cell of the plane is in one of the piece's copies at that lap. -/
private def Among (piece : Plane × List Cell) (lap : Nat) (plane : Plane) : Prop :=
  ∀ cell, plane.board cell → ∃ s ∈ sums piece.2 lap, moved piece.1.board s cell

/-- Builds a line or a triangle by doubling. If it missed a copy the lap would not match, so that needs no proof. -/
private def copies (piece : Plane × List Cell) (lap done : Nat) (plane : Plane)
    (among : Among piece done plane) (le : done ≤ lap) :
    Checking rule {plane // Among piece lap plane} := do
  if finished : done = lap then return ⟨plane, finished ▸ among⟩ else
  -- Any sum of done + more corners uses one of them at least `more` times.
  let more := min (done / max (piece.2.length - 1) 1 + 1) (lap - done)
  let ⟨next, h⟩ ← Plane.unite (piece.2.map fun u => plane.moved (more * u.1, more * u.2))
  copies piece lap (done + more) next (fun cell alive => by
    obtain ⟨_, listed, alive⟩ := (h cell).1 alive
    obtain ⟨u, has, rfl⟩ := List.mem_map.1 listed
    rw [Plane.board_moved, moved_apply] at alive
    obtain ⟨s, hs, alive⟩ := among _ alive
    exact ⟨_, mem_sums_add has hs more, by rw [← alive]; simp only [moved_apply]; congr 2 <;> omega⟩) (by omega)
termination_by lap - done
decreasing_by generalize done / _ = quotient; omega

/-- Step 2, for one lap. -/
def checkLap (pieces : Pieces Plane) (few : ∀ p ∈ pieces, 1 ≤ p.2.length ∧ p.2.length ≤ 3) (lap : Nat) (board : Plane) :
    Checking rule (Proof (IsLap Plane.board pieces lap board.board)) := do
  let complaint := "the board is not the union of the copies"
  let ⟨_, total⟩ ← require (board.population = lapPopulation Plane.population pieces lap) complaint
  let ⟨built, among⟩ : {planes : List Plane // ∀ plane ∈ planes, ∃ p ∈ pieces, Among p lap plane} ←
    pieces.attach.foldlM (init := ⟨[], nofun⟩) fun ⟨planes, earlier⟩ ⟨p, hp⟩ => do
      let ⟨plane, among⟩ ← copies p lap 0 p.1 (fun cell alive => ⟨(0, 0), by simpa [sums]⟩) (Nat.zero_le _)
      return ⟨plane :: planes, List.forall_mem_cons.2 ⟨⟨p, hp, among⟩, earlier⟩⟩
  let ⟨united, h⟩ ← Plane.unite built
  let ⟨same, iff⟩ ← board.equals united
  let ⟨_, yes⟩ ← require same complaint
  return ⟨(), (isLap_iff Plane.hasPopulation few).2 ⟨total ▸ board.hasPopulation, fun cell alive =>
    have ⟨plane, listed, alive⟩ := (h cell).1 (iff.1 yes ▸ alive)
    (among plane listed).imp fun _ => .imp_right (· cell alive)⟩⟩

def checkGrowth (quiet : Quiet rule) (start : Plane) (time period lap : Nat) (pieces : Pieces Plane) :
    Checking rule {claim : Claim // claim.Holds rule start.board} := do
  let ⟨_, positive⟩ ← require (0 < period ∧ 0 < lap) "format: lap and lap_number start from 1"
  let ⟨_, few⟩ ← confirm (∀ p ∈ pieces, 1 ≤ p.2.length ∧ p.2.length ≤ 3)
  let total (k : Nat) := lapPopulation Plane.population pieces (lap + k)
  let gain := total 1 - total 0
  let increase := total 2 - total 1 - gain
  let ⟨_, grows⟩ ← require (0 < gain) "format: growth needs a piece with two or three corners"
  let ⟨_, convex⟩ ← confirm (total 2 = total 1 + gain + increase)
  let ⟨_, next⟩ ← checkSeparation quiet pieces period lap positive.2
  during "step 2" do
  let ⟨board, arrived⟩ ← start.jump time
  let ⟨_, first⟩ ← checkLap pieces few lap board
  let ⟨later, lapped⟩ ← board.advance period
  let ⟨_, second⟩ ← checkLap pieces few (lap + 1) later
  return ⟨.grows time period (total 0) gain increase, positive.1, grows, fun k => by
    rw [← quadratic_law (f := total) (fun k => lapPopulation_quadratic _ _ (lap + k)) (by omega) convex,
      run_add, ← arrived]
    exact ((isLap_iff Plane.hasPopulation few).1 (all_laps next first (lapped ▸ second) k)).1⟩
