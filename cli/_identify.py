"""hashlife identify"""

from functools import partial
from typing import Any

import click

from hashlife import Pattern
from hashlife._support.text import shortened
from hashlife.analysis import Identity, identify
from hashlife.cli import _batch
from hashlife.cli._certificates import certificate_option, check_destination, print_result
from hashlife.cli._console import DONE, NOT_PROVED, progress_bar
from hashlife.cli._options import load_argument, period_option

_FIELDS = [
    "kind", "generation", "period", "displacement", "speed", "heading", "apgcode", "name", "population_range",
    "heat",
]  # fmt: skip
_TABLE = {"Kind": 15, "From": 6, "Period": 6, "Speed": 8, "Name or apgcode": 0}


@click.command("identify")
@_batch.patterns_argument
@certificate_option
@period_option
@_batch.analysis_options
def command(
    sources: tuple[str, ...],
    destination: str | None,
    rule: str | None,
    as_json: bool,
    as_csv: bool,
    workers: int | None,
    **budget: Any,
) -> None:
    """Prove what a pattern is, such as an oscillator, a gun or a breeder.

    Give several patterns, or a folder, for a row each. The exit status is 1 if one is not identified.
    """
    style = _batch.output_style(as_json, as_csv)
    is_batch = _batch.is_batch(sources) or as_csv
    check_destination(destination, sources[0], as_json, is_batch)
    if is_batch:
        analysis = _batch.Analysis(partial(_row, budget), [*_FIELDS, "growth"], _TABLE, _table_cells)
        raise click.exceptions.Exit(_batch.run_batch(analysis, sources, rule, workers, style))

    pattern = load_argument(sources[0], rule)
    with progress_bar("Identifying", total=None) as report:
        identity = identify(
            pattern, **budget, progress=lambda generation: report(0, f"generation {generation:,}")
        )
    print_result(identity, {"file": sources[0], **_fields(identity)} if as_json else None, destination)
    raise click.exceptions.Exit(DONE if identity.kind else NOT_PROVED)


def _fields(identity: Identity) -> _batch.Row:
    growth = identity.growth and {
        "degree": identity.growth.degree,
        "rate": str(identity.growth.rate),
        "generation": identity.growth.generation,
        "lap": identity.growth.lap,
    }
    return _batch.fields_of(identity, _FIELDS) | {"growth": growth}


def _row(budget: dict[str, Any], pattern: Pattern) -> tuple[int, _batch.Row]:
    identity = identify(pattern, **budget)
    return DONE if identity.kind else NOT_PROVED, _fields(identity)


def _table_cells(row: _batch.Row) -> list[object]:
    name = row["name"] or shortened(row["apgcode"] or "")
    return [row["kind"] or "not identified", row["generation"], row["period"], row["speed"], name]
