"""Undoes how a file was saved: its compression, encoding, line ends and unusual spaces."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from typing import BinaryIO

from hashlife._errors import PatternError
from hashlife._formats.limits import MAX_BYTES, TOO_MANY_BYTES
from hashlife._formats.pasting import has_wrapping, unwrap

_BLOCK = 1 << 20
_GZIP = b"\x1f\x8b"
_OTHER_FILES = {
    (b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff"): "an image",
    (b"PK\3\4", b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd"): "an archive (unpack it first)",
    (b"\x93NUMPY",): "a numpy file (pass its array to Pattern.from_array)",
    (b"%PDF-",): "a PDF document",
    (b"{\\rtf",): "a rich text document (save it as plain text)",
}
_SPACES = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_RARE_LINE_ENDS = re.compile("[\x85\u2028\u2029]")
_LINE_END = re.compile(rb"\r\r?\n|[\r\n]")


def plain_text(content: str | bytes | BinaryIO) -> bytes:
    """The content as UTF-8, in which each line ends in a line feed and keeps its number."""
    data = _text_of(content).encode(errors="replace").rstrip(b"\0\x1a")  # as C strings and DOS files end
    if (zero := data.find(0)) >= 0:
        line = data.count(b"\n", 0, zero) + 1
        raise PatternError(f"line {line}: there is a zero byte, so this is binary data or damaged UTF-16")
    if data.isascii() and b"\r" not in data and not has_wrapping(data):
        return data
    text = io.BytesIO()
    for block in _blocks(data):
        block = block.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        text.write(unwrap(block if block.isascii() else _with_plain_spaces(block)))
    return text.getvalue()


def _text_of(content: str | bytes | BinaryIO) -> str:
    if not isinstance(content, str | bytes | bytearray):
        content = _read_up_to_limit(content)
    if len(content) > MAX_BYTES:
        raise PatternError(TOO_MANY_BYTES)
    if isinstance(content, str):
        return content
    for _ in range(2):  # a web server may compress a compressed file
        if content.startswith(_GZIP):
            content = _gunzipped(content)
    for signatures, kind in _OTHER_FILES.items():
        if content.startswith(signatures):
            raise PatternError(f"this is {kind}, not a pattern")
    return _decoded(bytes(content))


def _read_up_to_limit(file: BinaryIO | gzip.GzipFile) -> bytes:
    content = io.BytesIO()
    while block := file.read(_BLOCK):  # one large read would reserve the whole limit, even for a glider
        content.write(block)
        if content.tell() > MAX_BYTES:
            raise PatternError(TOO_MANY_BYTES)
    return content.getvalue()


def _gunzipped(data: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as file:
            return _read_up_to_limit(file)
    except EOFError:
        raise PatternError("the gzip data is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise PatternError(f"the gzip data is damaged: {error}") from None


def _decoded(data: bytes) -> str:
    import logging

    from bs4.dammit import UnicodeDammit  # slow to import, and needed only for files

    log = logging.getLogger(UnicodeDammit.__module__)
    if not log.handlers:  # with none, its remark on an empty or undecodable file is printed
        log.addHandler(logging.NullHandler())
    encodings = [json.detect_encoding(data), "windows-1252"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def _blocks(data: bytes) -> Iterator[bytes]:
    """The data in blocks of whole lines, so that work on a large file can be interrupted and copies less."""
    start = 0
    while start < len(data):
        line_end = _LINE_END.search(data, start + _BLOCK)
        end = line_end.end() if line_end else len(data)
        yield data[start:end]
        start = end


def _with_plain_spaces(block: bytes) -> bytes:
    text = block.decode()
    if "\n" not in text:
        text = _RARE_LINE_ENDS.sub("\n", text)
    return _INVISIBLE.sub("", _SPACES.sub(" ", text)).encode()
