"""Fuzzes the checker, rules and numbers: any input must be accepted or get the documented error.

pip install atheris
python tests/fuzz/fuzz_checker.py -max_total_time=180 -timeout=20
"""

import contextlib
import json
import re
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.append(str(Path(__file__).parents[1] / "support"))
import handmade

with atheris.instrument_imports(include=["hashlife"]):
    from hashlife import PatternError, Rule, load
    from hashlife._support.numbers import parse_number
    from hashlife.analysis import CertificateError, checker, settle
    from hashlife.analysis._proof.verifying import _start_cells

STARTS = [
    ("2o$o!", "Life"),
    ("bo$2bo$3o8$16b2o$16b2o!", "Life"),
    ("3o!", "B3/S2-i34q"),
    ("bo$2bo$3o!", "Life:T5,6"),
]
GRID_RULES = ["B023/S23", "B0123478/S01234678", "B01345/S01H", "B2o3m/S2-p4H", "B13/S01V", "MAP7caSLA"]
SHIPS_AND_ASH = [
    ("B023/S23", "3o2$o!", "obo2$obo!"),
    ("B01345/S01H", "bo$ob2o$2b2o!", "o$bo$bo!"),
    ("MAP7caSLA", "obo$bobo2$bobo!", "bobo$obo!"),
]
EFFORT = 0.001  # keeps each run short


def check(content: bytes) -> None:
    for parse in (Rule, parse_number):
        with contextlib.suppress(PatternError):
            parse(content.decode("latin-1"))
    try:
        certificate = checker.read_certificate(content)
    except ValueError:
        return
    try:
        statement = checker.check(certificate, EFFORT)
    except CertificateError:
        return
    with contextlib.suppress(PatternError):  # too far out for the engine
        start = _start_cells(certificate).shift(certificate["start"]["x"], certificate["start"]["y"])
        start = start.replace(rule=statement.rule, generation=statement.start_generation)
        elapsed = statement.generation - statement.start_generation
        if isinstance(statement, checker.GrowthLaw):
            population = statement.population + 50 * statement.gain + 50 * 49 // 2 * statement.gain_increase
            assert start.advance(elapsed + 50 * statement.lap).population == population
        else:
            assert settle(start).generation in (None, statement.generation)


def certificates_in_other_rules():
    """They are made by the naive stepper, from an even and an odd generation."""
    for since in (0, 1):
        for rule in GRID_RULES:
            for grid in (":T4,3", ":P4,5"):
                yield handmade.settled_on_grid(handmade.cells("b2o$2o$bo!", -1, -1), rule + grid, since)
        for rule, ship, ash in SHIPS_AND_ASH:
            boards = (handmade.cells(ship), handmade.cells(ash, -9, 12))
            boards = (handmade.advanced(board, since, rule) for board in boards)
            yield handmade.side_by_side(*boards, rule=rule, since=since)


def main() -> None:
    corpus = Path(tempfile.mkdtemp(prefix="fuzz-checker-"))
    seeds = [json.dumps(settle(load(*start)).certificate) for start in STARTS] + [
        "B3/S2-i34q:T9,9",
        "2.5e9",
        "2^64",
    ]
    seeds += [*map(json.dumps, certificates_in_other_rules()), *GRID_RULES]
    for page in ("proof.md", "growth.md"):
        text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
        seeds += re.findall("```json\n(.*?)```", text, re.DOTALL)
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_text(seed)
    atheris.Setup([*sys.argv, str(corpus)], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
