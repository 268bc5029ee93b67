"""Watches chosen cells through a run, for those that change: a wall's neighbours, or cells that must not die.

The run is divided as a jump is, in space and in time, and its pieces are examined in order. One that starts
as an earlier one did holds no news, so a board that repeats near the cells is cheap for any length of time.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from hashlife._cells import Box, enclosing, grown
from hashlife._engine import algebra
from hashlife._engine.store import Tree
from hashlife._orientations import box_of_tree
from hashlife._stepping import is_repetitive
from hashlife._support.hooks import CancelEvent

if TYPE_CHECKING:
    from hashlife._pattern import Pattern

_LONGEST_STEPPED, _NARROWEST_DIVIDED = 64, 512  # generations, and cells
_MOST_REMEMBERED = 1 << 16


class _Piece(NamedTuple):
    board: Pattern  # at the piece's first generation, or before it
    box: Box
    first: int
    last: int


class Watch:
    """Some cells of an unmarked board, all alive or all dead. `steady` keeps those that stay so."""

    def __init__(self, board: Pattern, cells: Tree, generations: int, cancel: CancelEvent | None) -> None:
        self.steady, self.last = cells, board.generation + generations
        self._board, self._cancel = board, cancel
        self._are_alive = bool(algebra.combine(cells, "&", board._tree))

    def changes(self) -> Iterator[tuple[int, Tree]]:
        """Each generation in which some cells first differ, with them. `last` may be lowered meanwhile."""
        waiting = [_Piece(self._board, box_of_tree(self.steady), self._board.generation, self.last)]
        seen: set[tuple[Tree, Box, int]] = set()
        while waiting:
            board, box, first, last = waiting.pop()
            if first >= self.last or not (cells := algebra.crop(self.steady, *box)):
                continue
            board = board.advance(first - board.generation, cancel=self._cancel)
            box, span = box_of_tree(cells), last - first
            near = (
                algebra.crop(board._tree, *grown(box, span)) if _is_inland(board, box, span) else board._tree
            )
            if not near or (near, box, span) in seen:
                continue
            if len(seen) == _MOST_REMEMBERED:
                seen.clear()
            seen.add((near, box, span))
            if span <= _LONGEST_STEPPED:
                yield from self._stepped(board._with(near), cells, last)
            elif max(box[2:]) > max(4 * span, _NARROWEST_DIVIDED) and not self._is_regular(cells):
                waiting += [_Piece(board, half, first, last) for half in _halves(box)]
            else:
                middle = first + (1 << (span - 1).bit_length() - 1)  # an even step, which keeps B0's parity
                waiting += [_Piece(board, box, middle, last), _Piece(board, box, first, middle)]

    def _is_regular(self, cells: Tree) -> bool:
        """Whether they are a board of many copies, which costs far less whole than in pieces."""
        return self._are_alive and is_repetitive(cells)

    def _stepped(self, board: Pattern, cells: Tree, last: int) -> Iterator[tuple[int, Tree]]:
        while cells and board.generation < min(last, self.last):
            board = board.advance(cancel=self._cancel)
            if changed := algebra.combine(cells, "-" if self._are_alive else "&", board._tree):
                cells, self.steady = (algebra.combine(each, "-", changed) for each in (cells, self.steady))
                yield board.generation, changed


def _is_inland(board: Pattern, box: Box, generations: int) -> bool:
    """Whether no edge of a grid can matter to the box for so long."""
    grid = board.rule.grid
    return grid is None or enclosing([grown(box, generations), grid.box]) == grid.box


def _halves(box: Box) -> list[Box]:
    x, y, width, height = box
    if width > height:
        return [(x, y, width // 2, height), (x + width // 2, y, width - width // 2, height)]
    return [(x, y, width, height // 2), (x, y + height // 2, width, height - height // 2)]
