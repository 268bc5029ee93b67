"""Changes to the board, and taking them back."""

import secrets
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from hashlife import Pattern, PatternError
from hashlife._internal import Box, Cell
from hashlife.viewer._model.camera import Place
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
    home: Place | None


class _Lifted(NamedTuple):
    """Selected cells on the move, kept apart from the rest so that they pick up nothing on the way."""

    cells: Pattern
    rest: Pattern
    box: Box


class Editor:
    def __init__(self, pattern: Pattern) -> None:
        self.run = Run(pattern)
        self.selection: Box | None = None
        self._past: deque[_Version] = deque(maxlen=UNDO_DEPTH)
        self._future: deque[_Version] = deque()
        self._numbers = count()
        self.document = next(self._numbers)
        self._lifted: tuple[Snapshot, Box | None, _Lifted] | None = None  # and what it is valid for
        self._unsaved: dict[int, Pattern] = {}  # by document, so opening a file does not drop a drawing

    @property
    def board(self) -> Pattern:
        return self.run.timeline.snapshot.pattern

    @property
    def can_undo(self) -> bool:
        return bool(self._past) or self.run.timeline.begun

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def modified(self) -> bool:
        return self.document in self._unsaved

    @property
    def unsaved_drawings(self) -> dict[int, Pattern]:
        return {document: drawing for document, drawing in self._unsaved.items() if drawing}

    def mark_saved(self, board: Pattern) -> None:
        self._unsaved = {number: drawing for number, drawing in self._unsaved.items() if drawing != board}

    def open(self, pattern: Pattern) -> None:
        self._keep_for_undo()
        self.document, self.selection = next(self._numbers), None
        self._start(Run(pattern))

    def change(self, board: Pattern, amend: bool = False) -> bool:
        """Replaces the board, and says whether it differs. With `amend`, this joins the last undo step."""
        if board == self.board:
            return False
        if not amend:
            self._keep_for_undo()
        # The name and the comments were about other cells, or another rule.
        board = board.replace(name="", comments=(), generation=board.generation if board else 0)
        self._unsaved[self.document] = board
        self._start(Run(board))
        return True

    def undo(self) -> None:
        """Returns to the board as it was drawn, or from there takes back the last edit."""
        if self.run.timeline.begun:
            self._future.append(self._version())
            self.run.reset()
        else:
            self._move(self._past, self._future)

    def redo(self) -> None:
        if self._future and self._future[-1].origin is self.run.timeline.origin:
            self.run.timeline.show(Snapshot(self._future.pop().recent))
        else:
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
        if rest := self.board - self.board.crop(*self._edited_box()):
            self.change(rest)
        elif self.board or self.board.generation or self.board.name:
            self.open(Pattern(rule=self.board.rule))

    def selected_cells(self) -> Pattern:
        return self._lift().cells

    def move_selection(self, dx: int, dy: int) -> None:
        cells, _, (x, y, width, height) = self._lift()
        self.replace_selected(cells.shift(dx, dy), (x + dx, y + dy, width, height))

    def replace_selected(self, cells: Pattern, box: Box | None = None) -> None:
        """Swaps the selected cells for others, which the selection follows. A run of these is one undo."""
        lifted, carries_on = self._lift(), self._still_lifted() is not None
        if box is None:
            box = lifted.box if cells.crop(*lifted.box) == cells else cells.bounding_box or lifted.box
        changed = self.change(lifted.rest | cells, amend=carries_on)
        self.select(box)
        if changed or carries_on:
            self._lifted = self.run.timeline.snapshot, self.selection, _Lifted(cells, lifted.rest, box)

    def _still_lifted(self) -> _Lifted | None:
        valid = self._lifted and self._lifted[:2] == (self.run.timeline.snapshot, self.selection)
        return self._lifted[2] if self._lifted and valid else None

    def _lift(self) -> _Lifted:
        if lifted := self._still_lifted():
            return lifted
        if self.selection is None:
            raise PatternError("select some cells first: hold Shift and drag")
        cells = self.board.crop(*self.selection)
        return _Lifted(cells, self.board - cells, self.selection)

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
            timeline.origin,
            timeline.snapshot.recent,
            self.selection,
            self.document,
            self.modified,
            self.run.home,
        )

    def _keep_for_undo(self) -> None:
        self._past.append(self._version())
        self._future.clear()

    def _move(self, source: deque[_Version], destination: deque[_Version]) -> None:
        if source:
            destination.append(self._version())
            origin, recent, self.selection, self.document, unsaved, home = source.pop()
            self._unsaved.pop(self.document, None)
            if unsaved:
                self._unsaved[self.document] = origin
            self._start(Run(origin, Snapshot(recent)))
            self.run.home = home

    def _start(self, run: Run) -> None:
        self.run.stop()
        self.run = run
