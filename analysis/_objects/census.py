"""The apgcodes of a part's objects, which a census of many soups needs quickly."""

from collections import Counter
from collections.abc import Iterable, Sequence

from hashlife import Rule
from hashlife._internal import islands, shape_of
from hashlife.analysis._budget.limits import UNLIMITED, Limits
from hashlife.analysis._objects.apgcode import apgcode_of
from hashlife.analysis._objects.separating import objects_in
from hashlife.analysis._proof.cycles import Cycle, short_cycle
from hashlife.analysis._proof.parts import Placed

_LIFE = Rule()


def commonest_first(codes: Iterable[str]) -> dict[str, int]:
    """The count of each code, from a list of them or from counts."""
    return dict(sorted(Counter(codes).items(), key=lambda entry: (-entry[1], entry[0])))


def census_of_parts(parts: Sequence[Placed], limits: Limits) -> dict[str, int]:
    return commonest_first(codes_in(parts, limits))


def codes_in(parts: Sequence[Placed], limits: Limits = UNLIMITED) -> list[str]:
    return [code for cycle, _, _ in parts for code in cycle.codes or codes_of(cycle, limits)]


def codes_of(cycle: Cycle, limits: Limits = UNLIMITED) -> list[str]:
    if not cycle.codes and (apart := _lone_islands(cycle)):
        cycle.codes = codes_in(apart, limits)
    elif not cycle.codes:
        cycle.codes = [apgcode_of(each.cycle, limits) for each in objects_in([Placed(cycle, 0, 0)], limits)]
    return cycle.codes


def _lone_islands(cycle: Cycle) -> list[Placed] | None:
    """Its islands, if each runs alone as it does here and touches no other. They are then its objects.

    In Life such islands cannot share a birth, which takes exactly three parents.
    """
    if cycle.period > (2 if cycle.rule == _LIFE else 1) or len(shapes := islands(cycle.shape)) == 1:
        return None
    parts = []
    for x, y, shape in shapes:
        alone = short_cycle(shape, cycle.law)
        if alone is None or alone.period > cycle.period or alone.velocity != cycle.velocity:
            return None
        parts.append(Placed(alone, x, y))
    if cycle.period == 1:
        return parts
    later = [(*shape_of(cells), x, y) for cells, x, y in (part.at(1) for part in parts)]
    expected = [(x + dx, y + dy, shape) for dx, dy, shape, x, y in later]
    return parts if sorted(expected) == sorted(islands(cycle.phase(1))) else None
