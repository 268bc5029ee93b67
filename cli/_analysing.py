"""What settle and identify share: their options, and the work on one pattern or a batch."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn

import click

from hashlife._internal import check_replaceable
from hashlife._support.files import replacing
from hashlife.analysis._internal import certificate_text
from hashlife.cli import _options
from hashlife.cli._batch import Analysis, Row, is_batch, items_in, run_batch, status_of
from hashlife.cli._console import complain, print_json, progress_bar
from hashlife.cli._saving import STANDARD_OUTPUT

if TYPE_CHECKING:
    from hashlife.analysis import Identity, Settlement


def analysis_options(command: _options.Command) -> _options.Command:
    """Adds the parameters that `run_analysis` takes."""
    for option in (
        _options.engine_options,
        _options.workers_option,
        click.option("--csv", "as_csv", is_flag=True, help="Print CSV, one row a pattern."),
        _options.json_option,
        _options.rule_option,
        _options.budget_options,
        _options.period_option,
        click.option(
            "--certificate", "destination", metavar="FILE", help="Write the proof here; - prints it."
        ),
        click.argument("sources", metavar="PATTERN...", nargs=-1, required=True),
    ):
        command = option(command)
    return command


def run_analysis(
    analysis: Analysis,
    sources: tuple[str, ...],
    destination: str | None,
    rule: str | None,
    as_json: bool,
    as_csv: bool,
    workers: int | None,
    **budget: Any,
) -> NoReturn:
    _options.check_one_style(as_json, as_csv)
    items = items_in(sources)
    if as_csv or is_batch(sources, items):
        if destination is not None:
            raise click.UsageError("--certificate is for one pattern, without --csv")
        style = "json" if as_json else "csv" if as_csv else "table"
        raise click.exceptions.Exit(run_batch(analysis, budget, items, rule, workers, style))
    if destination is not None:
        _check_destination(destination, as_json)
    pattern = items.pop().load(rule)
    with progress_bar(analysis.activity, total=None) as report:
        result = analysis.prove(
            pattern, **budget, progress=lambda reached: report(0, f"generation {reached:,}")
        )
    _print_result(result, {"file": sources[0], **analysis.row(result)} if as_json else None, destination)
    for omission in analysis.omissions(result) if as_json and budget["timeout"] else ():
        complain("warning", omission)
    raise click.exceptions.Exit(status_of(result))


def _check_destination(destination: str, as_json: bool) -> None:
    """Refuses a bad place for the certificate now, so that the mistake does not waste a long job."""
    if destination != STANDARD_OUTPUT:
        check_replaceable(destination, "certificate")
    elif as_json:
        raise click.UsageError("--json and a certificate called - cannot share standard output")


def _print_result(result: Identity | Settlement, row: Row | None, destination: str | None) -> None:
    """Prints the row as JSON, or without one the report, and writes the certificate if it was asked for."""
    certificate = None if destination is None else result.certificate
    if destination is not None and certificate is None:
        complain("warning", "it was not proved, so no certificate was written")
    try:
        if destination == STANDARD_OUTPUT and certificate is not None:
            click.echo(certificate_text(certificate), nl=False)
        elif row is not None:
            print_json(row)
        else:
            click.echo(result, err=destination == STANDARD_OUTPUT)
    finally:  # even if nobody is reading
        if destination is not None and destination != STANDARD_OUTPUT and certificate is not None:
            with replacing(destination) as file:
                file.write(certificate_text(certificate).encode())
