"""Writes LifeHistory RLE, in which state 1 is alive and state 2 has been."""

from collections.abc import Iterator

from hashlife._cells import Cell, cells_of_tree
from hashlife._engine import measure
from hashlife._engine.store import Tree
from hashlife._errors import PatternError
from hashlife._formats.document import Document
from hashlife._formats.rle import LINE_WIDTH, heading
from hashlife._formats.writing import warn_of_a_vast_grid

_MOST_CELLS = 10**7


def text(document: Document, envelope: Tree) -> bytes:
    """The envelope must contain the document's cells."""
    if measure.Counter(envelope).population() > _MOST_CELLS:
        raise PatternError("the envelope is too large to write: the limit is 10^7 cells")
    warn_of_a_vast_grid(document.rule)
    box = measure.bounding_box(envelope) or (0, 0, 0, 0)
    rule, colon, grid = str(document.rule).partition(":")
    lines = [""]
    for count, tag in _runs(cells_of_tree(envelope), set(cells_of_tree(document.tree)), *box[:2]):
        run = f"{count}{tag}" if count > 1 else tag * count
        if lines[-1] and len(lines[-1]) + len(run) > LINE_WIDTH:
            lines.append("")
        lines[-1] += run
    marked = f"{'Life' if rule == 'B3/S23' else rule}History{colon}{grid}"
    return heading(document, box, marked) + "\n".join([*lines, ""]).encode()


def _runs(cells: list[Cell], alive: set[Cell], left: int, top: int) -> Iterator[tuple[int, str]]:
    column, row, count, state = left, top, 0, ""
    for x, y in cells:
        tag = "A" if (x, y) in alive else "B"
        if (x, y, tag) != (column, row, state):
            yield from ((count, state), (y - row, "$"), (x - (column if y == row else left), "."))
            count, state = 0, tag
        column, row, count = x + 1, y, count + 1
    yield from ((count, state), (1, "!"))
