"""hashlife census: counts or lists the objects on a board."""

import click

from hashlife import Pattern
from hashlife._internal import without_grid
from hashlife._support.numbers import counted
from hashlife._support.text import shortened, table
from hashlife.analysis import Object, objects
from hashlife.analysis._internal import census_of, name_under
from hashlife.analysis._internal_reactions import active_in_words
from hashlife.cli import _options
from hashlife.cli._batch import Row
from hashlife.cli._console import print_csv, print_json, progress_bar

_FIELDS = ["apgcode", "name", "period", "displacement", "speed", "heading"]


@click.command("census")
@_options.pattern_argument
@click.option(
    "-g",
    "--generation",
    "target",
    metavar="N|+N",
    default="+0",
    type=_options.generation_target,
    help="First go to this generation, or advance by +N.",
)
@click.option("--each", is_flag=True, help="List every object, with its position.")
@_options.rule_option
@_options.json_option
@_options.csv_option
@_options.engine_options
def command(
    source: str, target: tuple[int, bool], each: bool, rule: str | None, as_json: bool, as_csv: bool
) -> None:
    """Count the objects on the board, whether or not it has settled.

    An object is something that repeats when it is alone. Whatever does not is counted as still reacting,
    or by its name and age if it is a Herschel or another well-known active object.
    """
    _options.check_one_style(as_json, as_csv)
    pattern = _options.load_argument(source, rule)
    with progress_bar("Jumping") as report:
        pattern = pattern.advance(_options.generations_to(pattern, *target), progress=report)
    with progress_bar("Taking apart", total=None):
        summary, rows = (_listing if each else _counts)(pattern)
    if as_json:
        print_json(
            {"file": source, "generation": pattern.generation, "population": pattern.population} | summary
        )
    elif as_csv:
        print_csv(
            ["x", "y", "population", *_FIELDS, "active"] if each else ["count", "name", "apgcode"], rows
        )
    else:
        click.echo(f"Generation {pattern.generation:,} has {counted(pattern.population, 'cell')}.")
        if rows:
            click.echo("\n".join(["", *(_listing_table if each else _counts_table)(rows)]))


def _counts(pattern: Pattern) -> tuple[Row, list[Row]]:
    census, needing_the_grid, reacting = census_of(pattern)
    rule = without_grid(pattern.rule)
    rows = [
        {"count": count, "name": name_under(rule, code), "apgcode": code} for code, count in census.items()
    ]
    named = sorted((active, count) for active, count in reacting.items() if active)
    others = {active_in_words(*active): count for active, count in named}
    others |= {"repeating only on this grid": needing_the_grid, "still reacting": reacting[None]}
    rows += [{"count": count, "name": name, "apgcode": None} for name, count in others.items() if count]
    summary = {"census": census, "needing_the_grid": needing_the_grid, "reacting": reacting.total()}
    return summary | {
        "active": [{"name": name, "age": age, "count": count} for (name, age), count in named]
    }, rows


def _counts_table(rows: list[Row]) -> list[str]:
    cells = [(f"{row['count']:,}", row["name"] or "", shortened(row["apgcode"] or "")) for row in rows]
    return table(("Count", "Object", "apgcode"), cells, right_aligned=1)


def _listing(pattern: Pattern) -> tuple[Row, list[Row]]:
    found = objects(pattern)
    rows = [{"x": each.position[0], "y": each.position[1], **_fields(each)} for each in found]
    return {"objects": [{"position": each.position, **_fields(each)} for each in found]}, rows


def _fields(each: Object) -> Row:
    fields = {name: getattr(each, name) for name in _FIELDS}
    return {"population": each.pattern.population, **fields, "active": each.active and list(each.active)}


def _called(row: Row) -> str:
    if row["period"]:
        return row["name"] or ""
    return active_in_words(*row["active"]) if row["active"] else "still reacting"


def _listing_table(rows: list[Row]) -> list[str]:
    cells = [
        (
            *(str(row[name]) for name in ("x", "y", "population")),
            str(row["period"] or ""),
            _called(row),
            f"{row['speed']} {row['heading']}" if row["speed"] else "",
            shortened(row["apgcode"] or ""),
        )
        for row in rows
    ]
    return table(("x", "y", "Cells", "Period", "Object", "Motion", "apgcode"), cells, right_aligned=4)
