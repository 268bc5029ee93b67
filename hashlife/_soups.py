"""Reproducible random starts."""

from collections.abc import Iterable, Iterator
from functools import cache

from hashlife._cells import pack, tiles_of_cells, tree_of_array, unpack
from hashlife._engine import flatten
from hashlife._engine.store import Tree
from hashlife._engine.tiles import Tiles
from hashlife._errors import PatternError
from hashlife._orientations import at_origin, turned_to_origin
from hashlife._rule import Rule
from hashlife._symmetries import ORIENTATIONS, Orientation, orientations_of

MAX_SOUP_CELLS = 10**9
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_WIDTHS = {"C1": 16, "8x32": 32, "4x64": 64, "2x128": 128, "1x256": 256}
# The numbers are 0 where the halves share their middle column or row. The letters are the square as it is,
# turned half round, mirrored left for right, and mirrored top for bottom. M is the C1 soup and T its
# transpose. U is the half of M with x ≥ y together with its transpose, and L is the same for x ≤ y.
# The whole has its top-left corner at the origin.
_MIRRORINGS = {
    "C2_1": (0, 0, "MM--"), "C2_2": (1, 0, "TT--"), "C2_4": (1, 1, "MM--"),
    "C4_1": (0, 0, "MMTT"), "C4_4": (1, 1, "MMTT"),
    "D2_+1": (0, 0, "M--M"), "D2_+2": (0, 1, "M--M"), "D2_x": (0, 0, "U---"),
    "D4_+1": (0, 0, "MMMM"), "D4_+2": (1, 0, "MMMM"), "D4_+4": (1, 1, "MMMM"),
    "D4_x1": (0, 0, "UULL"), "D4_x4": (1, 1, "UULL"),
    "D8_1": (0, 0, "UUUU"), "D8_4": (1, 1, "UUUU"),
}  # fmt: skip
_FLIPS = (
    (False, False),
    (True, True),
    (True, False),
    (False, True),
)  # of x and y, for each of the four letters
SYMMETRIES = (*_WIDTHS, *_MIRRORINGS)
_BY_SPELLING = {symmetry.lower(): symmetry for symmetry in SYMMETRIES}


def random_soup(width: int, height: int, density: float, seed: str) -> Tree:
    """A soup whose row y is the SHAKE-128 of "seed/y", 16 bits a cell, so no library can change it."""
    import hashlib

    import numpy as np

    if width < 1 or height < 1:
        raise PatternError(f"a soup's width and height must be at least 1, not {width}×{height}")
    if width * height > MAX_SOUP_CELLS or max(width, height) > 10**6:
        raise PatternError("the soup is too large: the limit is 10^9 cells, and 10^6 a side")
    if not 0 <= density <= 1:
        raise PatternError(f"a soup's density is between 0 and 1, not {density}")
    alive = np.empty((height, width), dtype=bool)
    for y in range(height):
        draws = hashlib.shake_128(_encoded(f"{seed}/{y}")).digest(2 * width)
        alive[y] = np.frombuffer(draws, "<u2") < density * 65536
    return tree_of_array(alive)


def numbered_soups(rule: Rule, seed: str, numbers: Iterable[int], symmetry: str) -> Iterator[Tiles]:
    """apgsearch lays each row from right to left, which matters only on the hexagonal lattice."""
    soups = _on_squares(seed, numbers, symmetry)
    if len(orientations_of(rule)) < 12:
        return soups
    right = numbered_soup_size(symmetry)[0] - 1
    return (tiles_of_cells(pack([(right - x, y) for x, y in unpack(soup.cells())])) for soup in soups)


def _on_squares(seed: str, numbers: Iterable[int], symmetry: str) -> Iterator[Tiles]:
    """Catagolue's soups: the SHA-256 of the seed and the number, most significant bit first."""
    import hashlib  # its 4 MB are loaded only when needed

    prefix = _encoded(seed)
    for number in numbers:
        digest, tiles = hashlib.sha256(b"%b%d" % (prefix, number)).digest(), Tiles()
        if symmetry in _MIRRORINGS:
            tiles.paint_bitmap(_mirrored(digest, symmetry, is_early=seed.startswith("l_")), 4)
        else:
            tiles.paint_bitmap(digest.translate(_REVERSED_BITS), _WIDTHS[symmetry] // 8)
        yield tiles


def symmetry_called(name: str, rule: Rule | None = None) -> str:
    """The symmetry's name as Catagolue spells it. One that the rule would break is refused."""
    if (symmetry := _BY_SPELLING.get(str(name).strip().lower().replace("×", "x"))) is None:
        raise PatternError(f"there is no symmetry {ascii(name)[:40]}: choose one of {', '.join(SYMMETRIES)}")
    if rule is None:
        return symmetry
    allowed = set(orientations_of(rule).values())
    if not _images_in(symmetry) <= allowed:
        others = ", ".join(other for other in SYMMETRIES if _images_in(other) <= allowed)
        raise PatternError(f"the rule {rule} does not keep the symmetry {symmetry}: choose one of {others}")
    return symmetry


@cache
def _images_in(symmetry: str) -> set[Orientation]:
    if symmetry in _WIDTHS:
        return set()
    soup = at_origin(flatten.tree_of(*_on_squares("", [0], symmetry)))
    return {way for way in ORIENTATIONS.values() if turned_to_origin(soup, way) == soup}


def numbered_soup_size(symmetry: str) -> tuple[int, int]:
    if symmetry in _WIDTHS:
        return _WIDTHS[symmetry], 256 // _WIDTHS[symmetry]
    gap_x, gap_y, squares = _MIRRORINGS[symmetry]
    return 16 if squares[1:3] == "--" else 31 + gap_x, 16 if squares[1::2] == "--" else 31 + gap_y


def _mirrored(digest: bytes, symmetry: str, is_early: bool) -> bytes:
    """A 32×32 bitmap. Catagolue's early seeds had C2_2 the other way round."""
    cells = f"{int.from_bytes(digest):0256b}"
    squares = _MIRRORINGS[symmetry][2]
    if symmetry == "C2_2" and is_early:
        squares = squares.replace("T", "M")
    rows, columns = [cells[16 * y : 16 * y + 16] for y in range(16)], [cells[x::16] for x in range(16)]
    width, height = numbered_soup_size(symmetry)
    bitmap = 0
    for square, (flips_x, flips_y) in zip(squares, _FLIPS, strict=True):
        if square == "-":
            continue
        if square in "MT":
            lines = rows if square == "M" else columns
        else:
            before, after = (columns, rows) if square == "U" else (rows, columns)
            lines = [before[y][:y] + after[y][y:] for y in range(16)]
        # The last digit of a binary number is its lowest bit, so the text is the square turned half round.
        text = ("0" * 16).join(lines if flips_x == flips_y else reversed(lines))
        left, top = 0 if flips_x else width - 16, 0 if flips_y else height - 16
        bitmap |= int(text if flips_x else text[::-1], 2) << left + 32 * top
    return bitmap.to_bytes(128, "little")


def _encoded(seed: str) -> bytes:
    return seed.encode("utf-8", "surrogateescape")
