"""The turns and mirror images that a rule allows, which are those that keep its table."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from hashlife._cells import Cell
from hashlife._circuits import CENTRE
from hashlife._hensel import NEIGHBOURS
from hashlife._rule import Rule

BLOCK = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]  # in the order of a table's bits


class Orientation(NamedTuple):
    """The matrix of a turn or a mirror image about the cell (0, 0)."""

    xx: int
    xy: int
    yx: int
    yy: int

    def vector(self, x: int, y: int) -> Cell:
        return self.xx * x + self.xy * y, self.yx * x + self.yy * y

    def then(self, other: "Orientation") -> "Orientation":
        (xx, yx), (xy, yy) = other.vector(self.xx, self.yx), other.vector(self.xy, self.yy)
        return Orientation(xx, xy, yx, yy)

    @property
    def inverse(self) -> "Orientation":
        sign = -1 if self.mirrors else 1
        return Orientation(sign * self.yy, -sign * self.xy, -sign * self.yx, sign * self.xx)

    @property
    def mirrors(self) -> bool:
        return self.xx * self.yy < self.xy * self.yx

    @property
    def shears(self) -> bool:
        """Whether it belongs to the hexagonal lattice alone, and so slants a shape on the square grid."""
        return self.count(0) < 2

    @property
    def reflection(self) -> tuple[bool, bool, bool]:
        """Of one that does not shear: whether it swaps x and y, and then whether it negates each."""
        return self.xx == 0, self.xx + self.xy < 0, self.yx + self.yy < 0


# The turns come first, so that a mirror image is used only where no turn will do.
ORIENTATIONS = {
    "as given": Orientation(1, 0, 0, 1),
    "turned right": Orientation(0, -1, 1, 0),
    "turned round": Orientation(-1, 0, 0, -1),
    "turned left": Orientation(0, 1, -1, 0),
    "flipped in x": Orientation(-1, 0, 0, 1),
    "flipped in y": Orientation(1, 0, 0, -1),
    "transposed": Orientation(0, 1, 1, 0),
    "transposed and turned round": Orientation(0, -1, -1, 0),
}
_SIXTHS = dict(
    zip(
        ["turned 60° right", "turned 120° right", "turned round", "turned 120° left", "turned 60° left"],
        accumulate(5 * [Orientation(1, -1, 1, 0)], Orientation.then),
        strict=True,
    )
)
_HEXAGONAL = {
    "as given": ORIENTATIONS["as given"],
    **_SIXTHS,
    "transposed": ORIENTATIONS["transposed"],
    **{f"transposed and {name}": ORIENTATIONS["transposed"].then(turn) for name, turn in _SIXTHS.items()},
}


@lru_cache(maxsize=256)
def orientations_of(rule: Rule) -> dict[str, Orientation]:
    """Those of the square's eight that commute with a step, or of the hexagon's twelve if more do."""
    square, hexagonal = (
        {name: way for name, way in lattice.items() if _keeps(way, rule)}
        for lattice in (ORIENTATIONS, _HEXAGONAL)
    )
    return max(square, hexagonal, key=len)


def square_orientations_of(rule: Rule) -> list[Orientation]:
    """Those that also keep boxes, grids and the distances in a proof."""
    return [way for way in orientations_of(rule).values() if not way.shears]


def is_hexagonal(rule: Rule) -> bool:
    return any(way.shears for way in orientations_of(rule).values())


@lru_cache(maxsize=256)
def neighbours_of(rule: Rule) -> int:
    """A cell's neighbours, as bits of the block. In a MAP rule they are those that can change its fate."""
    if not rule._is_map:
        return NEIGHBOURS[rule._neighbourhood]
    table, bits = rule._table, (1 << place for place in range(9))
    return ~CENTRE & sum(bit for bit in bits if any(table[each] != table[each ^ bit] for each in range(512)))


def cells_in_block(bits: int) -> list[Cell]:
    return [cell for place, cell in enumerate(BLOCK) if bits >> place & 1]


def _keeps(way: Orientation, rule: Rule) -> bool:
    heeded = cells_in_block(neighbours_of(rule) | CENTRE)
    if any(way.vector(*cell) not in heeded for cell in heeded):
        return False
    if not rule._is_map:  # the other notations can spell only isotropic rules
        return True
    images = [0]
    for cell in BLOCK:
        bit = 1 << BLOCK.index(way.vector(*cell)) if cell in heeded else 0
        images += [image | bit for image in images]
    return bytes(map(rule._table.__getitem__, images)) == rule._table
