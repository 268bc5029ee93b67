import subprocess
import sys

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hashlife
from hashlife import Pattern, load
from hashlife._engine import lock, store


def python(code):
    return subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True, timeout=300)


@settings(max_examples=8)
@given(st.text("ab", max_size=4), st.sampled_from(["B3/S23", "B36/S23", "B3/S238"]), st.integers(500, 2500))
def test_collecting_in_mid_jump_changes_nothing(memory_limit, seed, rule, generations):
    soup = Pattern.soup(256, 256, 0.4, seed, rule)
    memory_limit(None)
    expected = soup.advance(generations).cells()
    lock.empty_cache()
    memory_limit("1M")
    assert soup.advance(generations).cells() == expected
    assert store.memory_used() < 1.2 * 2**20


@settings(max_examples=10)
@given(naive.placed_blobs, naive.rules, st.integers(0, 40))
def test_a_tiny_limit_agrees_with_the_naive_stepper(memory_limit, cells, rule, generations):
    memory_limit("1M")
    assert set(Pattern(cells, rule).advance(generations).cells()) == naive.run(cells, generations, rule)


def test_a_long_history_fits_a_small_limit(memory_limit):
    memory_limit("1M")
    lock.empty_cache()
    assert load("52513m").advance(65536).population == 5054


def test_live_data_that_does_not_fit_is_an_error_that_harms_nothing(memory_limit):
    glider, explosion = Pattern(naive.GLIDER), Pattern.soup(16, 16, 0.5, "bang", "B2/S")
    before = explosion.cells()
    memory_limit("1M")
    with pytest.raises(MemoryError, match="memory limit"):
        explosion.advance(10**5)
    with pytest.raises(MemoryError, match="memory limit"):
        Pattern.soup(4000, 4000)
    assert explosion.cells() == before
    assert glider.advance(400) == glider.shift(100, 100)


def test_garbage_from_other_operations_is_collected(memory_limit):
    memory_limit("2M")
    soup = moved = Pattern.soup(600, 600, 0.5, "garbage")
    for _ in range(100):
        moved = moved.shift(1, 3)
    assert moved.shift(-100, -300) == soup


@pytest.mark.parametrize(("size", "limit"), [("500M", 500 << 20), ("1.5 GiB", 3 << 29), (2**24, 2**24)])
def test_sizes(memory_limit, size, limit):
    memory_limit(size)
    assert hashlife.memory_limit() == limit


@pytest.mark.parametrize("size", ["lots", "-1G", "10", 0])
def test_bad_sizes(size):
    with pytest.raises(ValueError, match=r"size|small"):
        hashlife.set_memory_limit(size)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce RLIMIT_AS")
@pytest.mark.unsanitized
def test_an_address_space_limit_is_heeded_and_running_into_it_is_survived():
    finished = python("""
import resource
resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))
import hashlife
assert hashlife.memory_limit() < 75 << 20
print(hashlife.load("52513m").advance(65536).population)
hashlife.set_memory_limit("8G")
try:
    hashlife.Pattern.numbered_soup("bang", 0, "B2/S").advance(10**5)
except MemoryError as error:
    print(error)
hashlife.set_memory_limit("20M")
print(hashlife.load("acorn").advance(5206).population)
""")
    assert finished.stderr == ""
    first, refusal, last = finished.stdout.splitlines()
    assert (first, last) == ("5054", "633")
    assert "refused" in refusal
