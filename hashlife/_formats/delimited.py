"""Reads a table with a row on each line: CSV, a spreadsheet's cells, or numbers between spaces."""

import csv
import re
from itertools import pairwise

from hashlife._engine.store import Tree
from hashlife._formats import life106, tables
from hashlife._formats.limits import MAX_TABLE_BYTES, TOO_LARGE_A_TABLE
from hashlife._formats.notes import Notes
from hashlife._formats.source import COMMENT_MARKS, Source, Syntax, line_end
from hashlife._support.regex import regex

LINE = regex(rb"^(?![ |:]*-[- |:]*$)(?=.*\S).+", re.MULTILINE)  # but for the rule in a Markdown table
resembles = regex(
    rb"[01]\w?[01]\w*$|[\w\[]?[01]{2,}\w?$"  # digits with a slip among them
    rb"|(?![#!])(?=\S*\d)\S{0,3}[,;]\S*$|#[A-Z][A-Z/0]++[!?]?[,;\t]"  # short fields, or a spreadsheet's error
    rb"|[^\s#!]\S* -?\d+(?:[,;]-?\d+)+$"  # a word before the first field
    rb'|["(\[]?[-+]?\d[\w.]*"?(?: *[,;\t] *| +)"?(?:[-+]?\d|\w?$)'  # two numbers, or one and a half
).match
_IN_BRACKETS = regex(r"\t*+[\[(].*[\])],?\s*+")
_SYNTAX = Syntax("a row of numbers", resembles)


def read(source: Source, notes: Notes, start: int, end: int) -> Tree:
    text = source.text
    source.skip_prose_before(start, _SYNTAX)
    for at, line_above in source.lines(0, start):
        if line_above.startswith(b"#") and resembles(line_above[:200]):  # a spreadsheet's error is no comment
            raise source.not_data(at, line_above, _SYNTAX)
    notes.read_lines(0, start, COMMENT_MARKS)
    comment = re.search(rb"#(.*)\s*\Z", text[max(start - 200, 0) : start])  # numpy names the columns in one
    names = fields_in(comment[1]) if comment and tables.axes_in(*fields_in(comment[1])) else []
    if not names and life106.lacks_only_its_header(text, start, end):
        return life106.read_bare(source, notes, start)
    if end - start > MAX_TABLE_BYTES:
        raise source.error(start, TOO_LARGE_A_TABLE)
    rows: list[tuple[int, list[str]]] = []
    for line in LINE.finditer(text, start, end):
        fields = fields_in(line[0])
        if is_numbers(fields) or not any(fields) or fits(fields, names):
            rows.append((line.start(), fields))
        elif line.start() == start:
            names = fields
        elif not line[0].lstrip().startswith(COMMENT_MARKS) or resembles(line[0].lstrip()[:200]):
            raise source.not_data(line.start(), line[0].strip(), _SYNTAX)
    gaps = [at for (above, _), (at, _) in pairwise(rows) if text.count(b"\n", above, at) > 1]
    if 0 < len(gaps) < max(len(rows) - 1, 2):
        source.warn(gaps[0], "the rows on both sides of a blank line or a comment were read as one pattern")
    source.skip_prose_after(end, _SYNTAX)
    return tables.read(source, notes, _without_labels(_without_margins(tables.Table(rows, names))))


def frames(text: bytes, start: int, end: int) -> list[tuple[int, bytes]]:
    """The place and the text of each pattern, if a column such as `generation` divides the rows."""
    header = text[start : line_end(text, start)]
    names, groups = fields_in(header), dict[str, tuple[int, list[bytes]]]()
    columns = [i - len(names) for i, name in enumerate(names) if tables.FRAME_COLUMN.fullmatch(name)]
    for line in LINE.finditer(text, start + len(header), end) if columns and tables.axes_in(*names) else ():
        if len(fields := fields_in(line[0])) < len(names):
            return []  # no pattern is known to be whole
        groups.setdefault(str([fields[i] for i in columns]), (line.start(), [header]))[1].append(line[0])
    return [(at, b"\n".join(lines)) for at, lines in groups.values()]


def fields_in(line: bytes) -> list[str]:
    text = line.decode(errors="replace").strip(" ")
    text = text.strip(", \t")[1:-1] if _IN_BRACKETS.fullmatch(text) else text
    delimiter = next((mark for mark in ";|,\t" if mark in text.strip()), None)
    if delimiter is None:  # but tabs around a lone 1 are a spreadsheet's empty cells
        return text.split("\t") if text.strip("\t") == "1" else text.replace('"', "").split()
    if delimiter in ";|":  # the first goes with decimal commas, and the second stands at the rows' ends too
        text = re.sub(r"(?<=[0-9]),00?(?![0-9])", "", text) if delimiter == ";" else text.strip().strip("|")
    try:
        return [
            field.strip()
            for field in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
        ]
    except csv.Error:
        return [text]


def width_of(fields: list[str]) -> int:
    return len(fields[0] if len(fields) == 1 else fields)


def is_numbers(fields: list[str]) -> bool:
    return any(fields) and all(tables.NUMBER.fullmatch(field) for field in set(fields) if field)


def fits(fields: list[str], names: list[str]) -> bool:
    """Whether this is a row beneath a header that names x and y. Its other columns may hold anything."""
    axes, unnamed = tables.axes_in(*names), len(fields) - len(names)
    return bool(
        axes and unnamed in (0, 1) and all(tables.NUMBER.fullmatch(fields[unnamed + i]) for i in axes)
    )


def _without_margins(table: tables.Table) -> tables.Table:
    """The table without the empty rows and columns that a spreadsheet saves around it."""
    if not table.names and all(field in ("", "1") for _, row in table.rows for field in row):
        return table  # its empty fields are dead cells
    rows = [(at, row) for at, row in table.rows if any(row)]
    used = {column for _, row in (*rows, (0, table.names)) for column, field in enumerate(row) if field}
    kept = slice(min(used, default=0), max(used, default=0) + 1)
    return tables.Table([(at, row[kept]) for at, row in rows], table.names[kept])


def _without_labels(table: tables.Table) -> tables.Table:
    """The table without the numbers that pandas or R puts on rows and columns, or a first row of sizes."""
    rows, names = table.rows, list(table.names)
    if not names and len(rows) > 2:
        first, second = [field for field in rows[0][1] if field], rows[1][1]
        has_index = len(second) == len(first) + 1 and _counts_up([row[0] for _, row in rows[1:]])
        if _counts_up(first) and (len(first) > 2 or (has_index and len(first) > 1)):
            rows, names = rows[1:], first
        elif width_of(second) > 2 and sorted(first) == sorted([str(width_of(second)), str(len(rows) - 1)]):
            rows = rows[1:]
    if names and rows and (len(rows[0][1]) == len(names) + 1 or not names[0]):
        rows, names = [(at, row[1:]) for at, row in rows], names[0 if names[0] else 1 :]
    if all(len(row) == 1 for _, row in rows):  # such as "010"
        return tables.Table([(at, list(row[0])) for at, row in rows], kind="grid")
    return tables.Table(rows, names)


def _counts_up(fields: list[str]) -> bool:
    return any(fields == [str(number) for number in range(first, first + len(fields))] for first in (0, 1))
