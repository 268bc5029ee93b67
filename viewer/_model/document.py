"""A drawing with its name, comments and path. It is saved while its file equals it."""

import os
import warnings
from contextlib import suppress
from pathlib import Path

from hashlife import Pattern, PatternError, PatternWarning, load
from hashlife._internal import footprint, with_credits
from hashlife._support.text import one_line
from hashlife.viewer._model.remembered import date_of, kept_drafts, note_recent
from hashlife.viewer._model.stored import StoredFile, cells_of, contents_of

UNTITLED = "Untitled"
_BELONGS_IN = "This is a draft of the file "  # a draft's last comment, before its document's path


class Document:
    """Undo changes only the drawing. The rest is about the disk, where undo changes nothing."""

    def __init__(self, drawing: Pattern, file: StoredFile | None = None) -> None:
        self.drawing = drawing  # the board as it was opened or last edited, with the name and comments
        self.file = file
        self.path = file.path if file else None
        self.draft: StoredFile | None = None  # from which it was recovered
        self.is_users_work = False
        self._opened = drawing

    @property
    def title(self) -> str:
        if self.drawing.name:
            return self.drawing.name
        if self.path:
            return self.path.name
        return f"Draft of {date_of(self.draft.path)}" if self.draft else UNTITLED

    @property
    def writable_path(self) -> Path | None:
        return None if self.file and not self.file.rewritable else self.path

    @property
    def comments_are_dated(self) -> bool:
        """Whether they say that they describe the board before an edit."""
        return bool(self.drawing.comments) and _noting_an_edit(self.drawing).comments == self.drawing.comments

    @property
    def unsaved(self) -> bool:
        """Whether its file differs from it. With no file, whether it is more than what was opened."""
        if self.file:
            return not self.file.holds(self.drawing)
        return self.draft is not None or contents_of(self.drawing) != contents_of(self._opened)

    @property
    def needs_draft(self) -> bool:
        blank = not (footprint(self.drawing) or self.drawing.name or self.drawing.comments)
        in_draft = self.draft is not None and self.draft.holds(self.drawing)
        return self.is_users_work and self.unsaved and not (blank or in_draft)

    def titled(self, board: Pattern) -> Pattern:
        return board.replace(name=self.drawing.name, comments=self.drawing.comments)

    def redrawn(self, board: Pattern) -> Pattern:
        """The drawing with other cells or another rule. Its comments say so, until it is put back."""
        comments, before = (
            _noting_an_edit(self.drawing).comments,
            self.file.pattern if self.file else self._opened,
        )
        is_put_back = (cells_of(board), board.generation) == (cells_of(before), before.generation)
        if is_put_back and comments == _noting_an_edit(before).comments:
            comments = before.comments
        return board.replace(name=self.drawing.name, comments=comments)

    def as_draft(self, drawing: Pattern) -> Pattern:
        note = [_BELONGS_IN + one_line(str(self.path))] if self.writable_path else []
        return drawing.replace(comments=[*drawing.comments, *note])

    def saved_in(self, file: StoredFile) -> None:
        self.file, self.path, self.is_users_work = file, file.path, True
        if self.draft and self.draft.holds(file.pattern):
            with suppress(OSError):
                self.draft.path.unlink()


def open_document(source: str | os.PathLike[str], rule: str | None = None) -> Document:
    """Opens whatever `load` takes. A rule other than a file's own counts as an edit."""
    typed = os.fspath(source)
    path = Path(os.path.abspath(os.path.expanduser(typed) if typed.startswith("~/") else typed))
    if not os.path.isfile(path):
        return Document(load(source, rule))
    loaded = load(source, rule)
    file = StoredFile.of(path, with_credits(loaded, loaded))
    if path in kept_drafts():
        return _recovered(file)
    note_recent(path)
    drawing = file.pattern
    if rule is not None:
        try:
            with warnings.catch_warnings(action="ignore", category=PatternWarning):  # they were given above
                file = file._replace(pattern=load(path))
        except PatternError:  # its own rule is not one that we can run, or write
            file = file._replace(rewritable=False)
    return Document(drawing, file)


def _recovered(draft: StoredFile) -> Document:
    comments, path = draft.pattern.comments, None
    if comments and comments[-1].startswith(_BELONGS_IN):
        comments, path = comments[:-1], Path(comments[-1].removeprefix(_BELONGS_IN))
    document = Document(draft.pattern.replace(comments=comments))
    document.draft = draft._replace(pattern=document.drawing)
    document.path, document.is_users_work = path, True
    return document


def _noting_an_edit(drawing: Pattern) -> Pattern:
    return with_credits(drawing, drawing, "it was edited") if drawing.comments else drawing
