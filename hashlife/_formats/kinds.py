"""Tells from its content what kind of file is in an output's place, so that no other kind is replaced."""

import gzip
import os
import re
import zlib
from typing import Literal, TypeAlias

from hashlife._errors import PatternError
from hashlife._formats.decoding import plain_text
from hashlife._formats.finding import spans_in
from hashlife._support.files import check_writable
from hashlife._support.text import one_line

Kind: TypeAlias = Literal[
    "pattern", "certificate", "table of populations", "picture", "search's page", "search's result"
]

_BYTES_READ = 1 << 20
# A PDF is more likely to be a document, unless the library that draws our plots made it.
_BINARY_PICTURE = re.compile(rb"\x89PNG|GIF8[79]a|%PDF-.*/Creator \(Matplotlib", re.DOTALL)
_BEGINNINGS: dict[Kind, bytes] = {
    "certificate": rb'\{\s*"format":\s*"hashlife-certificate"',
    "table of populations": rb"generation,population(?:\n\d++,\d++)*+[\d,\s]*+\Z",
    "picture": rb"(?:<[?!][^>]*+>\s*+)*+<svg\b",
    "search's page": rb"<!DOCTYPE html>\n(?:<.*+\n){5}:root \{ color-scheme: dark \}\nbody .* #0b0d12;",
    "search's result": rb'\{\s*"seed":.*,\s*"rule":\s*"[^"]*",\s*"soups":\s*\d+,\s*"census":',
}
_COMMENT = re.compile(rb"^[ \t]*+[#!].*+", re.MULTILINE)


def check_replaceable(path: str | os.PathLike[str], kind: Kind) -> None:
    """Fails now, not after long work, unless a file of this kind can be written there with nothing lost."""
    check_writable(path)
    if os.path.isfile(path) and os.path.getsize(path) and (found := _kind_of(path)) != kind:
        holds = f"a {found}, not a {kind}" if found else f"something other than one {kind}"
        raise PatternError(
            f"{one_line(os.fspath(path))} holds {holds}, so it is not replaced: "
            "move it away, or write somewhere else"
        )


def _kind_of(path: str | os.PathLike[str]) -> Kind | None:
    try:
        with open(path, "rb") as file:
            head = (gzip.GzipFile(fileobj=file) if file.peek().startswith(b"\x1f\x8b") else file).read(
                _BYTES_READ
            )
        if _BINARY_PICTURE.match(head):
            return "picture"
        text = plain_text(head).strip()
    except (PatternError, EOFError, gzip.BadGzipFile, zlib.error):
        return None
    kinds = (kind for kind, beginning in _BEGINNINGS.items() if re.match(beginning, text))
    return next(kinds, None) or ("pattern" if _is_one_pattern(text) else None)


def _is_one_pattern(text: bytes) -> bool:
    """Stricter than the readers, which also find a pattern in prose, or in any table of numbers."""
    spans = spans_in(text)
    is_one = len(spans) == 1 and spans[0].format not in ("table", "brackets")
    return is_one and not _COMMENT.sub(b"", text[: spans[0].start]).strip()
