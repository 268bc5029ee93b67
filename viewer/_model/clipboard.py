"""Copying and pasting, as RLE."""

from collections.abc import Callable
from threading import Event

from hashlife import Pattern, PatternError
from hashlife._internal import footprint, without_grid
from hashlife._support.numbers import counted
from hashlife.viewer._model.clipping import Clipping
from hashlife.viewer._model.document import Document
from hashlife.viewer._model.session import Session

_LONGEST_COPY = 8_000_000  # characters; X11 ends a program that sends 16 MB at once


def copy(session: Session, cut: bool = False) -> None:
    run, selection, board = session.editor.run, session.editor.selection, session.board
    cells = session.editor.copy().cells
    if not footprint(cells):
        raise PatternError("there are no cells to copy")
    if cut:
        session.pause()

    def put_on_clipboard(text: str) -> None:
        if len(text) > _LONGEST_COPY:
            raise PatternError("that is too large for the clipboard: save it as a file")
        session.host.set_clipboard_text(text)
        editor = session.editor
        cutting = cut and (editor.run, editor.selection, editor.board) == (run, selection, board)
        if cutting:
            editor.clear()
        session.notify(f"{'Cut' if cutting else 'Copied'} {counted(cells.population, 'cell')} as RLE")

    session.start_task("Copying", lambda _: cells.to_text(), put_on_clipboard)


def paste(session: Session) -> None:
    _read(session, "paste", lambda pattern: take_in_hand(session, pattern))


def open_as_pattern(session: Session) -> None:
    _read(session, "open the clipboard", lambda pattern: session.open(Document(pattern)))


def take_in_hand(session: Session, pattern: Pattern, stamping: bool = False) -> None:
    """Makes the cells follow the pointer, until they are placed."""
    if (box := footprint(pattern).bounding_box) is None:
        raise PatternError("that pattern has no cells")
    session.pasting, session.stamping = Clipping.of(pattern, box), stamping
    if session.pasting.cells.rule != without_grid(session.board.rule):
        advice = "" if stamping else ". Ctrl+Shift+O opens them with theirs"
        session.show_error(f"These cells are for {pattern.rule}, and the board keeps its own rule{advice}")


def _read(session: Session, purpose: str, use: Callable[[Pattern], None]) -> None:
    text = session.host.get_clipboard_text()
    if not text.strip():
        raise PatternError("the clipboard has no text, or too much to hand over: open it as a file")

    def read(_: Event) -> Pattern:
        try:
            return Pattern.from_text(text)
        except PatternError as error:
            raise PatternError(f"cannot {purpose}: {error}") from None

    session.start_task("Reading the clipboard", read, use)
