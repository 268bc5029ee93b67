"""Changes to the board, and taking them back."""

import secrets
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from hashlife import Pattern, PatternError
from hashlife._internal import Box, Cell
from hashlife.viewer._model.clipping import Clipping, Transform
from hashlife.viewer._model.lookahead import on_grid
from hashlife.viewer._model.run import Run
from hashlife.viewer._scene.snapshot import Snapshot, overlap

UNDO_DEPTH = 200
SOUP_SIDE = 64
SOUP_DENSITY = 0.35
_LARGEST_SOUP = 2048 * 2048  # a larger one would hold up the window


def soup_seeds(seed: str | None) -> Iterator[str]:
    """An endless run of seeds for soups, which is random if `seed` is None."""
    seed = secrets.token_hex(4) if seed is None else seed
    return (f"{seed}/{number}" for number in count())


class _Version(NamedTuple):
    origin: Pattern
    recent: tuple[Pattern, ...]
    selection: Box | None
    document: int
    unsaved: bool


class Editor:
    def __init__(self, pattern: Pattern) -> None:
        self.run = Run(pattern)
        self.selection: Box | None = None
        self._past: deque[_Version] = deque(maxlen=UNDO_DEPTH)
        self._future: deque[_Version] = deque()
        self._numbers = count()
        self._document = next(self._numbers)
        self._unsaved: dict[int, Pattern] = {}  # by document, so opening a file does not drop a drawing

    @property
    def board(self) -> Pattern:
        return self.run.timeline.snapshot.pattern

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def modified(self) -> bool:
        return self._document in self._unsaved

    @property
    def unsaved_drawings(self) -> list[Pattern]:
        return [drawing for drawing in self._unsaved.values() if drawing]

    def mark_saved(self, board: Pattern) -> None:
        self._unsaved = {number: drawing for number, drawing in self._unsaved.items() if drawing != board}

    def open(self, pattern: Pattern) -> None:
        self._keep_for_undo()
        self._document, self.selection = next(self._numbers), None
        self._start(Run(pattern))

    def change(self, board: Pattern, amend: bool = False) -> bool:
        """Replaces the board, and says whether it differs. With `amend`, this joins the last undo step."""
        if board == self.board:
            return False
        if not amend:
            self._keep_for_undo()
        self._unsaved[self._document] = board
        self._start(Run(board))
        return True

    def undo(self) -> None:
        self._move(self._past, self._future)

    def redo(self) -> None:
        self._move(self._future, self._past)

    def paint(self, cells: Iterable[Cell], alive: bool, amend: bool = False) -> bool:
        stroke = Pattern((cell for cell in cells if on_grid(self.board, cell)), self.board.rule)
        return self.change(self.board | stroke if alive else self.board - stroke, amend)

    def select(self, box: Box | None) -> None:
        if box and self.board.rule.grid:
            box = overlap(box, self.board.rule.grid.box)
        self.selection = box if box and box[2] and box[3] else None

    def copy(self) -> Clipping:
        """Copies the selection, or the whole board if there is none. `clear` and `turn` act on the same."""
        return Clipping.of(self.board, self._edited_box())

    def clear(self) -> None:
        self.change(self.board - self.board.crop(*self._edited_box()))

    def turn(self, turn: Transform) -> None:
        x, y, width, _ = box = self._edited_box()
        turned = self.copy().turned(turn)
        # Halved towards zero, so that four turns come back to the same place.
        slide = abs(width - turned.width) // 2 * (1 if width > turned.width else -1)
        self.change(turned.laid_on(self.board - self.board.crop(*box), x + slide, y - slide))
        if self.selection:
            self.select((x + slide, y - slide, turned.width, turned.height))

    def add_soup(self, seed: str, middle: Cell) -> None:
        """Fills the selection with soup. With none, it opens a full grid of soup, or a square at `middle`."""
        board, grid = self.board, self.board.rule.grid
        square = middle[0] - SOUP_SIDE // 2, middle[1] - SOUP_SIDE // 2, SOUP_SIDE, SOUP_SIDE
        x, y, width, height = box = self.selection or (grid.box if grid else square)
        if width * height > _LARGEST_SOUP:
            raise PatternError("that is too large to fill here: select at most 2048×2048 cells")
        soup = Clipping(Pattern.soup(width, height, SOUP_DENSITY, seed), width, height)
        if self.selection:
            self.change(soup.laid_on(board - board.crop(*box), x, y))
        else:
            self.open(soup.laid_on(Pattern(rule=board.rule).replace(name="Random soup"), x, y))

    def _edited_box(self) -> Box:
        return self.selection or self.run.timeline.snapshot.bounds or (0, 0, 0, 0)

    def _version(self) -> _Version:
        timeline = self.run.timeline
        return _Version(
            timeline.origin, timeline.snapshot.recent, self.selection, self._document, self.modified
        )

    def _keep_for_undo(self) -> None:
        self._past.append(self._version())
        self._future.clear()

    def _move(self, source: deque[_Version], destination: deque[_Version]) -> None:
        if source:
            destination.append(self._version())
            origin, recent, self.selection, self._document, unsaved = source.pop()
            self._unsaved.pop(self._document, None)
            if unsaved:
                self._unsaved[self._document] = origin
            self._start(Run(origin, Snapshot(recent)))

    def _start(self, run: Run) -> None:
        self.run.stop()
        self.run = run
