"""hashlife settle"""

from functools import partial
from typing import Any

import click

from hashlife import Pattern
from hashlife.analysis import Settlement, settle
from hashlife.cli import _batch
from hashlife.cli._certificates import certificate_option, check_destination, print_result
from hashlife.cli._console import DONE, NOT_PROVED, progress_bar
from hashlife.cli._options import load_argument, period_option

_FIELDS = [
    "proved", "generation", "population", "population_range", "ash_period", "separated_from", "remains",
    "census", "looked_to",
]  # fmt: skip
_TABLE = {"Result": 10, "Generation": 10, "Population": 10, "What remains": 0}


@click.command("settle")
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
    """Prove when a pattern settles into ash and escaping ships.

    Give several patterns, or a folder, for a row each. The exit status is 1 if one is not proved.
    """
    style = _batch.output_style(as_json, as_csv)
    is_batch = _batch.is_batch(sources) or as_csv
    check_destination(destination, sources[0], as_json, is_batch)
    if is_batch:
        analysis = _batch.Analysis(partial(_row, budget), [*_FIELDS, "rule"], _TABLE, _table_cells)
        raise click.exceptions.Exit(_batch.run_batch(analysis, sources, rule, workers, style))

    pattern = load_argument(sources[0], rule)
    with progress_bar("Settling", total=None) as report:
        settlement = settle(
            pattern, **budget, progress=lambda generation: report(0, f"generation {generation:,}")
        )
    print_result(settlement, {"file": sources[0], **_fields(settlement)} if as_json else None, destination)
    raise click.exceptions.Exit(DONE if settlement.proved else NOT_PROVED)


def _fields(settlement: Settlement) -> _batch.Row:
    return _batch.fields_of(settlement, _FIELDS) | {"rule": str(settlement.pattern.rule)}


def _row(budget: dict[str, Any], pattern: Pattern) -> tuple[int, _batch.Row]:
    settlement = settle(pattern, **budget)
    return DONE if settlement.proved else NOT_PROVED, _fields(settlement)


def _table_cells(row: _batch.Row) -> list[object]:
    if not row["proved"]:
        return ["not proved", None, None, f"(looked as far as generation {row['looked_to']})"]
    return ["proved", row["generation"], row["population"], row["remains"]]
