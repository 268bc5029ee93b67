"""hashlife patterns: lists the built-in patterns."""

import click

from hashlife._internal import builtin_names, load_builtin
from hashlife.cli._console import print_json
from hashlife.cli._options import json_option


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the built-in patterns.

    Their names work wherever a command takes a pattern.
    """
    patterns = {name: load_builtin(name) for name in builtin_names()}
    if as_json:
        for name, pattern in patterns.items():
            print_json(
                {
                    "name": name,
                    "population": pattern.population,
                    "bounding_box": pattern.bounding_box,
                    "rule": str(pattern.rule),
                    "comments": pattern.comments,
                }
            )
        return
    width = max(map(len, patterns))
    click.echo(f"{'name':{width}}  cells  description")
    for name, pattern in sorted(patterns.items(), key=lambda item: item[1].comments[0].split()[0].strip(":")):
        click.echo(f"{name:{width}}  {pattern.population:5}  {pattern.comments[0]}")
