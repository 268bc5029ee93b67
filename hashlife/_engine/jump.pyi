from collections.abc import Callable

from hashlife._engine.kernel import Circuit
from hashlife._engine.store import Tree
from hashlife._support.hooks import CancelEvent

def advance(
    tree: Tree,
    circuit: Circuit,
    generations: int,
    cancel: CancelEvent | None = None,
    progress: Callable[[float], object] | None = None,
) -> Tree: ...
