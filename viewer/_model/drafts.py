"""Keeps drawings that were never saved, so that not even a crash loses one. No draft ever expires."""

import secrets
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from pathlib import Path

from hashlife import Pattern
from hashlife._internal import footprint
from hashlife._support.text import explain
from hashlife.viewer._model.jobs import Job
from hashlife.viewer._model.remembered import kept_drafts, made, recall, remember, spare_folder, state_folder
from hashlife.viewer._model.stored import contents_of

_WIDEST_RLE = 10_000
_SECONDS_BETWEEN_WRITES, _SECONDS_AFTER_FAILURE = 0.5, 20
WRITING_ERRORS = OSError, ValueError, MemoryError


class DraftKeeper:
    """Keeps a file for each drawing that `unsaved` gives, and removes it once that is no longer given."""

    def __init__(self, unsaved: Callable[[], Iterable[Pattern]]) -> None:
        self._unsaved = unsaved
        self._written: dict[Hashable, Path] = {}
        self._job: Job[None] | None = None
        self._due = 0.0
        self._told_of_spare = False

    @property
    def paths(self) -> list[Path]:
        return list(self._written.values())

    def tick(self, now: float) -> None:
        """Writes in the background whatever has changed. Raises `OSError` if the last write went wrong."""
        if self._job and self._job.done():
            job, self._job = self._job, None
            try:
                job.result()
            except WRITING_ERRORS as error:
                self._due = now + _SECONDS_AFTER_FAILURE
                raise OSError(f"no draft of your drawing could be kept ({explain(error)})") from error
            if not self._told_of_spare and any(path.parent == spare_folder() for path in self.paths):
                self._told_of_spare = True
                raise OSError(f"drafts are kept in {spare_folder()}, which the system may empty")
        if self._job is None and now >= self._due:
            self._due, wanted = now + _SECONDS_BETWEEN_WRITES, self._wanted()
            if wanted.keys() != self._written.keys() or not all(map(Path.exists, self.paths)):
                self._job = Job(lambda _: self._write(wanted))

    def flush(self) -> list[Path]:
        """Writes the drawings now, and returns their files."""
        if self._job:
            with suppress(*WRITING_ERRORS):  # it is tried again below
                self._job.result()
        self._job = None
        self._write(self._wanted())
        return self.paths

    def unwritten(self) -> list[Pattern]:
        return [drawing for contents, drawing in self._wanted().items() if contents not in self._written]

    def earlier_drafts(self) -> list[Path]:
        """The drafts that other windows left, the newest first."""
        own = set(self.paths)
        return [path for path in kept_drafts() if path not in own]

    def draft_to_offer(self) -> Path | None:
        newest = self.earlier_drafts()[:1]
        return newest[0] if newest and newest != recall("offered") else None

    def note_offer_answered(self, draft: Path) -> None:
        remember("offered", [draft])

    def _wanted(self) -> dict[Hashable, Pattern]:
        return {contents_of(drawing): drawing for drawing in self._unsaved()}

    def _write(self, wanted: dict[Hashable, Pattern]) -> None:
        """No draft is removed until every new one is written, and one failure does not stop the rest."""
        failure = None
        for contents, drawing in wanted.items():
            if contents not in self._written or not self._written[contents].exists():
                self._written.pop(contents, None)
                try:
                    self._written[contents] = keep_draft(drawing)
                except WRITING_ERRORS as error:
                    failure = error
        if failure:
            raise failure
        for contents in self._written.keys() - wanted.keys():
            with suppress(OSError):
                self._written.pop(contents).unlink()


def keep_draft(drawing: Pattern) -> Path:
    name = f"unsaved-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}{suffix_for(drawing)}"
    try:
        drawing.save(path := made(state_folder()) / name)
    except OSError:
        drawing.save(path := made(spare_folder()) / name)
    return path


def suffix_for(pattern: Pattern) -> str:
    box = footprint(pattern).bounding_box
    return ".mc" if box and max(box[2:]) > _WIDEST_RLE else ".rle"
