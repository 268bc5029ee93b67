"""Checks a glider synthesis: what goes in, whether it can come from afar, and what comes out."""

import operator
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple

from hashlife import Cancelled, Pattern, PatternError
from hashlife._internal import Cell, box_of_board, enclosing, for_proving
from hashlife._support.numbers import counted
from hashlife.analysis._budget.limits import Limits
from hashlife.analysis._objects.census import commonest_first
from hashlife.analysis._objects.listing import Object, described
from hashlife.analysis._objects.rewinding import obstacle_in_the_past
from hashlife.analysis._objects.survey import survey
from hashlife.analysis._proof.outcome import Outcome, find_outcome
from hashlife.analysis._reactions.sheets import reactions_on
from hashlife.analysis._results.identity import identity_of
from hashlife.analysis._results.settlement import settlement_of


class Reaction(NamedTuple):
    position: Cell
    gliders: int
    ships: dict[str, int]  # the other ships that go in, by apgcode
    on: dict[str, int]  # the still lifes and oscillators
    reacting: int  # groups of cells that are reacting from the start
    rewindable: bool | None = None
    obstacle: str | None = None
    generation: int | None = None  # at which it settles, or by which it grows steadily
    makes: dict[str, int] | None = None  # if it settles
    name: str | None = None  # of all that it makes, or the kind of its growth
    clean: bool | None = None


class Sheet(NamedTuple):
    reactions: list[Reaction]  # in reading order
    untouched: int = 0  # the objects that are proved to meet no reaction
    is_undivided: bool = False  # since nothing could be proved about what meets what
    missed: str = ""  # what time ran out for


def reactions_in(sheet: Pattern, whole: bool, **budget: Any) -> Sheet:
    """The timeout is for the whole sheet, and the limit and the effort are for it and for each reaction."""
    if sheet.rule.grid:
        raise PatternError(f"a synthesis needs the infinite plane, and the rule {sheet.rule} has a grid")
    sheet, limits = for_proving(sheet), Limits(**budget)
    try:
        pieces = list(described(sheet, survey(sheet, limits), limits))
    except Cancelled:
        return Sheet([], missed="all the reactions")
    if not any(piece.speed for piece in pieces):
        return Sheet([])
    outcome, numbers = find_outcome(sheet, limits), None
    with suppress(Cancelled):
        numbers = None if whole else reactions_on(outcome, [piece.pattern for piece in pieces], limits)
    groups = [[pieces[number] for number in each] for each in numbers] if numbers else [pieces]
    groups = [group for group in groups if any(piece.speed for piece in group)]
    if outcome.settles_at == sheet.generation:  # ships that hit nothing are one failed synthesis
        groups = [[piece for group in groups for piece in group]]
    reactions, late = [], 0
    for group in _in_rows(groups):
        facts = _inputs(group)
        with suppress(Cancelled):
            start = reduce(operator.or_, (each.pattern for each in limits.watching(group)))
            obstacle = obstacle_in_the_past(start, limits)
            facts |= {"rewindable": obstacle is None, "obstacle": obstacle}
            its_outcome = outcome if start == sheet else find_outcome(start, limits)
            facts |= _products(its_outcome._replace(seconds_left=limits.seconds_left))
        reactions.append(Reaction(**facts))
        late += limits.is_set() and reactions[-1].generation is None
    missed = f"the outcome of {counted(late, 'reaction')}" if late else ""
    return Sheet(reactions, len(pieces) - sum(map(len, groups)), not (whole or numbers), missed)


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


def _inputs(pieces: list[Object]) -> dict[str, Any]:
    others = [each for each in pieces if each.name != "glider"]  # which may have a code for each heading
    return {
        "position": enclosing(box_of_board(each.pattern) for each in pieces)[:2],
        "gliders": len(pieces) - len(others),
        "ships": commonest_first(each.apgcode for each in others if each.apgcode and each.speed),
        "on": commonest_first(each.apgcode for each in pieces if each.apgcode and not each.speed),
        "reacting": sum(each.period is None for each in pieces),
    }


def _products(outcome: Outcome) -> dict[str, Any]:
    """It is clean if what is left is at most one thing, such as a bi-block."""
    settled, found = settlement_of(outcome), identity_of(outcome, None)
    if found.growth:
        kind = f"a {found.kind}" + (f" of period {found.period}" if found.period else "")
        return {"generation": found.generation, "name": found.name or kind}
    if settled.census is None and outcome.seconds_left < 0:
        return {}
    facts = {"generation": settled.generation, "makes": settled.census}
    if settled.ash is None or settled.parts is None:
        return facts
    if settled.generation == outcome.start.generation or (settled.ships and len(settled.parts) > 1):
        return facts | {"clean": False}  # the ships hit nothing, or something flies off
    is_one = len(settled.parts) <= 1 or len(settled.ash.envelope(settled.ash_period or 1).components()) == 1
    return facts | {"name": found.name, "clean": is_one or found.name is not None}
