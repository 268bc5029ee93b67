"""hashlife patterns: lists the built-in patterns, and searches the named objects."""

import click

from hashlife import Pattern
from hashlife._internal import apgcodes_by_name, builtin_names, load_named, spelling_key
from hashlife._support.text import shortened
from hashlife.cli._console import NOT_PROVED, complain, print_json
from hashlife.cli._options import json_option

_KINDS = {"xs": "Still life", "xp": "Oscillator of period {}", "xq": "Spaceship of period {}"}


@click.command()
@click.argument("words", metavar="[WORD]...", nargs=-1)
@json_option
def command(words: tuple[str, ...], as_json: bool) -> None:
    """List the built-in patterns, or search all the named ones.

    With words, it lists those of over 700 patterns whose name, description or apgcode has them all. Any of
    the names works wherever a command takes a pattern.
    """
    patterns = {name: load_named(name) for name in builtin_names()}
    if words:
        patterns = _matching(words, patterns)
    if not patterns:
        complain("note", f"no pattern matches {' '.join(words)[:60]!r}")
        raise click.exceptions.Exit(NOT_PROVED)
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
    width = max(map(len, ["name", *patterns]))
    click.echo(f"{'name':{width}}  cells  description")
    for name, pattern in sorted(patterns.items(), key=lambda item: item[1].comments[0].split()[0].strip(":")):
        click.echo(f"{name:{width}}  {pattern.population:5}  {pattern.comments[0]}")


def _matching(words: tuple[str, ...], builtins: dict[str, Pattern]) -> dict[str, Pattern]:
    def has_the_words(*texts: str, code: str = "") -> bool:
        """An apgcode counts only from its start, since any short word can occur in one by chance."""
        keys = list(map(spelling_key, texts))
        return all(code.startswith(word) or any(spelling_key(word) in key for key in keys) for word in words)

    found = {name: each for name, each in builtins.items() if has_the_words(name, each.name, *each.comments)}
    listed = {spelling_key(text) for name, each in found.items() for text in (name, each.name)}
    for name, code in sorted(apgcodes_by_name().items(), key=lambda entry: entry[0].lower()):
        kind = _KINDS[code[:2]].format(code[2 : code.index("_")])
        if spelling_key(name) not in listed and has_the_words(name, kind, code=code):
            found[name] = load_named(name).replace(comments=f"{kind}: {shortened(code)}")
    return found
