"""hashlife settle: proves when patterns settle."""

from typing import Any

import click

from hashlife.analysis import Settlement, settle
from hashlife.analysis._internal import settlement_omissions
from hashlife.cli._analysing import analysis_options, run_analysis
from hashlife.cli._batch import Analysis, Row, fields_of

_FIELDS = [
    "proved", "generation", "population", "population_range", "ash_period", "separated_from", "remains",
    "census", "looked_to",
]  # fmt: skip
_TABLE = {"Result": 10, "Generation": 10, "Population": 10, "What remains": 0}


@click.command("settle")
@analysis_options
def command(**options: Any) -> None:
    """Prove when a pattern settles into ash and escaping ships.

    Give several patterns, a list or a folder for a row each. The exit status is 1 if one is not proved.
    """
    run_analysis(
        Analysis("Settling", settle, _row, settlement_omissions, [*_FIELDS, "rule"], _TABLE, _table_cells),
        **options,
    )


def _row(settlement: Settlement) -> Row:
    return fields_of(settlement, _FIELDS) | {"rule": str(settlement.pattern.rule)}


def _table_cells(row: Row) -> list[object]:
    if not row["proved"]:
        return ["not proved", None, None, f"(looked as far as generation {row['looked_to']})"]
    return ["proved", row["generation"], row["population"], row["remains"]]
