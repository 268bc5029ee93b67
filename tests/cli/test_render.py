import io
import sys

import pytest

from hashlife import Pattern, load
from hashlife.viewer import render


@pytest.mark.parametrize(
    ("name", "arguments", "options"),
    [
        ("a.png", "", {}),
        ("a.PNG", "-g 1e2 --size 300 --ghosts", {"generation": 100, "size": (300, 300), "ghosts": True}),
        ("a.svg", "--region -10,-1e1,30,2^5 --theme light", {"region": (-10, -10, 30, 32), "theme": "light"}),
        ("a.svg", "-g 10^30 --region all --bare", {"generation": 10**30, "region": "all", "bare": True}),
        ("a.gif", "--to 9 --step 3 --fps 5 --no-ghosts", {"to": 9, "step": 3, "fps": 5, "ghosts": False}),
    ],
)
def test_it_writes_what_the_function_does(cli, tmp_path, name, arguments, options):
    assert cli("render", "r-pentomino", "-o", tmp_path / name, *arguments.split()) == (0, "", "")
    render(load("r-pentomino"), tmp_path / f"expected-{name}", **options)
    assert (tmp_path / name).read_bytes() == (tmp_path / f"expected-{name}").read_bytes()


def test_a_caption_is_the_files_name_and_never_one_from_another_rule(cli, tmp_path):
    (tmp_path / "line.rle").write_text("x = 3, y = 1\n3o!")
    for arguments, caption in (
        ([tmp_path / "line.rle"], "line.rle"),
        (["acorn", "--rule", "Life"], "Acorn"),
        (["acorn", "--rule", "B36/S23"], "B36/S23"),
    ):
        assert cli("render", *arguments, "-o", tmp_path / "a.svg")[0] == 0
        assert f">{caption}</text>" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_it_reads_standard_input_under_another_rule(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"x = 3, y = 1\n3o!")))
    assert cli("render", "-", "--rule", "B36/S23", "-o", tmp_path / "a.svg")[0] == 0
    assert ">B36/S23<" in (tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a.jpg", "must end in .png, .svg or .gif"),
        ("-o missing/a.png", "missing/a.png: No such file"),
        ("-o folder.png", "folder.png"),
        ("-o a.png --size 5000x100", "to 4096x4096 pixels"),
        ("-o a.png --size big", "as 800x600"),
        ("-o a.png --region 1,2,3", "X,Y,WIDTH,HEIGHT"),
        ("-o a.png --region 1,2,3,x", "not a whole number"),
        ("-o a.png --region 0,0,0,5", "at least 1"),
        ("-o a.png --theme blue", "'dark', 'light'"),
        ("-o a.png --step 2", "a step needs a range"),
        ("-o a.png --to 100 --step 1", "too many panels: the limit is 64"),
        ("-o a.png --to 60 --step 1 --size 50", "do not fit"),
        ("-o a.gif --step 0", "at least 1"),
        ("-o a.gif --to 9", "before it starts"),
        ("-o a.gif --to 1e30 --step 1", "too many frames: the limit is 1,000"),
        ("-o a.gif --to 100 --size 4096", "500,000,000 pixels"),
        ("-o a.gif --fps nan", "frames a second"),
        ("", "Missing option"),
    ],
)
def test_bad_options_are_refused_before_any_work(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(Pattern, "advance")
    (tmp_path / "folder.png").mkdir()
    status, output, errors = cli("render", "acorn", "-g", 10, *arguments.split())
    assert (status, output) == (2, "")
    assert message in errors
    assert [path.name for path in tmp_path.iterdir()] == ["folder.png"]


def test_a_refusal_leaves_the_old_file(cli, tmp_path):
    load("glider").advance(100).save(tmp_path / "late.rle")
    (tmp_path / "a.png").write_bytes(b"\x89PNG old")
    status, _, errors = cli("render", tmp_path / "late.rle", "-g", 5, "-o", tmp_path / "a.png")
    assert status == 2
    assert "before the pattern's own, which is 100" in errors
    assert (tmp_path / "a.png").read_bytes() == b"\x89PNG old"
