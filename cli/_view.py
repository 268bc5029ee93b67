"""`hashlife view`: the window, or the gallery."""

from typing import Any

import click

from hashlife import viewer
from hashlife.cli._options import engine_options, load_argument, rule_option
from hashlife.cli._picture_options import parse_size
from hashlife.viewer._internal import PALETTES, view_under_rule

_LEAST_SIZE, _GREATEST_SIDE = (640, 480), 8192


def _parse_window_size(text: str) -> tuple[int, int]:
    width, height = parse_size(text)
    if width < _LEAST_SIZE[0] or height < _LEAST_SIZE[1] or max(width, height) > _GREATEST_SIDE:
        raise click.BadParameter(f"a window is at least 640x480, and at most {_GREATEST_SIDE} a side")
    return width, height


@click.command()
@click.argument("source", metavar="[PATTERN]", required=False)
@click.option("--gallery", is_flag=True, help="Play one soup after another, with no controls.")
@click.option("--present", is_flag=True, help="For a class: large, with a legend, and the answer hidden.")
@click.option("--theme", type=click.Choice(list(PALETTES)), help="The colours. [default: the system's]")
@click.option("--reduced-motion", is_flag=True, help="Start paused, with no fades or glides.")
@click.option("--size", type=_parse_window_size, metavar="WxH", help="The window's size. [default: 1280x800]")
@click.option("--fullscreen", is_flag=True, help="Fill the screen.")
@click.option("--seed", help="Any text, to get the same random soups again.")
@rule_option
@engine_options
def command(source: str | None, gallery: bool, present: bool, rule: str | None, **options: Any) -> None:
    """Open a window to play, draw and watch the proof arrive.

    With no PATTERN it shows the R-pentomino. In the window, ? lists the keys.
    """
    if not gallery:
        shown = load_argument(source, rule) if source == "-" else source
        view_under_rule(shown, rule, present=present, **options)
    elif source is not None or rule is not None or present:
        raise click.UsageError("--gallery runs by itself, so it takes no PATTERN, --rule or --present")
    else:
        viewer.gallery(**options)
