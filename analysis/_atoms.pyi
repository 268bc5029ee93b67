from collections.abc import Iterable

def atoms_of(
    phases: Iterable[bytes], table: bytes, suppressed: bytes
) -> tuple[list[int], set[tuple[tuple[int, int], ...]]]: ...
