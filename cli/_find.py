"""hashlife find: finds the copies of one pattern in another, and replaces them."""

import click

from hashlife._internal import Copies, with_credits
from hashlife._support.text import table
from hashlife.cli import _options
from hashlife.cli._console import DONE, NOT_PROVED, print_csv, print_json, progress_bar
from hashlife.cli._saving import STANDARD_OUTPUT, check_destination, load_for_output, save_pattern

_COLUMNS = ["x", "y", "phase", "orientation"]
_MOST_IN_A_TABLE = 100


@click.command("find")
@_options.pattern_argument
@click.argument("target")
@click.option(
    "--replace", "new", metavar="NEW", help="Put this pattern in the place of each copy; 'b!' is empty."
)
@click.option("-o", "--output", metavar="FILE", help="Save the result of --replace, or - to print it.")
@click.option("--same-phase", is_flag=True, help="Look only for the phase that is given.")
@click.option("--same-orientation", is_flag=True, help="Do not turn or mirror the target.")
@click.option(
    "--ages",
    type=_options.whole_number,
    metavar="N",
    default="0",
    help="If the target does not repeat, look for its next N generations too.",
)
@_options.rule_option
@_options.json_option
@_options.csv_option
@_options.engine_options
def command(
    source: str,
    target: str,
    new: str | None,
    output: str | None,
    same_phase: bool,
    same_orientation: bool,
    ages: int,
    rule: str | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Find or replace the copies of one pattern in another.

    A copy of TARGET may be in any phase and orientation, and no other cell may touch it. TARGET and NEW are
    given as a PATTERN is. NEW is advanced, turned and moved just as TARGET was to fit each copy.
    The exit status is 1 if there is no copy, and then FILE is left as it is.
    """
    _options.check_one_style(as_json, as_csv)
    if (new is None) != (output is None):
        raise click.UsageError("--replace NEW and -o FILE go together")
    if output == STANDARD_OUTPUT and (as_json or as_csv):
        raise click.UsageError("--json or --csv and a file called - cannot share standard output")
    if [source, target, new].count("-") > 1:
        raise click.UsageError("only one pattern can come from standard input")
    format = "" if output is None else check_destination(output)
    board = load_for_output(source, rule, output)
    old, replacement = _options.load_argument(target), None if new is None else _options.load_argument(new)
    with progress_bar("Finding", total=None):
        found = Copies(board, old, not same_phase, not same_orientation, ages)
        replaced = None if replacement is None else found.replaced_by(replacement)
    count = found.count
    if replaced is not None and output is not None and (count or output == STANDARD_OUTPUT):
        changes = ["some of its objects were replaced"] * (replaced != board)
        save_pattern(with_credits(replaced, board, *changes), output, format)
    copies = f"{count:,} {'copy' if count == 1 else 'copies'}"
    if as_json:
        print_json({"file": source, "count": count, "copies": _rows(found) if found.can_be_listed else None})
    elif as_csv:
        print_csv(_COLUMNS, _rows(found))
    elif replaced is not None and not count and output != STANDARD_OUTPUT:
        click.echo("Replaced 0 copies, so nothing was written.")
    elif replaced is not None:
        click.echo(f"Replaced {copies}.", err=output == STANDARD_OUTPUT)
    else:
        click.echo("\n".join([f"Found {copies}.", *_table(found)]))
    raise click.exceptions.Exit(DONE if count else NOT_PROVED)


def _rows(found: Copies) -> list[dict[str, object]]:
    return [
        dict(zip(_COLUMNS, (x, y, match.phase, match.orientation), strict=True))
        for (x, y), match in found.listed()
    ]


def _table(found: Copies) -> list[str]:
    if not (count := found.count) or not found.can_be_listed:
        return []
    rows = [list(map(str, row.values())) for row in _rows(found)[:_MOST_IN_A_TABLE]]
    more = [f"and {count - len(rows):,} more, which --json and --csv list"] * (count > len(rows))
    return ["", *table(("x", "y", "Phase", "Orientation"), rows, right_aligned=3), *more]
