"""Refuses bad options before any long work is done."""

import operator
import os
from collections.abc import Sequence
from pathlib import Path

from hashlife import Pattern, PatternError

Size = tuple[int, int]

LONGEST_SIDE = 4096  # pixels
PLOT_SIZE = (1200, 600)


def format_of(path: str | os.PathLike[str], formats: Sequence[str]) -> str:
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in formats:
        endings = ", ".join(f".{name}" for name in formats[:-1]) + f" or .{formats[-1]}"
        raise PatternError(f"cannot tell the format of {os.fspath(path)!r}: the name must end in {endings}")
    return ending


def checked_size(size: Size, smallest: Size) -> Size:
    width, height = map(operator.index, size)
    if width < smallest[0] or height < smallest[1] or max(width, height) > LONGEST_SIDE:
        raise PatternError(
            f"the size must be from {smallest[0]}x{smallest[1]} to {LONGEST_SIDE}x{LONGEST_SIDE} pixels"
        )
    return width, height


def checked_generation(pattern: Pattern, generation: int) -> int:
    if operator.index(generation) < pattern.generation:
        raise PatternError(
            f"generation {generation:,} is before the pattern's own, which is {pattern.generation:,}"
        )
    return operator.index(generation)
