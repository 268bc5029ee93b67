"""Random rules with each kind of symmetry, and which turns and mirror images the naive stepper allows."""

import random
from functools import cache
from itertools import compress, product

import naive

_MATRICES = list(product((-1, 0, 1), repeat=4))


def image(cells, way):
    a, b, c, d = way
    return {(a * x + b * y, c * x + d * y) for x, y in cells}


def at_origin(cells):
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return frozenset(naive.moved(cells, -left, -top))


SQUARE = [way for way in _MATRICES if image(naive.CROSS, way) == set(naive.CROSS)]
HEXAGONAL = [way for way in _MATRICES if image(naive.HEXAGON, way) == set(naive.HEXAGON)]
_GENERATORS = {
    "no symmetry": [], "half turn": [(-1, 0, 0, -1)], "quarter turn": [(0, -1, 1, 0)],
    "mirror": [(-1, 0, 0, 1)], "diagonal": [(0, 1, 1, 0)], "two mirrors": [(-1, 0, 0, 1), (1, 0, 0, -1)],
    "third of a turn": [(0, -1, 1, -1)], "slanted mirror": [(1, -1, 0, -1)],
}  # fmt: skip
FAMILIES = [*_GENERATORS, "B0 mirror", "B0 and S8", "B0", "hexagonal", "B0 hexagonal", "von Neumann"]


def random_rule(family, seed):
    """Births are rare, so that most small soups settle."""
    chance = random.Random(f"{family}{seed}")
    if family == "hexagonal":
        birth, survival = (chance.sample(["2o", "2m", "2p", "3o", "3m", "4p", "5"], n) for n in (2, 4))
        return f"B{''.join(sorted(birth))}/S{''.join(sorted(survival))}H"
    if family == "von Neumann":
        return naive.spelled(chance.choice([{3}, {2}, {2, 4}]), chance.sample(range(5), 2)) + "V"
    if family == "B0":
        return naive.spelled({0, 1, *chance.sample([2, 3, 4], 2)}, {chance.randrange(3)})
    if family == "B0 hexagonal":
        return naive.spelled({0, 1, chance.choice([2, 3])}, {chance.randrange(3)}) + "H"
    ways = _GENERATORS.get(family, _GENERATORS["mirror"])
    around = naive.NEIGHBOURS if set(ways) <= set(SQUARE) else naive.HEXAGON
    heeded, fates = {(0, 0), *around}, {}
    blocks = [frozenset(compress(naive.BLOCK, states)) & heeded for states in product((0, 1), repeat=9)]
    for block in blocks:
        is_inverse = family == "B0 and S8" or (family == "B0 mirror" and len(block) > 4)
        differing = 9 - len(block) if is_inverse else len(block)
        differs = chance.random() < [0, 0, 0.1, 0.5, 0.4, 0.3, 0.2, 0.2, 0.2, 0.2][differing]
        fate, alike = (
            differs != (family == "B0 and S8" or (family == "B0 mirror" and not is_inverse)),
            [block],
        )
        for each in alike:
            if each not in fates:
                fates[each] = fate
                alike += [frozenset(image(each, way)) for way in ways]
    return naive.map_rule([fates[block] for block in blocks])


@cache
def allowed(rule):
    """The ways of either lattice that commute with a step of a soup large enough to hold every block."""
    chance = random.Random(0)
    soup = {cell for cell in product(range(70), repeat=2) if chance.random() < 0.5}
    later = naive.run(soup, 1, rule)
    return [
        way
        for way in sorted({*SQUARE, *HEXAGONAL})
        if naive.run(image(soup, way), 1, rule) == image(later, way)
    ]


def blob(chance, side=6):
    return {cell for cell in product(range(side), repeat=2) if chance.random() < 0.45} | {(0, 0)}
