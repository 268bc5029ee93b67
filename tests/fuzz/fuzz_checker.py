"""Fuzzes the checker, rules and numbers: any input must be accepted or get the documented error.

pip install atheris
python tests/fuzz/fuzz_checker.py -max_total_time=180 -timeout=20
"""

import contextlib
import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hashlife"]):
    from hashlife import PatternError, Rule, load
    from hashlife._support.numbers import parse_number
    from hashlife.analysis import CertificateError, checker, settle

STARTS = [
    ("2o$o!", "Life"),
    ("bo$2bo$3o8$16b2o$16b2o!", "Life"),
    ("3o!", "B3/S2-i34q"),
    ("bo$2bo$3o!", "Life:T5,6"),
]
EFFORT = 0.02  # keeps each run short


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
    start = load(f"x = 0, y = 0\n{certificate['start']['rle']}")
    with contextlib.suppress(PatternError):  # too far out for the engine
        start = start.shift(certificate["start"]["x"], certificate["start"]["y"]).replace(rule=statement.rule)
        assert settle(start).generation in (None, statement.generation - statement.start_generation)


def main() -> None:
    corpus = Path(tempfile.mkdtemp(prefix="fuzz-checker-"))
    seeds = [json.dumps(settle(load(*start)).certificate) for start in STARTS] + [
        "B3/S2-i34q:T9,9",
        "2.5e9",
        "2^64",
    ]
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_text(seed)
    atheris.Setup([*sys.argv, str(corpus)], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
