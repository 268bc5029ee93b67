"""The common names of Life's objects, as the Life community gave them and LifeWiki records them."""

from functools import cache, lru_cache

from hashlife import Pattern, Rule
from hashlife._internal import common_names, orientations_of, pack, without_grid
from hashlife.analysis._objects.apgcode import least_code


def object_name(apgcode: str) -> str | None:
    """An object's common name, such as "block" for "xs4_33", or None if none is known."""
    return common_names().get(apgcode)


@lru_cache(maxsize=1024)
def name_under(rule: Rule, apgcode: str) -> str | None:
    """The name in this rule. An object has Life's name if it runs just as it does in Life.

    None has on the hexagonal lattice, where the code's cells may be sheared, or on a background that flashes.
    """
    if rule == Rule():
        return object_name(apgcode)
    kind, ways = apgcode.partition("_")[0], orientations_of(rule).values()
    if kind not in _named_kinds() or any(way.shears for way in ways) or rule._alternates:
        return None
    if len(ways) == 8 and not object_name(apgcode):  # it has the same code in Life
        return None
    in_life, here = Pattern.from_text(apgcode), Pattern.from_text(apgcode, without_grid(rule))
    times = range(1 + (1 if kind.startswith("xs") else int(kind[2:])))
    phases = [in_life.advance(time).cells() for time in times]
    if phases != [here.advance(time).cells() for time in times]:
        return None
    return object_name(least_code(map(pack, phases), kind[1:], Rule()))


@cache
def _named_kinds() -> set[str]:
    """Such as xp2. A code of growth is left out, since it says nothing of the cells."""
    return {code.partition("_")[0] for code in common_names() if code.startswith("x")}
