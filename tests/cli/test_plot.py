import sys

import pytest

from hashlife import analysis, load
from hashlife.viewer import plot


@pytest.mark.parametrize("ending", ["png", "svg", "pdf"])
def test_it_writes_what_the_function_does(cli, tmp_path, ending):
    path, expected = tmp_path / f"plot.{ending}", tmp_path / f"expected.{ending}"
    assert cli("plot", "diehard", "-o", path, "--to", "2e2", "--size", "640x320", "--theme", "light") == (
        0,
        "",
        "",
    )
    plot(load("diehard"), expected, to=200, size=(640, 320), theme="light")
    assert path.read_bytes() == expected.read_bytes()


def test_the_line_needs_a_proof_within_the_budget(cli, tmp_path):
    path = tmp_path / "plot.svg"
    assert cli("plot", "r-pentomino", "-o", path, "--to", 2000)[0] == 0
    assert 'id="settle-line"' in path.read_text(encoding="utf-8")
    assert cli("plot", "r-pentomino", "-o", path, "--to", 2000, "--limit", 100)[0] == 0
    assert "settle" not in path.read_text(encoding="utf-8").lower()


def test_without_matplotlib_it_says_what_to_install(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, errors = cli("plot", "glider", "-o", tmp_path / "plot.png")
    assert status == 2
    assert "pip install '.[plot]'" in errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a.gif", "must end in .png, .svg or .pdf"),
        ("-o missing/a.png", "missing/a.png: No such file"),
        ("-o a.png --size 100", "from 320x200"),
        ("-o a.png --to 0", "must go past"),
    ],
)
def test_bad_options_are_refused_before_the_proof(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(analysis, "settle", None)
    status, _, errors = cli("plot", "acorn", *arguments.split())
    assert status == 2
    assert message in errors
    assert not list(tmp_path.iterdir())
