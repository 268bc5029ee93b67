"""Reads a table in brackets: JSON, or a list, set or array as Python, numpy and the like print it."""

import json
import re
from typing import Any

from hashlife._engine.store import Tree
from hashlife._formats import tables
from hashlife._formats.json_tables import JsonTables, are_drawn_rows
from hashlife._formats.notes import Notes
from hashlife._formats.source import COMMENT_MARKS, Source, Syntax

_OPENING = rb"(?:[\w.]++\(|[\[({])"  # with any name before it, as in array(
_START = re.compile(
    rb"""^[ \t]*+(?:\w[\w \[\].]{0,40}[=:][ \t]*+)?(%b)(?:%b|\s){0,400}+(?:[-+\d"'\]]|true|false|\w++:)"""
    % (_OPENING, _OPENING),
    re.IGNORECASE | re.MULTILINE,
)
_STRING = rb""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_TOKEN = re.compile(
    rb"dtype=[\w.']++|shape=\([\d, ]*+\)|\#.*+"  # these say nothing about the cells
    rb"|(?:np|numpy)\.\w++\((?P<scalar>[-+\w.]++)\)"
    rb"|(?P<object>\{(?=\s*+(?:%b|\w++)\s*+:))|(?P<opening>%b)|(?P<closing>[\])}])"
    rb"|(?P<string>%b)|(?P<colon>:)|(?P<semicolon>;)|(?P<word>[-+\w.]++|[^\s,])"
    % (_STRING, _OPENING, _STRING)
)
_LINE_END = re.compile(rb"[ \t,;]*+(?:#.*+)?$", re.MULTILINE)
_SEPARATOR = re.compile(rb"(?:[\s,;]|#.*+)*+")
_LIKE_ROW = re.compile(rb"[\[({]*-?\d+[, ]+-?\d[-\d, ]*[\])}, ]*$")
_DESCRIPTION = "a list of numbers in brackets"
_FEWEST_NUMBERS_IN_PROSE = 6
_DEEPEST = 50


def read(source: Source, notes: Notes) -> Tree | None:
    """The first table's cells, or None if there is no table."""
    end = 0
    while found := _START.search(source.text, end):
        tables.check_size(source)
        start = found.start(1)
        as_json, places, end = _as_json(source, start, found[1])
        if not _LINE_END.match(source.text, end):
            continue
        try:
            values = json.loads(as_json)
        except ValueError:
            raise source.error(start, "the brackets hold neither a list of numbers nor valid JSON") from None
        end = source.line_end(end)
        if _is_aside(values) and source.has_prose_around(found.start(), end):
            continue
        source.skip_prose_after(end, Syntax(_DESCRIPTION, _LIKE_ROW.match, _START.match))
        source.skip_prose_before(start, Syntax(_DESCRIPTION, lambda line: False))
        notes.read_lines(0, found.start(), COMMENT_MARKS)
        return tables.read(source, notes, JsonTables(source, notes, start).table_of(values, places))
    return None


def _is_aside(values: list[Any]) -> bool:
    """Whether these may be the brackets of a sentence, such as "(1971)", "[3, 4]" or "(5 cells in all)"."""
    words = values[0]
    if len(values) > 1 or isinstance(words, dict) or not all(isinstance(word, str) for word in words):
        return False
    if len(words) > 1 and are_drawn_rows(words):
        return False
    return len(words) < _FEWEST_NUMBERS_IN_PROSE or not all(map(tables.NUMBER.fullmatch, words))


def _as_json(source: Source, start: int, opening: bytes) -> tuple[bytes, list[int], int]:
    """The values that follow one another from here, as a JSON list of strings; where each is; their end."""
    text, places = source.text, []
    closings: list[bytes] = []
    result = bytearray(b"[")
    for token in _TOKEN.finditer(text, start):
        kind = token.lastgroup
        if kind in ("object", "opening", "string", "word", "scalar") and result[-1] not in b"[{:":
            result += b","
        if kind in ("object", "opening"):
            if not closings:
                places.append(token.start())
            result += b"{" if kind == "object" else b"["
            closings.append(b"}" if kind == "object" else b"]")
            if len(closings) > _DEEPEST:
                raise source.error(token.start(), f"brackets are nested too deeply: the limit is {_DEEPEST}")
        elif kind == "closing":
            result += closings.pop()
            following = None if closings else _SEPARATOR.match(text, token.end())
            if following and not text.startswith(opening, following.end()):
                return bytes(result + b"]"), places, token.end()
        elif kind == "semicolon" and closings:  # MATLAB ends a row with it
            result += b"],["
            places += [token.start()] * (len(closings) == 1)
        elif kind == "colon":
            result += b":"
        elif token[0] == b"...":
            raise source.error(token.start(), "'...' stands for rows or cells that were left out in printing")
        elif kind in ("string", "word", "scalar"):
            word = token[kind] if kind != "string" else token[0][1:-1]
            is_json = token[0].startswith(b'"') and kind == "string"
            result += token[0] if is_json else json.dumps(word.decode(errors="replace")).encode()
    raise source.error(start, "a bracket is never closed, so the file is cut short")
