"""Rules and grids, and how they are written."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from hashlife._cells import Box
from hashlife._circuits import CENTRE
from hashlife._errors import PatternError
from hashlife._hensel import NEIGHBOURS, arrangements
from hashlife._map_rules import NEIGHBOURHOOD_BY_LENGTH, map_text, read_map
from hashlife._rule_names import rule_called
from hashlife._support.regex import regex

MAX_GRID_SIDE = 10**18
_MAX_RULE_LENGTH = 400
_MAP_RULE = regex(r"(?i:map)([A-Za-z0-9+/]{6,})={0,2}")
_MARKED_RULE = regex(  # a MAP rule's own letters may happen to end in such a word
    r"(?!map(?:[^:]{6}|[^:]{22}|[^:]{86})(?::|$))([^:]*?)(?:(?<=[a-z0-9])[-_])?(history|super)(:.*)?",
    re.IGNORECASE | re.ASCII,
)
_MARKED_STATES = {"history": 7, "super": 26}
_TWO_STATES = regex(
    r"(?P<before>[^/_]*[/_][^/_]*)[/_][cg]?2|(?P<packed>b[^/_]*s[^/_]*)(?:g|/[cg]?)2|g2/?(?P<after>b.*)"
)
_COUNTS = r"(?:[0-9]-?[aceijkmnopqrtwyz]*)*"
_SPELLINGS = [
    re.compile(rf"b(?P<birth>{_COUNTS})(?:[/_]?s|[/_]|$)(?P<survival>{_COUNTS})"),
    re.compile(rf"s(?P<survival>{_COUNTS})(?:[/_]?b|[/_]|$)(?P<birth>{_COUNTS})"),
    re.compile(rf"(?P<survival>{_COUNTS})/b?(?P<birth>{_COUNTS})"),
]
_UNSUPPORTED = [
    (
        r"(?:[bs0-9].*)?[/_].*[/_][cg]?[0-9]+[hv]?|g[0-9]+/?b.*|b[0-9].*s.*g[0-9]+[hv]?",
        "a multi-state (Generations) rule",
    ),
    (r"r[0-9]+,.*", "a Larger than Life rule"),
    (r"map(?:.{6}|.{22}|.{86})(?:==)?/[0-9]+", "a multi-state (Generations) rule"),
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

    __slots__ = ("_grid", "_neighbourhood", "_table", "_text")

    def __init__(self, text: "str | Rule" = "B3/S23") -> None:
        self._text, self._table, self._neighbourhood, self._grid = _parse(str(text))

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

    @property
    def _alternates(self) -> bool:
        """Whether the background is dead in even generations and alive in odd ones."""
        return self._table[0] > self._table[-1]

    @property
    def _is_map(self) -> bool:
        return self._text.startswith("MAP")

    def _background(self, generation: int) -> bool:
        """Whether the background is alive in that generation."""
        return bool(self._table[0] and (self._table[-1] or generation % 2))

    def _on(self, grid: Grid | None) -> "Rule":
        return Rule(self._text.partition(":")[0] + (f":{grid}" if grid else ""))


def transition_table(rule: Rule, generation: int = 0) -> bytes:
    """The fate of each 3×3 neighbourhood in that generation, indexed by its nine cells as bits by rows.

    The cells are those that differ from the background, so empty space stays empty even under B0.
    """
    if not rule._table[0]:
        return rule._table
    return _against_background(rule._table, rule._background(generation), rule._background(generation + 1))


@lru_cache(maxsize=256)
def _against_background(table: bytes, is_alive_now: bool, is_alive_next: bool) -> bytes:
    return bytes(fate ^ is_alive_next for fate in (table[::-1] if is_alive_now else table))


def rule_range(rule: Rule, blocks: Collection[int]) -> tuple[Rule, Rule]:
    """The least and the greatest rule of its notation that keep its background, and these blocks' fates."""
    kind, counted = rule._neighbourhood, NEIGHBOURS[rule._neighbourhood] | CENTRE
    met = {cells & counted for cells in (*blocks, 0, 511 * rule._table[0])}

    def fate(alike: Collection[int], otherwise: bool) -> bool:
        return otherwise if met.isdisjoint(alike) else bool(rule._table[min(alike)])

    def spelled(centre: int, otherwise: bool) -> str:
        letters = (
            each for count in range(counted.bit_count()) for each in arrangements(count, kind).values()
        )
        chosen = (alike for alike in letters if fate([cells | centre for cells in alike], otherwise))
        return _spell(set().union(*chosen), kind)

    def extreme(otherwise: bool) -> Rule:
        if rule._is_map:
            return Rule(map_text([fate([cells & counted], otherwise) for cells in range(512)], kind))
        return Rule(f"B{spelled(0, otherwise)}/S{spelled(CENTRE, otherwise)}{kind}")

    least, greatest = extreme(False), extreme(True)
    return least._on(rule.grid), greatest._on(rule.grid)


def without_markings(text: str) -> tuple[str, int]:
    """The two-state rule within one such as LifeHistory, and how many states its files use."""
    if match := _MARKED_RULE.fullmatch(text):
        return (match[1] or "Life") + (match[3] or ""), _MARKED_STATES[match[2].lower()]
    return text, 2


@lru_cache(maxsize=256)
def _parse(text: str) -> tuple[str, bytes, str, Grid | None]:
    """A rule's canonical text, the fate of each 3×3 block, its key in NEIGHBOURS, and the grid."""
    shown = ascii(text.strip()[:60])
    if len(text) > _MAX_RULE_LENGTH:
        raise PatternError(f"the rule {shown} is too long: the limit is {_MAX_RULE_LENGTH} characters")
    body, colon, grid_text = without_markings("".join(text.split()))[0].partition(":")
    body = rule_called(body) or body
    if (mapped := _MAP_RULE.fullmatch(body)) and len(mapped[1]) in NEIGHBOURHOOD_BY_LENGTH:
        (body, table), neighbourhood = read_map(mapped[1]), NEIGHBOURHOOD_BY_LENGTH[len(mapped[1])]
    else:
        body, table, neighbourhood = _parse_counts(body.lower(), shown)
    grid = _parse_grid(grid_text.lower(), shown) if colon else None
    return body + (f":{grid}" if grid else ""), table, neighbourhood, grid


def _parse_counts(body: str, shown: str) -> tuple[str, bytes, str]:
    neighbourhood = body[-1].upper() if body.endswith(("h", "v")) else ""
    counts = body.removesuffix(neighbourhood.lower())
    if generations := _TWO_STATES.fullmatch(counts):  # a Generations rule with two states is an ordinary one
        counts = generations["before"] or generations["packed"] or generations["after"]
    match = next(filter(None, (spelling.fullmatch(counts) for spelling in _SPELLINGS)), None)
    if match is None:
        raise _refusal(body, shown)
    birth, survival = (_neighbourhoods(match[part], neighbourhood, shown) for part in ("birth", "survival"))
    neighbours = NEIGHBOURS[neighbourhood]
    table = bytes(cells & neighbours in (survival if cells & CENTRE else birth) for cells in range(512))
    text = f"B{_spell(birth, neighbourhood)}/S{_spell(survival, neighbourhood)}{neighbourhood}"
    return text, table, neighbourhood


def _refusal(body: str, shown: str) -> PatternError:
    for spelling, kind in _UNSUPPORTED:
        if re.fullmatch(spelling, body):
            return PatternError(f"the rule {shown} is {kind}, which is not supported")
    if body.startswith("map"):
        return PatternError(f"invalid rule {shown}: MAP must be followed by 86, 22 or 6 letters of base64")
    return PatternError(f"unknown rule {shown}: only two-state rules such as B3/S23 are supported")


def _neighbourhoods(counts: str, neighbourhood: str, shown: str) -> set[int]:
    chosen: set[int] = set()
    most = NEIGHBOURS[neighbourhood].bit_count()
    for digit, minus, letters in re.findall(r"([0-9])(-?)([a-z]*)", counts):
        if int(digit) > most:
            raise PatternError(f"invalid rule {shown}: a cell has only {most} neighbours")
        known = arrangements(int(digit), neighbourhood)
        if wrong := set(letters) - set(known):
            raise PatternError(f"invalid rule {shown}: there is no arrangement {digit}{min(wrong)}")
        if minus and not letters:
            raise PatternError(f"invalid rule {shown}: letters must follow '{digit}-'")
        for letter in set(letters) if letters and not minus else set(known) - set(letters):
            chosen |= known[letter]
    return chosen


def _spell(neighbourhoods: set[int], neighbourhood: str = "") -> str:
    text = ""
    for count in range(NEIGHBOURS[neighbourhood].bit_count() + 1):
        known = arrangements(count, neighbourhood)
        present = [letter for letter in known if known[letter] <= neighbourhoods]
        absent = [letter for letter in known if letter not in present]
        if present:
            plain, minus = "".join(present), "-" + "".join(absent)
            # A tie goes to the minus sign in a hexagonal rule, as in 2-p, and otherwise to the plain letters.
            letters = min((minus, plain) if neighbourhood else (plain, minus), key=len)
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
