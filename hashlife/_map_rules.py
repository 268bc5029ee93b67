"""Golly's MAP notation, which lists in base64 the fate of each block of a cell and its neighbours."""

from base64 import b64decode, b64encode
from collections.abc import Sequence

from hashlife._circuits import CENTRE
from hashlife._hensel import NEIGHBOURS

NEIGHBOURHOOD_BY_LENGTH = {86: "", 22: "H", 6: "V"}


def read_map(letters: str) -> tuple[str, bytes]:
    """The canonical text, and the fate of each 3×3 neighbourhood (nine bits by rows)."""
    packed = b64decode(letters + "==")
    fates = "".join(f"{byte:08b}" for byte in packed)
    table = bytes(int(fates[block]) for block in _numbers(NEIGHBOURHOOD_BY_LENGTH[len(letters)]))
    return _text(packed), table


def map_text(table: Sequence[int], neighbourhood: str) -> str:
    fates = dict(zip(_numbers(neighbourhood), table, strict=True))
    return _text(sum(fates[block] << len(fates) - 1 - block for block in fates).to_bytes(len(fates) // 8))


def _numbers(neighbourhood: str) -> list[int]:
    """Where each 3×3 block comes in the list. Its first cell is the most significant bit there."""
    places = [place for place in range(9) if (NEIGHBOURS[neighbourhood] | CENTRE) >> place & 1]
    if neighbourhood == "H":  # Golly takes a hexagon's rows from the bottom up
        places.sort(key=lambda place: -(place // 3))
    return [int("".join(str(cells >> place & 1) for place in places), 2) for cells in range(512)]


def _text(packed: bytes) -> str:
    return "MAP" + b64encode(packed).decode().rstrip("=")
