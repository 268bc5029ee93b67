"""Run-length encoding, with Golly's extension for the position and the generation."""

import io
import re

from hashlife._engine import measure
from hashlife._engine.store import Tree
from hashlife._formats.comments import comment_lines
from hashlife._formats.document import Document, Write
from hashlife._formats.notes import Notes
from hashlife._formats.rle_scanner import Scanner
from hashlife._formats.rle_writer import write_runs
from hashlife._formats.source import Source, excerpt

SIZE = rb"x\s*=\s*\d++[\s,;]*y\s*=\s*\d"
_LINE_WIDTH = 70
_KEY = re.compile(rb"[\s,;]*+([a-z]+)\s*=\s*", re.IGNORECASE)
_NUMBER = re.compile(rb"\d++(?![^\s,;])")
_WORD = re.compile(rb"[^\s,;]*")
_RULE_BEFORE_DATA = re.compile(rb"\S+?(?=[,;]?[ \t][^\n#]*(?:[$!]|[\dbo]{20}))")
_RULE_ALONE = re.compile(rb".*?(?=[,;]? ?(?:#|$)|[,;] ?[a-z]+ ?=)", re.IGNORECASE | re.MULTILINE)
_HEADER_END = re.compile(rb"[ \t,;]*(?:\s*#.*)*+")
_RUNS = re.compile(rb"^[ \t]*+(?=[\d. \t]*+[boxyABO$])[\dboxyABO.$\s]++", re.MULTILINE)
_LIKE_RUNS = re.compile(rb".*(?:[bo]\d*\$|\$\d*[bo]|\d[bo]\d+[bo]|\brule *=)")
_PATTERN_START = re.compile(
    rb"[ \t]*+(?:(?i:%b)|\[M2\]|#Life 1|[\dbo]*+\$[\dbo$]*+!?[ \t]*$)" % SIZE, re.MULTILINE
)
_PATTERN_LINE = re.compile(b"^" + _PATTERN_START.pattern, re.MULTILINE)


def read(source: Source, notes: Notes, header: int) -> Tree:
    if earlier := _PATTERN_LINE.search(source.text, 0, header):
        source.warn(earlier.start(), "pattern data above the header was ignored")
    notes.read_lines(0, header)
    width, height, start = _read_header(source, notes, header)
    return _read_body(source, notes, start, width, height)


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
    source.skip_prose_before(start, _LIKE_RUNS, "RLE data or a header such as 'x = 3, y = 3'")
    notes.read_lines(0, start)
    return _read_body(source, notes, start, 0, 0)


def _read_header(source: Source, notes: Notes, at: int) -> tuple[int, int, int]:
    """The stated width and height, and where the data starts."""
    text, size = source.text, {b"x": 0, b"y": 0}
    seen = set()
    while (match := _KEY.match(text, at)) and (key := match[1].lower()) not in seen:
        seen.add(key)
        at = match.end()
        if key == b"rule":
            # With the data on the same line, the rule is one word. By itself it may have spaces.
            line = text[at : at + 1000].partition(b"\n")[0]
            rule = _RULE_BEFORE_DATA.match(line) or _RULE_ALONE.match(line)
            assert rule is not None
            notes.state_rule(at, rule[0])
            at += rule.end()
            continue
        value = (_NUMBER if key in size else _WORD).match(text, at)
        if value is None:
            found = excerpt(text[at : at + 41].partition(b"\n")[0])
            raise source.error(at, f"the header's {key.decode()} must be a whole number from 0, not {found}")
        if key in size:
            size[key] = source.integer(at, value[0])
        else:
            source.warn(at, "the header has fields besides x, y and rule, which were ignored")
        at = value.end()
    end = _HEADER_END.match(text, at)
    assert end is not None
    notes.read_lines(at, end.end())
    return size[b"x"], size[b"y"], end.end()


def _read_body(source: Source, notes: Notes, start: int, width: int, height: int) -> Tree:
    body = Scanner(source, start, notes.states())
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
    if another := _PATTERN_START.match(source.text, body.end + 1) or _PATTERN_LINE.search(
        source.text, body.end
    ):
        source.warn(another.start(), "a second pattern was ignored")
    else:
        for at, line in source.lines(body.end + 1):
            if line.startswith(b"#"):
                notes.read_comment(at, line)
    return body.paint(*notes.corner(width, height))


def write(document: Document, write: Write) -> None:
    x, y, width, height = measure.bounding_box(document.tree) or (0, 0, 0, 0)
    if x or y or document.generation or document.rule.grid:
        generation = f" Gen={document.generation}" if document.generation else ""
        write(f"#CXRLE Pos={x},{y}{generation}\n".encode())  # Golly heeds it only as the first line
    write(comment_lines(document, "#N", "#C"))
    write(f"x = {width}, y = {height}, rule = {document.rule}\n".encode())
    write_runs(document.tree, x, y, _LINE_WIDTH, write)
    write(b"\n")


def rle_body(tree: Tree) -> str:
    """The runs alone, on one line, from the bounding box's top-left."""
    x, y, _, _ = measure.bounding_box(tree) or (0, 0, 0, 0)
    text = io.BytesIO()
    write_runs(tree, x, y, 0, text.write)
    return text.getvalue().decode()
