"""Watches chosen cells through a run, for those that change: a wall's neighbours, or cells that must not die.

The run is divided as a jump is, in space and in time, and its pieces are examined in order. One that starts
as an earlier one did holds no news, so a board that repeats near the cells is cheap for any length of time.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from hashlife._cells import Box, enclosing, grown
from hashlife._engine import algebra, flatten
from hashlife._engine.store import Tree
from hashlife._orientations import box_of_tree
from hashlife._stepping import stepper_for
from hashlife._support.hooks import CancelEvent

if TYPE_CHECKING:
    from hashlife._pattern import Pattern

_LONGEST_STEPPED, _WIDEST_STEPPED = 128, 1024  # generations, and cells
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
            if max(box[2:]) > max(4 * span, _WIDEST_STEPPED):
                waiting += [_Piece(board, half, first, last) for half in _halves(box)]
            elif span > _LONGEST_STEPPED:
                middle = first + (1 << (span - 1).bit_length() - 1)  # an even step, which keeps B0's parity
                waiting += [_Piece(board, box, middle, last), _Piece(board, box, first, middle)]
            else:
                yield from self._stepped(_Piece(board._with(near), box, first, last), cells)

    def _stepped(self, piece: _Piece, cells: Tree) -> Iterator[tuple[int, Tree]]:
        board, box, first, last = piece
        rule = board.rule._on(None) if _is_inland(board, box, last - first) else board.rule
        x, y, _, _ = rule.grid.box if rule.grid else box
        stepper = stepper_for(flatten.tiles_of(algebra.shift(board._tree, -x, -y)), rule, first)
        watched = flatten.tiles_of(algebra.shift(cells, -x, -y))
        expected = watched.population() * self._are_alive
        for generation in range(first + 1, min(last, self.last) + 1):
            stepper.run(1, self._cancel)
            if watched.population_shared_with(stepper.board) != expected:
                now = algebra.shift(flatten.tree_of(stepper.board), x, y)
                changed = algebra.combine(cells, "-" if self._are_alive else "&", now)
                cells, self.steady = (algebra.combine(each, "-", changed) for each in (cells, self.steady))
                yield generation, changed
                if not cells:
                    return
                watched = flatten.tiles_of(algebra.shift(cells, -x, -y))
                expected = watched.population() * self._are_alive


def _is_inland(board: Pattern, box: Box, generations: int) -> bool:
    """Whether no edge of a grid can matter to the box for so long."""
    grid = board.rule.grid
    return grid is None or enclosing([grown(box, generations), grid.box]) == grid.box


def _halves(box: Box) -> list[Box]:
    x, y, width, height = box
    if width > height:
        return [(x, y, width // 2, height), (x + width // 2, y, width - width // 2, height)]
    return [(x, y, width, height // 2), (x, y + height // 2, width, height - height // 2)]
