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
from hashlife._support.text import shortened
from hashlife.analysis._search.sources import Place
from hashlife.analysis._search.tally import Find, Life, Tally, Written

FILE_NAME, RESULT_NAME, _LOCK_NAME = "checkpoint.json", "result.json", ".lock"
_SECONDS_FOR_THE_LOCK = 1  # a killed search's workers may hold it for a moment longer
_FORMAT, _VERSION = "hashlife-search-checkpoint", 3
NO_WISH = "none"
_SOUND = "stops_for_memory"  # without this key, a start that ran out of memory was called unproved or bad


@contextmanager
def claiming(folder: Path) -> Iterator[None]:
    """Keeps other searches out of the folder. The system drops the lock even if the process is killed."""
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / _LOCK_NAME).acquire(timeout=_SECONDS_FOR_THE_LOCK)
    except Timeout:
        raise PatternError(f"another search is running in {folder}; stop it, or use another folder") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder / _LOCK_NAME)) from None
    with held:
        for name in (FILE_NAME, RESULT_NAME):
            remove_drafts(folder / name)
        yield


def save_checkpoint(folder: Path, identity: dict[str, Any], tally: Tally) -> None:
    content = (
        identity
        | {_SOUND: True}
        | vars(tally)
        | {name: sorted(getattr(tally, name).items()) for name in ("histogram", "keys")}
    )
    with replacing(folder / FILE_NAME) as file:
        whole = {"format": _FORMAT, "version": _VERSION, "sha256": _digest(content), "search": content}
        file.write(json.dumps(whole).encode())


def load_checkpoint(folder: Path, identity: dict[str, Any]) -> tuple[Tally, bool, bool]:
    """The folder's tally, or an empty one; whether it is of the first version; and whether it is sound."""
    path = folder / FILE_NAME
    if not path.exists():
        return Tally(), False, True
    damaged = PatternError(f"{path} is damaged, or is no search checkpoint; move it away to start again")
    try:
        whole = json.loads(path.read_bytes())
        if whole["format"] != _FORMAT:
            raise damaged
        if whole["version"] not in (1, 2, _VERSION):
            raise PatternError(
                f"{path} has format version {whole['version']!a}; upgrade hashlife to resume it"
            )
        content = whole["search"]
        if whole["sha256"] != _digest(content):
            raise damaged
        if whole["version"] == 1:
            content = _from_the_first_version(content)
        if whole["version"] < 3:
            content |= {"wish": NO_WISH, "found": 0, "finds": [], "rows": None}
        for key, asked in json.loads(json.dumps(identity)).items():
            if content[key] != asked:
                held, other = (shortened(ascii(each)) for each in (content[key], asked))
                raise PatternError(
                    f"{folder} holds a search with the {key} {held}, not {other}; use another folder"
                )
        tally = Tally(**{name: content[name] for name in vars(Tally())})
        tally.place, tally.lives = Place(*content["place"]), [Life(*life) for life in content["lives"]]
        tally.census, tally.histogram = Counter(content["census"]), Counter(dict(content["histogram"]))
        tally.keys, tally.finds = dict(content["keys"]), [Find(*find) for find in content["finds"]]
        tally.rows = content["rows"] and Written(*content["rows"])
        return tally, whole["version"] == 1, _SOUND in content
    except PatternError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged from None


def _from_the_first_version(old: dict[str, Any]) -> dict[str, Any]:
    """It knew only C1 soups, and no populations."""
    lives = [Life(number, lifespan, 0, 0) for lifespan, number in old["longest"]]
    tally = Tally(old["soups"], Place(old["soups"]), lives=lives, records_from=old["soups"])
    numbers = [*(numbers[0] for numbers in old["samples"].values()), *old["unproved"]]
    return (
        vars(tally) | old | {"source": "soups", "symmetry": "C1", "keys": [(each, each) for each in numbers]}
    )


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
