"""Loads a pattern that is to be shown under a title."""

import os
import warnings
from contextlib import suppress

from hashlife import Pattern, PatternError, load
from hashlife.cli._options import load_argument


def load_titled(source: str, rule: str | None) -> Pattern:
    """A nameless file goes by its file's name. Under another rule, no name or comment is kept."""
    pattern = load_argument(source, rule)
    if rule and source != "-" and (os.path.isfile(source) or not os.path.exists(source)):
        with suppress(PatternError), warnings.catch_warnings(action="ignore"):
            if load(source).rule != pattern.rule:
                pattern = pattern.replace(name="", comments=())
    if not pattern.name and os.path.isfile(source):
        pattern = pattern.replace(name=os.path.basename(source))
    return pattern
