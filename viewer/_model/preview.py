"""Reads the pattern that is chosen in a list, so that it can be seen before it is opened."""

import warnings
from pathlib import Path
from threading import Event, Lock
from typing import NamedTuple

from hashlife import Pattern, PatternError, PatternWarning, load
from hashlife._support.numbers import counted
from hashlife._support.text import explain

_LARGEST_FILE = 2_000_000  # bytes; reading a file cannot be cancelled
PREVIEWING = Lock()  # the filters of warnings are shared by all threads, so only one may catch them


class Preview(NamedTuple):
    pattern: Pattern | None
    lines: tuple[str, ...]


def preview_of(source: str | Path, _: Event) -> Preview:
    try:
        if isinstance(source, Path) and source.stat().st_size > _LARGEST_FILE:
            return Preview(None, ("Too large to preview",))
        with PREVIEWING, warnings.catch_warnings(action="ignore", category=PatternWarning):
            pattern = load(source)
    except (PatternError, MemoryError, OSError) as error:
        return Preview(None, (explain(error).removeprefix(f"{source}: "),))
    _x, _y, width, height = pattern.bounding_box or (0, 0, 0, 0)
    lines = pattern.name, counted(pattern.population, "cell"), f"{width:,} × {height:,}", str(pattern.rule)
    when = f"generation {pattern.generation:,}" if pattern.generation else ""
    return Preview(pattern, tuple(filter(None, (*lines, when))))
