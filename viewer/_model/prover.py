"""The search for a proof, in the background."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from hashlife import Pattern, PatternError, analysis
from hashlife._internal import Box, has_walls
from hashlife.analysis._internal import as_identity, identity_details, identity_headline, name_under
from hashlife.viewer._model.jobs import Job
from hashlife.viewer._scene.wording import remains_of

_EFFORT_GROWTH = 4
_ABOUT_GROWTH = ("Name", "Speed", "Source", "Fires", "", "Stream", "Leaves", "Used up", "Growth")


class CensusRow(NamedTuple):
    apgcode: str
    name: str
    number: int


@dataclass(frozen=True, eq=False)
class ProofSummary:
    """What the window shows of a proved settlement. It is all computed in the background."""

    settlement: analysis.Settlement
    generation: int
    remains: str
    census: tuple[CensusRow, ...]
    flights: dict[str, Counter[str]]  # for each kind of ship, how many have each speed and heading
    ash_bounds: Box | None
    parts: tuple[analysis.Part, ...]


@dataclass(frozen=True, eq=False)
class GrowthSummary:
    """What the window shows of a gun, a puffer or the like."""

    identity: analysis.Identity
    headline: str
    details: tuple[tuple[str, str], ...]


class Prover:
    def __init__(self, origin: Pattern) -> None:
        self.proof: ProofSummary | None = None
        self.growth: GrowthSummary | None = None
        self._origin = origin
        self._effort = 1
        self._due = bool(origin) and not has_walls(origin)
        self._job: Job[ProofSummary | GrowthSummary | None] | None = None

    @property
    def searching(self) -> bool:
        return self._due or self._job is not None

    @property
    def looked_to(self) -> int:
        return max(self._origin.generation, int(self._job.progress) if self._job else 0)

    def poll(self) -> None:
        if self._due:
            self._due, self._job = False, Job(partial(_prove, self._origin, self._effort))
        elif self._job and self._job.done():
            job, self._job = self._job, None
            if isinstance(found := job.result(), GrowthSummary):
                self.growth = found
            else:
                self.proof = found

    def try_harder(self) -> None:
        if self._origin and not (self.proof or self.growth):
            self.stop()
            self._due, self._effort = True, self._effort * _EFFORT_GROWTH

    def stop(self) -> None:
        if self._job:
            self._job.cancel.set()
        self._due, self._job = False, None


def _prove(
    origin: Pattern, effort: int, job: Job[ProofSummary | GrowthSummary | None]
) -> ProofSummary | GrowthSummary | None:
    def report(generation: int) -> None:
        job.report(max(job.progress, generation))

    try:
        found = analysis.settle(origin, effort=effort, cancel=job.cancel, progress=report)
        if job.cancel.is_set():
            return None
        if found.generation is None:
            return _growth_of(as_identity(found, job.cancel))
        census = tuple(
            CensusRow(apgcode, name_under(origin.rule, apgcode) or apgcode, number)
            for apgcode, number in (found.census or {}).items()
        )
        flights: dict[str, Counter[str]] = {}
        for ship in found.ships or ():
            flights.setdefault(ship.apgcode, Counter())[f"{ship.speed} {ship.heading}"] += 1
    except (MemoryError, PatternError):  # a limit was reached, which proves nothing
        return None
    ash_bounds = found.ash.bounding_box if found.ash else None
    return ProofSummary(
        found, found.generation, remains_of(found), census, flights, ash_bounds, found.parts or ()
    )


def _growth_of(found: analysis.Identity) -> GrowthSummary | None:
    if found.growth is None:
        return None
    details = tuple(line for line in identity_details(found) if line[0] in _ABOUT_GROWTH)
    return GrowthSummary(found, identity_headline(found).rstrip("."), details)
