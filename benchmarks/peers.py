"""Runs us and our peers in fresh processes, so that every cache is cold and each peak is the run's own."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

GOLLY_PATTERNS = Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns"))
GET_LIFELIB = "lifelib is missing: pip install '.[bench]' (x86-64 only; it compiles itself on first use)"
GET_GOLLY = "Golly is missing: apt-get install golly, or put bgolly on PATH and set GOLLY_PATTERNS"

_OURS = """
import hashlife, os
from hashlife._engine import kernel
kernel.use_kernel(os.environ.get("HASHLIFE_KERNEL", kernel.current_kernel()))
"""
_LIFELIB = """
import lifelib
tree = lifelib.load_rules({rule!r}).lifetree(n_layers={layers}, memory=4000)
"""
_TIMED = """
import json, time
began = time.perf_counter()
{work}
seconds = time.perf_counter() - began
print("\\n" + json.dumps([seconds, {answer}]))
"""


class Run(NamedTuple):
    seconds: float
    answer: Any
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def has_lifelib() -> bool:
    return importlib.util.find_spec("lifelib") is not None


def has_golly() -> bool:
    return shutil.which("bgolly") is not None and GOLLY_PATTERNS.is_dir()


def process(command: list[str], timeout: float = 3600) -> tuple[float, str, float] | None:
    """Seconds, output and peak megabytes, or None if time ran out."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        began = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=errors)
        timer = threading.Timer(timeout, child.kill)
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        timer.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if seconds >= timeout:
            return None
        if child.returncode:
            sys.exit(f"{command[0]} failed:\n{errors.read()[-2000:]}")
        return seconds, output.read(), usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def best_process(command: list[str], repeats: int) -> float:
    return min(finished[0] for _ in range(repeats) if (finished := process(command)))


def _python(setup: str, work: str, answer: str, repeats: int) -> Run:
    runs = []
    for _ in range(repeats):
        finished = process([sys.executable, "-P", "-c", setup + _TIMED.format(work=work, answer=answer)])
        assert finished is not None
        runs.append(Run(*json.loads(finished[1].splitlines()[-1]), finished[2]))
    return min(runs)


def ours(setup: str, work: str, answer: str = "0", repeats: int = 3) -> Run:
    """The best of several runs of `work`, with `hashlife` imported."""
    return _python(_OURS + setup, work, answer, repeats)


def lifelib(
    setup: str, work: str, answer: str = "0", repeats: int = 3, rule: str = "b3s23", layers: int = 1
) -> Run:
    """The same, with lifelib's `tree` made. With -1 `layers` it runs StreamLife."""
    return _python(_LIFELIB.format(rule=rule, layers=layers) + setup, work, answer, repeats)


def our_jump(file: Path, generations: int, repeats: int = 3, threads: int | None = 1) -> Run:
    setup = f"hashlife.set_threads({threads}); start = hashlife.load({str(file)!r})"
    return ours(setup, f"end = start.advance({generations})", "end.population", repeats)


def lifelib_jump(file: Path, generations: int, repeats: int = 3, rule: str = "b3s23", layers: int = 1) -> Run:
    setup = f"start = tree.load({str(file)!r})"
    if rule.endswith("h"):  # lifelib misses a file's hexagonal rule, but a union has its first pattern's
        setup += f"; start = tree.pattern('', {rule!r}) + start"
    return lifelib(setup, f"end = start[{generations}]", "end.population", repeats, rule, layers)


def in_turns(repeats: int, *contenders: Callable[[], Run]) -> list[Run]:
    """Each one's best run. They take turns, since a machine's speed drifts, and their answers must agree."""
    rounds = [[contender() for contender in contenders] for _ in range(repeats)]
    if any(run.answer != rounds[0][0].answer for runs in rounds for run in runs):
        sys.exit(f"the answers differ: {rounds}")
    return [min(runs) for runs in zip(*rounds, strict=True)]


def write_for_peers(pattern: str, *files: Path) -> None:
    """Saves what that code gives. Another process does it, as children inherit our peak memory."""
    setup = f"start = {pattern}.replace(generation=0, name='', comments=())"
    for file in files:
        ours(setup, f"start.save({str(file)!r})", repeats=1)


def bgolly(file: Path, algorithm: str, generations: int, step: int, timeout: float = 3600) -> Run | None:
    """The time is the whole process's, less that of one that only loads the file."""
    command = ["bgolly", "-a", algorithm, "-M", "4000"]
    loading = process([*command, "-m", "0", str(file)], timeout)
    if loading is None:
        return None
    finished = process([*command, "-m", str(generations), "-i", str(step), str(file)], timeout + loading[0])
    if finished is None:
        return None
    population = int(finished[1].split()[-1].replace(",", ""))
    return Run(finished[0] - loading[0], population, finished[2])


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
