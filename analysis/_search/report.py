"""A search's findings in words, for the terminal and for the page."""

from collections.abc import Iterable, Iterator

from hashlife import Rule
from hashlife._internal import rle_body
from hashlife._support.numbers import counted
from hashlife._support.text import shortened, table
from hashlife.analysis._objects.census import commonest_first
from hashlife.analysis._objects.names import name_under
from hashlife.analysis._search.result import rare_objects
from hashlife.analysis._search.sources import Soups, Source
from hashlife.analysis._search.tally import RANKINGS, Find, Life, Tally
from hashlife.analysis._search.wishes import Wish

_MOST_LISTED = 20
_BAR_WIDTH = 40
FIGURES = "Lifespan", "Cells at first", "At the end"
_LIFESPAN_BANDS = [0, 100, 200, 500, 1000, 2000, 5000, 10000, 20000]


def headline(source: Source, tally: Tally, wish: Wish | None) -> str:
    proved, objects = tally.soups - len(tally.unproved) - tally.bad, sum(tally.census.values())
    starts = counted(tally.soups, source.noun)
    found = f" Found {counted(tally.found, source.noun)} leaving {wish.in_words}." if wish else ""
    return f"Proved {proved:,} of {starts} in {source.rule}, leaving {counted(objects, 'object')}.{found}"


def title_of_finds(tally: Tally, shown: int) -> str:
    return "Finds" + f" (the first {shown:,} of {tally.found:,})" * (shown < tally.found)


def lifespan_bands(tally: Tally) -> dict[int, int]:
    """How many lifespans lie from each round number up to the next."""
    bands = dict.fromkeys((band for band in _LIFESPAN_BANDS if band <= max(tally.histogram, default=-1)), 0)
    for lifespan, count in tally.histogram.items():
        bands[max(band for band in bands if band <= lifespan)] += count
    return bands


def title_of(ranking: str, tally: Tally) -> str:
    is_partial = tally.records_from and ranking != "longest"
    return RANKINGS[ranking].title + (f" (complete from soup {tally.records_from} on)" if is_partial else "")


def report(source: Source, tally: Tally, wish: Wish | None) -> Iterator[str]:
    noun, rare, rule = source.noun, rare_objects(tally), Rule(source.rule)
    yield headline(source, tally, wish)
    if tally.census:
        census = [
            (f"{count:,}", name_under(rule, code) or "", shortened(code), listed(rare.get(code, [])))
            for code, count in commonest_first(tally.census).items()
        ]
        yield from ["", *table(("Count", "Object", "apgcode", f"First in {noun}s"), census, right_aligned=1)]
    if bands := lifespan_bands(tally):
        tallest = max(bands.values())
        bars = [
            (f"from {band}", f"{n:,}", "#" * round(_BAR_WIDTH * n / tallest)) for band, n in bands.items()
        ]
        yield from ["", *table(("Lifespan", f"{noun.title()}s", ""), bars, right_aligned=2)]
    for ranking in filter(tally.records, RANKINGS):
        yield from ["", title_of(ranking, tally), *_table_of(source, tally, tally.records(ranking))]
    for title, numbers in (
        ("Proved to grow, and so without a lifespan", tally.growing),
        ("Not proved, and left out of the census", tally.unproved),
    ):
        if numbers:
            yield from ["", f"{title}: {listed(numbers)}"]
            shown = () if isinstance(source, Soups) else numbers[:_MOST_LISTED]
            yield from (f"  {number}: {_where_to_get(source, tally, number)}" for number in shown)
    if tally.bad:
        yield from ["", f"Skipped {counted(tally.bad, 'bad pattern')}:"]
        yield from (f"  {error}" for error in tally.errors[:_MOST_LISTED])
        yield from [f"  and {tally.bad - _MOST_LISTED:,} more"] * (tally.bad > _MOST_LISTED)
    if finds := tally.finds[:_MOST_LISTED]:
        yield from ["", title_of_finds(tally, len(finds)), *_table_of(source, tally, finds)]
    if isinstance(source, Soups):
        yield from ["", f"To get soup N: {source.recipe} --number N"]


def _table_of(source: Source, tally: Tally, lives: Iterable[Life | Find]) -> list[str]:
    rows = [
        (*figures_of(life, ""), str(life.number), _where_to_get(source, tally, life.number)) for life in lives
    ]
    return table((*FIGURES, source.noun.title(), ""), rows, right_aligned=4)


def figures_of(life: Life | Find, style: str) -> list[str]:
    return ["grows" if figure is None else format(figure, style) for figure in life[1:]]


def _where_to_get(source: Source, tally: Tally, number: int) -> str:
    if isinstance(source, Soups):
        return ""
    start = source.pattern(tally.keys[number])
    return start.name or rle_body(start)


def listed(numbers: list[int]) -> str:
    more = f" and {len(numbers) - _MOST_LISTED:,} more" if len(numbers) > _MOST_LISTED else ""
    return ", ".join(map(str, numbers[:_MOST_LISTED])) + more
