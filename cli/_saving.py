"""Sends a pattern to a file, or to standard output if the file is called -."""

import sys

from hashlife import Pattern
from hashlife._internal import format_for
from hashlife._support.files import check_writable
from hashlife.cli._console import complain

STANDARD_OUTPUT = "-"
_GOLLY_REACH = 10**9


def check_destination(path: str, format: str | None = None) -> str:
    """The format to write. Call it first, so that a mistake does not waste a long job."""
    if path == STANDARD_OUTPUT:
        return format or "rle"
    format = format_for(path, format)
    check_writable(path)
    return format


def save_pattern(pattern: Pattern, path: str, format: str) -> None:
    if path == STANDARD_OUTPUT:
        sys.stdout.flush()
        unwritten = memoryview(pattern.to_text(format).encode())
        while unwritten:  # a pipe may take only part
            unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
    else:
        pattern.save(path, format)
    x, y, width, height = pattern.bounding_box or (0, 0, 0, 0)
    if format in ("rle", "life106") and max(-x, -y, x + width, y + height) > _GOLLY_REACH:
        complain("warning", "Golly places cells beyond 10^9 correctly only from a macrocell (.mc) file")
