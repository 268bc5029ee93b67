"""The library of objects that are known by name. An apgcode holds its object's cells."""

import re
from functools import cache
from pathlib import Path

from hashlife import patterns

FOLDER = Path(patterns.__file__).parent


@cache
def apgcodes_by_name() -> dict[str, str]:
    """Every name that has cells, including an object's other names."""
    return {name: code for code, name in _rows() if code.startswith("x")}


@cache
def common_names() -> dict[str, str]:
    """The name by which each apgcode is called."""
    return dict(reversed(_rows()))


@cache
def names_by_key() -> dict[str, str]:
    return {spelling_key(name): name for name in apgcodes_by_name()}


def spelling_key(name: str) -> str:
    """What is left of a name without its case, spaces, hyphens and apostrophes."""
    return re.sub(r"[-_\s'’]", "", name.lower()).replace("×", "x")


def _rows() -> list[tuple[str, str]]:
    lines = (FOLDER / "names.tsv").read_text(encoding="utf-8").splitlines()
    return [line.partition("\t")[::2] for line in lines if not line.startswith("#")]
