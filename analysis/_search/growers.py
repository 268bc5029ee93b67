"""The census of a start that grows for ever. docs/search.md says what it counts."""

from collections.abc import Iterator

from hashlife import Pattern
from hashlife.analysis._budget.limits import UNLIMITED, Limits
from hashlife.analysis._growth.form import Form
from hashlife.analysis._growth.geometry import Corner, minus, times
from hashlife.analysis._objects.apgcode import apgcode_of
from hashlife.analysis._objects.listing import pattern_of
from hashlife.analysis._objects.separating import objects_in
from hashlife.analysis._proof.outcome import Outcome, find_outcome
from hashlife.analysis._proof.parts import Proof, board_at
from hashlife.analysis._results.identity import identify, identity_of
from hashlife.analysis._results.settlement import settle
from hashlife.analysis._results.strays import early_lap, groups_after_a_lap

_QUADRATIC, _LINEAR = "zz_QUADRATIC", "zz_LINEAR"  # Catagolue's names for growth that has no code
_REPEATS_IN_A_TRAIL = 3
_LAPS_TO_DRAW_APART = 64  # so that an engine is clear of the ash that it started in
_EFFORT_FOR_A_GROUP = 0.01


def census_of_growth(outcome: Outcome, form: Form, effort: float) -> list[str]:
    """The code of each engine, and of each object that is left apart from the engines' trails."""
    if form.degree == 2:
        return [_QUADRATIC]
    lap_number = (
        max(early_lap(form, UNLIMITED), min(form.lap_number, _LAPS_TO_DRAW_APART)) + _REPEATS_IN_A_TRAIL
    )
    board = form.board(lap_number + 1)
    groups = [pattern_of(group, board) for group in groups_after_a_lap(form, lap_number, UNLIMITED)]
    engines, left = list[Pattern](), list[str]()
    for corner in sorted({piece.corners[0] for piece in form.pieces if len(piece.corners) == 1}):
        point = form.point(corner).shift(*times(corner, lap_number + 1))
        steps = [
            minus(end, corner) for _, ends in form.pieces if corner in ends for end in ends if end != corner
        ]
        for group in (group for group in groups if group & point):
            if group.advance(form.lap) == group.shift(*corner):
                left += _objects_apart(group, board, steps)
            elif (
                group not in engines
                and settle(group, effort=_EFFORT_FOR_A_GROUP).generation != group.generation
            ):
                engines.append(group)
    return _engine_codes(outcome, engines, effort) + left


def _objects_apart(group: Pattern, board: Pattern, steps: list[Corner]) -> Iterator[str]:
    """The objects of a group that repeats, but for those that recur along a trail."""
    if not isinstance(proof := find_outcome(group, Limits()).fate, Proof):
        return
    for each in objects_in(proof.parts, UNLIMITED):
        cells, repeats = board_at([each], -proof.split_at, board), range(1, _REPEATS_IN_A_TRAIL + 1)
        if not any(all(cells.shift(*times(step, n)) <= board for n in repeats) for step in steps):
            yield apgcode_of(each.cycle)


def _engine_codes(outcome: Outcome, engines: list[Pattern], effort: float) -> list[str]:
    """A code for each engine, if by themselves they grow as fast as the whole, or else one for the whole."""
    whole = identity_of(outcome, None)
    alone = [identify(engine, effort=effort) for engine in engines] if len(engines) > 1 else []
    rates = [each.growth.rate for each in alone if each.growth and each.growth.degree == 1]
    add_up = len(rates) == len(alone) and whole.growth and sum(rates) == whole.growth.rate
    return [each.apgcode or _LINEAR for each in (alone if add_up else [whole])]
