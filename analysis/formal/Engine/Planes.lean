import Engine.Operations

/-! What the checker does with finite boards: it advances, unites and compares them. -/

open Tree

variable {rule : Rule}

namespace Plane

private theorem shows_nothing (plane : Plane) {level : Nat} {x y : Int}
    (clear : x + side level ≤ plane.corner.1 ∨ plane.corner.1 + side plane.level ≤ x ∨
      y + side level ≤ plane.corner.2 ∨ plane.corner.2 + side plane.level ≤ y) :
    Tree.empty.Shows level plane.board x y :=
  shows_empty fun cell inside alive => by
    have := plane.within_frame cell alive
    simp only [frame, Box.Has] at this; omega

private def padded (plane : Plane) : (extra : Nat) →
    Checking rule {tree : Tree // tree.Shows (plane.level + extra) plane.board plane.corner.1 plane.corner.2}
  | 0 => return ⟨plane.tree, plane.shows⟩
  | extra + 1 => do
    let ⟨inner, shows⟩ ← plane.padded extra
    let ⟨tree, h⟩ ← join inner .empty .empty .empty
    have := half_le (Nat.le_add_right plane.level extra)
    return ⟨tree, h.shows (level := plane.level + extra)
      (fourShow_iff.2 ⟨shows, by and_intros <;> exact plane.shows_nothing (by unfold side; omega)⟩)⟩

/-- Any square of the board, as a tree. -/
def view (plane : Plane) (level : Nat) (x y : Int) :
    Checking rule {tree : Tree // tree.Shows level plane.board x y} := do
  if clear : x + side level ≤ plane.corner.1 ∨ plane.corner.1 + side plane.level ≤ x ∨
      y + side level ≤ plane.corner.2 ∨ plane.corner.2 + side plane.level ≤ y then
    return ⟨.empty, plane.shows_nothing clear⟩
  else
  let top := plane.level + (level - plane.level)
  spend (1 + top)
  let ⟨whole, shows⟩ ← plane.padded (level - plane.level)
  -- The square lies in four of the top level, of which one is the whole tree and the others are empty.
  let length : Int := side top
  let left := if x < plane.corner.1 then plane.corner.1 - length else plane.corner.1
  let upper := if y < plane.corner.2 then plane.corner.2 - length else plane.corner.2
  let pick (u v : Int) := if u = plane.corner.1 ∧ v = plane.corner.2 then whole else .empty
  let ⟨tree, h⟩ ← crop level (top - level) (x - left).toNat (y - upper).toNat
    (pick left upper) (pick (left + length) upper) (pick left (upper + length)) (pick (left + length) (upper + length))
  return ⟨tree, by
    have : half plane.level ≤ half top := half_le (by omega)
    have : half level ≤ half top := half_le (by omega)
    have : side top = 2 * half top ∧ side level = 2 * half level ∧ side plane.level = 2 * half plane.level :=
      ⟨rfl, rfl, rfl⟩
    have picked (u v) (hu : u = left ∨ u = left + length) (hv : v = upper ∨ v = upper + length) :
        (pick u v).Shows top plane.board u v := by
      simp only [pick]
      split
      · exact shows.at (by omega)
      · exact plane.shows_nothing (by omega)
    rw [show level + (top - level) = top by omega] at h
    refine (h (by omega) (fourShow_iff.2 ⟨picked _ _ (.inl rfl) (.inl rfl), picked _ _ (.inr rfl) (.inl rfl),
      picked _ _ (.inl rfl) (.inr rfl), picked _ _ (.inr rfl) (.inr rfl)⟩)).at (by omega)⟩

/-- The four trees whose centre is a square, which hold all that can reach it in half its side in generations. -/
def around (plane : Plane) (level : Nat) (x y : Int) : Checking rule
    {four : Tree × Tree × Tree × Tree //
      FourShow level four.1 four.2.1 four.2.2.1 four.2.2.2 plane.board (x - half level) (y - half level)} := do
  let ⟨a, ha⟩ ← plane.view level (x - half level) (y - half level)
  let ⟨b, hb⟩ ← plane.view level (x + half level) (y - half level)
  let ⟨c, hc⟩ ← plane.view level (x - half level) (y + half level)
  let ⟨d, hd⟩ ← plane.view level (x + half level) (y + half level)
  return ⟨(a, b, c, d), .of ha hb hc hd⟩

/-- Any square of the board, at most half its side in generations later. -/
def viewLater (plane : Plane) (level time : Nat) (x y : Int) (short : time ≤ half level) :
    Checking rule {tree : Tree // tree.Shows level (run rule plane.board time) x y} := do
  let ⟨(a, b, c, d), four⟩ ← plane.around level x y
  let ⟨tree, h⟩ ← future level time a b c d
  return ⟨tree, (h short four).at⟩

/-- A frame round a box. It is aligned with an origin, so that trees that are aligned alike are shared. -/
def frameFor (box : Box) (origin : Cell) :
    Checking rule {f : Nat × Cell // ∀ {board}, Within board box → Within board (frame f.1 f.2.1 f.2.2)} := do
  let aligned (level : Nat) : Nat × Cell :=
    (level, box.left - (box.left - origin.1) % half level, box.top - (box.top - origin.2) % half level)
  let Fits (f : Nat × Cell) :=
    f.2.1 ≤ box.left ∧ box.right < f.2.1 + side f.1 ∧ f.2.2 ≤ box.top ∧ box.bottom < f.2.2 + side f.1
  let tight := aligned (levelFor (max (box.right - box.left) (box.bottom - box.top) + 1).toNat)
  let f := if Fits tight then tight else aligned (tight.1 + 1)
  let ⟨_, fits⟩ ← confirm (Fits f)
  return ⟨f, fun within cell alive => by have := within cell alive; simp only [Fits, frame, Box.Has] at *; omega⟩

def advance (plane : Plane) (time : Nat) :
    Checking rule {later : Plane // later.board = run rule plane.board time} := do
  let quiet : Proof (Quiet rule) := ⟨(), (← get).fates.quiet⟩
  if now : time = 0 then return ⟨plane, now ▸ rfl⟩
  if none : plane.population = 0 then return ⟨plane, by rw [plane.eq_blank none, run_blank quiet.2]⟩
  let ⟨(level, x, y), covers⟩ ← frameFor (plane.box.grown time) plane.corner
  let ⟨_, short⟩ ← confirm (time ≤ half level)
  let ⟨tree, shows⟩ ← plane.viewLater level time x y short
  let ⟨later, same⟩ ← ofTree level tree x y
  return ⟨later, same shows (covers (plane.within.run quiet.2 time))⟩

private def combined (op : Op) (one other : Plane) (box : Box) (origin : Cell)
    (within : Within (op.board one.board other.board) box) :
    Checking rule {plane : Plane // plane.board = op.board one.board other.board} := do
  let ⟨(level, x, y), covers⟩ ← frameFor box origin
  let ⟨a, ha⟩ ← one.view level x y
  let ⟨b, hb⟩ ← other.view level x y
  let ⟨tree, h⟩ ← combine op level a b
  let ⟨plane, same⟩ ← ofTree level tree x y
  return ⟨plane, same (h ha hb) (covers within)⟩

private theorem within_hull (op : Op) (one other : Plane) :
    Within (op.board one.board other.board) (one.box.hull other.box) :=
  fun cell alive => by
    have := one.within cell; have := other.within cell
    cases op <;> grind [Op.board, Op.bool, Box.Has, Box.hull]

def apply (op : Op) (one other : Plane) :
    Checking rule {plane : Plane // plane.board = op.board one.board other.board} :=
  combined op one other _ (0, 0) (within_hull _ one other)

def union (one other : Plane) :
    Checking rule {plane : Plane // ∀ cell, plane.board cell ↔ one.board cell ∨ other.board cell} := do
  if none : one.population = 0 then return ⟨other, by simp [one.eq_blank none, blank]⟩
  if none : other.population = 0 then return ⟨one, by simp [other.eq_blank none, blank]⟩
  let ⟨plane, h⟩ ← apply .or one other
  return ⟨plane, by simp [h, Op.board, Op.bool]⟩

def unite (planes : List Plane) :
    Checking rule {plane : Plane // ∀ cell, plane.board cell ↔ ∃ p ∈ planes, p.board cell} :=
  if many : 1 < planes.length then do
    let ⟨one, front⟩ ← unite (planes.take (planes.length / 2))
    let ⟨other, back⟩ ← unite (planes.drop (planes.length / 2))
    let ⟨plane, h⟩ ← one.union other
    return ⟨plane, fun cell => by
      conv => rhs; rw [← planes.take_append_drop (planes.length / 2)]
      simp only [h, front, back, List.mem_append, or_and_right, exists_or]⟩
  else return ⟨planes.headD empty, by rcases planes with _ | ⟨_, _ | _⟩ <;> simp [blank] at many ⊢⟩
termination_by planes.length
decreasing_by all_goals simp only [List.length_take, List.length_drop]; omega

def equals (one other : Plane) : Checking rule {same : Bool // same ↔ one.board = other.board} := do
  if differ : one.population ≠ other.population then
    return ⟨false, iff_of_false nofun fun same => differ (one.hasPopulation.unique (same ▸ other.hasPopulation))⟩
  let ⟨difference, h⟩ ← combined .xor one other _ one.corner (within_hull _ one other)
  return ⟨difference.population = 0, by simp [difference.hasPopulation.eq_zero, h, Op.board, Op.bool, funext_iff]⟩

def isUnionOf (whole : Plane) (pieces : List Plane) :
    Checking rule {is : Bool // is ↔ IsUnion whole.board (pieces.map board)} := do
  have counted := isUnion_iff_population (board := whole.board) (pieces := pieces) fun p _ => p.hasPopulation
  if total : whole.population = (pieces.map population).sum then
    let ⟨united, h⟩ ← unite pieces
    let ⟨same, iff⟩ ← whole.equals united
    return ⟨same, iff.trans ⟨fun same => counted.2 ⟨total ▸ whole.hasPopulation, fun cell => same ▸ (h cell).1⟩,
      fun union => funext fun cell => Bool.eq_iff_iff.2 ((union.alive cell).trans (h cell).symm)⟩⟩
  else return ⟨false, iff_of_false nofun fun union => total (whole.hasPopulation.unique (counted.1 union).1)⟩

private def homeHalo (plane : Plane) :
    Checking rule {halo // IsHalo () plane.level plane.tree .empty .empty .empty halo} :=
  remembered (·.halos) (fun m f => { m with halos := f m.halos }) fun _ => do
    let offsets : List Int := [-2, -1, 0, 1, 2]
    let ⟨wide, across⟩ ← unite (offsets.map fun dx => plane.home.moved (dx, 0))
    let ⟨halo, down⟩ ← unite (offsets.map fun dy => wide.moved (0, dy))
    return ⟨halo, fun a b alive near => by
      have listed : b.1 - a.1 ∈ offsets ∧ b.2 - a.2 ∈ offsets := by simp only [Near] at near; simp [offsets]; omega
      refine (down b).2 ⟨_, List.mem_map_of_mem listed.2, ?_⟩
      rw [board_moved, moved_apply]
      refine (across _).2 ⟨_, List.mem_map_of_mem listed.1, ?_⟩
      simpa [board_home, moved_apply, Int.sub_sub_self] using alive⟩

/-- Every cell that is closer than 3 to the board. -/
def halo (plane : Plane) : Checking rule {halo : Plane // ∀ a b, plane.board a → Near 2 a b → halo.board b} := do
  let ⟨halo, covers⟩ ← plane.homeHalo
  return ⟨halo.moved plane.corner, fun a b alive near => by
    rw [board_moved]
    exact covers (a.1 - plane.corner.1, a.2 - plane.corner.2) (b.1 - plane.corner.1, b.2 - plane.corner.2) alive
      (by simp only [Near] at near ⊢; omega)⟩

private def clearOf (small large : Plane) : Checking rule {apart : Bool // apart → Apart small.board large.board} := do
  if far : small.box.right + 2 < large.box.left ∨ large.box.right + 2 < small.box.left ∨
      small.box.bottom + 2 < large.box.top ∨ large.box.bottom + 2 < small.box.top then
    return ⟨true, fun _ a b ha hb => by
      have := small.within a ha; have := large.within b hb
      simp only [Box.Has, Near] at *; omega⟩
  let ⟨reach, covers⟩ ← small.halo
  let ⟨both, h⟩ ← combined .and reach large reach.box large.corner fun cell alive =>
    reach.within cell (Bool.and_eq_true_iff.1 alive).1
  return ⟨both.population = 0, fun none a b ha hb near => by
    simpa [h, Op.board, Op.bool, covers a b ha near, hb] using both.hasPopulation.eq_zero.1 (of_decide_eq_true none) b⟩

def isApartFrom (one other : Plane) : Checking rule {apart : Bool // apart → Apart one.board other.board} := do
  spend 2
  if one.level ≤ other.level then one.clearOf other
  else let ⟨apart, h⟩ ← other.clearOf one; return ⟨apart, (h · |>.symm)⟩

end Plane
