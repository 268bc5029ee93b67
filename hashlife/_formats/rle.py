"""Run-length encoding, with Golly's extension for the position and the generation."""

import io
import re
from functools import partial

from hashlife._engine import measure
from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._formats.comments import comment_lines
from hashlife._formats.document import Document, Write
from hashlife._formats.notes import Notes
from hashlife._formats.rle_scanner import Scanner
from hashlife._formats.rle_writer import write_marked_runs, write_runs
from hashlife._formats.source import Source, Syntax, excerpt
from hashlife._rule import Rule, without_markings
from hashlife._support.regex import regex

_LINE_WIDTH = 70
LIKE_RUNS = regex(rb".*(?:[bo]\d*\$|\$\d*[bo]|\d[bo]\d+[bo])")
_GAP, _FIGURE = rb'[ "]*+[,;\t][ "]*+', rb"[-+]?\d[-+.\dE]*+"
SHIP_ROW = regex(  # of the 5S collection: population, rule, dx, dy, period and runs
    rb'"?%b%b(?P<rule>[^\s,;"]++)(?:%b%b){3}%b(?=[\dbo$]*[bo$])' % (_FIGURE, _GAP, _GAP, _FIGURE, _GAP)
)
_KEY = regex(rb"[\s,;]*+(?:([a-z]+)\s*=|(rule)\s*:)\s*", re.IGNORECASE)
_RULE_KEYS = (b"rule", b"rules", b"rulestring", b"r")
_NEXT_KEY = regex(rb"[,; \t][a-z]+ ?=", re.IGNORECASE)
_WORD = regex(rb"[^\s,;]*")
_RULE_BEFORE_DATA = regex(rb"\S+?(?=[,;]?[ \t][^#]*(?:[$!]|[\dbo]{20}))")
_HEADER_END = regex(rb"[ \t,;]*(?:\s*#.*)*+")
_JOINED_RUNS = regex(rb"(?=\d*+[bo$.A])(?:[\dbo.A-X]*+[$!]|[\dbo]{8})")
_FALLING_DIGITS = regex(b"|".join(b"%d[0-%d]" % (digit, digit) for digit in range(9)))
_SYNTAX = Syntax("RLE data or a header such as 'x = 3, y = 3'", LIKE_RUNS.match)


def read(source: Source, notes: Notes, header: int, _end: int) -> Tree:
    notes.read_lines(0, header)
    size = {b"x": 0, b"y": 0}
    start = _read_header(source, notes, header, size)
    while _KEY.match(source.text, start):
        source.warn(start + 1, "the header is repeated, and the last one was used")
        start = _read_header(source, notes, start, size)
    return _read_body(source, notes, start, size[b"x"], size[b"y"])


def read_bare(source: Source, notes: Notes, start: int, _end: int) -> Tree:
    notes.read_lines(0, start)
    source.skip_prose_before(start, _SYNTAX)
    return _read_body(source, notes, start, 0, 0)


def read_ship_row(source: Source, notes: Notes, start: int, _end: int) -> Tree:
    row = SHIP_ROW.match(source.text, start)
    assert row is not None
    notes.read_lines(0, start)
    notes.stated_rule.state(start, row["rule"], in_header=True)
    return _read_body(source, notes, row.end(), 0, 0)


def _read_header(source: Source, notes: Notes, at: int, size: dict[bytes, int]) -> int:
    """Reads the keys, in any order, and fills in the size. Returns where the data starts."""
    text, seen = source.text, set()
    while (match := _KEY.match(text, at)) and (key := (match[1] or match[2]).lower()) not in seen:
        seen.add(key)
        at = match.end()
        value = _rule_at(text, at) if key in _RULE_KEYS else _word_at(text, at)
        if _JOINED_RUNS.search(value[:1000]) and (key in size or (key in _RULE_KEYS and not _is_rule(value))):
            value = _before_joined_data(source, at, key, value, size)
        if key in _RULE_KEYS:
            notes.stated_rule.state(at, value, in_header=True)
        elif key not in size:
            source.warn(at, "the header has fields besides x, y and rule, which were ignored")
        elif not re.fullmatch(rb"[-+]?\d+", value):
            raise source.error(
                at, f"the header's {key.decode()} must be a whole number, not {excerpt(value)}"
            )
        elif (number := source.integer(at, value)) < 0:
            source.warn(at, "the header's size is negative, and was ignored")
        else:
            size[key] = number
        at += len(value)
    end = _HEADER_END.match(text, at)
    assert end is not None
    notes.read_lines(at, end.end())
    return end.end()


def _before_joined_data(source: Source, at: int, key: bytes, word: bytes, size: dict[bytes, int]) -> bytes:
    """The header's last value, where the line break after it was lost.

    A digit may end the value or count the first run, as in "B3/S233o". The header's size tells which.
    """
    fits: dict[bytes, bool] = {}  # whether each reading fills the size
    for length in range(1, min(len(word), 200)):
        value = word[:length]
        if not _JOINED_RUNS.match(word, length) or not (value.isdigit() if key in size else _is_rule(value)):
            continue
        try:
            states = without_markings(value.decode())[1]
            body = Scanner(source, at + length, len(source.text), states)
        except PatternError:
            continue
        width, height = ((size | {key: int(value)} if key in size else size)[axis] for axis in (b"x", b"y"))
        is_tidy = (
            key in size or value[:3].upper() == b"MAP" or not _FALLING_DIGITS.search(value.partition(b":")[0])
        )
        if is_tidy and not (0 < width < body.width or 0 < height < body.height):
            fits[value] = (width, height) == (body.width, body.height)
    values = [value for value in fits if fits[value]] or list(fits)
    if len(values) == 1:
        return values[0]
    for value in values:
        if key not in size and Rule(value.decode()) == Rule():
            source.warn(at, "there is no line break after the header, whose rule was taken to be B3/S23")
            return value
    raise source.error(at, f"the header runs into the data in {excerpt(word)}: put a line break after it")


def _is_rule(text: bytes) -> bool:
    try:
        Rule(text.decode(errors="replace"))
    except PatternError:
        return False
    return True


def _word_at(text: bytes, at: int) -> bytes:
    word = _WORD.match(text, at)
    assert word is not None
    return word[0]


def _rule_at(text: bytes, at: int) -> bytes:
    """The rule in a header. With data on the same line it is one word, and otherwise it may have spaces."""
    line = _NEXT_KEY.split(text[at : at + 1000].partition(b"\n")[0])[0]
    word = _RULE_BEFORE_DATA.match(line)
    return word[0] if word else line.partition(b"#")[0].rstrip(b",; \t")


def _read_body(source: Source, notes: Notes, start: int, width: int, height: int) -> Tree:
    body = Scanner(source, start, len(source.text), notes.stated_rule.states())
    if not body.closed:
        last = start + len(source.text[start : body.end].rstrip())
        if last == start:
            raise source.error(last, "there is no data after the header, so the file is cut short")
        if body.rows < height:
            raise source.error(
                last,
                f"the file is cut short: it ends in row {body.rows:,} of {height:,}, with no closing '!'",
            )
        source.warn(last, "there is no closing '!', so the file may be cut short")
    if 0 < width < body.width or 0 < height < body.height:
        source.warn(start, f"cells lie outside the header's size of {width}×{height}, and were kept")
    for at, line in source.lines(body.end + 1):
        if line.startswith(b"#"):
            notes.read_comment(at, line)
    paint = partial(body.paint, *notes.corner(width, height))
    notes.read_marks(body.states_seen, paint)
    return paint()


def write(document: Document, write: Write) -> None:
    x, y, width, height = measure.bounding_box(document.footprint) or (0, 0, 0, 0)
    if x or y or document.generation or document.rule.grid:
        generation = f" Gen={document.generation}" if document.generation else ""
        write(f"#CXRLE Pos={x},{y}{generation}\n".encode())  # Golly heeds it only as the first line
    write(comment_lines(document, "#N", "#O", "#C"))
    write(f"x = {width}, y = {height}, rule = {document.stated_rule}\n".encode())
    if document.marks:
        write_marked_runs(document.layers, x, y, _LINE_WIDTH, write)
    else:
        write_runs(document.tree, x, y, _LINE_WIDTH, write)
    write(b"\n")


def rle_body(tree: Tree) -> str:
    """The runs alone, on one line, from the bounding box's top-left."""
    x, y, _, _ = measure.bounding_box(tree) or (0, 0, 0, 0)
    text = io.BytesIO()
    write_runs(tree, x, y, 0, text.write)
    return text.getvalue().decode()
