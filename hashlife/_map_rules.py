"""Golly's MAP notation, which lists in base64 the fate of each block of a cell and its neighbours."""

from base64 import b64decode, b64encode

from hashlife._circuits import CENTRE
from hashlife._hensel import NEIGHBOURS

NEIGHBOURHOOD_BY_LENGTH = {86: "", 22: "H", 6: "V"}


def read_map(letters: str) -> tuple[str, bytes]:
    """The canonical text, and the fate of each 3×3 neighbourhood (nine bits by rows)."""
    packed = b64decode(letters + "==")
    fates = "".join(f"{byte:08b}" for byte in packed)
    counted = NEIGHBOURS[NEIGHBOURHOOD_BY_LENGTH[len(letters)]] | CENTRE
    places = [place for place in range(9) if counted >> place & 1]
    if len(letters) == 22:  # Golly takes a hexagon's rows from the bottom up
        places.sort(key=lambda place: -(place // 3))
    # The first cell is a block's most significant bit there, and its least here.
    blocks = (int("".join(str(cells >> place & 1) for place in places), 2) for cells in range(512))
    return "MAP" + b64encode(packed).decode().rstrip("="), bytes(int(fates[block]) for block in blocks)
