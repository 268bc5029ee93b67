"""Sends a pattern to a file, or to standard output if the file is called -."""

import os
import sys
from contextlib import nullcontext

from hashlife import Pattern, PatternError
from hashlife._internal import (
    check_replaceable,
    footprint,
    for_rewriting,
    format_for,
    is_marked,
    why_marks_are_lost,
)
from hashlife.cli._console import complain, progress_bar
from hashlife.cli._options import load_argument

STANDARD_OUTPUT = "-"
_GOLLY_REACH = 10**9


def check_destination(path: str, format: str | None = None) -> str:
    """The format to write. Call it first, so that a mistake does not waste a long job."""
    if path == STANDARD_OUTPUT:
        return format or "rle"
    format = format_for(path, format)
    check_replaceable(path, "pattern")
    return format


def load_for_output(source: str, rule: str | None, path: str | None, is_run: bool = False) -> Pattern:
    """Loads a pattern. If the output is its own file, that must get back all that it held."""
    loaded = load_argument(source, rule)
    if path and os.path.isfile(path) and os.path.isfile(source) and os.path.samefile(path, source):
        return for_rewriting(path, loaded, rule is not None, is_run)
    return loaded


def save_pattern(pattern: Pattern, path: str, format: str, needs_marks: bool = False) -> None:
    with progress_bar("Working out the marks", total=None) if is_marked(pattern) else nullcontext():
        loss = why_marks_are_lost(pattern, format)
    if loss and needs_marks:
        raise PatternError(loss)
    if path == STANDARD_OUTPUT:
        _print_whole(pattern.to_text(format).encode())
    else:
        pattern.save(path, format)
    _warn_if_far(pattern if loss else footprint(pattern), format)


def _print_whole(text: bytes) -> None:
    sys.stdout.flush()
    unwritten = memoryview(text)
    while unwritten:  # a pipe may take only part
        unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]


def _warn_if_far(pattern: Pattern, format: str) -> None:
    x, y, width, height = pattern.bounding_box or (0, 0, 0, 0)
    if format in ("rle", "life106") and max(-x, -y, x + width, y + height) > _GOLLY_REACH:
        complain("warning", "Golly places cells beyond 10^9 correctly only from a macrocell (.mc) file")
