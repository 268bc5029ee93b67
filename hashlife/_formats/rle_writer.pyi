from collections.abc import Callable

from hashlife._engine.store import Tree

def write_runs(
    tree: Tree, left: int, top: int, line_width: int, write: Callable[[bytes], object]
) -> None: ...
def write_marked_runs(
    layers: list[tuple[int, Tree]], left: int, top: int, line_width: int, write: Callable[[bytes], object]
) -> None: ...
