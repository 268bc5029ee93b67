"""What the theorem cannot say of the formal checker: that it reads files rightly, accepts, and gives up."""

import json
import random
import re
import sys
from itertools import accumulate
from pathlib import Path

import naive
import pytest
import two_checkers
from handmade import cells, certificate, moved, settled, side_by_side
from tampering import edited
from two_checkers import run_program

from hashlife import Pattern, load
from hashlife.analysis import settle
from hashlife.cli import _formal

SOURCE = Path(__file__).parents[2] / "analysis" / "formal"
STORED = Path(__file__).parents[1] / "stored"
BLOCK = cells("2o$2o!")
TRUE = settled(cells("b3o$3obo$2b2o$2b2o$o!"), 33, wait=20)
TEXT = json.dumps(TRUE)

built = pytest.mark.skipif(not two_checkers.PROGRAM, reason="needs `make formal`")


def test_the_proof_has_no_way_round_the_kernel():
    files = list(SOURCE.glob("[A-Z]*/*.lean"))
    assert len(files) > 20
    banned = (
        r"\b(sorry|admit|axiom|unsafe|partial|opaque|implemented_by|extern|export|csimp|native_decide|bv_decide"
        r"|set_option|macro|macro_rules|elab|notation|syntax|run_cmd|initialize)\b|\+native"
    )
    assert not [
        (file.name, found[0]) for file in files if (found := re.search(banned, file.read_text("utf-8")))
    ]


def test_the_trusted_part_is_short():
    assert 0 < sum(len(file.read_bytes().splitlines()) for file in SOURCE.glob("Trusted/*")) < 250


@built
@pytest.mark.parametrize("seed", range(20))
def test_the_checkers_agree_on_seeded_certificates(seed):
    true, _, verdict = two_checkers.compare_seed(seed)
    assert two_checkers.is_covered(true) and verdict != "too costly"


def without_births(size, middle):
    chance = random.Random(size)
    return naive.map_rule([bool(block & middle) and chance.random() < 0.6 for block in range(size)])


HENSEL = ["cekainyqjrtwz"[:letters] for letters in (0, 2, 6, 10, 13, 10, 6, 2)]
RULES = [
    *(f"B/S0{count}{letter}" for count, letters in enumerate(HENSEL) for letter in letters),
    *(f"B/S0{count}{letter}H" for count in (2, 3, 4) for letter in "omp"),
    *("B/S02-ak4-z8", "B/S03-m6H", "B/S013V", "B/S024V"),
    *(without_births(*shape) for shape in ((512, 16), (128, 8), (32, 4))),
]


@built
@pytest.mark.parametrize("rule", RULES)
def test_a_rule_is_read_as_the_engine_reads_it(rule):
    # Every arrangement stands alone round a live cell. Nothing is born, so the ash shows the first fates.
    blocks = [block for block in range(512) if block & 16]
    start = {
        (4 * n + bit % 3, bit // 3) for n, block in enumerate(blocks) for bit in range(9) if block >> bit & 1
    }
    found = settle(Pattern(start, rule=rule))
    assert (
        json.loads(run_program(json.dumps(found.certificate), "--json")[1])["population"]
        == found.population
        > 0
    )


@built
@pytest.mark.parametrize("version", [1, 2, 3])
def test_stored_certificates(version):
    stored = json.loads((STORED / f"certificate-v{version}.json").read_bytes())
    assert two_checkers.check_with_both(stored).population > 0


@built
def test_it_prints_only_what_the_theorem_covers():
    later = edited(edited(TRUE, ("start", "generation"), 100), ("generation",), 133)
    status, output, _ = run_program(json.dumps(later))
    assert (status, re.findall(r"-?\d+", output.partition(",")[2])[:3]) == (0, ["100", "133", "18"])
    assert "2 of period 2, 1 of period 4 moving by (-1, -1)" in output and "apart" not in output


@built
@pytest.mark.parametrize(("rule", "name"), [("B3/S23:T9,9", "grids"), ("B03/S23", "B0"), ("MAPgAAAAA", "B0")])
def test_grids_and_b0_are_refused_by_name(rule, name):
    status, _, errors = run_program(json.dumps(TRUE | {"rule": rule}))
    assert status == 2 and name in errors and "checker.py" in errors


@built
@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("\ufeff \r\n" + json.dumps(TRUE, indent="\t") + "\n", 0),
        (TEXT.replace("B3/S23", r"\u00423\/S23").replace('"x": 0', '"x": -0'), 0),
        (TEXT.replace('"version": 1', '"version": 1, "version": 1'), 1),
        (TEXT.replace('"period": 4', '"period": 4, "\\u0070eriod": 4'), 1),
        *(
            (TEXT.replace('"version": 1', f'"version": {one}'), 1)
            for one in ("1.0", "1e0", "1E+999999999", "true")
        ),
        (TEXT.replace("33", "9" * 10**6), 1),
        *((TEXT.replace('"version": 1', f'"version": {one}'), 2) for one in ("01", "+1", "1.", "NaN", "1,")),
        *((text, 2) for text in ("", "3o!", TEXT[:-1], TEXT + "]", '"\n"', '"\\x"', "[" * 10**6)),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_reading_json(text, status):
    assert run_program(text)[0] == status


@built
@pytest.mark.parametrize(
    ("claim", "options", "reason"),
    [
        (edited(side_by_side(BLOCK), ("parts", 0, "period"), 2**127 - 1), [], "effort"),
        (edited(side_by_side(BLOCK), ("start", "rle"), f"{10**15}o!"), [], "effort"),
        (side_by_side(naive.GLIDER, moved(BLOCK, 10**20, 0) | moved(BLOCK, 0, 10**20)), [], "effort"),
        (certificate(naive.R_PENTOMINO, 10**1299, [], "B34/S234"), ["--effort", "1e-3"], "effort"),
        (TRUE | {"parts": [[0] * 10**6] * 4}, ["--memory", "64"], "memory"),
    ],
    ids=["prime", "run", "meeting", "explosion", "file"],
)
def test_a_costly_certificate_gets_no_verdict(claim, options, reason):
    status, output, errors = run_program(json.dumps(claim), *options)
    assert (status, output) == (2, "") and reason in errors


@built
def test_forgetting_changes_no_verdict():
    # With no limit this takes about 110 MB.
    claim = settle(load("52513m")).certificate
    assert "generation 52513 with population 5052" in run_program(json.dumps(claim), "--memory", "64")[1]


@built
@pytest.mark.parametrize(
    "options", [["--effort", "0"], ["--effort"], ["--memory", "1"], ["--other"], ["b.json"]]
)
def test_bad_arguments(options):
    status, _, errors = run_program("", *options)
    assert status == 2 and "usage" in errors


@built
def test_the_command(cli, tmp_path):
    def verify(claim, *arguments):
        (file := tmp_path / "proof.json").write_text(json.dumps(claim), encoding="utf-16")
        return cli("verify", "--formal", file, *arguments)

    (start := tmp_path / "start.rle").write_text(f"x = 0, y = 0\n{TRUE['start']['rle']}")
    status, output, _ = verify(TRUE, start)
    assert status == 0 and "settles at generation 33" in output
    assert json.loads(verify(TRUE, "--json")[1])["population"] == 18
    status, output, errors = verify(TRUE, "glider")
    assert (status, output) == (1, "") and "another pattern" in errors
    status, output, _ = verify(TRUE | {"generation": 34}, "--json")
    assert status == 1 and json.loads(output)["error"].startswith("step 4")
    status, output, _ = verify(TRUE, "--json", "--effort", "1e-9")
    assert (status, json.loads(output)["verified"]) == (2, None)
    assert cli("verify", "--formal", start)[0] == 2


def test_a_missing_program_is_explained(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(_formal, "_BUILT_IN", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, errors = cli("verify", "--formal", STORED / "certificate-v1.json")
    assert status == 2 and "make formal" in errors


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_a_program_that_cannot_start_gives_no_verdict(cli, monkeypatch, tmp_path):
    (program := tmp_path / "formal-checker").write_text("#!/bin/sh\necho 'libuv.so.1: not found' >&2; exit 1")
    program.chmod(0o755)
    monkeypatch.setattr(_formal, "_BUILT_IN", tmp_path)
    status, output, errors = cli("verify", "--formal", STORED / "certificate-v1.json")
    assert (status, output) == (2, "") and "make formal" in errors and "libuv.so.1" in errors


@built
@pytest.mark.parametrize("flip", [1, -1])
def test_opposed_streams_are_moved_whole(flip):
    # Two irregular streams pass each other, until the last glider of one dies on a block.
    chance, back = random.Random(1), {(-x, -y) for x, y in naive.GLIDER}
    places = [0, *accumulate(chance.randint(9, 400) for _ in range(100))]
    start = moved(BLOCK, 8020, 8061) | moved(naive.GLIDER, 0, 40)
    for place in places:
        start |= moved(naive.GLIDER, place, place) | moved(back, place + 15, place - 5)
    claim = settle(Pattern({(x, flip * y) for x, y in start})).certificate
    assert claim["generation"] == 72 + 4 * 8000
    # Plain hashlife may have only an eighth of the work, so a small allowance makes the checker take strides.
    assert re.search(
        r"after [1-9]\d* of 32071 generations", run_program(json.dumps(claim), "--effort", "1e-3")[2]
    )
    assert run_program(json.dumps(claim))[0] == 0
