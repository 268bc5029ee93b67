"""The cores that this process may use, and the limits that Linux's control groups, v1 or v2, put on it."""

import contextlib
import math
import os
from collections.abc import Iterator
from pathlib import Path

_ROOT = Path("/")


def memory_limits() -> Iterator[int]:
    """The limits on memory, in bytes."""
    for (limit,) in _settings("memory", v1=["memory.limit_in_bytes"], v2=["memory.max"]):
        yield limit


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *_core_limits()])


def _core_limits() -> Iterator[int]:
    """The quotas of processor time, rounded up to whole cores."""
    for quota, period in _settings("cpu", v1=["cpu.cfs_quota_us", "cpu.cfs_period_us"], v2=["cpu.max"]):
        if quota > 0:  # v1 writes -1 for none
            yield math.ceil(quota / period)


def _settings(controller: str, v1: list[str], v2: list[str]) -> Iterator[list[int]]:
    """The numbers in these files, for this process's group and for each above it."""
    try:
        groups = [line.split(":", 2) for line in (_ROOT / "proc/self/cgroup").read_text().splitlines()]
    except OSError:
        return
    for _, controllers, name in groups:
        if controllers and controller not in controllers.split(","):
            continue
        mount, files = (controller, v1) if controllers else ("", v2)
        group = Path(name.lstrip("/"))
        for each in (group, *group.parents):
            folder = _ROOT / "sys/fs/cgroup" / mount / each
            with contextlib.suppress(OSError, ValueError):  # absent, or "max"
                yield [int(word) for file in files for word in (folder / file).read_text().split()]
