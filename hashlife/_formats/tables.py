"""Finds the cells in rows of numbers, which are either a grid of 0 and 1 or a list of coordinates."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from hashlife._cells import tree_of_cells
from hashlife._engine import algebra
from hashlife._engine.store import Tree
from hashlife._formats.canvas import Canvas
from hashlife._formats.limits import MAX_TABLE_BYTES, TOO_LARGE_A_TABLE
from hashlife._formats.notes import Notes
from hashlife._formats.source import Source, excerpt
from hashlife._support.numbers import MAX_DIGITS

Kind: TypeAlias = Literal["grid", "list"]

NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]*)?(?:e[-+]?[0-9]{1,3})?|true|false", re.IGNORECASE)
_STATES = {"": 0, ".": 0, "false": 0, "true": 1, "o": 1, "*": 1}
_AXES = {"x": "x", "col": "x", "column": "x", "c": "x", "j": "x", "y": "y", "row": "y", "r": "y", "i": "y"}
_AXIS_NAME = re.compile(
    r"(?:cell|pos|position)?[ _]?([a-z]+?)s?[ _-]?(?:coord|coordinate|pos|position|index)?s?"
)
_STATE_COLUMNS = {"alive", "live", "state", "value", "is_alive", "isalive"}
_INDEX_COLUMN = re.compile(r"|id|index|n|no|cell|unnamed: 0")
_FRAME_COLUMNS = {"generation", "gen", "t", "time", "step", "frame", "z", "pattern", "name"}
_AUTOMATIC_NAME = re.compile(r"[a-z]|(?:[a-z]|col|column)?[ _]?[0-9]+")
_JOINED = "the rows on both sides of a blank line or a comment were read as one pattern"


class Table(NamedTuple):
    rows: list[list[str]]
    places: Sequence[int]  # where each row is in the text
    names: Sequence[str] = ()  # of the columns
    kind: Kind | None = None  # if the file says


def check_size(source: Source) -> None:
    if len(source.text) > MAX_TABLE_BYTES:
        raise source.error(0, TOO_LARGE_A_TABLE)


def axes_in(names: Sequence[str]) -> tuple[int, int] | None:
    """Which columns hold x and y, if their names say so."""
    matches = (_AXIS_NAME.fullmatch(name.lower().partition("(")[0].strip(" '")) for name in names)
    axes = [match and _AXES.get(match[1]) for match in matches]
    # In a spreadsheet's A, B, C and so on, the letters name no axis.
    if len(names) > 8 or axes.count("x") != 1 or axes.count("y") != 1:
        return None
    return axes.index("x"), axes.index("y")


def read(source: Source, notes: Notes, table: Table) -> Tree:
    if not table.rows:
        return Tree()
    if axes := axes_in(table.names):
        return _read_list(source, notes, table, axes)
    if len(table.names) == 2 and not all(_AUTOMATIC_NAME.fullmatch(name.lower()) for name in table.names):
        shown = excerpt(",".join(table.names))
        raise source.error(table.places[0], f"a list of coordinates has the columns x and y, not {shown}")
    if len(table.rows) == 1 and len(table.rows[0]) > 2:
        table = _unflattened(source, table)
    if (table.kind or _kind_of(source, table)) == "grid":
        return _read_grid(source, notes, table)
    return _read_list(source, notes, table, (0, 1))


def _is_binary(table: Table) -> bool:
    return all(_value(word) in (0, 1) for row in table.rows for word in row)


def _kind_of(source: Source, table: Table) -> Kind:
    if len(table.rows[0]) != 2:
        return "grid"
    if not _is_binary(table):
        return "list"
    if not all(word[-1:].isdigit() or word.endswith(".") for row in table.rows for word in row):
        return "grid"
    # No program lists a cell twice.
    kind: Kind = "list" if len(set(map(tuple, table.rows))) == len(table.rows) else "grid"
    chosen = "coordinates" if kind == "list" else "a grid"
    source.warn(table.places[0], f"this could be a grid of 0 and 1 or coordinates, and was read as {chosen}")
    return kind


def _unflattened(source: Source, table: Table) -> Table:
    """A single row as pairs, if it is like the cell lists of Golly's scripts: x, y, x, y and so on."""
    row, at = table.rows[0], table.places[0]
    if len(row) % 2 or table.kind == "grid":
        return table
    if table.kind is None and _is_binary(table):
        source.warn(at, "this could be a grid of 0 and 1 or coordinates, and was read as a grid of one row")
        return table
    source.warn(at, "the numbers are not in pairs, and were read as x, y, x, y and so on")
    return Table([row[i : i + 2] for i in range(0, len(row), 2)], [at] * (len(row) // 2), kind="list")


def _live_rows(source: Source, notes: Notes, table: Table, axes: tuple[int, int]) -> Table:
    """The rows that stand for live cells, going by the columns besides x and y."""
    rows = list(zip(table.rows, table.places, strict=True))
    for column, name in enumerate(name.lower() for name in table.names):
        if name in _STATE_COLUMNS:
            rows = [(row, at) for row, at in rows if _state(source, at, row[column])]
        elif name == "rule":
            for text, at in {row[column]: at for row, at in reversed(rows) if row[column]}.items():
                notes.stated_rule.state(at, text.encode(errors="replace"))
        elif name in _FRAME_COLUMNS:
            if other := next((at for row, at in rows if row[column] != rows[0][0][column]), None):
                source.ignore_second_pattern(other, source.end)
            rows = [(row, at) for row, at in rows if row[column] == rows[0][0][column]]
        elif column not in axes and not _INDEX_COLUMN.fullmatch(name):
            source.warn(table.places[0], f"the column {excerpt(name)} was ignored")
    return Table([row for row, _ in rows], [at for _, at in rows])


def _read_list(source: Source, notes: Notes, table: Table, axes: tuple[int, int]) -> Tree:
    _check_widths(source, table, len(table.names) or 2)
    if gaps := _gaps(source, table):
        source.warn(table.places[gaps[0]], _JOINED)
    if axes_in(table.names):
        table = _live_rows(source, notes, table, axes)
    cells = (
        [_coordinate(source, at, row[axis]) for axis in axes]
        for row, at in zip(table.rows, table.places, strict=True)
    )
    return algebra.shift(tree_of_cells(cells), *(notes.position or (0, 0)))


def _read_grid(source: Source, notes: Notes, table: Table) -> Tree:
    rows, canvas = table.rows[: _height_of_first_grid(source, table)], Canvas()
    for y, (row, at) in enumerate(zip(rows, table.places, strict=False)):
        symbols = {word: ".O"[_state(source, at, word)] for word in dict.fromkeys(row)}
        canvas.paint_row("".join(map(symbols.__getitem__, row)).encode(), 0, y)
        if len(row) != len(rows[0]):
            source.warn(at, "the grid's rows differ in length, so it may be damaged or cut short")
    return algebra.shift(canvas.finish(), *notes.corner(max(map(len, rows)), len(rows)))


def _height_of_first_grid(source: Source, table: Table) -> int:
    """How many rows the first grid has.

    A blank line ends it if the next block has the same height, as a run's generations do, or another width.
    """
    gaps, count = _gaps(source, table), len(table.rows)
    if gaps and gaps[0] > 1:
        height = gaps[0]
        if [*gaps, count][1] == 2 * height or len(table.rows[height]) != len(table.rows[0]):
            source.ignore_second_pattern(table.places[height], source.line_end(table.places[height - 1]))
            return height
    if 0 < len(gaps) < count - 1:
        source.warn(table.places[gaps[0]], _JOINED)
    return count


def _gaps(source: Source, table: Table) -> list[int]:
    """The numbers of the rows that have a blank line or a comment above them."""
    spans = enumerate(pairwise(table.places), 1)
    return [number for number, span in spans if source.text.count(b"\n", *span) > 1]


def _check_widths(source: Source, table: Table, width: int) -> None:
    for row, at in zip(table.rows, table.places, strict=True):
        if len(row) != width:
            shown = excerpt(",".join(row))
            raise source.error(at, f"expected {width} values for each cell of the list, not {shown}")


def _coordinate(source: Source, at: int, word: str) -> int:
    if word.lower() in _STATES or (number := _value(word)) is None:
        raise source.error(
            at, f"a coordinate is a whole number of up to {MAX_DIGITS:,} digits, not {excerpt(word)}"
        )
    return number


def _state(source: Source, at: int, word: str) -> int:
    if (state := _value(word)) is None or state not in (0, 1):
        raise source.error(
            at,
            f"a cell's state is 0 or 1, not {excerpt(word)} "
            "(a list of coordinates has two columns, or a header row that names x and y)",
        )
    return state


@lru_cache(maxsize=4096)
def _value(word: str) -> int | None:
    """The whole number that a word such as "-3", "1.0e+00" or "True" stands for."""
    if word.lower() in _STATES:
        return _STATES[word.lower()]
    if len(word) > MAX_DIGITS or not NUMBER.fullmatch(word):
        return None
    from decimal import Decimal

    number = Decimal(word)
    return int(number) if number == int(number) else None
