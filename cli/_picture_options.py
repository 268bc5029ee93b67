"""Options that `render` and `plot` share."""

import re

import click

from hashlife.viewer._palette import PALETTES


class _Size(click.ParamType):
    name = "size"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int]:
        match = re.fullmatch(r"([0-9]{1,9})(?:[x×,]([0-9]{1,9}))?", str(value).strip().lower())
        if match is None:
            self.fail("write it in pixels, as 800x600, or as 600 for a square", param, ctx)
        return int(match[1]), int(match[2] or match[1])


SIZE = _Size()

theme_option = click.option(
    "--theme", type=click.Choice(list(PALETTES)), default="dark", show_default=True, help="The colours."
)
