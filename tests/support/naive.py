"""An independent, obviously right stepper to test against."""

import re
from collections import Counter

from hypothesis import strategies as st

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
R_PENTOMINO = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
NEIGHBOURS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def run(cells, generations, rule="B3/S23"):
    """Any outer-totalistic rule, on the plane, a torus or a bounded plane."""
    birth, survival, grid, width, height = re.fullmatch(r"B(\d*)/S(\d*)(?::(.)(\d+),(\d+))?", rule).groups()
    birth, survival, cells = set(map(int, birth)), set(map(int, survival)), set(cells)
    width, height = int(width or 0), int(height or 0)
    left, top = -(width // 2), -(height // 2)
    for _ in range(generations):
        near = [(x + dx, y + dy) for x, y in cells for dx, dy in NEIGHBOURS]
        if grid == "T":
            near = [((x - left) % width + left, (y - top) % height + top) for x, y in near]
        if grid == "P":
            near = [(x, y) for x, y in near if 0 <= x - left < width and 0 <= y - top < height]
        counts = Counter(near)
        cells = {c for c in cells | set(counts) if counts[c] in (survival if c in cells else birth)}
    return cells


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def spelled(birth, survival):
    return f"B{''.join(map(str, sorted(birth)))}/S{''.join(map(str, sorted(survival)))}"


rules = st.builds(spelled, st.sets(st.integers(1, 8)), st.sets(st.integers(0, 8)))
offsets = st.one_of(st.integers(-80, 80), st.integers(-(10**30), 10**30))
blobs = st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=40)
placed_blobs = st.builds(moved, blobs, offsets, offsets)
