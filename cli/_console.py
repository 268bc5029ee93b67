"""What the subcommands print: results on standard output, and all else on standard error."""

import csv
import json
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from hashlife._support.text import csv_cell, one_line

if TYPE_CHECKING:
    from rich.progress import Progress

DONE, NOT_PROVED, BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 0, 1, 2, 130, 141
_SECONDS_BEFORE_PROGRESS = 0.5


def print_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields), flush=True)  # click.echo would write through a progress bar


def csv_writer(columns: Sequence[str]) -> Callable[[Mapping[str, object]], None]:
    """Prints the header, and returns a function that prints a row."""

    def write_line(cells: Iterable[str]) -> None:
        csv.writer(sys.stdout, lineterminator="\n").writerow(cells)
        sys.stdout.flush()

    write_line(columns)
    return lambda row: write_line(csv_cell(row.get(column)) for column in columns)


def print_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    write = csv_writer(columns)
    for row in rows:
        write(row)


def complain(kind: str, message: str) -> None:
    with suppress(OSError):
        print(f"hashlife: {kind}" + (f": {one_line(message)}" if message else ""), file=sys.stderr)


@contextmanager
def progress_bar(title: str, total: float | None = 1) -> Iterator[Callable[..., None]]:
    """Yields `report(done, detail="")`. The bar shows only on a terminal, and only for work that lasts."""
    shown: list[Progress] = []
    latest: tuple[float, str] = (0, "")

    def show() -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

        bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.fields[detail]}", markup=False),
            TimeRemainingColumn(),
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        bar.add_task(one_line(title), total=total, completed=int(latest[0]), detail=latest[1])
        bar.start()
        shown.append(bar)

    def report(done: float, detail: str = "") -> None:
        nonlocal latest
        latest = done, detail
        for bar in shown:
            bar.update(bar.task_ids[0], completed=done, detail=detail)

    if not sys.stderr.isatty():
        yield report
        return
    timer = threading.Timer(_SECONDS_BEFORE_PROGRESS, show)
    timer.start()
    try:
        yield report
    finally:
        timer.cancel()
        timer.join()
        for bar in shown:
            bar.stop()
