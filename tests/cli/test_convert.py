import pytest

from hashlife import load


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.lif.gz", "a.mc"])
def test_converts_by_ending(cli, tmp_path, name):
    assert cli("convert", "bo$2bo$3o!", tmp_path / name) == (0, "", "")
    assert load(tmp_path / name) == load("glider")


def test_a_format_overrides_the_ending(cli, tmp_path):
    cli("convert", "glider", tmp_path / "a.txt", "--format", "macrocell")
    assert (tmp_path / "a.txt").read_text().startswith("[M2]")


def test_standard_output(cli):
    assert cli("convert", "xs4_33", "-")[1] == "#N xs4_33\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n"
    assert cli("convert", "2o!", "-", "--format", "plaintext")[1] == "OO\n"


def test_what_is_lost_goes_to_standard_error(cli):
    status, output, errors = cli("convert", "o!", "-", "--format", "life106", "--rule", "B2/S")
    assert (status, output) == (0, "#Life 1.06\n0 0\n")
    assert "warning" in errors and "B2/S" in errors


def test_in_place(cli, tmp_path):
    (tmp_path / "a.rle").write_text("OO\n")
    cli("convert", tmp_path / "a.rle", tmp_path / "a.rle")
    assert (tmp_path / "a.rle").read_text().endswith("2o!\n")


def test_bad_input_writes_nothing(cli, tmp_path):
    status, _, errors = cli("convert", "x = 1, y = 1\n\x1b[2J", tmp_path / "a.rle")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "line 2: unexpected '\\x1b'" in errors


def test_a_rule_with_markings_may_be_given(cli):
    status, output, errors = cli("convert", ".A$B.A$3A!", "-", "--rule", "LifeHistory")
    assert (status, output, errors) == (0, "x = 3, y = 3, rule = LifeHistory\n.A$B.A$3A!\n", "")


@pytest.mark.parametrize(
    "command", ["convert glider -", "convert glider - --format macrocell", "run glider -g 1 --history"]
)
def test_a_grid_that_golly_would_shrink_is_written_whole_with_a_warning(cli, command):
    for grid, warns in ("T2000000000,64", False), ("T2000000001,64", True), ("P64,3000000000", True):
        status, output, errors = cli(*command.split(), "--rule", f"B3/S23:{grid}")
        assert status == 0 and f":{grid}\n" in output
        assert ("Golly" in errors) == warns
