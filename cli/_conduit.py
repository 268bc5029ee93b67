"""hashlife conduit: prints the datasheets of reflectors and other conduits."""

from dataclasses import asdict
from typing import Any

import click

from hashlife._support.text import shortened
from hashlife.analysis._internal_reactions import Datasheet, conduit
from hashlife.cli import _options
from hashlife.cli._batch import Analysis, Row, is_batch, items_in, run_batch, status_of
from hashlife.cli._console import print_json, progress_bar

_FIELDS = ["input", "outputs", "period", "repeat_time", "also_works", "colour", "label", "reason"]
_TABLE = {"Input": 8, "Period": 6, "Repeat time": 11, "Colour": 7, "Label": 6, "Outputs": 0}


@click.command("conduit")
@click.argument("sources", metavar="PATTERN...", nargs=-1, required=True)
@_options.budget_options
@_options.rule_option
@_options.json_option
@_options.csv_option
@_options.workers_option
@_options.engine_options
def command(
    sources: tuple[str, ...],
    rule: str | None,
    as_json: bool,
    as_csv: bool,
    workers: int | None,
    **budget: Any,
) -> None:
    """Prove what a reflector or other conduit does, and its repeat time.

    A conduit is ash with one input in place, a ship or a Herschel, which leaves the ash as it was. Give
    several patterns, a list or a folder for a row each. The exit status is 1 if one is no conduit, or if a
    line of its datasheet is not proved.
    """
    _options.check_one_style(as_json, as_csv)
    items = items_in(sources)
    if as_csv or is_batch(sources, items):
        analysis = Analysis("Proving", conduit, _row, _omissions, _FIELDS, _TABLE, _table_cells)
        style = "json" if as_json else "csv" if as_csv else "table"
        raise click.exceptions.Exit(run_batch(analysis, budget, items, rule, workers, style))
    pattern = items.pop().load(rule)
    with progress_bar("Proving", total=None):
        sheet = conduit(pattern, **budget)
    if as_json:
        print_json({"file": sources[0], **_row(sheet)})
    else:
        click.echo(sheet)
    raise click.exceptions.Exit(status_of(sheet))


def _row(sheet: Datasheet) -> Row:
    outputs = None if sheet.outputs is None else [asdict(each) for each in sheet.outputs]
    return {name: getattr(sheet, name) for name in _FIELDS} | {"outputs": outputs}


def _omissions(_sheet: Datasheet) -> list[str]:
    return []  # the row's own reason says


def _table_cells(row: Row) -> list[object]:
    if row["outputs"] is None:
        return [None, None, None, None, None, f"({row['reason']})"]
    outputs = ", ".join(
        f"{shortened(each['name'])} {each['heading'] or ''}".strip() for each in row["outputs"]
    )
    note = f" ({row['reason']})" if row["reason"] else ""
    cells = [row[name] for name in ("input", "period", "repeat_time", "colour", "label")]
    return [*cells, (outputs or "none") + note]
