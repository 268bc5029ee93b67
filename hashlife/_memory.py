"""The engine's memory limit."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from hashlife._engine import lock
from hashlife._support import containers

_UNITS = {"": 1, "k": 2**10, "m": 2**20, "g": 2**30, "t": 2**40}
_SMALLEST, _LARGEST = 2**20, 2**46
_chosen: int | None = None


def memory_limit() -> int:
    """The bytes that the engine may use for its patterns and its cache."""
    return lock.memory_cap()


def chosen_memory_limit() -> int | None:
    """The limit that was asked for, or None while it is this machine's default."""
    return _chosen


def set_memory_limit(size: int | str | None) -> None:
    """Sets the limit, in bytes or as text such as "500M" or "2G". None restores the default."""
    global _chosen
    limit = default_limit() if size is None else parse_size(size) if isinstance(size, str) else int(size)
    if limit < _SMALLEST:
        raise ValueError(f"a memory limit of {limit:,} bytes is too small: the least is 1M")
    lock.set_memory_cap(min(limit, _LARGEST))
    _chosen = None if size is None else limit


def parse_size(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,20}(?:\.[0-9]+)?) ?([kmgt]?)(?:i?b)?", text.strip().lower())
    if match is None:
        raise ValueError(f"{text[:40]!a} is not a size: write it like 500M or 2G")
    return int(float(match[1]) * _UNITS[match[2]])


def default_limit() -> int:
    """Half of the machine's memory, the container's, or the address space left, whichever is least."""
    limits = [_physical_memory(), *containers.memory_limits(), *_address_space_left()]
    return max(min(limits) // 2, 16 * _SMALLEST)


def _physical_memory() -> int:
    if sys.platform == "win32":
        import psutil  # only here, as it would add a quarter to the time that hashlife takes to start

        return int(psutil.virtual_memory().total)
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _address_space_left() -> Iterator[int]:
    if sys.platform != "linux":
        return
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    if limit != resource.RLIM_INFINITY:
        with contextlib.suppress(OSError):
            limit -= int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        yield limit
