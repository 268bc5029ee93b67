"""How far the searches for one pattern have looked, and what they saw."""

from collections.abc import Callable
from typing import TypeAlias

from hashlife import Pattern
from hashlife.analysis._budget.limits import Limits

Reached: TypeAlias = Callable[[int], object] | None  # is told the furthest generation that has been run


class Watch:
    def __init__(self, start: Pattern, limits: Limits, progress: Reached) -> None:
        self.furthest = start.generation
        self.populations: tuple[tuple[int, int], ...] = ((start.generation, start.population),)
        self._limits, self._progress = limits, progress

    def reach(self, generation: int) -> None:
        self.furthest = max(self.furthest, generation)
        if self._progress is not None:
            self._progress(self.furthest)

    def look(self, generation: int, population: int) -> None:
        if generation > self.populations[-1][0] and not self._limits.is_past(generation):
            self.populations = *self.populations[-2:], (generation, population)
        self.reach(generation)
