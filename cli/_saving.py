"""Sends a pattern to a file, or to standard output if the file is called -."""

import sys

from hashlife import Pattern
from hashlife._internal import check_replaceable, format_for, history_rle, writing_to
from hashlife.cli._console import complain

STANDARD_OUTPUT = "-"
_GOLLY_REACH = 10**9


def check_destination(path: str, format: str | None = None) -> str:
    """The format to write. Call it first, so that a mistake does not waste a long job."""
    if path == STANDARD_OUTPUT:
        return format or "rle"
    format = format_for(path, format)
    check_replaceable(path, "pattern")
    return format


def save_pattern(pattern: Pattern, path: str, format: str) -> None:
    if path == STANDARD_OUTPUT:
        _print_whole(pattern.to_text(format).encode())
    else:
        pattern.save(path, format)
    _warn_if_far(pattern, format)


def save_history(pattern: Pattern, envelope: Pattern, path: str) -> None:
    text = history_rle(pattern, envelope)
    if path == STANDARD_OUTPUT:
        _print_whole(text)
    else:
        with writing_to(path) as write:
            write(text)
    _warn_if_far(envelope, "rle")


def _print_whole(text: bytes) -> None:
    sys.stdout.flush()
    unwritten = memoryview(text)
    while unwritten:  # a pipe may take only part
        unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]


def _warn_if_far(pattern: Pattern, format: str) -> None:
    x, y, width, height = pattern.bounding_box or (0, 0, 0, 0)
    if format in ("rle", "life106") and max(-x, -y, x + width, y + height) > _GOLLY_REACH:
        complain("warning", "Golly places cells beyond 10^9 correctly only from a macrocell (.mc) file")
