"""hashlife search: proves many starts, and prints their census."""

import re
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click

from hashlife import Rule
from hashlife._support.numbers import counted
from hashlife._support.text import explain, one_line
from hashlife.analysis._internal_search import (
    Collisions,
    Listing,
    RowFile,
    Search,
    Seeds,
    Soups,
    Source,
    Wish,
    report,
)
from hashlife.cli._console import BAD_INPUT, print_json, progress_bar
from hashlife.cli._options import (
    engine_options,
    json_option,
    load_argument,
    positive_number,
    symmetry_option,
    whole_number,
    width_and_height,
    workers_option,
)


def _populations(text: str) -> range:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:[-–:]|\.\.)\s*([0-9]{1,9})\s*)?", text)
    if match is None or int(match[1]) > int(match[2] or match[1]):
        raise click.BadParameter(f"{text[:40]!a} is not a number such as 7, or a range such as 5-7")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


@click.command("search")
@click.option("--seed", help="Any text. Catagolue numbers its soups the same way.")
@click.option("--soups", type=whole_number, metavar="N", help="Prove the seed's soups 0 to N - 1.")
@symmetry_option
@click.option("--box", type=width_and_height, metavar="WxH", help="Prove every seed that fits in this box.")
@click.option(
    "--cells", type=_populations, metavar="N", help="Only the box's seeds of N cells, or of a range: 5-7."
)
@click.option("--patterns", metavar="FILE", help="Prove the patterns in a file, or - for standard input.")
@click.option("--collisions", metavar="TARGET", help="Prove every collision of a glider with ash or a ship.")
@click.option(
    "--makes",
    metavar="WHAT",
    multiple=True,
    help="Find the starts that leave just this: '2 block, glider'.",
)
@click.option("--has", metavar="WHAT", multiple=True, help="Find the starts that leave at least this.")
@click.option("--rows", metavar="FILE", help="Write a row for each start, or each find, to a .csv or .jsonl.")
@click.option("--rule", metavar="RULE", help="Use this rule, such as B36/S23.")
@click.option(
    "--effort", type=positive_number, default=1, metavar="N", help="Allow each start N times the usual work."
)
@workers_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@click.option(
    "-o",
    "--output",
    "folder",
    metavar="DIR",
    help="Keep a checkpoint, the best starts and a page here, and resume.",
)
@json_option
@engine_options
def command(
    seed: str | None,
    soups: int | None,
    symmetry: str | None,
    box: tuple[int, int] | None,
    cells: range | None,
    patterns: str | None,
    collisions: str | None,
    makes: tuple[str, ...],
    has: tuple[str, ...],
    rows: str | None,
    rule: str | None,
    effort: float,
    workers: int | None,
    scheduler: str | None,
    folder: str | None,
    as_json: bool,
) -> None:
    """Prove the lifespan and census of many starts.

    \b
    They are random soups, every seed in a box, your own patterns, or collisions:
      hashlife search --seed demo --soups 1e5 --symmetry D2_+1 -o found
      hashlife search --box 7x3 --cells 7
      hashlife search --patterns starts.txt --has pulsar --rows pulsars.csv
      hashlife search --collisions block --makes nothing
    """
    if workers is not None and scheduler is not None:
        raise click.UsageError("a cluster has its own workers: give either --workers or --scheduler")
    if cells is not None and box is None:
        raise click.UsageError("--cells needs --box")
    if makes and has:
        raise click.UsageError("give only one of --makes and --has")
    if rows and patterns and Path(rows).resolve() == Path(patterns).resolve():
        raise click.UsageError("--rows would replace the file of --patterns, so give it another name")
    are_soups = (seed, soups, symmetry) != (None, None, None)
    if are_soups + sum(each is not None for each in (box, patterns, collisions)) > 1:
        raise click.UsageError(
            "give only one of --box, --patterns, --collisions and the soups of --seed, --soups and --symmetry"
        )
    chosen_rule = str(Rule() if rule is None else Rule(rule))
    place = None if folder is None else Path(folder)
    row_file = None if rows is None else RowFile(Path(rows), place)
    source: Source
    try:
        with ExitStack() as stack:
            if patterns is not None:
                file = sys.stdin.buffer if patterns == "-" else stack.enter_context(open(patterns, "rb"))
                label = "standard input" if patterns == "-" else patterns
                source, total = Listing.read(file, label, None if rule is None else chosen_rule), None
            elif collisions is not None:
                source, total = Collisions.of(load_argument(collisions, rule)), None
            elif box is not None:
                source = Seeds(*box, range(1, box[0] * box[1] + 1) if cells is None else cells, chosen_rule)
                total = source.count
            elif seed is None or soups is None:
                raise click.UsageError("give --seed and --soups, or --box, --patterns or --collisions")
            elif soups > 10**18:
                raise click.BadParameter("the limit is 10^18", param_hint="--soups")
            else:
                source, total = Soups(seed, symmetry or "C1", chosen_rule, soups), soups
            wanted = makes or has
            wish = Wish.read(", ".join(wanted), bool(makes), Rule(source.rule)) if wanted else None
            search = Search(source, effort, workers, scheduler, place, wish, row_file)
            if isinstance(source, Seeds):
                seeds = counted(source.count, "seed")
                click.echo(f"{source.title}: {seeds}, up to {source.counted_once}.", err=as_json)
            result = search.run(
                _with_rate(stack.enter_context(progress_bar(f"{source.noun.title()}s", total)))
            )
    except ModuleNotFoundError as error:
        raise click.ClickException(str(error)) from None
    except MemoryError as error:
        resuming = ". With more memory, the same command resumes the search" if folder else ""
        raise MemoryError(explain(error) + resuming) from None
    except KeyboardInterrupt:
        raise KeyboardInterrupt("the same command resumes the search" if folder else "") from None
    if as_json:
        print_json(search.as_json(result))
    else:
        click.echo("\n".join(report(source, search.tally, wish)))
        if folder is not None:
            click.echo(f"\nThe page of pictures is {one_line(str(Path(folder, 'index.html')))}")
        elif search.tally.found or not isinstance(source, Soups):
            click.echo("\nTo get these finds as files and a page of pictures, add -o DIR")
    if 0 < result.bad == result.soups:
        raise click.exceptions.Exit(BAD_INPUT)


def _with_rate(report: Callable[[float, str], None]) -> Callable[[int], None]:
    first: list[tuple[int, float]] = []

    def progress(done: int) -> None:
        first[:] = first or [(done, time.monotonic())]
        rate = (done - first[0][0]) / max(time.monotonic() - first[0][1], 1e-3)
        report(done, f"{done:,} at {rate:,.0f} a second")

    return progress
