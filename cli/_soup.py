"""hashlife soup: makes a reproducible random start."""

import contextlib
import re
import secrets
import shlex
from decimal import Decimal

import click

from hashlife import Pattern, PatternError, Rule
from hashlife._support.numbers import parse_number
from hashlife.cli._options import rule_option, whole_number
from hashlife.cli._saving import STANDARD_OUTPUT, check_destination, save_pattern

_DEFAULT_SIZE, _DEFAULT_DENSITY = (16, 16), 0.5


def _size(text: str) -> tuple[int, int]:
    sides = re.split(" ?[x×] ?| |,(?![0-9]{3}\\b)", text.strip().lower())
    with contextlib.suppress(PatternError):
        if len(sides) <= 2:
            return parse_number(sides[0]), parse_number(sides[-1])
    raise click.BadParameter(f"{text[:40]!a} is not a size such as 64 or 113x64", param_hint="SIZE")


def _density(text: str) -> float:
    match = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+) ?(%?)", text.strip())
    if match is None or (density := Decimal(match[1]) / (100 if match[2] else 1)) > 1:
        raise click.BadParameter(f"{text[:40]!a} is not a share such as 0.35 or 35%", param_hint="--density")
    return float(density)


@click.command()
@click.argument("size", required=False)
@click.option("-d", "--density", metavar="SHARE", help="Of live cells, such as 0.35 or 35%. [default: 50%]")
@click.option("--seed", metavar="TEXT", help="Any text. [default: a random one, recorded in a comment]")
@click.option(
    "--number", type=whole_number, help="Make the seed's 16×16 soup of this number, as search does."
)
@rule_option
@click.option("-o", "--output", metavar="FILE", default=STANDARD_OUTPUT, help="[default: standard output]")
def command(
    size: str | None, density: str | None, seed: str | None, number: int | None, rule: str | None, output: str
) -> None:
    """Make a reproducible random start.

    SIZE is a side such as 64, or a width and height such as 113x64. By default it is 16, or the whole grid
    if the rule has one.
    """
    if number is not None and (size is not None or density is not None):
        raise click.UsageError("--number makes a 16×16 soup of 50%, so it takes no size and no density")
    format = check_destination(output)
    seed = secrets.token_hex(6) if seed is None else seed
    chosen_rule = Rule() if rule is None else Rule(rule)
    if number is not None:
        soup, recipe = Pattern.numbered_soup(seed, number, chosen_rule), f"--number {number}"
    else:
        whole = chosen_rule.grid.box[2:] if chosen_rule.grid else _DEFAULT_SIZE
        width, height = whole if size is None else _size(size)
        share = _DEFAULT_DENSITY if density is None else _density(density)
        soup = Pattern.soup(width, height, share, seed, chosen_rule)
        recipe = f"{width}x{height} --density {Decimal(str(share)):f}"
    recipe += f" --seed {shlex.quote(seed)}" + ("" if rule is None else f" --rule {chosen_rule}")
    save_pattern(soup.replace(comments=[f"Made by: hashlife soup {recipe}"]), output, format)
