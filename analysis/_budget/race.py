"""Runs several searches side by side, by counted work and not by the clock."""

import heapq
from collections.abc import Generator, Sequence
from typing import TypeAlias, TypeVar, cast

from hashlife.analysis._budget.limits import OutOfBudget, PastTheLimit

_Result = TypeVar("_Result")
# Before each long step a search yields the work that it will then have done. Whichever has least goes next.
Search: TypeAlias = Generator[int, None, _Result]


class Found(Exception):
    """Ends a search from deep within it. The argument is the result."""


def first_found(searches: Sequence[Search[_Result]]) -> _Result:
    """The first result. If every search runs out of budget, the first one's reason is raised."""
    waiting, stops = [(0, number) for number in range(len(searches))], {}
    while waiting:
        _, number = heapq.heappop(waiting)
        try:
            heapq.heappush(waiting, (next(searches[number]), number))
        except (StopIteration, Found) as finished:
            return cast(_Result, finished.args[0])
        except PastTheLimit:
            raise
        except OutOfBudget as stop:
            stops[number] = stop.cause  # its traceback would keep the boards alive in a cycle
    raise OutOfBudget(stops[0])


def handicapped(search: Search[_Result], head_start: int, factor: int = 1) -> Search[_Result]:
    """The same search, begun after the others have done some work, and given less than their share."""
    yield head_start
    while True:
        try:
            yield head_start + factor * next(search)
        except StopIteration as finished:
            return cast(_Result, finished.value)
