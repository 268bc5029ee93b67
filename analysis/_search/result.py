"""What a search returns."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from hashlife import Pattern, Rule
from hashlife._support.pickling import publish
from hashlife.analysis._objects.census import commonest_first
from hashlife.analysis._objects.names import name_under
from hashlife.analysis._results.settlement import settle
from hashlife.analysis._search.sources import Source
from hashlife.analysis._search.tally import RANKINGS, Life, Tally

_RARE = 100  # an object is rare if there is less than one in this many soups
_Records: TypeAlias = tuple[dict[str, int], ...]


@dataclass(frozen=True)
class LongLivedSoup:
    number: int
    lifespan: int
    certificate: dict[str, Any] = field(repr=False)


@dataclass(frozen=True)
class SearchResult:
    """What a search found. docs/search.md describes the fields.

    The first release's pickles lack those that have a default, so the lists of records are not compared.
    """

    seed: str | None
    rule: str
    soups: int
    census: dict[str, int]
    names: dict[str, str]
    samples: dict[str, list[int]]
    histogram: dict[int, int]
    longest: tuple[LongLivedSoup, ...]
    unproved: tuple[int, ...]
    growing: tuple[int, ...] = ()
    longest_for_population: _Records = field(default=(), compare=False)
    diehards: _Records = field(default=(), compare=False)
    largest: _Records = field(default=(), compare=False)
    records_from: int = field(default=0, compare=False)
    source: str = "soups"
    symmetry: str | None = "C1"
    box: tuple[int, int] | None = None
    cells: tuple[int, int] | None = None
    bad: int = 0
    errors: tuple[str, ...] = ()
    rle: dict[int, str] | None = field(default=None, compare=False, repr=False)


def rare_objects(tally: Tally) -> dict[str, list[int]]:
    most = max(tally.soups // _RARE, 1)
    return {
        code: tally.samples[code] for code, count in commonest_first(tally.census).items() if count <= most
    }


def result_of(source: Source, effort: float, tally: Tally) -> SearchResult:
    census, rule, identity = commonest_first(tally.census), Rule(source.rule), source.identity
    starts = {number: source.pattern(key) for number, key in tally.keys.items()}
    records: dict[str, Any] = {name: tuple(map(Life._asdict, tally.records(name))) for name in RANKINGS}
    records["longest"] = tuple(
        _long_lived(starts[life.number], life, effort) for life in tally.records("longest")
    )
    return SearchResult(
        rule=source.rule,
        soups=tally.soups,
        census=census,
        names={code: name for code in census if (name := name_under(rule, code))},
        samples=rare_objects(tally),
        histogram=dict(sorted(tally.histogram.items())),
        unproved=tuple(tally.unproved),
        growing=tuple(tally.growing),
        records_from=tally.records_from,
        bad=tally.bad,
        errors=tuple(tally.errors),
        rle={number: start.to_text() for number, start in starts.items()},
        source=identity["source"],
        seed=identity.get("seed"),
        symmetry=identity.get("symmetry"),
        box=identity.get("box"),
        cells=identity.get("cells"),
        **records,
    )


def _long_lived(start: Pattern, life: Life, effort: float) -> LongLivedSoup:
    settled = settle(start, effort=8 * max(effort, 1))
    if settled.certificate is None or settled.generation != start.generation + life.lifespan:
        raise AssertionError(f"the search and settle disagree about\n{start.to_text()}")
    return LongLivedSoup(life.number, life.lifespan, settled.certificate)


publish("hashlife.analysis", LongLivedSoup, SearchResult)
