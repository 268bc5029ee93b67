"""Reads apgcodes, Catagolue's names for still lifes, oscillators and spaceships."""

import re

from hashlife._cells import Cell, tree_of_cells
from hashlife._engine.store import Tree
from hashlife._formats.limits import MAX_APGCODE_LENGTH
from hashlife._formats.notes import Notes
from hashlife._formats.source import Source, excerpt

_CODE = r"x[spq]\d++_\w++|ov_[spq]\d++|yl\d++_\w++|zz_\w++"
CODE_AND_RULE = rf"(?P<code>{_CODE})(?:/(?P<rule>[-\w/:,]*+))?"
ADDRESS = (
    r"(?:catagolue|hatsya)\.[\w.]{1,40}/object(?:/|\?apgcode=)"
    rf"(?P<code>{_CODE})(?:(?:/|&rule=)(?P<rule>[-\w%]*+))?"
)
_FLAGS = re.IGNORECASE | re.MULTILINE
_CODE_LINE = re.compile(rf"^[ \t]*+{CODE_AND_RULE}[ \t]*+$".encode(), _FLAGS)
_ADDRESS_LINE = re.compile(rf"^(?![ \t]*+[#!]).*?{ADDRESS}".encode(), _FLAGS)
_STRIP_HEIGHT = 5
_BLANKS = {"w": 2, "x": 3}
_FEWEST_COUNTED_BLANKS = 4


def read(source: Source, notes: Notes) -> Tree | None:
    """The cells of the first code that has a line to itself, or None if there is none."""
    found = source.find(_CODE_LINE, b"_")
    return None if found is None else _read_code(source, notes, found)


def read_address(source: Source, notes: Notes) -> Tree | None:
    """The cells of the code in the address of a Catagolue object, or None if there is no such address."""
    found = source.find(_ADDRESS_LINE, b"_")
    return None if found is None else _read_code(source, notes, found)


def _read_code(source: Source, notes: Notes, found: re.Match[bytes]) -> Tree:
    at, shown = found.start(), excerpt(found[1])
    if len(found[1]) > MAX_APGCODE_LENGTH:
        raise source.error(at, f"the apgcode is too long: the limit is {MAX_APGCODE_LENGTH:,} characters")
    code = found[1].decode().lower()
    prefix, _, columns = code.partition("_")
    if not prefix.startswith("x"):
        raise source.error(at, f"the apgcode {shown} names a kind of object, and does not hold its cells")
    if not re.fullmatch(r"(?:y[0-9a-z]|[0-9a-xz])*", columns):
        raise source.error(at, f"the apgcode {shown} is malformed or cut short")
    cells = _cells_of(columns)
    if prefix.startswith("xs") and prefix != f"xs{len(cells)}":
        raise source.error(at, f"the apgcode {shown} is mistyped or cut short: it holds {len(cells):,} cells")
    for kind in (_CODE_LINE, _ADDRESS_LINE):
        for other in source.find_all(kind, b"_", found.end()):
            if other["code"] != found["code"]:
                source.ignore_second_pattern(other.start(), source.line_end(found.end()))
    if rule := (found["rule"] or b"").rstrip(b"/"):
        notes.stated_rule.state(at, re.sub(b"(?i)%2f", b"/", rule), in_header=True)
    notes.read_lines(0, at)
    notes.name = notes.name or code
    width, height = (max((cell[axis] + 1 for cell in cells), default=0) for axis in (0, 1))
    left, top = notes.corner(width, height)
    return tree_of_cells((left + x, top + y) for x, y in cells)


def _cells_of(columns: str) -> list[Cell]:
    cells: list[Cell] = []
    x = y = 0
    for symbol in re.findall(r"y.|.", columns):
        if symbol == "z":
            x, y = 0, y + _STRIP_HEIGHT
        elif symbol in _BLANKS:
            x += _BLANKS[symbol]
        elif symbol.startswith("y"):
            x += _FEWEST_COUNTED_BLANKS + int(symbol[1], 36)
        else:
            cells += [(x, y + row) for row in range(_STRIP_HEIGHT) if int(symbol, 32) >> row & 1]
            x += 1
    return cells
