"""Tells from its content what kind of file is in an output's place, so that no other kind is replaced."""

import gzip
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import BufferedReader
from itertools import islice
from typing import Literal, TypeAlias

from hashlife._errors import PatternError
from hashlife._formats.decoding import GZIP, plain_text
from hashlife._formats.finding import spans_in
from hashlife._support.files import check_writable
from hashlife._support.regex import regex
from hashlife._support.text import one_line

Kind: TypeAlias = Literal[
    "pattern",
    "certificate",
    "table of populations",
    "picture",
    "search's page",
    "search's result",
    "search's rows",
]

_BLOCK, _MOST_BLOCKS = 1 << 20, 256  # only the first is examined closely
# A PDF is more likely to be a document, unless the library that draws our plots made it.
_BINARY_PICTURE = regex(rb"\x89PNG|GIF8[79]a|%PDF-.*/Creator \(Matplotlib", re.DOTALL)
_BEGINNINGS: dict[Kind, bytes] = {
    "certificate": rb'\{\s*"format":\s*"hashlife-certificate"',
    "table of populations": rb"generation,population(?:\n\d++,\d++)*+[\d,\s]*+\Z",
    "picture": rb"(?:<[?!][^>]*+>\s*+)*+<svg\b",
    "search's page": rb"<!DOCTYPE html>\n(?:<.*+\n){5}:root \{ color-scheme: dark \}\nbody .* #0b0d12;",
    "search's result": rb'\{\s*"seed":.*,\s*"rule":\s*"[^"]*",\s*"soups":\s*\d+,\s*"census":',
    "search's rows": rb'number,outcome,[\w,]*,name,error(?!\S)|\{"number": \d+, "outcome": "\w+", "lifespan',
}
_COMMENT = regex(rb"^[ \t]*+[#!].*+", re.MULTILINE)


def check_replaceable(path: str | os.PathLike[str], kind: Kind) -> None:
    """Fails now, not after long work, unless a file of this kind can be written there with nothing lost."""
    check_writable(path)
    if os.path.isfile(path) and os.path.getsize(path) and (found := _kind_of(path)) != kind:
        holds = f"a {found}, not a {kind}" if found else f"something other than one {kind}"
        raise PatternError(
            f"{one_line(os.fspath(path))} holds {holds}, so it is not replaced: "
            "move it away, or write somewhere else"
        )


def closing_prose(path: str) -> list[str]:
    """The lines after the pattern, which the readers pass over. In an old file they may be the credits."""
    with open(path, "rb") as file:
        text = plain_text(b"".join(_blocks_of(file)))
    if not (spans := spans_in(text)):
        return []
    _, start, end = spans[-1]
    beside = text[max(start, text.rfind(b"\n", 0, end)) : end].partition(b"!")[2]
    lines = _COMMENT.sub(b"", beside + b"\n" + text[end:]).decode().splitlines()
    return [line.strip() for line in lines if any(map(str.isalnum, line))]


def _blocks_of(file: BufferedReader) -> Iterator[bytes]:
    stream = gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP) else file
    return islice(iter(partial(stream.read, _BLOCK), b""), _MOST_BLOCKS)


def _kind_of(path: str | os.PathLike[str]) -> Kind | None:
    with open(path, "rb") as file, suppress(PatternError, EOFError, gzip.BadGzipFile, zlib.error):
        blocks = _blocks_of(file)
        if _BINARY_PICTURE.match(head := next(blocks, b"")):
            return "picture"
        text = plain_text(head).strip()
        for kind, beginning in _BEGINNINGS.items():
            if re.match(beginning, text):
                return kind
        if _is_one_pattern(text) and not _has_another_pattern(blocks):
            return "pattern"
    return None


def _is_one_pattern(text: bytes) -> bool:
    """Stricter than the readers, which also find a pattern in prose, or in any table of numbers."""
    spans = spans_in(text)
    is_one = len(spans) == 1 and spans[0].format not in ("table", "brackets")
    return is_one and not _COMMENT.sub(b"", text[: spans[0].start]).strip()


def _has_another_pattern(blocks: Iterator[bytes]) -> bool:
    """Skims the rest of a large file for the marks that end a pattern's data or begin another's."""
    for block in blocks:
        if marks := [at for at in map(block.find, b"!#[=") if at >= 0]:
            rest = block[min(marks) :].removeprefix(b"!") + next(blocks, b"")
            return bool(spans_in(plain_text(rest)))
    return False
