"""hashlife soup: makes a reproducible random start."""

import re
import secrets
import shlex
from decimal import Decimal

import click

from hashlife import Pattern, Rule
from hashlife.cli._options import rule_option, symmetry_option, whole_number, width_and_height
from hashlife.cli._saving import STANDARD_OUTPUT, check_destination, save_pattern

_DEFAULT_SIZE, _DEFAULT_DENSITY = (16, 16), 0.5


def _density(text: str) -> float:
    match = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+) ?(%?)", text.strip())
    if match is None or (density := Decimal(match[1]) / (100 if match[2] else 1)) > 1:
        raise click.BadParameter(f"{text[:40]!a} is not a share such as 0.35 or 35%", param_hint="--density")
    return float(density)


@click.command()
@click.argument("size", type=width_and_height, required=False)
@click.option("-d", "--density", metavar="SHARE", help="Of live cells, such as 0.35 or 35%. [default: 50%]")
@click.option("--seed", metavar="TEXT", help="Any text. [default: a random one, recorded in a comment]")
@click.option("--number", type=whole_number, help="Make the seed's soup of this number, as search does.")
@symmetry_option
@rule_option
@click.option("-o", "--output", metavar="FILE", default=STANDARD_OUTPUT, help="[default: standard output]")
def command(
    size: tuple[int, int] | None,
    density: str | None,
    seed: str | None,
    number: int | None,
    symmetry: str | None,
    rule: str | None,
    output: str,
) -> None:
    """Make a reproducible random start.

    SIZE is a side such as 64, or a width and height such as 113x64. By default it is 16, or the whole grid
    if the rule has one.
    """
    if symmetry is not None:
        number = number or 0
    if number is not None and (size is not None or density is not None):
        raise click.UsageError(
            "--number and --symmetry make Catagolue's soups, so they take no size and no density"
        )
    format = check_destination(output)
    seed = secrets.token_hex(6) if seed is None else seed
    chosen_rule = Rule() if rule is None else Rule(rule)
    if number is not None:
        soup = Pattern.numbered_soup(seed, number, chosen_rule, symmetry or "C1")
        recipe = f"--number {number}" + ("" if symmetry is None else f" --symmetry {symmetry}")
    else:
        whole = chosen_rule.grid.box[2:] if chosen_rule.grid else _DEFAULT_SIZE
        width, height = whole if size is None else size
        share = _DEFAULT_DENSITY if density is None else _density(density)
        soup = Pattern.soup(width, height, share, seed, chosen_rule)
        recipe = f"{width}x{height} --density {Decimal(str(share)):f}"
    recipe += f" --seed {shlex.quote(seed)}" + ("" if rule is None else f" --rule {chosen_rule}")
    save_pattern(soup.replace(comments=[f"Made by: hashlife soup {recipe}"]), output, format)
