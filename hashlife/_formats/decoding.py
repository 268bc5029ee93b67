"""Undoes how a file was saved: its compression, encoding, line ends and unusual spaces."""

import codecs
import io
import re
from collections.abc import Iterator

from hashlife._errors import PatternError
from hashlife._formats.gunzip import gunzip
from hashlife._formats.limits import MAX_BYTES, TOO_MANY_BYTES
from hashlife._formats.pasting import has_wrapping, unwrap

_BLOCK = 1 << 20
_GZIP = b"\x1f\x8b"
_OTHER_FILES = {
    (b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff"): "an image",
    (b"PK\3\4", b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd"): "an archive (unpack it first)",
    (b"%PDF-",): "a PDF document",
    (b"{\\rtf",): "a rich text document (save it as plain text)",
}
_SPACES = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_RARE_LINE_ENDS = re.compile("[\x85\u2028\u2029]")
_LINE_END = re.compile(rb"\r\r?\n|[\r\n]")


def plain_text(content: str | bytes) -> bytes:
    """UTF-8 in which each line ends in a line feed and keeps its number."""
    if len(content) > MAX_BYTES:
        raise PatternError(TOO_MANY_BYTES)
    data = content.encode(errors="replace") if isinstance(content, str) else _narrowed(_unpacked(content))
    data = data.removeprefix(codecs.BOM_UTF8).rstrip(b"\0\x1a")  # as C strings and DOS files end
    if (zero := data.find(0)) >= 0:
        line = data.count(b"\n", 0, zero) + 1
        raise PatternError(f"line {line}: there is a zero byte, so this is binary data and not a pattern")
    if data.isascii() and b"\r" not in data and not has_wrapping(data):
        return data
    text = io.BytesIO()
    for block in _blocks(data):
        block = block.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        text.write(unwrap(block if block.isascii() else _in_utf8(block)))
    return text.getvalue()


def _unpacked(data: bytes) -> bytes:
    for _ in range(2):  # a web server may compress a compressed file
        if data.startswith(_GZIP):
            data = gunzip(data)
    for signatures, kind in _OTHER_FILES.items():
        if data.startswith(signatures):
            raise PatternError(f"this is {kind}, not a pattern")
    return data


def _narrowed(data: bytes) -> bytes:
    """UTF-16 and UTF-32 as UTF-8. With no byte order mark, the zeros beside ASCII give UTF-16 away."""
    head = data[:4096].rstrip(b"\0")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif max(even, odd) > 4 * min(even, odd) + len(head) // 16:
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    else:
        return data
    try:
        blocks = (data[start : start + _BLOCK] for start in range(0, len(data), _BLOCK))
        return b"".join(text.encode() for text in codecs.iterdecode(blocks, encoding))
    except UnicodeError:
        raise PatternError(
            f"this is binary data, or {encoding.upper()} that is damaged or cut short"
        ) from None


def _blocks(data: bytes) -> Iterator[bytes]:
    """Whole lines, so that work on a large file can be interrupted and needs only one more copy of it."""
    start = 0
    while start < len(data):
        line_end = _LINE_END.search(data, start + _BLOCK)
        end = line_end.end() if line_end else len(data)
        yield data[start:end]
        start = end


def _in_utf8(block: bytes) -> bytes:
    try:
        text = block.decode()
    except UnicodeDecodeError:
        text = block.decode("cp1252", errors="replace")  # Latin-1, with the letters that Windows adds
    if "\n" not in text:
        text = _RARE_LINE_ENDS.sub("\n", text)
    return _INVISIBLE.sub("", _SPACES.sub(" ", text)).encode()
