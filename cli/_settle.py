"""hashlife settle"""

import os
from functools import partial
from typing import Any

import click

from hashlife import Pattern
from hashlife._support.files import check_writable
from hashlife.analysis import Settlement, settle
from hashlife.analysis._internal import certificate_text
from hashlife.cli import _batch
from hashlife.cli._console import DONE, NOT_PROVED, complain, print_json, progress_bar
from hashlife.cli._options import load_argument
from hashlife.cli._saving import STANDARD_OUTPUT

_FIELDS = [
    "proved", "generation", "population", "population_range", "ash_period", "separated_from", "remains",
    "census", "looked_to",
]  # fmt: skip
_TABLE = {"Result": 10, "Generation": 10, "Population": 10, "What remains": 0}


@click.command("settle")
@_batch.patterns_argument
@click.option("--certificate", metavar="FILE", help="Write the proof here; - prints it.")
@_batch.analysis_options
def command(
    sources: tuple[str, ...],
    certificate: str | None,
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
    if _batch.is_batch(sources) or as_csv:
        if certificate is not None:
            raise click.UsageError("--certificate is for one pattern, without --csv")
        analysis = _batch.Analysis(partial(_row, budget), [*_FIELDS, "rule"], _TABLE, _table_cells)
        raise click.exceptions.Exit(_batch.run_batch(analysis, sources, rule, workers, style))

    pattern = load_argument(sources[0], rule)
    if certificate is not None:
        _check_destination(certificate, sources[0], as_json)
    with progress_bar("Settling", total=None) as report:
        settlement = settle(
            pattern, **budget, progress=lambda generation: report(0, f"generation {generation:,}")
        )
    if certificate is not None and settlement.certificate is None:
        complain("warning", "nothing was proved, so no certificate was written")
    try:
        if certificate == STANDARD_OUTPUT and settlement.certificate is not None:
            click.echo(certificate_text(settlement.certificate), nl=False)
        elif as_json:
            print_json({"file": sources[0], **_fields(settlement)})
        else:
            click.echo(settlement, err=certificate == STANDARD_OUTPUT)
    finally:  # even if nobody is reading
        if certificate is not None and certificate != STANDARD_OUTPUT and settlement.proved:
            settlement.save_certificate(certificate)
    raise click.exceptions.Exit(DONE if settlement.proved else NOT_PROVED)


def _check_destination(certificate: str, source: str, as_json: bool) -> None:
    if certificate == STANDARD_OUTPUT:
        if as_json:
            raise click.UsageError("--json and a certificate called - cannot share standard output")
    elif os.path.isfile(source) and os.path.realpath(source) == os.path.realpath(certificate):
        raise click.UsageError("the certificate would overwrite the pattern")
    else:
        check_writable(certificate)


def _fields(settlement: Settlement) -> _batch.Row:
    return _batch.fields_of(settlement, _FIELDS) | {"rule": str(settlement.pattern.rule)}


def _row(budget: dict[str, Any], pattern: Pattern) -> tuple[int, _batch.Row]:
    settlement = settle(pattern, **budget)
    return DONE if settlement.proved else NOT_PROVED, _fields(settlement)


def _table_cells(row: _batch.Row) -> list[object]:
    if not row["proved"]:
        return ["not proved", None, None, f"(looked as far as generation {row['looked_to']})"]
    return ["proved", row["generation"], row["population"], row["remains"]]
