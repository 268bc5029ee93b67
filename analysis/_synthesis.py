"""Checks a glider synthesis: what goes in, whether it can come from afar, and what comes out."""

import operator
from collections import Counter
from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

from hashlife import Pattern, PatternError
from hashlife._internal import Cell, box_of_board, enclosing
from hashlife.analysis._census.objects import commonest_first, objects_in
from hashlife.analysis._census.sheets import reactions_on
from hashlife.analysis._census.survey import survey
from hashlife.analysis._dissecting import Object, described
from hashlife.analysis._identifying import identify
from hashlife.analysis._rewinding import obstacle_in_the_past
from hashlife.analysis._settling import Settlement, settle

_GLIDER = "xq4_153"
_EFFORT_ON_A_SHEET = 0.1


class Reaction(NamedTuple):
    position: Cell
    gliders: int
    ships: dict[str, int]  # the other ships that go in, by apgcode
    on: dict[str, int]  # the still lifes and oscillators
    reacting: int  # groups of cells that are reacting from the start
    rewindable: bool
    obstacle: str | None
    generation: int | None  # at which it settles, or by which it grows steadily
    makes: dict[str, int] | None  # if it settles
    name: str | None  # of all that it makes, or the kind of its growth
    clean: bool | None


def reactions_in(sheet: Pattern, whole: bool, **budget: Any) -> tuple[list[Reaction], int]:
    """The reactions in reading order, and the number of objects that no ship reaches."""
    if sheet.rule.grid:
        raise PatternError(f"a synthesis needs the infinite plane, and the rule {sheet.rule} has a grid")
    found = survey(sheet, None)
    ships = [each for part in found.parts if part.cycle.moves for each in objects_in(part)]
    pieces = list(described(sheet.replace(name="", comments=()), found, None))
    groups = [pieces]
    if ships and not whole:
        numbers = reactions_on(sheet, [piece.pattern for piece in pieces], ships, _steadying(sheet))
        groups = [[pieces[number] for number in sorted(group)] for group in numbers]
    groups = _in_rows([group for group in groups if any(piece.speed for piece in group)])
    return [_reaction(group, budget) for group in groups], len(pieces) - sum(map(len, groups))


def _steadying(sheet: Pattern) -> tuple[int, int] | None:
    """How long the whole sheet takes to settle or to grow steadily, and its period then."""
    ash = settle(sheet, effort=_EFFORT_ON_A_SHEET)
    generation, period = ash.generation, ash.ash_period
    if generation is None:
        grows = identify(sheet, effort=_EFFORT_ON_A_SHEET)
        generation, period = grows.generation, grows.period
    return None if generation is None else (generation - sheet.generation, period or 1)


def _in_rows(groups: list[list[Object]]) -> list[list[Object]]:
    """From left to right within each band of groups that overlap in height, as a sheet is read."""
    boxes = [enclosing(box_of_board(piece.pattern) for piece in group) for group in groups]
    places, band, bottom = {}, 0, None
    for number in sorted(range(len(groups)), key=lambda number: boxes[number][1]):
        x, y, _, height = boxes[number]
        if bottom is None or y >= bottom:
            band, bottom = y, y + height
        places[number], bottom = (band, x), max(bottom, y + height)
    return [groups[number] for number in sorted(places, key=places.__getitem__)]


def _reaction(pieces: list[Object], budget: dict[str, Any]) -> Reaction:
    start = reduce(operator.or_, (piece.pattern for piece in pieces))
    ships, obstacle = _census(piece for piece in pieces if piece.speed), obstacle_in_the_past(start)
    settled = settle(start, **budget)
    generation, name, clean = settled.generation, None, None
    if settled.proved:
        name, clean = _product(start, settled)
    elif settled._stopped_by == "growth" and (grows := identify(start, **budget)).kind:
        generation, name = grows.generation, grows.name or f"a {grows.kind}"
        name += f" of period {grows.period}" if grows.period and not grows.name else ""
    return Reaction(
        position=box_of_board(start)[:2],
        gliders=ships.pop(_GLIDER, 0),
        ships=ships,
        on=_census(piece for piece in pieces if not piece.speed),
        reacting=sum(piece.period is None for piece in pieces),
        rewindable=obstacle is None,
        obstacle=obstacle,
        generation=generation,
        makes=settled.census,
        name=name,
        clean=clean,
    )


def _product(start: Pattern, settled: Settlement) -> tuple[str | None, bool]:
    """The name of all that is left, and whether that is at most one thing, such as a bi-block."""
    assert settled.generation is not None
    if settled.generation == start.generation:
        return None, False  # the ships hit nothing
    parts = settled.parts or ()
    if any(part.displacement != (0, 0) for part in parts) and len(parts) > 1:
        return None, False
    left = start.advance(settled.generation - start.generation)
    name = identify(left).name if parts else None
    return name, len(parts) <= 1 or name is not None or len(
        left.envelope(settled.ash_period or 1).components()
    ) == 1


def _census(pieces: Iterable[Object]) -> dict[str, int]:
    return commonest_first(Counter(piece.apgcode for piece in pieces if piece.apgcode))
