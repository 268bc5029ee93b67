"""The apgcodes of a part's objects, which a census of many soups needs quickly."""

from hashlife import Rule
from hashlife._internal import islands, shape_of
from hashlife.analysis._census.apgcode import apgcode_of
from hashlife.analysis._census.objects import objects_in
from hashlife.analysis._proof.cycles import Cycle, short_cycle
from hashlife.analysis._proof.parts import Placed

_LIFE = Rule()


def codes_in(parts: list[Placed]) -> list[str]:
    return [code for cycle, _, _ in parts for code in cycle.codes or codes_of(cycle)]


def codes_of(cycle: Cycle) -> list[str]:
    if not cycle.codes:
        apart = _lone_islands(cycle)
        cycle.codes = (
            codes_in(apart) if apart else [apgcode_of(each.cycle) for each in objects_in(Placed(cycle, 0, 0))]
        )
    return cycle.codes


def _lone_islands(cycle: Cycle) -> list[Placed] | None:
    """Its islands, if each runs alone as it does here and touches no other. They are then its objects.

    In Life such islands cannot share a birth, which takes exactly three parents.
    """
    if cycle.period > (2 if cycle.rule == _LIFE else 1) or len(shapes := islands(cycle.shape)) == 1:
        return None
    parts = []
    for x, y, shape in shapes:
        alone = short_cycle(shape, cycle.rule)
        if alone is None or alone.period > cycle.period or alone.velocity != cycle.velocity:
            return None
        parts.append(Placed(alone, x, y))
    if cycle.period == 1:
        return parts
    later = [(*shape_of(cells), x, y) for cells, x, y in (part.at(1) for part in parts)]
    expected = [(x + dx, y + dy, shape) for dx, dy, shape, x, y in later]
    return parts if sorted(expected) == sorted(islands(cycle.phase(1))) else None
