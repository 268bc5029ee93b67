"""Runs one analysis over many patterns, and prints a row for each."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, TypeAlias

from hashlife import Pattern, PatternError
from hashlife._internal import builtin_names
from hashlife._support.containers import usable_cores
from hashlife._support.pool import run_locally
from hashlife._support.text import explain, one_line
from hashlife.analysis import Identity, Settlement
from hashlife.cli._console import BAD_INPUT, DONE, NOT_PROVED, complain, csv_writer, print_json, progress_bar
from hashlife.cli._options import load_argument

Row: TypeAlias = dict[str, Any]
_LONGEST_LABEL = 60


@dataclass(frozen=True)
class Analysis:
    """What a command works out for one pattern, and how it is printed. It is pickled for the workers."""

    activity: str  # the title of the progress bar
    prove: Callable[..., Identity | Settlement]
    row: Callable[[Any], Row]
    csv_columns: Sequence[str]
    table_columns: dict[str, int]  # with their widths
    table_cells: Callable[[Row], Sequence[object]]


def status_of(result: Identity | Settlement) -> int:
    return DONE if (result.kind if isinstance(result, Identity) else result.proved) else NOT_PROVED


def fields_of(result: Identity | Settlement, names: Sequence[str]) -> Row:
    """A result's named fields, followed by its ships."""
    ships = None if result.ships is None else [asdict(ship) for ship in result.ships]
    return {name: getattr(result, name) for name in names} | {"ships": ships}


def is_batch(sources: Sequence[str]) -> bool:
    return len(sources) > 1 or _is_folder(sources[0])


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
    analysis: Analysis, budget: dict[str, Any], rule: str | None, source: str | Pattern | Exception
) -> tuple[int, Row, list[str]]:
    with warnings.catch_warnings(record=True) as caught:
        try:
            if isinstance(source, Exception):
                raise source
            if isinstance(source, str) and _is_folder(source):
                raise PatternError(f"there are no readable files in {source}")
            pattern = source if isinstance(source, Pattern) else load_argument(source, rule)
            result = analysis.prove(pattern, **budget)
            status, fields = status_of(result), analysis.row(result)
        except (PatternError, MemoryError, OSError) as error:
            status, fields = BAD_INPUT, {"error": explain(error)}
    return status, fields, [str(warning.message) for warning in caught]


def _standard_input(rule: str | None) -> Pattern | Exception:
    """The pattern on standard input, or its error. It is read here because workers have no standard input."""
    try:
        return load_argument("-", rule)
    except (PatternError, MemoryError, OSError) as error:
        return error


def run_batch(
    analysis: Analysis,
    budget: dict[str, Any],
    sources: Sequence[str],
    rule: str | None,
    workers: int | None,
    style: str,
) -> int:
    """Prints a row for each pattern, in the style "table", "json" or "csv". Returns the highest status."""
    files = list(_expanded(sources))
    piped = _standard_input(rule) if "-" in files else "-"
    jobs = [piped if file == "-" else file for file in files]
    results = run_locally(
        partial(_analyse_one, analysis, budget, rule), jobs, min(workers or usable_cores(), len(files))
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
