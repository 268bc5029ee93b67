"""Whether the board is playing, and how fast."""

from typing import NamedTuple


class Speed(NamedTuple):
    steps_a_second: int
    step: int
    doubles: bool = False

    def __str__(self) -> str:
        return "doubling steps" if self.doubles else f"{self.steps_a_second * self.step:,} a second"


SPEEDS = (
    *(Speed(rate, 1) for rate in (1, 2, 5, 10, 20, 60)),
    *(Speed(60, step) for step in (2, 4, 16, 64, 256, 1024)),
    Speed(5, 1, doubles=True),
)
_FIRST_SPEED = SPEEDS.index(Speed(10, 1))
_LONGEST_CATCH_UP = 0.1  # seconds; a slow board runs slowly, and does not owe more and more


class Playback:
    def __init__(self, playing: bool) -> None:
        self.playing = playing
        self._speed_index = _FIRST_SPEED
        self._steps_owed = 0.0
        self._doublings = 0

    @property
    def speed(self) -> Speed:
        return SPEEDS[self._speed_index]

    def play(self) -> None:
        self.playing, self._steps_owed, self._doublings = True, 1.0, 0

    def pause(self) -> None:
        self.playing = False

    def change_speed(self, steps: int) -> None:
        self._speed_index, self._doublings = max(0, min(len(SPEEDS) - 1, self._speed_index + steps)), 0

    def toggle_doubling(self) -> None:
        self.change_speed(_FIRST_SPEED - self._speed_index if self.speed.doubles else len(SPEEDS))

    def tick(self, seconds: float) -> None:
        if self.playing:
            rate = self.speed.steps_a_second
            self._steps_owed = min(self._steps_owed + seconds * rate, 1 + rate * _LONGEST_CATCH_UP)

    def take_due(self) -> int:
        """The number of generations that are due to be played, which are then no longer due."""
        steps = int(self._steps_owed + 1e-9) if self.playing else 0
        self._steps_owed -= steps
        if steps and self.speed.doubles:
            self._doublings += 1
            return 1 << self._doublings - 1
        return steps * self.speed.step
