"""Tells the formats apart by their content."""

import re
from typing import BinaryIO

from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._formats import apgcode, life106, macrocell, plaintext, rle
from hashlife._formats.decoding import plain_text
from hashlife._formats.document import Document
from hashlife._formats.notes import Notes
from hashlife._formats.source import Source, excerpt
from hashlife._formats.warning import warn
from hashlife._rule import Rule

_FLAGS = re.IGNORECASE | re.MULTILINE
_HTML = re.compile(rb"\s*+(?:<\?xml|<!--|<!doctype|<html|<head|<body)", re.IGNORECASE)
_HEADER = re.compile(
    rb"^[ \t]*+(?:(?P<macrocell>\[M2\].*)|(?P<life105>#[ \t]?Life[ \t]*1\.05\b.*)"
    rb"|(?P<life106>#[ \t]?Life[ \t]*1\.06\b.*)|(?P<mcell>#MCell)|(?P<rle>%b))" % rle.SIZE,
    _FLAGS,
)
_PARTIAL_RLE_HEADER = re.compile(rb"^[ \t]*+(?:x|y|rule)[ \t]*+=", _FLAGS)
_RLE_HEADER_AFTER_PROSE = re.compile(rb"^(?![ \t]*+[#!]).*?\b(%b)" % rle.SIZE, _FLAGS)
_READERS = {"macrocell": macrocell.read, "life105": plaintext.read_life105, "life106": life106.read}


def read(content: str | bytes | BinaryIO, rule: Rule | None, label: str = "") -> Document:
    """Reads a pattern in any format. A given rule replaces the file's.

    The label, such as a file's name, begins each error and warning.
    """
    prefix = f"{label}: " if label else ""
    try:
        source = Source(plain_text(content))
        notes = Notes(source, rule)
        document = notes.document(_read_cells(source, notes))
    except PatternError as error:
        raise PatternError(f"{prefix}{error}") from None
    for cause, at in source.warnings.items():
        warn(prefix + source.located(at, cause))
    return document


def _read_cells(source: Source, notes: Notes) -> Tree:
    if _HTML.match(source.text):
        raise PatternError("this is an HTML page, not a pattern")
    header = _HEADER.search(source.text)
    if header is None:
        return _read_without_header(source, notes)
    if header["mcell"]:
        raise source.error(header.start(), "MCell files are not supported: save the pattern as RLE")
    if header["rle"]:
        return rle.read(source, notes, header.start())
    return _READERS[header.lastgroup or ""](source, notes, header.end())


def _read_without_header(source: Source, notes: Notes) -> Tree:
    first = next(source.lines(), None)
    if first is None:
        raise PatternError("the text is empty")
    if header := _RLE_HEADER_AFTER_PROSE.search(source.text):
        return rle.read(source, notes, header.start(1))
    if header := _PARTIAL_RLE_HEADER.search(source.text):
        return rle.read(source, notes, header.start())
    if (start := rle.find_bare(source)) is not None:
        return rle.read_bare(source, notes, start)
    start = plaintext.find(source)
    if start is not None and (tree := plaintext.read(source, notes, start)) is not None:
        return tree
    if code := apgcode.find(source):
        return apgcode.read(source, notes, code)
    if life106.is_bare(source):
        source.warn(first[0], "there is no header, so the numbers were read as Life 1.06")
        return life106.read(source, notes, first[0])
    at, line = next(((at, line) for at, line in source.lines() if not line.startswith((b"#", b"!"))), first)
    raise source.error(
        at,
        f"no pattern found: {excerpt(line)} is not RLE, plaintext, Life 1.0x, macrocell or an apgcode",
    )
