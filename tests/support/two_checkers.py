"""Compares the formal checker with checker.py, and makes seeded certificates to compare them on."""

import contextlib
import json
import os
import random
import re
import subprocess
from collections import Counter
from dataclasses import asdict
from functools import reduce
from operator import getitem

import growers
import naive
from handmade import cells, encoded
from tame_rules import tame_rule
from tampering import edited, paths

from hashlife import Pattern, PatternError, load
from hashlife.analysis import checker, identify
from hashlife.cli._formal import find_program

PROGRAM = None
with contextlib.suppress(*[] if os.environ.get("HASHLIFE_REQUIRE_FORMAL") else [PatternError]):
    PROGRAM = find_program()
_check = checker.check


def run_program(text, *options):
    # The shell is there because a child inherits our peak memory, which would lift the program's limit.
    command = ["sh", "-c", '"$@"; exit', "sh", PROGRAM, "-", *options]
    ended = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    return ended.returncode, ended.stdout, ended.stderr


def is_covered(certificate):
    """Whether it names neither a grid nor a rule with B0, which is the first bit of a MAP."""
    rule = certificate.get("rule") if isinstance(certificate, dict) else None
    return not (isinstance(rule, str) and re.search(":|^B0|^MAP[g-z0-9+/]", rule))


def assert_agrees(certificate, outcome):
    """The formal checker gives checker.py's statement, or rejects the certificate at the same step."""
    status, output, errors = run_program(json.dumps(certificate), "--json")
    if isinstance(outcome, checker.CertificateError):
        assert status == 1, (certificate, outcome, output, errors)
        assert errors.split(": ")[1] == str(outcome).split(": ")[0], (certificate, outcome, errors)
        return
    assert status == 0, (certificate, errors)
    figures = json.loads(output)
    if "motions" in figures:
        motions = {(each["period"], *each["displacement"]): each["count"] for each in figures.pop("motions")}
        assert motions == Counter((part["period"], *part["displacement"]) for part in certificate["parts"])
    assert figures.items() <= {"verified": True, **asdict(outcome)}.items(), (certificate, figures)
    assert len(figures) == (8 if isinstance(outcome, checker.GrowthLaw) else 5)


def check_with_both(certificate, *arguments, **options):
    """`checker.check`, which also holds the formal checker to its verdict."""

    def compare(outcome):
        try:
            fits_a_file = json.loads(json.dumps(certificate, allow_nan=False)) == certificate
        except (TypeError, ValueError):
            return
        if fits_a_file and is_covered(certificate):
            assert_agrees(certificate, outcome)

    try:
        statement = _check(certificate, *arguments, **options)
    except checker.CertificateTooCostly:
        raise
    except checker.CertificateError as error:
        compare(error)
        raise
    compare(statement)
    return statement


_RULES = ["B3/S23", "B36/S23", "B38/S238", "B3/S2-i34q", "B2-a/S12", "B36/S125", "B2/S34H", "B2o/S2m34H"]
_GUNS_AND_PUFFERS = [load("gosper-gun"), growers.BLINKER_PUFFER, growers.SPACE_RAKE, growers.BOATSTRETCHER]
_LIFE_AS_A_MAP = naive.map_rule(naive.fates_of("B3/S23"))


def _start(chance):
    if chance.random() < 0.2:
        rule = chance.choice(["B3/S23", "B3/S238", "B38/S23", _LIFE_AS_A_MAP])
        grower = chance.choice(_GUNS_AND_PUFFERS).advance(chance.randrange(60))
        flip_x, flip_y, swap = (chance.choice((1, -1)) for _ in range(3))
        board = {(x * flip_x, y * flip_y)[::swap] for x, y in grower.cells()}
    else:
        tame = tame_rule(chance, chance.choice(["map", "hexagonal", "von Neumann"]))
        rule, side = chance.choice([*_RULES, tame, tame, tame]), chance.randint(4, 12)
        board = {(x, y) for x in range(side) for y in range(side) if chance.random() < 0.45}
    place = (chance.randint(-(10**digits), 10**digits) for digits in chance.choices([1, 3, 12, 25], k=2))
    return Pattern(naive.moved(board, *place), rule=rule).replace(generation=chance.choice([0, 0, 7, 10**20]))


def proved(seed):
    """Our prover's certificate for a soup, a gun or a puffer."""
    chance = random.Random(seed)
    while not (certificate := identify(_start(chance), effort=0.02).certificate):
        pass
    return certificate


def tampered(certificate, seed):
    """The certificate with a number, a cell or a list changed a little. A few of these are still true."""
    chance = random.Random(seed)
    path = chance.choice([path for path in paths(certificate) if path != ("format",)])
    value = reduce(getitem, path, certificate)
    if isinstance(value, int):
        value = chance.choice([value - 1, value + 1, 2 * value + (value == 0)])
    elif isinstance(value, list):
        value = chance.choice([value[1:], value + value[:1], value[::-1]])
    elif isinstance(value, dict):
        board = cells(value.get("rle", "!"), value["x"], value["y"])
        value = value | encoded(
            board ^ {(value["x"] + chance.randrange(5), value["y"] + chance.randrange(5))}
        )
    else:
        value = chance.choice(_RULES) if path == ("rule",) else chance.choice("bo$") + value
    altered = edited(certificate, path, value)
    return tampered(certificate, f"{seed} again") if altered == certificate else altered


def compare_seed(seed):
    """Compares the checkers on one true certificate and one tampered with. Gives both, with the verdict."""
    true = proved(seed)
    check_with_both(true)
    altered = tampered(true, seed)
    try:
        check_with_both(altered, effort=0.05)
    except checker.CertificateError as error:
        is_costly = isinstance(error, checker.CertificateTooCostly)
        return true, altered, "too costly" if is_costly else str(error).split(":")[0]
    return true, altered, "accepted"
