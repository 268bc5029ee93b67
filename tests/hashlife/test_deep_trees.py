"""A tree can be 4,096 levels deep, and a thread's stack can be small."""

import subprocess
import sys

import pytest

IN_A_SMALL_STACK = """
import pickle, threading
from concurrent.futures import ThreadPoolExecutor
from hashlife import Pattern, load, set_memory_limit
from hashlife._internal import rasterise
from hashlife.analysis import settle, verify

def work():
    far, glider = 2**4000, load("glider")
    pair = glider | glider.shift(far, far)
    return {}

threading.stack_size(128 << 10)
with ThreadPoolExecutor(1) as pool:
    assert pool.submit(work).result()
"""


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "claims",
    [
        ["load('acorn').advance(far).population == 633", "pair.advance(4) == pair.shift(1, 1)"],
        [
            "pair - glider.shift(far, far) == glider == pair.crop(-far, -far, far + 9, far + 9)",
            "pair.rotate().flip().flip().rotate(3) == pair",
            "pair.population == 10 and pair.population_in(-9, -9, far, far) == 5",
            "pair.to_array(glider.bounding_box).sum() == sum(rasterise(pair, (-9, -9, 18, 18))) == 5",
            "pair.populations(2) == [10] * 3 and Pattern(pair.cells()) == pair",
            "Pattern.from_text(pair.to_text('rle')) == pair == Pattern.from_text(pair.to_text('macrocell'))",
        ],
        [
            "load('glider', f'B3/S23:P{10**18},{10**18}').advance(far).population == 4",
            "(ship := load('glider', f'B3/S23:T{10**18},{10**18}')).advance(4 * 10**18) == ship",
        ],
        ["verify(settle(pair).certificate, pair).generation == 0"],
        [
            "not set_memory_limit('4M')",
            "all(pair.shift(n, 0).population == 10 for n in range(0, far, far // 37))",
        ],
    ],
    ids=["jumping", "editing and reading", "on the largest grids", "proving", "collecting"],
)
def test_deep_trees_need_little_stack(claims):
    code = IN_A_SMALL_STACK.format(" and ".join(f"({claim})" for claim in claims))
    finished = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True, timeout=300)
    assert (finished.returncode, finished.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="counts page faults")
@pytest.mark.unsanitized
def test_the_steps_of_a_deep_jump_do_not_each_ask_the_system_for_memory():
    import resource

    from hashlife import load

    glider, periods = load("glider"), (2**100 - 1) << 3400
    before = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt
    later = glider.advance(4 * periods)
    # The recursion's state is about 10,000 pages, and there are 100 steps.
    assert resource.getrusage(resource.RUSAGE_THREAD).ru_minflt - before < 100_000
    assert later == glider.shift(periods, periods)
