import json

from hashlife._load import builtin_names


def test_lists_every_pattern(cli):
    status, output, _ = cli("patterns")
    assert status == 0
    assert sorted(line.split()[0] for line in output.splitlines()[1:]) == builtin_names()


def test_json(cli):
    rows = {row["name"]: row for row in map(json.loads, cli("patterns", "--json")[1].splitlines())}
    assert list(rows) == builtin_names()
    assert (rows["glider"]["population"], rows["glider"]["bounding_box"]) == (5, [0, 0, 3, 3])
