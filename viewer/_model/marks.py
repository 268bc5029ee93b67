"""The marks of the generation on show, which are worked out in the background so that no jump waits."""

from threading import Event

from hashlife import Pattern
from hashlife._internal import (
    RUNNING_DROPS,
    has_further_states,
    is_marked,
    without_further_states,
    worked_out_marks,
)
from hashlife.viewer._model.jobs import Latest
from hashlife.viewer._scene.marks import Layers
from hashlife.viewer._scene.snapshot import Snapshot

_LOST = "the trail is too long to work out"


class ShownMarks:
    """`layers` are of an earlier generation while they catch up. `note` says what they leave out."""

    def __init__(self, origin: Pattern) -> None:
        self._origin, self._latest = origin, Latest(self._worked_out)
        self._first = self._worked_out(Snapshot([origin]), Event())
        self.layers, self.note = self._first

    @property
    def pending(self) -> bool:
        return self._latest.pending

    def follow(self, snapshot: Snapshot) -> None:
        if not is_marked(self._origin):
            return
        if (asked := self._latest.asked) and snapshot.generation < asked.generation:
            self.stop()
        if snapshot.generation == self._origin.generation:
            self.layers, self.note = self._first
            return
        self._latest.ask(snapshot)
        self.layers, self.note = self._latest.answer or (self.layers, self.note)

    def stop(self) -> None:
        self._latest.ask(None)

    def _worked_out(self, snapshot: Snapshot, cancel: Event) -> tuple[Layers | None, str]:
        if not isinstance(worked_out_marks(snapshot.pattern, cancel), str):
            has_run = snapshot.generation > self._origin.generation
            return Layers.of(snapshot.pattern), RUNNING_DROPS * (has_run and has_further_states(self._origin))
        if first := Layers.of(without_further_states(self._origin)):  # walls and marked cells never move
            first = first._replace(lived=Pattern(), never_died=Pattern())
        return first, _LOST
