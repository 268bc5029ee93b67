"""Keeps drawings that were never saved."""

import os
import secrets
import time
from pathlib import Path

import platformdirs

from hashlife import Pattern

_WIDEST_RLE = 10_000


def _drafts_folder() -> Path:
    return platformdirs.user_state_path("hashlife", appauthor=False)


def keep_draft(drawing: Pattern) -> Path:
    folder = _drafts_folder()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"unsaved-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}{suffix_for(drawing)}"
    drawing.save(path)
    return path


def kept_drafts() -> list[Path]:
    """The drafts on disk, the newest first."""
    # Version 1.0 used these places, which on Windows and macOS need not be the one that platformdirs names.
    older = os.environ.get("XDG_STATE_HOME"), str(Path.home() / "AppData/Local")
    folders = [*(Path(place, "hashlife") for place in older if place), _drafts_folder()]
    drafts = {draft.name: draft for folder in folders for draft in folder.glob("unsaved-*")}
    return [drafts[name] for name in sorted(drafts, reverse=True)]


def suffix_for(pattern: Pattern) -> str:
    box = pattern.bounding_box
    return ".mc" if box and max(box[2:]) > _WIDEST_RLE else ".rle"
