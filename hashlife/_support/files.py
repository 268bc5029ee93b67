"""Writes files whole or not at all."""

import errno
import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device must not be replaced
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(_draft_name(target.name, os.urandom(4).hex()))
    try:
        if target.exists():
            target.open("ab").close()  # a read-only file stays as it is
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode & 0o7777)
        draft.replace(target)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(draft), str(target)):
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _draft_name(name: str, mark: str) -> str:
    return f".{name[:40]}.{mark}.part"


def remove_drafts(path: Path) -> None:
    """Removes what killed processes left half written for this file. Nobody may be writing it now."""
    for draft in path.parent.glob(_draft_name(glob.escape(path.name), "[0-9a-f]" * 8)):
        draft.unlink(missing_ok=True)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Fails now, not after long work, if the file plainly cannot be written."""
    folder = os.path.dirname(os.path.realpath(path))
    # Replacing a file changes its folder too. Writing to a pipe or a device does not.
    places = [path, folder] if os.path.isfile(path) else [path] if os.path.exists(path) else [folder]
    if os.path.isdir(path) or os.fspath(path).endswith(os.sep):
        cause = errno.EISDIR
    elif not os.path.exists(path) and not os.path.isdir(folder):
        cause = errno.ENOENT
    elif not all(os.access(place, os.W_OK) for place in places):
        cause = errno.EACCES
    else:
        return
    raise OSError(cause, os.strerror(cause), os.fspath(path))
