"""hashlife convert: writes a pattern in another format."""

import click

from hashlife._internal import WRITERS, with_credits
from hashlife.cli._options import engine_options, pattern_argument, rule_option
from hashlife.cli._saving import check_destination, load_for_output, save_pattern


@click.command()
@pattern_argument
@click.argument("output", metavar="FILE")
@click.option(
    "--format",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    help="[default: by the ending of FILE, and rle on standard output]",
)
@rule_option
@engine_options
def command(source: str, output: str, format: str | None, rule: str | None) -> None:
    """Write a pattern in another format.

    FILE ends in .rle, .cells, .lif (Life 1.06) or .mc, with or without .gz, or is - for standard output.
    """
    format = check_destination(output, format)
    pattern = load_for_output(source, rule, output)
    save_pattern(with_credits(pattern, pattern), output, format)
