"""Chooses a format, refuses what is too large for it, and warns of what it leaves out."""

import gzip
import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from hashlife._cells import population_of
from hashlife._engine import measure
from hashlife._engine.store import Tree
from hashlife._errors import PatternError, PatternWarning
from hashlife._formats import life106, macrocell, plaintext, rle
from hashlife._formats.document import Document, Write
from hashlife._formats.limits import MAX_BYTES, MAX_LIVE_CELLS
from hashlife._formats.reading import read
from hashlife._formats.states import LIVE
from hashlife._formats.warning import warn
from hashlife._rule import Rule
from hashlife._support.files import replacing
from hashlife._support.numbers import MAX_DIGITS
from hashlife._support.text import one_line

WRITERS = {
    "rle": rle.write,
    "plaintext": plaintext.write,
    "life106": life106.write,
    "macrocell": macrocell.write,
}
_ENDINGS = {".rle": "rle", ".cells": "plaintext", ".lif": "life106", ".life": "life106", ".mc": "macrocell"}
_FORMATS_WITH_MARKS = ("rle", "macrocell")
_TITLES = {"rle": "RLE", "plaintext": "plaintext", "life106": "Life 1.06"}
_MAX_REPETITIVE_CELLS = 10**8
_CELLS_A_LEAF = 1024
_MAX_LIFE106_CELLS = 10**7
_MAX_PLAINTEXT_WIDTH, _MAX_PLAINTEXT_AREA = 19_000, 10**8  # Golly misreads lines of 20,000
_LONGEST_SIDE_IN_GOLLY = 2 * 10**9


def write(document: Document, format: str) -> str:
    document, loss = _writable(document, _known(format))
    if loss:
        warn(f"{loss}, so only the live cells are written")
    text = io.BytesIO()
    _write(document, format, text.write)
    return text.getvalue().decode()


def save(document: Document, path: str | os.PathLike[str], format: str | None) -> None:
    format = format_for(path, format)
    document, loss = _writable(document, format)
    if loss:
        check_no_marks_lost(path, LIVE, loss)
        warn(f"{loss}, so only the live cells are written")
    with _writing_to(path) as write:
        _write(document, format, write)


def check_no_marks_lost(path: str | os.PathLike[str], highest_state_kept: int, cause: str) -> None:
    """Refuses to replace a file that has marks in higher states."""
    if not os.path.isfile(path):
        return
    with open(path, "rb") as file, warnings.catch_warnings(action="ignore", category=PatternWarning):
        try:
            marks = read(file, None).marks
        except PatternError:
            return
    if marks and any(marks.states()[highest_state_kept + 1 :]):
        raise PatternError(
            f"{cause}, so {one_line(os.fspath(path))}, which has marks, is not replaced: write somewhere else"
        )


def loss_of_marks(document: Document, format: str) -> str | None:
    """Why the marks cannot be written, if there is a reason."""
    if document.marks is None or (format == "rle" and _is_too_full(document.tree)):  # which is refused
        return None
    if format not in _FORMATS_WITH_MARKS:
        return f"{_TITLES[format]} cannot hold marks, as RLE and macrocell can"
    if isinstance(cause := document.marks.worked_out(), str):
        return cause
    if format == "rle" and _is_too_full(document.footprint):
        return "the marks are too large for RLE, though not for macrocell (.mc)"
    return None


@contextmanager
def _writing_to(path: str | os.PathLike[str]) -> Iterator[Write]:
    """Writes a file whole or not at all, and compresses it if its name ends in .gz."""
    with replacing(path) as file:
        if os.fspath(path).lower().endswith(".gz"):
            # With no name and no time in it, the same pattern always gives the same file.
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
                yield packed.write
        else:
            yield file.write


def format_for(path: str | os.PathLike[str], format: str | None) -> str:
    if format is not None:
        return _known(format)
    ending = os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]
    if ending not in _ENDINGS:
        raise PatternError(
            f"{one_line(os.fspath(path))}: the name does not give a format: "
            "end it in .rle, .cells, .lif or .mc, with or without .gz"
        )
    return _ENDINGS[ending]


def _known(format: str) -> str:
    if format not in WRITERS:
        raise PatternError(f"unknown format {format!a}: choose from {', '.join(WRITERS)}")
    return format


def _writable(document: Document, format: str) -> tuple[Document, str | None]:
    """The document as the format can hold it, and why that has no marks if it has lost them."""
    _check(document, format)
    loss = loss_of_marks(document, format)
    return document._replace(marks=None) if loss else document, loss


def _check(document: Document, format: str) -> None:
    if format in ("rle", "macrocell") and document.generation >= 10**MAX_DIGITS:
        raise PatternError(f"the generation is too large to write: the limit is {MAX_DIGITS:,} digits")
    if format in ("rle", "macrocell"):
        _warn_of_a_vast_grid(document.rule)
    if format == "macrocell":
        return
    x, y, width, height = measure.bounding_box(document.tree) or (0, 0, 0, 0)
    if format == "plaintext":
        if width > _MAX_PLAINTEXT_WIDTH or width * height > _MAX_PLAINTEXT_AREA:
            raise _too_large(format, "19,000 columns, and 10^8 cells alive or dead")
    else:
        _check_population(document, format)
    details = {
        "name": format == "life106" and document.name,
        "comments": format == "life106" and document.comments,
        f"rule ({document.rule})": format != "rle" and document.rule != Rule(),
        "position": format == "plaintext" and (x or y),
        "generation": format != "rle" and document.generation,
    }
    if lost := [detail for detail, is_lost in details.items() if is_lost]:
        warn(f"{_TITLES[format]} cannot hold the pattern's {', '.join(lost)}; RLE and macrocell can")


def _warn_of_a_vast_grid(rule: Rule) -> None:
    if rule.grid and max(rule.grid.width, rule.grid.height) > _LONGEST_SIDE_IN_GOLLY:
        warn(f"Golly will open this file on a smaller grid than {rule}, as it cuts each side to 2×10^9")


def _check_population(document: Document, format: str) -> None:
    if format == "life106" and population_of(document.tree) > _MAX_LIFE106_CELLS:
        raise _too_large(format, "10^7 live cells")
    if _is_too_full(document.tree):
        raise _too_large(format, "10^8 live cells, or 10^9 if they do not repeat")


def _is_too_full(cells: Tree) -> bool:
    population = population_of(cells)
    return population > MAX_LIVE_CELLS or (
        population > _MAX_REPETITIVE_CELLS and population > _CELLS_A_LEAF * measure.distinct_leaves(cells)
    )


def _write(document: Document, format: str, write: Write) -> None:
    size = 0

    def write_within_limit(text: bytes) -> None:
        nonlocal size
        size += len(text)
        if size > MAX_BYTES:
            raise _too_large(format, "768 MiB")
        write(text)

    WRITERS[format](document, write if format == "macrocell" else write_within_limit)


def _too_large(format: str, limit: str) -> PatternError:
    return PatternError(
        f"the pattern is too large for {_TITLES[format]}, whose limit is {limit}: write it as macrocell (.mc)"
    )
