"""How large a pattern file may be. docs/formats.md lists these figures."""

from typing import NamedTuple


class CellLimit(NamedTuple):
    """How many live cells runs may spell out, and what is said of more."""

    most: int
    cause: str


MAX_BYTES = 768 << 20
MAX_TABLE_BYTES = 64 << 20
MAX_LIVE_CELLS = 10**9
MAX_COMMENT_LINES = 10**5
MAX_APGCODE_LENGTH = 10**5

TOO_MANY_BYTES = "the file is too large: the limit is 768 MiB, after unpacking"
TOO_LARGE_A_TABLE = "the table of numbers is too large: the limit is 64 MiB, so use Pattern.from_array"
CELLS_IN_A_FILE = CellLimit(
    MAX_LIVE_CELLS, "too many live cells: the limit is 10^9, except in a macrocell file"
)
CELLS_IN_A_SEARCH = CellLimit(
    10**7, "it has too many cells for a search: the limit is 10^7, so give it to settle"
)
