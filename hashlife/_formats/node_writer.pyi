from collections.abc import Callable

from hashlife._engine.store import Tree

def write_nodes(tree: Tree, write: Callable[[bytes], object]) -> None: ...
