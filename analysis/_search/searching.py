"""`search`."""

import operator
import os
from collections.abc import Callable
from pathlib import Path

from hashlife import Rule
from hashlife._internal import symmetry_called
from hashlife.analysis._search.result import SearchResult
from hashlife.analysis._search.sources import Soups


def search(
    seed: str,
    soups: int,
    symmetry: str = "C1",
    *,
    rule: str | Rule = "B3/S23",
    effort: float = 1,
    workers: int | None = None,
    scheduler: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> SearchResult:
    """Proves the seed's soups from 0 to `soups` - 1, on all local cores or on a Dask `scheduler`.

    With a `folder` it keeps a checkpoint there, resumes from it, and leaves its findings.
    `progress` is told how many soups are done. A rule whose soups explode gets a RuntimeWarning at once.
    """
    from hashlife.analysis._search.running import Search  # to keep start-up short

    if operator.index(soups) < 0:
        raise ValueError("soups cannot be negative")
    source = Soups(str(seed), symmetry_called(symmetry), str(Rule(rule)), soups)
    place = None if folder is None else Path(folder)
    return Search(source, effort, workers, scheduler, place).run(progress or (lambda _: None))
