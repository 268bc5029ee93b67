import csv
import io
import json

import pytest
from golly import RULES, needs_bgolly, run_golly

from hashlife import load
from hashlife.analysis import rewind

POND = load("bo$2bo5bo$3o3b2o$7b2o!")
GLIDER = load("glider")


def reactions(cli, pattern, *options):
    status, output, _ = cli("synthesis", pattern.to_text(), "--json", *options)
    return status, list(map(json.loads, output.splitlines()))


def test_census_counts_and_lists(cli):
    counted = json.loads(cli("census", "r-pentomino", "-g", 100, "--json")[1])
    listed = json.loads(cli("census", "r-pentomino", "-g", 100, "--json", "--each")[1])["objects"]
    rows = list(csv.DictReader(io.StringIO(cli("census", "r-pentomino", "-g", 100, "--csv", "--each")[1])))
    assert (counted["census"], counted["reacting"]) == ({"xs4_33": 4, "xp2_7": 1, "xq4_153": 1}, 3)
    assert sum(each["population"] for each in listed) == counted["population"] == 121
    assert [[int(row["x"]), int(row["y"])] for row in rows] == [each["position"] for each in listed]
    assert cli("census", "diehard", "-g", 130) == (0, "Generation 130 has 0 cells.\n", "")
    assert (
        cli("census", "blinker", "--csv", "--rule", "B3/S23:T9,9")[1]
        == "count,name,apgcode\n1,blinker,xp2_7\n"
    )


def test_find_lists_and_replaces(cli, tmp_path):
    assert cli("find", "gosper-gun", "block", "--csv")[1].splitlines()[1:] == [
        "34,2,0,as given",
        "0,4,0,as given",
    ]
    assert cli("find", "gosper-gun", "glider") == (1, "Found 0 copies.\n", "")
    assert cli("find", GLIDER.flip().to_text(), "glider", "--same-orientation")[0] == 1
    assert cli("find", GLIDER.advance().to_text(), "glider", "--same-phase")[0] == 1
    stream, result = tmp_path / "stream.mc", tmp_path / "gun.rle"
    load("gosper-gun").advance(3 * 10**9).save(stream)
    output = cli("find", stream, "glider", "--replace", "b!", "-o", result, "--json")[1]
    assert (json.loads(output)["count"], load(result)) == (10**8, load("gosper-gun"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("find block block --replace tub", "go together"),
        ("find block b!", "empty"),
        ("find - -", "only one"),
        ("find block block --replace tub -o - --json", "share standard output"),
        ("census block --json --csv", "either"),
        ("census gosper-gun -g 1e30", "too many cells"),
        ("synthesis glider --rule B3/S23:T9,9", "infinite plane"),
        ("run glider -g 4 --history -o a.cells", "writes RLE"),
        ("run glider -g 1e8 --history", "too large"),
    ],
)
def test_refusals(cli, arguments, message):
    status, output, errors = cli(*arguments.split())
    assert (status, output) == (2, "") and message in errors


def test_a_sheet_gets_a_row_for_each_reaction(cli):
    sheet = POND | load("pond").shift(25, 0) | (load("pond") | GLIDER.shift(-6, -6)).shift(50, 6)
    status, (first, second) = reactions(cli, sheet.shift(10**30, 0))
    assert (status, first["gliders"], first["on"], first["makes"]) == (0, 2, {}, {"xs8_6996": 1})
    assert (second["gliders"], second["on"], second["name"]) == (1, {"xs8_6996": 1}, "ship")
    assert first["clean"] and first["rewindable"]
    [whole] = reactions(cli, sheet, "--whole")[1]
    assert (whole["gliders"], whole["clean"]) == (3, False)


@pytest.mark.parametrize("generations", [1000, 10**20])
def test_gliders_may_start_far_apart(cli, generations):
    [near], [far] = (reactions(cli, each)[1] for each in (POND, rewind(POND, generations)))
    assert (far["gliders"], far["generation"]) == (2, near["generation"] + generations)


def test_gliders_that_must_have_met_cannot_be_rewound(cli):
    parting = GLIDER.shift(10**9, 10**9) | GLIDER.rotate(2).shift(-(10**9), -(10**9))
    status, [row] = reactions(cli, parting)
    assert (status, row["rewindable"], row["clean"]) == (1, False, False)
    assert "would meet" in row["obstacle"]
    assert reactions(cli, load("block")) == (1, [])


def test_history_marks_the_envelope(cli, tmp_path):
    start = load("r-pentomino")
    assert cli("run", "r-pentomino", "-g", 150, "--history", "-o", tmp_path / "r.rle")[0] == 0
    text = (tmp_path / "r.rle").read_text()
    header, _, body = text.partition("LifeHistory\n")
    assert load(text) == start.advance(150)
    assert load(f"{header}LifeHistory\n{body.replace('B', 'A')}") == start.envelope(150)


@needs_bgolly
@pytest.mark.skipif(not RULES.is_dir(), reason="needs Golly's rules, beside GOLLY_PATTERNS")
def test_golly_opens_the_history_and_carries_it_on(cli, tmp_path):
    for generation in (100, 150):
        cli("run", "r-pentomino", "-g", generation, "--history", "-o", tmp_path / f"{generation}.rle")
    theirs = run_golly(tmp_path / "100.rle", 150, tmp_path / "golly.rle", "RuleLoader")
    bodies = [path.read_text().partition("LifeHistory")[2].split() for path in (theirs, tmp_path / "150.rle")]
    assert "".join(bodies[0]) == "".join(bodies[1]) != ""
