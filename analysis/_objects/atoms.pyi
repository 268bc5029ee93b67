from collections.abc import Iterable

from hashlife._internal import CellList

def atoms_of(
    phases: Iterable[CellList], table: bytes, suppressed: bytes, neighbours: int
) -> tuple[list[int], set[tuple[tuple[int, int], ...]]]: ...
