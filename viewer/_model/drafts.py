"""Keeps drawings that were never saved, so that not even a crash loses one."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

from hashlife import Pattern
from hashlife._support.numbers import counted
from hashlife._support.text import explain
from hashlife.viewer._model.jobs import Job
from hashlife.viewer._model.remembered import recall, remember, state_folder

_WIDEST_RLE = 10_000
_SECONDS_BETWEEN_WRITES = 1
_ALWAYS_KEPT, _DAYS_KEPT = 20, 30
_EXPIRES = "-auto"  # ends a draft's stem. Version 1.0 promised to delete none of its own, which lack this


class DraftKeeper:
    """Keeps one file up to date for each unsaved drawing, and removes it once that is saved or undone."""

    def __init__(self) -> None:
        self._written: dict[int, tuple[Pattern, Path]] = {}  # by document
        self._wanted: dict[int, Pattern] = {}
        self._job: Job[None] | None = None
        self._due = 0.0

    def tick(self, drawings: dict[int, Pattern], now: float) -> None:
        """Writes in the background whatever has changed. Raises `OSError` if the last write failed."""
        if self._job and self._job.done():
            job, self._job = self._job, None
            try:
                job.result()
            except (OSError, ValueError) as error:
                raise OSError(f"no draft of your drawing could be kept ({explain(error)})") from error
        if drawings == self._wanted:
            self._due = now + _SECONDS_BETWEEN_WRITES
        elif self._job is None and now >= self._due:
            self._wanted, self._due = drawings, now + _SECONDS_BETWEEN_WRITES
            self._job = Job(lambda _: self._write(drawings))

    def flush(self, drawings: dict[int, Pattern]) -> list[Path]:
        """Writes the drawings now, and returns their files."""
        if self._job:
            with suppress(OSError, ValueError):  # it is tried again below
                self._job.result()
        self._job, self._wanted = None, drawings
        self._write(drawings)
        return [path for _, path in self._written.values()]

    def earlier_drafts(self) -> list[Path]:
        """The drafts that other windows left, the newest first."""
        own = {path for _, path in list(self._written.values())}
        return [path for path in kept_drafts() if path not in own]

    def draft_to_offer(self) -> Path | None:
        newest = self.earlier_drafts()[:1]
        return newest[0] if newest and newest != recall("offered") else None

    def note_offer_answered(self, draft: Path) -> None:
        remember("offered", [draft])

    def _write(self, drawings: dict[int, Pattern]) -> None:
        for document, drawing in drawings.items():
            written, old = self._written.get(document, (None, None))
            if old is None or written != drawing or not old.exists():
                self._written[document] = drawing, (path := keep_draft(drawing, old))
                if old and old != path:
                    old.unlink(missing_ok=True)
        for document in self._written.keys() - drawings.keys():
            self._written.pop(document)[1].unlink(missing_ok=True)


def keep_draft(drawing: Pattern, earlier: Path | None = None) -> Path:
    state_folder().mkdir(parents=True, exist_ok=True)
    name = f"unsaved-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}{_EXPIRES}"
    path = (earlier or state_folder() / name).with_suffix(suffix_for(drawing))
    drawing.save(path)
    return path


def kept_drafts() -> list[Path]:
    """The drafts on disk, the newest first."""
    # Version 1.0 used these places, which on Windows and macOS need not be the one that platformdirs names.
    older = os.environ.get("XDG_STATE_HOME"), str(Path.home() / "AppData/Local")
    folders = [*(Path(place, "hashlife") for place in older if place), state_folder()]
    drafts = {draft.name: draft for folder in folders for draft in folder.glob("unsaved-*")}
    return sorted(drafts.values(), key=lambda draft: (_changed_at(draft), draft.name), reverse=True)


def date_of(draft: Path) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(_changed_at(draft))).lstrip("0")


def expire_drafts() -> str:
    """Deletes the old drafts that the last start warned of, and warns of others. Returns what to say."""
    cutoff, warned_of = time.time() - _DAYS_KEPT * 86400, recall("expiring")
    automatic = [draft for draft in kept_drafts() if draft.stem.endswith(_EXPIRES)]
    old = [draft for draft in automatic[_ALWAYS_KEPT:] if _changed_at(draft) < cutoff]
    expiring = [draft for draft in old if draft not in warned_of]
    for draft in set(old) - set(expiring):
        draft.unlink(missing_ok=True)
    if expiring != warned_of:
        remember("expiring", expiring)
    news = []
    if deleted := len(old) - len(expiring):
        news.append(f"Deleted {counted(deleted, 'old draft')}, as was announced at the last start.")
    if expiring:
        news.append(
            f"{counted(len(expiring), 'draft')} from {date_of(expiring[0])} or before will be deleted at the "
            "next start. To keep one, press P, type draft, open it and save it."
        )
    return " ".join(news)


def suffix_for(pattern: Pattern) -> str:
    box = pattern.bounding_box
    return ".mc" if box and max(box[2:]) > _WIDEST_RLE else ".rle"


def _changed_at(draft: Path) -> float:
    with suppress(OSError):  # another window may have removed it
        return draft.stat().st_mtime
    return 0
