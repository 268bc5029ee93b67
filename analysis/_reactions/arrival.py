"""Tells a conduit's input from its ash, and goes to the time at which the two meet."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hashlife import Pattern
from hashlife._internal import Law, shape_of
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import Limits, Meter, OutOfBudget, PastTheLimit
from hashlife.analysis._growth.form import Form
from hashlife.analysis._objects.separating import objects_in
from hashlife.analysis._objects.survey import survey
from hashlife.analysis._proof.cycles import find_cycle
from hashlife.analysis._proof.encounters import Encounters
from hashlife.analysis._proof.outcome import Stop, find_outcome
from hashlife.analysis._proof.parts import Placed, Proof, board_at
from hashlife.analysis._proof.splitting import Splitter
from hashlife.analysis._reactions.herschels import Herschel, herschels_on

_MOST_CANDIDATES = 16  # since an oscillator of the ash may have gliders and Herschels of its own
_LONGEST_PERIOD, _WORK_FOR_A_SLOW_SHIP = 4096, 1_000_000
_GAPS = (32, 16, 8, 4, 2)  # within a ship


class NoConduit(Exception):
    """Its text is the reason."""


class Arrival(NamedTuple):
    """The ash and the input at time 0, when a ship first disturbs the ash or a Herschel has its shape."""

    board: Pattern
    ash: list[Placed]
    input: Placed | Herschel
    generation: int  # the board's own, unless a Herschel had its shape before generation 0


def proof_for(board: Pattern, limits: Limits) -> Proof | None:
    """Its parts, or None if it is proved to grow. Raises `OutOfBudget` for anything else."""
    if limits.is_past(board.generation):
        raise PastTheLimit
    fate = find_outcome(board, limits).fate
    if isinstance(fate, Proof):
        return fate
    if isinstance(fate, Form):
        return None
    raise OutOfBudget(fate.cause if isinstance(fate, Stop) else "size")


def arrival_in(pattern: Pattern, meter: Meter) -> Arrival:
    candidates = list(_candidates(pattern, meter))
    for candidate in candidates[:_MOST_CANDIDATES]:
        if (ash := _ash_beside(candidate, pattern, meter)) is None:
            continue
        if not ash:
            raise NoConduit("there is no ash for the input to meet")
        if isinstance(candidate, Herschel):
            time, arrived = candidate.time, candidate._replace(time=0)
            return _arrival([part.after(time, meter) for part in ash], arrived, pattern, time)
        if (harm := Encounters([*ash, candidate], 0, meter).ahead().harm) is None:
            raise NoConduit("the ship never disturbs the ash")
        return _arrival(
            [part.after(harm, meter) for part in ash], candidate.after(harm, meter), pattern, harm
        )
    if len(candidates) == 1:
        raise NoConduit("there is no single input, as more is active than the one ship or Herschel")
    raise NoConduit(f"there is no single input, as it has {len(candidates) or 'no'} ships or Herschels")


def _arrival(ash: list[Placed], input: Placed | Herschel, pattern: Pattern, time: int) -> Arrival:
    generation = pattern.generation + time
    like = pattern.replace(generation=max(generation, 0))
    return Arrival(board_at(ash, 0, like) | _cells_of(input, like), ash, input, generation)


def _candidates(pattern: Pattern, meter: Meter) -> Iterator[Placed | Herschel]:
    """Most conduits for a ship have only short periods, and need no survey."""
    parts = Splitter(Law.of(pattern), meter).split(costs.flattened(pattern, meter))
    if parts is None or sum(part.cycle.motion.moves for part in parts) > 1:
        yield from (herschels := herschels_on(pattern))
        parts, reacting = survey(pattern, meter.limits)
        if reacting and not herschels and not any(part.cycle.motion.moves for part in parts):
            parts = _slow_ship(pattern, meter.limits)
    yield from objects_in((part for part in parts if part.cycle.motion.moves), meter.limits)


def _slow_ship(pattern: Pattern, limits: Limits) -> list[Placed]:
    """A survey misses a ship of long period that soon meets something, so what lies together is run alone."""
    law, meter = Law.of(pattern), Meter(limits, _WORK_FOR_A_SLOW_SHIP)
    with suppress(OutOfBudget):
        for group in dict.fromkeys(each for gap in _GAPS for each in pattern.components(gap)):
            left, top, tiles = costs.flattened(group, meter)[0]
            x, y, shape = shape_of(tiles.cells())
            if (cycle := find_cycle(shape, law, _LONGEST_PERIOD, meter)) and cycle.motion.moves:
                return [Placed(cycle, left + x, top + y)]
    return []


def _cells_of(input: Placed | Herschel, like: Pattern) -> Pattern:
    """At time 0."""
    if isinstance(input, Placed):
        return board_at([input], 0, like)
    return input.cells(like.rule).advance(-input.time).replace(generation=like.generation)


def _ash_beside(input: Placed | Herschel, pattern: Pattern, meter: Meter) -> list[Placed] | None:
    """The other cells as parts, if they are ash but for what dies by itself and touches nothing."""
    rest = pattern - (cells := _cells_of(input, pattern))
    proof = proof_for(rest, meter.limits)
    if proof is None or any(part.cycle.motion.moves for part in proof.parts):
        return None
    ash = [part.after(-proof.split_at, meter) for part in proof.parts]
    if proof.settles:
        tidy = board_at(ash, 0, pattern)
        ghosts = proof_for(tidy ^ rest, meter.limits)
        if ghosts is None or ghosts.parts:
            return None
        with_ghosts, without = (
            each.advance(proof.settles, cancel=meter.limits) for each in (pattern, tidy | cells)
        )
        if with_ghosts != without:
            return None
    if isinstance(input, Herschel) and input.time:
        earlier = board_at(ash, input.time, pattern) | input.cells(pattern.rule)
        return ash if earlier.advance(-input.time) == board_at(ash, 0, pattern) | cells else None
    return ash
