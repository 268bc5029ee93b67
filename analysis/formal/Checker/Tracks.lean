import Maths.Parts

/-! Boxes whose edges move steadily, and the times at which two of them can meet.

Speeds are fractions, so all lengths here are multiplied by a common denominator, the scale. -/

/-- A number that changes steadily with time. -/
structure Edge where (start speed : Int)
deriving Inhabited

def Edge.at_ (edge : Edge) (t : Nat) : Int := edge.start + edge.speed * t

def Edge.max (a b : Edge) : Edge := ⟨Max.max a.start b.start, Max.max a.speed b.speed⟩

theorem Edge.le_max (a b : Edge) (t : Nat) : a.at_ t ≤ (a.max b).at_ t ∧ b.at_ t ≤ (a.max b).at_ t := by
  have := Int.mul_le_mul_of_nonneg_right (Int.le_max_left a.speed b.speed) (Int.natCast_nonneg t)
  have := Int.mul_le_mul_of_nonneg_right (Int.le_max_right a.speed b.speed) (Int.natCast_nonneg t)
  simp only [at_, max]; omega

/-- How far a moving box reaches in each direction. -/
structure Track where (east west south north : Edge)
deriving Inhabited

def Track.hull (a b : Track) : Track := ⟨a.east.max b.east, a.west.max b.west, a.south.max b.south, a.north.max b.north⟩

/-- At every time, the box holds all that is within 1 of the board. -/
def Track.Holds (track : Track) (scale : Nat) (board : Nat → Board) : Prop := ∀ t cell, board t cell →
  scale * (1 + cell.1) ≤ track.east.at_ t ∧ scale * (1 - cell.1) ≤ track.west.at_ t ∧
  scale * (1 + cell.2) ≤ track.south.at_ t ∧ scale * (1 - cell.2) ≤ track.north.at_ t

theorem Track.Holds.hull {a b : Track} {scale : Nat} {board : Nat → Board}
    (h : a.Holds scale board ∨ b.Holds scale board) :
    (a.hull b).Holds scale board := fun t cell alive => by
  have := a.east.le_max b.east t; have := a.west.le_max b.west t
  have := a.south.le_max b.south t; have := a.north.le_max b.north t
  rcases h with h | h <;> have := h t cell alive <;> simp only [Track.hull] <;> omega

/-- The track of an envelope with this box. Two sides have one more, for the envelope's rounding. -/
def Track.of (scale : Nat) (box : Box) (speed : Cell) : Track :=
  ⟨⟨scale * (1 + box.right), speed.1⟩, ⟨scale * (2 - box.left), -speed.1⟩,
    ⟨scale * (1 + box.bottom), speed.2⟩, ⟨scale * (2 - box.top), -speed.2⟩⟩

theorem Track.of_holds {rule : Rule} {envelope board : Board} {motion : Motion} {scale : Nat} {box : Box} {speed : Cell}
    (positive : 0 < motion.period) (encloses : ∀ t, Encloses rule envelope board motion t)
    (within : Within envelope box)
    (exact : speed.1 * motion.period = scale * motion.displacement.1 ∧
      speed.2 * motion.period = scale * motion.displacement.2) :
    (Track.of scale box speed).Holds scale (run rule board) := fun t cell alive => by
  have axis {d v z low high : Int} (exact : v * motion.period = scale * d) (above : low ≤ z - d * t / motion.period)
      (below : z - d * t / motion.period ≤ high) :
      scale * (1 + z) ≤ scale * (1 + high) + v * t ∧ scale * (1 - z) ≤ scale * (2 - low) + -v * t := by
    have positive : (0 : Int) < motion.period := by omega
    have scaled {a b : Int} (le : a ≤ b) : scale * a ≤ scale * b := Int.mul_le_mul_of_nonneg_left le (by omega)
    have floor := scaled (Int.ediv_mul_le (d * t) (Int.ne_of_gt positive))
    have ceiling := scaled (Int.le_of_lt (Int.lt_ediv_add_one_mul_self (d * t) positive))
    simp only [← Int.mul_assoc, ← exact, Int.mul_right_comm v] at floor ceiling
    have floor := Int.le_of_mul_le_mul_right floor positive
    have ceiling := Int.le_of_mul_le_mul_right ceiling positive
    have above := scaled above; have below := scaled below
    simp only [Int.mul_add, Int.mul_sub, Int.neg_mul] at floor ceiling above below ⊢; omega
  have ⟨left, right, top, bottom⟩ := within _ (encloses t cell alive)
  exact and_assoc.1 ⟨axis exact.1 left right, axis exact.2 top bottom⟩

/-- A span of time, which may have no end. -/
structure Span where (first : Int) (last : Option Int)

def Span.Has (span : Span) (t : Nat) : Prop := span.first ≤ t ∧ ∀ last ∈ span.last, t ≤ last

def Span.isEmpty (span : Span) : Bool := span.last.any (· < span.first)

theorem Span.Has.not_empty {span : Span} {t : Nat} (h : span.Has t) : span.isEmpty = false := by
  have := h.1; have := h.2
  cases last : span.last <;> simp_all [isEmpty]; omega

/-- Keeps the times at which two edges that face each other have crossed. -/
def Span.narrow (span : Span) (a b : Edge) : Span :=
  let (start, speed) := (a.start + b.start, a.speed + b.speed)
  if 0 < speed then ⟨max span.first (-(start / speed)), span.last⟩
  else if speed < 0 then ⟨span.first, min (start / -speed) (span.last.getD (start / -speed))⟩
  else if start < 0 then ⟨0, some (-1)⟩ else span

theorem Span.Has.narrow {span : Span} {t : Nat} (h : span.Has t) {a b : Edge} (crossed : 0 ≤ a.at_ t + b.at_ t) :
    (span.narrow a b).Has t := by
  have crossed : 0 ≤ a.start + b.start + (a.speed + b.speed) * t := by simp only [Edge.at_, Int.add_mul] at *; omega
  simp only [Span.narrow]
  generalize a.start + b.start = start, a.speed + b.speed = speed at *
  rw [Int.mul_comm] at crossed
  split
  · have := Int.le_ediv_of_mul_le (a := -t) (b := start) ‹0 < speed› (by rw [Int.neg_mul]; omega)
    exact ⟨by have := h.1; simp only; omega, h.2⟩
  split
  · have := Int.le_ediv_of_mul_le (a := t) (b := start) (c := -speed) (by omega) (by rw [Int.mul_neg]; omega)
    exact ⟨h.1, by have := h.2; generalize start / -speed = most at *; cases last : span.last <;> grind⟩
  · rwa [if_neg (by rw [show speed = 0 by omega] at crossed; omega)]

def Track.meeting (a b : Track) : Span :=
  (((Span.mk 0 none |>.narrow a.east b.west).narrow a.west b.east).narrow a.south b.north).narrow a.north b.south

theorem Track.Holds.apart {a b : Track} {scale t : Nat} {one other : Nat → Board} (ha : a.Holds scale one)
    (hb : b.Holds scale other) (outside : ¬ (a.meeting b).Has t) : Apart (one t) (other t) := fun p q hp hq near => by
  have := ha t p hp; have := hb t q hq
  have crossed {u v : Int} (h : 0 ≤ u + v) : 0 ≤ scale * u + scale * v := Int.mul_add .. ▸ Int.mul_nonneg (by omega) h
  unfold Near at near
  have := @crossed (1 + p.1) (1 - q.1) (by omega); have := @crossed (1 - p.1) (1 + q.1) (by omega)
  have := @crossed (1 + p.2) (1 - q.2) (by omega); have := @crossed (1 - p.2) (1 + q.2) (by omega)
  refine outside (.narrow (.narrow (.narrow (.narrow ⟨by simp, by simp⟩ ?_) ?_) ?_) ?_) <;> omega

def Motion.Alike (a b : Motion) : Prop :=
  a.displacement.1 * b.period = b.displacement.1 * a.period ∧ a.displacement.2 * b.period = b.displacement.2 * a.period
deriving Decidable

/-- Parts of equal velocity are apart when their envelopes are. -/
theorem Motion.Alike.apart {rule : Rule} {a b : Motion} {one other e f : Board} {t : Nat} (alike : a.Alike b)
    (ha : 0 < a.period) (hb : 0 < b.period) (he : Encloses rule e one a t) (hf : Encloses rule f other b t)
    (apart : Apart e f) : Apart (run rule one t) (run rule other t) := fun p q hp hq near => by
  have same {u v : Int} (h : u * b.period = v * a.period) : u * t / a.period = v * t / b.period := by
    rw [← Int.mul_ediv_mul_of_pos_left _ _ (show (0 : Int) < b.period by omega),
      ← Int.mul_ediv_mul_of_pos_left (v * t) _ (show (0 : Int) < a.period by omega)]
    congr 1 <;> grind
  refine apart _ _ (he p hp) (hf q hq) ?_
  simp only [Near, drift, same alike.1, same alike.2] at near ⊢; omega
