"""The count of a jump's distinct results."""

import threading

import naive
import pytest

from hashlife import Pattern, load
from hashlife._engine import helping, lock
from hashlife._internal import Ledger

SOUP = Pattern.soup(200, 200, 0.4, "counted")
WALLED = Pattern.soup(40, 40, 0.4, "counted", "B3/S23:P5000,5000")
ALTERNATING = Pattern.soup(60, 60, 0.4, "counted", "B01245/S0125")


def counts(board):
    """Of several jumps in a row, of which one runs out."""
    ledger, jumps = Ledger(), [(2048, 10**9), (4096, 10**9), (10**5 + 1, 50), (333, 10**9), (10**4, 10**9)]
    return [ledger.jump(board, generations, most) for generations, most in jumps]


@pytest.mark.parametrize("rule", ["B2/S", "B2/S:T4000,4000"])
def test_a_jump_into_chaos_stops_at_its_allowance(rule):
    explosion = Pattern.soup(16, 16, 0.5, "allowance", rule)
    later, work = Ledger().jump(explosion, 10**9, 20_000)
    assert later is None and 20_000 < work < 200_000
    later, work = Ledger().jump(explosion, 30, 20_000)
    assert set(later.cells()) == naive.run(explosion.cells(), 30, rule)
    assert later.generation == 30 and work < 20_000


def test_the_work_reported_is_just_what_the_jump_needs():
    later, work = Ledger().jump(load("acorn"), 10**6)
    assert later.population == 633
    assert Ledger().jump(load("acorn"), 10**6, work) == (later, work)
    assert Ledger().jump(load("acorn"), 10**6, work - 1)[0] is None


def test_the_count_is_near_what_one_thread_computes_in_an_empty_cache(threads):
    threads(1)
    lock.empty_cache()
    assert Ledger().jump(SOUP, 4096)[1] == pytest.approx(Ledger(exact=False).jump(SOUP, 4096)[1], rel=0.12)


def test_what_an_earlier_jump_needed_is_free():
    ledger = Ledger()
    first, second = ledger.jump(SOUP, 2048)[1], ledger.jump(SOUP, 4096)[1]
    lock.empty_cache()
    assert first > 5000 and ledger.jump(SOUP, 2048)[1] == 0
    assert first + second == pytest.approx(Ledger().jump(SOUP, 4096)[1], rel=0.02)


def test_a_regular_pattern_costs_as_the_logarithm_of_the_time():
    near, far = (Ledger().jump(load("gosper-gun"), 2**power)[1] for power in (40, 80))
    assert near < far < 3 * near


@pytest.mark.parametrize("board", [SOUP, WALLED, ALTERNATING], ids=["plane", "walled", "alternating"])
def test_the_count_does_not_depend_on_the_cache_the_memory_or_the_threads(board, threads, memory_limit):
    threads(1)
    lock.empty_cache()
    expected = counts(board)
    board.advance(10**4)
    assert counts(board) == expected
    threads(4)
    helping.force_helpers(True)
    try:
        assert counts(board) == expected
        lock.empty_cache()
        memory_limit("2M")
        assert counts(board) == expected
    finally:
        helping.force_helpers(False)


def test_the_count_does_not_depend_on_other_callers():
    expected, done = counts(SOUP), threading.Event()

    def jump_too():
        while not done.is_set():
            Ledger().jump(SOUP.advance(1024), 1000)

    other = threading.Thread(target=jump_too)
    other.start()
    try:
        assert counts(SOUP) == expected
    finally:
        done.set()
        other.join()
