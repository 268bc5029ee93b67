"""hashlife search: proves many soups, and prints their census."""

import shlex
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict

import click

from hashlife._support.numbers import counted
from hashlife._support.text import one_line, shortened, table
from hashlife.analysis import SearchResult, search
from hashlife.cli._console import print_json, progress_bar
from hashlife.cli._options import json_option, memory_option, positive_number, whole_number, workers_option

_MOST_LISTED = 20
_BAR_WIDTH = 40
_LIFESPAN_BANDS = [0, 100, 200, 500, 1000, 2000, 5000, 10000, 20000]


@click.command("search")
@click.option("--seed", required=True, help="Any text. Catagolue numbers its soups the same way.")
@click.option("--soups", required=True, type=whole_number, metavar="N", help="Prove soups 0 to N - 1.")
@click.option("--rule", default="B3/S23", metavar="RULE", help="Use this rule, such as B36/S23.")
@click.option(
    "--effort", type=positive_number, default=1, metavar="N", help="Allow a soup N times the usual work."
)
@workers_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@click.option("-o", "--output", "folder", metavar="DIR", help="Keep a checkpoint here, and resume from it.")
@json_option
@memory_option
def command(
    seed: str,
    soups: int,
    rule: str,
    effort: float,
    workers: int | None,
    scheduler: str | None,
    folder: str | None,
    as_json: bool,
) -> None:
    """Prove the lifespan and census of many random 16×16 soups."""
    if workers is not None and scheduler is not None:
        raise click.UsageError("a cluster has its own workers: give either --workers or --scheduler")
    if soups > 10**18:
        raise click.BadParameter("the limit is 10^18", param_hint="--soups")
    try:
        with progress_bar("Soups", soups) as report:
            result = search(
                seed,
                soups,
                rule=rule,
                effort=effort,
                workers=workers,
                scheduler=scheduler,
                folder=folder,
                progress=_with_rate(report),
            )
    except ModuleNotFoundError as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        raise KeyboardInterrupt("the same command resumes the search" if folder else "") from None
    if as_json:
        print_json(asdict(result))
    else:
        click.echo("\n".join(_lines(result)))


def _with_rate(report: Callable[[float, str], None]) -> Callable[[int], None]:
    first: list[tuple[int, float]] = []

    def progress(done: int) -> None:
        first[:] = first or [(done, time.monotonic())]
        rate = (done - first[0][0]) / max(time.monotonic() - first[0][1], 1e-3)
        report(done, f"{done:,} at {rate:,.0f} a second")

    return progress


def _lines(result: SearchResult) -> Iterator[str]:
    proved, objects = result.soups - len(result.unproved), sum(result.census.values())
    soups = counted(result.soups, "soup")
    yield f"Proved {proved:,} of {soups} in {result.rule}, leaving {counted(objects, 'object')}."
    if result.census:
        rows = [
            (f"{count:,}", result.names.get(code, ""), shortened(code), _listed(result.samples.get(code, [])))
            for code, count in result.census.items()
        ]
        yield from ["", *table(("Count", "Object", "apgcode", "First in soups"), rows, right_aligned=1)]
    if proved:
        yield from ["", *table(("Lifespan", "Soups", ""), _histogram_rows(result.histogram), right_aligned=2)]
        lives = [(str(soup.lifespan), str(soup.number)) for soup in result.longest]
        yield from ["", *table(("Longest lives", "Soup"), lives, right_aligned=2)]
    if result.unproved:
        yield from ["", f"Not proved, and left out of the census: {_listed(list(result.unproved))}"]
    rule = "" if result.rule == "B3/S23" else f" --rule {result.rule}"
    yield from [
        "",
        f"To get soup N: hashlife soup --seed {one_line(shlex.quote(result.seed))}{rule} --number N",
    ]


def _listed(numbers: list[int]) -> str:
    more = f" and {len(numbers) - _MOST_LISTED:,} more" if len(numbers) > _MOST_LISTED else ""
    return ", ".join(map(str, numbers[:_MOST_LISTED])) + more


def _histogram_rows(histogram: dict[int, int]) -> list[tuple[str, str, str]]:
    bands = dict.fromkeys((band for band in _LIFESPAN_BANDS if band <= max(histogram)), 0)
    for lifespan, count in histogram.items():
        bands[max(band for band in bands if band <= lifespan)] += count
    tallest = max(bands.values())
    return [(f"from {band}", f"{n:,}", "#" * round(_BAR_WIDTH * n / tallest)) for band, n in bands.items()]
