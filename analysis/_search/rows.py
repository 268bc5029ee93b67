"""A search's file of rows. The checkpoint says how much of it counts, and the rest is cut off on resuming."""

import csv
import hashlib
import io
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from hashlife import PatternError
from hashlife._internal import check_replaceable
from hashlife._support.text import csv_cell
from hashlife.analysis._search.checkpoint import FILE_NAME, RESULT_NAME
from hashlife.analysis._search.tally import Tally, Written

_STYLES = {".csv": "csv", ".jsonl": "json", ".ndjson": "json", ".json": "json"}
_BLOCK = 1 << 20


class Row(NamedTuple):
    """All but the start's number, which a worker does not know."""

    outcome: str
    lifespan: int | None = None
    initial_population: int | None = None
    final_population: int | None = None
    census: dict[str, int] | None = None
    rle: str | None = None
    rule: str | None = None
    name: str | None = None
    error: str | None = None

    def text(self, style: str) -> str:
        if style == "json":
            return json.dumps(self._asdict()).removeprefix("{") + "\n"
        cells = (value or "" if key == "rle" else csv_cell(value) for key, value in self._asdict().items())
        csv.writer(line := io.StringIO(), lineterminator="\n").writerow(cells)
        return line.getvalue()


class RowFile:
    def __init__(self, path: Path, folder: Path | None) -> None:
        if path.suffix.lower() not in _STYLES:
            raise PatternError(f"a file of rows must end in .csv or .jsonl, and {path} does not")
        is_in_folder = folder is not None and path.resolve().parent == folder.resolve()
        if is_in_folder and path.name in (FILE_NAME, RESULT_NAME):
            raise PatternError(f"the search keeps {path} itself, so the rows need another name")
        if path.parent.exists() or not is_in_folder:  # which may be yet to be made
            check_replaceable(path, "search's rows")
        self.path, self.style = path, _STYLES[path.suffix.lower()]
        self._hash, self._length = hashlib.sha256(), 0

    @contextmanager
    def resuming(self, tally: Tally) -> Iterator[None]:
        """Opens the file at the end of the tally's rows."""
        if tally.soups:
            self._read_back(tally)
        with self.path.open("r+b" if self._length else "wb") as self._file:
            if self._length:
                self._file.truncate(self._file.seek(self._length))
            elif self.style == "csv":
                self._write(",".join(["number", *Row._fields]) + "\n")
            yield

    def _read_back(self, tally: Tally) -> None:
        if (written := tally.rows) is None:
            raise PatternError("the folder holds a search that has not kept its rows; use another folder")
        if self.path.is_file():
            with self.path.open("rb") as file:
                while block := file.read(min(_BLOCK, written.length - self._length)):
                    self._count(block)
        if (self.style, self._hash.hexdigest()) != (written.style, written.digest):
            raise PatternError(
                f"{self.path} does not hold the rows that the folder's search wrote to {written.path}; "
                "put them back, or use another folder"
            )

    def add(self, rows: Iterable[tuple[int, str]], first: int) -> None:
        lead = '{"number": %d, ' if self.style == "json" else "%d,"
        self._write("".join([lead % (first + number) + text for number, text in rows]))

    def secured(self) -> Written:
        """Puts the rows on the disk, which must come before a checkpoint that counts them."""
        os.fsync(self._file.fileno())
        return Written(str(self.path.absolute()), self.style, self._length, self._hash.hexdigest())

    def _write(self, text: str) -> None:
        self._file.write(content := text.encode())
        self._file.flush()
        self._count(content)

    def _count(self, content: bytes) -> None:
        self._hash.update(content)
        self._length += len(content)


def refuse_to_abandon(written: Written | None) -> None:
    """A search that went on without its rows could never complete them."""
    if written and os.path.exists(written.path):
        raise PatternError(
            f"the folder's search writes rows to {written.path}; "
            "give that as --rows, or move it away to go on without rows"
        )
