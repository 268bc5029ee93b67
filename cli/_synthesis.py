"""hashlife synthesis: checks a glider synthesis."""

from typing import Any

import click

from hashlife import Pattern, Rule
from hashlife._support.numbers import counted
from hashlife._support.text import table
from hashlife.analysis._internal import census_in_words
from hashlife.analysis._internal_reactions import Reaction, Sheet, reactions_in
from hashlife.cli import _options
from hashlife.cli._console import DONE, NOT_PROVED, complain, print_csv, print_json, progress_bar

_HEADER = ("x", "y", "Gliders", "Settles", "Rewinds", "Clean", "On", "Makes")
_ANSWERS = {True: "yes", False: "no", None: ""}


@click.command("synthesis")
@_options.pattern_argument
@click.option("--whole", is_flag=True, help="Take it all as one reaction.")
@_options.budget_options
@_options.rule_option
@_options.json_option
@_options.csv_option
@_options.engine_options
def command(source: str, whole: bool, rule: str | None, as_json: bool, as_csv: bool, **budget: Any) -> None:
    """Check a glider synthesis, or each reaction on a sheet of them.

    A row says how many gliders hit what, whether they can be rewound for ever without meeting, what they make
    and when, and whether that is clean: at most one object or tight constellation. The exit status is 1 if
    there are no ships, or a reaction cannot be rewound or has no proved outcome.
    """
    _options.check_one_style(as_json, as_csv)
    sheet = _options.load_argument(source, rule)
    with progress_bar("Checking", total=None):
        found = reactions_in(sheet, whole, **budget)
    reactions = found.reactions
    rows = [{"file": source, **reaction._asdict()} for reaction in reactions]
    if found.missed:
        complain("note", f"left out, as time ran out: {found.missed}")
    elif not reactions:
        complain("note", "there is no glider or other ship that stands clear, so this is no synthesis")
    if as_csv:
        print_csv(["file", *Reaction._fields], rows)
    elif as_json:
        for row in rows:
            print_json(row)
    elif reactions:
        click.echo("\n".join(_report(found, sheet)))
    is_sound = reactions and all(each.rewindable and each.generation is not None for each in reactions)
    raise click.exceptions.Exit(DONE if is_sound else NOT_PROVED)


def _report(found: Sheet, sheet: Pattern) -> list[str]:
    reactions, untouched = found.reactions, found.untouched
    gliders = counted(sum(reaction.gliders for reaction in reactions), "glider")
    lines = [f"{counted(len(reactions), 'reaction')}, with {gliders}{' in all' * (len(reactions) > 1)}.", ""]
    lines += table(
        _HEADER, (_cells(reaction, sheet.rule, sheet.generation) for reaction in reactions), right_aligned=4
    )
    notes = [f"At {each.position}, {each.obstacle}." for each in reactions if each.obstacle]
    if untouched:
        notes.append(f"No reaction reaches the {counted(untouched, 'other object')}.")
    if found.is_undivided:
        notes.append("No part of the sheet was proved to keep apart, so it is taken as one reaction.")
    return lines + [""] * bool(notes) + notes


def _cells(reaction: Reaction, rule: Rule, start: int) -> list[str]:
    on = [census_in_words(reaction.on | reaction.ships, rule)] * bool(reaction.on or reaction.ships)
    on += [f"{counted(reaction.reacting, 'group')} already reacting"] * bool(reaction.reacting)
    makes = reaction.name or "not proved"
    if reaction.makes is not None and reaction.generation == start:
        makes = "no collision"
    elif reaction.makes is not None:
        makes = census_in_words(reaction.makes, rule) or "nothing"
        makes += f" ({reaction.name})" if reaction.name and sum(reaction.makes.values()) > 1 else ""
    return [
        *map(str, (*reaction.position, reaction.gliders)),
        "" if reaction.makes is None else str(reaction.generation),
        _ANSWERS[reaction.rewindable],
        _ANSWERS[reaction.clean],
        ", with ".join(on) or "nothing",
        makes,
    ]
