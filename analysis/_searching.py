"""`search`, and what it returns."""

import importlib
import json
import math
import os
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, nullcontext
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from hashlife import PatternError, Rule
from hashlife._support.exhaustion import require_room
from hashlife._support.files import replacing
from hashlife._support.pool import run_locally, usable_cores
from hashlife.analysis._census.names import name_under
from hashlife.analysis._census.objects import commonest_first
from hashlife.analysis._search.checkpoint import RESULT_NAME, claiming, load_checkpoint, save_checkpoint
from hashlife.analysis._search.tally import Soups, Tally, explosion_notice, tally_soups
from hashlife.analysis._settling import settle

_SECONDS_A_JOB = 0.2
_SECONDS_A_CHECKPOINT = 1
_LARGEST_JOB = 2000
_ROOM_FOR_NETWORKX = 20 << 20  # it takes 13 MB. If it only just fits, Python prints many errors as it exits.
_RARE = 100  # an object is rare if there is less than one in this many soups


@dataclass(frozen=True)
class LongLivedSoup:
    number: int
    lifespan: int
    certificate: dict[str, Any] = field(repr=False)


@dataclass(frozen=True)
class SearchResult:
    """What a search found. `samples` has each rare object's first soups, and `histogram` has bins of 100."""

    seed: str
    rule: str
    soups: int
    census: dict[str, int]
    names: dict[str, str]
    samples: dict[str, list[int]]
    histogram: dict[int, int]
    longest: tuple[LongLivedSoup, ...]
    unproved: tuple[int, ...]


def search(
    seed: str,
    soups: int,
    *,
    rule: str | Rule = "B3/S23",
    effort: float = 1,
    workers: int | None = None,
    scheduler: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> SearchResult:
    """Proves the seed's soups from 0 to `soups` - 1, on all local cores or on a Dask `scheduler`.

    With a `folder` it keeps a checkpoint there, resumes from it, and leaves the result in result.json.
    `progress` is told how many soups are done. A rule whose soups explode gets a RuntimeWarning at once.
    """
    if Rule(rule).grid is not None:
        raise PatternError(f"a search needs the infinite plane, as {Rule(rule)} has no census")
    if soups < 0 or not 0 < effort < math.inf or (workers is not None and workers < 1):
        raise ValueError("soups cannot be negative, and effort and workers must be positive")
    if workers is not None and scheduler is not None:
        raise ValueError("a cluster has its own workers: give either workers or a scheduler")
    family, tally = Soups(seed, str(Rule(rule)), float(effort)), Tally()
    place = None if folder is None else Path(folder)
    with nullcontext() if place is None else claiming(place):
        if place is not None:
            tally = load_checkpoint(place, family)
            if tally.soups > soups:
                raise PatternError(
                    f"{place} already holds {tally.soups:,} soups; ask for as many, or use another folder"
                )
            save_checkpoint(place, family, tally)
        if tally.soups < soups:
            if notice := explosion_notice(family, range(tally.soups, soups)):
                warnings.warn(notice, RuntimeWarning, stacklevel=2)
            _extend(tally, family, soups, workers, scheduler, place, progress or (lambda _: None))
        result = _result(family, tally)
        if place is not None:
            with replacing(place / RESULT_NAME) as file:
                file.write(json.dumps(asdict(result)).encode() + b"\n")
    return result


def _extend(
    tally: Tally,
    family: Soups,
    soups: int,
    workers: int | None,
    scheduler: str | None,
    folder: Path | None,
    progress: Callable[[int], object],
) -> None:
    size, processes = 4, min(workers or usable_cores(), soups - tally.soups)

    def jobs(start: int) -> Iterator[range]:
        while start < soups:
            # Jobs shrink towards the end, so that the workers finish together.
            stop = min(start + min(size, (soups - start) // (4 * processes) + 4), soups)
            yield range(start, stop)
            start = stop

    work = partial(tally_soups, family)
    if scheduler is None:
        require_room(_ROOM_FOR_NETWORKX)
        importlib.import_module("networkx")  # once, for forked workers too
        results = run_locally(work, jobs(tally.soups), processes)
    else:
        from hashlife.analysis._search.cluster import run_on_cluster  # to keep start-up short

        results = run_on_cluster(work, jobs(tally.soups), scheduler)
    saved_at = time.monotonic()
    progress(tally.soups)
    # Nothing is saved on an interruption, which could come in the middle of an addition.
    with closing(results):
        for later, seconds in results:
            tally.add(later)
            size = max(1, min(2 * size, _LARGEST_JOB, int(later.soups * _SECONDS_A_JOB / max(seconds, 1e-6))))
            if folder and (tally.soups == soups or time.monotonic() - saved_at > _SECONDS_A_CHECKPOINT):
                save_checkpoint(folder, family, tally)
                saved_at = time.monotonic()
            progress(tally.soups)


def _result(family: Soups, tally: Tally) -> SearchResult:
    census = commonest_first(tally.census)
    rare = [code for code, count in census.items() if count <= max(tally.soups // _RARE, 1)]
    return SearchResult(
        seed=family.seed,
        rule=family.rule,
        soups=tally.soups,
        census=census,
        names={code: name for code in census if (name := name_under(Rule(family.rule), code))},
        samples={code: tally.samples[code] for code in rare},
        histogram=dict(sorted(tally.histogram.items())),
        longest=tuple(_long_lived(family, number, lifespan) for lifespan, number in tally.longest),
        unproved=tuple(tally.unproved),
    )


def _long_lived(family: Soups, number: int, lifespan: int) -> LongLivedSoup:
    settled = settle(family.pattern(number), effort=8 * max(family.effort, 1))
    if settled.certificate is None or settled.generation != lifespan:
        raise AssertionError(f"the search and settle disagree about soup {number} of {family}")
    return LongLivedSoup(number, lifespan, settled.certificate)
