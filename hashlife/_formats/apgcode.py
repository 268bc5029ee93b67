"""Reads apgcodes, Catagolue's names for still lifes, oscillators and spaceships."""

import re

from hashlife._cells import Cell, tree_of_cells
from hashlife._engine.store import Tree
from hashlife._formats.limits import MAX_APGCODE_LENGTH
from hashlife._formats.notes import Notes
from hashlife._formats.source import Source, excerpt
from hashlife._formats.stated_rule import MAP_RULE
from hashlife._support.regex import regex

_CODE = r"x[spq]\d++_\w++|ov_[spq]\d++|yl\d++_\w++|zz_\w++"
CODE_AND_RULE = rf"(?P<code>{_CODE})(?:/(?P<rule>[-\w/+=]*+(?::\w++(?:,\d++)?)?))?"
ADDRESS = (
    r"(?:catagolue|hatsya)\.[\w.]{1,40}/object(?:/|\?apgcode=)"
    rf"(?P<code>{_CODE})(?:(?:/|&rule=)(?P<rule>[-\w%]*+))?"
)
_FLAGS = re.IGNORECASE | re.MULTILINE
_NEXT_CODE = r"""(?=["']?x[spq]\d++_)"""
# A count or a name may follow, as in a census. A sentence that begins with a code is prose.
CODE_LINE = regex(
    (
        rf"""["']?{CODE_AND_RULE}(?: *+["'])?(?:[ \t,;]++{_NEXT_CODE}|[ \t,;]*+$"""
        r"|:?[ \t,;]++(?P<label>\S++(?:[ \t]++\S++){0,6}+)(?<![.:?!])[ \t]*+$)"
    ).encode(),
    _FLAGS,
)
ADDRESS_LINE = regex(rf"(?=\S++[ \t]*+$)\S{{0,80}}?{ADDRESS}.*".encode(), _FLAGS)
ADDRESS_IN_PROSE = regex(rf"(?![#!]).*?{ADDRESS}.*".encode(), _FLAGS)
_RULE_LABEL = regex(rb"(?:b\d[-\w]*/?s[-\w]*|%b[=\w]*)(?::\w+(?:,\d+)?)?" % MAP_RULE, re.IGNORECASE)
_STRIP_HEIGHT = 5
_BLANKS = {"w": 2, "x": 3}
_FEWEST_COUNTED_BLANKS = 4


def read(source: Source, notes: Notes, start: int, end: int) -> Tree:
    text = source.text[start:end]
    if b"\n" in text:
        source.warn(start, "the apgcode was read together with the line below it")
    found = CODE_LINE.match(b"".join(text.split()) if b"\n" in text else text) or ADDRESS_IN_PROSE.match(text)
    assert found is not None
    label = (found.groupdict().get("label") or b"").strip(b"\"',;- \t")
    if not (rule := (found["rule"] or b"").rstrip(b"/,")) and _RULE_LABEL.fullmatch(label):
        rule = label
    if rule:
        notes.stated_rule.state(start, re.sub(b"(?i)%2f", b"/", rule), in_header=True)
    notes.read_lines(0, start)
    is_name = label != rule and re.search(rb"[A-Za-z]", label) and not re.search(rb'["\t,;]', label)
    notes.name = notes.name or (label if is_name else found["code"].lower()).decode()
    cells = _checked_cells(source, start, found["code"])
    width, height = (max((cell[axis] + 1 for cell in cells), default=0) for axis in (0, 1))
    left, top = notes.corner(width, height)
    return tree_of_cells((left + x, top + y) for x, y in cells)


def _checked_cells(source: Source, at: int, typed: bytes) -> list[Cell]:
    shown = excerpt(typed)
    if len(typed) > MAX_APGCODE_LENGTH:
        raise source.error(at, f"the apgcode is too long: the limit is {MAX_APGCODE_LENGTH:,} characters")
    code = typed.decode().lower()
    prefix, _, columns = code.partition("_")
    if not prefix.startswith("x"):
        raise source.error(at, f"the apgcode {shown} names a kind of object, and does not hold its cells")
    if not re.fullmatch(r"(?:y[0-9a-z]|[0-9a-xz])*", columns):
        raise source.error(at, f"the apgcode {shown} is malformed or cut short")
    cells = _cells_of(columns)
    if prefix.startswith("xs") and prefix != f"xs{len(cells)}":
        raise source.error(at, f"the apgcode {shown} is mistyped or cut short: it holds {len(cells):,} cells")
    return cells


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
