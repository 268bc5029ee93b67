"""Works out what a user's argument stands for: a file, a built-in name, an apgcode or pattern text."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import BinaryIO

from hashlife import _formats
from hashlife._errors import PatternError
from hashlife._formats.apgcode import ADDRESS, CODE_AND_RULE
from hashlife._formats.limits import CELLS_IN_A_SEARCH, MAX_BYTES, TOO_MANY_BYTES
from hashlife._names import FOLDER, apgcodes_by_name, names_by_key, spelling_key
from hashlife._pattern import Pattern
from hashlife._rule import Rule
from hashlife._support.text import one_line

_ALIASES = {
    "gosperglidergun": "gosper-gun",
    "lightweightspaceship": "lwss",
    "middleweightspaceship": "mwss",
    "heavyweightspaceship": "hwss",
    "puffer": "blinker-puffer",
    "rake": "space-rake",
    "spacefiller": "max",
}
_LONGEST_PATH = 4096
_MOST_FILES_COMPARED = 2000
_TEXT_ON_ONE_LINE = (
    r"[bo$\dA-X]\s?!(?![\w.]*\.\w+$)|^\W*!$|\bx\s*=\s*-?\d+\W+y\s*=|^[\dbo]*+\$[\dbo$]*+$",  # RLE
    rf"(?i)^\W*{CODE_AND_RULE}\W*$",
    rf"(?i){ADDRESS}|^https?://",
    r"^\s*[\[({].*[\])}]\s*$",  # a list in brackets
)


def load(source: str | os.PathLike[str], rule: str | Rule | None = None) -> Pattern:
    """Reads a file. A string that names no file may be a pattern's name, its apgcode or its text.

    A given rule replaces the pattern's own. Bad input raises `PatternError`.
    """
    if not isinstance(source, str):
        return _load_file(os.fsdecode(source), rule)
    if len(source) <= _LONGEST_PATH:
        if _names_a_file(source):
            return _load_file(source, rule)
        if name := _builtin_called(source):
            return load_named(name, rule)
        if not _is_pattern_text(source):
            name = names_by_key().get(spelling_key(source))
            return load_named(name, rule) if name else _load_file(source, rule)
    return Pattern._of(*_formats.read(source, rule))


def load_stream(file: BinaryIO, label: str, rule: str | Rule | None = None) -> Pattern:
    """Reads to the end of a stream. The label stands for it in errors and warnings."""
    return Pattern._of(*_formats.read(file, rule, one_line(label)))


def entries_of(source: str | BinaryIO, label: str) -> list[_formats.Entry]:
    """The patterns in a stream or a file, still as text. A string that names no file has none."""
    if isinstance(source, str):
        if not _names_a_file(source):
            return []
        with _opened(source) as file:
            return entries_of(file, label)
    try:
        return list(_formats.entries_in(source))
    except PatternError as error:
        raise PatternError(f"{one_line(label)}: {error}") from None


def load_entry(entry: _formats.Entry, label: str, rule: str | Rule | None = None) -> Pattern:
    return Pattern._of(*_formats.read_entry(entry, rule, one_line(label)))


def load_small(entry: _formats.Entry, rule: str | Rule | None) -> Pattern:
    """Reads a search's pattern, and refuses too many cells before time is spent on building them."""
    pattern = Pattern._of(*_formats.read_entry(entry, rule, cell_limit=CELLS_IN_A_SEARCH))
    if pattern.population > CELLS_IN_A_SEARCH.most:
        raise PatternError(CELLS_IN_A_SEARCH.cause)
    return pattern


def load_named(name: str, rule: str | Rule | None = None) -> Pattern:
    """The built-in pattern or the object of just this name. No file is taken for one."""
    if name in builtin_names():
        return Pattern.from_text((FOLDER / f"{name}.rle").read_text(encoding="utf-8"), rule)
    return Pattern.from_text(apgcodes_by_name()[name], rule).replace(name=name)


@cache
def builtin_names() -> list[str]:
    return sorted(name.removesuffix(".rle") for name in os.listdir(FOLDER) if name.endswith(".rle"))


def _builtin_called(typed: str) -> str | None:
    names = {spelling_key(name): name for name in builtin_names()} | _ALIASES
    return names.get(spelling_key(typed))


def _is_pattern_text(text: str) -> bool:
    return any(re.search(kind, text) for kind in ("[\n\r\u2028]", *_TEXT_ON_ONE_LINE))


def _names_a_file(source: str) -> bool:
    path = _expanded(source)
    return len(source) <= _LONGEST_PATH and os.path.exists(path) and not os.path.isdir(path)


def _expanded(path: str) -> str:
    return os.path.expanduser(path) if path.startswith("~/") else path


def _load_file(path: str, rule: str | Rule | None) -> Pattern:
    with _opened(path) as file:
        return load_stream(file, path, rule)


@contextmanager
def _opened(path: str) -> Iterator[BinaryIO]:
    label = one_line(path)
    if "\0" in path or re.search("[\ud800-\udc7f\udd00-\udfff]", path):
        raise PatternError(f"{label!r} cannot be the name of a file")
    try:
        with open(_expanded(path), "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise PatternError(f"{label}: {TOO_MANY_BYTES}")
            yield file
    except OSError as error:
        if isinstance(error, FileNotFoundError) and os.path.islink(_expanded(path)):
            raise PatternError(f"{label}: the link leads nowhere") from None
        if isinstance(error, FileNotFoundError):
            raise PatternError(f"there is no file or built-in pattern {label!r}{_suggestion(path)}") from None
        raise PatternError(f"{label}: {error.strerror or error}") from error


def _suggestion(typed: str) -> str:
    import difflib
    import itertools

    folder, name = os.path.split(typed)
    known = {} if folder else names_by_key() | {builtin: builtin for builtin in builtin_names()}
    try:
        with os.scandir(_expanded(folder) or ".") as entries:
            for entry in itertools.islice(entries, _MOST_FILES_COMPARED):
                known[entry.name.lower()] = os.path.join(folder, entry.name)
    except (OSError, ValueError):
        pass
    near = difflib.get_close_matches(name.lower()[:255], known, cutoff=0.65)
    if not near:
        return "; 'hashlife patterns' lists the built-in ones"
    return f"; did you mean {' or '.join(repr(one_line(known[match])) for match in near)}?"
