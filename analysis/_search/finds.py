"""Writes a search's best starts as pattern files, and its page."""

from collections.abc import Iterator
from pathlib import Path

from hashlife import PatternError
from hashlife._internal import check_replaceable
from hashlife._support.files import remove_drafts, replacing
from hashlife.analysis._search.checkpoint import RESULT_NAME
from hashlife.analysis._search.page import MOST_SHOWN, file_of_object, file_of_record, file_of_start, page
from hashlife.analysis._search.result import rare_objects
from hashlife.analysis._search.sources import Source
from hashlife.analysis._search.tally import RANKINGS, Tally
from hashlife.analysis._search.wishes import Wish

PAGE_NAME = "index.html"
_FILES = {
    "objects": "[xyz][spqlz]*_*.rle",
    **dict.fromkeys(RANKINGS, "[01][0-9].rle"),
    **dict.fromkeys(["finds", "growing", "unproved"], "[0-9]*.rle"),
}


def check_folder(folder: Path) -> None:
    """Refuses a folder in which the search might replace a file of another kind."""
    if folder.is_dir():
        check_replaceable(folder / PAGE_NAME, "search's page")
        check_replaceable(folder / RESULT_NAME, "search's result")
    for name, files in _FILES.items():
        if (folder / name).is_file():
            raise PatternError(f"{folder / name} is a file, so it is not replaced by the search's folder")
        for path in (folder / name).glob(files):
            check_replaceable(path, "pattern")


def save_finds(folder: Path, source: Source, tally: Tally, wish: Wish | None) -> None:
    check_folder(folder)  # again, as a search can last for days
    for name, number, comment in _finds(tally, wish):
        start = source.pattern(tally.keys[number])
        _save(folder / name, start.replace(comments=[*start.comments, comment]).to_text())
    _save(folder / PAGE_NAME, page(source, tally, wish))


def _finds(tally: Tally, wish: Wish | None) -> Iterator[tuple[str, int, str]]:
    for ranking in RANKINGS:
        for rank, (number, lifespan, _, cells) in enumerate(tally.records(ranking), 1):
            yield (
                file_of_record(ranking, rank),
                number,
                f"Settles at generation {lifespan} with population {cells}.",
            )
    for code, numbers in rare_objects(tally).items():
        yield file_of_object(code), numbers[0], f"Leaves {code}."
    for folder, numbers, comment in (
        ("finds", [find.number for find in tally.finds], f"Leaves {wish and wish.in_words}."),
        ("growing", tally.growing[:MOST_SHOWN], "Grows for ever."),
        ("unproved", tally.unproved[:MOST_SHOWN], "Was not proved to settle or to grow."),
    ):
        yield from ((file_of_start(folder, number), number, comment) for number in numbers)


def _save(path: Path, text: str) -> None:
    content = text.encode(errors="replace")
    if not path.is_file() or path.read_bytes() != content:
        path.parent.mkdir(exist_ok=True)
        remove_drafts(path)
        with replacing(path) as file:
            file.write(content)
