from hashlife._engine.store import Tree
from hashlife._formats.source import Source

class NodeReader:
    at: int  # the offset of the first line after the nodes
    def __init__(self, source: Source, start: int, states: int) -> None: ...
    def tree(self) -> Tree: ...
