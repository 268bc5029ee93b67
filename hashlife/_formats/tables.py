"""Finds the cells in rows of numbers, which are either a grid of 0 and 1 or a list of coordinates."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from hashlife._cells import tree_of_cells
from hashlife._engine import algebra
from hashlife._engine.store import Tree
from hashlife._formats.canvas import Canvas
from hashlife._formats.notes import Notes
from hashlife._formats.source import Source, excerpt
from hashlife._support.numbers import MAX_DIGITS
from hashlife._support.regex import regex

Kind: TypeAlias = Literal["grid", "list"]

NUMBER = regex(r"[-+]?[0-9]++(?:\.[0-9]*+)?(?:[eE][-+]?[0-9]{1,3})?|(?i:true|false)")
FRAME_COLUMN = regex(r"(?i:generation|gen|t|time|step|frame|z|pattern|name)")  # it divides the rows
_STATES = {"": 0, ".": 0, "false": 0, "true": 1, "o": 1, "*": 1}
_AXES = {"x": "x", "col": "x", "column": "x", "c": "x", "j": "x", "y": "y", "row": "y", "r": "y", "i": "y"}
_AXIS_NAME = r"(?:cell|pos|position)?[ _]?([a-z]+?)s?[ _-]?(?:coord|coordinate|pos|position|index)?s?"
_STATE_COLUMNS = {"alive", "live", "state", "value", "is_alive", "isalive"}
_INDEX_COLUMNS = {"", "id", "index", "n", "no", "cell", "unnamed: 0"}
_AUTOMATIC_NAME = r"(?i)[a-z]|(?:[a-z]|col|column)?[ _]?[0-9]+"


class Table(NamedTuple):
    rows: list[tuple[int, list[str]]]  # each with its place in the text
    names: Sequence[str] = ()  # of the columns
    kind: Kind | None = None  # if the file says


@lru_cache(maxsize=64)
def axes_in(*names: str) -> tuple[int, int] | None:
    """Which columns hold x and y, if their names say so."""
    if len(names) > 8:  # in a spreadsheet's A, B, C and so on, the letters name no axis
        return None
    matches = (re.fullmatch(_AXIS_NAME, name.lower().partition("(")[0].strip(" '")) for name in names)
    axes = [match and _AXES.get(match[1]) for match in matches]
    return (axes.index("x"), axes.index("y")) if axes.count("x") == axes.count("y") == 1 else None


def read(source: Source, notes: Notes, table: Table) -> Tree:
    if not table.rows:
        return Tree()
    if axes_in(*table.names):
        return _read_list(source, notes, table)
    at, first = table.rows[0]
    if len(table.names) == 2 and not all(re.fullmatch(_AUTOMATIC_NAME, name) for name in table.names):
        shown = excerpt(",".join(table.names))
        raise source.error(at, f"a list of coordinates has the columns x and y, not {shown}")
    if (table.kind or _kind_of(source, table)) == "grid":
        return _read_grid(source, notes, table)
    if len(table.rows) == 1 and len(first) > 2 and len(first) % 2 == 0:  # as Golly's scripts list cells
        source.warn(at, "the numbers are not in pairs, and were read as x, y, x, y and so on")
        return _read_list(source, notes, Table([(at, first[i : i + 2]) for i in range(0, len(first), 2)]))
    return _read_list(source, notes, Table(table.rows))


def _kind_of(source: Source, table: Table) -> Kind:
    at, first = table.rows[0]
    if len(first) != 2 and (len(table.rows) > 1 or len(first) % 2):
        return "grid"
    words = {word for _, row in table.rows for word in row}
    if any(whole_number(word) not in (0, 1) for word in words):
        return "list"
    if any(word.lower() in _STATES for word in words):
        return "grid"
    # No program lists a cell twice.
    is_list = len(first) == 2 and len({tuple(row) for _, row in table.rows}) == len(table.rows)
    chosen = "coordinates" if is_list else "a grid" if len(first) == 2 else "a grid of one row"
    source.warn(at, f"this could be a grid of 0 and 1 or coordinates, and was read as {chosen}")
    return "list" if is_list else "grid"


def _read_list(source: Source, notes: Notes, table: Table) -> Tree:
    rows, axes, width = table.rows, axes_in(*table.names) or (0, 1), len(table.names) or 2
    for at, row in rows:
        if len(row) != width:
            shown = excerpt(",".join(row))
            raise source.error(at, f"expected {width} values for each cell of the list, not {shown}")
    for column, name in enumerate(name.lower() for name in table.names):
        if name in _STATE_COLUMNS:
            rows = [(at, row) for at, row in rows if _state(source, at, row[column])]
        elif name == "rule":
            for text, at in {row[column]: at for at, row in reversed(table.rows) if row[column]}.items():
                notes.stated_rule.state(at, text.encode(errors="replace"))
        elif column not in axes and name not in _INDEX_COLUMNS and not FRAME_COLUMN.fullmatch(name):
            source.warn(table.rows[0][0], f"the column {excerpt(name)} was ignored")
        elif FRAME_COLUMN.fullmatch(name) and len({row[column] for _, row in table.rows}) > 1:
            raise source.error(table.rows[0][0], f"the column {excerpt(name)} does not divide every row")
    cells = ([_coordinate(source, at, row[axis]) for axis in axes] for at, row in rows)
    return algebra.shift(tree_of_cells(cells), *(notes.position or (0, 0)))


def _read_grid(source: Source, notes: Notes, table: Table) -> Tree:
    canvas, widths = Canvas(), [len(row) for _, row in table.rows]
    for y, (at, row) in enumerate(table.rows):
        symbols = {word: ".O"[_state(source, at, word)] for word in dict.fromkeys(row)}
        canvas.paint_row("".join(map(symbols.__getitem__, row)).encode(), 0, y)
        if len(row) != widths[0]:
            source.warn(at, "the grid's rows differ in length, so it may be damaged or cut short")
    return algebra.shift(canvas.finish(), *notes.corner(max(widths), len(widths)))


def _coordinate(source: Source, at: int, word: str) -> int:
    if word.lower() in _STATES or (number := whole_number(word)) is None:
        shown = excerpt(word)
        raise source.error(at, f"a coordinate is a whole number of up to {MAX_DIGITS:,} digits, not {shown}")
    return number


def _state(source: Source, at: int, word: str) -> int:
    if (state := whole_number(word)) is None or state not in (0, 1):
        advice = "a list of coordinates has two columns, or a header row that names x and y"
        raise source.error(at, f"a cell's state is 0 or 1, not {excerpt(word)} ({advice})")
    return state


@lru_cache(maxsize=4096)
def whole_number(word: str) -> int | None:
    """The whole number that a word such as "-3", "1.0e+00" or "True" stands for."""
    if word.lower() in _STATES or len(word) > MAX_DIGITS or not NUMBER.fullmatch(word):
        return _STATES.get(word.lower())
    from decimal import Decimal

    number = Decimal(word)
    return int(number) if number == int(number) else None
