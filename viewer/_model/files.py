"""Opening and saving: boards, drafts, certificates and pictures."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from threading import Event

from hashlife import Cancelled, Pattern, PatternError, load
from hashlife._support.files import replacing
from hashlife.analysis._internal import certificate_text
from hashlife.viewer._model.actions import proof_of
from hashlife.viewer._model.browser import Browser, note_recent
from hashlife.viewer._model.drafts import date_of, kept_drafts, suffix_for
from hashlife.viewer._model.session import DeadCellStyle, Session
from hashlife.viewer._pictures.checks import LONGEST_SIDE, format_of
from hashlife.viewer._pictures.framing import CAPTION_HEIGHT, MARGIN
from hashlife.viewer._pictures.public import render

_LARGEST_GIF = 1280, 1024


def open_source(session: Session, source: str | Path) -> None:
    def read(_: Event) -> Pattern:
        pattern, path = load(source), Path(source)
        if path in kept_drafts():
            return pattern.replace(name=pattern.name or f"Draft of {date_of(path)}")
        if isinstance(source, Path):
            note_recent(path)
        return pattern if pattern.name else pattern.replace(name=path.name)

    session.start_task(f"Opening {Path(source).name}", read, session.open)


def open_draft(session: Session) -> None:
    if not (drafts := session.drafts.earlier_drafts()):
        raise PatternError("there is no draft from an earlier window")
    draft, session.offered_draft = session.offered_draft or drafts[0], None
    session.drafts.note_offer_answered(draft)
    open_source(session, draft)


def ask_to_open(session: Session) -> None:
    hint = "Type part of a name, or a path. You can also drop a file on the window."
    session.prompt = Browser(session, "Open a file", hint, lambda path: open_source(session, path))


def ask_to_save(session: Session) -> None:
    session.pause()
    board, document = session.board, session.editor.document

    def write(path: Path, _: Event) -> None:
        board.save(path)
        note_recent(path)

    def saved(path: Path) -> None:
        session.editor.mark_saved(board)
        session.saved_as[document] = path

    earlier = session.saved_as.get(document)
    session.folder = earlier.parent if earlier else session.folder
    name = earlier.name if earlier else _file_stem(board) + suffix_for(board)
    _ask_where(
        session,
        "Save the board",
        "The ending gives the format: .rle, .cells, .lif or .mc.",
        name,
        write,
        saved,
    )


def ask_to_save_certificate(session: Session) -> None:
    growth = None if session.hides_answer else session.editor.run.prover.growth
    proved = growth.identity if growth else proof_of(session).settlement

    def write(path: Path, _: Event) -> None:
        assert proved.certificate is not None
        with replacing(path) as file:
            file.write(certificate_text(proved.certificate).encode())

    name = f"{_file_stem(session.board)}.certificate.json"
    _ask_where(session, "Save the certificate", "Anyone can check it with: hashlife verify FILE", name, write)


def ask_to_save_picture(session: Session) -> None:
    session.pause()
    snapshot, view, theme = session.snapshot, session.camera.goal, session.host.theme
    ghosts, step = session.dead_cells is not DeadCellStyle.NONE, session.playback.speed.step

    def write(path: Path, cancel: Event) -> None:
        def check(_: float) -> None:
            if cancel.is_set():
                raise Cancelled("cancelled")

        animated = format_of(path, ("png", "gif", "svg")) == "gif"
        widest, tallest = _LARGEST_GIF if animated else (LONGEST_SIDE, LONGEST_SIDE)
        width, height = (int(cells * view.size) + 2 * MARGIN + 2 for cells in view.box[2:])
        render(
            snapshot.recent[0],
            path,
            generation=snapshot.generation,
            step=step if animated and step > 1 else None,
            size=(min(widest, width), min(tallest, height + CAPTION_HEIGHT)),
            region=view.box,
            theme=theme,
            ghosts=ghosts,
            progress=check,
        )

    hint = "End the name in .png for this generation, or in .gif for an animation from here."
    _ask_where(session, "Save a picture of the view", hint, _file_stem(session.board) + ".png", write)


def _ask_where(
    session: Session,
    title: str,
    hint: str,
    name: str,
    write: Callable[[Path, Event], None],
    then: Callable[[Path], None] = lambda _: None,
) -> None:
    warned_of: set[Path] = set()

    def accept(path: Path) -> None:
        if os.path.isfile(path) and path not in warned_of:
            warned_of.add(path)
            raise PatternError(f"{path.name} exists: choose Save again to replace it")

        def written(_: object) -> None:
            then(path)
            session.notify(f"Saved {path}")

        session.start_task(f"Saving {path.name}", lambda cancel: write(path, cancel), written)

    session.prompt = Browser(session, title, hint, accept, name)


def _file_stem(board: Pattern) -> str:
    name = re.sub(r"(\.(rle|cells|lif|mc|gz))+$", "", board.name.lower())
    return re.sub(r"\W+", "-", name).strip("-")[:60] or "untitled"
