"""Reads what a file says besides its cells: name, comments, rule, position and generation."""

import re
from collections.abc import Callable

from hashlife._engine import algebra
from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._formats.document import Author, Document
from hashlife._formats.limits import MAX_COMMENT_LINES
from hashlife._formats.source import Source, excerpt
from hashlife._formats.stated_rule import RULESTRING_START, StatedRule
from hashlife._marks import SUPER_STATES, State, marks_from, union
from hashlife._rule import Rule
from hashlife._support.regex import regex

_POSITION = regex(rb"#[PpRr]\s*([-+]?\d+)(?:\s*,\s*|\s+)([-+]?\d+)")
_RULE = regex(rb"#[Rr](?:\s+|(?=%b))(.+)" % RULESTRING_START)
_GENERATION = regex(rb"#G(?:\s+|(?=\d))(.*)")
_EXTENSION = regex(rb"\b(pos|gen)\s*=\s*(?:([-+]?\d+(?:\s*,\s*[-+]?\d+)*+)(?!\S))?", re.IGNORECASE)
_NAME = regex(rb"#N\s|!Name:")
_AUTHOR = regex(rb"#O\s|! ?Author:")
_COMMENT_MARK = regex(rb"#[CcDdOoN](?:\s|$)|[#!]\s?")


class Notes:
    def __init__(self, source: Source, given_rule: str | Rule | None) -> None:
        self.name = ""
        self.position: tuple[int, int] | None = None
        self.generation = 0
        self.stated_rule = StatedRule(source, given_rule)
        self._source = source
        self._comments: list[str] = []
        self._marked: dict[int, Tree] = {}

    def read_lines(self, start: int, end: int, marks: tuple[bytes, ...] = (b"#",)) -> None:
        for at, line in self._source.lines(start, end):
            if line.startswith(marks):
                self.read_line(at, line)

    def read_line(self, at: int, line: bytes) -> None:
        source = self._source
        if line[:6].upper() == b"#CXRLE":
            self._read_extension(at, line)
        elif match := _POSITION.fullmatch(line):
            self.position = source.integer(at, match[1]), source.integer(at, match[2])
        elif re.match(rb"#P\s*[-+\d]", line):
            raise source.error(at, f"expected a position such as '#P -3 12', not {excerpt(line)}")
        elif match := _RULE.fullmatch(line):
            self.stated_rule.state(at + match.start(1), match[1])
        elif (match := _GENERATION.fullmatch(line)) and not match[1][:1].isalpha():
            self.read_generation(at, match[1])
        elif line not in (b"#N", b"#P"):
            self.read_comment(at, line)

    def read_comment(self, at: int, line: bytes) -> None:
        if not self.name and (match := _NAME.match(line)):
            self.name = line[match.end() :].decode().strip()
            return
        if len(self._comments) == MAX_COMMENT_LINES:
            raise self._source.error(at, f"too many comments: the limit is {MAX_COMMENT_LINES:,} lines")
        mark = _COMMENT_MARK.match(line)
        text = line[mark.end() if mark else 0 :].decode()
        self._comments.append(Author(text) if _AUTHOR.match(line) else text)

    def _read_extension(self, at: int, line: bytes) -> None:
        for key, value in _EXTENSION.findall(line):
            if key.lower() == b"gen":
                self.read_generation(at, value)
            elif value.count(b",") == 1:
                x, y = value.split(b",")
                self.position = self._source.integer(at, x.strip()), self._source.integer(at, y.strip())
            else:
                raise self._source.error(at, f"expected a position such as Pos=-3,12 in {excerpt(line)}")

    def read_generation(self, at: int, digits: bytes) -> None:
        if not re.fullmatch(rb"\d+|\d{1,3}(?:,\d{3})+", digits):
            raise self._source.error(at, "the generation is not a whole number from 0")
        self.generation = self._source.integer(at, digits.replace(b",", b""))

    def read_marks(self, states_seen: int, cells_in: Callable[[int], Tree]) -> None:
        if self.stated_rule.blank_marks():
            self._marked = {
                state: cells_in(state)
                for state in range(State.LIVED, SUPER_STATES)
                if states_seen >> state & 1
            }

    def corner(self, width: int, height: int) -> tuple[int, int]:
        """Where the top-left of an encoded rectangle of this size belongs."""
        grid = self.stated_rule.rule().grid
        if self.position or grid is None:
            return self.position or (0, 0)
        if 0 < width <= grid.width and 0 < height <= grid.height:
            return -(width // 2), -(height // 2)
        return grid.box[:2]

    def document(self, tree: Tree) -> Document:
        rule = self.stated_rule.rule()
        cells = union(tree, *self._marked.values())
        if rule.grid and algebra.crop(cells, *rule.grid.box) != cells:
            left, top, width, height = rule.grid.box
            raise PatternError(
                f"cells lie outside the grid of {rule}, which runs from ({left}, {top}) "
                f"to ({left + width - 1}, {top + height - 1})"
            )
        if marks := self.stated_rule.blank_marks():
            marks = marks.merged("|", marks_from(self._marked, tree), tree)
        if self.stated_rule.overridden():
            return Document(tree, rule, self.generation, "", (), (self.name, tuple(self._comments)), marks)
        return Document(tree, rule, self.generation, self.name, tuple(self._comments), None, marks)
