"""Check a certificate that a Life pattern settles or grows: python checker.py FILE [--effort N].

This file stands alone. It needs only the standard library and shares no code with the prover.
The proofs come first: read them beside docs/proof.md and docs/growth.md, which give the grammar and
the arguments. The rest of the file operates on boards and reads certificates.
"""

from __future__ import annotations

import argparse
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
from itertools import accumulate, combinations, groupby, pairwise, product
from typing import Any, NamedTuple, NoReturn, TypeVar

__all__ = ["CertificateError", "CertificateTooCostly", "Statement", "check", "read_certificate"]

MAX_FILE_BYTES = 256 << 20
_MAX_DIGITS = 1300
_MAX_LEVEL = 4320  # a square of this level has a side of about 1,300 digits
_MAX_REMEMBERED = 1_500_000  # results, at about 500 bytes each with their squares
_BASE_ALLOWANCE, _ALLOWANCE_PER_BYTE = 120_000_000, 200

_Pair = tuple[int, int]
_Progress = Callable[[str, float], object] | None


class CertificateError(ValueError):
    """The certificate was not verified. The message names the step that failed."""


class CertificateTooCostly(CertificateError):
    """A limit was reached, which is neither acceptance nor rejection."""


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise CertificateError(complaint)


def check(certificate: object, effort: float = 1, *, progress: _Progress = None) -> Statement | Growth:
    """Return what a certificate proves, or raise CertificateError. `effort` scales the work allowed.

    `progress` is called now and then with the step in hand and the share of the allowance spent.
    """
    work, recursion_limit, collecting = _Work(effort, progress), sys.getrecursionlimit(), gc.isenabled()
    gc.disable()  # squares form no cycles, and looking for some would take a sixth of the time
    sys.setrecursionlimit(recursion_limit + 7 * _MAX_LEVEL)  # a quadtree can be thousands of levels deep
    try:
        claim, parts, growth = _read_claim(certificate, work)
        return _check_growth(claim, *growth) if growth else _check_settling(claim, parts)
    except CertificateError as error:
        raise type(error)(f"{work.step}: {error}") from None
    except MemoryError:
        raise CertificateTooCostly(f"{work.step}: out of memory, so neither accepted nor rejected") from None
    finally:
        sys.setrecursionlimit(recursion_limit)
        if collecting:
            gc.enable()


# The proof that a pattern settles at generation g. Time counts from g.


def _check_settling(claim: _Claim, parts: list[_Part]) -> Statement:
    life, _, first, g = claim
    _each_part_repeats(life, parts)
    fleets = defaultdict(list)  # the parts of each velocity
    for part in parts:
        fleets[Fraction(part.dx, part.period), Fraction(part.dy, part.period)].append(part)
    _equal_velocities_keep_apart(life, fleets.values())
    separated_from = _different_velocities_pass_unharmed(life, fleets.values(), g)
    previous = _the_start_gets_there(claim, parts)
    _it_gets_there_no_sooner(claim, parts, previous)
    ash = [part for part in parts if not (part.dx or part.dy)]
    population, period = sum(part.at(0).population for part in parts), _ash_period(life, ash)
    ships = len(parts) - len(ash)
    return Statement(life.rule.text, first, g, population, period, separated_from, len(ash), ships)


def _each_part_repeats(life: _Life, parts: list[_Part]) -> None:
    """A least period divides every other period, so it is enough to rule out period / prime."""
    life.work.step = "step 1"
    for part in parts:
        first = part.phase(0)
        _require(not (life.rule.grid and (part.dx or part.dy)), "on a grid the displacement is [0, 0]")
        for time in sorted(part.period // prime for prime in _prime_factors(life, part.period)):
            returned = part.phase(time) == first if life.rule.grid else part.phase(time).shape is first.shape
            _require(not returned, f"{part.name} repeats sooner than stated, at a period of {_shown(time)}")
        repeats = part.phase(part.period) == first.moved(part.dx, part.dy)
        _require(repeats, f"{part.name} does not repeat alone with the stated period and displacement")


def _equal_velocities_keep_apart(life: _Life, fleets: Iterable[list[_Part]]) -> None:
    """Two phases occur together exactly when they agree modulo the periods' greatest common divisor."""
    life.work.step = "step 2"
    for fleet in fleets:
        for one, other in _pairs_that_may_meet(life, fleet):
            if life.are_close(one.envelope(), other.envelope()):
                modulus = math.gcd(one.period, other.period)
                for residue in range(modulus):
                    close = life.are_close(one.envelope(residue, modulus), other.envelope(residue, modulus))
                    _require(not close, f"{one.name} and {other.name} move alike and come closer than 3")


def _different_velocities_pass_unharmed(life: _Life, fleets: Iterable[list[_Part]], g: int) -> int:
    """Returns the first generation from which all parts stay 3 apart."""
    life.work.step = "step 3"
    meetings = [
        (time, one, other)
        for two_fleets in combinations(fleets, 2)
        for one, other in _pairs_that_may_meet(life, *two_fleets)
        for time in _times_that_boxes_meet(life, one, other)
        if life.are_close(one.at(time), other.at(time))
    ]
    meetings.sort(key=lambda meeting: meeting[0])
    for time, simultaneous in groupby(meetings, key=lambda meeting: meeting[0]):
        for group in _connected_groups((one, other) for _, one, other in simultaneous):
            together = _union(life, group, time)
            if together is None or life.advance(together, 1) != _union(life, group, time + 1):
                names = ", ".join(sorted(part.name for part in group[:4])) + ", ..." * (len(group) > 4)
                harm = "share a cell" if together is None else "disturb each other"
                raise CertificateError(f"{names} {harm} in generation {_shown(g + time)}")
    return g + meetings[-1][0] + 1 if meetings else g


def _the_start_gets_there(claim: _Claim, parts: list[_Part]) -> _Board | None:
    """Returns the board at g - 1, or None if g is the start's own generation."""
    life, start, first, g = claim
    life.work.step = "step 4"
    previous = life.advance(start, g - 1 - first) if g > first else None
    board = start if previous is None else life.advance(previous, 1)
    _require(board == _union(life, parts, 0), f"generation {_shown(g)} is not the union of the parts")
    return previous


def _it_gets_there_no_sooner(claim: _Claim, parts: list[_Part], previous: _Board | None) -> None:
    claim.life.work.step = "step 5"
    sooner = previous is not None and previous == _union(claim.life, parts, -1)
    _require(not sooner, f"the pattern has already settled in generation {_shown(claim.generation - 1)}")


def _union(life: _Life, parts: list[_Part], time: int) -> _Board | None:
    """The parts together at a time, or None if two share a cell."""
    union = life.union(boards := [part.at(time) for part in parts])
    return union if union.population == sum(board.population for board in boards) else None


def _ash_period(life: _Life, ash: list[_Part]) -> int:
    """The periods' least common multiple, less any factors that go because parts trade places."""
    least = math.lcm(*(periods := {part.period for part in ash}))
    for prime in {prime for period in periods for prime in _prime_factors(life, period)}:
        while least % prime == 0:
            changed = [part for part in ash if least // prime % part.period]
            if _union(life, changed, least // prime) != _union(life, changed, 0):
                break
            least //= prime
    return least


# The proof that a pattern grows steadily.


def _check_growth(claim: _Claim, pieces: list[_Piece], lap: int, lap_number: int) -> Growth:
    life, _, first, g = claim
    _pieces_are_separated(life, pieces, lap, lap_number)
    _two_laps_match(claim, pieces, lap, lap_number)
    degree = max(piece.degree for piece in pieces)
    now, next_lap, lap_after = (_population(pieces, lap_number + n) for n in range(3))
    gain, increase = next_lap - now, lap_after - 2 * next_lap + now
    rate = Fraction(gain, lap) if degree == 1 else Fraction(increase, 2 * lap**2)
    return Growth(life.rule.text, first, g, lap, degree, rate, now, gain, increase)


def _pieces_are_separated(life: _Life, pieces: list[_Piece], lap: int, lap_number: int) -> None:
    """The core at a corner u is more than r = (D + 2P + 3L) / N from every piece's corners other than u."""
    life.work.step = "step 1"
    _, _, width, height = _enclosing([piece.cells for piece in pieces])
    largest = max(abs(n) for piece in pieces for corner in piece.corners for n in corner)
    r = Fraction(max(width, height) + 2 * lap + 3 * largest, lap_number)
    for piece, other in product(pieces, repeat=2):
        shrink = Fraction(piece.degree, piece.degree + 1)
        for ux, uy in piece.corners:
            core = [(ux + shrink * (x - ux), uy + shrink * (y - uy)) for x, y in piece.corners]
            rest = [corner for corner in other.corners if corner != (ux, uy)]
            _require(_hulls_are_apart(life, core, rest, r), f"{piece.name} is too near {other.name}")


def _two_laps_match(claim: _Claim, pieces: list[_Piece], lap: int, lap_number: int) -> None:
    """If a union of copies has their total population, then no cell is in two of them."""
    life, board, first, g = claim
    life.work.step = "step 2"
    copies, n = [piece.cells for piece in pieces], 0
    for generations, laps in ((g - first, lap_number), (lap, 1)):
        board, n = life.advance(board, generations), n + laps
        mismatch = f"the board is not the union of the copies at lap {_shown(n)}"
        _require(board.population == _population(pieces, n), mismatch)
        copies = [life.copies(so_far, p.corners, laps) for so_far, p in zip(copies, pieces, strict=True)]
        _require(board == life.union(copies), mismatch)


def _population(pieces: list[_Piece], n: int) -> int:
    return sum(piece.cells.population * math.comb(n + piece.degree, piece.degree) for piece in pieces)


# What is claimed, and what is proved.


class _Claim(NamedTuple):
    life: _Life
    start: _Board
    start_generation: int
    generation: int


class _Piece(NamedTuple):
    name: str
    cells: _Board
    corners: list[_Pair]
    degree: int


@dataclass(eq=False)
class _Part:
    """Identical parts share their phases and envelopes, and each is those moved by its own (x, y)."""

    life: _Life
    name: str
    period: int
    dx: int
    dy: int
    x: int
    y: int
    phases: dict[int, _Board]
    envelopes: dict[_Pair, _Board]

    def phase(self, time: int) -> _Board:
        if time not in self.phases:
            known = time - 1 if time - 1 in self.phases else max(n for n in self.phases if n < time)
            self.phases[time] = self.life.advance(self.phases[known], time - known)
        return self.phases[time]

    def at(self, time: int) -> _Board:
        laps, phase = divmod(time, self.period)
        return self.phase(phase).moved(self.x + laps * self.dx, self.y + laps * self.dy)

    def envelope(self, residue: int = 0, modulus: int = 1) -> _Board:
        """Every cell occupied at times of this residue, less the velocity times the time, rounded down."""
        if (residue, modulus) not in self.envelopes:
            self.life.work.foresee(50 * self.period)
            self.envelopes[residue, modulus] = self.life.union(
                self.phase(time).moved(-(self.dx * time // self.period), -(self.dy * time // self.period))
                for time in range(residue, self.period, modulus)
            )
        return self.envelopes[residue, modulus].moved(self.x, self.y)

    def box(self) -> tuple[_Pair, _Pair]:
        """The ranges of x and y that, moving at the part's velocity, hold every cell within 1 of it."""
        _, x, y, width, height = self.envelope()
        return (x - 2, x + width), (y - 2, y + height)  # one more on two sides, for the envelope's rounding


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
        ships = f"{self.ship_parts:,} ship{'s' * (self.ship_parts > 1)}"
        remains = " and ".join([ash] * bool(self.ash_parts) + [ships] * bool(self.ship_parts))
        apart = f" The parts stay at least 3 apart from generation {self.separated_from:,}."
        return (
            f"Under {self.rule}, the pattern given at generation {self.start_generation:,} "
            f"settles at generation {self.generation:,} with population {self.population:,}: "
            f"{remains or 'nothing is left'}.{apart if self.separated_from > self.generation else ''}"
        )


@dataclass(frozen=True)
class Growth:
    """What a verified certificate of growth proves. The population is about rate * t ** degree."""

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


def _shown(value: str | int) -> str:
    """Make text or a number from the certificate safe and short enough to print."""
    text = ascii(value[:60]) if isinstance(value, str) else str(value)
    return text if len(text) <= 50 else text[:47] + "..."


# Counting work, and the arithmetic and geometry that the proofs use.


class _Work:
    """The one counter of work. A unit is roughly a microsecond of CPython, but is never timed."""

    def __init__(self, effort: float, progress: _Progress = None) -> None:
        self.effort, self.progress, self.step = min(effort, 1e30), progress, "format"
        self.allowance, self.spent, self.next_poll = self.effort * _BASE_ALLOWANCE, 0, 0.0

    def allow_for(self, size: int) -> None:
        self.allowance += self.effort * _ALLOWANCE_PER_BYTE * size

    def foresee(self, units: float) -> None:
        """Give up now if work that is certain to come cannot be afforded."""
        if not units <= self.allowance - self.spent:
            raise CertificateTooCostly("too costly, so neither accepted nor rejected; a higher effort may do")

    def spend(self, units: int) -> None:
        if self.spent + units >= self.next_poll:
            self.foresee(units)
            self.next_poll = min(self.spent + 100_000, self.allowance)
            if self.progress:
                self.progress(self.step, self.spent / max(self.allowance, 1))
        self.spent += units


def _prime_factors(life: _Life, number: int) -> set[int]:
    primes, divisor = set(), 2
    while divisor * divisor <= number:
        life.work.spend(math.isqrt(number) if divisor == 100_000 else 1)  # a hard number is paid for at once
        if number % divisor:
            divisor += 1
        else:
            primes.add(divisor)
            number //= divisor
    return primes | {number} - {1}


def _hulls_are_apart(life: _Life, one: Sequence[Any], other: Sequence[Any], distance: Fraction) -> bool:
    """Whether two convex hulls are more than a distance apart along x, along y or across a side."""
    life.work.spend(100 + distance.numerator.bit_length() + distance.denominator.bit_length())
    sides = [*combinations(one, 2), *combinations(other, 2)]
    for a, b in [(1, 0), (0, 1), *((y0 - y1, x1 - x0) for (x0, y0), (x1, y1) in sides)]:
        ours, theirs = ([a * x + b * y for x, y in points] for points in (one, other))
        if not theirs or max(min(ours) - max(theirs), min(theirs) - max(ours)) > distance * (abs(a) + abs(b)):
            return True
    return False


def _relative_velocity(one: _Part, other: _Part) -> _Pair:
    """How far the first part moves, as seen from the second, in the product of their periods."""
    return one.dx * other.period - other.dx * one.period, one.dy * other.period - other.dy * one.period


def _pairs_that_may_meet(life: _Life, *fleets: list[_Part]) -> Iterator[tuple[_Part, _Part]]:
    """The pairs within one fleet, or between two, less most of those whose boxes never meet from time 0 on.

    Seen from a second fleet, each box of the first sweeps out an endless lane. With one fleet, a lane is
    only as long as its box, and any direction serves: few patterns line up along this one.
    """
    vx, vy = _relative_velocity(fleets[0][0], fleets[1][0]) if fleets[1:] else (5, 8)
    lanes = []
    for side, fleet in enumerate(fleets if sum(map(len, fleets)) > 1 else []):
        life.work.spend(10 * len(fleet))
        for part in fleet:
            corners = list(product(*part.box()))
            across, along = [x * vy - y * vx for x, y in corners], [x * vx + y * vy for x, y in corners]
            front = math.inf if fleets[1:] and side == 0 else max(along)
            lanes.append((min(across), max(across), min(along), front, side, part))
    open_lanes: list[list[tuple[int, int, float, _Part]]] = [[] for _ in fleets]
    for low, high, rear, front, side, part in sorted(lanes, key=lambda lane: lane[0]):
        facing = open_lanes[side - 1] = [lane for lane in open_lanes[side - 1] if lane[0] >= low]
        life.work.spend(len(facing) // 6)
        yield from [(other, part) for _, start, end, other in facing if start <= front and rear <= end]
        open_lanes[side].append((high, rear, front, part))


def _times_that_boxes_meet(life: _Life, one: _Part, other: _Part) -> range:
    """A span that holds every time, from 0 on, at which the boxes of parts of different velocity meet."""
    axes = zip(one.box(), other.box(), _relative_velocity(one, other), strict=True)
    spans = [
        sorted(gap * one.period * other.period // speed for gap in (start - high, end - low))
        for (low, high), (start, end), speed in axes
        if speed
    ]
    first, last = max(0, *(span[0] for span in spans)), min(span[1] for span in spans)
    life.work.spend(15)
    life.work.foresee(5 * (last - first))
    return range(first, last + 1)


def _connected_groups(pairs: Iterable[tuple[_Part, _Part]]) -> Iterator[list[_Part]]:
    links: dict[_Part, list[_Part]] = defaultdict(list)
    for one, other in pairs:
        links[one].append(other)
        links[other].append(one)
    while links:
        first, reached = links.popitem()
        group = [first]
        for part in reached:
            if part in links:
                group.append(part)
                reached += links.pop(part)
        yield group


# Rules. A neighbourhood is nine bits in reading order, so bit 4 is the cell itself.

_CLOCKWISE_FROM_NORTH = (1, 2, 5, 8, 7, 6, 3, 0)
# One arrangement for each Hensel letter, as places clockwise from north. Five to seven are complements.
_HENSEL = (
    "c1 e0 c13 e02 k03 a01 i04 n15 c135 e024 k025 a012 i017 n013 y035 q015 j016 r014 "
    "c1357 e0246 k0136 a0123 i0134 n0137 y0135 q0125 j0146 r0124 t0147 w0156 z0145"
)
_CONDITIONS = "".join(f"(?:{count}(?:-?[aceijknqrtwyz]{{1,13}})?)?" for count in range(9))
_SIDE = "([1-9][0-9]{0,17}|1000000000000000000)"
_RULE = re.compile(f"B(?!0)({_CONDITIONS})/S({_CONDITIONS})(?::([TP]){_SIDE},{_SIDE})?")


def _arrangements(count: int) -> dict[str, set[int]]:
    """All arrangements of so many neighbours, by Hensel letter."""
    if count > 4:
        return {letter: {0b111101111 ^ n for n in few} for letter, few in _arrangements(8 - count).items()}
    return {
        entry[0]: {
            sum(1 << _CLOCKWISE_FROM_NORTH[(mirror * int(place) + turn) % 8] for place in entry[1:])
            for mirror, turn in product((1, -1), (0, 2, 4, 6))
        }
        for entry in _HENSEL.split()
        if len(entry) == count + 1
    } or {"": {0}}


def _neighbourhoods(conditions: str) -> Iterator[int]:
    for count, minus, letters in re.findall("([0-8])(-?)([a-z]*)", conditions):
        known = _arrangements(int(count))
        _require(len(set(letters) & set(known)) == len(letters), f"the rule cannot have {count}{letters}")
        for letter, arrangements in known.items():
            if not letters or (letter in letters) != bool(minus):
                yield from arrangements


class _Rule:
    def __init__(self, text: object) -> None:
        if not (isinstance(text, str) and (match := _RULE.fullmatch(text))):
            raise CertificateError("rule must be written like B3/S23, with no B0 and no side over 10^18")
        births, survivals, self.grid, width, height = match.groups("")
        self.text, self.width, self.height = text, int(width or 0), int(height or 0)
        self.left, self.top = -(self.width // 2), -(self.height // 2)
        alive = set(_neighbourhoods(births)) | {n | 16 for n in _neighbourhoods(survivals)}
        self.is_life = (births, survivals) == ("3", "23")
        self.has_letters = any(map(str.isalpha, births + survivals))
        # The rule as a decision diagram. Signals 0 and 1 are constants, and each gate adds a signal.
        self.gates: list[tuple[int, int, int]] = []
        true = alive if self.has_letters else {n.bit_count() | n & 16 for n in alive}
        self.output = self._signal([n in true for n in range(512 if self.has_letters else 32)])
        self.cost = 3 if self.is_life else 4 + len(self.gates) // 3  # of a generation of 4,096 cells

    def _signal(self, truth_table: list[bool]) -> int:
        if len(set(truth_table)) == 1:
            return int(truth_table[0])
        half = len(truth_table) // 2
        gate = (half.bit_length() - 1, self._signal(truth_table[:half]), self._signal(truth_table[half:]))
        if gate[1] == gate[2]:
            return gate[1]
        if gate not in self.gates:
            self.gates.append(gate)
        return 2 + self.gates.index(gate)

    def step(self, bits: int, stride: int, wanted: int) -> int:
        """Step a bitmap. Each wanted bit of the result is the fate of the 3x3 block whose corner it is."""
        middle, right = bits >> 1, bits >> 2
        if self.has_letters:
            inputs = [column >> row * stride for row in range(3) for column in (bits, middle, right)]
        else:
            # Add up each block in binary, along its rows and then down.
            odd = bits ^ middle
            low, high = odd ^ right, bits & middle | odd & right
            second, third = low >> stride, low >> 2 * stride
            odd = low ^ second
            ones, carry = odd ^ third, low & second | odd & third
            second, third = high >> stride, high >> 2 * stride
            odd = high ^ second
            low, high = odd ^ third, high & second | odd & third
            twos, carry = low ^ carry, low & carry
            fours, centre = high ^ carry, middle >> stride
            if self.is_life:  # a total of 3, or of 4 with the centre alive
                return wanted & (twos ^ fours) & (ones ^ fours) & (ones | centre)
            inputs = [ones, twos, fours, high & carry, centre]
        signals = [0, wanted]
        for choice, if_off, if_on in self.gates:
            signals.append(signals[if_off] ^ (signals[if_off] ^ signals[if_on]) & inputs[choice])
        return signals[self.output]


# Boards, held in a quadtree. A leaf is a 32x32 tile, in which a cell is bit x + 64 * y. The spare columns
# let tiles be moved and joined by shifting. A bit 4,096 places further on marks a wall, which stays dead.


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
_Result = TypeVar("_Result")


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


def _remembered(operation: Callable[[_Life, Any, int], _Result]) -> Callable[[_Life, Any, int], _Result]:
    """Keep the results of an operation on squares, and charge for each new one."""

    def recall(life: _Life, squares: object, number: int) -> _Result:
        result: _Result | None = life.results.get(key := (operation, squares, number))
        if result is None:
            life.work.spend(12)
            life.room -= 1
            if life.room < 0:
                life.forget()
            result = life.results[key] = operation(life, squares, number)
        return result

    return recall


class _Life:
    """Operations on boards under one rule, with Gosper's hashlife to advance them."""

    def __init__(self, rule: _Rule, work: _Work) -> None:
        self.rule, self.work, self.room = rule, work, _MAX_REMEMBERED
        self.squares: dict[object, _Square] = {b"": _EMPTY, _EMPTY.quarters: _EMPTY}
        self.results: dict[object, Any] = {}

    def forget(self) -> None:
        """Drop all results, and the squares that are then unused. Those in use stay unique."""
        in_use = weakref.WeakSet(self.squares.values())
        self.results, self.squares, self.room = {}, {b"": _EMPTY}, _MAX_REMEMBERED
        self.squares.update((square.tile or square.quarters, square) for square in in_use)
        self.work.foresee(40 * len(in_use))  # so the allowance bounds the memory too

    def leaf(self, bits: int) -> _Square:
        tile = bits.to_bytes((bits.bit_length() + 7) // 8, "little")
        if tile not in self.squares:
            self.squares[tile] = _Square(_LEAF, bits.bit_count(), (), tile)
        return self.squares[tile]

    def join(self, level: int, nw: _Square, ne: _Square, sw: _Square, se: _Square) -> _Square:
        square = self.squares.get(quarters := (nw, ne, sw, se))
        if square is None:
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
        self.room -= len(seen) * (64 + level) // 512
        return self._overlay(tuple(seen), level) if seen else _EMPTY

    @_remembered
    def _overlay(self, placed: tuple[_Placed, ...], level: int) -> _Square:
        if placed[0][0].level == level and placed == ((placed[0][0], 0, 0),):
            return placed[0][0]
        if level > _LEAF:
            edges = 0, 1 << level - 1
            return self.join(level, *[self.draw(placed, x, y, level - 1) for y in edges for x in edges])
        bits = 0
        for square, x, y in placed:
            bits |= int.from_bytes(square.tile, "little") << x + 32 + 64 * (y + 32)
        return self.leaf(bits >> 32 + 64 * 32 & _TILE)

    @_remembered
    def _box(self, square: _Square, level: int) -> _Board:
        """A board without a shape, which has the box round a square's cells."""
        if level > _LEAF:
            quarters = _placed(square.quarters, 1 << level - 1)
            boxes = [self._box(part, level - 1).moved(x, y) for part, x, y in quarters if part.population]
            return _Board(_EMPTY, *_enclosing(boxes))
        bits = int.from_bytes(square.tile, "little")
        top, bottom = ((bits & -bits).bit_length() - 1) // 64, (bits.bit_length() - 1) // 64
        for rows in (16, 8, 4, 2, 1):
            bits = bits >> rows * 64 | bits & (1 << rows * 64) - 1
        left = (bits & -bits).bit_length() - 1
        return _Board(_EMPTY, left, top, bits.bit_length() - left, bottom + 1 - top)

    @_remembered
    def _future(self, square: _Square, generations: int) -> _Square:
        """The central half of a square, at most a quarter of its side in generations later."""
        join, level, (nw, ne, sw, se) = self.join, square.level - 1, square.quarters
        if level == _LEAF:
            return self._leaf_future(square, generations)
        (_, a, b, c), (d, _, e, f), (g, h, _, i), (j, k, m, _) = [part.quarters for part in square.quarters]
        centre = join(level, c, e, h, j)
        if square is _EMPTY or not generations:
            return centre
        north, south = join(level, a, d, c, e), join(level, h, j, i, m)
        west, east = join(level, b, c, g, h), join(level, e, f, j, k)
        # A whole stride or none comes first, so that each level meets only three lengths of jump.
        first = 1 << level - 2 if generations > 1 << level - 2 else 0
        nine = [self._future(part, first) for part in (nw, north, ne, west, centre, east, sw, south, se)]
        four = [join(level, nine[n], nine[n + 1], nine[n + 3], nine[n + 4]) for n in (0, 1, 3, 4)]
        return join(level, *[self._future(part, generations - first) for part in four])

    def _leaf_future(self, square: _Square, generations: int) -> _Square:
        nw, ne, sw, se = [int.from_bytes(leaf.tile, "little") for leaf in square.quarters]
        bits = earlier = nw | ne << 32 | (sw | se << 32) << 32 * 64
        walls, time = bits >> _WALLS, 0
        for time, known in enumerate(_SHRINKING[:generations], 1):  # each step moves all by (-1, -1)
            bits = self.rule.step(bits, 64, known & ~(walls >> 65 * time) if walls else known)
            if time % 2 == generations % 2 == 0:
                if bits == earlier >> 2 * 65 & known:
                    break  # the known cells have period 2, so the centre will be the same at the end
                earlier = bits
        self.work.spend(time * self.rule.cost)
        return self.leaf((bits >> 65 * (16 - time) | walls >> 65 * 16 << _WALLS) & _TILE)

    def _jump(self, board: _Board, x: int, y: int, level: int, generations: int) -> _Square:
        """What a board leaves in a frame, at most half the frame's side in generations later."""
        margin = 1 << level - 1
        return self._future(self.draw([board[:3]], x - margin, y - margin, level + 1), generations)

    def board(self, square: _Square, x: int, y: int) -> _Board:
        """The cells of a square whose top-left corner is at (x, y)."""
        _, left, top, width, height = self._box(square, square.level) if square.population else _Board()
        shape = self.draw([(square, 0, 0)], left, top, _level_for(width, height))
        return _Board(shape, left, top, width, height).moved(x, y)

    def from_runs(self, runs: Iterable[tuple[int, int, int]]) -> _Board:
        """The board of some horizontal runs of live cells, each an x, a y and a length."""
        tiles: dict[str, int] = defaultdict(int)  # numbers as keys could be chosen to collide
        for x, y, length in runs:
            self.work.spend(2 + length // 32 * 100)
            for left in range(x - x % 32, x + length, 32):
                row = (1 << min(x + length - left, 32)) - (1 << max(x - left, 0))
                tiles[f"{left:x} {y - y % 32:x}"] |= row << y % 32 * 64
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

    @_remembered
    def _thickened(self, shape: _Square, side: int) -> _Square:
        """A shape with each cell grown into a block of this side."""
        return self._tiled(self.board(shape, 0, 0), 1, 1, side, side).shape

    def are_close(self, one: _Board, other: _Board) -> bool:
        """Whether two boards have cells less than 3 apart."""
        one, other = (one, other) if one.shape.level <= other.shape.level else (other, one)
        x, y = other.x - one.x, other.y - one.y
        self.work.spend(5)
        if not (-other.width - 2 < x < one.width + 2 and -other.height - 2 < y < one.height + 2):
            return False
        self.work.spend(5)
        reach = self._thickened(one.shape, 5)
        near = self.draw([(other.shape, x, y)], -2, -2, reach.level)
        both = self.draw([(reach, 0, 0), (near, 0, 0)], 0, 0, reach.level)
        return both.population < reach.population + near.population

    def advance(self, board: _Board, generations: int) -> _Board:
        if not (generations and board.population):
            return board
        if self.rule.grid:
            return self._advance_on_grid(board, generations)
        # The frame holds all that light can reach, and is aligned so that different jumps share results.
        level = _level_for(board.width + 2 * generations, board.height + 2 * generations)
        x, y = board.x - generations >> level << level, board.y - generations >> level << level
        return self.board(self._jump(board, x, y, level + 1, generations), x, y)

    def _advance_on_grid(self, board: _Board, generations: int) -> _Board:
        left, top, width, height = self.rule.left, self.rule.top, self.rule.width, self.rule.height
        while generations and board.population:
            if width * height <= min(2**14 + (256 * board.population if generations <= 2**17 else 0), 2**26):
                return self._advance_as_bitmap(board, generations)
            level = _level_for(width, height, 0 if self.rule.grid == "T" else 2 * generations)
            self.work.foresee(100 * (generations >> level))
            leap = min(generations, 1 << level - 1)
            if self.rule.grid == "T":  # a torus runs as a plane that is tiled with it
                x, y, reach = -leap // width * width, -leap // height * height, (1 << level) + leap
                columns, rows = (reach - x) // width + 1, (reach - y) // height + 1
                board = self._tiled(board.moved(x, y), width, height, columns, rows)
            else:  # a bounded plane runs as a plane with a wall round it
                corner = _Board(self.leaf(1 << _WALLS), left - 1, top - 1, 1, 1)
                top_and_bottom = self._tiled(corner, 1, height + 1, width + 2, 2)
                board = self.union([board, top_and_bottom, self._tiled(corner, width + 1, 1, 2, height + 2)])
            # One frame has the grid's top-left corner and the next its bottom-right, which leaves the grid.
            x, y = left + width - (1 << level), top + height - (1 << level)
            square = self.draw([(self._jump(board, left, top, level, leap), left, top)], x, y, level)
            board, generations = self.board(square, x, y), generations - leap
        return board

    def _advance_as_bitmap(self, board: _Board, generations: int) -> _Board:
        """A small or crowded grid is faster as one integer, with spare columns for its rim."""
        rule, width, height = self.rule, self.rule.width, self.rule.height
        stride, placed = (width + 33) // 32 * 32, [board.moved(-rule.left, -rule.top)[:3]]
        cost = rule.cost + rule.cost * stride * height // 4096
        self.work.foresee(cost * generations)
        tiles = [[self.draw(placed, x, y, _LEAF) for x in range(0, stride, 32)] for y in range(0, height, 32)]
        rows = (t.tile[n : n + 4].ljust(4, b"\0") for band in tiles for n in range(0, 256, 8) for t in band)
        bits = int.from_bytes(b"".join(rows), "little")
        inside, column, row = _rectangle(width, height, stride), _rectangle(1, height, stride), 2**stride - 1
        for _ in range(generations):
            self.work.spend(cost)
            if rule.grid == "T":
                bits = bits << 1 | (bits & column) << width + 1 | bits >> width - 1 & column
                bits = bits >> (height - 1) * stride | bits << stride | (bits & row) << (height + 1) * stride
            bits = rule.step(bits if rule.grid == "T" else bits << stride + 1, stride, inside)
        runs = re.finditer("1+", f"{bits:b}"[::-1])
        board = self.from_runs((run.start() % stride, run.start() // stride, len(run[0])) for run in runs)
        return board.moved(rule.left, rule.top)


# The grammar.


def read_certificate(data: bytes) -> object:
    """Parse JSON. Raises ValueError if it is not JSON, and CertificateError if no certificate is like it."""

    def integer(digits: str) -> int:
        _require(len(digits.lstrip("-")) <= _MAX_DIGITS, f"format: a number is over {_MAX_DIGITS:,} digits")
        return int(digits)

    def mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
        for (key, _), (next_key, _) in pairwise(sorted(pairs, key=lambda pair: pair[0])):
            _require(key != next_key, f"format: the key {_shown(key)} is given twice")
        return dict(pairs)

    def constant(name: str) -> NoReturn:
        raise ValueError(f"not JSON: {name} is not a JSON value")

    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    try:
        text = data.decode(json.detect_encoding(data))
        brackets = re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', "", text)
        depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
        _require(all(depth <= 20 for depth in depths), "format: nested too deeply")
        return json.loads(text, parse_int=integer, parse_constant=constant, object_pairs_hook=mapping)
    except UnicodeDecodeError:
        raise ValueError("not JSON: the text is neither UTF-8 nor UTF-16") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON: {error}") from None


def _fields(value: Any, name: str, *keys: str) -> list[Any]:
    _require(isinstance(value, dict), f"{name} must be an object")
    for key in keys:
        _require(key in value, f"{name} lacks the key '{key}'")
    for key in value:
        _require(key in keys, f"{name} has an unknown key {_shown(key) if isinstance(key, str) else ''}")
    return [value[key] for key in keys]


def _integer(value: Any, name: str, limit: int = 10**_MAX_DIGITS) -> int:
    _require(type(value) is int and abs(value) < limit, f"{name} must be an integer of at most 1,300 digits")
    return int(value)


def _list(value: Any, name: str, *lengths: int) -> list[Any]:
    _require(isinstance(value, list), f"{name} must be a list")
    _require(not lengths or len(value) in lengths, f"{name} has too few or too many items")
    return list(value)


def _pair(value: object, name: str) -> _Pair:
    x, y = (_integer(item, f"each of {name}") for item in _list(value, name, 2))
    return x, y


def _runs(rle: str) -> Iterator[tuple[int, int, int]]:
    x = y = 0
    for run in re.finditer("([0-9]*)([bo$])", rle):
        count = int(run[1] or 1)
        if run[2] == "o":
            yield x, y, count
        x, y = (0, y + count) if run[2] == "$" else (x + count, y)


def _read_squares(life: _Life, entries: object) -> list[_Square]:
    """Version 3's squares, by number. One that is smaller than a tile lies in a tile's top-left corner."""
    squares, levels = [_EMPTY], [0]
    for entry in _list(entries, "squares"):
        name = f"square {len(squares)}"
        life.work.allow_for(25)
        if isinstance(entry, str):
            _require(re.fullmatch(r"([.*]{0,8}\$){0,7}[.*]{0,8}\$?", entry), f"{name} is not an 8x8 leaf")
            rows = (row.replace(".", "0").replace("*", "1").ljust(64, "0") for row in entry.split("$"))
            level, square = 3, life.leaf(int("".join(rows)[::-1], 2))
        else:
            level, *numbers = (_integer(item, f"each of {name}") for item in _list(entry, name, 5))
            _require(4 <= level <= _MAX_LEVEL, f"{name} must have a level from 4 to {_MAX_LEVEL:,}")
            fits = all(n == 0 or (0 < n < len(squares) and levels[n] == level - 1) for n in numbers)
            _require(fits, f"{name} must be made of earlier squares of level {level - 1}")
            square = life.draw(_placed([squares[n] for n in numbers], 2**level // 2), 0, 0, max(level, _LEAF))
        squares.append(square)
        levels.append(level)
    return squares


def _read_claim(certificate: object, work: _Work) -> tuple[_Claim, list[_Part], Any]:
    """The claim, with its parts if it is of settling, or its pieces, lap and lap number if of growth."""
    version = certificate.get("version") if isinstance(certificate, dict) else None
    _require(type(version) is not int or version in (1, 2, 3), "this checker reads only versions 1 to 3")
    keys = ["pieces", "lap", "lap_number"] if version == 2 else ["parts"] + ["squares"] * (version == 3)
    kind, _, rule, start, generation, entries, *rest = _fields(
        certificate, "the certificate", "format", "version", "rule", "start", "generation", *keys
    )
    _require(kind == "hashlife-certificate", "format must be 'hashlife-certificate'")
    life = _Life(rule := _Rule(rule), work)
    squares = _read_squares(life, rest[0]) if _integer(version, "version") == 3 else []
    decoded: dict[str, _Board] = {}

    def read_board(entry: object, name: str, *other_keys: str) -> tuple[_Board, list[Any]]:
        x, y, cells, *others = _fields(entry, name, "x", "y", "square" if squares else "rle", *other_keys)
        if squares:
            _require(0 <= _integer(cells, f"{name}.square") < len(squares), f"{name}.square does not exist")
            board = life.board(squares[cells], 0, 0)
        else:
            is_rle = isinstance(cells, str) and re.fullmatch(r"(?:(?:[1-9][0-9]{0,1299}+)?+[bo$])*+!", cells)
            _require(is_rle, f"{name}.rle must be a string of runs of b, o and $ that ends with !")
            work.allow_for(60 + len(cells))
            board = decoded[cells] = decoded.get(cells) or life.from_runs(_runs(cells))
        board = board.moved(_integer(x, f"{name}.x"), _integer(y, f"{name}.y"))
        _require(board.population or name == "start", f"{name} must have a live cell")
        grid = _Board(_EMPTY, rule.left, rule.top, rule.width, rule.height)
        _require(not rule.grid or _enclosing([grid, board]) == grid[1:], "a live cell is outside the grid")
        return board, others

    board, [first] = read_board(start, "start", "generation")
    claim = _Claim(life, board, _integer(first, "start.generation"), _integer(generation, "generation"))
    _require(generation >= first, "generation is before start.generation")
    if version == 2:
        lap, lap_number, pieces = _integer(rest[0], "lap"), _integer(rest[1], "lap_number"), []
        _require(lap >= 1 and lap_number >= 1, "lap and lap_number must be at least 1")
        for index, entry in enumerate(_list(entries, "pieces")):
            board, [listed] = read_board(entry, name := f"pieces[{index}]", "corners")
            corners = [_pair(u, f"a corner of {name}") for u in _list(listed, f"{name}.corners", 1, 2, 3)]
            _require(len(set(corners)) == len(corners), f"{name} has a corner twice")
            pieces.append(_Piece(name, board, corners, len(corners) - 1))
        _require(any(piece.degree for piece in pieces), "growth needs a piece with two or three corners")
        _require(not rule.grid, "nothing grows for ever on a grid")
        return claim, [], (pieces, lap, lap_number)
    parts: list[_Part] = []
    alike: dict[tuple[_Square, str], tuple[dict[int, _Board], dict[_Pair, _Board]]] = {}
    for index, entry in enumerate(_list(entries, "parts")):
        _require(not (parts and (rule.grid or squares)), "the whole board must be one part")
        board, [period, displacement] = read_board(entry, name := f"parts[{index}]", "period", "displacement")
        _require(_integer(period, f"{name}.period") >= 1, f"{name}.period must be at least 1")
        dx, dy = _pair(displacement, f"{name}.displacement")
        phases, envelopes = alike.setdefault((board.shape, f"{period} {dx} {dy}"), ({0: board}, {}))
        x, y = board.x - phases[0].x, board.y - phases[0].y
        parts.append(_Part(life, name, period, dx, dy, x, y, phases, envelopes))
    return claim, parts, None


def _main() -> int:
    parser = argparse.ArgumentParser(
        description="Check a certificate that a Life pattern settles or grows.",
        epilog="Exit status: 0 verified, 1 rejected, 2 too costly, unreadable or not JSON.",
    )
    parser.add_argument("file", metavar="FILE", help="the certificate, in JSON")
    parser.add_argument("--effort", metavar="N", type=float, default=1, help="allow N times the usual work")
    arguments = parser.parse_args()
    if not arguments.effort > 0:
        parser.error("--effort must be greater than 0")
    try:
        with open(arguments.file, "rb") as file:
            certificate = read_certificate(file.read(MAX_FILE_BYTES + 1))
        print(f"Verified. {check(certificate, arguments.effort)}")
        return 0
    except CertificateTooCostly as error:
        status, message = 2, f"Not checked: {error}"
    except CertificateError as error:
        status, message = 1, f"Rejected: {error}"
    except (OSError, ValueError, MemoryError) as error:
        status, message = 2, f"Cannot read the certificate: {str(error) or 'out of memory'}"
    except KeyboardInterrupt:
        status, message = 130, "Interrupted."
    print(message, file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(_main())
