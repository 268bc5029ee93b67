"""A file as it was when this window read or wrote it, which tells whether it still holds a drawing."""

import codecs
import gzip
import hashlib
import os
import re
from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from hashlife import Pattern, PatternError, load
from hashlife._internal import Author, format_for, worked_out_marks

# Files that hold nothing but what we would write again: one pattern, with no prose round it.
_NOTES = rb"(?:\s*+#(?!FRAME).*+)*+\s*+"
_PLAIN_FILES = {
    "rle": _NOTES + rb"x ?=[^\n$!]*+\n[\dbo$.A-Xp\s]*+!" + _NOTES,
    "plaintext": rb"(?:\s*+!.*+)*+\s*+(?:[.O*]++ *+\n?)*+\s*+",
    "life106": rb"#Life 1\.06[-\d\s]*+",
    "macrocell": rb"\[M2\].*+" + _NOTES + rb"(?:[.*$\d ]++\s*+)*+",
}


class StoredFile(NamedTuple):
    path: Path
    size: int
    digest: bytes
    pattern: Pattern
    rewritable: bool  # whether writing the pattern back would lose nothing else that is in the file

    @classmethod
    def of(cls, path: Path, pattern: Pattern) -> Self:
        """The file from which the pattern has just been read."""
        return cls(path, os.path.getsize(path), _digest_of(path), pattern, _is_plain(path))

    @classmethod
    def write(cls, path: Path, pattern: Pattern) -> Self:
        """Saves a pattern, and reads it back to see whether the format could hold it all."""
        pattern.save(path)
        file = cls.of(path, load(path))
        whole = cells_of(file.pattern) == cells_of(pattern) and _heading_of(file.pattern) == _heading_of(
            pattern
        )
        return file._replace(pattern=pattern if whole else file.pattern, rewritable=True)

    @property
    def unchanged(self) -> bool:
        with suppress(OSError):
            return os.path.getsize(self.path) == self.size and _digest_of(self.path) == self.digest
        return False

    def holds(self, drawing: Pattern) -> bool:
        same = drawing is self.pattern or contents_of(drawing) == contents_of(self.pattern)
        return same and self.unchanged


def cells_of(drawing: Pattern) -> Hashable:
    """The state of every cell, and the rule. Equal patterns may differ in their marks."""
    return drawing, worked_out_marks(drawing)


def contents_of(drawing: Pattern) -> Hashable:
    """All that a file can hold of it."""
    credits = tuple(isinstance(comment, Author) for comment in drawing.comments)
    return cells_of(drawing), drawing.generation, drawing.name, drawing.comments, credits


def _heading_of(pattern: Pattern) -> str:
    """The generation, name and comments as they are written, since writing tidies them."""
    details = Pattern().replace(generation=pattern.generation, name=pattern.name, comments=pattern.comments)
    return details.to_text()


def _digest_of(path: Path) -> bytes:
    status = path.stat()
    return _digest(path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=256)
def _digest(path: Path, _version: Hashable) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _is_plain(path: Path) -> bool:
    with suppress(PatternError, OSError, EOFError):
        plain = _PLAIN_FILES[format_for(path, None)]
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            text = file.read().removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        return re.fullmatch(plain, text) is not None
    return False
