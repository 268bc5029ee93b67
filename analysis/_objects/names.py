"""The common names of Life's objects, as the Life community gave them and LifeWiki records them."""

from functools import lru_cache

from hashlife import Pattern, Rule
from hashlife._internal import common_names


def object_name(apgcode: str) -> str | None:
    """An object's common name, such as "block" for "xs4_33", or None if none is known."""
    return common_names().get(apgcode)


@lru_cache(maxsize=1024)
def name_under(rule: Rule, apgcode: str) -> str | None:
    """The name in this rule. A still life keeps Life's name, as does anything with the same phases."""
    name = object_name(apgcode)
    if name is None or apgcode.startswith("xs") or rule == Rule():
        return name
    if apgcode.startswith("yl"):  # which says nothing of the cells
        return None
    in_life, here = Pattern.from_text(apgcode), Pattern.from_text(apgcode, rule)
    period = int(apgcode[2 : apgcode.index("_")])
    return name if all(in_life.advance(n).cells() == here.advance(n).cells() for n in range(period)) else None
