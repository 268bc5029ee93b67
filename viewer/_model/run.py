"""The timeline, the curve and the proof that follow from one starting board."""

from hashlife import Pattern
from hashlife._internal import unmarked, without_further_states
from hashlife.viewer._model.camera import Place
from hashlife.viewer._model.curve import Curve
from hashlife.viewer._model.envelope import Envelope
from hashlife.viewer._model.marks import ShownMarks
from hashlife.viewer._model.prover import Prover
from hashlife.viewer._model.timeline import Timeline
from hashlife.viewer._scene.snapshot import Snapshot

_QUIET_SECONDS = 0.15  # before the background work starts, so that a stroke does not start it for each cell


class Run:
    """One starting board's results. An edit replaces them all, so a late result is never read."""

    def __init__(self, origin: Pattern, snapshot: Snapshot | None = None) -> None:
        self.timeline = Timeline(origin, snapshot)
        self._start = without_further_states(origin)
        self.curve = Curve(self._start, origin.population if snapshot else self.timeline.snapshot.population)
        self.prover = Prover(origin)
        self.envelope = Envelope(unmarked(origin))
        self.marks = ShownMarks(origin)
        self.home: Place | None = None  # where the camera was when the board left its first generation
        self.revealed = False  # whether a presenter has asked for what is proved
        self._recorded: Snapshot | None = None
        self._age = 0.0

    def tick(self, seconds: float, shows_proof: bool = True) -> None:
        self._age += seconds
        self.timeline.poll()
        self.marks.follow(self.timeline.snapshot)
        if (snapshot := self.timeline.snapshot) is not self._recorded:
            self._recorded = snapshot
            self.curve.record(snapshot.pattern, snapshot.population)
        if self._age >= _QUIET_SECONDS:
            self.prover.poll()
            if shows_proof and (proof := self.prover.proof):
                self.curve.cover(proof.generation + (proof.generation - self.curve.axis.start) // 12)
            self.curve.poll()

    def reset(self) -> None:
        self.timeline.show(Snapshot([self.timeline.origin]))
        self.restart_curve()

    def restart_curve(self) -> None:
        self.curve.stop()
        self.curve, self._recorded = Curve(self._start, self._start.population), None

    def stop(self) -> None:
        self.envelope.follow(None)
        self.marks.stop()
        self.timeline.stop()
        self.curve.stop()
        self.prover.stop()
