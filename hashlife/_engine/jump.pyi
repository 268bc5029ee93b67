from collections.abc import Callable

from hashlife._engine.kernel import Circuit
from hashlife._engine.sketch import Sketch
from hashlife._engine.store import Tree
from hashlife._support.hooks import CancelEvent

class OutOfWork(Exception): ...

class Allowance:
    left: int
    sketch: Sketch | None
    def __init__(self, left: int = ..., sketch: Sketch | None = None) -> None: ...

def advance(
    tree: Tree,
    circuit: Circuit,
    generations: int,
    cancel: CancelEvent | None = None,
    progress: Callable[[float], object] | None = None,
    allowance: Allowance | None = None,
    wall: Tree = ...,
) -> Tree: ...
def use_streams(choice: bool | None) -> None: ...
