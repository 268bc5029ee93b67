"""The census of a start that grows for ever. docs/search.md says what it counts."""

from collections.abc import Iterator

from hashlife import Pattern
from hashlife._internal import with_tree
from hashlife.analysis._census.apgcode import apgcode_of
from hashlife.analysis._census.objects import objects_in
from hashlife.analysis._growth.form import Form
from hashlife.analysis._growth.geometry import Corner, minus, times
from hashlife.analysis._identify.strays import early_lap, groups_after_a_lap
from hashlife.analysis._identifying import identify
from hashlife.analysis._proof.parts import tree_at
from hashlife.analysis._settling import settle

_QUADRATIC, _LINEAR = "zz_QUADRATIC", "zz_LINEAR"  # Catagolue's names for growth that has no code
_REPEATS_IN_A_TRAIL = 3
_LAPS_TO_DRAW_APART = 64  # so that an engine is clear of the ash that it started in
_EFFORT_FOR_A_GROUP = 0.01


def census_of_growth(start: Pattern, form: Form, effort: float) -> list[str]:
    """The code of each engine, and of each object that is left apart from the engines' trails."""
    if form.degree == 2:
        return [_QUADRATIC]
    lap_number = max(early_lap(form, None), min(form.lap_number, _LAPS_TO_DRAW_APART)) + _REPEATS_IN_A_TRAIL
    board, groups = (
        form.board(lap_number + 1),
        list(groups_after_a_lap(form.board(lap_number), form.lap, None)),
    )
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
    return _engine_codes(start, form, engines, effort) + left


def _objects_apart(group: Pattern, board: Pattern, steps: list[Corner]) -> Iterator[str]:
    """The objects of a group that repeats, but for those that recur along a trail."""
    if (proof := settle(group)._proof) is None:
        return
    for each in (each for part in proof.parts for each in objects_in(part)):
        cells, repeats = with_tree(board, tree_at([each], -proof.split_at)), range(1, _REPEATS_IN_A_TRAIL + 1)
        if not any(all(cells.shift(*times(step, n)) <= board for n in repeats) for step in steps):
            yield apgcode_of(each.cycle)


def _engine_codes(start: Pattern, form: Form, engines: list[Pattern], effort: float) -> list[str]:
    """A code for each engine, if by themselves they grow as fast as the whole, or else one for the whole."""
    alone = [identify(engine, effort=effort) for engine in engines] if len(engines) > 1 else []
    rates = [each.growth.rate for each in alone if each.growth and each.growth.degree == 1]
    if len(rates) < len(alone) or sum(rates) != form.rate:
        alone = [identify(start, effort=effort)]
    return [each.apgcode or _LINEAR for each in alone]
