"""Undoes how a file was saved: its compression, encoding, line ends and unusual spaces."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, BinaryIO

from hashlife._errors import PatternError
from hashlife._formats.limits import MAX_BYTES, TOO_MANY_BYTES
from hashlife._formats.pasting import has_wrapping, unwrap
from hashlife._support.regex import regex

_BLOCK, _STREAMED_BLOCK = 1 << 20, 1 << 16
GZIP, _ZIP = b"\x1f\x8b", (b"PK\3\4", b"PK\5\6")
_OTHER_FILES = {
    (b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff"): "an image",
    (*_ZIP, b"BZh9", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd"): "an archive (unpack it first)",
    (b"\x93NUMPY",): "a numpy file (pass its array to Pattern.from_array)",
    (b"\xd0\xcf\x11\xe0",): "an Excel or Word document (save it as CSV or plain text)",
    (b"%PDF-",): "a PDF document",
    (b"{\\rtf",): "a rich text document (save it as plain text)",
}
_ZIPPED_DOCUMENTS = {  # by a file that each holds
    "xl/workbook.xml": "an Excel workbook (save it as CSV)",
    "word/document.xml": "a Word document (save it as plain text)",
    "[Content_Types].xml": "an Office document (save it as CSV or plain text)",
    "META-INF/manifest.xml": "an OpenDocument file (save it as CSV or plain text)",
    "Index/Document.iwa": "a Numbers or Pages document (export it as CSV or plain text)",
}
_NOT_PATTERNS = regex(  # what systems add to a zip, folders, and Golly's rules and scripts
    r"(?:^|[/\\])(?:__MACOSX[/\\]|\.[^./\\]|Thumbs\.db$|desktop\.ini$)|[/\\]$"
    r"|\.(?:rule|table|tree|colors|icons|lua|py|pl)$",
    re.IGNORECASE,
)
_FOREIGN_LINE = regex(rb"^(?![ \t]*+[#!])[^\n\x80-\xff]*+[\x80-\xff].*\n?", re.MULTILINE)
_SPACES = regex("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_INVISIBLE = regex("[\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_RARE_LINE_ENDS = regex("[\x85\u2028\u2029]")
_LINE_END = regex(rb"\r\r?\n|[\r\n]")


def texts_in(content: str | bytes | BinaryIO) -> Iterator[tuple[str, bytes | PatternError]]:
    """The plain text of a file, with no name, or the name and the text or the fault of each file in a zip."""
    if not isinstance(content, str | bytes | bytearray):
        content = _read_up_to_limit(content)
    if len(content) > MAX_BYTES:
        raise PatternError(TOO_MANY_BYTES)
    if not isinstance(content, str) and (content := _gunzipped(bytes(content))).startswith(_ZIP):
        yield from _unzipped(content)
    else:
        content = plain_text(content)  # so that the original is not kept
        yield "", content


def streamed(file: BinaryIO) -> Iterator[tuple[str, Iterator[bytes] | PatternError]]:
    """The same in blocks of whole lines, each given as soon as it has come. Comments keep their encoding."""
    stream: Any = file
    with _gzip_errors():
        for _ in range(3):
            head = stream.read(8)
            stream = io.BufferedReader(_Rejoined(head, stream))
            if not head.startswith(GZIP):
                break
            stream = gzip.GzipFile(fileobj=stream)
        if not head.startswith(_ZIP):
            _refuse_other_files(head)
            yield "", _streamed_text(stream, json.detect_encoding(head))
            return
        for name, text in texts_in(stream):
            yield name, text if isinstance(text, PatternError) else iter([text])


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe may have too few of them to peek at."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)


def _streamed_text(stream: io.BufferedIOBase, encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if "8" in encoding else "replace")
    held = bytearray()
    with _gzip_errors():
        while chunk := stream.read1(_STREAMED_BLOCK):
            known = len(held)
            held += decoder.decode(chunk).encode(errors="surrogateescape")
            if len(held) > MAX_BYTES:
                raise PatternError(TOO_MANY_BYTES)
            # A line feed may still follow the last carriage returns.
            if end := max(held.rfind(b"\n", known), held.rfind(b"\r", known, len(held) - 2)) + 1:
                yield _streamed_lines(bytes(held[:end]))
                del held[:end]
    yield _streamed_lines(bytes(held).rstrip(b"\0"))


def _streamed_lines(block: bytes) -> bytes:
    block = _with_line_feeds(block)
    if not block.isascii() and b"\n" not in block:
        block = _with_plain_spaces(_decoded(block).encode())
    elif not block.isascii():  # each line is decoded alone, so that it does not matter where a block ends
        block = _FOREIGN_LINE.sub(lambda line: _with_plain_spaces(_decoded(line[0]).encode()), block)
    return unwrap(block)


def plain_text(content: str | bytes) -> bytes:
    """The content as UTF-8, in which each line ends in a line feed and keeps its number."""
    if isinstance(content, bytes):
        _refuse_other_files(content)
        content = _decoded(content)
    data = content.encode(errors="replace").rstrip(b"\0\x1a")  # as C strings and DOS files end
    if (zero := data.find(0)) >= 0:
        line = data.count(b"\n", 0, zero) + 1
        raise PatternError(f"line {line}: there is a zero byte, so this is binary data or damaged UTF-16")
    if data.isascii() and b"\r" not in data and b"\x1a" not in data and not has_wrapping(data):
        return data
    text = io.BytesIO()
    for block in map(_with_line_feeds, _blocks(data)):
        text.write(unwrap(block if block.isascii() else _with_plain_spaces(block)))
    return text.getvalue()


def _refuse_other_files(data: bytes) -> None:
    for signatures, kind in _OTHER_FILES.items():
        if data.startswith(signatures):
            raise PatternError(f"this is {kind}, not a pattern")


def _unzipped(data: bytes) -> Iterator[tuple[str, bytes | PatternError]]:
    import zipfile

    damage = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except damage:
        raise PatternError("this is a zip archive that is damaged or cut short") from None
    for name, kind in _ZIPPED_DOCUMENTS.items():
        if name in archive.namelist():
            raise PatternError(f"this is {kind}, not a pattern")
    members = [member for member in archive.infolist() if not _NOT_PATTERNS.search(member.filename)]
    if not members:
        raise PatternError("the zip archive holds no pattern files")
    room = MAX_BYTES - sum(member.file_size for member in members)  # zipfile unpacks no more than is stated
    for member in members:
        text: bytes | PatternError
        try:
            if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise PatternError("it is encrypted or packed in an unusual way, so unpack the archive first")
            with archive.open(member) as file:
                unpacked = _gunzipped(_read_up_to_limit(file)) if room >= 0 else b""
            room -= max(len(unpacked) - member.file_size, 0)
            text = plain_text(unpacked)
        except PatternError as error:
            text, room = error, -1 if str(error) == TOO_MANY_BYTES else room
        except damage:
            text = PatternError("it is damaged in the archive")
        if room < 0:
            raise PatternError(TOO_MANY_BYTES)
        yield member.filename, text


def _read_up_to_limit(file: IO[bytes] | gzip.GzipFile) -> bytes:
    content = io.BytesIO()
    while block := file.read(_BLOCK):  # one large read would reserve the whole limit, even for a glider
        content.write(block)
        if content.tell() > MAX_BYTES:
            raise PatternError(TOO_MANY_BYTES)
    return content.getvalue()


def _gunzipped(data: bytes) -> bytes:
    for _ in range(2):  # a web server may compress a compressed file
        if data.startswith(GZIP):
            with _gzip_errors(), gzip.open(io.BytesIO(data)) as file:
                data = _read_up_to_limit(file)
    return data


@contextmanager
def _gzip_errors() -> Iterator[None]:
    try:
        yield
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


def _with_line_feeds(block: bytes) -> bytes:
    return block.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n").replace(b"\x1a", b"")


def _with_plain_spaces(block: bytes) -> bytes:
    text = block.decode()
    if "\n" not in text:
        text = _RARE_LINE_ENDS.sub("\n", text)
    return _INVISIBLE.sub("", _SPACES.sub(" ", text)).encode()
