"""Opening files and drafts."""

from pathlib import Path

from hashlife import PatternError
from hashlife.viewer._model.browser import Browser
from hashlife.viewer._model.document import open_document
from hashlife.viewer._model.session import Session


def open_source(session: Session, source: str | Path) -> None:
    session.start_task(f"Opening {Path(source).name}", lambda _: open_document(source), session.open)


def open_draft(session: Session) -> None:
    if not (drafts := session.drafts.earlier_drafts()):
        raise PatternError("there is no draft from an earlier window")
    draft = session.offered_draft if session.offered_draft in drafts else drafts[0]
    session.offered_draft = None
    session.drafts.note_offer_answered(draft)
    open_source(session, draft)


def ask_to_open(session: Session) -> None:
    hint = "Type part of a name, or a path. You can also drop a file on the window."
    session.prompt = Browser(session, "Open a file", hint, lambda path: open_source(session, path))
