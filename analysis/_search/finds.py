"""Writes a search's best starts as pattern files, and its page."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from hashlife import PatternError
from hashlife._internal import check_replaceable
from hashlife._support.files import remove_drafts, replacing
from hashlife.analysis._search.checkpoint import RESULT_NAME
from hashlife.analysis._search.page import page
from hashlife.analysis._search.result import rare_objects
from hashlife.analysis._search.sources import Source
from hashlife.analysis._search.tally import RANKINGS, Tally

PAGE_NAME = "index.html"
_LONGEST_NAME = 80


def check_folder(folder: Path) -> None:
    """Refuses a folder in which the search might replace a file of another kind."""
    if folder.is_dir():
        check_replaceable(folder / PAGE_NAME, "search's page")
        check_replaceable(folder / RESULT_NAME, "search's result")
    for name, files in {"objects": "[xyz][spqlz]*_*.rle", **dict.fromkeys(RANKINGS, "[01][0-9].rle")}.items():
        if (folder / name).is_file():
            raise PatternError(f"{folder / name} is a file, so it is not replaced by the search's folder")
        for path in (folder / name).glob(files):
            check_replaceable(path, "pattern")


def save_finds(folder: Path, source: Source, tally: Tally) -> None:
    check_folder(folder)  # again, as a search can last for days
    for name, number, comment in _finds(tally):
        start = source.pattern(tally.keys[number])
        _save(folder / f"{name}.rle", start.replace(comments=[*start.comments, comment]).to_text())
    _save(folder / PAGE_NAME, page(source, tally))


def _finds(tally: Tally) -> Iterator[tuple[str, int, str]]:
    for ranking in RANKINGS:
        for rank, (number, lifespan, _, cells) in enumerate(tally.records(ranking), 1):
            yield f"{ranking}/{rank:02}", number, f"Settles at generation {lifespan} with population {cells}."
    for code, numbers in rare_objects(tally).items():
        digest = hashlib.sha256(code.encode()).hexdigest()[:12]
        name = code if len(code) <= _LONGEST_NAME else f"{code[: _LONGEST_NAME - 13]}-{digest}"
        yield f"objects/{name}", numbers[0], f"Leaves {code}."


def _save(path: Path, text: str) -> None:
    content = text.encode(errors="replace")
    if not path.is_file() or path.read_bytes() != content:
        path.parent.mkdir(exist_ok=True)
        remove_drafts(path)
        with replacing(path) as file:
            file.write(content)
