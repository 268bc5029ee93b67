"""hashlife identify"""

from dataclasses import fields
from functools import partial
from typing import Any

import click

from hashlife import Pattern
from hashlife._support.text import shortened
from hashlife.analysis import Identity, identify
from hashlife.cli import _batch
from hashlife.cli._console import DONE, NOT_PROVED, print_json, progress_bar
from hashlife.cli._options import load_argument

_FIELDS = [field.name for field in fields(Identity) if field.name not in ("pattern", "ships", "_why_not")]
_TABLE = {"Kind": 14, "From": 6, "Period": 6, "Speed": 8, "Name or apgcode": 0}


@click.command("identify")
@_batch.patterns_argument
@_batch.analysis_options
def command(
    sources: tuple[str, ...],
    rule: str | None,
    as_json: bool,
    as_csv: bool,
    workers: int | None,
    **budget: Any,
) -> None:
    """Say whether a pattern is a still life, oscillator, ship or gun.

    Give several patterns, or a folder, for a row each. The exit status is 1 if one is not identified.
    """
    style = _batch.output_style(as_json, as_csv)
    if _batch.is_batch(sources) or as_csv:
        analysis = _batch.Analysis(partial(_row, budget), _FIELDS, _TABLE, _table_cells)
        raise click.exceptions.Exit(_batch.run_batch(analysis, sources, rule, workers, style))

    pattern = load_argument(sources[0], rule)
    with progress_bar("Identifying", total=None):
        identity = identify(pattern, **budget)
    if as_json:
        print_json({"file": sources[0], **_batch.fields_of(identity, _FIELDS)})
    else:
        click.echo(identity)
    raise click.exceptions.Exit(DONE if identity.kind else NOT_PROVED)


def _row(budget: dict[str, Any], pattern: Pattern) -> tuple[int, _batch.Row]:
    identity = identify(pattern, **budget)
    return DONE if identity.kind else NOT_PROVED, _batch.fields_of(identity, _FIELDS)


def _table_cells(row: _batch.Row) -> list[object]:
    name = row["name"] or shortened(row["apgcode"] or "")
    return [row["kind"] or "not identified", row["generation"], row["period"], row["speed"], name]
