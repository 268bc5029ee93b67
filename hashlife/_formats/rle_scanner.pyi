from hashlife._engine.store import Tree
from hashlife._formats.source import Source

class Scanner:
    end: int  # the offset of the closing "!", or of whatever else ended the data
    closed: bool
    width: int  # as far as the last live column
    height: int  # as far as the last live row
    rows: int  # dead ones too
    def __init__(self, source: Source, start: int, stop: int, states: int) -> None: ...
    def paint(self, left: int, top: int) -> Tree: ...
