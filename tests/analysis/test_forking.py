"""A child that is forked while other threads analyse must be able to analyse too."""

import multiprocessing
import threading

import pytest

from hashlife import load
from hashlife.analysis import settle
from hashlife.analysis._objects import census


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_during_a_census_takes_its_own(monkeypatch):
    counting, forked = threading.Event(), threading.Event()
    commonest_first = census.commonest_first

    def stalling(counts):
        if not counting.is_set():
            counting.set()
            forked.wait()
        return commonest_first(counts)

    def take_census():
        assert settle(load("glider")).census == {"xq4_153": 1}

    monkeypatch.setattr(census, "commonest_first", stalling)
    thread = threading.Thread(target=take_census)
    child = multiprocessing.get_context("fork").Process(target=take_census, daemon=True)
    thread.start()
    counting.wait()
    child.start()
    forked.set()
    thread.join()
    child.join(30)
    child.kill()
    assert child.exitcode == 0
