"""Warns at the caller's own line, however deep in the package the cause was found."""

import sys
import warnings

from hashlife._errors import PatternWarning


def warn(message: str) -> None:
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "hashlife":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PatternWarning, stacklevel=level)
