"""Jumps on several threads, against the tile stepper, which has one and shares no memo with them."""

import os
import platform
import random
import subprocess
import sys
import threading

import pytest

import hashlife
from hashlife import Cancelled, Pattern, load
from hashlife._engine import crew, helping, jump, lock, store
from hashlife._internal import Ledger, advance_counting
from hashlife._support import containers, pool
from hashlife._threads import thread_count
from hashlife.analysis import identify, settle


def has_threads():
    hashlife.set_threads(2)
    count = crew.get_thread_count()
    hashlife.set_threads(None)
    return count == 2


pytestmark = pytest.mark.skipif(not has_threads(), reason="the engine was built for one thread")


def stepped(pattern, generations):
    return advance_counting(pattern, generations)[1]


@pytest.mark.parametrize("count", [2, 3, 8, 64])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23"])
def test_helpers_take_part_and_change_nothing(threads, count, rule):
    threads(count)
    soup, before = Pattern.soup(256, 256, 0.4, f"shared {count}", rule), helping.results_by_helpers()
    assert soup.advance(1003) == stepped(soup, 1003)
    for seed in range(200):  # on a busy machine a helper may not get a core in time
        if helping.results_by_helpers() == before:
            Pattern.soup(256, 256, 0.4, str(seed), rule).advance(1003)
    assert helping.results_by_helpers() > before


def test_helpers_join_a_deep_tree_low_down(threads):
    threads(8)
    soup, far = Pattern.soup(400, 400, 0.4, "deep"), 10**200
    assert soup.shift(far, -far).advance(1500) == stepped(soup, 1500).shift(far, -far)


@pytest.mark.parametrize("grid", ["P2048,300", "T2048,300"])
def test_helpers_on_a_grid(threads, grid):
    threads(8)
    soup = Pattern.soup(200, 200, 0.4, "grid", f"B3/S23:{grid}")
    assert soup.advance(20_000) == stepped(soup, 20_000)


class CancelledAtRandom:
    def __init__(self, generator):
        self.asked_for = generator.randrange(1, 4)

    def is_set(self):
        self.asked_for -= 1
        return self.asked_for < 0


@pytest.mark.parametrize("seed", range(int(os.environ.get("HASHLIFE_STRESS_SEEDS", "3"))))
def test_a_tiny_memory_limit_and_random_cancels(threads, memory_limit, seed):
    generator = random.Random(seed)
    soup = Pattern.soup(300, 300, 0.4, str(seed), generator.choice(["B3/S23", "B36/S23"]))
    explosion, generations = Pattern.soup(16, 16, 0.5, str(seed), "B2/S"), generator.randrange(500, 1500)
    expected = stepped(soup, generations)
    lock.empty_cache()
    for use_streams in (None, True):
        threads(generator.choice([2, 8]))
        memory_limit("32M")
        jump.use_streams(use_streams)
        try:
            with pytest.raises(Cancelled):
                explosion.advance(10**6, cancel=CancelledAtRandom(generator))
            memory_limit(generator.choice(["1M", "2M"]))
            assert soup.advance(generations) == expected
        finally:
            jump.use_streams(None)
        assert store.memory_used() < 1.3 * hashlife.memory_limit()


def test_callers_on_several_threads_each_have_helpers(threads, memory_limit):
    soups = [Pattern.soup(200, 200, 0.4, f"caller {seed}") for seed in range(3)]
    results = {}
    threads(4)
    lock.empty_cache()
    memory_limit("4M")
    callers = [threading.Thread(target=lambda s=soup: results.update({s: s.advance(900)})) for soup in soups]
    for caller in callers:
        caller.start()
    for caller in callers:
        caller.join()
    assert results == {soup: stepped(soup, 900) for soup in soups}


def test_work_and_certificates_do_not_depend_on_the_threads(threads):
    def outcome(count):
        threads(count)
        lock.empty_cache()
        board = load("acorn").advance(2000)
        return (
            Ledger().jump(board, 10**6, 10**9),
            Ledger().jump(Pattern.soup(16, 16, 0.5, "bang", "B2/S"), 10**6, 20_000),
            settle(Pattern.soup(100, 100, 0.4, "budget")).certificate,
            identify(load("gosper-gun")).certificate,
        )

    assert outcome(1) == outcome(8)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.unsanitized
def test_a_child_forked_in_mid_jump_finishes_it(threads):
    threads(4)
    children = []
    for side in (700, 1400, 2800, 5600):  # a jump that is over very soon reports no progress
        soup, is_right = Pattern.soup(side, side, 0.4, "fork", "B3/S2-i34q"), False
        expected = stepped(soup, 512)
        lock.empty_cache()
        try:
            is_right = (
                soup.advance(512, progress=lambda _: children or children.append(os.fork())) == expected
            )
        finally:
            if children == [0]:
                os._exit(0 if is_right else 1)
        assert is_right
        if children:
            break
    assert os.waitpid(children[0], 0)[1] == 0


def threads_of_a_worker(_):
    return thread_count()


@pytest.mark.unsanitized
@pytest.mark.parametrize(("count", "each"), [(8, 4), (3, 1), (1, 1)])
def test_workers_share_the_threads(threads, count, each):
    threads(count)
    assert set(pool.run_locally(threads_of_a_worker, range(4), workers=2)) == {each}


def test_the_number_comes_from_the_call_or_the_variable_or_the_cores(threads, monkeypatch, cli):
    monkeypatch.delenv("HASHLIFE_THREADS", raising=False)
    threads(None)
    assert thread_count() == min(containers.usable_cores(), 64)
    monkeypatch.setenv("HASHLIFE_THREADS", " 5 ")
    threads(None)
    assert thread_count() == 5
    assert cli("run", "glider", "-g", 4, "--threads", 3)[0] == 0
    assert thread_count() == 3
    threads(10**30)
    assert thread_count() == 64
    monkeypatch.undo()


def test_bad_numbers_are_refused(threads, monkeypatch, cli):
    with pytest.raises(ValueError, match="1 or more"):
        threads(0)
    with pytest.raises(TypeError):
        threads(1.5)
    assert "--threads" in cli("run", "glider", "--threads", 0)[2]
    with monkeypatch.context() as patch:
        patch.setenv("HASHLIFE_THREADS", "many")
        status, _, errors = cli("run", "glider", "-g", 4)
        assert status == 2 and "HASHLIFE_THREADS must be" in errors
        code = "import hashlife; print('imported'); hashlife.load('glider').advance(4)"
        ran = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True)
    assert ran.stdout == "imported\n" and "HASHLIFE_THREADS must be" in ran.stderr


WITHOUT_AFFINITY = """
import ctypes, struct, sys
from hashlife import Pattern, set_threads
from hashlife._engine import helping

# A seccomp filter: load the call's number, and if it is sched_setaffinity fail with EPERM, or else allow it.
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, int(sys.argv[1])), (6, 0, 0, 0x50001), (6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
prctl, NO_NEW_PRIVS, SECCOMP = ctypes.CDLL(None).prctl, 38, 22
if prctl(NO_NEW_PRIVS, 1, 0, 0, 0) or prctl(SECCOMP, 2, struct.pack("HP", 4, ctypes.addressof(code))):
    sys.exit(77)
set_threads(2)
helping.force_helpers(True)
for seed in range(200):
    Pattern.soup(256, 256, 0.4, str(seed)).advance(1003)
    if helping.results_by_helpers():
        sys.exit(0)
sys.exit("no helper ran")
"""


@pytest.mark.unsanitized
def test_helpers_start_where_a_sandbox_forbids_choosing_their_cores():
    call = {"x86_64": "203", "aarch64": "122"}.get(platform.machine()) if sys.platform == "linux" else None
    status = call and subprocess.run([sys.executable, "-P", "-c", WITHOUT_AFFINITY, call]).returncode
    if status in (None, 77):
        pytest.skip("needs Linux's seccomp")
    assert status == 0
