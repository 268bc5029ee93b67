"""Rules and grids, and how they are written."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from hashlife._cells import Box
from hashlife._circuits import CENTRE
from hashlife._errors import PatternError
from hashlife._hensel import arrangements
from hashlife._rule_names import rule_called

MAX_GRID_SIDE = 10**18
_MAX_RULE_LENGTH = 400
_MARKED_RULE = re.compile(r"([^:]*?)(?:(?<=[a-z0-9])[-_])?(history|super)(:.*)?", re.IGNORECASE | re.ASCII)
_MARKED_STATES = {"history": 7, "super": 26}
_TWO_STATES = re.compile(
    r"(?P<before>[^/_]*[/_][^/_]*)[/_][cg]?2|(?P<packed>b[^/_]*s[^/_]*)(?:g|/[cg]?)2|g2/?(?P<after>b.*)"
)
_COUNTS = r"(?:[0-9]-?[aceijknqrtwyz]*)*"
_SPELLINGS = [
    re.compile(rf"b(?P<birth>{_COUNTS})(?:[/_]?s|[/_]|$)(?P<survival>{_COUNTS})"),
    re.compile(rf"s(?P<survival>{_COUNTS})(?:[/_]?b|[/_]|$)(?P<birth>{_COUNTS})"),
    re.compile(rf"(?P<survival>{_COUNTS})/b?(?P<birth>{_COUNTS})"),
]
_UNSUPPORTED = [
    (
        r"(?:[bs0-9].*)?[/_].*[/_][cg]?[0-9]+[hv]?|g[0-9]+/?b.*|b[0-9].*s.*g[0-9]+",
        "a multi-state (Generations) rule",
    ),
    (r"r[0-9]+,.*", "a Larger than Life rule"),
    (r"[bs0-9/][-0-9a-z/_]*[0-9/somp]h", "a hexagonal rule"),
    (r"[bs0-9/][0-9bs/_]*v", "a von Neumann rule"),
    (r"map[0-9a-z+/=]{6,}", "a MAP rule"),
    (r"w[0-9]+", "a one-dimensional (Wolfram) rule"),
    (r"wire-?world", "a multi-state rule"),
]
_OTHER_GRIDS = {"k": "a Klein bottle", "s": "a sphere", "c": "a cross-surface"}


@dataclass(frozen=True, slots=True)
class Grid:
    """A torus, or a plane that is dead outside its rectangle."""

    width: int
    height: int
    wraps: bool

    @property
    def box(self) -> Box:
        """The grid's x, y, width and height."""
        return -(self.width // 2), -(self.height // 2), self.width, self.height

    def __str__(self) -> str:
        return f"{'T' if self.wraps else 'P'}{self.width},{self.height}"

    def __reduce__(self) -> tuple[object, tuple["Rule", str]]:
        return getattr, (Rule(f"Life:{self}"), "grid")  # so that a pickle names no private module


class Rule:
    """A two-state rule on the 3×3 neighbourhood, such as `Rule("B36/S23")` or `Rule("Life:T64,48")`."""

    __slots__ = ("_grid", "_table", "_text")

    def __init__(self, text: "str | Rule" = "B3/S23") -> None:
        self._text, self._table, self._grid = _parse(str(text))

    @property
    def grid(self) -> Grid | None:
        """The torus or bounded plane, or None on the infinite plane."""
        return self._grid

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Rule({self._text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[type["Rule"], tuple[str]]:
        return Rule, (self._text,)

    def _on(self, grid: Grid | None) -> "Rule":
        return Rule(self._text.partition(":")[0] + (f":{grid}" if grid else ""))


def rule_range(rule: Rule, neighbourhoods: Collection[int]) -> tuple[Rule, Rule]:
    """The least and the greatest isotropic rule that agree with this one on these neighbourhoods."""

    def spelled(centre: int, otherwise: bool) -> str:
        chosen: set[int] = set()
        for count in range(0 if centre else 1, 9):
            for alike in arrangements(count).values():
                is_met = any(cells | centre in neighbourhoods for cells in alike)
                if rule._table[min(alike) | centre] if is_met else otherwise:
                    chosen |= alike
        return _spell(chosen)

    least, greatest = (Rule(f"B{spelled(0, each)}/S{spelled(CENTRE, each)}") for each in (False, True))
    return least._on(rule.grid), greatest._on(rule.grid)


def without_markings(text: str) -> tuple[str, int]:
    """The two-state rule within one such as LifeHistory, and how many states its files use."""
    if match := _MARKED_RULE.fullmatch(text):
        return (match[1] or "Life") + (match[3] or ""), _MARKED_STATES[match[2].lower()]
    return text, 2


@lru_cache(maxsize=256)
def _parse(text: str) -> tuple[str, bytes, Grid | None]:
    """A rule's canonical text, the fate of each 3×3 neighbourhood (nine bits by rows), and the grid."""
    shown = ascii(text.strip()[:60])
    if len(text) > _MAX_RULE_LENGTH:
        raise PatternError(f"the rule {shown} is too long: the limit is {_MAX_RULE_LENGTH} characters")
    body, colon, grid_text = without_markings("".join(text.split()))[0].lower().partition(":")
    body = (rule_called(body) or body).lower()
    if generations := _TWO_STATES.fullmatch(body):  # a Generations rule with two states is an ordinary one
        body = generations["before"] or generations["packed"] or generations["after"]
    match = next(filter(None, (spelling.fullmatch(body) for spelling in _SPELLINGS)), None)
    if match is None:
        for spelling, kind in _UNSUPPORTED:
            if re.fullmatch(spelling, body):
                raise PatternError(f"the rule {shown} is {kind}, which is not supported")
        raise PatternError(f"unknown rule {shown}: only two-state rules such as B3/S23 are supported")
    birth, survival = _neighbourhoods(match["birth"], shown), _neighbourhoods(match["survival"], shown)
    if 0 in birth:
        raise PatternError(f"the rule {shown} has B0 (empty space comes alive), which is not supported")
    table = bytes(cells & ~CENTRE in (survival if cells & CENTRE else birth) for cells in range(512))
    grid = _parse_grid(grid_text, shown) if colon else None
    return f"B{_spell(birth)}/S{_spell(survival)}" + (f":{grid}" if grid else ""), table, grid


def _neighbourhoods(counts: str, shown: str) -> set[int]:
    chosen: set[int] = set()
    for digit, minus, letters in re.findall(r"([0-9])(-?)([a-z]*)", counts):
        if digit == "9":
            raise PatternError(f"invalid rule {shown}: a cell has only 8 neighbours")
        known = arrangements(int(digit))
        if wrong := set(letters) - set(known):
            raise PatternError(f"invalid rule {shown}: there is no arrangement {digit}{min(wrong)}")
        if minus and not letters:
            raise PatternError(f"invalid rule {shown}: letters must follow '{digit}-'")
        for letter in set(letters) if letters and not minus else set(known) - set(letters):
            chosen |= known[letter]
    return chosen


def _spell(neighbourhoods: set[int]) -> str:
    text = ""
    for count in range(9):
        known = arrangements(count)
        present = [letter for letter in known if known[letter] <= neighbourhoods]
        absent = [letter for letter in known if letter not in present]
        if present:
            letters = min("".join(present), "-" + "".join(absent), key=len)
            text += f"{count}{letters if absent else ''}"
    return text


def _parse_grid(text: str, shown: str) -> Grid | None:
    if text[:1] in _OTHER_GRIDS:
        raise PatternError(f"the grid of {shown} is {_OTHER_GRIDS[text[0]]}, which is not supported")
    if re.fullmatch(r"t[0-9,]*[-+][-+0-9,]+", text):
        raise PatternError(f"the grid of {shown} is a torus with shifted edges, which is not supported")
    match = re.fullmatch(r"([tp])([0-9]+)(?:,([0-9]+))?", text)
    if match is None:
        raise PatternError(f"invalid grid in {shown}: write a torus as :T64,48 or a bounded plane as :P64,48")
    width, height = int(match[2]), int(match[3] or match[2])
    if width == height == 0:
        return None
    if 0 in (width, height):
        raise PatternError(f"the grid of {shown} has infinite edges (a size of 0), which is not supported")
    if max(width, height) > MAX_GRID_SIDE:
        raise PatternError(f"the grid of {shown} is too large: the limit is 10^18 cells a side")
    return Grid(width, height, wraps=match[1] == "t")
