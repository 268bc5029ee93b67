"""Reads the patterns that dividing has found, each with its format's reader."""

import re
from collections.abc import Callable
from typing import BinaryIO, NoReturn, TypeAlias

from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._formats import apgcode, life106, macrocell, plaintext, rle
from hashlife._formats.dividing import Entry, entries_in, table_module
from hashlife._formats.document import Document
from hashlife._formats.limits import CELLS_IN_A_FILE, CellLimit
from hashlife._formats.notes import Notes
from hashlife._formats.scripts import refuse_includes, viewer_script_warning
from hashlife._formats.source import Source
from hashlife._formats.warning import warn
from hashlife._rule import Rule
from hashlife._support.regex import regex
from hashlife._support.text import one_line

Reader: TypeAlias = Callable[[Source, Notes, int, int], Tree]  # it is told where the data starts and ends


def _refuse_mcell(source: Source, _notes: Notes, start: int, _end: int) -> NoReturn:
    raise source.error(start, "MCell files are not supported: save the pattern as RLE")


_READERS: dict[str, Reader] = {
    "rle": rle.read,
    "runs": rle.read_bare,
    "5s": rle.read_ship_row,
    "macrocell": macrocell.read,
    "drawing": plaintext.read,
    "life105": plaintext.read_life105,
    "life106": life106.read,
    "apgcode": apgcode.read,
    "mcell": _refuse_mcell,
}
_LIKE_CELLS = regex(rb"^(?:[ \t]*+-?\d[-\d, \t]++\n){2}|^[ \t.]*+[O*][.O*]*+[ \t]*+$", re.MULTILINE)


def read(content: str | bytes | BinaryIO, rule: str | Rule | None, label: str = "") -> Document:
    """Reads the first pattern, in any format. A given rule replaces the file's.

    The label, such as a file's name, begins each error and warning.
    """
    found, faulty = list[Entry](), list[Entry]()
    try:
        for entry in entries_in(content):
            (found if entry.data else faulty).append(entry)
            if len(found) == 2:
                break
    except PatternError as error:
        raise PatternError(f"{_prefix(label)}{error}") from None
    document = read_entry((found or faulty)[0], rule, label)
    for entry in faulty[:1]:
        warn(f"{_prefix(label, entry.member)}{_cause(entry)} (it was ignored)")
    for entry in found[1:]:
        warn(f"{_prefix(label, entry.member)}line {entry.data_line}: a second pattern was ignored")
    return document


def read_entry(
    entry: Entry, rule: str | Rule | None, label: str = "", cell_limit: CellLimit = CELLS_IN_A_FILE
) -> Document:
    if rule is not None:
        Rule(rule)  # a bad one is no fault of the file's, so its error has no label
    prefix, source = _prefix(label, entry.member), Source(entry.text, cell_limit, entry.line)
    script_warning = viewer_script_warning(source)
    try:
        refuse_includes(source)
        if entry.data is None:
            raise PatternError(_cause(entry))
        format, start, end = entry.data
        if cells := _LIKE_CELLS.search(entry.text, 0, start):
            source.warn(cells.start(), "what may be cells above the pattern was ignored")
        notes = Notes(source, rule)
        read_cells = _READERS.get(format) or table_module(format).read
        document = notes.document(read_cells(source, notes, start, end))
    except PatternError as error:
        script = f" ({source.located(*script_warning)})" if script_warning else ""  # it may be all there is
        raise PatternError(f"{prefix}{error}{script}") from None
    if script_warning:
        source.warn(*script_warning)
    for cause, at in source.warnings.items():
        warn(prefix + source.located(at, cause))
    return document


def _cause(entry: Entry) -> str:
    return f"line {entry.data_line}: {entry.fault}" if entry.fault_at >= 0 else entry.fault


def _prefix(label: str, member: str = "") -> str:
    place = "/".join(filter(None, (label, one_line(member))))
    return f"{place}: " if place else ""
