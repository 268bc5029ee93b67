"""Runs one analysis over many patterns, and prints a row for each."""

from __future__ import annotations

import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias, runtime_checkable

from hashlife import Pattern, PatternError, PatternWarning, load
from hashlife._internal import Entry, builtin_names, entries_of, load_entry
from hashlife._support.containers import usable_cores
from hashlife._support.pool import run_locally
from hashlife._support.text import explain, one_line
from hashlife.cli._console import BAD_INPUT, DONE, NOT_PROVED, complain, csv_writer, print_json, progress_bar

if TYPE_CHECKING:
    from hashlife.analysis import Identity, Settlement

Row: TypeAlias = dict[str, Any]
_LONGEST_LABEL = 60


@runtime_checkable
class _Provable(Protocol):
    @property
    def proved(self) -> bool: ...


@dataclass(frozen=True)
class Analysis:
    """What a command works out for one pattern, and how it is printed. It is pickled for the workers."""

    activity: str  # the title of the progress bar
    prove: Callable[..., Any]
    row: Callable[[Any], Row]
    omissions: Callable[[Any], list[str]]
    csv_columns: Sequence[str]
    table_columns: dict[str, int]  # with their widths
    table_cells: Callable[[Row], Sequence[object]]


def status_of(result: Identity | _Provable) -> int:
    return DONE if (result.proved if isinstance(result, _Provable) else result.kind) else NOT_PROVED


def fields_of(result: Identity | Settlement, names: Sequence[str]) -> Row:
    """A result's named fields, followed by its ships."""
    ships = None if result.ships is None else [asdict(ship) for ship in result.ships]
    return {name: getattr(result, name) for name in names} | {"ships": ships}


class Item(NamedTuple):
    """One pattern that an argument stands for. It is parsed only where it is analysed."""

    label: str
    source: str
    content: Entry | Exception | None = None  # None if it is to be loaded from its source

    def load(self, rule: str | None) -> Pattern:
        if isinstance(self.content, Exception):
            raise self.content
        return (
            load(self.source, rule) if self.content is None else load_entry(self.content, self.source, rule)
        )


def items_in(sources: Sequence[str]) -> list[Item]:
    """Every pattern in the files and folders. Standard input is read here, because workers have none."""
    files = list(_expanded(sources))
    piped = _items_of("-", is_kept=True) if "-" in files else []
    return [item for file in files for item in (piped if file == "-" else _items_of(file, len(files) == 1))]


def is_batch(sources: Sequence[str], items: Sequence[Item]) -> bool:
    return len(items) > 1 or _is_folder(sources[0])


def _items_of(file: str, is_kept: bool) -> list[Item]:
    """Unless `is_kept`, a file of one pattern is read again in its turn, so that few are held at once."""
    source = "standard input" if file == "-" else file
    try:
        if _is_folder(file):
            raise PatternError(f"there are no readable files in {file}")
        entries = entries_of(sys.stdin.buffer if file == "-" else file, source)
    except (PatternError, MemoryError, OSError) as error:
        return [Item(file, source, error)]
    if len(entries) < 2:
        return [Item(file, source, entries[0] if entries and (is_kept or not os.path.isfile(file)) else None)]
    in_member, on_line, items = Counter(entry.member for entry in entries), Counter[str](), []
    for entry in entries:
        label = f"{file}/{entry.member}" if entry.member else file
        label += f":{entry.data_line}" if in_member[entry.member] > 1 else ""
        on_line[label] += 1
        items.append(Item(f"{label} ({on_line[label]})" if on_line[label] > 1 else label, source, entry))
    return items


def _is_folder(source: str) -> bool:
    """Whether an argument means a folder. A built-in name wins, as in `load`; ./name means the folder."""
    return source != "-" and os.path.isdir(source) and source not in builtin_names()


def _expanded(sources: Sequence[str]) -> Iterator[str]:
    for source in sources:
        files = list(_files_in(source)) if _is_folder(source) else []
        yield from files or [source]


def _files_in(top: str) -> Iterator[str]:
    unreadable: list[OSError] = []
    for folder, subfolders, files in os.walk(top, onerror=unreadable.append):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        paths = (os.path.join(folder, name) for name in sorted(files) if not name.startswith("."))
        yield from (path for path in paths if os.path.isfile(path) or not os.path.exists(path))
    yield from (error.filename for error in unreadable)  # each becomes an error row


def _analyse_one(
    analysis: Analysis, budget: dict[str, Any], rule: str | None, item: Item
) -> tuple[int, Row, list[str]]:
    with warnings.catch_warnings(record=True) as caught:
        try:
            result = analysis.prove(item.load(rule), **budget)
            status, fields = status_of(result), analysis.row(result)
            for omission in analysis.omissions(result) if budget["timeout"] else ():
                warnings.warn(f"{item.label}: {omission}", PatternWarning, stacklevel=1)
        except (PatternError, MemoryError, OSError) as error:
            status, fields = BAD_INPUT, {"error": explain(error)}
    return status, fields, [str(warning.message) for warning in caught]


def run_batch(
    analysis: Analysis,
    budget: dict[str, Any],
    items: Sequence[Item],
    rule: str | None,
    workers: int | None,
    style: str,
) -> int:
    """Prints a row for each pattern, in the style "table", "json" or "csv". Returns the highest status."""
    files = [item.label for item in items]
    results = run_locally(
        partial(_analyse_one, analysis, budget, rule), items, min(workers or usable_cores(), len(files))
    )
    write = {"table": _table_writer, "csv": _csv_writer, "json": lambda *_: print_json}[style](
        analysis, files
    )
    worst = 0
    with closing(results), progress_bar("Patterns", len(files)) as report:
        for done, (file, (status, fields, messages)) in enumerate(zip(files, results, strict=True), 1):
            for message in messages:
                complain("warning", message)
            write({"file": file, **fields})
            report(done, f"{done:,} of {len(files):,}")
            worst = max(worst, status)
    return worst


def _table_writer(analysis: Analysis, files: Sequence[str]) -> Callable[[Row], None]:
    label_width = min(max(map(len, ["Pattern", *files])), _LONGEST_LABEL)

    def write_line(label: str, cells: Sequence[object]) -> None:
        texts = ("" if cell is None else str(cell) for cell in cells)
        padded = (
            text.ljust(width) for text, width in zip(texts, analysis.table_columns.values(), strict=False)
        )
        print(one_line("  ".join([label.ljust(label_width), *padded])).rstrip(), flush=True)

    def write(row: Row) -> None:
        write_line(row["file"], [f"error: {row['error']}"] if "error" in row else analysis.table_cells(row))

    write_line("Pattern", list(analysis.table_columns))
    return write


def _csv_writer(analysis: Analysis, _files: Sequence[str]) -> Callable[[Row], None]:
    return csv_writer(["file", *analysis.csv_columns, "error"])
