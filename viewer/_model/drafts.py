"""Keeps drawings that were never saved."""

import os
import secrets
import sys
import time
from pathlib import Path

from hashlife import Pattern

_WIDEST_RLE = 10_000


def drafts_folder() -> Path:
    if state := os.environ.get("XDG_STATE_HOME"):
        return Path(state, "hashlife")
    usual = {"win32": "AppData/Local", "darwin": "Library/Application Support"}.get(
        sys.platform, ".local/state"
    )
    return Path.home() / usual / "hashlife"


def keep_draft(drawing: Pattern) -> Path:
    folder = drafts_folder()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"unsaved-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}{suffix_for(drawing)}"
    drawing.save(path)
    return path


def kept_drafts() -> list[Path]:
    """The newest first."""
    return sorted(drafts_folder().glob("unsaved-*"), reverse=True)


def suffix_for(pattern: Pattern) -> str:
    box = pattern.bounding_box
    return ".mc" if box and max(box[2:]) > _WIDEST_RLE else ".rle"
