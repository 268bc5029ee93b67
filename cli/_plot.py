"""`hashlife plot`: the population curve, with the settle line."""

from typing import Any

import click

from hashlife import PatternError
from hashlife._internal import check_replaceable
from hashlife.cli._console import progress_bar
from hashlife.cli._options import (
    budget_options,
    engine_options,
    pattern_argument,
    rule_option,
    whole_number,
)
from hashlife.cli._picture_options import parse_size, theme_option
from hashlife.cli._titling import load_titled
from hashlife.viewer._internal import PLOT_SIZE, save_plot


@click.command("plot")
@pattern_argument
@click.option("-o", "--output", metavar="FILE", required=True, help="The .png, .svg or .pdf to write.")
@click.option("--to", type=whole_number, help="The last generation. [default: a little after it settles]")
@click.option(
    "--log", is_flag=True, help="Make both axes logarithmic, by default to 10^6, and prove nothing."
)
@click.option(
    "--size",
    type=parse_size,
    metavar="WxH",
    default="{}x{}".format(*PLOT_SIZE),
    show_default=True,
    help="In pixels.",
)
@theme_option
@budget_options
@rule_option
@engine_options
def command(
    source: str,
    output: str,
    to: int | None,
    log: bool,
    size: tuple[int, int],
    theme: str,
    rule: str | None,
    **budget: Any,
) -> None:
    """Draw the population curve, with a dashed line where the pattern is proved to settle.

    With no proof there is no line. It needs matplotlib, from the 'plot' extra.
    """
    from hashlife.analysis import settle

    check_replaceable(output, "picture")
    pattern = load_titled(source, rule)
    try:
        with progress_bar("Plotting") as report:
            save_plot(pattern, lambda start: settle(start, **budget), output, to, size, theme, log, report)
    except ModuleNotFoundError as error:
        raise PatternError(str(error)) from None
