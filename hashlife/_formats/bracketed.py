"""Reads a table in brackets: JSON, or a list, set or array as Python, numpy and the like print it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._formats import tables
from hashlife._formats.limits import MAX_TABLE_BYTES, TOO_LARGE_A_TABLE
from hashlife._formats.notes import Notes
from hashlife._formats.source import COMMENT_MARKS, Source, Syntax, excerpt
from hashlife._support.regex import regex

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_TOKEN = (
    r"dtype=[\w.']++|shape=\([\d, ]*+\)|#.*+|(?:np|numpy)\.\w++\((?P<scalar>[-+\w.]++)\)"
    rf"|(?P<object>\{{(?=\s*+(?:{_STRING}|\w++)\s*+:))|(?P<list>[\w.]++\(|[\[({{])|(?P<closing>[\])}}])"
    r"""|(?P<json>"(?:[^"\\\n]|\\.)*+"|:|-?[1-9][0-9]{0,99}+(?![\w.]))|'(?P<string>[^'\n]*+)'"""
    r"|(?P<word>[-+\w.]++|[^\s,])"
)
_CELL_KEYS: dict[str, tables.Kind | None] = {
    **dict.fromkeys(["coordinates", "coords", "points", "positions", "alive", "live"], "list"),
    **dict.fromkeys(["alivecells", "livecells", "livingcells"], "list"),
    **dict.fromkeys(["grid", "board", "matrix", "rows"], "grid"),
    **dict.fromkeys(["cells", "pattern", "data", "state", "world"], None),
}
_RULE_KEY = regex(r"rule|birth|born|surviv|^[bs]$")
_UNUSED_KEYS = {"width", "height", "rows", "cols", "columns", "size", "population", "description", "author"}
_LIST_OF_LISTS = rb"""[\[(]\s*+(?:[\[({]\s*+[\[("']|\{[^{}]*[\[({])"""
_MAY_HOLD_SEVERAL = rb"%b|\b%b\W{0,9}:" % (_LIST_OF_LISTS, tables.FRAME_COLUMN.pattern.encode())
_SYNTAX = Syntax("a list of numbers in brackets", re.compile(rb"[\[({]*-?\d+[, ]+-?\d[-\d, \])}]*$").match)
_DEEPEST = 50


def read(source: Source, notes: Notes, start: int, end: int) -> Tree:
    source.skip_prose_before(start, Syntax(_SYNTAX.description, lambda line: False))
    source.skip_prose_after(source.line_end(end), _SYNTAX)
    notes.read_lines(0, start, COMMENT_MARKS)
    try:
        details, key, cells = next(_patterns(_value(source.text[start:end]), {}))
        table = _table(cells, _CELL_KEYS[key], _word(details.get("width")), start)
    except PatternError as error:
        raise source.error(start, str(error)) from None
    for key, word in zip(details, map(_word, details.values()), strict=True):
        text = word.encode(errors="replace")
        if word in ("null", "None") or key in _UNUSED_KEYS:
            continue
        if key in ("rule", "rules", "rulestring"):
            notes.stated_rule.state(start, text, in_header=True)
        elif _RULE_KEY.search(key):
            notes.stated_rule.state(start, key.encode(errors="replace") + b" " + text)
        elif key == "name":
            notes.name = text.decode()
        elif key == "generation":
            number = tables.whole_number(word) if word[:1].isdigit() else None
            notes.read_generation(start, text if number is None else b"%d" % number)
        else:
            source.warn(start, f"the key {excerpt(key)} was ignored")
    return tables.read(source, notes, table)


def frames(text: bytes, start: int, end: int) -> list[tuple[int, bytes]]:
    """The place and the JSON of each pattern, if the brackets hold a list of them."""
    found = []
    if re.compile(_MAY_HOLD_SEVERAL).search(text, start, end):
        with suppress(PatternError):  # reading gives the cause
            for details, key, cells in _patterns(_value(text[start:end]), {}):
                found.append((start, json.dumps(details | {key: cells}).encode()))
    return found


def _value(printed: bytes) -> Any:
    """What the brackets hold, by way of JSON. A number with a point stays text, so that none is rounded."""
    if len(printed) > MAX_TABLE_BYTES:
        raise PatternError(TOO_LARGE_A_TABLE)
    pieces, closings = ["["], ["]"]
    for token in re.finditer(_TOKEN, printed.decode(errors="replace")):
        kind, word = token.lastgroup, token[token.lastgroup or 0]
        if kind not in (None, "closing") and word not in (":", ";") and pieces[-1][-1] not in "[{:":
            pieces.append(",")
        if kind in ("object", "list"):
            pieces.append("{" if kind == "object" else "[")
            closings.append("}" if kind == "object" else "]")
        elif kind == "closing" and closings:
            pieces.append(closings.pop())
        elif token[0] == "...":
            raise PatternError("'...' stands for rows or cells that were left out in printing")
        elif kind:  # MATLAB ends a row with a semicolon
            pieces.append(word if kind == "json" else "],[" if token[0] == ";" else json.dumps(word))
        if len(closings) > _DEEPEST + 1:
            raise PatternError(f"brackets are nested too deeply: the limit is {_DEEPEST}")
    try:
        values = json.loads("".join(pieces) + "]")
    except ValueError:
        cause = "are never closed, so the file is cut short" if closings[1:] else "hold no valid JSON or list"
        raise PatternError(f"the brackets {cause}") from None
    return values[0] if len(values) == 1 and not _is_record(values[0]) else values


def _patterns(value: Any, details: dict[str, Any], key: str = "cells") -> Iterator[tuple[Any, str, Any]]:
    """Each pattern's details, which it shares with the objects around it, the key of its rows, and those."""
    if isinstance(value, dict):
        fields = {re.sub(r"[-_ ]", "", name.lower()): each for name, each in value.items()}
        lists = [n for n in fields if isinstance(fields[n], list | dict) and not _RULE_KEY.search(n)]
        names = [name for name in _CELL_KEYS if name in lists][:1] or [
            n for n in lists if _has_rows(fields[n])
        ]
        if tables.axes_in(*lists):  # such as {"x": [1, 2], "y": [0, 1]}
            columns = [
                [*each.values()] if isinstance(each, dict) else each for each in map(fields.pop, lists)
            ]
            if len(set(map(len, columns))) > 1:
                raise PatternError("the lists of x and y differ in length")
            value = [dict(zip(lists, row, strict=True)) for row in zip(*columns, strict=True)]
        elif len(names) == 1:
            value, key = fields.pop(names[0]), names[0] if _CELL_KEYS.get(names[0]) else key
        else:
            raise PatternError(f"no pattern found: none of {excerpt(', '.join(value))} is 'cells' or 'grid'")
        yield from _patterns(value, details | fields, key)
    elif value and all(map(_is_record, value)):
        dividing, groups = list(filter(tables.FRAME_COLUMN.fullmatch, value[0])), dict[str, list[Any]]()
        for record in value:
            groups.setdefault(str([record.get(name) for name in dividing]), []).append(record)
        yield from ((details, key, records) for records in groups.values())
    elif value and (_has_rows(value[0]) or (isinstance(value[0], dict) and not _is_record(value[0]))):
        for number, each in enumerate(value):
            try:
                yield from _patterns(each if isinstance(each, list | dict) else [each], details, key)
            except PatternError:
                if not number:
                    raise
                yield details, key, [each]  # it is refused in its turn, and hides no other
    else:
        yield details, key, value


def _table(items: list[Any], kind: tables.Kind | None, width: str, at: int) -> tables.Table:
    names = list(items[0]) if items and isinstance(items[0], dict) else []
    if _are_drawn_rows(items) and kind != "list":
        widest = max(map(len, items)) if "." in "".join(items) else 0  # as in plaintext
        items, kind = [list(row.ljust(widest, ".")) for row in items], "grid"
    items = [item.split(",") if isinstance(item, str) and "," in item else item for item in items]
    if items and not any(isinstance(item, list | dict) for item in items):
        step = max(tables.whole_number(width) or 0, 0)
        if step and kind != "list" and all(tables.whole_number(_word(item)) in (0, 1) for item in items):
            kind = "grid"
        else:
            step = len(items)
        items = [items[i : i + step] for i in range(0, len(items), step)]
    for item in items:
        if not isinstance(item, dict if names else list):
            raise PatternError(f"expected a row or a cell like the first, not {excerpt(_word(item))}")
    rows = [(at, [_word(each).strip() for each in (map(row.get, names) if names else row)]) for row in items]
    return tables.Table(rows if any(items) else [], names, kind)


def _is_record(item: Any) -> bool:
    """Whether this is one cell, such as {"x": 1, "y": 0}."""
    is_flat = isinstance(item, dict) and not any(isinstance(each, list | dict) for each in item.values())
    return is_flat and tables.axes_in(*item) is not None


def _has_rows(item: Any) -> bool:
    first = item[0] if isinstance(item, list) and item else 0
    return isinstance(first, list | dict) or "," in _word(first) or _are_drawn_rows(item)


def _are_drawn_rows(item: Any) -> bool:
    rows = item if isinstance(item, list) and item else [0]
    return all(isinstance(row, str) and re.fullmatch(r"[01]{2,}|[.O*]+", row) for row in rows)


def _word(value: Any) -> str:
    return str(value) if isinstance(value, str | int) else json.dumps(value)
