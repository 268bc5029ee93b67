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


def test_words_search_names_descriptions_and_codes(cli):
    def names(*words):
        return [json.loads(line)["name"] for line in cli("patterns", *words, "--json")[1].splitlines()]

    assert names("GALAXY") == names("koks") == ["Kok's galaxy"]
    assert names("spacefiller") == ["max"]
    assert names("period 177") == ["104P177"]
    assert names("xq10", "copper") == ["copperhead"]
    assert names("glider").count("glider") == 1
    assert "Oscillator of period 8" in cli("patterns", "galaxy")[1]
    assert cli("patterns", "zebra") == (1, "", "hashlife: note: no pattern matches 'zebra'\n")
