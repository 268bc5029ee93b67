"""Tells the formats apart by their content."""

import re
from collections.abc import Callable
from typing import BinaryIO, TypeAlias

from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._formats import apgcode, headers, life106, macrocell, plaintext, rle
from hashlife._formats.decoding import plain_text
from hashlife._formats.document import Document
from hashlife._formats.limits import CELLS_IN_A_FILE, CellLimit
from hashlife._formats.notes import Notes
from hashlife._formats.scripts import refuse_includes, viewer_script_warning
from hashlife._formats.source import COMMENT_MARKS, Source, excerpt
from hashlife._formats.warning import warn
from hashlife._rule import Rule

Reader: TypeAlias = Callable[[Source, Notes, int], Tree]

_HTML = re.compile(rb"\s*+(?:<\?xml|<!--|<!doctype|<html|<head|<body)", re.IGNORECASE)
_ROWS_OF_NUMBERS = re.compile(rb"^(?:[ \t]*+-?\d[-\d, \t]++\n){2}", re.MULTILINE)
_READERS: dict[str | None, Reader] = {
    "rle": rle.read,
    "macrocell": macrocell.read,
    "life105": plaintext.read_life105,
    "life106": life106.read,
}


def read(
    content: str | bytes | BinaryIO,
    rule: str | Rule | None,
    label: str = "",
    cell_limit: CellLimit = CELLS_IN_A_FILE,
) -> Document:
    """Reads a pattern in any format. A given rule replaces the file's.

    The label, such as a file's name, begins each error and warning.
    """
    prefix = f"{label}: " if label else ""
    if rule is not None:
        Rule(rule)  # a bad one is no fault of the file's, so its error has no label
    try:
        source = Source(_with_header_on_its_own_line(plain_text(content)), cell_limit)
        document = _read_document(source, Notes(source, rule))
    except PatternError as error:
        raise PatternError(f"{prefix}{error}") from None
    for cause, at in source.warnings.items():
        warn(prefix + source.located(at, cause))
    return document


def _with_header_on_its_own_line(text: bytes) -> bytes:
    row = Source(text).find(headers.ROW_BEFORE_HEADER, b"#Ns")
    return b"%b\n%b" % (text[: row.end()], text[row.end() :]) if row else text


def _read_document(source: Source, notes: Notes) -> Document:
    if _HTML.match(source.text):
        raise PatternError("this is an HTML page, not a pattern")
    refuse_includes(source)
    script_warning = viewer_script_warning(source)
    try:
        document = notes.document(_read_cells(source, notes))
    except PatternError as error:
        if script_warning:  # the script may be all that there is
            raise PatternError(f"{error} ({source.located(*script_warning)})") from None
        raise
    if script_warning:
        source.warn(*script_warning)
    return document


def _read_cells(source: Source, notes: Notes) -> Tree:
    marked = _find_marked(source)
    if marked is None:
        return _read_unmarked(source, notes)
    start, reader = marked
    if (rows := plaintext.find(source, 0, start)) is not None:
        if source.text.lstrip().startswith(b"!") and (tree := plaintext.read(source, notes, rows)):
            source.ignore_second_pattern(start)
            return tree
        source.warn(rows, "pattern data above the header was ignored")
    elif numbers := _ROWS_OF_NUMBERS.search(source.text, 0, start):
        source.warn(numbers.start(), "pattern data above the header was ignored")
    notes.read_lines(0, start)
    return reader(source, notes, start)


def _find_marked(source: Source) -> tuple[int, Reader] | None:
    """The start and the reader of data that cannot be mistaken: it has a header, or RLE's `$` or `!`."""
    if header := source.find(headers.HEADER, headers.HEADER_MARKS):
        if header["mcell"]:
            raise source.error(header.start(), "MCell files are not supported: save the pattern as RLE")
        return header.start(), _READERS[header.lastgroup]
    header = source.find(headers.RLE_HEADER_AFTER_PROSE, b"=")
    if header or (b"=" in source.text and (header := headers.PARTIAL_RLE_HEADER.search(source.text))):
        return header.start(1), rle.read
    start = rle.find_bare(source)
    return None if start is None else (start, rle.read_bare)


def _read_unmarked(source: Source, notes: Notes) -> Tree:
    first = next(source.lines(), None)
    if first is None:
        raise PatternError("the text is empty")
    rows = plaintext.find(source, 0, len(source.text))
    if rows is not None and (tree := plaintext.read(source, notes, rows)) is not None:
        return tree
    from hashlife._formats import bracketed, delimited  # here, to keep start-up short

    for reader in (apgcode.read, life106.read_bare, bracketed.read, delimited.read, apgcode.read_address):
        if (tree := reader(source, notes)) is not None:
            return tree
    at, line = next(((at, line) for at, line in source.lines() if not line.startswith(COMMENT_MARKS)), first)
    if re.match(rb"https?://", line):
        raise source.error(at, f"no pattern found: {excerpt(line)} is an address, and nothing is downloaded")
    raise source.error(
        at,
        f"no pattern found: {excerpt(line)} is not RLE, plaintext, Life 1.0x, macrocell, an apgcode, "
        "a grid of 0 and 1 or a list of coordinates",
    )
