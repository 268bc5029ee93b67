"""Reads a table with a row on each line: CSV, a spreadsheet's cells, or numbers between spaces."""

import csv
import re

from hashlife._engine.store import Tree
from hashlife._formats import tables
from hashlife._formats.notes import Notes
from hashlife._formats.source import COMMENT_MARKS, Source, Syntax, excerpt

_LINE = re.compile(rb"^(?![ |:]*-[- |:]*$).+", re.MULTILINE)  # but for the rule in a Markdown table
_UNSEPARATED_CELLS = re.compile(r"[01]{2,}")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),00?(?![0-9])")
_LIKE_ROW = re.compile(
    rb"[01]\w?[01]\w*$|\w?[01]{2}\w?$"  # digits with a slip among them
    rb"|(?=\S*\d)\S{0,3}[,;]\S*$"  # short fields
    rb"|\S+ -?\d+(?:[,;]-?\d+)+$"  # a word before the first field
    rb'|"?[-+]?\d[\w.]*"?(?: *[,;\t] *| +)"?(?:[-+]?\d|\w?$)'  # two numbers, or one and a half
)
_SPREADSHEET_ERROR = re.compile(rb"^#(?:DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!)[,;\t].*", re.MULTILINE)
_DESCRIPTION = "a row of numbers"


def read(source: Source, notes: Notes) -> Tree | None:
    """The first table's cells, or None if there is no table."""
    if not (found := _find(source)):
        return None
    tables.check_size(source)
    if row := source.find(_SPREADSHEET_ERROR, b"#"):  # it would pass for a comment
        raise source.error(row.start(), f"expected {_DESCRIPTION}, not {excerpt(row[0])}")
    start, first_row, names = found
    rows, places, end = [], [], len(source.text)
    for line in _LINE.finditer(source.text, first_row):
        if line[0].lstrip().startswith(COMMENT_MARKS) or not (fields := _fields(line[0])):
            continue
        if fields == names:
            source.ignore_second_pattern(line.start())
            break
        if not (_is_numbers(fields) or _fits(fields, names)) or _is_sentence_end(fields):
            end = line.start()
            break
        rows.append(fields)
        places.append(line.start())
    syntax = Syntax(_DESCRIPTION, _LIKE_ROW.match, lambda line: _begins(_fields(line)))
    source.skip_prose_before(start, syntax)
    source.skip_prose_after(end, syntax)
    notes.read_lines(0, start, COMMENT_MARKS)
    return tables.read(source, notes, _without_labels(_without_margins(tables.Table(rows, places, names))))


def _find(source: Source) -> tuple[int, int, list[str]] | None:
    """Where the table starts, where its first row does, and the names in its header row."""
    above = None
    for line in _LINE.finditer(source.text):
        fields = [] if line[0].lstrip().startswith(COMMENT_MARKS) else _fields(line[0])
        if above and len(fields) > 1 and any(map(tables.NUMBER.fullmatch, fields)):
            names = _fields(above[0].lstrip(b" #"))
            is_csv = re.search(rb"[,;|]", above[0]) and not above[0].lstrip().startswith(COMMENT_MARKS)
            if _fits(fields, names) or (
                is_csv and _begins(fields) and len(names) == len(fields) and _is_header(names)
            ):
                return above.start(), line.start(), names
        if _begins(fields) and not _is_alone_in_prose(source, line.start(), line.end()):
            return line.start(), line.start(), []
        above = line if line[0].strip(b" \t,;") else above
    return None


def _is_alone_in_prose(source: Source, start: int, end: int) -> bool:
    below = next((line for _, line in source.lines(end) if not line.startswith(COMMENT_MARKS)), b"")
    goes_on = below and (_is_numbers(_fields(below)) or _LIKE_ROW.match(below[:200]))
    return not goes_on and source.has_prose_around(start, end)


def _is_header(names: list[str]) -> bool:
    """Whether each column has a name, as it has not under a title or a damaged row."""
    return all(names[1:]) and not any(map(tables.NUMBER.fullmatch, names))


def _fields(line: bytes) -> list[str]:
    text = line.decode(errors="replace").strip(" ")
    delimiter = next((mark for mark in ";|,\t" if mark in text.strip()), None)
    if delimiter is None:  # but tabs around a lone 1 are a spreadsheet's empty cells
        return text.split("\t") if text.strip("\t") == "1" else text.replace('"', "").split()
    if delimiter == ";":
        text = _DECIMAL_COMMA.sub("", text)
    if delimiter == "|":
        text = text.strip().strip("|")
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [text]
    return [field.strip() for field in fields]


def _is_numbers(fields: list[str]) -> bool:
    return all(tables.NUMBER.fullmatch(field) for field in set(fields) if field)


def _is_sentence_end(fields: list[str]) -> bool:
    return len(fields) == 1 and fields[0].endswith(".")


def _begins(fields: list[str]) -> bool:
    """Whether a table can begin with this row. A lone number is more likely to be prose."""
    if len(fields) == 1:
        return bool(_UNSEPARATED_CELLS.fullmatch(fields[0]))
    return any(fields) and _is_numbers(fields)


def _fits(fields: list[str], names: list[str]) -> bool:
    """Whether this is a row beneath a header that names x and y. Its other columns may hold anything."""
    axes, unnamed = tables.axes_in(names), len(fields) - len(names)
    if axes is None or unnamed not in (0, 1):
        return False
    return all(tables.NUMBER.fullmatch(fields[unnamed + axis]) for axis in axes)


def _without_margins(table: tables.Table) -> tables.Table:
    """The table without the empty rows and columns that a spreadsheet saves around it."""
    rows, places = table.rows, table.places
    if not table.names and all(field in ("", "1") for row in rows for field in row):
        return table  # its empty fields are dead cells
    places = [at for row, at in zip(rows, places, strict=True) if any(row)]
    rows = [row for row in rows if any(row)]
    left, right = 0, max(map(len, rows))
    while not any(row[left : left + 1] != [""] for row in rows):
        left += 1
    while not any(any(row[right - 1 :]) for row in (*rows, table.names)):
        right -= 1
    return tables.Table([row[left:right] for row in rows], places, table.names[left:right])


def _without_labels(table: tables.Table) -> tables.Table:
    """The table without the numbers that pandas or R puts on rows and columns, or a first row of sizes."""
    rows, places, names = table.rows, table.places, list(table.names)
    if not names and len(rows) > 2:
        first, width = (
            [field for field in rows[0] if field],
            len(rows[1][0] if len(rows[1]) == 1 else rows[1]),
        )
        has_index = len(rows[1]) == len(first) + 1 and _counts_up([row[0] for row in rows[1:]])
        if _counts_up(first) and (len(first) > 2 or (has_index and len(first) > 1)):
            rows, places, names = rows[1:], places[1:], first
        elif width > 2 and sorted(first) == sorted([str(width), str(len(rows) - 1)]):
            rows, places = rows[1:], places[1:]
    if names and (len(rows[0]) == len(names) + 1 or not names[0]):
        rows, names = [row[1:] for row in rows], names[0 if names[0] else 1 :]
    if all(len(row) == 1 for row in rows):  # such as "010"
        return tables.Table([list(row[0]) for row in rows], places, kind="grid")
    return tables.Table(rows, places, names)


def _counts_up(fields: list[str]) -> bool:
    return any(fields == [str(number) for number in range(first, first + len(fields))] for first in (0, 1))
