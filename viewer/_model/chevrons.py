"""The counts of the cells beyond the view's edges."""

from hashlife._internal import Box
from hashlife.viewer._scene.snapshot import HiddenCounts, Snapshot

_SECONDS_BETWEEN_COUNTS = 0.25  # in play; on a vast board a count takes a tenth of a frame


class Chevrons:
    def __init__(self) -> None:
        self._counted: tuple[Snapshot, Box] | None = None
        self._counts, self._next_count = HiddenCounts(0, 0, 0, 0), 0.0

    def counts(self, snapshot: Snapshot, box: Box, now: float, playing: bool) -> HiddenCounts:
        may_wait = playing and now < self._next_count and self._counted and self._counted[1] == box
        if self._counted != (snapshot, box) and not may_wait:
            self._counted, self._counts = (snapshot, box), snapshot.hidden(box)
            self._next_count = now + _SECONDS_BETWEEN_COUNTS
        return self._counts
