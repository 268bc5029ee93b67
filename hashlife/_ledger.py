"""Jumps whose work is counted, for the searches that have a budget."""

import sys

from hashlife._engine.jump import Allowance, OutOfWork
from hashlife._engine.sketch import Sketch
from hashlife._pattern import Pattern
from hashlife._support.hooks import CancelEvent


class Ledger:
    """A unit of work is a result of hashlife that no earlier jump here needed, or on a grid a tile stepped.

    An exact count depends on these jumps alone, and not on the cache, the memory limit or the threads.
    Any other counts what the engine happens to compute, and leaves it free to use its cache and its streams.
    """

    def __init__(self, exact: bool = True) -> None:
        self._sketch = Sketch() if exact else None

    def jump(
        self, board: Pattern, generations: int, most: int = sys.maxsize, cancel: CancelEvent | None = None
    ) -> tuple[Pattern | None, int]:
        """The later board, or None if that needs more than `most` work; and the work that was done."""
        allowance = Allowance(most, self._sketch)
        given = allowance.left
        try:
            return board._advance(generations, cancel, None, allowance), given - allowance.left
        except OutOfWork:
            return None, given - allowance.left
