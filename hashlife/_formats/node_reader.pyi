from hashlife._engine.store import Tree
from hashlife._formats.source import Source

class NodeReader:
    at: int  # where the last node ends
    frames: int  # how many boards of a timeline the nodes hold
    states_seen: int  # a bit for each state over 1 that has cells
    def __init__(self, source: Source, start: int, states: int, state: int = ...) -> None: ...
    def tree(self) -> Tree: ...
