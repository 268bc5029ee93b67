"""Unpacks gzip data, without first filling memory with a file that is then refused."""

import gzip
import io
import zlib
from collections.abc import Iterator

from hashlife._errors import PatternError
from hashlife._formats.limits import MAX_BYTES, TOO_MANY_BYTES

_CHUNK = 1 << 20
_TRUSTED_BYTES = 32 << 20
_TRUSTED_RATIO = 8


def gunzip(packed: bytes) -> bytes:
    unpacked, checked = io.BytesIO(), False
    for chunk in _chunks(packed):
        if not checked and unpacked.tell() > max(_TRUSTED_BYTES, _TRUSTED_RATIO * len(packed)):
            _check_size(packed)
            checked = True
        unpacked.write(chunk)
    return unpacked.getvalue()


def _check_size(packed: bytes) -> None:
    # The size in the trailer is quick to read, but it covers only the last member, modulo 2^32.
    if int.from_bytes(packed[-4:], "little") > MAX_BYTES:
        raise PatternError(f"{TOO_MANY_BYTES} (or else its gzip data is cut short)")
    for _ in _chunks(packed):
        pass


def _chunks(packed: bytes) -> Iterator[bytes]:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(packed)) as file:
            while chunk := file.read(_CHUNK):
                if file.tell() > MAX_BYTES:
                    raise PatternError(TOO_MANY_BYTES)
                yield chunk
    except EOFError:
        raise PatternError("the gzip data is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise PatternError(f"the gzip data is damaged: {error}") from None
