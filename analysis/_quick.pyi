from collections.abc import Callable, Sequence

from hashlife._engine.kernel import Circuit
from hashlife._engine.tiles import Tiles
from hashlife.analysis._cycles import Cycle

class QuickProver:
    def __init__(
        self,
        circuit: Circuit,
        cycle_of: Callable[[bytes], Cycle | None],
        merged: Callable[[tuple[tuple[Cycle, int, int], ...]], Sequence[tuple[Cycle, int, int]] | None],
    ) -> None: ...
    def prove(self, board: Tiles) -> tuple[int, list[Cycle]] | None: ...
