"""Saving the document, a generation of it, a certificate or a picture."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path
from threading import Event
from typing import Literal, NamedTuple

from hashlife import Cancelled, Pattern, PatternError
from hashlife._internal import check_replaceable, format_for, is_marked
from hashlife._support.files import replacing
from hashlife._support.text import explain
from hashlife.analysis._internal import certificate_text
from hashlife.viewer._model.actions import proof_of
from hashlife.viewer._model.browser import Browser
from hashlife.viewer._model.document import Document
from hashlife.viewer._model.drafts import suffix_for
from hashlife.viewer._model.prompt import Question
from hashlife.viewer._model.remembered import note_recent
from hashlife.viewer._model.session import DeadCellStyle, Result, Session
from hashlife.viewer._model.stored import StoredFile
from hashlife.viewer._pictures.checks import LONGEST_SIDE, format_of
from hashlife.viewer._pictures.framing import CAPTION_HEIGHT, LEGEND_ROW, MARGIN
from hashlife.viewer._pictures.render import FORMATS, Request, write_picture
from hashlife.viewer._pictures.series import UNREPEATING_STEPS
from hashlife.viewer._pictures.words import brief
from hashlife.viewer._scene.palette import palette_of

_LARGEST_GIF = 1280, 1024
_SECONDS_TO_WAIT = 0.2  # a small file is then written before the next key, which may be Quit
_FORMATS_HINT = "The ending gives the format: .rle, .cells, .lif or .mc."


class _Output(NamedTuple):
    kind: Literal["pattern", "certificate", "picture"]
    ending: str  # for a name that has none
    write: Callable[[Path], None]


def save(session: Session, elsewhere: bool = False) -> None:
    """Saves the drawing. After playing, it first asks whether this generation is meant."""
    session.pause()
    document, board = session.document, session.board
    if board.generation == document.drawing.generation:
        _save_drawing(session, elsewhere)
        return
    session.dialog = Question(
        "Save the drawing or this generation?",
        f"The drawing is generation {brief(document.drawing.generation)}, from before you played it. "
        f"Generation {brief(board.generation)} would go in a file of its own.",
        {
            "The drawing": lambda: _save_drawing(session, elsewhere),
            "This generation": lambda: _save_generation(session, document.titled(board)),
        },
    )


def _save_drawing(session: Session, elsewhere: bool) -> None:
    document = session.document
    drawing, file = document.drawing, document.file
    if file and not elsewhere and not document.unsaved:
        session.notify(f"It is saved already, in {file.path}")
        return
    output = _pattern_output(session, drawing, is_drawing=True)
    doubt = _doubt_about(file, drawing) if file else ""
    if file and not (elsewhere or doubt):
        try:
            check_replaceable(file.path, output.kind)
        except (PatternError, OSError) as error:
            doubt = f"{explain(error)}."
        else:
            output.write(file.path)
            return
    path = document.writable_path
    name = path.name if path else _free_name(session, _stem_of(document), output.ending)
    _ask_where(session, "Save the drawing", doubt or _FORMATS_HINT, name, output)


def _doubt_about(file: StoredFile, drawing: Pattern) -> str:
    """Why the document's own file is not to be replaced without asking, if there is a reason."""
    if not file.rewritable:
        return f"{file.path.name} holds more than would be written back, so this is a new file."
    if not file.unchanged:
        return f"{file.path.name} has been changed or removed outside this window."
    if is_marked(file.pattern) and not is_marked(drawing):
        return f"{file.path.name} has marks, and the drawing has none."
    if file.pattern.generation != drawing.generation:
        then, now = brief(file.pattern.generation), brief(drawing.generation)
        return f"{file.path.name} holds generation {then}, and you have edited generation {now}."
    return ""


def _save_generation(session: Session, board: Pattern) -> None:
    output = _pattern_output(session, board, is_drawing=False)
    name = _free_name(session, f"{_stem_of(session.document)}-gen-{board.generation}"[:100], output.ending)
    _ask_where(session, f"Save generation {brief(board.generation)}", _FORMATS_HINT, name, output)


def _pattern_output(session: Session, pattern: Pattern, is_drawing: bool) -> _Output:
    editor, document = session.editor, session.document

    def write(path: Path) -> None:
        format_for(path, None)
        own = document.file
        is_own = own is not None and os.path.realpath(own.path) == os.path.realpath(path)
        if own and is_own and own.pattern.generation != pattern.generation:
            editor.set_aside(own.pattern)  # which the evolved board could not give back
            session.drafts.flush()

        def written(file: StoredFile) -> None:
            note_recent(path)
            if is_own or (is_drawing and file.pattern is pattern):
                editor.note_saved(document, file)
            session.notify(f"Saved {path}")

        _start(session, path, lambda _: StoredFile.write(path, pattern), written)

    return _Output("pattern", suffix_for(pattern), write)


def save_certificate(session: Session) -> None:
    growth = None if session.hides_answer else session.editor.run.prover.growth
    proved = growth.identity if growth else proof_of(session).settlement

    def write(path: Path, _: Event) -> None:
        assert proved.certificate is not None
        with replacing(path) as file:
            file.write(certificate_text(proved.certificate).encode())

    name = f"{_stem_of(session.document)}.certificate.json"
    output = _Output("certificate", ".json", lambda path: _export(session, path, write))
    _ask_where(
        session, "Save the certificate", "Anyone can check it with: hashlife verify FILE", name, output
    )


def save_picture(session: Session) -> None:
    session.pause()

    def export(path: Path) -> None:
        request = _request_for_the_view(session, format_of(path, FORMATS))
        start = session.document.titled(session.snapshot.recent[0])

        def write(path: Path, cancel: Event) -> None:
            def check(_: float) -> None:
                if cancel.is_set():
                    raise Cancelled("cancelled")

            with replacing(path) as file:
                write_picture(file, start, request, check)

        _export(session, path, write)

    hint = "End the name in .png or .svg for this generation, or in .gif for an animation from here."
    name = _stem_of(session.document) + ".png"
    _ask_where(session, "Save a picture of the view", hint, name, _Output("picture", ".png", export))


def _request_for_the_view(session: Session, format: str) -> Request:
    view, generation, step = session.camera.goal, session.snapshot.generation, session.playback.speed.step
    animated, envelope = format == "gif", session.editor.run.envelope.cells
    widest, tallest = _LARGEST_GIF if animated else (LONGEST_SIDE, LONGEST_SIDE)
    width, height = (int(cells * view.size) + 2 * MARGIN + 2 for cells in view.box[2:])
    height += LEGEND_ROW * is_marked(session.board)
    grows = animated and envelope is not None  # so that it cannot be a loop
    return Request(
        format,
        generation,
        to=generation + UNREPEATING_STEPS * step if grows else None,
        step=step if grows or (animated and step > 1) else None,
        size=(min(widest, width), min(tallest, height + CAPTION_HEIGHT)),
        region=view.box,
        palette=palette_of(session.host.theme),
        ghosts=session.dead_cells in (DeadCellStyle.AFTERGLOW, DeadCellStyle.GHOSTS),
        envelope=envelope,
    )


def _ask_where(session: Session, title: str, hint: str, name: str, output: _Output) -> None:
    warned_of: set[Path] = set()

    def accept(path: Path) -> None:
        if not path.suffix[1:].isalpha():  # as in "mine" or "gun v1.2"
            path = path.parent / (path.name.rstrip(".") + output.ending)
        check_replaceable(path, output.kind)
        if os.path.isfile(path) and path not in warned_of:
            warned_of.add(path)
            raise PatternError(f"{path.name} exists: choose Save again to replace it")
        output.write(path)

    session.folder = _folder_for(session)
    session.prompt = Browser(session, title, hint, accept, name)


def _export(session: Session, path: Path, write: Callable[[Path, Event], None]) -> None:
    _start(session, path, lambda cancel: write(path, cancel), lambda _: session.notify(f"Saved {path}"))


def _start(
    session: Session, path: Path, work: Callable[[Event], Result], then: Callable[[Result], None]
) -> None:
    session.start_task(f"Saving {path.name}", work, then)
    session.finish_task(_SECONDS_TO_WAIT)


def _folder_for(session: Session) -> Path | None:
    path = session.document.path
    return path.parent if path and os.path.isdir(path.parent) else session.folder


def _stem_of(document: Document) -> str:
    if document.path:
        return Path(document.path.name.removesuffix(".gz")).stem
    return re.sub(r"\W+", "-", document.drawing.name.lower()).strip("-")[:60] or "untitled"


def _free_name(session: Session, stem: str, ending: str) -> str:
    """A name that no file has, so that accepting what is offered replaces nothing."""
    folder = _folder_for(session) or Path()
    names = (f"{stem}-{number}{ending}" if number > 1 else stem + ending for number in count(1))
    return next(name for name in names if not os.path.lexists(folder / name))
