"""Loads a pattern that is to be shown under a title."""

import os

from hashlife import Pattern
from hashlife.cli._options import load_argument


def load_titled(source: str, rule: str | None) -> Pattern:
    """A nameless file goes by its file's name."""
    pattern = load_argument(source, rule)
    if not pattern.name and os.path.isfile(source):
        pattern = pattern.replace(name=os.path.basename(source))
    return pattern
