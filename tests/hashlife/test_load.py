import io
import subprocess
import sys
from pathlib import Path

import pytest
from naive import GLIDER

from hashlife import Pattern, PatternError, PatternWarning, load
from hashlife._load import load_stream


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "source",
    [
        "glider",
        " Glider\n",
        "xq4_456",
        "bo$2bo$3o!",
        "x=3,y=3 bo$2bo$3o!",
        ".O\n..O\nOOO",
        "[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]",
        "[code]bo$2bo$3o![/code]",
    ],
)
def test_names_codes_and_text(source):
    assert load(source) == Pattern(GLIDER)
    assert load(source, "B36/S23") == Pattern(GLIDER, "B36/S23")


@pytest.mark.parametrize("typed", ["Gosper gun", "gosper_gun", "GOSPERGUN", "Gosper glider gun"])
def test_names_are_matched_forgivingly(typed):
    assert load(typed) == load("gosper-gun")


def test_a_file_comes_before_a_name_but_a_folder_does_not():
    Path("glider").write_text("3o!")
    Path("block").mkdir()
    assert (load("glider").population, load("block").population) == (3, 4)


def test_a_path_is_only_ever_a_file():
    with pytest.raises(PatternError, match="no file"):
        load(Path("bo$2bo$3o!"))


@pytest.mark.parametrize(
    "typed", ["boo", "o", "OOO", "3o", "$HOME/a.rle", "wow2!.rle", "xs4_33.rle", "xs4_33/a.rle", "", "a\0b"]
)
def test_a_mistyped_name_is_never_pattern_text(typed):
    with pytest.raises(PatternError, match=r"no file|name of a file"):
        load(typed)


def test_near_names_are_suggested():
    Path("saved").mkdir()
    Path("saved/Puffer.rle").write_text("o!")
    for typed, meant in [
        ("r-pentomno", "r-pentomino"),
        ("glider.rle", "glider"),
        ("saved/pufer", "Puffer.rle"),
    ]:
        with pytest.raises(PatternError, match=f"did you mean '[^']*{meant}'"):
            load(typed)


def test_errors_and_warnings_name_the_file_and_line():
    Path("bad.rle").write_text("x = 1, y = 1\no?!")
    with pytest.raises(PatternError, match=r"^bad\.rle: line 2: unexpected '\?'"):
        load("bad.rle")
    with pytest.warns(PatternWarning, match="^the pipe: line 1: there is no closing"):
        load_stream(io.BytesIO(b"o$o"), "the pipe")


def test_a_folder_is_refused():
    Path("folder").mkdir()
    with pytest.raises(PatternError, match=r"^folder: "):
        load("folder")


def test_from_text_never_reads_a_file():
    Path("a.rle").write_text("o!")
    with pytest.raises(PatternError, match="no pattern"):
        Pattern.from_text("a.rle")


def test_a_small_load_imports_nothing_heavy():
    code = "import sys, hashlife; hashlife.load('glider').to_text(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"bs4", "numpy", "rich", "PIL"} & set(modules.split())


def test_decoding_prints_nothing():
    Path("a.rle").write_bytes(b"#C \x81 is in neither UTF-8 nor Windows-1252\n3o!")
    code = "import hashlife; print(hashlife.load('a.rle').population)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (result.stdout, result.stderr) == ("3\n", "")
