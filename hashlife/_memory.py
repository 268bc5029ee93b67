"""The engine's memory limit."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from hashlife._engine import lock

_UNITS = {"": 1, "k": 2**10, "m": 2**20, "g": 2**30, "t": 2**40}
_SMALLEST, _LARGEST = 2**20, 2**46
_ASSUMED_RAM = 8 * 2**30  # where the system does not say


def memory_limit() -> int:
    """The bytes that the engine may use for its patterns and its cache."""
    return lock.memory_cap()


def set_memory_limit(size: int | str | None) -> None:
    """Sets the limit, in bytes or as text such as "500M" or "2G". None restores the default."""
    limit = default_limit() if size is None else parse_size(size) if isinstance(size, str) else int(size)
    if limit < _SMALLEST:
        raise ValueError(f"a memory limit of {limit:,} bytes is too small: the least is 1M")
    lock.set_memory_cap(min(limit, _LARGEST))


def parse_size(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,20}(?:\.[0-9]+)?) ?([kmgt]?)(?:i?b)?", text.strip().lower())
    if match is None:
        raise ValueError(f"{text[:40]!a} is not a size: write it like 500M or 2G")
    return int(float(match[1]) * _UNITS[match[2]])


def default_limit() -> int:
    """Half of the machine's memory, the container's, or the address space left, whichever is least."""
    return max(min([_physical_memory(), *_container_limits(), *_address_space_left()]) // 2, 16 * _SMALLEST)


def _physical_memory() -> int:
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, ValueError, OSError):
        return _ASSUMED_RAM


def _container_limits(root: Path = Path("/")) -> Iterator[int]:
    """The limits of this process's control group and those above it, in cgroup v1 and v2."""
    try:
        groups = [line.split(":", 2) for line in (root / "proc/self/cgroup").read_text().splitlines()]
    except OSError:
        return
    for _, controllers, name in groups:
        if controllers and "memory" not in controllers.split(","):
            continue
        mount, file = ("memory", "memory.limit_in_bytes") if controllers else ("", "memory.max")
        group = Path(name.lstrip("/"))
        for folder in (group, *group.parents):
            with contextlib.suppress(OSError, ValueError):  # absent, or "max"
                yield int((root / "sys/fs/cgroup" / mount / folder / file).read_text())


def _address_space_left() -> Iterator[int]:
    if sys.platform != "linux":
        return
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    if limit != resource.RLIM_INFINITY:
        with contextlib.suppress(OSError):
            limit -= int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        yield limit
