"""Runs a search: hands out its jobs, adds up their tallies, and keeps its folder."""

import json
import math
import re
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, cast

from hashlife import PatternWarning, Rule
from hashlife._support.containers import usable_cores
from hashlife._support.exhaustion import require_room
from hashlife._support.files import replacing
from hashlife._support.pool import run_locally
from hashlife.analysis._search.checkpoint import (
    NO_WISH,
    RESULT_NAME,
    claiming,
    load_checkpoint,
    save_checkpoint,
)
from hashlife.analysis._search.finds import check_folder, save_finds
from hashlife.analysis._search.proving import Done, do_job, explosion_notice
from hashlife.analysis._search.requests import Request
from hashlife.analysis._search.result import SearchResult, result_of
from hashlife.analysis._search.rows import RowFile, refuse_to_abandon
from hashlife.analysis._search.sources import Job, Key, Place, Soups, Source, Start, ranges, require_the_plane
from hashlife.analysis._search.tally import Tally
from hashlife.analysis._search.wishes import Wish

_SECONDS_A_JOB, _SECONDS_A_CLUSTER_JOB = 0.2, 2  # a scheduler passes on only some hundreds of jobs a second
_SECONDS_A_CHECKPOINT, _SECONDS_A_PAGE = 1, 60
_SMALLEST_JOB, _LARGEST_JOB = 4, 10_000
_ROOM_FOR_NETWORKX = 20 << 20  # it takes 13 MB. If it only just fits, Python prints many errors as it exits.
_MOST_SOUPS_REDONE = 20_000
_STARTING_OVER = "an older hashlife may have left out starts for want of memory, so the search starts over"


class _ByKey(NamedTuple):
    """As much of a source as a worker needs to prove the starts that a tally names."""

    source: Source
    rule: str

    def starts(self, keys: list[Key]) -> Iterator[tuple[Key, Start]]:
        return ((key, self.source.pattern(key)) for key in keys)


@dataclass
class Search:
    source: Source
    effort: float
    workers: int | None
    scheduler: str | None
    folder: Path | None
    wish: Wish | None = None
    rows: RowFile | None = None

    def __post_init__(self) -> None:
        require_the_plane(Rule(self.source.rule))
        if not 0 < self.effort < math.inf or (self.workers is not None and self.workers < 1):
            raise ValueError("effort and workers must be positive")
        if self.workers is not None and self.scheduler is not None:
            raise ValueError("a cluster has its own workers: give either workers or a scheduler")
        self.tally = Tally()
        self._job_size, self._processes = _SMALLEST_JOB, self.workers or usable_cores()
        self._identity: dict[str, Any] = {
            **self.source.identity,
            "rule": self.source.rule,
            "effort": float(self.effort),
            "wish": self.wish.identity if self.wish else NO_WISH,
        }

    def run(self, progress: Callable[[int], object]) -> SearchResult:
        is_first_version, is_sound = False, True
        with ExitStack() as stack:
            if self.folder is not None:
                check_folder(self.folder)
                stack.enter_context(claiming(self.folder))
                self.tally, is_first_version, is_sound = load_checkpoint(self.folder, self._identity)
            notice = explosion_notice(self._identity.get("seed", ""), Rule(self.source.rule), self.effort)
            explodes = bool(notice) and self._identity["source"] != "patterns"  # a retry would be in vain
            if not is_sound and not explodes and self._is_past_mending():
                warnings.warn(_STARTING_OVER, RuntimeWarning, stacklevel=3)
                self.tally, is_sound = Tally(), True
            jobs = self.source.jobs(self.tally.place, self._size)
            if self.rows:
                stack.enter_context(self.rows.resuming(self.tally))
            else:
                refuse_to_abandon(self.tally.rows)
            if notice:
                warnings.warn(notice, RuntimeWarning, stacklevel=3)
            progress(self.tally.soups)
            if not is_sound:
                self._mend(is_first_version, explodes)
            self._extend(jobs, progress)
            result = result_of(self.source, self.effort, self.tally)
            if self.folder is not None:
                save_finds(self.folder, self.source, self.tally, self.wish)
                with replacing(self.folder / RESULT_NAME) as file:
                    file.write(json.dumps(self.as_json(result)).encode() + b"\n")
        return result

    def as_json(self, result: SearchResult) -> dict[str, Any]:
        """The result, and the answers to what only the command can ask."""
        fields = asdict(result)
        if "target" in self._identity:
            fields["target"] = self._identity["target"]
        if self.wish:
            finds = [find._asdict() for find in self.tally.finds]
            fields |= {self.wish.option: dict(self.wish.counts), "found": self.tally.found, "finds": finds}
        return fields

    def _extend(self, jobs: Iterable[Job], progress: Callable[[int], object]) -> None:
        self._save()
        seconds_a_job = _SECONDS_A_JOB if self.scheduler is None else _SECONDS_A_CLUSTER_JOB
        saved_at = shown_at = time.monotonic()
        # Nothing is saved on an interruption, which could come in the middle of an addition.
        with closing(self._results(self.source, jobs)) as results:
            for later, rate, doubts, rows in results:
                if self.rows:
                    self.rows.add(rows, self.tally.soups)
                self.tally.add(later)
                self._job_size = max(1, min(2 * self._job_size, _LARGEST_JOB, int(rate * seconds_a_job)))
                for doubt in doubts:
                    warnings.warn(doubt, PatternWarning, stacklevel=1)
                if time.monotonic() - saved_at > _SECONDS_A_CHECKPOINT:
                    self._save()
                    saved_at = time.monotonic()
                if self.folder and time.monotonic() - shown_at > _SECONDS_A_PAGE:
                    save_finds(self.folder, self.source, self.tally, self.wish)
                    shown_at = time.monotonic()
                progress(self.tally.soups)
        self._save()

    def _is_past_mending(self) -> bool:
        """A tally has no key to a start that was bad, or unproved after many others. Soups need none."""
        ran_out = any(re.search("memory limit|more memory", error) for error in self.tally.errors)
        return ran_out or not (isinstance(self.source, Soups) or {*self.tally.unproved} <= {*self.tally.keys})

    def _mend(self, is_first_version: bool, explodes: bool) -> None:
        """Tries an older checkpoint's unproved starts again, as they may have run out of memory.

        The first version also called those that grow unproved, and lacks populations and their records.
        """
        old, longest = self.tally, []
        if is_first_version and old.soups <= _MOST_SOUPS_REDONE and not explodes:
            self.tally = Tally()
            for done in self._results(self.source, ranges(0, old.soups, lambda _: _LARGEST_JOB // 50)):
                self.tally.add(done.tally)
            return
        if is_first_version:
            longest, old.lives = [life.number for life in old.lives], []
        retried = [] if explodes else old.unproved
        old.unproved = old.unproved[len(retried) :]
        jobs = [Job([old.keys.get(number, number)], Place()) for number in longest + retried]
        results = self._results(cast(Source, _ByKey(self.source, self.source.rule)), jobs)
        for done, number in zip(results, longest + retried, strict=True):
            old.merge(
                Tally(lives=done.tally.lives, keys=done.tally.keys) if number in longest else done.tally,
                number,
            )
        old.growing.sort()

    def _size(self, left: int | None) -> int:
        # Jobs shrink towards the end, so that the workers finish together.
        return min(
            self._job_size, _LARGEST_JOB if left is None else left // (4 * self._processes) + _SMALLEST_JOB
        )

    def _results(self, source: Source, jobs: Iterable[Job]) -> Generator[Done, None, None]:
        request = Request(self.wish, self.rows.style if self.rows else None)
        work = partial(do_job, source, float(self.effort), request=request if any(request) else None)
        if self.scheduler is not None:
            from hashlife._support.cluster import run_on_cluster  # to keep start-up short

            return run_on_cluster(work, jobs, self.scheduler, partial(setattr, self, "_processes"))
        require_room(_ROOM_FOR_NETWORKX)
        first = list(islice(jobs := iter(jobs), self._processes))  # so as to start no idle worker
        return run_locally(work, chain(first, jobs), max(len(first), 1))

    def _save(self) -> None:
        if self.folder is not None:
            self.tally.rows = self.rows.secured() if self.rows else None
            save_checkpoint(self.folder, self._identity, self.tally)
