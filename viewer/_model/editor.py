"""Changes to the document, taking them back, and which drawings must outlast them."""

import secrets
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from hashlife import Pattern, PatternError
from hashlife._internal import Box, Cell, State, filled, footprint, is_marked, unmarked
from hashlife.viewer._model.camera import Place
from hashlife.viewer._model.clipping import Clipping, PasteMode, Transform
from hashlife.viewer._model.document import UNTITLED, Document
from hashlife.viewer._model.lookahead import on_grid
from hashlife.viewer._model.run import Run
from hashlife.viewer._model.stored import StoredFile, cells_of, contents_of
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
    document: Document
    drawing: Pattern
    recent: tuple[Pattern, ...]
    selection: Box | None
    home: Place | None


class Lifted(NamedTuple):
    """Selected cells on the move, kept apart from the rest so that they pick up nothing on the way."""

    cells: Pattern
    rest: Pattern
    box: Box
    start: Pattern  # what the cells were before they were advanced
    age: int = 0  # the generations since then


class _Laid(NamedTuple):
    """Lifted cells as they were last laid down, with the board and the selection that this gave."""

    lifted: Lifted
    snapshot: Snapshot
    selection: Box | None


class Editor:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.run = Run(document.drawing)
        self.selection: Box | None = None
        self._past: deque[_Version] = deque(maxlen=UNDO_DEPTH)
        self._future: deque[_Version] = deque()
        self._laid: _Laid | None = None
        self._worked_on: list[Document] = []  # these outlast the undo history
        self._set_aside: dict[Hashable, Pattern] = {}  # earlier drawings, as their drafts hold them

    @property
    def board(self) -> Pattern:
        return self.run.timeline.snapshot.pattern

    @property
    def extent(self) -> Box | None:
        """The bounds of the live cells and all the marks."""
        return (
            footprint(self.board).bounding_box if is_marked(self.board) else self.run.timeline.snapshot.bounds
        )

    @property
    def can_undo(self) -> bool:
        return bool(self._past) or self.run.timeline.begun

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def unsaved_drawings(self) -> list[Pattern]:
        """Each drawing that needs a draft, with the one on show last."""
        documents = [*(each for each in self._worked_on if each is not self.document), self.document]
        latest = [each.as_draft(each.drawing) for each in documents if each.needs_draft]
        return [*self._set_aside.values(), *latest]

    def set_aside(self, drawing: Pattern) -> None:
        """Gives a drawing of this document a draft of its own, which stays until that drawing is saved."""
        self._set_aside[contents_of(drawing)] = self.document.as_draft(drawing)

    def note_saved(self, document: Document, file: StoredFile) -> None:
        self._set_aside.pop(contents_of(file.pattern), None)
        document.saved_in(file)
        self._note_work_on(document)

    def open(self, document: Document) -> None:
        self._keep_for_undo()
        self.selection = None
        self._show(document, document.drawing)

    def change(self, board: Pattern, amend: bool = False) -> bool:
        """Replaces the board, and says whether it differs. With `amend`, this joins the last undo step."""
        if cells_of(board) == cells_of(self.board):
            return False
        if not amend:
            self._keep_for_undo()
        board = board.replace(generation=self.board.generation if footprint(board) else 0)
        self._show(self.document, self.document.redrawn(board))
        self._note_work_on(self.document)
        return True

    def describe(self, name: str, comments: Iterable[str], amend: bool = False) -> bool:
        """As `change`, but for the name and the comments. The board runs on."""
        drawing = self.document.drawing.replace(name=name, comments=comments)
        if contents_of(drawing) == contents_of(self.document.drawing):
            return False
        if not amend:
            self._keep_for_undo()
        self.document.drawing, self._laid = drawing, None
        self._note_work_on(self.document)
        return True

    def undo(self) -> None:
        """Returns to the board as it was drawn, or from there takes back the last edit."""
        if self.run.timeline.begun:
            self._future.append(self._version())
            self.run.reset()
        else:
            self._move(self._past, self._future)

    def redo(self) -> None:
        if self._future and self._future[-1].drawing is self.document.drawing:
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
        if footprint(rest := self.board - self.board.crop(*self._edited_box())):
            self._overwrite(self._edited_box(), rest)
        elif footprint(self.board) or self.board.generation or self.document.title != UNTITLED:
            self.open(Document(Pattern(rule=self.board.rule)))

    def mark(self) -> None:
        """Marks the live cells that are selected, or if there are none, the whole rectangle."""
        board, box = self.board, self._selected_box()
        cells = unmarked(board).crop(*box) or filled(board, box)
        self.change(board | Pattern(rule=board.rule).replace(marks={State.MARKED_DEAD: cells}))

    def unmark(self) -> None:
        """Takes every mark from the selection. With none, the board stops keeping marks."""
        cells = unmarked(self.board)
        self.change(self.board - self.board.crop(*self.selection) | cells if self.selection else cells)

    def paste(self, clipping: Clipping, box: Box, mode: PasteMode) -> None:
        board = clipping.laid_on(self.board, box[0], box[1], mode)
        if mode is PasteMode.REPLACE:
            self._overwrite(box, board)
        else:
            self.change(board)

    def lift(self) -> Lifted:
        box = self._selected_box()
        cells, laid = self.board.crop(*box), self._laid
        if laid and cells_of(laid.snapshot.pattern) == cells_of(self.board):
            if laid.selection == box:
                return laid.lifted
            if cells_of(laid.lifted.cells) == cells_of(cells):
                return laid.lifted._replace(box=box)
        return Lifted(cells, self.board - cells, box, cells)

    def move_selection(self, dx: int, dy: int) -> None:
        cells, rest, (x, y, width, height), start, age = self.lift()
        if age and self.board.rule.grid and not self.board.rule.grid.wraps:  # the edge may have shaped them
            start, age = cells, 0
        self._lay(
            Lifted(cells.shift(dx, dy), rest, (x + dx, y + dy, width, height), start.shift(dx, dy), age)
        )

    def run_selection(self, cells: Pattern, generations: int) -> None:
        """Swaps the selected cells for those of that many generations on. The selection follows them."""
        lifted = self.lift()
        if generations > 0 and not lifted.age:
            self._set_aside_if_unsaved()  # this plays the drawing, or a part of it
        box = lifted.box if cells.crop(*lifted.box) == cells else cells.bounding_box or lifted.box
        age = max(0, lifted.age + generations)
        self._lay(Lifted(cells, lifted.rest, box, lifted.start if age else cells, age))

    def _lay(self, lifted: Lifted) -> None:
        """A run of these is one undo."""
        carries_on = self._laid is not None and self._laid[1:] == (self.run.timeline.snapshot, self.selection)
        changed = self.change(lifted.rest | lifted.cells, amend=carries_on)
        self.select(lifted.box)
        if changed or carries_on:
            self._laid = _Laid(lifted, self.run.timeline.snapshot, self.selection)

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
            self._overwrite(box, soup.laid_on(board, x, y, PasteMode.REPLACE))
        else:
            self.open(Document(soup.laid_on(Pattern(rule=board.rule), x, y).replace(name="Random soup")))

    def _selected_box(self) -> Box:
        if self.selection is None:
            raise PatternError("select some cells first: hold Shift and drag")
        return self.selection

    def _edited_box(self) -> Box:
        return self.selection or self.extent or (0, 0, 0, 0)

    def _overwrite(self, box: Box, board: Pattern) -> None:
        """Makes a change that wipes a box. To wipe most of a drawing is to start another."""
        if (
            cells_of(board) != cells_of(self.board)
            and 2 * self.board.population_in(*box) >= self.board.population
        ):
            self._set_aside_if_unsaved()
        self.change(board)

    def _set_aside_if_unsaved(self) -> None:
        if self.document.needs_draft:
            self.set_aside(self.document.drawing)

    def _note_work_on(self, document: Document) -> None:
        document.is_users_work = True
        if document not in self._worked_on:
            self._worked_on.append(document)

    def _version(self) -> _Version:
        recent = self.run.timeline.snapshot.recent
        return _Version(self.document, self.document.drawing, recent, self.selection, self.run.home)

    def _keep_for_undo(self) -> None:
        self._past.append(self._version())
        self._future.clear()

    def _move(self, source: deque[_Version], destination: deque[_Version]) -> None:
        if source:
            destination.append(self._version())
            document, drawing, recent, self.selection, home = source.pop()
            self._show(document, drawing, Snapshot(recent))
            self.run.home = home

    def _show(self, document: Document, drawing: Pattern, snapshot: Snapshot | None = None) -> None:
        if self.run.timeline.played:
            self._set_aside_if_unsaved()
        self.run.stop()
        self.document, document.drawing, self.run = document, drawing, Run(drawing, snapshot)
