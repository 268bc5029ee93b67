"""A search that is asked for something: --makes, --has and --rows."""

import csv
import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import naive
import pytest

from hashlife import Pattern, PatternError, PatternWarning, Rule, load
from hashlife.analysis import settle
from hashlife.analysis._search import running, tally
from hashlife.analysis._search.wishes import Wish

BLOCK, GLIDER, BOAT = "xs4_33", "xq4_153", "xs5_253"
BLOCK_LAYER = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
STORED = Path(__file__).parents[1] / "stored"
SOUPS = "--seed", "wish", "--soups"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def found(cli):
    def run(*arguments, workers=1):
        status, output, errors = cli("search", "--json", "--workers", workers, *arguments)
        assert status == 0, errors
        return json.loads(output)

    return run


@pytest.fixture
def refused(cli):
    """The error of a search that must change no file."""

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def run(*arguments):
        before = files()
        status, output, errors = cli("search", "--workers", 1, *arguments)
        assert (status, output, files()) == (2, "", before)
        return errors

    return run


def rows_in(name):
    with open(name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file) if name.endswith(".csv") else map(json.loads, file))


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("2 block, glider", {BLOCK: 2, GLIDER: 1}),
        (" Glider ,2  BLOCKS,", {BLOCK: 2, GLIDER: 1}),
        ("block, 1 glider and 1 block", {BLOCK: 2, GLIDER: 1}),
        ("1,000,000 blocks, and 2×boat, 3x XS4_33", {BLOCK: 10**6 + 3, BOAT: 2}),
        ("2 loaves,4 boats", {"xs7_2596": 2, BOAT: 4}),
        ("2 eater 1, eater, Long-Boats", {"xs7_178c": 3, "xs7_25ac": 1}),
        ("lwss, lightweight spaceships", {"xq4_6frc": 2}),
        ("2 block and dock", dict.fromkeys(settle(load("Block and dock")).census, 2)),
        ("6 bits", settle(load("6 bits")).census),
        ("xs4_66, xp2_111, xq4_163", {BLOCK: 1, "xp2_7": 1, GLIDER: 1}),
        ("block-laying switch engine, zz_linear", {BLOCK_LAYER: 1, "zz_LINEAR": 1}),
        ("Nothing", {}),
    ],
)
def test_what_is_wanted_is_read_as_people_write_it(text, counts):
    assert Wish.read(text, True, Rule()).counts == counts


def test_a_constellation_stands_for_its_objects():
    with pytest.warns(PatternWarning, match="4 blinkers"):
        assert Wish.read("2 traffic lights", True, Rule()).counts == {"xp2_7": 8}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("block and 2 beehve", "'beehive'"),
        ("block and dokc", "'Block and dock'"),
        ("nothng", "'nothing'"),
        ("nothing, block", "alone"),
        (" , ", "what is wanted"),
        ("0 block", "at least 1"),
        ("r-pentomino", "to last"),
        ("xs5_33", "mistyped"),
        ("\x1b[2J", "^[^\x1b]*$"),
    ],
)
def test_what_cannot_be_wanted(text, cause):
    with pytest.raises(PatternError, match=cause):
        Wish.read(text, False, Rule())


def test_a_name_covers_every_heading_in_a_rule_with_no_symmetry(found):
    fates = [fate or block == 0b111_101_100 for block, fate in enumerate(naive.fates_of("B3/S23"))]
    Path("list").write_text("".join(load("glider").rotate(turns).to_text() for turns in range(4)))
    search = "--patterns", "list", "--rule", naive.map_rule(fates), "--makes"
    by_name = found(*search, "glider")
    assert (len(by_name["census"]), by_name["found"]) == (4, 4)
    assert found(*search, min(by_name["census"]))["found"] == 1


@pytest.mark.parametrize("source", [(*SOUPS, 60), ("--box", "3x3"), ("--collisions", "blinker")], ids=str)
def test_rows_and_finds_agree_with_settle(found, source):
    total = found(*source, "--rows", "all.jsonl", workers=2)["soups"]
    rows = rows_in("all.jsonl")
    assert [row["number"] for row in rows] == list(range(total))
    for row in rows:
        settled = settle(start := Pattern.from_text(row["rle"], row["rule"]))
        figures = [row[key] for key in ("lifespan", "initial_population", "final_population", "census")]
        assert figures == [settled.generation, start.population, settled.population, settled.census]
    commonest = max((row["census"] for row in rows), key=[row["census"] for row in rows].count)
    exactly = ", ".join(f"{count} {code}" for code, count in commonest.items()) or "nothing"
    for option, what, wanted in [
        ("--makes", exactly, [row for row in rows if row["census"] == commonest]),
        ("--has", "2 blinkers", [row for row in rows if Counter(row["census"])["xp2_7"] >= 2]),
    ]:
        result = found(*source, option, what, "--rows", "some.jsonl", "-o", option[2:])
        assert 0 < result["found"] == len(wanted) < total and rows_in("some.jsonl") == wanted
        assert [find["number"] for find in result["finds"]] == [row["number"] for row in wanted]
        saved = {int(file.stem): load(file).canonical() for file in Path(option[2:], "finds").iterdir()}
        assert saved == {row["number"]: load(row["rle"]).canonical() for row in wanted}
        page = Path(option[2:], "index.html").read_text(encoding="utf-8")
        assert all(f'href="finds/{number}.rle"' in page for number in saved)


def test_starts_that_have_no_lifespan(found, cli):
    gun, slow = load("gosper-gun") | load("pond").shift(-50, -50), load("lidka").to_text()
    Path("list").write_text(f"{gun.to_text()}x = 3, y = 3\n3o$\n#N =1+1\nx = 2, y = 1\n2o!\n")
    found("--patterns", "list", "--rows", "all.csv")
    rows = rows_in("all.csv")
    assert [(row["outcome"], row["lifespan"]) for row in rows] == [
        ("grows", ""),
        ("bad", ""),
        ("settles", "1"),
    ]
    assert "xs8_6996=1" in rows[0]["census"] and rows[1]["error"] and rows[2]["name"].startswith("line")
    for option, what, numbers in (
        ("--has", "gosper gun", [0]),
        ("--makes", "pond", []),
        ("--makes", "nothing", [2]),
    ):
        assert [find["number"] for find in found("--patterns", "list", option, what)["finds"]] == numbers
    assert "grows" in cli("search", "--patterns", "list", "--has", "pond", "-o", "found")[1]
    Path("list").write_text(slow)
    weak = "--patterns", "list", "--effort", 1e-6, "--rows", "all.csv"
    assert found(*weak)["unproved"] == [0] and rows_in("all.csv")[0]["outcome"] == "unproved"
    assert found(*weak, "--makes", "nothing")["found"] == 0 and rows_in("all.csv") == []


@pytest.mark.filterwarnings("ignore:soups explode")
def test_a_row_keeps_a_start_on_the_second_background(found):
    start = load("3o$obo!", "B026/S1").advance(1)
    Path("list").write_text(start.to_text())
    found("--patterns", "list", "--rows", "all.csv", "--effort", 0.01)
    (row,) = rows_in("all.csv")
    assert Pattern.from_text(row["rle"], row["rule"]).advance(1).canonical() == start.advance(1).canonical()


def test_all_finds_are_counted_and_get_rows_but_only_the_first_are_kept(found, cli, monkeypatch):
    monkeypatch.setattr(tally, "_MOST_NAMED", 5)
    search = "--collisions", "glider", "--makes", "nothing", "-o", "found", "--rows", "found/rows.csv"
    result, numbers = found(*search), [int(row["number"]) for row in rows_in("found/rows.csv")]
    assert result["found"] == len(numbers) == 28 and len(list(Path("found/finds").iterdir())) == 5
    assert [find["number"] for find in result["finds"]] == numbers[:5]
    assert "5 of 28" in cli("search", *search)[1]


@pytest.mark.parametrize(
    "source", [(*SOUPS, 40), ("--collisions", "beehive"), ("--patterns", "list")], ids=str
)
@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_rows_past_the_checkpoint_are_not_doubled(found, cli, monkeypatch, source, name):
    Path("list").write_text("".join(f"{length}o!\n" for length in range(1, 20)))
    search, real_save, saves = (*source, "--has", "block", "--rows"), running.save_checkpoint, []

    def stop_before_saving(*arguments):
        saves.append(arguments)
        if len(saves) == 3:
            raise KeyboardInterrupt
        real_save(*arguments)

    with monkeypatch.context() as patched:
        patched.setattr(running, "_SECONDS_A_CHECKPOINT", -1)
        patched.setattr(running, "save_checkpoint", stop_before_saving)
        assert cli("search", *search, name, "-o", "found", "--workers", 1)[0] == 130
    with open(name, "a") as file:
        file.write('{"number": 1' if "json" in name else "1")
    assert found(*search, name, "-o", "found") == found(*search, f"whole-{name}")
    assert Path(name).read_bytes() == Path(f"whole-{name}").read_bytes()


def test_a_killed_search_loses_no_row(found):
    command = [sys.executable, "-P", "-m", "hashlife", "search", *SOUPS, "1e9", "--workers", "1"]
    checkpoint, rows, done = Path("found/checkpoint.json"), Path("rows.csv"), 0
    with subprocess.Popen([*command, "-o", "found", "--rows", rows]) as search:
        try:
            while not done or rows.read_bytes().count(b"\n") <= done + 1:
                assert search.poll() is None
                time.sleep(0.05)
                done = checkpoint.exists() and json.loads(checkpoint.read_text())["search"]["soups"]
        finally:
            search.kill()
    total = rows.read_bytes().count(b"\n") + 5
    census = found(*SOUPS, total, "-o", "found", "--rows", rows)["census"]
    assert [int(row["number"]) for row in rows_in("rows.csv")] == list(range(total))
    counts = (pair.partition("=") for row in rows_in("rows.csv") for pair in row["census"].split())
    assert sum(int(count) for code, _, count in counts if code == BLOCK) == census[BLOCK]


def test_a_folder_belongs_to_one_wish(found, refused):
    found(*SOUPS, 5, "--has", "2 blocks, glider", "-o", "found")
    for other in ["--has", "block"], ["--makes", "2 blocks, glider"], []:
        assert "another folder" in refused(*SOUPS, 9, *other, "-o", "found")
    same = *SOUPS, 9, "--has", GLIDER, "--has", "block, block"
    assert found(*same, "-o", "found") == found(*same)


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_checkpoint_has_neither_finds_nor_rows(refused, version):
    Path("checkpoint.json").write_bytes((STORED / f"checkpoint-v{version}.json").read_bytes())
    Path(".lock").touch()
    for more in ["--has", "block"], ["--rows", "rows.csv"]:
        assert "another folder" in refused("--seed", "stored", "--soups", 20, "-o", ".", *more)


def test_a_search_goes_on_only_with_its_own_rows(found, refused):
    found(*SOUPS, 5, "-o", "found", "--rows", "rows.csv")
    found("--box", 3, "--rows", "other.csv")
    Path("copy.jsonl").write_bytes(Path("rows.csv").read_bytes())
    for more in ["--rows", "other.csv"], ["--rows", "absent.csv"], ["--rows", "copy.jsonl"], []:
        assert "rows.csv" in refused(*SOUPS, 9, "-o", "found", *more)
    Path("rows.csv").rename("moved.csv")
    found(*SOUPS, 9, "-o", "found", "--rows", "moved.csv")
    found(*SOUPS, 9, "--rows", "other.csv")
    assert rows_in("moved.csv") == rows_in("other.csv")
    Path("moved.csv").unlink()
    assert found(*SOUPS, 12, "-o", "found")["soups"] == 12


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--box", 2, "--rows", "mine.csv"], "not replaced"),
        (["--box", 2, "--rows", "rows.txt"], ".csv or .jsonl"),
        (["--box", 2, "--rows", "absent/rows.csv"], "No such file"),
        (["--box", 2, "--rows", "found/result.json", "-o", "found"], "another name"),
        (["--patterns", "mine.csv", "--rows", "./mine.csv"], "another name"),
        (["--box", 2, "--has", "block", "--makes", "block"], "only one of"),
        (["--box", 2, "--collisions", "block"], "only one of"),
        (["--box", 2, "--has", "blok", "-o", "found"], "'block'"),
        (["--collisions", "acorn", "-o", "found"], "ash or a ship"),
    ],
)
def test_mistakes(refused, arguments, cause):
    Path("mine.csv").write_text("number,outcome\n1,good\n")
    assert cause in refused(*arguments)
