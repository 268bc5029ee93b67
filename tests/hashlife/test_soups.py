import hashlib
from itertools import combinations_with_replacement

import pytest

from hashlife import Pattern
from hashlife._internal import SYMMETRIES

# The images of a cell under each family's generators, in a box whose last column and row are w and h.
GENERATORS = {
    "C2": lambda x, y, w, h: [(w - x, h - y)],
    "C4": lambda x, y, w, h: [(h - y, x)],
    "D2_+": lambda x, y, w, h: [(x, h - y)],
    "D2_x": lambda x, y, w, h: [(y, x)],
    "D4_+": lambda x, y, w, h: [(x, h - y), (w - x, y)],
    "D4_x": lambda x, y, w, h: [(y, x), (w - x, h - y)],
    "D8": lambda x, y, w, h: [(y, x), (w - x, y)],
}
SIZES = {"C2_2": (32, 31), "D2_+1": (16, 31), "D2_+2": (16, 32), "D2_x": (16, 16), "D4_+2": (32, 31)}


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_numbered_soup_has_its_symmetry_and_its_hashs_cells(symmetry):
    cells = set(Pattern.numbered_soup("demo", 3, symmetry=symmetry).cells())
    bits = f"{int(hashlib.sha256(b'demo3').hexdigest(), 16):0256b}"
    family = next((family for family in GENERATORS if symmetry.startswith(family)), None)
    if family is None:
        width = 16 if symmetry == "C1" else int(symmetry.partition("x")[2])
        assert cells == {(at % width, at // width) for at, bit in enumerate(bits) if bit == "1"}
        return
    width, height = SIZES.get(symmetry) or 2 * [31 if symmetry.endswith("1") else 32]
    assert {image for cell in cells for image in GENERATORS[family](*cell, width - 1, height - 1)} == cells
    for y, x in combinations_with_replacement(range(1, 16), 2):
        bit = bits[16 * x + y if symmetry == "C2_2" else 16 * y + x]
        assert ((width - 16 + x, height - 16 + y) in cells) == (bit == "1")
