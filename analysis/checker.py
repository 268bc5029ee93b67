"""Check a certificate that a Life pattern settles or grows: python checker.py FILE [--effort N].
The exit status is 0 if it is verified, 1 if it is rejected, and 2 if it is too costly or unreadable.

This file stands alone. It needs only the standard library and shares no code with the prover. The
proofs come first: read them beside docs/proof.md and docs/growth.md, which give the arguments.

A board's cells are those that differ from the background, which is dead unless the rule has B0.
"""

from __future__ import annotations

import argparse
import base64
import gc
import json
import math
import re
import sys
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from itertools import accumulate, combinations, cycle, groupby, pairwise, product
from operator import itemgetter, or_
from typing import Any, NamedTuple, TypeVar

__all__ = ["CertificateError", "CertificateTooCostly", "GrowthLaw", "Statement", "check", "read_certificate"]

MAX_FILE_BYTES = 256 << 20
_TOO_LARGE = 10**1300
_MAX_LEVEL = 4320  # a square of this level has a side of about 1,300 digits
_MAX_REMEMBERED = 1_500_000  # results, at about 500 bytes each with their squares
_BASE_ALLOWANCE, _ALLOWANCE_PER_BYTE = 120_000_000, 200

_Result = TypeVar("_Result")
_Pair = tuple[int, int]
_Pieces = list[tuple["_Board", list[_Pair]]]  # the cells and the corners of each
_Progress = Callable[[str, float], object] | None


class CertificateError(ValueError):
    """The certificate was not verified. The message names the step that failed."""


class CertificateTooCostly(CertificateError):
    """A limit was reached, which is neither acceptance nor rejection."""


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise CertificateError(complaint)


def check(certificate: Any, effort: float = 1, *, progress: _Progress = None) -> Statement | GrowthLaw:
    """Return what a certificate proves, or raise CertificateError. `effort` scales the work allowed.

    `progress` is called now and then with the step in hand and the share of the allowance spent.
    """
    work, recursion_limit = _Work(effort, progress), sys.getrecursionlimit()
    sys.setrecursionlimit(recursion_limit + 7 * _MAX_LEVEL)  # a quadtree can be thousands of levels deep
    try:
        life, start, parts, pieces = _read_claim(certificate, work)
        first, g = certificate["start"]["generation"], certificate["generation"]
        if certificate["version"] == 2:
            return _check_growth(life, start, first, g, pieces, certificate["lap"], certificate["lap_number"])
        return _check_settling(life, start, first, g, parts)
    except CertificateError as error:
        raise type(error)(f"{work.step}: {error}") from None
    except MemoryError:
        raise CertificateTooCostly(f"{work.step}: out of memory, so neither accepted nor rejected") from None
    finally:
        sys.setrecursionlimit(recursion_limit)


# The proof that a pattern settles at generation g. Time counts from g.


def _check_settling(life: _Life, start: _Board, first: int, g: int, parts: list[_Part]) -> Statement:
    _each_part_repeats(life, parts)
    groups = defaultdict(list)  # the parts of each velocity
    for part in parts:
        groups[Fraction(part.dx, part.period), Fraction(part.dy, part.period)].append(part)
    _equal_velocities_keep_apart(life, groups.values())
    separated_from = _different_velocities_pass_unharmed(life, groups.values(), g)
    previous = _the_start_gets_there(life, start, first, g, parts)
    _it_gets_there_no_sooner(life, previous, parts)
    ash = [part for part in parts if not (part.dx or part.dy)]
    population, period = sum(part.cells.population for part in parts), _ash_period(life, ash)
    ships = len(parts) - len(ash)
    return Statement(life.rule.text, first, g, population, period, separated_from, len(ash), ships)


def _each_part_repeats(life: _Life, parts: list[_Part]) -> None:
    """A period is a multiple of the background's. The least divides the rest, so rule out period / prime."""
    life.work.step = "step 1"
    for part in parts:
        _require(not (life.rule.grid and (part.dx or part.dy)), "on a grid the displacement is [0, 0]")
        multiple, odd = divmod(part.period, life.rule.background_period)
        _require(not odd, f"{part.name} has an odd period, but the background alternates")
        board, now = part.cells, 0
        for time in sorted(part.period // prime for prime in _prime_factors(life, multiple)):
            board, now = life.advance(board, part.g + now, time - now), time
            returned = board == part.cells if life.rule.grid else board.shape is part.cells.shape
            _require(not returned, f"{part.name} repeats sooner than stated, at a period of {_shown(time)}")
        repeats = life.advance(board, part.g + now, part.period - now) == part.cells.moved(part.dx, part.dy)
        _require(repeats, f"{part.name} does not repeat alone with the stated period and displacement")


def _equal_velocities_keep_apart(life: _Life, groups: Iterable[list[_Part]]) -> None:
    """Two phases occur together exactly when they agree modulo the periods' greatest common divisor."""
    life.work.step = "step 2"
    for group in groups:
        for one, other in _pairs_that_may_meet(life, group):
            if life.are_close(one.envelope(), other.envelope()):
                modulus = math.gcd(one.period, other.period)
                for residue in range(modulus):
                    close = life.are_close(one.envelope(residue, modulus), other.envelope(residue, modulus))
                    _require(not close, f"{one.name} and {other.name} move alike and come closer than 3")


def _different_velocities_pass_unharmed(life: _Life, groups: Iterable[list[_Part]], g: int) -> int:
    """Returns the first generation from which all parts stay 3 apart."""
    life.work.step = "step 3"
    meetings = [
        (time, one, other)
        for two_groups in combinations(groups, 2)
        for one, other in _pairs_that_may_meet(life, *two_groups)
        for time in _times_that_boxes_meet(life, one, other)
        if life.are_close(one.at(time), other.at(time))
    ]
    for time, simultaneous in groupby(sorted(meetings, key=itemgetter(0)), key=itemgetter(0)):
        close = list(dict.fromkeys(part for _, *pair in simultaneous for part in pair))
        together = _union(life, close, time)
        if together is None or life.advance(together, g + time, 1) != _union(life, close, time + 1):
            names = ", ".join(sorted(part.name for part in close[:4])) + ", ..." * (len(close) > 4)
            harm = "share a cell" if together is None else "disturb each other"
            raise CertificateError(f"some of {names} {harm} in generation {_shown(g + time)}")
    return g + max((time + 1 for time, _, _ in meetings), default=0)


def _the_start_gets_there(life: _Life, start: _Board, t0: int, g: int, parts: list[_Part]) -> _Board | None:
    """Returns the board at g - 1, or None if g is the start's own generation."""
    life.work.step = "step 4"
    previous = life.advance(start, t0, g - 1 - t0) if g > t0 else None
    board = start if previous is None else life.advance(previous, g - 1, 1)
    _require(board == _union(life, parts, 0), "the board in the stated generation is not the parts' union")
    return previous


def _it_gets_there_no_sooner(life: _Life, previous: _Board | None, parts: list[_Part]) -> None:
    life.work.step = "step 5"
    _require(previous is None or previous != _union(life, parts, -1), "it has settled a generation sooner")


def _union(life: _Life, parts: list[_Part], time: int) -> _Board | None:
    """The parts together at a time, or None if two share a cell."""
    union = life.union(boards := [part.at(time) for part in parts])
    return union if union.population == sum(board.population for board in boards) else None


def _ash_period(life: _Life, ash: list[_Part]) -> int:
    """The periods' least common multiple, less any factors that go because parts trade places."""
    least = math.lcm(*(periods := {part.period for part in ash}))
    for prime in {prime for period in periods for prime in _prime_factors(life, period) if len(ash) > 1}:
        divisor = prime * life.rule.background_period  # the background must repeat too
        while least % divisor == 0 and _union(life, ash, least // prime) == _union(life, ash, 0):
            least //= prime
    return least


# The proof that a pattern given at t0 grows steadily from g, which is lap n of p generations each.


def _check_growth(life: _Life, start: _Board, t0: int, g: int, pieces: _Pieces, p: int, n: int) -> GrowthLaw:
    _pieces_are_separated(life, pieces, p, n)
    _two_laps_match(life, start, t0, g, pieces, p, n)
    now, next_lap, lap_after = (_population(pieces, n + laps) for laps in range(3))
    gain, increase = next_lap - now, lap_after - 2 * next_lap + now
    degree, rate = (2, Fraction(increase, 2 * p**2)) if increase else (1, Fraction(gain, p))
    return GrowthLaw(life.rule.text, t0, g, p, degree, rate, now, gain, increase)


def _pieces_are_separated(life: _Life, pieces: _Pieces, p: int, n: int) -> None:
    """The core at a corner u is more than r = (D + 2P + 3L) / N from every piece's corners other than u."""
    life.work.step = "step 1"
    _, _, width, height = _enclosing([cells for cells, _ in pieces])
    largest = max(max(abs(x), abs(y)) for _, corners in pieces for x, y in corners)
    r = Fraction(max(width, height) + 2 * p + 3 * largest, n)
    for (i, corners), (j, others) in product(enumerate(corners for _, corners in pieces), repeat=2):
        shrink = Fraction(len(corners) - 1, len(corners))
        for ux, uy in corners:
            core = [(ux + shrink * (x - ux), uy + shrink * (y - uy)) for x, y in corners]
            rest = [corner for corner in others if corner != (ux, uy)]
            _require(_hulls_are_apart(life, core, rest, r), f"pieces[{i}] is too near pieces[{j}]")


def _two_laps_match(life: _Life, board: _Board, t0: int, g: int, pieces: _Pieces, p: int, n: int) -> None:
    """If a union of copies has their total population, then no cell is in two of them."""
    life.work.step, copies = "step 2", pieces
    _require(p % life.rule.background_period == 0, "the lap is odd, but the background alternates")
    for lap, since, generations, new_laps in ((n, t0, g - t0, n), (n + 1, g, p, 1)):
        board = life.advance(board, since, generations)
        mismatch = f"the board is not the union of the copies at lap {_shown(lap)}"
        _require(board.population == _population(pieces, lap), mismatch)
        copies = [(life.copies(cells, corners, new_laps), corners) for cells, corners in copies]
        _require(board == life.union(cells for cells, _ in copies), mismatch)


def _population(pieces: _Pieces, lap: int) -> int:
    return sum(cells.population * math.comb(lap + len(corners) - 1, lap) for cells, corners in pieces)


# What is claimed, and what is proved.


@dataclass(eq=False)
class _Part:
    life: _Life
    name: str
    cells: _Board
    g: int  # the generation in which it has those cells, which is the same for all parts
    period: int
    dx: int
    dy: int

    def at(self, time: int) -> _Board:
        laps, phase = divmod(time, self.period)
        return self.life.advance(self.cells, self.g, phase).moved(laps * self.dx, laps * self.dy)

    def envelope(self, residue: int = 0, modulus: int = 1) -> _Board:
        """Every cell occupied at times of this residue, less the velocity times the time, rounded down."""
        life, period, (shape, x, y, _, _) = self.life, self.period, self.cells
        if not (known := life.results.get(key := ("envelope", shape, residue, modulus))):
            life.work.foresee(50 * period)
            g, times, first = self.g, range(residue, period, modulus), self.at(residue)
            phases = accumulate(times, lambda cells, t: life.advance(cells, g + t, modulus), initial=first)
            timed = zip(times, phases, strict=False)
            held = (cells.moved(-x - self.dx * t // period, -y - self.dy * t // period) for t, cells in timed)
            known = life.remember(key, life.union(held), 12)
        return known.moved(x, y)

    def box(self) -> tuple[_Pair, _Pair]:
        """The ranges of x and y that, moving at the part's velocity, hold every cell within 1 of it."""
        _, x, y, width, height = self.envelope()
        return (x - 2, x + width), (y - 2, y + height)  # one more on two sides, for the envelope's rounding

    def velocity_from(self, other: _Part) -> _Pair:
        """How far this part moves, as seen from another, in the product of their periods."""
        return (
            self.dx * other.period - other.dx * self.period,
            self.dy * other.period - other.dy * self.period,
        )


@dataclass(frozen=True)
class Statement:
    """What a verified certificate of settling proves."""

    rule: str
    start_generation: int
    generation: int
    population: int
    ash_period: int
    separated_from: int
    ash_parts: int
    ship_parts: int

    def __str__(self) -> str:
        ash = f"ash of period {self.ash_period:,} in {self.ash_parts:,} part{'s' * (self.ash_parts > 1)}"
        ash = f"the whole grid repeats with period {self.ash_period:,}" if ":" in self.rule else ash
        ships = f"{self.ship_parts:,} ship{'s' * (self.ship_parts > 1)}"
        remains = " and ".join([ash] * bool(self.ash_parts) + [ships] * bool(self.ship_parts))
        apart = f" The parts stay at least 3 apart from generation {self.separated_from:,}."
        return (
            f"Under {self.rule}, the pattern given at generation {self.start_generation:,} "
            f"settles at generation {self.generation:,} with population {self.population:,}: "
            f"{remains or 'nothing is left'}.{apart if self.separated_from > self.generation else ''}"
        )


@dataclass(frozen=True)
class GrowthLaw:
    """What a verified certificate of growth proves. The rate is that of the laps' own generations."""

    rule: str
    start_generation: int
    generation: int
    lap: int
    degree: int
    rate: Fraction
    population: int
    gain: int
    gain_increase: int

    def __str__(self) -> str:
        quadratic = f" + {self.gain_increase:,} k (k - 1) / 2" if self.gain_increase else ""
        return (
            f"Under {self.rule}, the pattern given at generation {self.start_generation:,} grows for ever: "
            f"for every whole number k, generation {self.generation:,} + {self.lap:,} k "
            f"has population {self.population:,} + {self.gain:,} k{quadratic}."
        )


Growth = GrowthLaw  # as stored pickles name it


def _shown(value: str | int) -> str:
    """Make text or a number from the certificate safe and short enough to print."""
    text = ascii(value[:60]) if isinstance(value, str) else str(value)
    return text if len(text) <= 50 else text[:47] + "..."


# Counting work, and the arithmetic and geometry that the proofs use.


class _Work:
    """The one counter of work. A unit is roughly a microsecond of CPython, but is never timed."""

    def __init__(self, effort: float, progress: _Progress = None) -> None:
        self.effort, self.progress, self.step = min(effort, 1e30), progress, "format"
        self.usual, self.spent, self.next_poll = _BASE_ALLOWANCE, 0, 0.0

    @property
    def allowance(self) -> float:
        return self.effort * self.usual

    def foresee(self, units: int) -> None:
        """Give up now if work that is certain to come cannot be afforded."""
        if not units <= self.allowance - self.spent:
            least = (self.spent + units) // self.usual
            advice = "a higher effort may do" + f" (over {_shown(least)})" * (least > self.effort)
            raise CertificateTooCostly(f"too costly, so neither accepted nor rejected; {advice}")

    def spend(self, units: int) -> None:
        if self.spent + units >= self.next_poll:
            self.foresee(units)
            self.next_poll = min(self.spent + 100_000, self.allowance)
            if self.progress:
                self.progress(self.step, self.spent / max(self.allowance, 1))
        self.spent += units


def _prime_factors(life: _Life, number: int) -> set[int]:
    for divisor in range(2, math.isqrt(number) + 1):
        life.work.spend(math.isqrt(number) if divisor == 100_000 else 1)  # a hard number is paid for at once
        if number % divisor == 0:
            return {divisor} | _prime_factors(life, number // divisor)
    return {number} - {1}


def _hulls_are_apart(life: _Life, one: Sequence[Any], other: Sequence[Any], distance: Fraction) -> bool:
    """Whether two convex hulls are more than a distance apart along x, along y or across a side."""
    life.work.spend(100 + distance.numerator.bit_length() + distance.denominator.bit_length())
    sides = [*combinations(one, 2), *combinations(other, 2)]
    for a, b in [(1, 0), (0, 1), *((y0 - y1, x1 - x0) for (x0, y0), (x1, y1) in sides)]:
        ours, theirs = ([a * x + b * y for x, y in points] for points in (one, other))
        if not theirs or max(min(ours) - max(theirs), min(theirs) - max(ours)) > distance * (abs(a) + abs(b)):
            return True
    return False


def _pairs_that_may_meet(life: _Life, *groups: list[_Part]) -> Iterator[tuple[_Part, _Part]]:
    """The pairs within one group, or between two, less most of those whose boxes never meet from time 0 on.

    Seen from a second group, each box of the first sweeps out an endless lane. With one group, a lane is
    only as long as its box, and any direction serves: few patterns line up along this one.
    """
    vx, vy = groups[0][0].velocity_from(groups[1][0]) if groups[1:] else (5, 8)
    lanes = []
    for side, group in enumerate(groups if sum(map(len, groups)) > 1 else []):
        life.work.spend(10 * len(group))
        for part in group:
            corners = list(product(*part.box()))
            across, along = [x * vy - y * vx for x, y in corners], [x * vx + y * vy for x, y in corners]
            front = math.inf if groups[1:] and side == 0 else max(along)
            lanes.append((min(across), max(across), min(along), front, side, part))
    open_lanes: list[list[tuple[int, int, float, _Part]]] = [[] for _ in groups]
    for low, high, rear, front, side, part in sorted(lanes, key=itemgetter(0)):
        facing = open_lanes[side - 1] = [lane for lane in open_lanes[side - 1] if lane[0] >= low]
        life.work.spend(len(facing) // 6)
        yield from [(other, part) for _, start, end, other in facing if start <= front and rear <= end]
        open_lanes[side].append((high, rear, front, part))


def _times_that_boxes_meet(life: _Life, one: _Part, other: _Part) -> range:
    """A span that holds every time, from 0 on, at which the boxes of parts of different velocity meet."""
    axes = zip(one.box(), other.box(), one.velocity_from(other), strict=True)
    spans = [
        sorted(gap * one.period * other.period // speed for gap in (start - high, end - low))
        for (low, high), (start, end), speed in axes
        if speed
    ]
    first, last = max(0, *(span[0] for span in spans)), min(span[1] for span in spans)
    life.work.spend(15)
    life.work.foresee(5 * (last - first))
    return range(first, last + 1)


# Rules. A neighbourhood is nine bits in reading order, so bit 4 is the cell itself.


def _letters(ring: Sequence[int], turn: int, arrangements: str) -> dict[int, str]:
    """The letter of each set of live neighbours, given one arrangement for each as places round a ring.

    Turns of so many places and mirrors keep the letter. Over half the ring, the dead neighbours give it.
    """
    size, full = len(ring), sum(1 << bit for bit in ring)
    return {
        complement ^ sum(1 << ring[(mirror * int(n) + offset) % size] for n in places): letter
        for letter, *places in map(list, arrangements.split())
        for mirror, offset in product((1, -1), range(0, size, turn))
        for complement in (0, full if 2 * len(places) < size else 0)
    }


_HENSEL = (
    "_ c1 e0 c13 e02 k03 a01 i04 n15 c135 e024 k025 a012 i017 n013 y035 q015 j016 r014 "
    "c1357 e0246 k0136 a0123 i0134 n0137 y0135 q0125 j0146 r0124 t0147 w0156 z0145"
)
_LETTERS = {  # by the rule's suffix. Each ring runs clockwise from north, and _ stands for no letter.
    "": _letters((1, 2, 5, 8, 7, 6, 3, 0), 2, _HENSEL),
    "H": _letters((1, 5, 8, 7, 3, 0), 1, "_ _0 o01 m02 p03 o012 m013 p024"),
    "V": _letters((1, 5, 7, 3), 1, "_ _0 _01 _02"),
}
_MAP_CELLS = {86: range(9), 22: (7, 8, 3, 4, 5, 0, 1), 6: (1, 3, 4, 5, 7)}  # by length, in Golly's order
_CONDITIONS = "".join(f"(?:{count}(?:-?[a-z]{{1,13}})?)?" for count in range(9))
_SIDE = "([1-9][0-9]{0,17}|1000000000000000000)"
_RULE = re.compile(
    f"(?:B({_CONDITIONS})/S({_CONDITIONS})([HV]?)|MAP([A-Za-z0-9+/]+))(?::([TP]){_SIDE},{_SIDE})?"
)


def _neighbourhoods(conditions: str, suffix: str) -> Iterator[int]:
    for count, minus, letters in re.findall("([0-8])(-?)([a-z]*)", conditions):
        known = {n: letter for n, letter in _LETTERS[suffix].items() if n.bit_count() == int(count)}
        exists = known and len({*letters} & {*known.values()}) == len(letters)
        _require(exists, f"no rule of this kind has {count}{letters}")
        yield from (n for n in known if not letters or (known[n] in letters) != bool(minus))


def _fates_by_count(births: str, survivals: str, suffix: str) -> list[bool]:
    """Whether each of the 512 neighbourhoods gives a live cell."""
    alive = set(_neighbourhoods(births, suffix)) | {n | 16 for n in _neighbourhoods(survivals, suffix)}
    heeded = max(_LETTERS[suffix]) | 16
    return [n & heeded in alive for n in range(512)]


def _fates_by_map(code: str) -> list[bool]:
    """A MAP has a bit for each state of the cells that it heeds, of which the first counts the most."""
    _require(len(code) in _MAP_CELLS, "a MAP rule must have 86, 22 or 6 letters")
    bits = "".join(f"{byte:08b}" for byte in base64.b64decode(code + "=="))
    states = ("".join(str(n >> cell & 1) for cell in _MAP_CELLS[len(code)]) for n in range(512))
    return [bits[int(state, 2)] == "1" for state in states]


class _Rule:
    def __init__(self, text: str) -> None:
        if not (match := _RULE.fullmatch(text)):
            raise CertificateError("rule must be B/S, as in B3/S23 or B2/S34H, or MAP, with sides to 10^18")
        births, survivals, suffix, code, self.grid, width, height = match.groups("")
        self.text, w, h = text, int(width or 0), int(height or 0)
        self.box = _Board(_EMPTY, -(w // 2), -(h // 2), w, h)
        fates = _fates_by_map(code) if code else _fates_by_count(births, survivals, suffix)
        # The neighbourhood of bare background in each generation of its cycle. A cell differs next if its
        # fate is not that neighbourhood's, so in every table an empty neighbourhood stays empty.
        backgrounds = [0] if not fates[0] else [511] if fates[511] else [0, 511]
        self.tables = [_Table([fates[n ^ bare] != fates[bare] for n in range(512)]) for bare in backgrounds]
        self.background_period, self.cost = len(backgrounds), max(table.cost for table in self.tables)

    def tables_from(self, odd: int) -> Iterator[_Table]:
        """The table for each generation in turn. `odd` says that the first is the second of two."""
        return cycle(self.tables[::-1] if odd else self.tables)


class _Table:
    """512 fates as a decision diagram. Signals 0 and 1 are constants, and each gate adds a signal."""

    def __init__(self, fates: list[bool]) -> None:
        self.gates: dict[tuple[int, int, int], int] = {}
        self.output, self.is_life = self._signal(fates), fates == _fates_by_count("3", "23", "")
        self.cost = 3 if self.is_life else 2 + len(self.gates) // 3  # of a generation of 4,096 cells

    def _signal(self, truth_table: list[bool]) -> int:
        if len(set(truth_table)) == 1:
            return int(truth_table[0])
        half = len(truth_table) // 2
        gate = (half.bit_length() - 1, self._signal(truth_table[:half]), self._signal(truth_table[half:]))
        return self.gates.setdefault(gate, 2 + len(self.gates))

    def step(self, left: int, stride: int, wanted: int) -> int:
        """Step a bitmap. Each wanted bit of the result is the fate of the 3x3 block whose corner it is."""
        middle, right = left >> 1, left >> 2
        if self.is_life:  # Count the neighbours in binary: three above, two beside and three below.
            beside1, beside2 = left ^ right, left & right
            above1, above2 = beside1 ^ middle, beside2 | beside1 & middle
            below1, below2 = above1 >> 2 * stride, above2 >> 2 * stride
            beside1, beside2, odd = beside1 >> stride, beside2 >> stride, above1 ^ below1
            carry = above1 & below1 | odd & beside1
            two_or_three = (above2 ^ below2 ^ beside2 ^ carry) & ((above2 | below2) ^ (beside2 | carry))
            return wanted & two_or_three & (odd ^ beside1 | middle >> stride)
        inputs = [column >> row * stride for row in range(3) for column in (left, middle, right)]
        signals = [0, wanted]
        for choice, if_off, if_on in self.gates:
            signals.append(signals[if_off] ^ (signals[if_off] ^ signals[if_on]) & inputs[choice])
        return signals[self.output]


# Boards, held in a quadtree. A leaf is a 32x32 tile, in which a cell is bit x + 64 * y. The spare columns
# let tiles be moved and joined by shifting. A bit 4,096 places further on marks a wall, which stays empty.


def _rectangle(width: int, height: int, stride: int = 64) -> int:
    return int(("0" * (stride - width) + "1" * width) * height, 2)


_LEAF, _WALLS = 5, 4096
_TILE = _rectangle(32, 32) | _rectangle(32, 32) << _WALLS
_SHRINKING = [_rectangle(side, side) for side in range(62, 30, -2)]


@dataclass(eq=False, repr=False, slots=True, weakref_slot=True)
class _Square:
    """A square of side 2**level: a tile, or four quarters in reading order. Equal squares are one object."""

    level: int
    population: int
    quarters: tuple[_Square, ...]
    tile: bytes = b""


_EMPTY = _Square(0, 0, ())  # stands for an empty square of any size
_EMPTY.quarters = (_EMPTY,) * 4
_Placed = tuple[_Square, int, int]  # with its top-left corner


class _Board(NamedTuple):
    """Cells and their box. The shape is the least square that holds them from the box's top-left corner.

    So boards are equal exactly when they have the same cells, and shapes when one is the other moved.
    """

    shape: _Square = _EMPTY
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0

    @property
    def population(self) -> int:
        return self.shape.population

    def moved(self, dx: int, dy: int) -> _Board:
        return _Board(self.shape, self.x + dx, self.y + dy, self.width, self.height) if self.width else self


def _enclosing(boards: list[_Board]) -> tuple[int, int, int, int]:
    x, y = min(board.x for board in boards), min(board.y for board in boards)
    return x, y, max(b.x + b.width for b in boards) - x, max(b.y + b.height for b in boards) - y


def _level_for(*sides: int) -> int:
    return max(_LEAF, (max(sides) - 1).bit_length())


def _placed(quarters: Iterable[_Square], half: int, x: int = 0, y: int = 0) -> list[_Placed]:
    nw, ne, sw, se = quarters
    return [(nw, x, y), (ne, x + half, y), (sw, x, y + half), (se, x + half, y + half)]


class _Life:
    """Operations on boards under one rule, with Gosper's hashlife to advance them."""

    def __init__(self, rule: _Rule, work: _Work) -> None:
        self.rule, self.work, self.room = rule, work, _MAX_REMEMBERED
        self.squares: dict[object, _Square] = {b"": _EMPTY, _EMPTY.quarters: _EMPTY}
        self.results: dict[object, Any] = {}

    def remember(self, key: tuple[object, ...], result: _Result, cost: int) -> _Result:
        """Pay for a result and keep it. When room runs out, all results go, and then the unused squares."""
        self.work.spend(cost)
        self.room -= 1
        if self.room < 0:
            self.results.clear()
            in_use = weakref.WeakSet(self.squares.values())
            self.squares, self.room = {b"": _EMPTY}, _MAX_REMEMBERED
            self.squares.update((square.tile or square.quarters, square) for square in in_use)
            self.work.foresee(40 * len(in_use))  # so the allowance bounds the memory too
        self.results[key] = result
        return result

    def leaf(self, bits: int) -> _Square:
        tile = bits.to_bytes((bits.bit_length() + 7) // 8, "little")
        return self.squares.setdefault(tile, _Square(_LEAF, bits.bit_count(), (), tile))

    def join(self, level: int, nw: _Square, ne: _Square, sw: _Square, se: _Square) -> _Square:
        if not (square := self.squares.get(quarters := (nw, ne, sw, se))):
            population = nw.population + ne.population + sw.population + se.population
            square = self.squares[quarters] = _Square(level, population, quarters)
        return square

    def draw(self, placed: Iterable[_Placed], left: int, top: int, level: int) -> _Square:
        """The cells of some squares that lie in a frame of this level: a move, a union and a crop in one."""
        side, pending, seen = 1 << level, list(placed), []
        for square, x, y in pending:
            size = 1 << square.level
            if square.population and -size < x - left < side and -size < y - top < side:
                if size > side:
                    pending += _placed(square.quarters, size >> 1, x, y)
                else:
                    seen.append((square, x - left, y - top))
        self.work.spend(1 + len(pending) * (64 + level) // 128)  # deep levels have long coordinates
        if not seen or (seen == [(seen[0][0], 0, 0)] and seen[0][0].level == level):
            return seen[0][0] if seen else _EMPTY
        if known := self.results.get(key := ("draw", level, *seen)):
            return known  # type: ignore[no-any-return]
        self.room -= len(seen) * (128 + level) // 512
        if level > _LEAF:
            quarters = [self.draw(seen, x, y, level - 1) for y in (0, side // 2) for x in (0, side // 2)]
            return self.remember(key, self.join(level, *quarters), 6)
        bits = reduce(or_, (int.from_bytes(s.tile, "little") << x + 32 + 64 * (y + 32) for s, x, y in seen))
        return self.remember(key, self.leaf(bits >> 32 + 64 * 32 & _TILE), 6)

    def _box(self, square: _Square) -> _Board:
        """A board without a shape, which has the box round a square's cells."""
        if known := self.results.get(key := ("box", square)):
            return known  # type: ignore[no-any-return]
        if square.level > _LEAF:
            quarters = _placed(square.quarters, 1 << square.level - 1)
            boxes = [self._box(part).moved(x, y) for part, x, y in quarters if part.population]
            return self.remember(key, _Board(_EMPTY, *_enclosing(boxes)), 12)
        bits = int.from_bytes(square.tile, "little")
        columns = reduce(or_, (bits >> 64 * y & 2**32 - 1 for y in range(32)))
        x, y = (columns & -columns).bit_length() - 1, (bits & -bits).bit_length() // 64
        box = _Board(_EMPTY, x, y, columns.bit_length() - x, bits.bit_length() // 64 + 1 - y)
        return self.remember(key, box, 12)

    def _future(
        self, level: int, odd: int, time: int, nw: _Square, ne: _Square, sw: _Square, se: _Square
    ) -> _Square:
        """The centre of four squares, at most half their side in generations later. a to p are a 4x4 grid."""
        if known := self.results.get(key := (odd, time, nw, ne, sw, se)):
            return known  # type: ignore[no-any-return]
        if level == _LEAF:
            return self.remember(key, self._leaf_future(odd, time, nw, ne, sw, se), 10)
        a, b, e, f, c, d, g, h, i, j, m, n, k, q, o, p = nw.quarters + ne.quarters + sw.quarters + se.quarters
        if not time or nw is ne is sw is se is _EMPTY:
            return self.remember(key, self.join(level, f, g, j, k), 2)
        # A whole stride or none comes first, so that each level meets only three lengths of jump.
        # It is even, so the rest of the jump begins with the same table.
        future, s, t = self._future, level - 1, 1 << level - 2 if time > 1 << level - 2 else 0
        a, b, c = future(s, odd, t, a, b, e, f), future(s, odd, t, b, c, f, g), future(s, odd, t, c, d, g, h)
        e, f, g = future(s, odd, t, e, f, i, j), future(s, odd, t, f, g, j, k), future(s, odd, t, g, h, k, q)
        i, j, k = future(s, odd, t, i, j, m, n), future(s, odd, t, j, k, n, o), future(s, odd, t, k, q, o, p)
        nw, ne = future(s, odd, time - t, a, b, e, f), future(s, odd, time - t, b, c, f, g)
        sw, se = future(s, odd, time - t, e, f, i, j), future(s, odd, time - t, f, g, j, k)
        return self.remember(key, self.join(level, nw, ne, sw, se), 10)

    def _leaf_future(self, odd: int, generations: int, *leaves: _Square) -> _Square:
        nw, ne, sw, se = [int.from_bytes(leaf.tile, "little") for leaf in leaves]
        bits = earlier = nw | ne << 32 | (sw | se << 32) << 32 * 64
        walls, time, tables = bits >> _WALLS, 0, self.rule.tables_from(odd)
        for time, known in enumerate(_SHRINKING[:generations], 1):  # each step moves all by (-1, -1)
            bits = next(tables).step(bits, 64, known & ~(walls >> 65 * time) if walls else known)
            if time % 2 == generations % 2 == 0:
                if bits == earlier >> 2 * 65 & known:
                    break  # the known cells have period 2, so the centre will be the same at the end
                earlier = bits
        self.work.spend(time * self.rule.cost)
        return self.leaf((bits >> 65 * (16 - time) | walls >> 65 * 16 << _WALLS) & _TILE)

    def _jump(self, board: _Board, x: int, y: int, level: int, odd: int, generations: int) -> _Square:
        """What a board leaves in a frame, at most half the frame's side in generations later."""
        around = self.draw([board[:3]], x - 2**level // 2, y - 2**level // 2, level + 1)
        return self._future(level, odd, generations, *around.quarters)

    def board(self, square: _Square, x: int, y: int) -> _Board:
        """The cells of a square whose top-left corner is at (x, y)."""
        _, left, top, width, height = self._box(square) if square.population else _Board()
        shape = self.draw([(square, 0, 0)], left, top, _level_for(width, height))
        return _Board(shape, left, top, width, height).moved(x, y)

    def from_rle(self, rle: str) -> _Board:
        tiles: dict[str, int] = defaultdict(int)  # numbers as keys could be chosen to collide
        x = y = 0
        for run in re.finditer(r"([0-9]*)(b+|o+|\$)", rle):
            length = int(run[1] or 1) + len(run[2]) - 1
            if run[2][0] == "o":
                self.work.spend(3 + length // 32 * 100)
                for left in range(x - x % 32, x + length, 32):
                    row = (1 << min(x + length - left, 32)) - (1 << max(x - left, 0))
                    tiles[f"{left:x} {y - y % 32:x}"] |= row << y % 32 * 64
            x, y = (0, y + length) if run[2] == "$" else (x + length, y)
        return self.union(self.board(self.leaf(tiles[at]), *(int(n, 16) for n in at.split())) for at in tiles)

    def union(self, boards: Iterable[_Board]) -> _Board:
        boards = [board for board in boards if board.population]
        x, y, width, height = _enclosing(boards or [_Board()])
        shape = self.draw([board[:3] for board in boards], x, y, _level_for(width, height))
        return _Board(shape, x, y, width, height)

    def copies(self, board: _Board, corners: list[_Pair], laps: int) -> _Board:
        """The union of a board's copies at every sum of `laps` corners, built by doubling."""
        done = 0
        while done < laps:
            # Any sum of done + more corners uses one of them at least `more` times.
            more = min(done // max(len(corners) - 1, 1) + 1, laps - done)
            board, done = self.union(board.moved(more * dx, more * dy) for dx, dy in corners), done + more
        return board

    def _tiled(self, board: _Board, dx: int, dy: int, columns: int, rows: int) -> _Board:
        row = self.copies(board, [(0, 0), (dx, 0)], columns - 1)
        return self.copies(row, [(0, 0), (0, dy)], rows - 1)

    def are_close(self, one: _Board, other: _Board) -> bool:
        """Whether two boards have cells less than 3 apart."""
        one, other = (one, other) if one.shape.level <= other.shape.level else (other, one)
        self.work.spend(8)
        if not (reach := self.results.get(key := ("reach", one.shape))):  # each cell grown to 5x5
            reach = self.remember(key, self._tiled(one, 1, 1, 5, 5).shape, 12)
        near = self.draw([other[:3]], one.x - 2, one.y - 2, reach.level)
        both = self.draw([(reach, 0, 0), (near, 0, 0)], 0, 0, reach.level)
        return both.population < reach.population + near.population

    def advance(self, board: _Board, since: int, generations: int) -> _Board:
        """What the board of generation `since` becomes, so many generations later."""
        if not (generations and board.population):
            return board
        odd = since % self.rule.background_period
        if self.rule.grid:
            return self._advance_on_grid(board, odd, generations)
        if not (later := self.results.get(key := ("later", board.shape, odd, generations))):
            # The frame holds all that light can reach, and is aligned so that different jumps share results.
            level = _level_for(board.width + 2 * generations, board.height + 2 * generations)
            x, y = board.x - generations >> level << level, board.y - generations >> level << level
            square = self._jump(board, x, y, level + 1, odd, generations)
            later = self.remember(key, self.board(square, x - board.x, y - board.y), 12)
        return later.moved(board.x, board.y)

    def _advance_on_grid(self, board: _Board, odd: int, generations: int) -> _Board:
        _, left, top, width, height = self.rule.box
        while generations and board.population:
            if (width + 32) * height <= min(2**15 + 256 * board.population * (generations <= 2**17), 2**26):
                return self._advance_as_bitmap(board, odd, generations)
            level = _level_for(width, height, 0 if self.rule.grid == "T" else 2 * generations)
            self.work.foresee(100 * (generations >> level))
            span = min(generations, 1 << level - 1)  # even, unless it is the last
            if self.rule.grid == "T":  # a torus runs as a plane that is tiled with it
                x, y, reach = -span // width * width, -span // height * height, (1 << level) + span
                columns, rows = (reach - x) // width + 1, (reach - y) // height + 1
                board = self._tiled(board.moved(x, y), width, height, columns, rows)
            else:  # a bounded plane runs as a plane with a wall round it
                corner = _Board(self.leaf(1 << _WALLS), left - 1, top - 1, 1, 1)
                top_and_bottom = self._tiled(corner, 1, height + 1, width + 2, 2)
                board = self.union([board, top_and_bottom, self._tiled(corner, width + 1, 1, 2, height + 2)])
            # One frame has the grid's top-left corner and the next its bottom-right, which leaves the grid.
            x, y = left + width - (1 << level), top + height - (1 << level)
            square = self.draw([(self._jump(board, left, top, level, odd, span), left, top)], x, y, level)
            board, generations = self.board(square, x, y), generations - span
        return board

    def _advance_as_bitmap(self, board: _Board, odd: int, generations: int) -> _Board:
        """A small or crowded grid is faster as one integer, with spare columns for its rim."""
        rule, (_, left, top, width, height) = self.rule, self.rule.box
        stride, placed = (width + 33) // 32 * 32, [board.moved(-left, -top)[:3]]
        cost = rule.cost + rule.cost * stride * height // 4096
        self.work.foresee(cost * generations)
        tiles = [[self.draw(placed, x, y, _LEAF) for x in range(0, stride, 32)] for y in range(0, height, 32)]
        rows = (t.tile[n : n + 4].ljust(4, b"\0") for band in tiles for n in range(0, 256, 8) for t in band)
        bits = int.from_bytes(b"".join(rows), "little")
        inside, column, row = _rectangle(width, height, stride), _rectangle(1, height, stride), 2**stride - 1
        for _, table in zip(range(generations), rule.tables_from(odd), strict=False):
            self.work.spend(cost)
            if rule.grid == "T":
                bits = bits << 1 | (bits & column) << width + 1 | bits >> width - 1 & column
                bits = bits >> (height - 1) * stride | bits << stride | (bits & row) << (height + 1) * stride
            bits = table.step(bits if rule.grid == "T" else bits << stride + 1, stride, inside)
        cells = f"{bits:b}"[::-1].replace("0", "b").replace("1", "o")
        return self.from_rle(re.sub(f"(.{{{stride}}})", r"\1$", cells)).moved(left, top)


# The grammar. A form is a type, the forms of an object by key, or a tuple that describes a list:
# the form of its items, and then the lengths that it may have.
_RUNS, _SQUARE = {"x": int, "y": int, "rle": str}, {"x": int, "y": int, "square": int}
_TIME, _MOTION = {"generation": int}, {"period": int, "displacement": (int, 2)}
_COMMON = {"format": str, "version": int, "rule": str, "start": _RUNS | _TIME} | _TIME
_VERSIONS: dict[int, object] = {
    1: _COMMON | {"parts": (_RUNS | _MOTION,)},
    2: _COMMON | {"lap": int, "lap_number": int, "pieces": (_RUNS | {"corners": ((int, 2), 1, 2, 3)},)},
    3: _COMMON | {"start": _SQUARE | _TIME, "parts": (_SQUARE | _MOTION,), "squares": (_Square,)},
}


def read_certificate(data: bytes) -> object:
    """Parse JSON. Raises ValueError if it is not JSON, and CertificateError if no certificate is like it."""

    def mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
        for key, next_key in pairwise(sorted(key for key, _ in pairs)):
            _require(key != next_key, f"format: the key {_shown(key)} is given twice")
        return dict(pairs)

    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    try:
        text = data.decode(json.detect_encoding(data))
        bare = re.sub(r'"(?:[^"\\]++|\\.)*+"?', "", text)  # without its strings
        depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.sub(r"[^][{}]++", "", bare))
        _require(all(depth <= 20 for depth in depths), "format: nested too deeply")
        _require(not re.search("(?<![0-9])[0-9]{1301}", bare), "format: a number is over 1,300 digits")
        if constant := re.search("NaN|Infinity", bare):  # which Python would accept
            raise ValueError(f"not JSON: {constant[0]} is not a JSON value")
        return json.loads(text, object_pairs_hook=mapping)
    except (UnicodeDecodeError, json.JSONDecodeError) as error:
        raise ValueError(f"not JSON: {error}") from None


def _require_form(value: Any, form: object, name: str) -> None:
    if isinstance(form, dict):
        _require(isinstance(value, dict), f"{name} must be an object")
        for key in form | value:
            _require(key in form, f"{name} has an unknown key {_shown(key) if isinstance(key, str) else ''}")
            _require(key in value, f"{name} lacks the key '{key}'")
            _require_form(value[key], form[key], f"{name}.{key}".removeprefix("the certificate."))
    elif isinstance(form, tuple):
        _require(isinstance(value, list), f"{name} must be a list")
        _require(not form[1:] or len(value) in form[1:], f"{name} has too few or too many items")
        for index, item in enumerate(value):
            _require_form(item, form[0], f"{name}[{index}]")
    elif form is int:
        _require(type(value) is int and abs(value) < _TOO_LARGE, f"{name} must be an integer below 10^1300")
    elif form is _Square and isinstance(value, list):
        _require_form(value, (int, 5), name)
    else:
        _require(isinstance(value, str), f"{name} must be a string{' or a list' * (form is _Square)}")


def _read_squares(life: _Life, entries: list[Any]) -> list[_Square]:
    """Version 3's squares, by number. One that is smaller than a tile lies in a tile's top-left corner."""
    squares, levels = [_EMPTY], [0, *(3 if isinstance(entry, str) else entry[0] for entry in entries)]
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, str):
            _require(re.fullmatch(r"([.*]{0,8}\$){0,7}[.*]{0,8}\$?", entry), f"square {number} is not 8x8")
            rows = (row.replace(".", "0").replace("*", "1").ljust(64, "0") for row in entry.split("$"))
            squares.append(life.leaf(int("".join(rows)[::-1], 2)))
        else:
            level, *quarters = entry
            _require(4 <= level <= _MAX_LEVEL, f"square {number} must have a level from 4 to {_MAX_LEVEL:,}")
            fits = all(n == 0 or (0 < n < number and levels[n] == level - 1) for n in quarters)
            _require(fits, f"square {number} must be made of earlier squares of level {level - 1}")
            placed = _placed([squares[n] for n in quarters], 1 << level - 1)
            squares.append(life.draw(placed, 0, 0, max(level, _LEAF)))
    return squares


def _read_claim(certificate: Any, work: _Work) -> tuple[_Life, _Board, list[_Part], _Pieces]:
    version = certificate.get("version") if isinstance(certificate, dict) else None
    _require(type(version) is not int or version in _VERSIONS, "this checker reads only versions 1 to 3")
    _require_form(certificate, _VERSIONS[version if type(version) is int else 1], "the certificate")
    _require(certificate["format"] == "hashlife-certificate", "format must be 'hashlife-certificate'")
    work.usual += _ALLOWANCE_PER_BYTE * len(json.dumps(certificate))
    life = _Life(rule := _Rule(certificate["rule"]), work)
    squares, from_rle = _read_squares(life, certificate.get("squares", [])), cache(life.from_rle)

    def read_board(entry: dict[str, Any], name: str) -> _Board:
        if version == 3:
            _require(0 <= entry["square"] < len(squares), f"{name}.square does not exist")
            board = life.board(squares[entry["square"]], entry["x"], entry["y"])
        else:
            is_rle = re.fullmatch(r"(?:(?:[1-9][0-9]{0,1299}+)?+[bo$])*+!", entry["rle"])
            _require(is_rle, f"{name}.rle must be runs of b, o and $ that end with !")
            board = from_rle(entry["rle"]).moved(entry["x"], entry["y"])
        _require(board.population or name == "start", f"{name} must have a live cell")
        _require(not rule.grid or _enclosing([rule.box, board]) == rule.box[1:], "a cell lies off the grid")
        return board

    g = certificate["generation"]
    _require(certificate["start"]["generation"] <= g, "generation precedes the start")
    start, parts, pieces = read_board(certificate["start"], "start"), [], []
    for index, entry in enumerate(certificate.get("parts", [])):
        _require(not (index and (rule.grid or version == 3)), "the whole board must be one part")
        _require(entry["period"] >= 1, f"parts[{index}].period must be at least 1")
        board = read_board(entry, name := f"parts[{index}]")
        parts.append(_Part(life, name, board, g, entry["period"], *entry["displacement"]))
    for index, entry in enumerate(certificate.get("pieces", [])):
        name, corners = f"pieces[{index}]", [(dx, dy) for dx, dy in entry["corners"]]
        _require(len(set(corners)) == len(corners), f"{name} has a corner twice")
        pieces.append((read_board(entry, name), corners))
    if version == 2:
        _require(min(certificate["lap"], certificate["lap_number"]) >= 1, "lap and lap_number start from 1")
        _require(any(corners[1:] for _, corners in pieces), "growth needs a piece with two or three corners")
        _require(not rule.grid, "nothing grows for ever on a grid")
        work.foresee(100 * len(pieces) ** 2)
    return life, start, parts, pieces


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", metavar="FILE", help="the certificate, in JSON")
    parser.add_argument("--effort", metavar="N", type=float, default=1, help="allow N times the usual work")
    arguments = parser.parse_args()
    if not arguments.effort > 0:
        parser.error("--effort must be greater than 0")
    gc.disable()  # squares form no cycles, and looking for some would take a sixth of the time
    try:
        with open(arguments.file, "rb") as file:
            certificate = read_certificate(file.read(MAX_FILE_BYTES + 1))
        print(f"Verified. {check(certificate, arguments.effort)}")
    except CertificateTooCostly as error:
        parser.exit(2, f"Not checked: {error}\n")
    except CertificateError as error:
        parser.exit(1, f"Rejected: {error}\n")
    except (OSError, ValueError, MemoryError) as error:
        parser.exit(2, f"Cannot read the certificate: {str(error) or 'out of memory'}\n")
    except KeyboardInterrupt:
        parser.exit(130, "Interrupted.\n")


if __name__ == "__main__":
    _main()
