import gzip
import hashlib
import json
from collections import Counter
from html.parser import HTMLParser
from itertools import combinations, product

import pytest
import symmetries

from hashlife import Pattern, load
from hashlife.analysis import search, settle
from hashlife.analysis._search import running
from hashlife.analysis._search.box import Seeds
from hashlife.analysis._search.sources import Place

BLOCK_LAYER = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
GLIDER_PRODUCER = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"
TEN_CELLS = "6bo$4bob2o$4bobo$4bo$2bo$obo!"  # becomes a block-laying switch engine
LISTING = f"""\
b2o$2o$bo!
xq4_153

{load("acorn").to_text().strip()}{load("diehard").to_text()}\
#N <b>cut</b> short
x = 3, y = 3
3o$
xs4_33
not a pattern
x = 2, y = 2, rule = B36/S23
2o$2o!
3o! 2o$2o!
"""


@pytest.fixture
def found(cli):
    def run(*arguments):
        status, output, _ = cli("search", "--json", "--workers", 1, *arguments)
        assert status == 0
        return json.loads(output)

    return run


def up_to_symmetry(cells):
    images = [
        [(a * x, b * y) for x, y in turned]
        for turned in (cells, [c[::-1] for c in cells])
        for a in (1, -1)
        for b in (1, -1)
    ]
    return min(tuple((x - min(image)[0], y - min(image)[1]) for x, y in sorted(image)) for image in images)


@pytest.mark.parametrize(
    ("width", "height", "cells"),
    [(3, 3, range(1, 10)), (2, 4, range(1, 9)), (5, 4, range(2, 4)), (1, 6, range(3, 7))],
)
def test_a_box_gives_each_seed_once_and_counts_them_beforehand(width, height, cells):
    box, places = Seeds(width, height, cells, "B3/S23"), list(product(range(width), range(height)))
    keys = [key for job in box.jobs(Place(), lambda _: 7) for key, _ in box.starts(job.items)]
    seeds = [box.pattern(key).cells() for key in keys]
    assert sorted(map(up_to_symmetry, seeds)) == sorted(
        {up_to_symmetry(each) for n in cells for each in combinations(places, n)}
    )
    assert box.count == len(seeds) and all(set(seed) <= set(places) for seed in seeds)


@pytest.mark.parametrize("family", [*symmetries.FAMILIES[:8], "hexagonal"])
@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 2), (2, 4)])
def test_a_box_joins_only_the_seeds_that_its_rule_cannot_tell_apart(family, width, height):
    rule, places = symmetries.random_rule(family, 0), list(product(range(width), range(height)))
    ways = set(symmetries.allowed(rule)) & set(symmetries.SQUARE)

    def images(cells):
        return frozenset(symmetries.at_origin(symmetries.image(cells, way)) for way in ways)

    box = Seeds(width, height, range(1, len(places) + 1), rule)
    keys = [key for job in box.jobs(Place(), lambda _: 99) for key, _ in box.starts(job.items)]
    expected = {images(cells) for count in box.populations for cells in combinations(places, count)}
    assert {images(box.pattern(key).cells()) for key in keys} == expected
    assert box.count == len(keys) == len(expected)


def test_a_parent_of_the_r_pentomino_is_the_longest_lived_of_its_box(cli, found, tmp_path):
    assert Seeds(7, 3, range(7, 8), "B3/S23").count == 20_709
    arguments = "--box", "3x3", "--cells", "4-5"
    result = found(*arguments, "-o", tmp_path)
    assert cli("search", *arguments)[1].startswith(f"The 3×3 box with 4 to 5 cells: {result['soups']} seeds")
    assert settle(load(tmp_path / "longest/01.rle")).generation == result["longest"][0]["lifespan"] == 1104
    assert found(*arguments, "--workers", 2) == result == found(*arguments, "-o", tmp_path)


def test_a_box_resumes_from_the_middle(cli, found, tmp_path, monkeypatch):
    def save_and_stop(folder, identity, tally, save=running.save_checkpoint):
        save(folder, identity, tally)
        if tally.soups > 20:
            raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(running, "_SECONDS_A_CHECKPOINT", -1)
        patched.setattr(running, "save_checkpoint", save_and_stop)
        assert cli("search", "--box", "4x2", "-o", tmp_path, "--workers", 1)[0] == 130
    assert found("--box", "4x2", "-o", tmp_path) == found("--box", "4x2")


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: gzip.compress(text.encode("utf-8-sig")),
    ],
    ids=["plain", "notepad", "gzip"],
)
def test_listed_patterns_are_proved_and_the_bad_ones_named(cli, tmp_path, saved):
    (tmp_path / "list").write_bytes(saved(LISTING))
    status, output, errors = cli("search", "--patterns", tmp_path / "list", "--json", "--workers", 1)
    result, lines = json.loads(output), LISTING.splitlines()
    assert (status, result["soups"], result["bad"]) == (0, 10, 3)
    assert [life["lifespan"] for life in result["longest"]] == [5206, 1103, 130, 0, 0, 0, 0]
    assert result["diehards"] == [
        {"number": 3, "lifespan": 130, "initial_population": 7, "final_population": 0}
    ]
    cut, prose, rule = result["errors"]
    assert cut.startswith(f"line {lines.index('3o$') + 1} (<b>cut</b> short): the file is cut short")
    assert prose.startswith(f"line {lines.index('not a pattern') + 1}: ") and "B36/S23" in rule
    assert errors.splitlines() == [f"hashlife: warning: skipped {error}" for error in result["errors"]]


def test_odd_patterns_stop_nothing(found, tmp_path):
    odd = [
        "x = 0, y = 0\n!",
        "10000001o!",
        "2o$2o" + "1" * 30 + "b3o!",
        "#CXRLE Gen=100\nx = 3, y = 3\nb2o$2o$bo!",
        "o" * 5_000_000,
    ]
    (tmp_path / "list").write_text("\n".join([*odd, "x = 3, y = 1, rule = Life:T9\n3o!"]))
    result = found("--patterns", tmp_path / "list", "-o", tmp_path)
    assert [life["lifespan"] for life in result["longest"]] == [1103, 0, 0]
    assert all(
        cause in error
        for cause, error in zip(["10^7", "4 MiB", "infinite plane"], result["errors"], strict=True)
    )


def test_too_many_cells_are_refused_before_the_rest_is_read(found, tmp_path):
    (tmp_path / "list").write_text("3o!\nx = 900000000, y = 2\n900000000o$\n0o!")
    (error,) = found("--patterns", tmp_path / "list")["errors"]
    assert error.startswith("line 3:") and "10^7" in error


def test_a_list_takes_its_first_rule_unless_one_is_given(found, tmp_path):
    (tmp_path / "list").write_text("x = 2, y = 2, rule = B36/S23\n2o$2o!\nx = 3, y = 1, rule = B3/S23\n3o!")
    own, given = (
        found("--patterns", tmp_path / "list"),
        found("--patterns", tmp_path / "list", "--rule", "B38/S23"),
    )
    assert [(each["rule"], each["bad"]) for each in (own, given)] == [("B36/S23", 1), ("B38/S23", 0)]


def test_a_list_that_has_grown_resumes_and_any_other_source_is_refused(cli, found, tmp_path):
    file, folder = tmp_path / "list", tmp_path / "found"
    file.write_text("b2o$2o$bo!\nnonsense\n")
    found("--patterns", file, "-o", folder)
    file.write_text("b2o$2o$bo!\nnonsense\n3o!\n")
    assert found("--patterns", file, "-o", folder) == found("--patterns", file, "--workers", 2)
    file.write_text("3o!\nnonsense\n3o!\n")
    saved = (folder / "checkpoint.json").read_bytes()
    for other in ["--patterns", file], ["--box", 2], ["--seed", "a", "--soups", 9]:
        status, _, errors = cli("search", *other, "-o", folder)
        assert status == 2 and "use another folder" in errors
    assert (folder / "checkpoint.json").read_bytes() == saved


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give --seed and --soups"),
        (["--box", "3", "--seed", "a"], "only one of"),
        (["--cells", "3"], "needs --box"),
        (["--box", "3", "--cells", "10"], "from 1 to 9 cells"),
        (["--box", "3", "--cells", "5-4"], "range such as"),
        (["--box", "0x3"], "sides must be"),
        (["--box", "32"], "limit is 10^10"),
        (["--box", "7x6"], "limit is 10^10"),
        (["--box", "3", "--rule", "Life:T9"], "infinite plane"),
        (["--patterns", "absent.txt"], "absent.txt: No such file"),
    ],
)
def test_mistakes(cli, arguments, cause):
    status, output, errors = cli("search", *arguments)
    assert (status, output) == (2, "") and cause in errors


def test_growth_is_counted_by_engine_with_what_lies_apart(found, tmp_path):
    engine, gun = load(TEN_CELLS), load("gosper-gun")
    extras = load("pulsar").shift(150, -150) | load("lwss").shift(-150, 200)
    two_guns, censuses = gun | gun.rotate(2).shift(-30, -30), []
    for start in (
        engine,
        engine | extras,
        engine | engine.rotate(2).shift(500, 200),
        gun,
        gun | extras,
        two_guns,
    ):
        start.save(tmp_path / "start.rle")
        result = found("--patterns", tmp_path / "start.rle")
        assert (result["growing"], result["unproved"], result["histogram"]) == ([0], [], {})
        censuses.append(Counter(result["census"]))
    alone, with_extras, twice, gun_alone, gun_with_extras, guns = censuses
    assert alone[BLOCK_LAYER] == 1 and alone["xs4_33"] < 20 and twice == alone + alone
    assert with_extras - alone == gun_with_extras - gun_alone == settle(extras).census
    assert [code[:5] for code in gun_alone.elements()] == ["yl30_"] and guns == gun_alone + gun_alone


def test_a_soup_that_makes_a_switch_engine_is_counted_even_from_a_version_1_checkpoint(tmp_path, monkeypatch):
    """The checkpoint says that no soup before it left anything."""
    content = {"seed": "benchmark", "rule": "B3/S23", "effort": 1.0, "soups": 15536, "unproved": [15535]}
    content |= {"census": {}, "samples": {}, "histogram": [], "longest": []}
    digest = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    whole = {"format": "hashlife-search-checkpoint", "version": 1, "sha256": digest, "search": content}
    (tmp_path / "checkpoint.json").write_text(json.dumps(whole))
    monkeypatch.setattr(running, "_MOST_SOUPS_REDONE", 0)
    result = search("benchmark", 15536, workers=1, folder=tmp_path)
    assert (result.growing, result.unproved) == ((15535,), ())
    assert (result.census[GLIDER_PRODUCER], result.samples[GLIDER_PRODUCER]) == (1, [15535])


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.starts, self.links = Counter(), set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, text):
        if self.lasttag == "textarea" and text.strip():
            self.starts.add(Pattern.from_text(text))


def test_the_records_their_files_and_the_page(tmp_path):
    seed = "</textarea><script>x</script>"
    result = search(seed, 150, "D4_+2", workers=1, folder=tmp_path)
    soups = [Pattern.numbered_soup(seed, number, symmetry="D4_+2") for number in range(150)]
    settled = [each for each in map(settle, soups) if each.proved]
    page = Page((tmp_path / "index.html").read_text(encoding="utf-8"))
    for name, score in {
        "longest_for_population": lambda each: each.generation / each.pattern.population,
        "diehards": lambda each: each.generation * (each.population == 0),
        "largest": lambda each: each.population,
    }.items():
        best = [each.pattern for each in sorted(settled, key=score, reverse=True)[:10] if score(each)]
        assert best and [soups[life["number"]] for life in getattr(result, name)] == best
        assert list(map(load, sorted((tmp_path / name).iterdir()))) == best and set(best) <= page.starts
    firsts = {code: soups[numbers[0]] for code, numbers in result.samples.items()}
    assert firsts and {file.stem: load(file) for file in (tmp_path / "objects").iterdir()} == firsts
    assert set(firsts.values()) <= page.starts and page.tags["svg"] > len(result.census)
    linked = {tmp_path / link for link in page.links if not link.startswith("#")}
    assert "script" not in page.tags and linked == set(tmp_path.glob("*/*.rle"))
    assert set(map(load, linked)) == page.starts
