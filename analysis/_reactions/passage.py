"""Follows one input through a conduit. Times count from its arrival."""

from collections import deque
from typing import NamedTuple

from hashlife._internal import grown
from hashlife._support.text import listed, shortened
from hashlife.analysis._budget.history import History
from hashlife.analysis._budget.limits import Meter, OutOfBudget
from hashlife.analysis._objects.apgcode import apgcode_of
from hashlife.analysis._objects.census import commonest_first
from hashlife.analysis._objects.names import name_under
from hashlife.analysis._objects.separating import objects_in
from hashlife.analysis._proof.parts import Placed, board_at
from hashlife.analysis._reactions.arrival import Arrival, NoConduit, proof_for
from hashlife.analysis._reactions.herschels import Herschel, herschels_to_take
from hashlife.analysis._results.wording import census_in_words

NOT_PROVED = "not proved"
_MOST_WRECKS = 12  # choices of Herschels to take that may fail in a row
_LONGEST_WATCH = 4096  # generations, of a board that never settles
_MOST_NAMED = 3


class Passage(NamedTuple):
    """From time `ends`, the board is only the ash and the ships, which never come close again."""

    history: History
    herschels: list[Herschel]  # that were taken away
    ships: list[Placed]
    ends: int
    destroyed: list[Placed]
    left_over: list[Placed]
    grows: bool = False

    @property
    def is_clean(self) -> bool:
        return not (self.grows or self.destroyed or self.left_over)


def passage_of(arrival: Arrival, meter: Meter) -> Passage:
    """A Herschel may be only a stage on the way, so each is left in place if the conduit still works then."""
    waiting, wrecks, best = deque([tuple[Herschel, ...]()]), list[Passage](), None
    while waiting and len(wrecks) < _MOST_WRECKS:
        passage = _followed(arrival, kept := waiting.popleft(), meter)
        if passage.is_clean:
            waiting, wrecks, best = deque(), [], passage
        else:
            wrecks.append(passage)
        if not (best and (passage.destroyed or passage.grows)):
            waiting += [(*kept, each) for each in passage.herschels if not kept or each > kept[-1]]
    if best is None:
        mildest = min(wrecks, key=lambda each: (each.grows, len(each.destroyed) + len(each.left_over)))
        doubt = f"{NOT_PROVED}: in the best of {len(wrecks)} ways of taking its Herschels away, " * bool(
            waiting
        )
        raise NoConduit(doubt + _damage(mildest, meter))
    return best


def _followed(arrival: Arrival, kept: tuple[Herschel, ...], meter: Meter) -> Passage:
    """Takes away each Herschel that is not kept, until the board needs no more of that."""
    history, taken, time = History(board := arrival.board, is_counted_exactly=True), list[Herschel](), 0
    while True:
        try:
            passage, stop = _left_alone(arrival, history, taken, time, meter), None
        except OutOfBudget as error:  # a Herschel's wreck need not be proved, if it is taken in time
            passage, stop = None, error
        if passage and passage.is_clean:
            return passage
        end = passage.ends if passage and not passage.grows else time + _LONGEST_WATCH
        herschel = next(
            (each for each in herschels_to_take(history, time, end, meter) if each not in kept), None
        )
        if herschel is None:
            if stop:
                raise stop
            assert passage
            return passage
        taken, time = [*taken, herschel], herschel.taken_at
        board = history.board_at(time, meter) - herschel.body(board.rule)
        history.rewrite(board)


def _left_alone(
    arrival: Arrival, history: History, taken: list[Herschel], time: int, meter: Meter
) -> Passage:
    if (proof := proof_for(history.board_at(time, meter), meter.limits)) is None:
        return Passage(history, taken, [], time, [], [], grows=True)
    parts = [part.after(-time - proof.split_at, meter) for part in proof.parts]
    ships = [part for part in parts if part.cycle.motion.moves]
    before, after = (set(objects_in(each, meter.limits)) for each in (arrival.ash, set(parts) - set(ships)))
    return Passage(history, taken, ships, time + proof.separated, _only(before, after), _only(after, before))


def _only(objects: set[Placed], others: set[Placed]) -> list[Placed]:
    """Those that the others lack, in reading order. Equal shapes need not share a cycle."""
    places = {(cycle.shape, x, y) for cycle, x, y in others}
    lacking = (each for each in objects if (each.cycle.shape, each.x, each.y) not in places)
    return sorted(lacking, key=lambda each: (each.y, each.x))


def name_of(each: Placed, meter: Meter) -> str:
    code = apgcode_of(each.cycle, meter.limits)
    return name_under(each.cycle.rule, code) or code


def _damage(wreck: Passage, meter: Meter) -> str:
    def in_words(objects: list[Placed]) -> str:
        if len(objects) <= _MOST_NAMED:
            return listed(
                [f"the {shortened(name_of(each, meter))} at {each.box_at(0)[:2]}" for each in objects]
            )
        codes = commonest_first(apgcode_of(each.cycle, meter.limits) for each in objects)
        return census_in_words(codes, wreck.history.start.rule)

    harms = {"destroys {}": wreck.destroyed, "leaves {} over": wreck.left_over}
    words = ", and ".join(harm.format(in_words(objects)) for harm, objects in harms.items() if objects)
    return f"the input {words or 'makes it grow for ever'}"


def flies_free_from(ship: Placed, passage: Passage, meter: Meter) -> int:
    """The first time from which it is on the board, and neither it nor the rest disturbs the other."""
    stretches = [(0, passage.ends)]
    while stretches:
        first, end = stretches.pop()
        board = passage.history.board_at(first, meter)
        cells = board_at([ship], first, board)
        is_there = cells <= board
        # Nothing travels faster than a cell a generation.
        if (
            is_there
            and board.population_in(*grown(ship.box_at(first), 2 * (end - first))) == cells.population
        ):
            continue
        if end - first > 1:
            stretches += [(first, middle := (first + end) // 2), (middle, end)]
        elif not is_there:
            return end
        else:
            others, later = (board - cells).advance(1), cells.advance(1)
            if others & later or board.advance(1) != others | later:
                return end
    return 0
