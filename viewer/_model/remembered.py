"""What the viewer keeps between starts, and where: drafts, and lists of paths such as the recent files."""

import json
import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import platformdirs

from hashlife._support.files import replacing

Topic = Literal["recent", "offered"]
_MOST_RECENT = 20


def state_folder() -> Path:
    with suppress(RuntimeError):  # with no home, platformdirs raises this, or leaves "~" in the path
        if (folder := platformdirs.user_state_path("hashlife", appauthor=False)).is_absolute():
            return folder
    return spare_folder()


def spare_folder() -> Path:
    """Serves a user who has no home, or whose usual folder cannot be written."""
    return Path(tempfile.gettempdir(), f"hashlife-{os.getuid()}" if hasattr(os, "getuid") else "hashlife")


def made(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not _is_ours(folder):
        raise PermissionError(f"{folder} belongs to someone else")
    return folder


def _is_ours(folder: Path) -> bool:
    """Anyone could have made the spare folder first."""
    if folder != spare_folder() or not hasattr(os, "getuid"):
        return True
    return folder.lstat().st_uid == os.getuid()


def recall(topic: Topic) -> list[Path]:
    with suppress(OSError, ValueError, TypeError):  # a list that is lost or damaged costs only convenience
        if _is_ours(folder := state_folder()):
            return list(map(Path, json.loads((folder / f"{topic}.json").read_bytes())))
    return []


def remember(topic: Topic, paths: Iterable[Path]) -> None:
    with suppress(OSError), replacing(made(state_folder()) / f"{topic}.json") as file:
        file.write(json.dumps(list(map(str, paths))).encode())


def note_recent(path: Path) -> None:
    remember("recent", [path, *(each for each in recall("recent") if each != path)][:_MOST_RECENT])


def kept_drafts() -> list[Path]:
    """The drafts on disk, the newest first."""
    drafts = {draft.name: draft for draft in _drafts_in_any_folder()}
    return sorted(drafts.values(), key=lambda draft: (_changed_at(draft), draft.name), reverse=True)


def _drafts_in_any_folder() -> Iterator[Path]:
    # Version 1.0 used these places, which on Windows and macOS need not be the one that platformdirs names.
    older = os.environ.get("XDG_STATE_HOME"), os.path.expanduser("~/AppData/Local")
    for folder in [*(Path(place, "hashlife") for place in older if place), spare_folder(), state_folder()]:
        with suppress(OSError):
            if _is_ours(folder):
                yield from folder.absolute().glob("unsaved-*")


def date_of(draft: Path) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(_changed_at(draft))).lstrip("0")


def _changed_at(draft: Path) -> float:
    with suppress(OSError):  # another window may have removed it
        return draft.stat().st_mtime
    return 0
