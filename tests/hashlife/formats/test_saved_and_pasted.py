import codecs
import gzip
import textwrap

import pytest
from naive import GLIDER
from samples import GLIDER_TEXTS, read_with_warnings

from hashlife import Pattern, PatternError

SAVED = {
    "as it is": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "crlf twice over": lambda text: text.replace("\n", "\r\r\n"),
    "line separators": lambda text: text.replace("\n", "\u2028"),
    "no last line end": str.rstrip,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-le with no mark": lambda text: text.encode("utf-16-le"),
    "utf-16-be with no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-32 with no mark": lambda text: text.encode("utf-32-be"),
    "latin-1": lambda text: text.replace(" ", "\xa0").encode("latin-1"),
    "dos ending": lambda text: text + "\x1a",
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip twice": lambda text: gzip.compress(gzip.compress(text.encode())),
    "gzip of utf-16": lambda text: gzip.compress(text.encode("utf-16")),
    "gzip in two members": lambda text: gzip.compress(text[:5].encode()) + gzip.compress(text[5:].encode()),
}
PASTED = {
    "indented": lambda text: textwrap.indent(text, "    "),
    "indented but for the first line": lambda text: textwrap.indent(text, "\t").lstrip(),
    "non-breaking spaces": lambda text: textwrap.indent(text, "  ").replace(" ", "\xa0"),
    "zero-width spaces": lambda text: text.replace("\n", "\u200b\n"),
    "terminal colours": lambda text: f"\x1b[1;32m{text.rstrip()}\x1b[0m",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines around": lambda text: f"\n\n{text}\n\n",
    "forum tags": lambda text: f"[code]{text.rstrip()}[/code]",
    "forum tags on their own lines": lambda text: f"[CODE]\n{text}[/CODE]\nNice, no?\n",
    "forum quotation": lambda text: f'[quote="Ann"]Try this: [code]{text}[/code][/quote]\nBob, it works!',
    "forum copy": lambda text: f"Code:\n{text}",
    "html tags": lambda text: f"<pre><code>{text}</code></pre>",
    "email quoting": lambda text: "Ann wrote:\n" + textwrap.indent(f"\n{text}", "> > ", lambda _: True),
    "markdown": lambda text: f"Look at this one.\n```text\n{text}```\nIt moves.\n",
    "markdown with tildes": lambda text: f"~~~\n{text}~~~\n",
    "markdown on the same line": lambda text: f"```{text.rstrip()}```",
    "prose": lambda text: f"Hi Bob!\nI found it on 3 May...\n\n{text}\n5 cells in all.\nBye\n",
}


@pytest.mark.parametrize("change", SAVED | PASTED)
@pytest.mark.parametrize("format", GLIDER_TEXTS)
def test_reads_the_same(format, change):
    original = Pattern.from_text(GLIDER_TEXTS[format])
    changed = Pattern.from_text((SAVED | PASTED)[change](GLIDER_TEXTS[format]))
    assert set(changed.cells()) == GLIDER
    assert (changed.name, changed.comments) == (original.name, original.comments)


@pytest.mark.parametrize(
    "text",
    [
        "Try x = 3, y = 3, rule = B3/S23 bo$2bo$3o! and see",
        "Try `bo$2bo$3o!` and see",
        "x = 3,\ny = 3,\nrule = B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = Conway's Life\nbo$2bo$3o!",
        "x = 3; y = 3; rule = B3 / S23;\nbo$2bo$3o!",
        "BO$2BO$3O!",
        ". O .\n. . O\nO O O\n",
        ".O.…\n..O…\nOOO…\n",
        "#Life 1.06\n+1, −0\n2,1\n0\t2\n1  2\n2 2",
    ],
)
def test_typed_by_hand(text):
    assert set(Pattern.from_text(text).cells()) == GLIDER


def test_a_long_first_row_on_the_header_s_line():
    assert Pattern.from_text("x = 2000, y = 1, rule = B3/S23 " + "bo" * 1000 + "!").population == 1000


def test_tags_within_comments_are_kept():
    text = "#C > use [code] or `ticks` … [[ ZOOM 8 ]]\nx = 1, y = 1\no!"
    assert Pattern.from_text(text).comments == ("> use [code] or `ticks` … [[ ZOOM 8 ]]",)


@pytest.mark.parametrize("change", ["crlf", "cr", "utf-16", "markdown with tildes"])
def test_lines_keep_their_numbers(change):
    text = (SAVED | PASTED)[change]("#C a\nx = 3, y = 3\nbo$\n2b?$3o!\n")
    with pytest.raises(PatternError, match=f"line {5 if change in PASTED else 4}: unexpected '\\?'"):
        Pattern.from_text(text)


@pytest.mark.parametrize("text", ["Glider\n.O.\n..O\nOOO\n", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\nThanks"])
def test_text_that_touches_open_ended_data_warns(text):
    pattern, warnings = read_with_warnings(text)
    assert set(pattern.cells()) == GLIDER
    assert "was ignored" in warnings[0]


def test_a_file_of_many_blocks_is_unwrapped_throughout():
    soup = Pattern.soup(1500, 1500, seed="blocks")
    assert Pattern.from_text(textwrap.indent(soup.to_text(), ">\xa0").replace("\n", "\r\n")) == soup


@pytest.mark.parametrize(
    "ending", ["1999.", "LWSS.", "(1971).", "B3/S23.", "GOSPER", "OK.", "J.H.C.", "3.5.", "MWSS...", "..."]
)
@pytest.mark.parametrize("format", ["bare plaintext", "digits"])
def test_the_end_of_a_sentence_is_not_a_damaged_row(format, ending):
    prose = f"Some words that end with\n{ending}\nand go on to\n{ending}\nthe end.\n"
    pattern, _ = read_with_warnings(f"{prose}\n{GLIDER_TEXTS[format]}\n{prose}")
    assert set(pattern.cells()) == GLIDER


@pytest.mark.parametrize("ending", ["1999.", "LWSS."])
def test_a_sentence_may_touch_an_indented_picture(ending):
    pattern, _ = read_with_warnings(f"As in a lexicon:\n{ending}\n\t.O.\n\t..O\n\tOOO\n{ending}\n")
    assert set(pattern.cells()) == GLIDER


@pytest.mark.parametrize(
    "text", ["A blinker.\n\nOOO\n", "OOO\n\nis a blinker.", "A blinker.\n\n\t***\n\nIt turns.", "Try:\n***\n"]
)
def test_one_row_beside_prose(text):
    assert Pattern.from_text(text).cells() == [(0, 0), (1, 0), (2, 0)]
