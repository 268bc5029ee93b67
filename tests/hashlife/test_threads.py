import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import naive
import pytest

from hashlife import Cancelled, Pattern, load
from hashlife._engine import lock

ENDLESS = 10**6  # generations of an exploding rule


@pytest.fixture
def explosion(memory_limit):
    memory_limit("200M")
    return Pattern.soup(16, 16, 0.5, "bang", "B2/S")


def test_many_threads_jump_and_edit_through_collections(memory_limit):
    def work(seed):
        soup = Pattern.soup(128, 128, 0.4, str(seed), "B36/S23" if seed % 2 else "B3/S23")
        later = soup.shift(seed, -seed).advance(1000 + seed)
        return (later.rotate() ^ later).cells()

    expected = [work(seed) for seed in range(24)]
    lock.empty_cache()
    memory_limit("2M")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(24))) == expected


def test_other_threads_read_edit_and_jump_during_a_long_jump(explosion):
    started, cancel, glider = threading.Event(), threading.Event(), Pattern(naive.GLIDER)
    with ThreadPoolExecutor(1) as pool:
        jump = pool.submit(explosion.advance, ENDLESS, progress=lambda _: started.set(), cancel=cancel)
        try:
            assert started.wait(60)
            assert glider.to_array().sum() == glider.population_in(0, 0, 3, 3) == 5
            assert glider.advance(4) == glider.shift(1, 1)
            assert not jump.done()
        finally:
            cancel.set()
        with pytest.raises(Cancelled):
            jump.result()


def test_progress_rises_and_may_use_the_engine(explosion):
    seen = []

    def watch(fraction):
        seen.append((fraction, Pattern(naive.GLIDER).advance(len(seen)).population))
        if len(seen) == 5:
            raise LookupError("seen enough")

    with pytest.raises(LookupError):
        explosion.advance(ENDLESS, progress=watch)
    assert seen == sorted(seen)
    assert 0 < seen[0][0] < seen[-1][0] < 1
    assert {population for _, population in seen} == {5}


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
@pytest.mark.parametrize("rule", ["B2/S", "B2/S:T4000,4000"])
def test_ctrl_c_at_random_moments_leaves_everything_valid(memory_limit, rule):
    memory_limit("32M")
    explosion, generator = Pattern.soup(16, 16, 0.5, "bang", rule), random.Random(0)
    expected = naive.run(explosion.cells(), 20, rule)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for _ in range(12):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, generator.uniform(0.001, 0.2))
                explosion.advance(ENDLESS)
            assert explosion.generation == 0
            assert set(explosion.advance(20).cells()) == expected
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert load("acorn").advance(5206).population == 633


def test_a_cancelled_request_does_no_work():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        Pattern(naive.GLIDER).advance(1, cancel=cancel)
    with pytest.raises(Cancelled):
        Pattern(naive.GLIDER).populations(10**6, cancel=cancel)
