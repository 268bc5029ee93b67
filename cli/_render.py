"""`hashlife render`: a picture or an animation of a pattern."""

from typing import Any

import click

from hashlife._internal import Box, check_replaceable
from hashlife.cli._console import progress_bar
from hashlife.cli._options import engine_options, pattern_argument, rule_option, whole_number
from hashlife.cli._picture_options import parse_size, theme_option
from hashlife.cli._titling import load_titled
from hashlife.viewer import render


def _parse_region(text: str) -> Box | str:
    if text in ("auto", "all"):
        return text
    fields = [field.strip() for field in text.split(",")]
    if len(fields) != 4:
        raise click.BadParameter("write auto, all, or four numbers as X,Y,WIDTH,HEIGHT")
    x, y, width, height = (
        -whole_number(field[1:]) if field.startswith("-") else whole_number(field) for field in fields
    )
    return x, y, width, height


@click.command("render")
@pattern_argument
@click.option("-o", "--output", metavar="FILE", required=True, help="The .png, .svg or .gif to write.")
@click.option("-g", "--generation", type=whole_number, help="Show, or start at, this generation.")
@click.option("--to", type=whole_number, help="Go on to this generation: frames in a GIF, or else panels.")
@click.option("--step", type=whole_number, help="Generations between frames or panels.")
@click.option("--size", type=parse_size, metavar="WxH", help="In pixels. [default: to suit the pattern]")
@click.option(
    "--region",
    type=_parse_region,
    default="auto",
    metavar="X,Y,W,H",
    help="The cells to show, or 'all'. [default: the ash of a settled board, or else all]",
)
@theme_option
@click.option("--fps", type=float, default=10, show_default=True, help="A GIF's frames a second.")
@click.option("--ghosts/--no-ghosts", default=None, help="Show cells that died lately. [default: in a GIF]")
@click.option("--bare", is_flag=True, help="Only the cells: no margin, caption or chevrons.")
@rule_option
@engine_options
def command(source: str, output: str, rule: str | None, **options: Any) -> None:
    """Draw a pattern as a PNG, an SVG or an animated GIF.

    The GIF of an oscillator, a spaceship or a gun loops seamlessly, unless you give it a range.

    \b
    hashlife render pulsar -o pulsar.gif
    hashlife render acorn -g 10^30 -o ash.png
    hashlife render glider --to 4 --theme light -o phases.svg
    """
    check_replaceable(output, "picture")
    pattern = load_titled(source, rule)
    with progress_bar("Drawing") as report:
        render(pattern, output, progress=report, **options)
