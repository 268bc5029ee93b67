"""A memory limit can stop a search, but never changes its result."""

import json
import shutil
import warnings
from pathlib import Path

import pytest

STORED = Path(__file__).parents[1] / "stored"


def test_a_search_that_runs_out_of_memory_stops_and_resumes(cli, tmp_path):
    (tmp_path / "list").write_text("2o$2o!\n" * 4 + "2500o!\n")
    command = "search", "--patterns", tmp_path / "list", "-o", tmp_path / "found", "--json"
    status, output, errors = cli(*command, "--memory", "1M", "--workers", 2)
    assert (status, output) == (2, "") and "--memory" in errors and "resumes" in errors
    result = json.loads(cli(*command, "--memory", "1G", "--workers", 1)[1])
    assert (result["soups"], result["unproved"], result["bad"]) == (5, [], 0)


@pytest.mark.parametrize(
    ("name", "source"), [("list", "--patterns list"), ("bad", "--patterns list"), ("box", "--box 3x2")]
)
def test_what_an_older_checkpoint_gave_up_for_want_of_memory_is_proved(
    cli, tmp_path, monkeypatch, name, source
):
    monkeypatch.chdir(tmp_path)
    Path("list").write_text("2o$2o!\nb2o$2o$bo!\n3o!\n")
    shutil.copy(STORED / f"checkpoint-v2-out-of-memory-{name}.json", "checkpoint.json")
    old = json.loads(Path("checkpoint.json").read_text())["search"]
    assert old["unproved"] or old["bad"]
    command = "search", *source.split(), "--workers", 1, "--json"
    with warnings.catch_warnings(action="always"):
        _, resumed, errors = cli(*command, "-o", ".")
    assert json.loads(resumed) == json.loads(cli(*command)[1])
    assert ("starts over" in errors) == (name == "bad")


def test_a_start_that_had_all_its_effort_is_not_tried_again(cli, tmp_path, monkeypatch):
    (tmp_path / "list").write_text("2500o!\n")
    command = "search", "--patterns", tmp_path / "list", "--effort", 1e-6, "-o", tmp_path / "found", "--json"
    first = cli(*command)
    assert json.loads(first[1])["unproved"] == [0]
    monkeypatch.setattr("hashlife.analysis._search.running.do_job", lambda *_: pytest.fail("tried again"))
    assert cli(*command) == first
