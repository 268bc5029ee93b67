"""Opens a window, runs it, and cleans up however it ends."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

import pyglet

from hashlife import Pattern
from hashlife._support.signals import on_termination
from hashlife._support.text import explain
from hashlife.viewer._errors import NoDisplayError
from hashlife.viewer._model.document import Document
from hashlife.viewer._model.drafts import WRITING_ERRORS
from hashlife.viewer._model.gallery import Gallery
from hashlife.viewer._model.jobs import wait_for_jobs
from hashlife.viewer._model.session import Session
from hashlife.viewer._paint.board_screen import BoardScreen
from hashlife.viewer._paint.gallery_screen import GalleryScreen
from hashlife.viewer._scene.palette import palette_of
from hashlife.viewer._window import platforms

if TYPE_CHECKING:
    from hashlife.viewer._window.window import Window

_WIDTH, _HEIGHT = 1280, 800  # points, if the screen has room
_FRAME_SECONDS = 1 / 60
_SHUTDOWN_SECONDS = 5
_MOST_CELLS_PRINTED = 100_000
# A frame gives up the GIL about a hundred times, and each time the prover keeps it this long. Usually 5 ms.
_SWITCH_INTERVAL = 0.0001


def open_window(size: tuple[int, int] | None, theme: str | None, fullscreen: bool = False) -> "Window":
    palette = None if theme is None else palette_of(theme)
    platforms.prepare_event_loop()
    try:
        screen = pyglet.display.get_display().get_default_screen()
        from hashlife.viewer._window.window import Window

        if size is None:
            share = 0.9 / platforms.screen_units(screen.get_scale())
            size = int(min(_WIDTH, share * screen.width)), int(min(_HEIGHT, share * screen.height))
        return Window(size, palette, fullscreen)
    except Exception as error:
        # pyglet's exceptions for this differ by system and share no base, and a missing library is an import.
        if not isinstance(error, ImportError) and not type(error).__module__.startswith("pyglet"):
            raise
        lacking = "no display" if type(error).__name__ == "NoSuchDisplayException" else "no OpenGL 3.3"
        raise NoDisplayError(
            f"there is {lacking} to open a window with ({error}). "
            "To draw a picture without one: hashlife render PATTERN -o FILE"
        ) from error


def run_gallery(window: "Window", reduced_motion: bool, seed: str | None) -> None:
    window.show(GalleryScreen(Gallery(*window.size, seed, still=reduced_motion), window))
    _run(window)


def run_board(
    window: "Window", document: Document, reduced_motion: bool, seed: str | None, present: bool
) -> Pattern:
    session = Session(document, window, reduced_motion, seed, present)
    session.offered_draft = session.drafts.draft_to_offer()
    window.show(BoardScreen(session, *window.size))
    warned_of: list[Pattern] = []

    def may_quit() -> bool:
        try:
            session.drafts.flush()
        except WRITING_ERRORS as error:
            session.show_error(f"Your drawing could not be kept ({explain(error)}). Save it, or quit again.")
            asked_twice, warned_of[:] = warned_of == session.drafts.unwritten(), session.drafts.unwritten()
            return asked_twice
        return True

    window.may_quit = may_quit
    try:
        _run(window)
    finally:
        session.close()
        _leave_drafts(session)
        wait_for_jobs(_SHUTDOWN_SECONDS)
    return session.document.titled(session.board)


def _leave_drafts(session: Session) -> None:
    """Says where each unsaved drawing is. One that no folder would take goes to the terminal."""
    try:
        session.drafts.flush()
    except WRITING_ERRORS as error:
        _tell(f"no draft of your drawing could be kept ({explain(error)})")
        for drawing in session.drafts.unwritten():
            if drawing.population <= _MOST_CELLS_PRINTED:
                _tell(f"here is your unsaved drawing:\n{drawing.to_text()}")
    for path in session.drafts.paths:
        _tell(f"your unsaved drawing is in {path}")


def _tell(text: str) -> None:
    with suppress(OSError):  # the terminal may have gone
        print(f"hashlife: {text}", file=sys.stderr)


def _run(window: "Window") -> None:
    """Runs the event loop until the window is closed or a signal comes.

    Signals are only noted, and acted on at the next frame. On macOS and Windows the viewer runs inside the
    system's callbacks, which would swallow a KeyboardInterrupt.
    """
    signals: list[int] = []

    def note_interrupt(number: int, _: object) -> None:
        signals.append(number)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a second Ctrl+C cuts a slow frame short

    def tick(seconds: float) -> None:
        if signals:
            pyglet.app.exit()
        else:
            window.tick(seconds)

    with ExitStack() as stack:
        stack.callback(window.native.close)
        stack.enter_context(sharing_the_gil())
        stack.enter_context(on_termination(signals.append))
        in_main_thread = threading.current_thread() is threading.main_thread()
        if in_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, note_interrupt)
            stack.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
        pyglet.clock.tick()  # so that the first frame is not told of all the time since the import
        pyglet.clock.schedule_interval(tick, _FRAME_SECONDS)
        stack.callback(pyglet.clock.unschedule, tick)
        pyglet.app.run(None)
    if signal.SIGINT in signals:
        raise KeyboardInterrupt


@contextmanager
def sharing_the_gil() -> Iterator[None]:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
