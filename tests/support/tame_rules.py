"""Random rules of each family, in which many small soups settle or grow steadily."""

import naive

FAMILIES = ["map", "alternating map", "alive map", "alternating", "hexagonal", "von Neumann"]


def tame_rule(chance, family):
    if family.endswith("map"):
        return naive.map_rule([_fate(chance, family, block) for block in range(512)])
    most = {"alternating": 8, "hexagonal": 6, "von Neumann": 4}[family]
    birth, survival = ({count for count in range(most + 1) if chance.random() < 0.4} for _ in range(2))
    if family == "alternating":
        return naive.spelled(birth - {8} | {0, 1} | {2} & survival, survival - {6, 7, 8})
    return naive.spelled(birth - {0, 1}, survival) + family[0].upper()


def _fate(chance, family, block):
    """A block that differs little from a background mostly gives the next background."""
    live = block.bit_count()
    is_inverse = family == "alive map" or (family == "alternating map" and live > 4)
    differing = 9 - live if is_inverse else live
    differs = chance.random() < [0, 0, 0.08, 0.5, 0.4, 0.3, 0.2, 0.2, 0.2, 0][differing]
    return differs != (family == "alive map" or (family == "alternating map" and not is_inverse))
