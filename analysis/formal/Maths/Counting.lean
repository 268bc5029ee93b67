import Maths.Boards

/-! Populations, and how counting shows that pieces share no cell. -/

variable {α : Type} {board other : Board} {n m : Nat}

theorem hasPopulation_iff :
    HasPopulation board n ↔ ∃ cells : List Cell, cells.length = n ∧ ∀ cell, cells.count cell = (board cell).toNat := by
  refine exists_congr fun cells => ?_
  simp only [List.nodup_iff_count, ← List.count_pos_iff]
  constructor
  · rintro ⟨once, length, alive⟩
    exact ⟨length, fun cell => by have := once cell; have := alive cell; cases h : board cell <;> grind⟩
  · rintro ⟨length, count⟩
    refine ⟨fun cell => ?_, length, fun cell => ?_⟩ <;> rw [count] <;> cases board cell <;> simp

theorem HasPopulation.unique (h : HasPopulation board n) (h' : HasPopulation board m) : n = m := by
  obtain ⟨a, rfl, ha⟩ := hasPopulation_iff.1 h
  obtain ⟨b, rfl, hb⟩ := hasPopulation_iff.1 h'
  exact (List.perm_iff_count.2 fun cell => by rw [ha, hb]).length_eq

theorem hasPopulation_blank : HasPopulation blank 0 := ⟨[], by simp [blank]⟩

theorem HasPopulation.eq_zero (h : HasPopulation board n) : n = 0 ↔ ∀ cell, board cell = false := by
  obtain ⟨cells, -, rfl, alive⟩ := h
  simp only [List.length_eq_zero_iff, List.eq_nil_iff_forall_not_mem, ← alive, Bool.not_eq_true]

theorem HasPopulation.moved (h : HasPopulation board n) (u : Cell) : HasPopulation (moved board u) n := by
  obtain ⟨cells, length, count⟩ := hasPopulation_iff.1 h
  refine hasPopulation_iff.2 ⟨cells.map fun c => (c.1 + u.1, c.2 + u.2), by simpa, fun cell => ?_⟩
  rw [moved_apply, ← count, List.count, List.count, List.countP_map]
  exact List.countP_congr fun c _ => by simp [Prod.ext_iff]; omega

theorem HasPopulation.bounded (h : HasPopulation board n) : ∃ box, Within board box := by
  obtain ⟨cells, -, -, alive⟩ := h
  suffices ∃ box : Box, ∀ cell ∈ cells, box.Has cell by simpa only [Within, alive]
  clear alive
  induction cells with
  | nil => exact ⟨⟨0, 0, 0, 0⟩, by simp⟩
  | cons c _ ih =>
    obtain ⟨box, has⟩ := ih
    exact ⟨box.hull ⟨c.1, c.2, c.1, c.2⟩, by simp only [Box.Has, Box.hull] at *; grind⟩

private theorem all_cells {pieces : List α} {piece : α → Board} {size : α → Nat}
    (sizes : ∀ p ∈ pieces, HasPopulation (piece p) (size p)) : ∃ cells : List Cell,
    cells.length = (pieces.map size).sum ∧ ∀ cell, cells.count cell = (pieces.map piece).countP (· cell) := by
  induction pieces with
  | nil => exact ⟨[], by simp⟩
  | cons p _ ih =>
    obtain ⟨a, la, ha⟩ := hasPopulation_iff.1 (sizes p (by simp))
    obtain ⟨b, lb, hb⟩ := ih (by grind)
    refine ⟨a ++ b, by simp [la, lb], fun cell => ?_⟩
    rw [List.count_append, ha, hb, List.map_cons, List.countP_cons]
    cases piece p cell <;> simp <;> omega

private theorem perm_of_count_le {a b : List Cell} (le : ∀ c, a.count c ≤ b.count c) (long : b.length ≤ a.length) :
    a.Perm b := by
  induction a generalizing b with
  | nil => simp_all
  | cons c a ih =>
    have has : c ∈ b := List.count_pos_iff.1 (by have := le c; simp at this; omega)
    refine ((ih (b := b.erase c) (fun d => ?_) (by grind)).cons c).trans (List.perm_cons_erase has).symm
    have := le d
    grind

/-- Pieces are a union exactly when they cover a board that has their total population. -/
theorem isUnion_iff_population {pieces : List α} {piece : α → Board} {size : α → Nat}
    (sizes : ∀ p ∈ pieces, HasPopulation (piece p) (size p)) : IsUnion board (pieces.map piece) ↔
    HasPopulation board (pieces.map size).sum ∧ ∀ cell, board cell → ∃ p ∈ pieces, piece p cell := by
  obtain ⟨all, length, count⟩ := all_cells sizes
  have covered (cell) : 0 < (pieces.map piece).countP (· cell) ↔ ∃ p ∈ pieces, piece p cell := by simp
  constructor
  · exact fun union => ⟨hasPopulation_iff.2 ⟨all, length, fun cell => by rw [count, union]⟩,
      fun cell alive => (covered cell).1 (by simp only [union cell, alive]; decide)⟩
  · rintro ⟨population, cover⟩ cell
    obtain ⟨own, length', count'⟩ := hasPopulation_iff.1 population
    rw [← count, ← count', (perm_of_count_le (a := own) (b := all) (fun c => ?_) (by omega)).count_eq]
    rw [count, count']
    cases alive : board c
    · exact Nat.zero_le _
    · exact (covered c).2 (cover c alive)

theorem IsUnion.alive {pieces : List α} {piece : α → Board} (h : IsUnion board (pieces.map piece)) (cell : Cell) :
    board cell ↔ ∃ p ∈ pieces, piece p cell := by
  have : 0 < (pieces.map piece).countP (· cell) ↔ ∃ p ∈ pieces, piece p cell := by simp
  rw [← this, h cell]
  cases board cell <;> simp

theorem isUnion_iff {pieces : List α} {piece : α → Board} (distinct : pieces.Nodup) :
    IsUnion board (pieces.map piece) ↔ ∀ cell, (board cell ↔ ∃ p ∈ pieces, piece p cell) ∧
      ∀ p ∈ pieces, ∀ q ∈ pieces, piece p cell → piece q cell → p = q := by
  refine forall_congr' fun cell => ?_
  have distinct := distinct.filter (piece · cell)
  have has (p) : p ∈ pieces.filter (piece · cell) ↔ p ∈ pieces ∧ piece p cell := List.mem_filter
  rw [List.countP_map, List.countP_eq_length_filter, Function.comp_def]
  generalize pieces.filter (piece · cell) = alive at *
  match alive with
  | [] => cases board cell <;> simp <;> grind
  | [p] => have := has p; cases board cell <;> simp <;> grind
  | p :: q :: _ =>
    have hp := (has p).1 (by simp)
    have hq := (has q).1 (by simp)
    exact iff_of_false (by cases board cell <;> simp) fun h => by simp [h.2 p hp.1 q hq.1 hp.2 hq.2] at distinct
