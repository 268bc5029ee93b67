from hashlife._engine.store import Tree
from hashlife._formats.source import Source

class Scanner:
    end: int  # the offset of the closing "!", or of whatever else ended the data
    closed: bool
    states_seen: int  # a bit for each state over 1 that has cells
    width: int  # as far as the last column with a live or marked cell
    height: int  # and the last such row
    rows: int  # dead ones too
    def __init__(self, source: Source, start: int, stop: int, states: int) -> None: ...
    def paint(self, left: int, top: int, state: int = ...) -> Tree: ...
