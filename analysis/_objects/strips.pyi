from collections.abc import Iterable

from hashlife._internal import Box, CellList, Orientation

def best_code(cells: CellList, box: Box, ways: Iterable[Orientation], longest: int) -> str | None: ...
