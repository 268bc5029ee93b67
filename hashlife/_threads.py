"""How many threads a jump may use."""

import operator
import os

from hashlife._engine import crew
from hashlife._support.containers import usable_cores

_VARIABLE = "HASHLIFE_THREADS"
_is_set = False


def set_threads(count: int | None) -> None:
    """Sets how many threads a jump may use. None restores the default: HASHLIFE_THREADS, or all cores."""
    global _is_set
    count = _default_count() if count is None else operator.index(count)
    if count < 1:
        raise ValueError(f"the number of threads must be 1 or more, not {count}")
    crew.set_thread_count(count)
    _is_set = True


def default_threads_unless_set() -> None:
    """The default is read on first use, so that a bad variable fails a jump and not the import."""
    if not _is_set:
        set_threads(None)


def thread_count() -> int:
    default_threads_unless_set()
    return crew.get_thread_count()


def _default_count() -> int:
    text = os.environ.get(_VARIABLE, "").strip()
    if not text:
        return usable_cores()
    if not text.isdecimal() or len(text) > 9 or int(text) < 1:
        raise ValueError(f"{_VARIABLE} must be a whole number, 1 or more, not {text[:40]!a}")
    return int(text)
