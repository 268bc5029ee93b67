"""What a release offered and stored must work in every later one. Nothing in stored/ is ever regenerated."""

import importlib
import inspect
import io
import json
import pickle
import re
import shutil
import subprocess
import sys
from dataclasses import asdict
from functools import reduce
from pathlib import Path

import pytest

import hashlife
from hashlife import Pattern, PatternError, Rule, analysis, load
from hashlife.analysis import Part, Settlement, identify, search, settle, verify
from hashlife.analysis._search import running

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
    kept = released.keys() - {"looked_to"}  # which the changelog says was made up
    assert {key: printed[key] for key in kept} == {key: released[key] for key in kept}


@pytest.mark.parametrize("file", sorted(STORED.rglob("certificate-*.json")), ids=lambda file: file.name)
def test_a_stored_certificate_is_verified(file):
    certificate = json.loads(file.read_text())
    assert verify(certificate).generation == certificate["generation"]


@pytest.mark.parametrize(
    ("file", "seed", "done"),
    [
        (STORED / "checkpoint-v1.json", "stored", 12),
        (STORED / "checkpoint-v2.json", "stored", 12),
        (RELEASE / "search/checkpoint.json", "released", 200),
    ],
)
def test_a_stored_checkpoint_resumes(tmp_path, file, seed, done):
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


def test_results_pickled_as_plain_data():
    old, gun = pickle.loads((STORED / "results-v1.pickle").read_bytes()), identify(load("gosper-gun"))
    assert facts_of(old["settlement"]) == facts_of(settle(load("r-pentomino")))
    assert (old["gun"].period, old["gun"].growth.rate, old["gun"].mod) == (30, gun.growth.rate, 30)
    assert verify(old["gun"].certificate, gun.pattern).rate == gun.growth.rate
    assert old["gun"].growth.population_at(10**9) == load("gosper-gun").advance(10**9).population
    assert old["objects"] == analysis.objects(load("glider"))


def test_the_second_releases_pickled_results():
    old = pickle.loads((STORED / "release-2/results.pickle").read_bytes())
    assert facts_of(old["settlement"]) == facts_of(settle(load("acorn")))
    assert (old["gun"].growth, old["gun"].box) == (old["growth"], (0, 0, 36, 9))
    assert old["growth statement"] == verify(old["gun"].certificate)
    assert (old["oscillator"], old["oscillator"].mod) == (identify(load("pulsar")), 3)
    assert (old["giant"].ash_period, old["giant"].certificate["version"]) == (2, 3)
    old = pickle.loads((STORED / "release-2/more-results.pickle").read_bytes())
    assert old["by phase"].growth.rate == identify(old["by phase"].pattern).growth.rate == 2.5
    assert (old["diehard"], old["torus"]) == (identify(load("diehard")), identify(old["torus"].pattern))
    assert "128" in str(old["mixture"]) and "identify" in str(old["growing"])
    assert all(str(pickle.loads(pickle.dumps(each))) == str(each) for each in old.values())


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
    assert (old["unproved"].proved, old["unproved"].looked_to) == (False, 100) and "100" in str(
        old["unproved"]
    )
    assert str(old["gun"]).startswith("A gun of period 30.") and old["gun"].ships[0].name == "glider"
    assert "mixture" in str(old["unidentified"])
    assert old["statement"] == verify(old["used settlement"].certificate)
    assert old["grid"] == Rule("Life:T8,6").grid
    assert isinstance(old["error"], PatternError)


def test_the_first_releases_pickles_load_before_hashlife_is_imported():
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer)['parts'][0].period)"
    stored = (RELEASE / "more-objects.pickle").read_bytes()
    printed = subprocess.check_output([sys.executable, "-P", "-c", script], input=stored)
    assert int(printed) == pickle.loads(stored)["parts"][0].period


@pytest.fixture(scope="module")
def public_values():
    """A value of every public class, in each of the forms that it can take."""
    starts = [load("r-pentomino"), load("glider", "Life:T8,8"), load("gosper-gun")]
    settlements = [settle(start) for start in starts] + [settle(load("acorn"), limit=10)]
    for settlement in settlements:
        facts_of(settlement)  # so that whatever is cached is there to be pickled
    gun, found = identify(load("gosper-gun")), search("stored", 2, workers=1)
    offered = [getattr(package, name) for package in (hashlife, analysis) for name in package.__all__]
    classes = {each for each in offered if isinstance(each, type)}
    values = [
        *starts, starts[1].rule, starts[1].rule.grid,
        *settlements, *settlements[0].parts, *settlements[1].parts, *settlements[0].ships,
        gun, gun.growth, identify(load("lwss")), identify(starts[0]), found, *found.longest,
        *analysis.objects(load("glider")),
        verify(settlements[0].certificate), verify(gun.certificate),
        *(each("why") for each in classes if issubclass(each, Exception)),
    ]  # fmt: skip
    assert classes <= set(map(type, values))
    return values


class PublicUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        assert "._" not in f"{module}.{name}"
        return super().find_class(module, name)


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_new_pickles_name_only_what_is_public(public_values, protocol):
    for value in public_values:
        twin = PublicUnpickler(io.BytesIO(pickle.dumps(value, protocol))).load()
        assert (type(twin), repr(twin), str(twin)) == (type(value), repr(value), str(value))


@pytest.mark.parametrize(
    ("kind", "module"),
    [
        (Pattern, "_pattern"),
        (Settlement, "analysis._results.settlement"),
        (Part, "analysis._results.settlement"),
    ],
)
def test_a_pickle_of_a_later_version_is_refused(public_values, kind, module, monkeypatch):
    value = next(each for each in public_values if type(each) is kind)
    monkeypatch.setattr(f"hashlife.{module}.PICKLE_VERSION", 99)
    with pytest.raises(ValueError, match="format version 99; upgrade hashlife"):
        pickle.loads(pickle.dumps(value))


def test_a_long_version_1_search_resumes_without_being_redone(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_MOST_SOUPS_REDONE", 0)
    shutil.copy(RELEASE / "search/checkpoint.json", tmp_path)
    resumed, fresh = (search("released", 300, workers=1, folder=folder) for folder in (tmp_path, None))
    assert resumed == fresh == search("released", 300, workers=1, folder=tmp_path)
    assert (resumed.records_from, fresh.records_from) == (200, 0)
    later = [life for life in fresh.largest if life["number"] >= 200]
    assert later and all(life in resumed.largest for life in later)
