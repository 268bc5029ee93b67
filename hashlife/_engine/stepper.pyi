from hashlife._engine.kernel import Circuit
from hashlife._engine.tiles import Tiles
from hashlife._support.hooks import CancelEvent

class Stepper:
    def __init__(
        self,
        board: Tiles,
        circuit: Circuit,
        width: int = 0,
        height: int = 0,
        wraps: bool = False,
        keep_envelope: bool = False,
    ) -> None: ...
    @property
    def board(self) -> Tiles: ...
    @property
    def envelope(self) -> Tiles: ...
    @property
    def work(self) -> int: ...
    @property
    def digest(self) -> int: ...
    def run(self, generations: int, cancel: CancelEvent | None = None, until: int | None = None) -> int: ...
    def count(self, generations: int, cancel: CancelEvent | None = None) -> list[int]: ...
