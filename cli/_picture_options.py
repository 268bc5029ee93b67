"""Options that `render` and `plot` share."""

import re

import click

from hashlife.viewer._internal import PALETTES


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:[x×,]([0-9]{1,9}))?", text.strip().lower())
    if match is None:
        raise click.BadParameter("write it in pixels, as 800x600, or as 600 for a square")
    return int(match[1]), int(match[2] or match[1])


theme_option = click.option(
    "--theme", type=click.Choice(list(PALETTES)), default="dark", show_default=True, help="The colours."
)
