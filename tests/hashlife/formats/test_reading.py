import gzip

import pytest
from golly import needs_bgolly, run_golly
from hypothesis import given, settings
from hypothesis import strategies as st
from naive import GLIDER, moved
from samples import GLIDER_TEXTS, read_with_warnings

from hashlife import Pattern, PatternError, load

FAR = 10**30


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("x = 0, y = 0\nbo$2by$\nxxx!", GLIDER),
        ("x = 3, y = 3\n.A$2.A$3A!", GLIDER),
        ("x = 3, y = 3\nbo$\n#C 2o!\n2bo$3o! boo", GLIDER),
        ("x = 13, y = 1\n1\n2bo!", {(12, 0)}),
        ("x = 0, y = 0\n!", set()),
        ("3o!", {(0, 0), (1, 0), (2, 0)}),
        ("#CXRLE Pos=-7,12\nx = 4, y = 5\n2$2bo$3bo$b3o!", moved(GLIDER, -6, 14)),
        ("#P -7 12\nbo$2bo$3o!", moved(GLIDER, -7, 12)),
        ("#R -7 12\nx = 3, y = 3\nbo$2bo$3o!", moved(GLIDER, -7, 12)),
        (f"#CXRLE Pos={FAR},-{FAR}\nbo$2bo$3o!", moved(GLIDER, FAR, -FAR)),
        (f"o{FAR}bo$o{FAR}$bo!", {(0, 0), (FAR + 1, 0), (0, 1), (1, FAR + 1)}),
        (f"{2**55}b" * 600 + "o$o!", {(600 * 2**55, 0), (0, 1)}),
        ("x = 5, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!", moved(GLIDER, -2, -1)),
        ("x = 0, y = 0, rule = B3/S23:P9,6\nbo$2bo$3o!", moved(GLIDER, -4, -3)),
        ("!c\n\nO\n\n.O\n!c\n", {(0, 1), (1, 3)}),
        ("! dblife\n1k2h@!\n.O\n12.\n3O10.OO\n", {(1, 0), (0, 2), (1, 2), (2, 2), (13, 2), (14, 2)}),
        (f"!\nO{FAR}.O\n", {(0, 0), (FAR + 1, 0)}),
        ("#Life 1.05\n#P 10 -20\n.*\n.\n*\n\n#P -3 5\n*\n", {(11, -20), (10, -18), (-3, 5)}),
        (f"#Life 1.06\n1 2\n-{FAR} 3\n1 2\n", {(1, 2), (-FAR, 3)}),
        ("[M2]\n*$\n", {(-4, -3)}),
        ("[M2]\n1 1 0 0 1\n", {(-1, 0), (0, 1)}),
        ("[M2]\n*$\n4 1 0 0 1\n5 0 2 0 0\n6 0 0 3 0\n", {(-16, 1), (-8, 9)}),
        ("[M2]\n#R B3/S23\n", set()),
        ("xs0_0", set()),
        ("xp2_1w1x1y01yz01zz2", {(0, 0), (3, 0), (7, 0), (12, 0), (53, 0), (0, 11)}),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_cells_and_position(text, cells):
    assert set(Pattern.from_text(text).cells()) == cells


@pytest.mark.parametrize(
    "text",
    [
        f"#CXRLE Gen={FAR}\n#N It\n#C one\n#r 23/36\nx = 1, y = 1\no!\n#C  two",
        f"[M2]\n#R B36/S23\n#G {FAR}\n#N It\n#C one\n#C  two\n*$\n",
    ],
)
def test_details(text):
    pattern = Pattern.from_text(text)
    assert (pattern.name, pattern.comments) == ("It", ("one", " two"))
    assert (str(pattern.rule), pattern.generation) == ("B36/S23", FAR)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("x = 2, y = 2\nbo$2bo$3o!", "outside the header's size"),
        ("x = 3, y = 3\nbo$2bo$3o\n", "line 2: there is no closing '!'"),
        ("x = 3, y = 3\nbo$2bo$3o!\nx = 2, y = 2\n2o$2o!", "line 3: a second pattern"),
        ("bo$2bo$3o!2o$2o!", "a second pattern"),
        ("bo$2bo$3o!\nx = 2, y = 2\n2o$2o!", "line 2: a second pattern"),
        ("Populations\n0 5\n1 5\n\nx = 3, y = 3\nbo$2bo$3o!", "line 2: what may be cells above"),
        ("x = 3, y = 3, colour = red\nbo$2bo$3o!", "fields besides"),
        ("x = 3, y = 3\nbo$2bo$3o4!", "line 2: the count before the closing '!'"),
        ("bo$2bo$3o1\n2!", "the count before the closing '!'"),
        ("x = -4, y = -2, rule = B3/S23\nbo$2bo$3o!", "size is negative"),
        ("y = -2, x = 3\nbo$2bo$3o!", "size is negative"),
        ("x = 1, y = 1\nx = 3, y = 3\nbo$2bo$3o!", "line 2: the header is repeated"),
        ("x = 3, y = 3, rule = Life\n#C again\nx = 3, y = 3, rule = 23/3\nbo$2bo$3o!", "header is repeated"),
        ("!Name: a\n.O\n! the middle\n..O\nOOO", "line 3: the rows on both sides of this comment"),
        (".O\n2.O\n3O", "line 2: the digits in the rows were read as run counts"),
        (".O\n..O\n***", "line 3: the rows use more than one symbol"),
        ("#Life 1.05\n.*\n\n..*\n***", "line 4: a blank line"),
        ("1 0\n2 1\n0 2\n1 2\n2 2", "no header"),
    ],
)
def test_odd_files_are_read_with_a_warning(text, warning):
    pattern, warnings = read_with_warnings(text)
    assert set(pattern.cells()) == GLIDER
    assert len(warnings) == 1
    assert warning in warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Notes.\nNothing here.", "line 1: no pattern"),
        ("A title\n\n***\n\nSome words.", "no pattern"),
        ("Bob!", "no pattern"),
        ("#N Only a name", "no pattern"),
        ("<!DOCTYPE html>\n<pre>\nbo$2bo$3o!\n</pre>", "HTML"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (b"PK\3\4", "zip archive that is damaged"),
        (b"7z\xbc\xaf", "an archive"),
        (b"\0\0\0\1\2\3", "binary"),
        ("o$o!".encode("utf-16")[:-1], "UTF-16"),
        (gzip.compress(b"bo$2bo$3o!", mtime=0)[:-9], "gzip data is cut short"),
        (gzip.compress(b"bo$2bo$3o!", mtime=0)[:-8] + bytes(8), "gzip data is damaged"),
        ("#MCell 4.20\n#L 3A", "MCell"),
        ("x = 3, y = 3, rule = B3/S2", "line 1: .*cut short"),
        ("x = 3, y = 3\nbo$2bo", "line 2: .*cut short"),
        ("x = 3, y = 3\nbo$2bo$3", "line 2: .*inside a run count"),
        ("x = 3, y = three, rule = B36/S23\nbo$2bo$3o!", "line 1: the header's y"),
        ("x = 2.5, y = 3\nbo$2bo$3o!", "line 1: the header's x must be a whole number, not '2.5'"),
        ("x = 3, y = 3\nbo$2bo\nx = 2, y = 2\n2o$2o!", "line 2: .*cut short"),
        ("https://example.org/glider.rle", "is an address, and nothing is downloaded"),
        ("#C https://catagolue.hatsya.com/object/xs4_33/b3s23", "no pattern"),
        ("xs4_33/g3b2s", "Generations"),
        ("!\n.0.\n..O\nOOO", "line 2: expected a row"),
        ("XX.\n..O\nOOO", "line 1: expected a row"),
        (".O.\n..O\n\nOXO", "line 4: expected a row"),
        ("x = 3, y = 3\nbo$0bo!", "count is 0"),
        ("bq$2bo$\n3o$o!", "line 1"),
        ("x = 3, y = 3\n.A$2.B!", "state 2"),
        ("x = 3, y = 3\n.A$2.C!", "state 3"),
        ("x = 3, y = 3, rule = LifeHistory\n.A$2.G!", "state 7"),
        ("x = 3, y = 3, rule = LifeSuper\n.Ap", "cut short"),
        ("#C\nx = 3, y = 3, rule = WireWorld\nBA3C!", "line 2: .*WireWorld"),
        ("x = 1, y = 1, rule = LifeHistory:K4*,4\nA!", "LifeHistory:K4.*Klein"),
        ("#CXRLE Pos=3\no!", "line 1: expected a position"),
        ("#CXRLE Gen=1e6\no!", "line 1: the generation"),
        ("#P 3\no!", "line 1: expected a position"),
        ("#CXRLE Pos=3,0\nx = 2, y = 1, rule = B3/S23:T8,8\n2o!", "outside the grid"),
        (".O.\n.XO\nOOO", "line 2: expected a row"),
        (".X.\n..O\nOOO", "line 1: expected a row"),
        (".O.\nand then\nOOO", "line 2: expected a row"),
        (" O\n  O\nOOO", "line 2: spaces cannot stand for dead cells"),
        ("#Life 1.05\n#D Nothing\n", "cut short"),
        ("#Life 1.06\n1 0\n2\n3 3", "line 3: expected a cell"),
        ("#Life 1.06\n1 0\n2 1.5", "line 3: expected a cell"),
        ("#Life 1.06\n1 0 1\n", "line 2: expected a cell"),
        ("[M2]\n*$\n5 0 0 0 3", "line 3: .*not yet defined"),
        ("[M2]\n*$\n5 0 0 0 1", "line 3: .*of level 3"),
        ("[M2]\n*$\n4 1 0 0", "line 3: expected a node"),
        ("[M2]\n*$\n4 1 0 0 0\n**$", "line 4: .*cut short"),
        ("[M2]\n........*$", "8×8"),
        ("[M2]\n1 0 0 0 2", "state 2"),
        ("xs4_3", "holds 2 cells"),
        ("xp2_7y", "malformed"),
        ("ov_p46", "does not hold its cells"),
    ],
)
def test_refusals_give_the_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        Pattern.from_text(text)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("xq4_456/b36s23", "B36/S23"),
        ("xq4_456/B3/S2-i34q", "B3/S2-i34q"),
        ("https://catagolue.hatsya.com/object/xq4_456/b36s23", "B36/S23"),
        ("catagolue.appspot.com/object/xq4_456/b3s2-i34q/", "B3/S2-i34q"),
        ("https://catagolue.hatsya.com/object?apgcode=xq4_456&rule=B36%2FS23", "B36/S23"),
        ("https://gol.hatsya.co.uk/object/xq4_456/b36s23", "B36/S23"),
        ("<https://catagolue.hatsya.com/object/xq4_456>", "B3/S23"),
        ("See [this](https://catagolue.hatsya.com/object/xq4_456/b38s23#comments).", "B38/S23"),
    ],
)
def test_an_apgcode_with_its_rule(text, rule):
    assert load(text) == Pattern.from_text(text) == Pattern(GLIDER, rule)


def timeline(*frames, count=None):
    """A file as Golly saves it. Each frame is its new nodes, and the number of its root."""
    lines = "".join(f"{nodes}#FRAME {index} {root}\n" for index, (nodes, root) in enumerate(frames))
    return f"[M2] (golly 3.3)\n#R B3/S23\n#G 8\n#FRAMES {count or len(frames)} 0 2^2\n{lines}"


FIRST_FRAME = ("$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n", 3)
TIMELINES = {
    "of one size": timeline(FIRST_FRAME, ("..*$...*$.***$\n4 0 0 0 4\n", 5)),
    "that grows": timeline(FIRST_FRAME, ("5 0 0 0 3\n", 4)),
    "that shrinks": timeline(("**$**$\n4 1 0 0 0\n5 2 0 0 2\n", 3), ("4 0 0 0 1\n", 4)),
    "that repeats": timeline(FIRST_FRAME, ("", 3)),
    "with a later board": timeline(FIRST_FRAME) + "***$\n4 0 0 0 4\n",
}


def test_a_timeline_stands_for_its_last_board():
    pattern, warnings = read_with_warnings(TIMELINES["of one size"])
    assert (set(pattern.cells()), pattern.generation) == (moved(GLIDER, 1, 1), 8)
    assert warnings == ["line 4: the file holds a timeline, of which only the last board was read"]


@needs_bgolly
@pytest.mark.parametrize("name", TIMELINES)
def test_timelines_against_golly(name, tmp_path):
    (tmp_path / "a.mc").write_text(TIMELINES[name])
    expected = load(run_golly(tmp_path / "a.mc", 0, tmp_path / "a.rle"))
    pattern = read_with_warnings(TIMELINES[name])[0]
    assert pattern.shift(-pattern.bounding_box[0], -pattern.bounding_box[1]) == expected


@pytest.mark.parametrize(
    "text", [timeline(FIRST_FRAME, count=2), timeline(FIRST_FRAME) + "*$\n4 4 0 0 0\n4 0 4 0 0\n"]
)
def test_a_timeline_that_is_cut_short_is_refused(text):
    with pytest.raises(PatternError, match="cut short"):
        Pattern.from_text(text)


@given(st.lists(st.tuples(st.integers(1, 12), st.sampled_from("bo$")), max_size=200), st.integers(-40, 40))
def test_runs_against_a_naive_reader(runs, left):
    cells, x, y = set(), 0, 0
    for count, tag in runs:
        cells |= {(left + x + i, y) for i in range(count) if tag == "o"}
        x, y = (0, y + count) if tag == "$" else (x + count, y)
    body = "".join(f"{count if count > 1 else ''}{tag}" for count, tag in runs)
    assert set(Pattern.from_text(f"#P {left} 0\nx = 0, y = 0\n{body}!").cells()) == cells


def test_a_given_rule_replaces_even_an_unsupported_one():
    assert Pattern.from_text("x = 3, y = 3, rule = B2/S/3\nbo$2bo$3o!", "B36/S23") == Pattern(
        GLIDER, "B36/S23"
    )


@pytest.mark.parametrize("format", ["rle", "plaintext", "apgcode"])
def test_a_given_grid_centres_a_pattern_with_no_position(format):
    assert set(Pattern.from_text(GLIDER_TEXTS[format], "Life:T3").cells()) == moved(GLIDER, -1, -1)


@pytest.mark.parametrize("format", GLIDER_TEXTS)
def test_cells_off_a_given_grid_are_refused(format):
    with pytest.raises(PatternError, match="outside the grid"):
        Pattern.from_text(GLIDER_TEXTS[format], "Life:T2")


def test_warnings_point_at_the_caller():
    with pytest.warns(match="closing") as caught:
        Pattern.from_text("o$o")
    assert caught[0].filename == __file__


pieces = st.one_of(
    st.binary(max_size=3),
    st.sampled_from(
        b'9999999999999999999 $ ! # \n - \r x= [code] ` > #P #R #G , ; [ ] { } " : rule= 0 1'.split(b" ")
    ),
)


@settings(max_examples=600)
@given(
    st.sampled_from(list(GLIDER_TEXTS.values())),
    st.lists(st.tuples(st.integers(0, 70), st.integers(0, 4), pieces), max_size=4),
)
def test_a_mutated_file_gives_a_pattern_or_a_pattern_error(text, edits):
    content = bytearray(text.encode())
    for at, removed, piece in edits:
        content[at : at + removed] = piece
    try:
        pattern, _ = read_with_warnings(bytes(content))
    except PatternError as error:
        assert str(error).isprintable()
    else:
        assert Pattern.from_text(pattern.to_text("macrocell")) == pattern
