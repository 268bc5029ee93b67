"""hashlife run: jumps to a generation."""

import os
import sys
import time
from contextlib import nullcontext
from typing import BinaryIO

import click

from hashlife import Pattern, PatternError
from hashlife._internal import advance_counting, check_replaceable, is_marked, with_credits
from hashlife._support.files import replacing
from hashlife._support.numbers import counted
from hashlife.cli._console import print_json, progress_bar
from hashlife.cli._options import (
    engine_options,
    generation_target,
    generations_to,
    json_option,
    pattern_argument,
    rule_option,
)
from hashlife.cli._saving import STANDARD_OUTPUT, check_destination, load_for_output, save_pattern

_MAX_ROWS = 10**9
_FIRST_BATCH, _LARGEST_BATCH = 1 << 8, 1 << 17
_SECONDS_A_BATCH = 1


@click.command()
@pattern_argument
@click.option(
    "-g",
    "--generation",
    "target",
    metavar="N|+N",
    required=True,
    type=generation_target,
    help="The generation to reach, such as 1103 or 1e30, or +N to advance by N.",
)
@click.option(
    "-o", "--output", metavar="FILE", help="Save the result: .rle, .cells, .lif, .mc, or - to print."
)
@click.option("--populations", metavar="FILE.csv", help="Save the population of every generation on the way.")
@click.option(
    "--history", is_flag=True, help="Write LifeHistory, which marks every cell that lived on the way."
)
@rule_option
@engine_options
@json_option
def command(
    source: str,
    target: tuple[int, bool],
    output: str | None,
    populations: str | None,
    history: bool,
    rule: str | None,
    as_json: bool,
) -> None:
    """Jump to a generation, and print its population and bounding box."""
    if history and output is None:
        output = STANDARD_OUTPUT
    _check_apart(output, populations, as_json)
    format = "" if output is None else check_destination(output)
    if history and format not in ("rle", "macrocell"):
        raise click.UsageError(
            "--history writes RLE or macrocell, so the file's name must end in .rle or .mc"
        )
    if populations is not None and populations != STANDARD_OUTPUT:
        check_replaceable(populations, "table of populations")
    start = pattern = load_for_output(source, rule, output, is_run=True)
    generations = generations_to(pattern, *target)
    if history and not is_marked(pattern):
        pattern = pattern.replace(marks={})
    if populations is None:
        with progress_bar("Jumping") as report:
            pattern = pattern.advance(generations, progress=report)
    else:
        with (
            nullcontext(sys.stdout.buffer)
            if populations == STANDARD_OUTPUT
            else replacing(populations) as file
        ):
            pattern = _write_populations(pattern, generations, file)
    try:
        if STANDARD_OUTPUT not in (output, populations):
            _print_result(pattern, as_json)  # first, so that a result too large to save is not lost
    finally:  # even if nobody is reading
        pattern = with_credits(pattern, start)
        if output is not None:
            save_pattern(pattern, output, format, needs_marks=history)


def _check_apart(output: str | None, populations: str | None, as_json: bool) -> None:
    if as_json and STANDARD_OUTPUT in (output, populations):
        raise click.UsageError("--json and a file called - cannot share standard output")
    if output and populations and os.path.realpath(output) == os.path.realpath(populations):
        raise click.UsageError("--output and --populations must be different files")


def _write_populations(pattern: Pattern, generations: int, file: BinaryIO) -> Pattern:
    """Writes the CSV in batches, which grow for as long as they are quick."""
    if generations > _MAX_ROWS:
        raise PatternError("too many generations for --populations: the limit is 10^9")
    file.write(f"generation,population\n{pattern.generation},{pattern.population}\n".encode())
    done, batch = 0, _FIRST_BATCH
    with progress_bar("Counting", total=generations) as report:
        while done < generations:
            began, batch = time.monotonic(), min(batch, generations - done)
            first = pattern.generation + 1
            counts, pattern = advance_counting(pattern, batch)
            rows = enumerate(counts, first)
            file.write("".join([f"{generation},{count}\n" for generation, count in rows]).encode())
            done += batch
            report(done)
            if time.monotonic() - began < _SECONDS_A_BATCH:
                batch = min(2 * batch, _LARGEST_BATCH)
    return pattern


def _print_result(pattern: Pattern, as_json: bool) -> None:
    box = pattern.bounding_box
    if as_json:
        print_json(
            {
                "generation": pattern.generation,
                "population": pattern.population,
                "bounding_box": box,
                "rule": str(pattern.rule),
            }
        )
        return
    click.echo(f"Generation {pattern.generation:,} of {pattern.rule}: {counted(pattern.population, 'cell')}")
    if box:
        click.echo(f"Bounding box: {box[2]:,} × {box[3]:,}, from x = {box[0]:,}, y = {box[1]:,}")
