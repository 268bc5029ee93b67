"""Exact geometry of corners, and of the points, lines and triangles that they span."""

import math
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import combinations, pairwise
from typing import TypeAlias

from hashlife._internal import Cell

Corner: TypeAlias = tuple[int, int]  # a displacement per lap
Hull: TypeAlias = tuple[Corner, ...]  # one, two or three corners


def minus(one: Corner, other: Corner) -> Corner:
    return one[0] - other[0], one[1] - other[1]


def times(corner: Corner, factor: int) -> Corner:
    return corner[0] * factor, corner[1] * factor


def length(vector: Corner) -> int:
    return max(abs(vector[0]), abs(vector[1]))


def dot(one: Corner, other: Corner) -> int:
    return one[0] * other[0] + one[1] * other[1]


def cross(one: Corner, other: Corner) -> int:
    return one[0] * other[1] - one[1] * other[0]


def side_of(line: Hull, corner: Corner) -> int:
    """A number whose sign tells the corner's side of the line. It is 0 on the line."""
    return cross(minus(line[1], line[0]), minus(corner, line[0]))


def lanes(cells: Iterable[Cell], step: Corner, gap: int) -> list[list[Cell]]:
    """The cells, parted wherever an empty strip wider than `gap` runs in the direction of the step."""
    ordered, widest = sorted(cells, key=lambda cell: cross(cell, step)), gap * length(step)
    cuts = [at for at, (a, b) in enumerate(pairwise(ordered), 1) if cross(minus(b, a), step) > widest]
    return [ordered[first:end] for first, end in pairwise([0, *cuts, len(ordered)])]


def adjacent_pairs(corners: Collection[Corner]) -> list[Hull]:
    """The pairs with no corner between them, each in sorted order."""
    ordered, pairs = sorted(corners), list[Hull]()
    for number, first in enumerate(ordered):
        nearest: dict[Corner, Hull] = {}
        for second in ordered[number + 1 :]:
            dx, dy = minus(second, first)
            nearest.setdefault((dx // math.gcd(dx, dy), dy // math.gcd(dx, dy)), (first, second))
        pairs += nearest.values()
    return pairs


def crossing(one: Hull, other: Hull) -> tuple[Fraction, Fraction] | None:
    """Where two lines cross, if they do so away from their ends."""
    first, last = side_of(other, one[0]), side_of(other, one[1])
    if first * last >= 0 or side_of(one, other[0]) * side_of(one, other[1]) >= 0:
        return None
    share, (dx, dy) = Fraction(first, first - last), minus(one[1], one[0])
    return one[0][0] + share * dx, one[0][1] + share * dy


def cut_at_crossings(corners: list[Corner], lines: list[Hull]) -> tuple[int, list[Corner], list[Hull]]:
    """The multiple of the lap that makes every crossing a corner, and the corners and lines in that lap."""
    crossings = [point for pair in combinations(lines, 2) if (point := crossing(*pair))]
    multiple = math.lcm(*(number.denominator for point in crossings for number in point))
    whole_crossings = {(int(x * multiple), int(y * multiple)) for x, y in crossings}
    corners = sorted(whole_crossings | {times(corner, multiple) for corner in corners})
    stretches = []
    for first, last in lines:
        line = times(first, multiple), times(last, multiple)
        stretches += adjacent_pairs([c for c in corners if line[0] <= c <= line[1] and not side_of(line, c)])
    return multiple, corners, stretches


def triangulation(corners: list[Corner], lines: list[Hull]) -> Iterator[Hull]:
    """Triangles that tile the corners' convex hull, and that none of the lines crosses."""
    sides = set(lines)
    for pair in sorted(adjacent_pairs(corners), key=lambda pair: length(minus(*pair))):
        if not any(crossing(pair, side) for side in sides):
            sides.add(pair)
    for a, b in sorted(sides):
        for c in corners:
            if (a, c) in sides and (b, c) in sides and not any(_is_inside((a, b, c), d) for d in corners):
                yield a, b, c


def _is_inside(triangle: Hull, corner: Corner) -> bool:
    a, b, c = triangle
    sides = [side_of(line, corner) for line in ((a, b), (b, c), (c, a))]
    return min(sides) > 0 or max(sides) < 0


def clearance(hulls: Collection[Hull]) -> Fraction:
    """The least distance from a hull's core at a corner to the other corners of any hull.

    Separation asks that this be more than r. Lengths are taken six times over, so that cores are whole.
    """
    least: Fraction | None = None
    for corner in {corner for hull in hulls for corner in hull}:
        rests = {tuple(times(each, 6) for each in hull if each != corner) for hull in hulls} - {()}
        for core in [_core(hull, corner) for hull in hulls if corner in hull]:
            for rest in rests:
                if least is None or _gap(core, rest, (1, 0)) < least > _gap(core, rest, (0, 1)):
                    distance = _distance(core, rest)
                    least = distance if least is None else min(least, distance)
    return Fraction(max(least or 0, 0), 6)


def _core(hull: Hull, corner: Corner) -> Hull:
    pull = 6 // len(hull)
    return tuple((x * (6 - pull) + corner[0] * pull, y * (6 - pull) + corner[1] * pull) for x, y in hull)


def _distance(one: Hull, other: Hull) -> Fraction:
    sides = [minus(*pair) for hull in (one, other) for pair in combinations(hull, 2)]
    axes = [(1, 0), (0, 1), *((dy, -dx) for dx, dy in sides)]
    return max(Fraction(_gap(one, other, axis), abs(axis[0]) + abs(axis[1])) for axis in axes)


def _gap(one: Hull, other: Hull, axis: Corner) -> int:
    here, there = ([x * axis[0] + y * axis[1] for x, y in hull] for hull in (one, other))
    return max(min(here) - max(there), min(there) - max(here))
