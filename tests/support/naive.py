"""An independent, obviously right stepper to test against."""

import re
import string
from collections import Counter
from functools import cache

from hypothesis import strategies as st

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
R_PENTOMINO = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
BLOCK = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]  # in reading order
NEIGHBOURS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
HEXAGON = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]  # in order round the cell
CROSS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
BASE64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def run(cells, generations, rule="B3/S23", generation=0):
    """Any rule without Hensel's letters, on the plane, a torus or a bounded plane, from that generation.

    The cells are those that differ from the background, which is all there is outside a bounded plane.
    """
    body, grid, width, height = re.fullmatch(r"([^:]*)(?::(.)(\d+),(\d+))?", str(rule)).groups()
    fates, cells, width, height = fates_of(body), set(cells), int(width or 0), int(height or 0)
    left, top = -(width // 2), -(height // 2)
    for now in range(generation, generation + generations):
        blocks = Counter()
        for place, (dx, dy) in enumerate(BLOCK):
            near = [(x - dx, y - dy) for x, y in cells]
            if grid == "T":
                near = [((x - left) % width + left, (y - top) % height + top) for x, y in near]
            if grid == "P":
                near = [(x, y) for x, y in near if 0 <= x - left < width and 0 <= y - top < height]
            blocks.update(dict.fromkeys(near, 256 >> place))
        before, after = background(body, now), background(body, now + 1)
        cells = {cell for cell, block in blocks.items() if fates[block ^ 511 * before] != after}
    return cells


def background(rule, generation):
    fates = fates_of(str(rule).partition(":")[0])
    return fates[0] and (fates[511] or generation % 2 == 1)


@cache
def fates_of(rule):
    """Whether the middle of each 3×3 block lives on. The north-west cell is worth 256, as in a MAP rule."""
    blocks = [{cell for place, cell in enumerate(BLOCK) if block & 256 >> place} for block in range(512)]
    if rule.startswith("MAP"):
        bits = "".join(f"{BASE64.index(letter):06b}" for letter in rule[3:])
        around = {86: NEIGHBOURS, 22: HEXAGON, 6: CROSS}[len(rule) - 3]
        read = [cell for cell in BLOCK if cell in around or cell == (0, 0)]
        if around is HEXAGON:  # Golly takes its rows from the bottom up
            read = read[5:] + read[2:5] + read[:2]
        return [bits[int("".join("01"[cell in live] for cell in read), 2)] == "1" for live in blocks]
    birth, survival, kind = re.fullmatch(r"B([-\domp]*)/S([-\domp]*)([HV]?)", rule).groups()
    around = {"": NEIGHBOURS, "H": HEXAGON, "V": CROSS}[kind]
    return [is_listed([c in live for c in around], survival if (0, 0) in live else birth) for live in blocks]


def is_listed(ring, counts):
    return any(
        int(digit) == sum(ring) and (not letters or (hexagonal_letter(ring) in letters) != bool(minus))
        for digit, minus, letters in re.findall(r"(\d)(-?)([omp]*)", counts)
    )


def hexagonal_letter(ring):
    fewer = [place for place, alive in enumerate(ring) if alive == (sum(ring) < 4)]
    gaps = sorted((b - a) % 6 for a, b in zip(fewer, fewer[1:] + fewer[:1], strict=True))
    return {"15": "o", "24": "m", "33": "p", "114": "o", "123": "m", "222": "p"}["".join(map(str, gaps))]


def map_rule(fates):
    """The MAP rule with these 512, 128 or 32 fates."""
    bits = "".join("01"[fate] for fate in fates) + "0000"
    return "MAP" + "".join(BASE64[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))


def random_map_rule(chance, empty, full, size=512, density=0.5):
    """`empty` and `full` are the fates of the empty block, which is B0, and of the full one."""
    return map_rule([empty, *(chance.random() < density for _ in range(size - 2)), full])


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def spelled(birth, survival):
    return f"B{''.join(map(str, sorted(birth)))}/S{''.join(map(str, sorted(survival)))}"


rules = st.builds(spelled, st.sets(st.integers(1, 8)), st.sets(st.integers(0, 8)))
offsets = st.one_of(st.integers(-80, 80), st.integers(-(10**30), 10**30))
blobs = st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=40)
placed_blobs = st.builds(moved, blobs, offsets, offsets)
