"""Finds the data that cannot be mistaken, for it has a header, an apgcode's prefix, or RLE's `$` or `!`."""

import re

from hashlife._formats import apgcode, headers, rle
from hashlife._formats.source import FENCES, end_of, line_end, next_line
from hashlife._support.regex import regex

_BULLET = regex(  # or the count or the row's number before a code
    rb"""(?:\d{1,9}[.)]|[-*])[ \t]++(?=[\dbo$]++!|x[spq]\d++_)"""
    rb"""|(?:"?\d++"?[,;\t ]|")[," \t]*+(?=x[spq]\d++_)"""
)
_LOOK_AHEAD = 300  # characters below a line
_FIRST_RUNS = regex(
    rb"(?![.O]++[ \t]*+$|\d++\.$|0|\d\d++\s++\d\d|\d++[ \t]++\d)"  # which begin a drawing, prose or a table
    rb"[0-9boxyABO.$ \t]++[\dboxyABO.$\s]{0,%d}" % _LOOK_AHEAD,
    re.MULTILINE,
)
_ONE_ROW = regex(rb"[\db\s]*+o[\dbo\s]*+|\d+[AO]|\d*b")
_DAMAGED_RUNS = regex(  # no two slips come together
    rb"(?=.*(?:\d[bo]|[bo][\d$]))(?:[\dbo$]{2,}+[^\s,;:=]?|[\dbo$]?[^\s,;:=](?=[\dbo$]{2}))++!?"
)
_RUN_CHARACTERS = regex(rb"[0-9bo$.A-Xp-y \t\n\f\v]*+")
_BEFORE_THE_END = regex(rb"[^!#\n]*+")
_ANOTHER_AFTER_THE_END = regex(  # where files or lines were joined
    rb"[ \t,;]*+(?:#[A-Z]|x\s*=|[\dbo$\n]*+!(?<![ \n]!)|[\dbo$]++\n\s*+[\dbo$!]|!Name:|\[M2\]|x[spq]\d++_)"
)
_WHOLE_LINES = regex(rb"(?:\s*+[\dbo][\dbo$]*+(?<=[bo])[ \t]*+$)++", re.MULTILINE)
_REST_OF_A_CODE = regex(rb"\n[ \t]*+(?![01]++\n[01]++$)((?=.*\d)[0-9a-z]++|[a-z]{1,2})[ \t]*+$", re.MULTILINE)
_LEAST_WRAPPED_CODE = 20  # columns
_LONGEST_RUN = 5  # characters, by which the lines of wrapped RLE differ in length
_FAR_ENOUGH = 1 << 16  # bytes, beyond which a line is judged without the rest


def marked_at(text: bytes, at: int, line: bytes, takes_any: bool = False) -> tuple[str, int] | None:
    """The format and the start of such data on the line that starts here."""
    if header := headers.HEADER.match(text, at):
        return str(header.lastgroup), at
    if line.startswith((b"#", b"!")):
        return None
    if bullet := _BULLET.match(line):
        at, line = at + bullet.end(), line[bullet.end() :]
    if b"_" in line and (apgcode.CODE_LINE.match(text, at) or apgcode.ADDRESS_LINE.match(text, at)):
        return "apgcode", at
    if _begins_runs(text, at, line, takes_any):
        return "runs", at
    if rle.SHIP_ROW.match(line):
        return "5s", at
    if b"=" in line and headers.PARTIAL_RLE_HEADER.match(text, at, at + _FAR_ENOUGH):
        return "rle", at
    if text.find(b"=", at, at + _FAR_ENOUGH) >= 0:
        header = headers.RLE_HEADER_AFTER_PROSE.match(text, at, at + _FAR_ENOUGH)
        return ("rle", header.start(1)) if header else None
    return None


def _begins_runs(text: bytes, at: int, line: bytes, takes_any: bool) -> bool:
    """Whether RLE with no header starts here. Its first `$` or `!` may be some lines further down."""
    if not (found := _FIRST_RUNS.match(text, at)):
        return bool(_DAMAGED_RUNS.fullmatch(line) and not line.isdigit())
    runs, after = found[0], text[found.end() : found.end() + 1]
    if b"\n" not in runs and after not in (b"", b"!"):
        return bool((b"$" in runs and rle.LIKE_RUNS.match(runs[:200])) or _DAMAGED_RUNS.fullmatch(line))
    is_closed = after == b"!" and not headers.TITLE.match(text[found.end() : found.end() + 100])
    is_short = line.isdigit() and len(next_line(text, at + len(line))[1]) > len(line)
    if is_short and not text.endswith(b"!", 0, at):
        return False  # a count that was wrapped would fill its line
    if (line.isdigit() or not line.strip(b"o")) and (gap := re.search(rb"\n\s*\n", runs)):
        runs, is_closed = runs[: gap.start()], False  # it may as well be a number or a drawing
    elif after not in (b"", b"!") and not _RUN_CHARACTERS.fullmatch(after):
        runs = runs.rpartition(b"\n")[0]  # the last line is something else
    if b"$" in runs:
        return takes_any or bool(re.search(rb"[boAB]|\dO", runs))
    return bool(_ONE_ROW.fullmatch(runs) and (is_closed or (len(runs) > _LOOK_AHEAD and b"b" in runs)))


def end_of_runs(text: bytes, start: int, has_data: bool) -> int:
    """RLE goes on to its `!`, however it is wrapped, unless something else plainly begins first."""
    at = end = start
    while True:
        stop = end_of(_RUN_CHARACTERS, text, at)
        line_start = stop if stop == len(text) else text.rfind(b"\n", at, stop) + 1
        if data_end := _trimmed(text, at, line_start):
            end, has_data = data_end, True
        if stop == len(text):
            return end
        if line_start:
            at, line = next_line(text, line_start)
            if _interrupts_runs(text, at, line, end, has_data):
                return end
            if line.startswith(b"#"):
                at = line_end(text, at)
                continue
        stop = end_of(_BEFORE_THE_END, text, stop)
        if text.startswith(b"!", stop):
            another = (
                _ANOTHER_AFTER_THE_END.match(text, stop + 1) if text[stop + 1 : stop + 2] != b"\n" else None
            )
            return end_of(re.compile(b"[,;]?"), text, stop + 1) if another else line_end(text, stop)
        has_data = has_data or text.find(b"$", at, stop) >= 0
        at = end = line_end(text, stop)


def _trimmed(text: bytes, start: int, end: int) -> int:
    """Where this part of the text ends without its last spaces, or 0 if it is blank."""
    while end > start and text[end - 1] in b" \t\n\f\v":
        end -= 1
    return end if end > start else 0


def _interrupts_runs(text: bytes, at: int, line: bytes, end: int, has_data: bool) -> bool:
    if line.startswith(FENCES) or (headers.TITLE.match(line) and (has_data or line.startswith(b"!"))):
        return True
    if _RUN_CHARACTERS.fullmatch(line.partition(b"!")[0]):
        return False
    if marked := marked_at(text, at, line):
        is_repeated_header = marked[0] == "rle" and not has_data and text.find(b"#N", end, at) < 0
        return marked[0] != "runs" and not is_repeated_header
    return has_data and not line.startswith(b"#") and text.count(b"\n", end, at) > 1


def whole_lines(text: bytes, start: int, end: int, is_whole: bool) -> list[tuple[int, int]]:
    """The lines of runs that have no `!`, if each is a pattern: they are too uneven to have been wrapped."""
    if text[end - 1] not in b"bo" or not _WHOLE_LINES.fullmatch(text, start, end):
        return []
    if not is_whole and end - start < _FAR_ENOUGH and not next_line(text, end)[1]:
        return []  # the `!` may be still to come
    lines = [line.span() for line in re.compile(rb"\S+").finditer(text, start, end)]
    lengths = [end - start for start, end in lines]
    return lines if len(lines) > 1 and min(lengths[:-1]) + _LONGEST_RUN <= max(lengths) else []


def end_of_code(text: bytes, start: int) -> int:
    """An apgcode that fills its line may have been wrapped."""
    if not (found := apgcode.CODE_LINE.match(text, start)):
        return line_end(text, start)
    end, width = found.end(), len(found["code"])
    is_full = width >= _LEAST_WRAPPED_CODE and found[0].rstrip() == found["code"]
    while is_full and (rest := _REST_OF_A_CODE.match(text, end)) and len(rest[1]) <= width:
        if _begins_runs(text, rest.start(1), rest[1], takes_any=False):
            break
        end, is_full = rest.end(), len(rest[1]) == width
    return end
