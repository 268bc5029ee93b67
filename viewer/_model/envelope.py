"""Every cell that has lived since the last edit, extended in the background as time moves on."""

from threading import Event

from hashlife import Pattern
from hashlife.viewer._model.jobs import Latest
from hashlife.viewer._scene.snapshot import Snapshot


class Envelope:
    def __init__(self, origin: Pattern) -> None:
        self._origin = origin
        self._latest = Latest(self._extended)

    @property
    def cells(self) -> Pattern | None:
        """The envelope up to the generation on show, or up to an earlier one while it catches up."""
        return self._latest.answer[0] if self._latest.answer else None

    @property
    def pending(self) -> bool:
        return self._latest.pending

    def follow(self, snapshot: Snapshot | None) -> None:
        if snapshot and (asked := self._latest.asked) and snapshot.generation < asked.generation:
            self._latest.ask(None)
        self._latest.ask(snapshot)

    def _extended(self, snapshot: Snapshot, cancel: Event) -> tuple[Pattern, Pattern]:
        """The envelope, and the board with which it ends."""
        cells, board = self._latest.answer or (self._origin, self._origin)
        more = board.envelope(max(0, snapshot.generation - board.generation), cancel=cancel)
        return cells | more, snapshot.pattern
