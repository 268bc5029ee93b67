"""Check a certificate that a Life pattern settles: python checker.py FILE [--effort N].

This file stands alone. It needs only the standard library and shares no code with the prover.
docs/proof.md gives the grammar and says why these five steps are a proof that the pattern settles at g:

1. Each part repeats alone with the stated least period and displacement.
2. Parts of equal velocity are always at least 3 apart.
3. Parts of different velocity are unharmed whenever they come closer than that.
4. The start, advanced to g, is the union of the parts.
5. One generation earlier it is not.

Inside this file, time counts from g.
"""

import argparse
import json
import math
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, combinations
from typing import NoReturn, TypeVar

__all__ = ["CertificateError", "CertificateTooCostly", "Statement", "check", "read_certificate"]


class CertificateError(ValueError):
    """The certificate was not verified. The message names the step that failed."""


class CertificateTooCostly(CertificateError):
    """A limit was reached, which is neither acceptance nor rejection."""


@dataclass(frozen=True)
class Statement:
    """What a verified certificate proves."""

    rule: str
    start_generation: int
    generation: int
    population: int
    ash_period: int
    separated_from: int
    ash_parts: int
    ship_parts: int

    def __str__(self) -> str:
        settles = (
            f"Under {self.rule}, the pattern given at generation {self.start_generation:,} "
            f"settles at generation {self.generation:,} with population {self.population:,}"
        )
        remains = []
        if self.ash_parts:
            remains.append(f"ash of period {self.ash_period:,} in {_counted(self.ash_parts, 'part')}")
        if self.ship_parts:
            remains.append(_counted(self.ship_parts, "ship"))
        text = f"{settles}: {' and '.join(remains) or 'nothing is left'}."
        if self.separated_from > self.generation:
            text += f" The parts stay at least 3 apart from generation {self.separated_from:,}."
        return text


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _shown(value: str | int) -> str:
    """Make text or a number from the certificate safe and short enough to print."""
    text = ascii(value[:60]) if isinstance(value, str) else str(value)
    return text if len(text) <= 50 else text[:47] + "..."


# Cost. A unit is roughly a microsecond of CPython, but is counted and never timed.

_BASE_ALLOWANCE = 5_000_000
_ALLOWANCE_PER_RUN = 500
_ALLOWANCE_PER_PART = 8_000
_ALLOWANCE_PER_DOUBLING = 1_000
_ALLOWANCE_PER_CELL_AND_PHASE = 8
_ALLOWANCE_PER_GRID_PHASE = 50
_ALLOWANCE_PER_DOUBLING_AND_PHASE = 300
_MOST_FOR_LONG_PERIODS = 30_000_000
_TILE_COST = 4
_MAX_DIGITS = 1300
MAX_FILE_BYTES = 256 << 20
_MAX_REMEMBERED = 400_000


class _Budget:
    def __init__(self, effort: float) -> None:
        self.effort = min(effort, 1e30)
        self.left = self.effort * _BASE_ALLOWANCE
        self.price = 1.0
        self.regions: set[str] = set()
        self.stage = "reading the cells"

    def grant(self, units: int) -> None:
        self.left += self.effort * units

    def note_place(self, x: int, y: int) -> None:
        """Far places make all work dearer: their numbers are long, and can collide in hash tables."""
        self.regions.add(f"{x >> 40:x} {y >> 40:x}")
        self.price = max(self.price, 1 + len(self.regions) / 50 + max(x.bit_length(), y.bit_length()) / 2000)

    def require(self, units: int) -> None:
        if not units <= self.left / self.price:
            raise CertificateTooCostly(
                f"{self.stage}: too costly to check, so neither accepted nor rejected; a higher effort may do"
            )

    def spend(self, units: int) -> None:
        self.require(units)
        self.left -= units * self.price


# Rules. A neighbourhood is nine bits in reading order, so bit 4 is the cell itself.

_CLOCKWISE_FROM_NORTH = (1, 2, 5, 8, 7, 6, 3, 0)
# One arrangement for each Hensel letter, as places clockwise from north. Five to seven are complements.
_HENSEL = (
    "c1 e0 c13 e02 k03 a01 i04 n15 c135 e024 k025 a012 i017 n013 y035 q015 j016 r014 "
    "c1357 e0246 k0136 a0123 i0134 n0137 y0135 q0125 j0146 r0124 t0147 w0156 z0145"
)
_CONDITIONS = "".join(f"(?:{count}(?:-?[aceijknqrtwyz]{{1,13}})?)?" for count in range(9))
_RULE = re.compile(f"B({_CONDITIONS})/S({_CONDITIONS})(?::([TP])([1-9][0-9]{{0,18}}),([1-9][0-9]{{0,18}}))?")


def _arrangements(count: int) -> dict[str, set[int]]:
    """All arrangements of so many neighbours, by Hensel letter."""
    if count > 4:
        return {letter: {0b111101111 ^ n for n in few} for letter, few in _arrangements(8 - count).items()}
    return {
        entry[0]: {
            sum(1 << _CLOCKWISE_FROM_NORTH[(mirror * int(place) + turn) % 8] for place in entry[1:])
            for mirror in (1, -1)
            for turn in (0, 2, 4, 6)
        }
        for entry in _HENSEL.split()
        if len(entry) == count + 1
    } or {"": {0}}


def _neighbourhoods(conditions: str) -> set[int]:
    chosen: set[int] = set()
    for count, minus, letters in re.findall("([0-8])(-?)([a-z]*)", conditions):
        known = _arrangements(int(count))
        if len(set(letters) & set(known)) != len(letters):
            raise CertificateError(f"format: wrong or repeated letter in the rule's {count}{minus}{letters}")
        for letter, arrangements in known.items():
            if not letters or (letter in letters) != bool(minus):
                chosen |= arrangements
    return chosen


class _Rule:
    def __init__(self, text: object) -> None:
        if not isinstance(text, str):
            raise CertificateError("format: rule must be a string")
        match = _RULE.fullmatch(text)
        if not match or text.startswith("B0"):
            raise CertificateError(f"format: {_shown(text)} is not a supported rule in canonical form")
        births, survivals, self.grid, width, height = match.groups("")
        self.text, self.width, self.height = text, int(width or 0), int(height or 0)
        if max(self.width, self.height) > 10**18:
            raise CertificateError("format: a grid's sides are at most 10^18")
        self.alive = _neighbourhoods(births) | {n | 16 for n in _neighbourhoods(survivals)}
        self.is_life = (births, survivals) == ("3", "23")
        self.has_letters = any(map(str.isalpha, births + survivals))
        # The rule as a decision diagram. Signals 0 and 1 are constants, and each gate adds a signal.
        self.gates: list[tuple[int, int, int]] = []
        if self.has_letters:
            self.output = self._signal([n in self.alive for n in range(512)])
        else:
            totals = {n.bit_count() | n & 16 for n in self.alive}
            self.output = self._signal([n in totals for n in range(32)])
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


# Boards. A board maps (x // 32, y // 32) to a non-empty tile, in which a cell is bit x % 32 + y % 32 * 64.
# The spare columns let a tile be moved, or joined with three others, by shifting.

_Pair = tuple[int, int]
_Board = dict[_Pair, int]
_Box = tuple[int, int, int, int]  # left, top, right, bottom, inclusive


def _rectangle(width: int, height: int, stride: int = 64) -> int:
    return int(("0" * (stride - width) + "1" * width) * height, 2)


_EAST, _SOUTH = 32, 32 * 64
_TILE, _TWO_COLUMNS, _TWO_ROWS = _rectangle(32, 32), _rectangle(2, 32), _rectangle(32, 2)
_SHRINKING = [_rectangle(side, side) for side in range(62, 30, -2)]


def _population(board: _Board) -> int:
    return sum(bits.bit_count() for bits in board.values())


def _cells(board: _Board) -> Iterator[_Pair]:
    for (column, row), bits in board.items():
        while bits:
            last = bits.bit_length() - 1
            bits ^= 1 << last
            yield column * 32 + last % 64, row * 32 + last // 64


def _box(board: _Board) -> _Box:
    boxes = []
    for (column, row), bits in board.items():
        top, bottom = ((bits & -bits).bit_length() - 1) // 64, (bits.bit_length() - 1) // 64
        for rows in (16, 8, 4, 2, 1):
            bits = bits >> rows * 64 | bits & ((1 << rows * 64) - 1)
        left, right = (bits & -bits).bit_length() - 1, bits.bit_length() - 1
        boxes.append((column * 32 + left, row * 32 + top, column * 32 + right, row * 32 + bottom))
    return _enclosing(boxes)


def _enclosing(boxes: Iterable[_Box]) -> _Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _cut_into(board: _Board, column: int, row: int, square: int) -> None:
    """Add a 64x64 bitmap to the four tiles that it covers."""
    for down, half in ((row, square), (row + 1, square >> _SOUTH)):
        for across, bits in ((column, half & _TILE), (column + 1, half >> _EAST & _TILE)):
            if bits:
                board[across, down] = board.get((across, down), 0) | bits


class _Plane:
    """Operations on boards, each paid for before it is done."""

    def __init__(self, rule: _Rule, budget: _Budget) -> None:
        self.rule, self.budget = rule, budget

    def overlay(self, placed: Iterable[tuple[_Board, int, int]]) -> _Board:
        result: _Board = {}
        for board, x, y in placed:
            self.budget.spend(_TILE_COST * (1 + len(board)))
            for (column, row), bits in board.items():
                _cut_into(result, column + x // 32, row + y // 32, bits << (x % 32 + y % 32 * 64))
        return result

    def moved(self, board: _Board, x: int, y: int) -> _Board:
        return self.overlay([(board, x, y)])

    def union(self, parts: Iterable["_Part"], time: int) -> _Board | None:
        """The parts together, or None if two share a cell."""
        placed = [part.at(time) for part in parts]
        result = self.overlay(placed)
        return result if _population(result) == sum(_population(board) for board, _, _ in placed) else None

    def reach(self, board: _Board, x: int, y: int) -> _Board:
        """The cells closer than 3 to a board placed at (x, y)."""
        result: _Board = {}
        for (column, row), bits in self.moved(board, x - 2, y - 2).items():
            self.budget.spend(_TILE_COST)
            for shift in (1, 1, 2, 64, 64, 128):
                bits |= bits << shift
            _cut_into(result, column, row, bits)
        return result

    def close(self, one: tuple[_Board, int, int], other: tuple[_Board, int, int]) -> bool:
        if len(one[0]) > len(other[0]):
            one, other = other, one
        reach = self.reach(one[0], one[1] - other[1], one[2] - other[2])
        return any(bits & other[0].get(place, 0) for place, bits in reach.items())

    def step(self, board: _Board) -> _Board:
        windows: _Board = defaultdict(int)  # a tile with a rim of one cell
        for (column, row), bits in self.moved(board, 1, 1).items():
            for across, strip in ((column, bits), (column - 1, (bits & _TWO_COLUMNS) << _EAST)):
                if strip:
                    windows[across, row] |= strip
                if top := strip & (_TWO_ROWS | _TWO_ROWS << _EAST):
                    windows[across, row - 1] |= top << _SOUTH
        self.budget.spend(len(windows) * (_TILE_COST + self.rule.cost))
        return {
            place: bits for place, window in windows.items() if (bits := self.rule.step(window, 64, _TILE))
        }


# The certificate's grammar.


@dataclass(eq=False)
class _Cycle:
    """What identical parts have in common. Step 1 adds the later phases and the box."""

    period: int
    dx: int
    dy: int
    phases: list[_Board]
    box: _Box = (0, 0, 0, 0)  # moving steadily at the velocity, it holds every cell within 1 of the part
    traces: dict[int, list[_Board]] = field(default_factory=dict)

    def drift(self, time: int) -> _Pair:
        """The velocity times the time, rounded down: the same for all parts of equal velocity."""
        return self.dx * time // self.period, self.dy * time // self.period


@dataclass(eq=False)
class _Part:
    name: str
    x: int
    y: int
    cycle: _Cycle

    def at(self, time: int) -> tuple[_Board, int, int]:
        laps, phase = divmod(time, self.cycle.period)
        return self.cycle.phases[phase], self.x + laps * self.cycle.dx, self.y + laps * self.cycle.dy

    def box(self) -> _Box:
        left, top, right, bottom = self.cycle.box
        return left + self.x, top + self.y, right + self.x, bottom + self.y


@dataclass
class _Claim:
    rule: _Rule
    start: _Board
    start_generation: int
    generation: int
    parts: list[_Part]


def read_certificate(data: bytes) -> object:
    """Parse JSON. Raises ValueError if it is not JSON, and CertificateError if no certificate is like it."""

    def integer(digits: str) -> int:
        if len(digits.lstrip("-")) > _MAX_DIGITS:
            raise CertificateError(f"format: a number has more than {_MAX_DIGITS:,} digits")
        return int(digits)

    def mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
        result: dict[str, object] = {}
        for key, value in pairs:
            if key in result:
                raise CertificateError(f"format: the key {_shown(key)} is given twice")
            result[key] = value
        return result

    def constant(name: str) -> NoReturn:
        raise ValueError(f"not JSON: {name} is not a JSON value")

    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    try:
        text = data.decode(json.detect_encoding(data))
        brackets = re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', "", text)
        if any(depth > 20 for depth in accumulate(1 if bracket in "[{" else -1 for bracket in brackets)):
            raise CertificateError("format: nested too deeply")
        return json.loads(text, parse_int=integer, parse_constant=constant, object_pairs_hook=mapping)
    except UnicodeDecodeError:
        raise ValueError("not JSON: the text is neither UTF-8 nor UTF-16") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON: {error}") from None


def _fields(value: object, name: str, *keys: str) -> list[object]:
    if not isinstance(value, dict):
        raise CertificateError(f"format: {name} must be an object")
    for key in keys:
        if key not in value:
            raise CertificateError(f"format: {name} lacks the key '{key}'")
    for key in value:
        if key not in keys:
            shown = _shown(key) if isinstance(key, str) else "that is not a string"
            raise CertificateError(f"format: {name} has an unknown key {shown}")
    return [value[key] for key in keys]


def _integer(value: object, name: str, limit: int = 10**_MAX_DIGITS) -> int:
    if type(value) is not int or abs(value) >= limit:
        raise CertificateError(f"format: {name} must be an integer of at most {_MAX_DIGITS:,} digits")
    return value


def _decode(rle: object, name: str, budget: _Budget, decoded: dict[str, _Board]) -> _Board:
    grammar = f"(?:(?:[1-9][0-9]{{0,{_MAX_DIGITS - 1}}}+)?+[bo$])*+!"
    if not isinstance(rle, str) or not re.fullmatch(grammar, rle):
        raise CertificateError(f"format: {name} must be a string of runs of b, o and $ that ends with !")
    budget.grant(_ALLOWANCE_PER_RUN * rle.count("o"))
    if rle in decoded:
        return decoded[rle]
    budget.spend(len(rle) // 2)
    board = decoded[rle] = {}
    x = y = 0
    for run in re.finditer("([0-9]*)([bo$])", rle):
        count = int(run[1] or 1)
        if run[2] == "$":
            x, y = 0, y + count
        elif run[2] == "b":
            x += count
        else:
            budget.spend(2 + count // 32 * 10 * _TILE_COST)
            end = x + count
            while x < end:
                length, place = min(end - x, 32 - x % 32), (x // 32, y // 32)
                board[place] = board.get(place, 0) | ((1 << length) - 1) << (x % 32 + y % 32 * 64)
                x += length
        if count >> 40:
            budget.note_place(x, y)
    return board


def _read_claim(certificate: object, budget: _Budget) -> _Claim:
    kind, version, rule_text, start, generation, entries = _fields(
        certificate, "the certificate", "format", "version", "rule", "start", "generation", "parts"
    )
    if not isinstance(kind, str) or kind != "hashlife-certificate":
        raise CertificateError("format: format must be 'hashlife-certificate'")
    if _integer(version, "version") != 1:
        raise CertificateError("format: this checker reads only version 1")
    rule = _Rule(rule_text)
    start_generation, x, y, rle = _fields(start, "start", "generation", "x", "y", "rle")
    first, last = _integer(start_generation, "start.generation"), _integer(generation, "generation")
    if last < first:
        raise CertificateError("format: generation is before start.generation")
    budget.grant(_ALLOWANCE_PER_DOUBLING * (last - first).bit_length())
    decoded: dict[str, _Board] = {}
    placed_start = _decode(rle, "start.rle", budget, decoded), _integer(x, "start.x"), _integer(y, "start.y")
    if not isinstance(entries, list):
        raise CertificateError("format: parts must be a list")
    cycles: dict[str, _Cycle] = {}
    parts = []
    for index, entry in enumerate(entries):
        name = f"parts[{index}]"
        x, y, rle, period, displacement = _fields(entry, name, "x", "y", "rle", "period", "displacement")
        if not isinstance(displacement, list) or len(displacement) != 2:
            raise CertificateError(f"format: {name}.displacement must be a list of two integers")
        dx, dy = (_integer(distance, f"each of {name}.displacement") for distance in displacement)
        budget.grant(_ALLOWANCE_PER_PART)
        board = _decode(rle, f"{name}.rle", budget, decoded)
        cycle = _Cycle(_integer(period, f"{name}.period"), dx, dy, [board])
        if cycle.period < 1 or not board:
            raise CertificateError(f"format: {name} must have a live cell and a period of at least 1")
        cycle = cycles.setdefault(f"{rle} {period} {dx} {dy}", cycle)
        parts.append(_Part(name, _integer(x, f"{name}.x"), _integer(y, f"{name}.y"), cycle))
        budget.note_place(parts[-1].x, parts[-1].y)
    return _Claim(rule, _Plane(rule, budget).overlay([placed_start]), first, last, parts)


# Steps 1 to 3: the parts have the future that is claimed for them.


def _check_cycle(plane: _Plane, part: _Part) -> None:
    cycle = part.cycle
    plane.budget.require(cycle.period * 4 * _TILE_COST)
    board = first = cycle.phases[0]
    boxes = [_box(first)]
    allowance = _ALLOWANCE_PER_CELL_AND_PHASE * min(_population(first), 500)
    for time in range(1, cycle.period + 1):
        # Granted phase by phase, so that a part that explodes gains little by claiming a long period.
        plane.budget.grant(allowance if time <= 4096 else 0)
        board = plane.step(board)
        if not board:
            raise CertificateError(f"step 1: {part.name} dies out alone")
        plane.budget.spend(2 * _TILE_COST * (1 + len(board)))
        left, top, right, bottom = _box(board)
        dx, dy = left - boxes[0][0], top - boxes[0][1]
        # A least period divides every other, so only divisors need testing.
        if cycle.period % time == 0 and board == plane.moved(first, dx, dy):
            if (time, dx, dy) != (cycle.period, cycle.dx, cycle.dy):
                raise CertificateError(
                    f"step 1: {part.name} has period {time} and displacement [{dx}, {dy}], not those stated"
                )
            left, top, right, bottom = _enclosing(boxes)
            cycle.box = left - 2, top - 2, right + 1, bottom + 1  # one more where the drift was rounded
            return
        cycle.phases.append(board)
        x, y = cycle.drift(time)
        boxes.append((left - x, top - y, right - x, bottom - y))
    raise CertificateError(f"step 1: {part.name} does not repeat alone with period {cycle.period}")


def _trace(plane: _Plane, part: _Part, residue: int, modulus: int) -> tuple[_Board, int, int]:
    """Every cell that a part occupies at times of this residue, as seen when travelling with it."""
    cycle = part.cycle
    if modulus not in cycle.traces:
        drifts = map(cycle.drift, range(cycle.period))
        held = [(phase, -x, -y) for phase, (x, y) in zip(cycle.phases, drifts, strict=True)]
        cycle.traces[modulus] = [plane.overlay(held[first::modulus]) for first in range(modulus)]
    return cycle.traces[modulus][residue], part.x, part.y


def _check_fleet(plane: _Plane, fleet: list[_Part]) -> None:
    """Step 2, for the parts of one velocity. Only those whose whole traces come close are compared."""
    visitors: dict[_Pair, list[tuple[_Part, int]]] = defaultdict(list)
    for part in fleet:
        trace = _trace(plane, part, 0, 1)
        suspects: list[_Part] = []
        for place, reach in plane.reach(*trace).items():
            plane.budget.spend(len(visitors[place]) // 4)
            suspects += (other for other, bits in visitors[place] if bits & reach)
        for other in dict.fromkeys(suspects):
            # Two phases occur together exactly when they agree modulo the periods' common divisor.
            modulus = math.gcd(part.cycle.period, other.cycle.period)
            for residue in range(modulus):
                if plane.close(_trace(plane, part, residue, modulus), _trace(plane, other, residue, modulus)):
                    raise CertificateError(
                        f"step 2: {other.name} and {part.name} have equal velocity and come closer than 3"
                    )
        for place, bits in plane.moved(*trace).items():
            visitors[place].append((part, bits))


def _projection(box: _Box, x: int, y: int) -> _Pair:
    across, down = (box[0] * x, box[2] * x), (box[1] * y, box[3] * y)
    return min(across) + min(down), max(across) + max(down)


def _encounters(
    budget: _Budget, movers: list[_Part], others: list[_Part]
) -> Iterator[tuple[_Part, _Part, int, int]]:
    """For two fleets, the pairs whose boxes meet from time 0 on, with the first and last time they do."""
    one, two = movers[0].cycle, others[0].cycle
    # Relative to the others, the movers travel (vx, vy) in `duration` generations.
    vx, vy = one.dx * two.period - two.dx * one.period, one.dy * two.period - two.dy * one.period
    duration = one.period * two.period
    budget.spend(6 * (len(movers) + len(others)))
    # What has already passed the whole of the other fleet meets none of it.
    front = max(_projection(part.box(), vx, vy)[1] for part in others)
    movers = [part for part in movers if _projection(part.box(), vx, vy)[0] <= front]
    if not movers:
        return
    lanes = [
        (*_projection(part.box(), vy, -vx), side, part)
        for side, fleet in enumerate((movers, others))
        for part in fleet
    ]
    open_lanes: list[list[tuple[int, _Part]]] = [[], []]
    for low, high, side, part in sorted(lanes, key=lambda lane: lane[0]):
        open_lanes[side].append((high, part))
        open_lanes[1 - side] = [lane for lane in open_lanes[1 - side] if lane[0] >= low]
        budget.spend(5 * len(open_lanes[1 - side]))
        for _, partner in open_lanes[1 - side]:
            mover, other = (partner, part) if side else (part, partner)
            moving, still = mover.box(), other.box()
            firsts, lasts = [0], []
            for axis, speed in enumerate((vx, vy)):
                if speed:
                    gaps = still[axis] - moving[axis + 2], still[axis + 2] - moving[axis]
                    times = [gap * duration // speed for gap in gaps]
                    firsts.append(min(times))
                    lasts.append(max(times))
            if max(firsts) <= min(lasts):
                yield mover, other, max(firsts), min(lasts)


def _connected_groups(pairs: list[tuple[_Part, _Part]]) -> Iterator[list[_Part]]:
    links: dict[_Part, list[_Part]] = defaultdict(list)
    for one, other in pairs:
        links[one].append(other)
        links[other].append(one)
    while links:
        first, pending = links.popitem()
        group = [first]
        while pending:
            part = pending.pop()
            if part in links:
                group.append(part)
                pending += links.pop(part)
        yield group


def _check_meetings(plane: _Plane, fleets: list[list[_Part]], generation: int) -> int:
    """Step 3. Returns the first generation from which all parts stay 3 apart."""
    close_pairs: dict[int, list[tuple[_Part, _Part]]] = defaultdict(list)
    for movers, others in combinations(fleets, 2):
        for mover, other, first, last in _encounters(plane.budget, movers, others):
            plane.budget.require((last - first) * _TILE_COST)
            for time in range(first, last + 1):
                plane.budget.spend(_TILE_COST + time.bit_length() // 200)
                if plane.close(mover.at(time), other.at(time)):
                    close_pairs[time].append((mover, other))
    for time in sorted(close_pairs):
        for group in _connected_groups(close_pairs[time]):
            together = plane.union(group, time)
            if together is None or plane.step(together) != plane.union(group, time + 1):
                names = ", ".join(sorted(part.name for part in group[:4])) + ", ..." * (len(group) > 4)
                harm = "share a cell" if together is None else "disturb each other"
                raise CertificateError(f"step 3: {names} {harm} in generation {_shown(generation + time)}")
    return generation + max(close_pairs, default=-1) + 1


def _ash_period(plane: _Plane, ash: list[_Part]) -> int:
    """The periods' least common multiple, less any factors that go because parts trade places."""
    periods = {part.cycle.period for part in ash}
    least = math.lcm(*periods)
    for factor in sorted({n for period in periods for n in range(2, period + 1) if period % n == 0}):
        while least % factor == 0:
            plane.budget.spend(len(ash))
            changed = [part for part in ash if least // factor % part.cycle.period]
            if plane.union(changed, least // factor) != plane.union(changed, 0):
                break
            least //= factor
    return least


# Steps 4 and 5: the start leads to the parts, and no sooner than claimed.


class _Node:
    """A square of side 2**level: four quarters in reading order, or at level 5 a tile."""

    __slots__ = ("level", "quarters", "tile")

    def __init__(self, level: int, quarters: tuple["_Node", ...], tile: bytes = b"") -> None:
        self.level, self.quarters, self.tile = level, quarters, tile


_EMPTY = _Node(0, ())  # stands for an empty square of any size
_EMPTY.quarters = (_EMPTY,) * 4
_Task = tuple[_Node, int]


class _Quadtree:
    """Gosper's hashlife. Nothing relies on equal squares being one node, so the tables can be dropped."""

    def __init__(self, rule: _Rule, budget: _Budget) -> None:
        self.rule, self.budget = rule, budget
        self.nodes: dict[bytes | tuple[_Node, ...], _Node] = {}
        self.futures: dict[_Task, _Node] = {}
        self._forget()

    def _forget(self) -> None:
        self.nodes = {bytes(256): _EMPTY, _EMPTY.quarters: _EMPTY}
        self.futures = {}

    def _leaf(self, bits: int) -> _Node:
        tile = bits.to_bytes(256, "little")
        return self.nodes.get(tile) or self.nodes.setdefault(tile, _Node(5, (), tile))

    def _join(self, level: int, *quarters: _Node) -> _Node:
        return self.nodes.get(quarters) or self.nodes.setdefault(quarters, _Node(level, quarters))

    def build(self, board: _Board, level: int) -> _Node:
        """The square of this level that is centred on the origin. The board must fit."""
        self.budget.spend(_TILE_COST * len(board))
        layer = {place: self._leaf(bits) for place, bits in board.items()}
        for joined in range(6, level):
            self.budget.spend((2 * _TILE_COST + level // 200) * len(layer))
            families: dict[_Pair, list[_Node]] = defaultdict(lambda: [_EMPTY] * 4)
            for (x, y), node in layer.items():
                families[x >> 1, y >> 1][(x & 1) + 2 * (y & 1)] = node
            layer = {place: self._join(joined, *quarters) for place, quarters in families.items()}
        return self._join(level, *(layer.get((x, y), _EMPTY) for y in (-1, 0) for x in (-1, 0)))

    def holds(self, root: _Node, board: _Board, level: int) -> bool:
        """Compare trees. The walk ends at the first difference, so the board's size bounds it."""
        pending = [(root, self.build(board, level))]
        while pending:
            one, other = pending.pop()
            if one is not other:
                if one.level != other.level or one.tile != other.tile:
                    return False
                pending += zip(one.quarters, other.quarters, strict=True)
        return True

    def future(self, node: _Node, generations: int) -> _Node:
        """The central half of a square, at most a quarter of its side in generations later.

        Trees can be thousands of levels deep, so the recursion is kept on a list of generators.
        """
        task = node, generations
        stack: list[tuple[_Task, Generator[_Task, _Node, _Node]]] = []
        while True:
            result = _EMPTY if task[0] is _EMPTY else self.futures.get(task)
            if result is None:
                if len(self.futures) > _MAX_REMEMBERED:
                    self._forget()
                if task[0].level == 6:
                    result = self.futures[task] = self._leaf_future(*task)
                elif task[1] == 0:
                    result = self.futures[task] = self._centre(task[0])
                else:
                    stack.append((task, self._branch_future(*task)))
                    task = next(stack[-1][1])
                    continue
            while stack:
                try:
                    task = stack[-1][1].send(result)
                    break
                except StopIteration as finished:
                    result = self.futures[stack.pop()[0]] = finished.value
            else:
                return result

    def _centre(self, node: _Node) -> _Node:
        self.budget.spend(3)
        nw, ne, sw, se = node.quarters
        return self._join(node.level - 1, nw.quarters[3], ne.quarters[2], sw.quarters[1], se.quarters[0])

    def _leaf_future(self, node: _Node, generations: int) -> _Node:
        self.budget.spend(10 + generations * self.rule.cost)
        nw, ne, sw, se = [int.from_bytes(leaf.tile, "little") for leaf in node.quarters]
        bits = nw | ne << _EAST | (sw | se << _EAST) << _SOUTH
        for wanted in _SHRINKING[:generations]:
            bits = self.rule.step(bits, 64, wanted)
        return self._leaf(bits >> (16 - generations) * 65 & _TILE)

    def _branch_future(self, node: _Node, generations: int) -> Generator[_Task, _Node, _Node]:
        self.budget.spend(25 + node.level // 200)
        join, level = self._join, node.level - 1
        nw, ne, sw, se = node.quarters
        (_, a, b, c), (d, _, e, f), (g, h, _, i), (j, k, m, _) = [part.quarters for part in node.quarters]
        north, south = join(level, a, d, c, e), join(level, h, j, i, m)
        west, centre, east = join(level, b, c, g, h), join(level, c, e, h, j), join(level, e, f, j, k)
        # A whole stride or none comes first, so that each level meets only three lengths of jump.
        stride = 1 << (level - 2)
        first = stride if generations >= stride else 0
        nine = []
        for square in (nw, north, ne, west, centre, east, sw, south, se):
            nine.append((yield square, first))
        four = []
        for at in (0, 1, 3, 4):
            square = join(level, nine[at], nine[at + 1], nine[at + 3], nine[at + 4])
            four.append((yield square, generations - first))
        return join(level, *four)


def _check_history(claim: _Claim, arrives: bool, arrives_sooner: Callable[[], bool]) -> None:
    if not arrives:
        raise CertificateError(
            f"step 4: the start, advanced to generation {_shown(claim.generation)}, "
            "is not the union of the parts"
        )
    if claim.generation > claim.start_generation and arrives_sooner():
        raise CertificateError(
            f"step 5: the pattern has already settled in generation {_shown(claim.generation - 1)}"
        )


def _replay_on_plane(plane: _Plane, claim: _Claim) -> None:
    generations = claim.generation - claim.start_generation
    final, previous = plane.union(claim.parts, 0), plane.union(claim.parts, -1)
    if final is None or not generations:
        _check_history(claim, claim.start == final, lambda: False)
        return
    # Each of the two jumps halves the root, which must still hold all that light could have reached.
    places = [*claim.start, *final, *(previous or {})]
    radius = 32 * (1 + max((abs(n) for place in places for n in place), default=0)) + generations
    level = radius.bit_length() + 1
    tree = _Quadtree(claim.rule, plane.budget)
    before = tree.future(tree.build(claim.start, level + 2), generations - 1)
    _check_history(
        claim,
        tree.holds(tree.future(before, 1), final, level),
        lambda: previous is not None and tree.holds(before, previous, level + 1),
    )


def _check_on_plane(claim: _Claim, budget: _Budget) -> tuple[int, int]:
    """Run the five steps. Returns the ash period and the generation from which parts stay apart."""
    plane = _Plane(claim.rule, budget)
    budget.stage = "step 1"
    for part in {part.cycle: part for part in reversed(claim.parts)}.values():
        _check_cycle(plane, part)
    budget.stage = "step 2"
    fleets: dict[tuple[int, ...], list[_Part]] = defaultdict(list)
    for part in claim.parts:
        motion = part.cycle.dx, part.cycle.dy, part.cycle.period
        fleets[tuple(n // math.gcd(*motion) for n in motion)].append(part)
    for fleet in fleets.values():
        if len(fleet) > 1:
            _check_fleet(plane, fleet)
    ash_period = _ash_period(plane, fleets.get((0, 0, 1), []))
    budget.stage = "step 3"
    separated_from = _check_meetings(plane, sorted(fleets.values(), key=len), claim.generation)
    budget.stage = "step 4"
    # Hashlife meets every phase of a long period at every doubling of the time.
    phases = sum(period for period in {part.cycle.period for part in claim.parts} if period > 16)
    doublings = (claim.generation - claim.start_generation).bit_length()
    budget.grant(min(_ALLOWANCE_PER_DOUBLING_AND_PHASE * doublings * phases, _MOST_FOR_LONG_PERIODS))
    _replay_on_plane(plane, claim)
    return ash_period, separated_from


# Grids. With at most one part, steps 2 and 3 have nothing to compare.


class _BitmapGrid:
    """A grid as one integer, with two spare columns for the rim."""

    def __init__(self, rule: _Rule, budget: _Budget) -> None:
        self.rule, self.budget, self.stride = rule, budget, rule.width + 2
        self.least_cost = rule.cost + rule.cost * self.stride * (rule.height + 2) // 4096
        budget.spend(50 * self.least_cost)
        self.inside = _rectangle(rule.width, rule.height, self.stride)
        self.first_column = _rectangle(1, rule.height, self.stride)
        self.first_row = (1 << self.stride) - 1

    def load(self, board: _Board) -> int:
        self.budget.spend(_population(board))
        bitmap = bytearray(self.stride * self.rule.height // 8 + 1)
        for x, y in _cells(board):
            index = x + y * self.stride
            bitmap[index // 8] |= 1 << index % 8
        return int.from_bytes(bitmap, "little")

    def step(self, bits: int) -> int:
        self.budget.spend(self.least_cost)
        width, height, stride = self.rule.width, self.rule.height, self.stride
        rimmed = bits << stride + 1
        if self.rule.grid == "T":
            rows = bits << 1 | (bits & self.first_column) << width + 1 | bits >> width - 1 & self.first_column
            above, below = rows >> (height - 1) * stride, (rows & self.first_row) << (height + 1) * stride
            rimmed = above | rows << stride | below
        return self.rule.step(rimmed, stride, self.inside)


class _SparseGrid:
    """A grid as the set of its live cells."""

    least_cost = 2

    def __init__(self, rule: _Rule, budget: _Budget) -> None:
        self.rule, self.budget = rule, budget

    def load(self, board: _Board) -> set[_Pair]:
        self.budget.spend(30 * _population(board))
        return set(_cells(board))

    def step(self, cells: set[_Pair]) -> set[_Pair]:
        self.budget.spend(self.least_cost + 8 * len(cells))
        width, height, wraps = self.rule.width, self.rule.height, self.rule.grid == "T"
        seen: dict[_Pair, int] = defaultdict(int)
        for bit in range(9):
            dx, dy = 1 - bit % 3, 1 - bit // 3
            for x, y in cells:
                seen[((x + dx) % width, (y + dy) % height) if wraps else (x + dx, y + dy)] |= 1 << bit
        alive = self.rule.alive
        return {(x, y) for (x, y), n in seen.items() if n in alive and 0 <= x < width and 0 <= y < height}


_State = TypeVar("_State")


def _replay_on_grid(
    claim: _Claim, budget: _Budget, step: Callable[[_State], _State], start: _State, final: _State
) -> None:
    previous = board = final
    for part in claim.parts:
        for time in range(1, part.cycle.period + 1):
            previous, board = board, step(board)
            if board == final and time < part.cycle.period:
                raise CertificateError(f"step 1: {part.name} has period {time}, not the one stated")
        if board != final:
            raise CertificateError(f"step 1: {part.name} does not repeat with period {part.cycle.period}")
    budget.stage = "step 4"
    before = board = start
    for _ in range(claim.generation - claim.start_generation):
        before, board = board, step(board)
    _check_history(claim, board == final, lambda: before == previous)


def _check_on_grid(claim: _Claim, budget: _Budget) -> tuple[int, int]:
    rule, plane = claim.rule, _Plane(claim.rule, budget)
    if len(claim.parts) > 1:
        raise CertificateError("format: on a grid the whole board is one part")
    start, final = boards = [
        plane.moved(board, rule.width // 2, rule.height // 2)
        for board in (claim.start, plane.overlay(part.at(0) for part in claim.parts))
    ]
    for left, top, right, bottom in map(_box, filter(None, boards)):
        if left < 0 or top < 0 or right >= rule.width or bottom >= rule.height:
            raise CertificateError("format: a live cell is outside the grid")
    if any(part.cycle.dx or part.cycle.dy for part in claim.parts):
        raise CertificateError("step 1: on a grid the displacement is [0, 0]")
    period = claim.parts[0].cycle.period if claim.parts else 1
    if period <= 4 * rule.width * rule.height:  # as long as a glider can take to come round
        budget.grant(_ALLOWANCE_PER_GRID_PHASE * min(period, 500_000))
    generations = claim.generation - claim.start_generation
    for budget.stage, steps in (("step 4", generations), ("step 1", period)):
        budget.require(steps * _SparseGrid.least_cost)
    if (rule.width + 2) * (rule.height + 2) <= min(2**16 + 4096 * max(map(_population, boards)), 2**26):
        bitmap = _BitmapGrid(rule, budget)
        _replay_on_grid(claim, budget, bitmap.step, bitmap.load(start), bitmap.load(final))
    else:
        sparse = _SparseGrid(rule, budget)
        _replay_on_grid(claim, budget, sparse.step, sparse.load(start), sparse.load(final))
    return period, claim.generation


def check(certificate: object, effort: float = 1) -> Statement:
    """Return what a certificate proves, or raise CertificateError. `effort` scales the work allowed."""
    budget = _Budget(effort)
    try:
        claim = _read_claim(certificate, budget)
        ash_period, separated_from = (_check_on_grid if claim.rule.grid else _check_on_plane)(claim, budget)
    except MemoryError:
        raise CertificateTooCostly(
            f"{budget.stage}: out of memory, so neither accepted nor rejected"
        ) from None
    ships = sum(1 for part in claim.parts if part.cycle.dx or part.cycle.dy)
    return Statement(
        rule=claim.rule.text,
        start_generation=claim.start_generation,
        generation=claim.generation,
        population=sum(_population(part.cycle.phases[0]) for part in claim.parts),
        ash_period=ash_period,
        separated_from=separated_from,
        ash_parts=len(claim.parts) - ships,
        ship_parts=ships,
    )


def _main() -> int:
    parser = argparse.ArgumentParser(
        description="Check a certificate that a Life pattern settles.",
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
