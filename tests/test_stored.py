"""What a release offered and stored must work in every later one. Nothing in stored/ is ever regenerated."""

import importlib
import inspect
import json
import pickle
import re
import shutil
from dataclasses import asdict
from functools import reduce
from pathlib import Path

import pytest

from hashlife import Pattern, PatternError, Rule, load
from hashlife.analysis import Part, Settlement, identify, search, settle, verify

STORED = Path(__file__).parent / "stored"
RELEASE = STORED / "release-1"
INTERFACE = json.loads((RELEASE / "interface.json").read_text())
FACTS = [
    "pattern", "proved", "generation", "population", "ash_period", "separated_from", "population_range",
    "remains", "census", "ships", "ash", "certificate",
]  # fmt: skip


def facts_of(settlement):
    assert type(settlement) is Settlement
    return [getattr(settlement, fact) for fact in FACTS], boxes_of(settlement.parts or ())


def boxes_of(parts):
    assert all(type(part) is Part for part in parts)
    return sorted((part.period, part.displacement, part.box_at(9999)) for part in parts)


@pytest.mark.parametrize(("name", "parameters"), INTERFACE["names"].items(), ids=INTERFACE["names"])
def test_a_released_name_keeps_its_parameters(name, parameters):
    module, path = name.split(":")
    found = reduce(getattr, path.split("."), importlib.import_module(module))
    now = list(inspect.signature(found).parameters) if parameters else []
    positional = [parameter for parameter, kind in parameters or () if kind != "KEYWORD_ONLY"]
    assert now[: len(positional)] == positional
    assert {parameter for parameter, _ in parameters or ()} <= set(now)


@pytest.mark.parametrize("command", INTERFACE["options"])
def test_a_released_command_keeps_its_options(command, cli):
    offered = re.findall(r"--?[a-z][a-z-]*", cli(command, "--help")[1])
    assert set(INTERFACE["options"][command]) <= set(offered)


@pytest.mark.parametrize("command", INTERFACE["outputs"])
def test_a_released_command_keeps_its_json(command, cli):
    printed, released = json.loads(cli(*command.split(), "--json")[1]), INTERFACE["outputs"][command]
    assert {key: printed[key] for key in released} == released


@pytest.mark.parametrize("file", sorted(STORED.rglob("certificate-*.json")), ids=lambda file: file.name)
def test_a_stored_certificate_is_verified(file):
    certificate = json.loads(file.read_text())
    assert verify(certificate).generation == certificate["generation"]


@pytest.mark.parametrize(
    ("file", "seed", "done"),
    [(STORED / "checkpoint-v1.json", "stored", 12), (RELEASE / "search/checkpoint.json", "released", 200)],
)
def test_a_version_1_checkpoint_resumes(tmp_path, file, seed, done):
    shutil.copy(file, tmp_path / "checkpoint.json")
    reported = []
    resumed = search(seed, done + 8, workers=1, folder=tmp_path, progress=reported.append)
    assert (reported[0], resumed) == (done, search(seed, done + 8, workers=1))


def test_a_released_search_has_the_same_result():
    released = json.loads((RELEASE / "search/result.json").read_text())
    now = json.loads(json.dumps(asdict(search("released", 200, workers=1))))
    assert {key: now[key] for key in released} == released


def test_a_version_1_pickle():
    pattern = pickle.loads((STORED / "pattern-v1.pickle").read_bytes())
    assert (pattern, pattern.generation, pattern.name) == (
        Pattern([(0, 0), (10**30, -7)], "B36/S23"),
        9,
        "far",
    )


def test_the_first_releases_pickled_results():
    old = pickle.loads((RELEASE / "objects.pickle").read_bytes())
    assert old["pattern"] == load("r-pentomino").advance(10**30)
    assert old["rule"] == Rule("B36/S23:T9,9")
    for settlement in (old["settlement"], old["grid settlement"]):
        assert facts_of(settlement) == facts_of(settle(settlement.pattern))
        assert facts_of(pickle.loads(pickle.dumps(settlement))) == facts_of(settlement)
    assert old["identity"] == identify(load("lwss"))
    assert old["search"] == search("released", 20, workers=1)


def test_the_first_releases_other_pickled_values():
    old, now = pickle.loads((RELEASE / "more-objects.pickle").read_bytes()), settle(load("r-pentomino"))
    assert (boxes_of(old["parts"]), old["ships"]) == (boxes_of(now.parts), now.ships)
    assert boxes_of(old["grid parts"]) == [(32, (0, 0), (-4, -4, 8, 8))]
    assert facts_of(old["used settlement"]) == facts_of(settle(load("herschel")))
    assert str(old["unproved"]).startswith("Not proved, after looking as far as generation 100.")
    assert str(old["gun"]).startswith("A gun of period 30.") and old["gun"].ships[0].name == "glider"
    assert "mixture" in str(old["unidentified"])
    assert old["statement"] == verify(old["used settlement"].certificate)
    assert old["grid"] == Rule("Life:T8,6").grid
    assert isinstance(old["error"], PatternError)
