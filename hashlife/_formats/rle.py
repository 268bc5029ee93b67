"""Run-length encoding, with Golly's extension for the position and the generation."""

import io
import re

from hashlife._cells import Box
from hashlife._engine import measure
from hashlife._engine.store import Tree
from hashlife._formats import plaintext
from hashlife._formats.comments import comment_lines
from hashlife._formats.document import Document, Write
from hashlife._formats.headers import HEADER, HEADER_AFTER_COMMENTS, HEADER_MARKS
from hashlife._formats.notes import Notes
from hashlife._formats.rle_scanner import Scanner
from hashlife._formats.rle_writer import write_runs
from hashlife._formats.source import Source, Syntax, excerpt

LINE_WIDTH = 70
_KEY = re.compile(rb"[\s,;]*+(?:([a-z]+)\s*=|(rule)\s*:)\s*", re.IGNORECASE)
_RULE_KEYS = (b"rule", b"rules", b"rulestring", b"r")
_NEXT_KEY = re.compile(rb"[,; \t][a-z]+ ?=", re.IGNORECASE)
_WORD = re.compile(rb"[^\s,;]*")
_RULE_BEFORE_DATA = re.compile(rb"\S+?(?=[,;]?[ \t][^#]*(?:[$!]|[\dbo]{20}))")
_HEADER_END = re.compile(rb"[ \t,;]*(?:\s*#.*)*+")
_RUNS = re.compile(rb"^[ \t]*+(?![.O]++[ \t]*+$)(?=[\d. \t]*+[boxyABO$])[\dboxyABO.$\s]++", re.MULTILINE)
_LIKE_RUNS = re.compile(rb".*(?:[bo]\d*\$|\$\d*[bo]|\d[bo]\d+[bo])")
_SYNTAX = Syntax("RLE data or a header such as 'x = 3, y = 3'", _LIKE_RUNS.match)
_BARE_START = re.compile(rb"[ \t]*+[\dbo]*+\$[\dbo$]*+!?[ \t]*$", re.MULTILINE)
_BARE_LINE = re.compile(b"^" + _BARE_START.pattern, re.MULTILINE)


def read(source: Source, notes: Notes, header: int) -> Tree:
    if earlier := _BARE_LINE.search(source.text, 0, header):
        source.warn(earlier.start(), "pattern data above the header was ignored")
    size = {b"x": 0, b"y": 0}
    start = _read_header(source, notes, header, size)
    while _KEY.match(source.text, start):
        source.warn(start + 1, "the header is repeated, and the last one was used")
        start = _read_header(source, notes, start, size)
    return _read_body(source, notes, start, size[b"x"], size[b"y"])


def find_bare(source: Source) -> int | None:
    """Where a body with no header starts, if there is one."""
    for match in _RUNS.finditer(source.text):
        start, end = match.span()
        whole_line = source.text[end : end + 1] in (b"", b"!", b"`", b"~", b"#")
        if source.text.find(b"$", start, end) >= 0 and (whole_line or _LIKE_RUNS.match(match[0][:200])):
            return start
        if source.text[end : end + 1] == b"!" and re.fullmatch(
            rb"[\db\s]*+o[\dbo\s]*+|\d+[AO]|\d*b", match[0]
        ):
            return start
    return None


def read_bare(source: Source, notes: Notes, start: int) -> Tree:
    source.skip_prose_before(start, _SYNTAX)
    return _read_body(source, notes, start, 0, 0)


def _read_header(source: Source, notes: Notes, at: int, size: dict[bytes, int]) -> int:
    """Reads the keys, in any order, and fills in the size. Returns where the data starts."""
    text, seen = source.text, set()
    while (match := _KEY.match(text, at)) and (key := (match[1] or match[2]).lower()) not in seen:
        seen.add(key)
        at = match.end()
        value = _rule_at(text, at) if key in _RULE_KEYS else _word_at(text, at)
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
    header = source.find(HEADER, HEADER_MARKS, start)
    stop = header.start() if header else len(source.text)
    body = Scanner(source, start, stop, notes.stated_rule.states())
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
    if (second := _second_pattern(source, body.end, stop)) is not None:
        source.ignore_second_pattern(second, body.end)
    else:
        for at, line in source.lines(body.end + 1):
            if line.startswith(b"#"):
                notes.read_comment(at, line)
    return body.paint(*notes.corner(width, height))


def _second_pattern(source: Source, end: int, next_header: int) -> int | None:
    """Where another pattern starts, in any format, after data that ends here."""
    text = source.text
    if header := HEADER_AFTER_COMMENTS.match(text, end + 1):
        return header.start(1)
    if runs := _BARE_START.match(text, end + 1) or _BARE_LINE.search(text, end, next_header):
        return runs.start()
    return next_header if next_header < len(text) else plaintext.find(source, end + 1, len(text))


def write(document: Document, write: Write) -> None:
    x, y, width, height = measure.bounding_box(document.tree) or (0, 0, 0, 0)
    write(heading(document, (x, y, width, height), str(document.rule)))
    write_runs(document.tree, x, y, LINE_WIDTH, write)
    write(b"\n")


def heading(document: Document, box: Box, rule: str) -> bytes:
    x, y, width, height = box
    place = ""
    if x or y or document.generation or document.rule.grid:
        generation = f" Gen={document.generation}" if document.generation else ""
        place = f"#CXRLE Pos={x},{y}{generation}\n"  # Golly heeds it only as the first line
    size = f"x = {width}, y = {height}, rule = {rule}\n"
    return place.encode() + comment_lines(document, "#N", "#O", "#C") + size.encode()


def rle_body(tree: Tree) -> str:
    """The runs alone, on one line, from the bounding box's top-left."""
    x, y, _, _ = measure.bounding_box(tree) or (0, 0, 0, 0)
    text = io.BytesIO()
    write_runs(tree, x, y, 0, text.write)
    return text.getvalue().decode()
