"""A search's folder, and its checkpoint: the tally of its first soups. docs/search.md gives the format."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hashlife import PatternError
from hashlife._support.files import remove_drafts, replacing
from hashlife.analysis._search.tally import Soups, Tally

FILE_NAME, RESULT_NAME, _LOCK_NAME = "checkpoint.json", "result.json", ".lock"
_SECONDS_FOR_THE_LOCK = 1  # a killed search's workers may hold it for a moment longer
_FORMAT, _VERSION = "hashlife-search-checkpoint", 1


@contextmanager
def claiming(folder: Path) -> Iterator[None]:
    """Keeps other searches out of the folder. The system drops the lock even if the process is killed."""
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / _LOCK_NAME).acquire(timeout=_SECONDS_FOR_THE_LOCK)
    except Timeout:
        raise PatternError(f"another search is running in {folder}; stop it, or use another folder") from None
    with held:
        for name in (FILE_NAME, RESULT_NAME):
            remove_drafts(folder / name)
        yield


def save_checkpoint(folder: Path, soups: Soups, tally: Tally) -> None:
    content = {**soups._asdict(), **vars(tally), "histogram": sorted(tally.histogram.items())}
    with replacing(folder / FILE_NAME) as file:
        whole = {"format": _FORMAT, "version": _VERSION, "sha256": _digest(content), "search": content}
        file.write(json.dumps(whole).encode())


def load_checkpoint(folder: Path, soups: Soups) -> Tally:
    """The folder's tally, which is empty if it has no checkpoint."""
    path = folder / FILE_NAME
    if not path.exists():
        return Tally()
    damaged = PatternError(f"{path} is damaged, or is no search checkpoint; move it away to start again")
    try:
        whole = json.loads(path.read_bytes())
        if whole["format"] != _FORMAT:
            raise damaged
        if whole["version"] != _VERSION:
            raise PatternError(
                f"{path} has format version {whole['version']!a}; upgrade hashlife to resume it"
            )
        content = whole["search"]
        if whole["sha256"] != _digest(content):
            raise damaged
        for key, asked in soups._asdict().items():
            if content[key] != asked:
                raise PatternError(
                    f"{folder} holds a search with the {key} {content[key]!a}, not {asked!a}; "
                    "use another folder"
                )
        return Tally(
            soups=content["soups"],
            census=Counter(content["census"]),
            samples=content["samples"],
            histogram=Counter(dict(content["histogram"])),
            longest=[(lifespan, number) for lifespan, number in content["longest"]],
            unproved=content["unproved"],
        )
    except PatternError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged from None


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
