"""Local workers, where processes cannot be started and when starting them is interrupted."""

import multiprocessing
import subprocess
import sys

import pytest

from hashlife.analysis import search

IN_A_POOL = """
import multiprocessing
from hashlife import load
from hashlife.analysis import search, settle_many

def work():
    settled = settle_many(map(load, ["diehard", "r-pentomino"]), workers=2)
    return [each.generation for each in settled], search("pool", 30, workers=2).census

if __name__ == "__main__":
    with multiprocessing.Pool(1) as pool:
        print(pool.apply(work))
"""
INTERRUPTED = """
import multiprocessing, os, signal, sys

def interrupt():
    os.killpg(0, signal.SIGINT)

if __name__ != "__main__":  # a spawned worker, which is still starting
    try:
        open("once", "x").close()
        interrupt()
    except FileExistsError:
        pass
else:
    from hashlife.cli import main

    multiprocessing.set_start_method(sys.argv[1])
    if sys.argv[1] == "fork":
        once = [interrupt]
        os.register_at_fork(after_in_parent=lambda: once and once.pop()())
    main("search --seed a --soups 1e9 --workers 2".split())
"""


def run(folder, script, *arguments):
    (folder / "script.py").write_text(script)
    command = [sys.executable, "script.py", *arguments]
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=60, start_new_session=True
    )


def test_a_worker_of_a_pool_does_the_work_itself(tmp_path):
    assert run(tmp_path, IN_A_POOL).stdout == f"{([130, 1103], search('pool', 30, workers=1).census)}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_ctrl_c_while_workers_start_ends_the_search_quietly(tmp_path, method):
    ended = run(tmp_path, INTERRUPTED, method)
    assert (ended.returncode, ended.stderr.count("\n")) == (130, 1), ended.stderr
