import signal

import pytest

from hashlife import Pattern, load
from hashlife.analysis import settle
from hashlife.viewer import plot, render

SOUP = Pattern.soup(512, 512, seed="slow", rule="B2/S")
TORUS = SOUP.replace(rule="B2/S:T1024,1024")
JOBS = {
    "jump": lambda folder: render(SOUP, folder / "a.png", generation=10**9),
    "range": lambda folder: render(TORUS, folder / "a.png", to=10**12),
    "frames": lambda folder: render(
        load("glider"), folder / "a.gif", to=999, step=1, size=(700, 700), region="all"
    ),
    "counted curve": lambda folder: plot(unproved(load("gosper-gun")), folder / "a.svg", to=200_000),
    "sampled curve": lambda folder: plot(unproved(SOUP), folder / "a.svg", to=10**9),
}


def unproved(pattern):
    return settle(pattern, limit=0)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs a timer of processor time")
@pytest.mark.parametrize("job", JOBS)
def test_ctrl_c_ends_a_long_picture_and_leaves_the_old_file(tmp_path, job):
    plot(load("block"), tmp_path / "a.svg")  # so that the interrupt does not land in an import
    render(load("block"), tmp_path / "a.gif")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            # It repeats, since Python drops an interrupt that lands in a finaliser.
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.1, 1)
            JOBS[job](tmp_path)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
