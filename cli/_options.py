"""Arguments and options that several subcommands take."""

import contextlib
import re
import sys
from collections.abc import Callable
from typing import TypeVar

import click

from hashlife import Pattern, PatternError, Rule, load, set_memory_limit, set_threads
from hashlife._internal import SYMMETRIES, load_stream, symmetry_called
from hashlife._support.numbers import parse_number

_MOST_WORKERS = 1024
Command = TypeVar("Command", bound=Callable[..., object])


def whole_number(text: str) -> int:
    try:
        return parse_number(str(text))
    except PatternError as error:
        raise click.BadParameter(str(error)) from None


def positive_number(text: str) -> float:
    for parse in (float, parse_number):
        with contextlib.suppress(ValueError):
            if 0 < parse(str(text)) <= 1e12:
                return float(parse(str(text)))
    raise click.BadParameter(f"{text[:40]!a} is not a number above 0 and up to 1e12")


def width_and_height(text: str) -> tuple[int, int]:
    sides = re.split(" ?[x×] ?| |,(?![0-9]{3}\\b)", text.strip().lower())
    with contextlib.suppress(PatternError):
        if len(sides) <= 2:
            return parse_number(sides[0]), parse_number(sides[-1])
    raise click.BadParameter(f"{text[:40]!a} is not a size such as 64 or 113x64")


def _worker_count(text: str) -> int:
    if not 1 <= whole_number(text) <= _MOST_WORKERS:
        raise click.BadParameter(f"it must be from 1 to {_MOST_WORKERS:,}")
    return whole_number(text)


def _period(text: str) -> int:
    if not 1 <= whole_number(text) <= 10**15:
        raise click.BadParameter("it must be from 1 to 10^15")
    return whole_number(text)


def generation_target(text: str) -> tuple[int, bool]:
    """The number, and whether it counts from the pattern's own generation."""
    text = text.strip()
    return whole_number(text.removeprefix("+")), text.startswith("+")


def generations_to(pattern: Pattern, number: int, is_relative: bool) -> int:
    if is_relative:
        return number
    if number < pattern.generation:
        raise PatternError(
            f"the pattern is already at generation {pattern.generation:,} and cannot run back to {number:,}; "
            f"to advance by that many, use -g +{number}"
        )
    return number - pattern.generation


def check_one_style(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise click.UsageError("choose either --json or --csv")


def load_argument(source: str, rule: str | Rule | None = None) -> Pattern:
    return load_stream(sys.stdin.buffer, "standard input", rule) if source == "-" else load(source, rule)


def _set_memory(_context: click.Context, _option: click.Parameter, size: str | None) -> None:
    if size is not None:
        try:
            set_memory_limit(size)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None


def _set_threads(_context: click.Context, _option: click.Parameter, count: int | None) -> None:
    try:
        set_threads(count)
    except ValueError as error:  # from the environment
        raise click.UsageError(str(error)) from None


pattern_argument = click.argument("source", metavar="PATTERN")
rule_option = click.option("--rule", metavar="RULE", help="Use this rule, such as B36/S23 or B3/S23:T64,48.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
period_option = click.option(
    "--period",
    type=_period,
    metavar="N",
    help="A hint, which is checked: the whole repeats after N generations.",
)
symmetry_option = click.option(
    "--symmetry",
    type=symmetry_called,
    metavar="NAME",
    help=f"Of numbered soups, as in Catagolue: {', '.join(SYMMETRIES)}. [default: C1]",
)
workers_option = click.option(
    "--workers",
    type=_worker_count,
    metavar="W",
    help="How many processes to use. [default: all cores]",
)


def engine_options(command: Command) -> Command:
    """Adds --memory and --threads, which take effect by themselves."""
    command = click.option(
        "--threads",
        type=_worker_count,
        metavar="N",
        callback=_set_threads,
        expose_value=False,
        help="How many threads a jump may use. [default: HASHLIFE_THREADS, or all cores]",
    )(command)
    return click.option(
        "--memory",
        metavar="SIZE",
        callback=_set_memory,
        expose_value=False,
        help="The engine's memory limit, such as 500M. [default: half of the machine's]",
    )(command)


def budget_options(command: Command) -> Command:
    """Adds the parameters `limit`, `effort` and `timeout`."""
    for option in (
        click.option("--timeout", type=positive_number, metavar="SECONDS", help="Look for this long."),
        click.option("--effort", type=positive_number, metavar="N", help="Allow N times the usual work."),
        click.option(
            "--limit", type=whole_number, metavar="GENERATION", help="Look as far as this generation."
        ),
    ):
        command = option(command)
    return command
