"""Batches and searches take every pattern of a list, each whole."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from samples import GLIDER_TEXTS

from hashlife import Pattern
from hashlife._formats import reading
from hashlife.analysis import settle

STORED = Path(__file__).parents[1] / "stored" / "listed-search"  # by ae9cf25
LIST = "b2o$2o$\nbo!\nxs4_3\n4, B36/S23, 0, 0, 1, 2o$2o!\n3o! 3o!\n\n!Name: Glider\n.O.\n..O\nOOO\n"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows_of(cli, *arguments):
    status, output, _ = cli(*arguments, "--json")
    return status, [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize(("source", "workers"), [("list.txt", 1), ("list.txt", 2), ("-", 2)])
def test_a_list_gives_a_row_for_each_pattern(cli, monkeypatch, source, workers):
    Path("list.txt").write_text(LIST)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(LIST.encode())))
    status, rows = rows_of(cli, "settle", source, "--workers", workers)
    assert [row["file"].removeprefix(source) for row in rows] == [":1", ":3", ":4", ":5", ":5 (2)", ":8"]
    assert [row.get("population") for row in rows] == [116, None, 4, 3, 3, 5]
    assert status == 2 and "line 3" in rows[1]["error"]
    assert [row["rule"] for row in rows[2:4]] == ["B36/S23", "B3/S23"]


def test_lists_and_zips_among_other_files(cli):
    Path("folder").mkdir()
    Path("folder/one.rle").write_text("3o!")
    with zipfile.ZipFile("folder/some.zip", "w") as archive:
        archive.writestr("a/block.rle", "2o$2o!")
        archive.writestr("two.txt", "xq4_153\n3o!")
    status, rows = rows_of(cli, "identify", "folder", "beehive", "--workers", 1)
    assert [(Path(row["file"]).as_posix(), row["name"]) for row in rows] == [
        ("folder/one.rle", "blinker"),
        ("folder/some.zip/a/block.rle", "block"),
        ("folder/some.zip/two.txt:1", "glider"),
        ("folder/some.zip/two.txt:2", "blinker"),
        ("beehive", "beehive"),
    ]
    (found,) = rows_of(cli, "search", "--patterns", "folder/some.zip", "--workers", 1)[1]
    assert (status, found["census"]) == (0, {"xs4_33": 1, "xq4_153": 1, "xp2_7": 1})


def test_one_pattern_gets_its_report_and_is_parsed_once(cli, monkeypatch):
    Path("post.txt").write_text("Try this:\nbo$2bo$\n3o!\nIt moves\n")
    read, calls = reading._READERS["runs"], []
    monkeypatch.setitem(reading._READERS, "runs", lambda *each: calls.append(each) or read(*each))
    status, output, errors = cli("settle", "post.txt")
    assert (status, errors, len(calls)) == (0, "", 1)
    assert output == f"{settle(Pattern.from_text('bo$2bo$3o!'))}\n"


def test_a_list_has_no_one_certificate(cli):
    Path("list.txt").write_text(LIST)
    assert cli("settle", "list.txt", "--certificate", "a.json")[0] == 2 and not Path("a.json").exists()


@pytest.mark.parametrize("format", GLIDER_TEXTS)
def test_a_search_takes_a_pattern_in_any_format_whole(cli, format):
    Path("list.txt").write_text(f"Look:\n{GLIDER_TEXTS[format]}\nAnd again:\n{GLIDER_TEXTS[format]}", "utf-8")
    (found,) = rows_of(cli, "search", "--patterns", "list.txt", "--workers", 1)[1]
    assert (found["soups"], found["bad"], found["census"]) == (2, 0, {"xq4_153": 2})


def test_running_out_of_memory_is_no_fault_of_the_pattern(cli, monkeypatch):
    def read(source, *others, read=reading._READERS["runs"]):
        if b"3o" in source.text:
            raise MemoryError
        return read(source, *others)

    Path("list.txt").write_text("2o$2o!\n3o!\n")
    arguments = "search", "--patterns", "list.txt", "--workers", 1, "-o", "found"
    with monkeypatch.context() as patched:
        patched.setitem(reading._READERS, "runs", read)
        status, _, errors = cli(*arguments)
    assert status == 2 and "memory" in errors and "skipped" not in errors
    assert rows_of(cli, *arguments)[1][0]["census"] == {"xs4_33": 1, "xp2_7": 1}


def resumed(cli, name, added=b""):
    Path("found").mkdir()
    shutil.copy(STORED / f"{name}.json", "found/checkpoint.json")
    Path("list.txt").write_bytes((STORED / f"{name}.txt").read_bytes() + added)
    return rows_of(cli, "search", "--patterns", "list.txt", "--workers", 1, "-o", "found")


def test_a_search_that_the_last_release_stored_resumes(cli):
    stored = json.loads((STORED / "list.json").read_text())["search"]
    status, (found,) = resumed(cli, "list", b"xs5_253\n")
    assert (status, found["soups"]) == (0, stored["soups"] + 1)
    assert found["census"] == stored["census"] | {"xs5_253": stored["census"]["xs5_253"] + 1}
    assert "Acorn" in Path("found/longest/01.rle").read_text("utf-8")


@pytest.mark.parametrize("name", ["wrapped", "census"])
def test_a_stored_search_of_a_list_that_was_misread_is_refused(cli, name):
    assert resumed(cli, name) == (2, [])
    assert Path("found/checkpoint.json").read_bytes() == (STORED / f"{name}.json").read_bytes()
