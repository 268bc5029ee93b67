import pytest

MARKED = "x = 10, y = 5, rule = LifeHistory\n.A6.2E$B.C5.2E$2AE2$4D!\n"
SUPER = "x = 5, y = 2, rule = LifeSuper\n2G2.H$2A!\n"
WALLED = "x = 9, y = 9, rule = LifeHistory\n.A$2.A$3A6$8.F!\n"


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("text", [MARKED, SUPER, WALLED])
def test_convert_keeps_every_state(cli, here, text):
    assert cli("convert", text, "a.mc.gz")[::2] == (0, "")
    assert cli("convert", "a.mc.gz", "-") == (0, text, "")


@pytest.mark.parametrize(
    ("text", "command"),
    [
        (MARKED, "run a.rle -g 1e30 -o a.rle"),
        (MARKED, "run a.rle -g 1 --rule B3/S23 -o a.rle"),
        (MARKED, "convert a.rle a.rle --rule B3/S23"),
        (MARKED, "convert a.rle a.rle --format plaintext"),
        (MARKED, "find a.rle block --replace tub --rule B3/S23 -o a.rle"),
        (SUPER, "run a.rle -g 1 -o a.rle"),
    ],
)
def test_a_file_never_loses_its_marks(cli, here, text, command):
    (here / "a.rle").write_text(text)
    status, _, errors = cli(*command.split())
    assert status == 2 and "not replaced" in errors
    assert (here / "a.rle").read_text() == text


def test_replacing_objects_keeps_the_marks(cli):
    output = cli("find", MARKED, "block", "--replace", "b!", "-o", "-")[1]
    assert output.endswith("LifeHistory\n.A6.2D$B.C5.2D$2AE2$4D!\n")


def test_counting_populations_takes_the_marks_along(cli, here):
    assert cli("run", MARKED, "-g", 300, "--populations", "a.csv", "-o", "-") == cli(
        "run", MARKED, "-g", 300, "--history", "-o", "-"
    )


@pytest.mark.parametrize("command", ["run -g 99", "census -g 99", "settle", "identify", "synthesis"])
def test_walls_stop_a_command_until_the_rule_drops_them(cli, command):
    status, _, errors = cli(*command.split(), WALLED)
    assert status == 2 and "wall" in errors and "--rule B3/S23" in errors
    assert cli(*command.split(), WALLED, "--rule", "B3/S23")[0] < 2
