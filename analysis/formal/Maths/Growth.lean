import Maths.Separation

/-! The argument of docs/growth.md: once the pieces are separated, two laps that match are followed by all the rest. -/

/-- Each piece is some cells, in whatever form `cells` reads, with its corners. -/
abbrev Pieces (π : Type) := List (π × List Cell)

variable {π : Type} (cells : π → Board) (size : π → Nat) (pieces : Pieces π) {rule : Rule} {board : Board}

/-- How many copies hold a cell at a lap. -/
def weight (n : Nat) (cell : Cell) : Nat :=
  (pieces.map fun p => (sums p.2 n).countP (moved (cells p.1) · cell)).sum

/-- The board is all the copies at a lap, and no cell is in two. -/
def IsLap (n : Nat) (board : Board) : Prop := ∀ cell, weight cells pieces n cell = (board cell).toNat

def lapPopulation (n : Nat) : Nat := (pieces.map fun p => size p.1 * copyCount p.2.length n).sum

def Separated (reach largest lap : Nat) : Prop := ∀ p ∈ pieces, ∀ q ∈ pieces, ∀ u ∈ p.2,
  q.2.erase u = [] ∨ ∃ gap : Gap, gap.Separates p.2 u (q.2.erase u) reach largest lap

theorem lapPopulation_quadratic (n : Nat) : lapPopulation size pieces (n + 3) + 3 * lapPopulation size pieces (n + 1) =
    3 * lapPopulation size pieces (n + 2) + lapPopulation size pieces n := by
  induction pieces with
  | nil => rfl
  | cons p _ ih =>
    have := congrArg (size p.1 * ·) (copyCount_quadratic p.2.length n)
    simp only [lapPopulation, List.map_cons, List.sum_cons, Nat.mul_add, Nat.mul_left_comm _ 3] at *; omega

variable {cells size pieces}

theorem isLap_iff {n : Nat} (sizes : ∀ p, HasPopulation (cells p) (size p))
    (few : ∀ p ∈ pieces, 1 ≤ p.2.length ∧ p.2.length ≤ 3) : IsLap cells pieces n board ↔
    HasPopulation board (lapPopulation size pieces n) ∧
      ∀ cell, board cell → ∃ p ∈ pieces, ∃ s ∈ sums p.2 n, moved (cells p.1) s cell := by
  have union := isUnion_iff_population (board := board) (pieces := pieces.flatMap fun p => (sums p.2 n).map (p.1, ·))
    (piece := fun copy => moved (cells copy.1) copy.2) (size := (size ·.1)) fun copy _ => (sizes copy.1).moved copy.2
  have total : ((pieces.flatMap fun p => (sums p.2 n).map (p.1, ·)).map (size ·.1)).sum =
      lapPopulation size pieces n := by
    clear union
    induction pieces with
    | nil => rfl
    | cons p _ ih =>
      rw [List.flatMap_cons, List.map_append, List.sum_append, ih (by grind)]
      simp [lapPopulation, Function.comp_def, List.map_const', length_sums (few p (by simp)), Nat.mul_comm]
  simp only [total, IsUnion, List.countP_map, List.countP_flatMap, Function.comp_def] at union
  refine union.trans (and_congr_right fun _ => forall_congr' fun cell => imp_congr_right fun _ => ?_)
  simp only [List.mem_flatMap, List.mem_map]
  exact ⟨fun ⟨_, ⟨p, hp, s, hs, rfl⟩, h⟩ => ⟨p, hp, s, hs, h⟩, fun ⟨p, hp, s, hs, h⟩ => ⟨_, ⟨p, hp, s, hs, rfl⟩, h⟩⟩

private theorem weight_eq_zero {n : Nat} {cell : Cell}
    (h : ∀ p ∈ pieces, ∀ s ∈ sums p.2 n, ¬ moved (cells p.1) s cell) :
    weight cells pieces n cell = 0 :=
  List.sum_eq_zero_iff_forall_eq_nat.2 (List.forall_mem_map.2 fun p hp => List.countP_eq_zero.2 (h p hp))

/-- Where every copy has used the corner `u`, a lap only moves them all by it. -/
private theorem weight_moves {n : Nat} {cell u : Cell}
    (next : ∀ p ∈ pieces, ∀ s ∈ sums (p.2.erase u) (n + 1), ¬ moved (cells p.1) s cell)
    (now : ∀ p ∈ pieces, ∀ s ∈ sums (p.2.erase u) n, ¬ moved (cells p.1) s (cell.1 - u.1, cell.2 - u.2)) :
    weight cells pieces (n + 1) cell = weight cells pieces n (cell.1 - u.1, cell.2 - u.2) := by
  refine congrArg List.sum (List.map_congr_left fun p hp => ?_)
  have next := List.countP_eq_zero.2 (next p hp)
  have now := List.countP_eq_zero.2 (now p hp)
  by_cases has : u ∈ p.2
  · rw [countP_sums has, next, Nat.zero_add]
    congr 1; funext s; simp only [moved_apply, plus]; congr 2 <;> omega
  · rw [List.erase_of_not_mem has] at next now
    rw [next, now]

theorem next_lap (quiet : Quiet rule) {extent period largest lap n : Nat}
    (compact : ∀ p ∈ pieces, ∀ q ∈ pieces, ∀ a b, cells p.1 a → cells q.1 b → Near extent a b)
    (slow : ∀ p ∈ pieces, ∀ u ∈ p.2, Near largest u (0, 0))
    (separated : Separated pieces (extent + 2 * period + largest) largest lap) (positive : 0 < lap) (late : lap ≤ n)
    (before : IsLap cells pieces n board) (now : IsLap cells pieces (n + 1) (run rule board period)) :
    IsLap cells pieces (n + 2) (run rule (run rule board period) period) := fun cell => by
  have same {a b : Bool} (h : a.toNat = b.toNat) : a = b := by cases a <;> cases b <;> simp_all
  by_cases matters : ∃ k, (k = n + 1 ∨ k = n + 2) ∧ ∃ p ∈ pieces, ∃ s ∈ sums p.2 k, ∃ a,
      Near period a cell ∧ moved (cells p.1) s a
  · obtain ⟨k, our_lap, p, hp, s, hs, a, near, alive⟩ := matters
    obtain ⟨moves, rfl, among, rfl⟩ := moves_of_sum hs
    obtain ⟨u, has, favoured⟩ := favourite (by omega) among
    have short := slow p hp u has
    have unused (k) (their_lap : n ≤ k ∧ k ≤ n + 2) (b) (involved : Near (period + largest) b cell) :
        ∀ q ∈ pieces, ∀ s ∈ sums (q.2.erase u) k, ¬ moved (cells q.1) s b := fun q hq s hs alive' => by
      rcases separated p hp q hq u has with none | ⟨gap, separates⟩
      · obtain ⟨k, rfl⟩ := Nat.exists_eq_add_one.2 (show 0 < k by omega)
        simp [none, sums] at hs
      · have := compact p hp q hq _ _ alive alive'
        exact separates.far late has among favoured (by omega) their_lap hs (by simp only [Near] at *; omega)
    have moves (k) (hk : k = n ∨ k = n + 1) (b) (near : Near period b cell) :=
      weight_moves (cells := cells) (pieces := pieces) (n := k) (cell := b) (u := u)
        (unused _ (by omega) _ (by simp only [Near] at near ⊢; omega))
        (unused _ (by omega) _ (by simp only [Near] at near short ⊢; omega))
    rw [moves (n + 1) (.inr rfl) cell (by simp [Near]), now, run_local (board := run rule board period)
      (other := moved board u) fun b near => same (by rw [← now, moves n (.inl rfl) b near, before]; rfl), run_moved]
    rfl
  · have none (k) (hk : k = n + 1 ∨ k = n + 2) (b) (near : Near period b cell) : weight cells pieces k b = 0 :=
      weight_eq_zero fun p hp s hs alive => matters ⟨k, hk, p, hp, s, hs, b, near, alive⟩
    rw [none _ (.inr rfl) cell (by simp [Near]),
      run_local (other := blank) fun b near => same (by rw [← now, none _ (.inl rfl) b near]; rfl), run_blank quiet]
    rfl

theorem all_laps {period lap : Nat}
    (next : ∀ n board, lap ≤ n → IsLap cells pieces n board → IsLap cells pieces (n + 1) (run rule board period) →
      IsLap cells pieces (n + 2) (run rule (run rule board period) period))
    (first : IsLap cells pieces lap board) (second : IsLap cells pieces (lap + 1) (run rule board period)) (k : Nat) :
    IsLap cells pieces (lap + k) (run rule board (k * period)) := by
  suffices _ ∧ IsLap cells pieces (lap + k + 1) (run rule (run rule board (k * period)) period) from this.1
  induction k with
  | zero => simpa [run] using ⟨first, second⟩
  | succ k ih => rw [Nat.succ_mul, run_add]; exact ⟨ih.2, next _ _ (Nat.le_add_right ..) ih.1 ih.2⟩
