"""A command that writes a pattern keeps its name, author and comments."""

import pytest

from hashlife import Pattern, load

CREDITS = "#N Two things\n#O A. Finder\n#C Found in a soup.\n"
FILE = CREDITS + "x = 9, y = 2, rule = B3/S23\n2o4b3o$2o!\n"


@pytest.mark.parametrize(
    ("command", "changes"),
    [
        ("find a.rle block --replace b! -o a.rle", ["replaced"]),
        ("find a.rle block --replace tub --rule B36/S23 -o a.rle", ["rule", "replaced"]),
        ("convert a.rle a.rle --rule B36/S23", ["rule"]),
        ("convert a.rle a.rle --rule Life", []),
        ("run a.rle -g 3 --rule B3/S23:T40,40 -o a.rle", ["rule"]),
        ("run a.rle -g 3 --rule B36/S23 --history -o a.rle", ["rule"]),
        ("run a.rle -g 3 --history --populations a.csv -o a.rle", []),
    ],
)
def test_credits_are_kept_with_a_note_of_each_change(cli, tmp_path, monkeypatch, command, changes):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.rle").write_text(FILE)
    assert cli(*command.split())[0] == 0
    text = (tmp_path / "a.rle").read_text()
    notes = [line for line in text.splitlines() if "before" in line]
    assert CREDITS in text
    assert all(change in note for change, note in zip(changes, notes, strict=True))


def test_notes_do_not_pile_up_and_need_something_to_be_about(cli, tmp_path):
    (file := tmp_path / "a.rle").write_text(FILE)
    for old, new in ("block", "tub"), ("tub", "boat"):
        assert cli("find", file, old, "--replace", new, "-o", file)[0] == 0
    assert file.read_text().count("before") == 1
    assert "#" not in cli("find", "2o$2o!", "block", "--replace", "tub", "-o", "-")[1]


def test_with_no_copy_no_file_is_written(cli, tmp_path):
    (file := tmp_path / "a.rle").write_text(FILE)
    for output in file, tmp_path / "new.rle":
        assert cli("find", file, "glider", "--replace", "b!", "-o", output)[0] == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == [FILE]
    printed = cli("find", file, "glider", "--replace", "b!", "-o", "-")[1]
    assert Pattern.from_text(printed) == load(file) and CREDITS in printed


@pytest.mark.parametrize("options", [[], ["--rule", "B36/S23"]])
def test_a_search_saves_a_find_with_its_credits(cli, tmp_path, options):
    name = "Two things, " * 10 + "and no more"
    (tmp_path / "list").write_text(FILE.replace("Two things", name))
    assert cli("search", "--patterns", tmp_path / "list", "-o", tmp_path, *options)[0] == 0
    text = (tmp_path / "longest/01.rle").read_text()
    assert name in text and "#O A. Finder\n#C Found in a soup.\n" in text
