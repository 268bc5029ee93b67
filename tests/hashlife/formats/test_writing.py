import gzip
import pickle
import re

import pytest
from golly import needs_bgolly, run_golly
from hypothesis import given
from hypothesis import strategies as st
from naive import GLIDER, blobs, moved, placed_blobs, rules

from hashlife import Pattern, PatternError, PatternWarning, load
from hashlife._formats import pack_tree, rle_body, unpack_tree

scattered = st.builds(set.union, placed_blobs, placed_blobs)
quiet = pytest.mark.filterwarnings("ignore::hashlife.PatternWarning")


@pytest.mark.parametrize("format", ["rle", "macrocell"])
@given(cells=scattered, rule=rules, generation=st.integers(0, 10**40))
def test_everything_round_trips(format, cells, rule, generation):
    pattern = Pattern(cells, rule).replace(generation=generation, name="Né", comments=["a", "", "  b!"])
    back = Pattern.from_text(pattern.to_text(format))
    assert (back, back.generation, back.name, back.comments) == (pattern, generation, "Né", pattern.comments)


@given(scattered)
def test_life106_round_trips(cells):
    assert set(Pattern.from_text(Pattern(cells).to_text("life106")).cells()) == cells


@given(blobs, st.sampled_from(["", "Name"]))
def test_plaintext_round_trips(cells, name):
    left, top = (Pattern(cells).bounding_box or (0, 0))[:2]
    pattern = Pattern(cells).shift(-left, -top).replace(name=name)
    back = Pattern.from_text(pattern.to_text("plaintext"))
    assert (back, back.name) == (pattern, name)


@pytest.mark.parametrize("format", ["rle", "plaintext", "life106", "macrocell"])
@pytest.mark.parametrize("density", [0.2, 0.97, 1])
def test_runs_cross_leaves(format, density):
    soup = Pattern.soup(200, 100, density, "runs")
    assert Pattern.from_text(soup.to_text(format)) == soup


@given(scattered)
def test_packed_trees_and_bare_bodies_round_trip(cells):
    pattern = Pattern(cells)
    assert unpack_tree(pack_tree(pattern._tree)) == pattern._tree
    body = rle_body(pattern._tree)
    assert re.fullmatch(r"(?:(?:[1-9]\d*)?[bo$])*!", body)
    left, top = (pattern.bounding_box or (0, 0))[:2]
    assert Pattern.from_text(f"x = 0, y = 0\n{body}").shift(left, top) == pattern


def test_a_pickle_follows_the_tree_not_the_population():
    pattern = load("gosper-gun").advance(10**18)
    packed = pickle.dumps(pattern)
    assert len(packed) < 50_000
    assert pickle.loads(packed) == pattern


def test_rle_as_written():
    pattern = Pattern(moved(GLIDER, -7, 12)).replace(generation=4, name="Glider", comments=["Hello"])
    assert pattern.to_text() == (
        "#CXRLE Pos=-7,12 Gen=4\n#N Glider\n#C Hello\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    )
    assert max(map(len, Pattern.soup(99, 99).to_text().splitlines())) == 70


@pytest.mark.parametrize("format", ["rle", "macrocell"])
def test_a_grid_keeps_its_cells_in_place(format):
    pattern = Pattern(GLIDER, "B3/S23:T9,8")
    assert Pattern.from_text(pattern.to_text(format)) == pattern


@pytest.mark.parametrize(
    ("format", "lost"),
    [("plaintext", "rule (B36/S23), position, generation"), ("life106", "name, rule (B36/S23), generation")],
)
def test_what_is_left_out_is_named(format, lost):
    with pytest.warns(PatternWarning, match=re.escape(f"pattern's {lost};")):
        Pattern(moved(GLIDER, 1, 1), "B36/S23").replace(generation=1, name="a").to_text(format)


harmful = st.sampled_from(
    [
        "\n",
        "\r",
        "\u2028",
        "\x85",
        "\x1b[2J",
        "\0",
        "\ud800",
        "x = 1, y = 1",
        "9o!",
        "OO",
        "#R 2/2",
        "Rule: 2x2",
        "#I part 0 0",
        "XRLE Gen=5",
    ]
)
texts = st.lists(st.one_of(harmful, st.text(max_size=3)), max_size=6).map("".join)


@pytest.mark.parametrize("format", ["rle", "plaintext", "macrocell"])
@given(name=texts, comments=st.lists(texts, max_size=3))
def test_names_and_comments_stay_text(format, name, comments):
    text = Pattern(GLIDER).replace(name=name, comments=comments).to_text(format)
    back = Pattern.from_text(text)
    assert (back, back.generation) == (Pattern(GLIDER), 0)
    assert not re.search("[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029]", text)


@pytest.mark.parametrize(
    ("name", "start"), [("a.rle", b"x ="), ("a.CELLS", b".O"), ("a.lif", b"#Life"), ("a.mc.gz", b"[M2]")]
)
def test_the_ending_gives_the_format(tmp_path, name, start):
    Pattern(GLIDER).save(tmp_path / name)
    content = (tmp_path / name).read_bytes()
    assert (gzip.decompress(content) if name.endswith(".gz") else content).startswith(start)
    assert load(tmp_path / name) == Pattern(GLIDER)


def test_unknown_formats_are_refused(tmp_path):
    with pytest.raises(PatternError, match=r"end it in \.rle"):
        Pattern(GLIDER).save(tmp_path / "a.png")
    with pytest.raises(PatternError, match="unknown format 'png'"):
        Pattern(GLIDER).to_text("png")
    assert not list(tmp_path.iterdir())


@needs_bgolly
@pytest.mark.parametrize("ending", ["rle", "rle.gz", "mc", "mc.gz"])
@pytest.mark.parametrize("rule", ["B36/S23", "B3/S2-i34q", "B3/S23:T90,70"])
def test_golly_agrees_on_position_rule_and_generation(tmp_path, ending, rule):
    pattern = Pattern.soup(40, 30, seed="golly").shift(-33, 2)
    pattern = pattern.replace(rule=rule, generation=100, name="A soup", comments=["3o$" * 20_000])
    pattern.save(tmp_path / f"ours.{ending}")
    theirs = load(run_golly(tmp_path / f"ours.{ending}", 108, tmp_path / "theirs.mc"))
    assert (theirs, theirs.generation) == (pattern.advance(8), 108)


@quiet
@needs_bgolly
@pytest.mark.parametrize("ending", ["cells", "lif"])
@pytest.mark.parametrize("name", ["", "A soup"])
def test_golly_opens_the_simple_formats(tmp_path, ending, name):
    pattern = Pattern.soup(40, 30, seed="golly").replace(name=name)
    pattern.save(tmp_path / f"ours.{ending}")
    assert load(run_golly(tmp_path / f"ours.{ending}", 8, tmp_path / "theirs.mc")) == pattern.advance(8)
