from collections.abc import Iterable

from hashlife._internal import Box, CellList

def best_code(cells: CellList, box: Box, ways: Iterable[tuple[int, ...]], longest: int) -> str | None: ...
