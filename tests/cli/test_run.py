import io
import json

import pytest

from hashlife import Pattern, load

ENDLESS = ["bo$2bo$3o!", "--rule", "B2/S", "-g", "1e9"]


def test_prints_the_population_and_box(cli):
    assert cli("run", "glider", "-g", "4,000") == (
        0,
        "Generation 4,000 of B3/S23: 5 cells\nBounding box: 3 × 3, from x = 1,000, y = 1,000\n",
        "",
    )


def test_json_is_exact(cli):
    assert json.loads(cli("run", "glider", "-g", "4e30", "--json", "--rule", "highlife")[1]) == {
        "generation": 4 * 10**30,
        "population": 5,
        "bounding_box": [10**30, 10**30, 3, 3],
        "rule": "B36/S23",
    }


def test_an_empty_result_has_no_box(cli):
    assert json.loads(cli("run", "diehard", "-g", "130", "--json")[1])["bounding_box"] is None
    assert cli("run", "diehard", "-g", "130")[1] == "Generation 130 of B3/S23: 0 cells\n"


def test_a_saved_result_runs_on_by_target_or_by_distance(cli, tmp_path):
    saved = tmp_path / "a.mc.gz"
    cli("run", "r-pentomino", "-g", "1000", "-o", saved, "--memory", "50M")
    for target in ("1103", "+103"):
        assert cli("run", saved, "-g", target)[1].startswith("Generation 1,103 of B3/S23: 116 cells")
    status, _, errors = cli("run", saved, "-g", "103")
    assert status == 2
    assert "already at generation 1,000" in errors
    assert "-g +103" in errors


def test_standard_input_to_standard_output(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"3o!")))
    assert Pattern.from_text(cli("run", "-", "-g", "1", "-o", "-")[1]).cells() == [(1, -1), (1, 0), (1, 1)]


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T40,30"])
@pytest.mark.parametrize("generations", [0, 1200])
def test_populations(cli, tmp_path, rule, generations):
    start = load("r-pentomino", rule).advance(5)
    start.save(tmp_path / "start.rle")
    csv, end = tmp_path / "a.csv", tmp_path / "end.rle"
    cli("run", tmp_path / "start.rle", "-g", f"+{generations}", "--populations", csv, "-o", end)
    rows = [f"{generation},{count}" for generation, count in enumerate(start.populations(generations), 5)]
    assert csv.read_text().splitlines() == ["generation,population", *rows]
    assert load(end) == start.advance(generations)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*ENDLESS, "-o", "a.png"], "does not give a format"),
        ([*ENDLESS, "-o", "absent/a.rle"], "absent/a.rle: No such file"),
        ([*ENDLESS, "--populations", "absent/a.csv"], "absent/a.csv: No such file"),
        ([*ENDLESS, "--populations", "a.rle", "-o", "a.rle"], "different files"),
        ([*ENDLESS, "-o", "-", "--json"], "standard output"),
        (["glider", "-g", "1e30", "--populations", "a.csv"], "limit"),
        (["glider", "-g", "-5"], "not a whole number"),
        (["glider"], "--generation"),
        (["glidr", "-g", "1"], "did you mean 'glider'"),
        (["glider", "-g", "1", "--rule", "B2/S/3"], "Generations"),
    ],
)
def test_mistakes_fail_before_the_jump(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, output, errors = cli("run", *arguments)
    assert (status, output, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in errors


def test_an_rle_beyond_golly_s_reach_warns(cli, tmp_path):
    assert "macrocell" in cli("run", "glider", "-g", "1e12", "-o", tmp_path / "a.rle")[2]
    assert cli("run", "glider", "-g", "1e12", "-o", tmp_path / "a.mc")[2] == ""
