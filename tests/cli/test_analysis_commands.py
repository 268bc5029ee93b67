import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
import time

import pytest

from hashlife import load
from hashlife.analysis import checker

HASHLIFE = [sys.executable, "-P", "-m", "hashlife"]


@pytest.fixture
def folder(tmp_path):
    for name in ("glider", "herschel", "gosper-gun"):
        load(name).save(tmp_path / f"{name}.rle")
    (tmp_path / "bad.rle").write_text("Nothing but prose.\n")
    (tmp_path / ".hidden").write_text("Left alone.\n")
    return tmp_path


def test_the_main_job(cli):
    status, output, errors = cli("settle", "r-pentomino")
    assert (status, errors) == (0, "")
    assert output.startswith("Proved to settle at generation 1103 with 116 cells.")
    rows = [line.split() for line in output.splitlines()]
    assert ["8", "block", "xs4_33"] in rows
    assert sum(row[:2] == ["glider", "c/4"] for row in rows) == 6


def test_json_has_the_attribute_names(cli):
    found = json.loads(cli("settle", "herschel", "--json")[1])
    assert (found["proved"], found["generation"], found["population"], found["ash_period"]) == (
        True,
        128,
        24,
        1,
    )
    assert found["census"]["xq4_153"] == len(found["ships"]) == 2
    found = json.loads(cli("identify", "glider", "--json")[1])
    assert (found["kind"], found["period"], found["displacement"], found["apgcode"]) == (
        "spaceship",
        4,
        [1, 1],
        "xq4_153",
    )


def test_not_proved_is_status_1_and_writes_no_certificate(cli, tmp_path):
    status, output, errors = cli(
        "settle", "acorn", "--limit", "1e3", "--certificate", tmp_path / "proof.json"
    )
    assert status == 1 and "Not proved" in output and "1000" in output
    assert "no certificate" in errors and not list(tmp_path.iterdir())
    status, output, _ = cli("identify", "r-pentomino")
    assert status == 1 and "1103" in output


@pytest.mark.parametrize(("name", "words"), [("gosper-gun", "grows"), ("lwss", "settles at generation 0")])
def test_a_certificate_from_identify_to_verify(cli, tmp_path, name, words):
    status, _, errors = cli("identify", name, "--certificate", tmp_path / "proof.json")
    assert (status, errors) == (0, "")
    status, output, _ = cli("verify", tmp_path / "proof.json", name)
    assert status == 0 and words in output


def test_growth_in_json_and_csv(cli):
    found = json.loads(cli("identify", "gosper-gun", "--json")[1])
    assert (found["growth"]["degree"], found["growth"]["rate"], found["ships"][0]["name"]) == (
        1,
        "1/6",
        "glider",
    )
    assert found["growth"]["rate_range"] == ["1/6", "1/6"]
    (row,) = csv.DictReader(cli("identify", "gosper-gun", "--csv")[1].splitlines())
    assert (row["kind"], row["period"]) == ("gun", "30") and "rate=1/6" in row["growth"]


@pytest.mark.parametrize("command", ["settle", "identify"])
def test_a_period_is_a_hint(cli, command):
    assert "period 15" in cli(command, "pentadecathlon", "--period", "1.5e6")[1]
    status, _, errors = cli(command, "pentadecathlon", "--period", "0")
    assert status == 2 and "from 1 to" in errors


def test_the_checker_says_what_effort_a_costly_certificate_needs_at_least(cli, tmp_path, monkeypatch):
    cli("settle", "glider", "--rule", "B3/S23:T113,64", "--certificate", proof := tmp_path / "proof.json")
    monkeypatch.setattr(checker, "_BASE_ALLOWANCE", 1000)
    monkeypatch.setattr(checker, "_ALLOWANCE_PER_BYTE", 0)
    least = int(re.search(r"over (\d+)", cli("verify", proof)[2])[1])
    assert [cli("verify", proof, "--effort", n)[0] for n in (least, 1000 * least)] == [2, 0]


def test_a_certificate_from_settle_to_verify(cli, tmp_path):
    file = tmp_path / "proof.json"
    assert cli("settle", "herschel", "--certificate", file)[0] == 0
    status, output, _ = cli("verify", file, "herschel")
    assert status == 0 and "settles at generation 128" in output
    assert json.loads(cli("verify", file, "--json")[1])["generation"] == 128
    assert cli("verify", file, "glider")[0] == 1
    assert cli("verify", file, "--effort", "1e-6")[0] == 2
    file.write_text(file.read_text().replace('"generation": 128', '"generation": 129'))
    status, output, errors = cli("verify", file)
    assert (status, output) == (1, "") and "step 4" in errors
    file.write_text("no JSON")
    assert cli("verify", file)[0] == 2


@pytest.mark.parametrize("workers", [1, 2])
def test_a_batch_has_a_row_for_each_file_and_the_highest_status(cli, folder, workers):
    status, output, _ = cli("settle", folder, "block", "--json", "--limit", "500", "--workers", workers)
    rows = [json.loads(line) for line in output.splitlines()]
    assert status == 2
    assert [os.path.basename(row["file"]) for row in rows] == [
        "bad.rle",
        "glider.rle",
        "gosper-gun.rle",
        "herschel.rle",
        "block",
    ]
    assert "pattern" in rows[0]["error"]
    assert [row["generation"] for row in rows[1:]] == [0, None, 128, 0]


def test_a_batch_as_a_table(cli, folder):
    _, *lines = cli("identify", folder, "diehard", "--workers", "1")[1].splitlines()
    kinds = ["error:", "spaceship", "gun", "settled", "empty"]
    assert [line.split()[1] for line in lines] == kinds and lines[3].split()[-1] == "128"


def test_file_names_stay_text(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["=1+1,x.rle", "red\x1b[31m\nline.rle"]
    for name in names:
        load("block").save(name)
    rows = list(csv.DictReader(io.StringIO(cli("settle", *names, "--csv", "--workers", "1")[1])))
    assert [(row["file"][:5], row["census"]) for row in rows] == [
        ("'=1+1", "xs4_33=1"),
        ("red\ufffd[", "xs4_33=1"),
    ]
    table = cli("settle", *names, "--workers", "1")[1]
    assert "\x1b" not in table and len(table.splitlines()) == 3


def test_standard_input_in_a_batch():
    finished = subprocess.run(
        [*HASHLIFE, "settle", "-", "block", "--json"], input="3o!", capture_output=True, text=True
    )
    assert [json.loads(line)["ash_period"] for line in finished.stdout.splitlines()] == [2, 1]


def test_search(cli):
    status, output, _ = cli("search", "--seed", "cli", "--soups", "30", "--workers", "1")
    assert status == 0 and output.startswith("Proved 30 of 30 soups")
    found = json.loads(cli("search", "--seed", "cli", "--soups", "30", "--workers", "1", "--json")[1])
    assert sum(found["histogram"].values()) == 30 and f"{found['census']['xs4_33']}  block" in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["settle", "r-pentomimo"], "r-pentomino"),
        (["settle", "glider", "--limit", "soon"], "not a whole number"),
        (["settle", "glider", "--effort", "nan"], "number"),
        (["settle", "glider", "--memory", "lots"], "not a size"),
        (["settle", "glider", "--certificate", "no/such/folder.json"], "No such file"),
        (["settle", "glider", "block", "--certificate", "x.json"], "one pattern"),
        (["settle", "glider", "--json", "--csv"], "either"),
        (["verify", "no-such-file.json"], "No such file"),
        (["search", "--seed", "a", "--soups", "1", "--rule", "B3/S23:T32,32"], "infinite plane"),
        (["setle"], "No such command"),
    ],
)
def test_bad_input_is_status_2_with_its_cause(cli, arguments, cause):
    status, output, errors = cli(*arguments)
    assert (status, output) == (2, "") and cause in errors


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["settle", "acorn"], ["settle", "block", "glider"]])
def test_a_full_disk_and_a_closed_pipe(arguments):
    with open("/dev/full", "w") as full:
        finished = subprocess.run([*HASHLIFE, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (finished.returncode, finished.stderr) == (2, "hashlife: error: No space left on device\n")
    reader, writer = os.pipe()
    os.close(reader)
    finished = subprocess.run([*HASHLIFE, *arguments], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (141, "")


def test_a_certificate_can_be_printed_and_never_replaces_the_pattern(cli, tmp_path):
    assert json.loads(cli("settle", "herschel", "--certificate", "-")[1])["generation"] == 128
    load("glider").save(file := tmp_path / "glider.rle")
    assert cli("settle", file, "--certificate", file)[0] == 2
    assert load(file) == load("glider")


def test_a_folder_hides_no_built_in_and_an_empty_one_is_an_error_row(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "glider").mkdir()
    status, output, _ = cli("settle", "glider", "./glider", "--json", "--workers", "1e0", "--effort", "10^1")
    built_in, folder = map(json.loads, output.splitlines())
    assert (status, built_in["population"]) == (2, 5) and "no readable files" in folder["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell and /dev/full")
@pytest.mark.parametrize(
    ("line", "status"), [("settle - <&-", 2), ("soup >&-", 0), ("settle no-such 2>/dev/full", 2)]
)
def test_closed_streams(line, status):
    finished = subprocess.run(f"{shlex.join(HASHLIFE)} {line}", shell=True, capture_output=True, text=True)
    assert finished.returncode == status and "Traceback" not in finished.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_being_killed_leaves_no_partial_file(tmp_path):
    command = [*HASHLIFE, "run", "acorn", "-g", "1e9", "--populations", tmp_path / "counts.csv"]
    with subprocess.Popen(command) as running:
        while running.poll() is None and not any(file.stat().st_size for file in tmp_path.iterdir()):
            time.sleep(0.01)
        running.terminate()
    assert (running.returncode, list(tmp_path.iterdir())) == (143, [])
