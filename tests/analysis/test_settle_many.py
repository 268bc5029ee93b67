import multiprocessing
import threading
from itertools import count, islice

import pytest

from hashlife import Cancelled, Pattern, PatternError, load
from hashlife.analysis import settle, settle_many


def facts_of(settlement):
    return (
        settlement.pattern,
        settlement.pattern.name,
        settlement.census,
        settlement.ships,
        settlement.certificate,
    )


@pytest.mark.parametrize("workers", [1, 2])
def test_it_gives_what_settle_gives_in_order(workers):
    others = [load("acorn"), Pattern(), load("glider", "Life:T8")]
    patterns = [*others, *(Pattern.numbered_soup("many", number) for number in range(20))]
    results = list(settle_many(iter(patterns), workers, limit=2000))
    assert list(map(facts_of, results)) == [facts_of(settle(each, limit=2000)) for each in patterns]
    assert not results[0].proved


@pytest.mark.parametrize(("workers", "most_taken"), [(1, 3), (2, 200)])
def test_it_is_lazy_and_leaves_no_worker(workers, most_taken):
    others, numbers = set(multiprocessing.active_children()), count()
    results = settle_many((Pattern.numbered_soup("lazy", number) for number in numbers), workers)
    assert len(list(islice(results, 3))) == 3 and next(numbers) <= most_taken
    del results
    assert set(multiprocessing.active_children()) == others


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(("bad", "error"), [("glider", TypeError), (load("glider").advance(9), PatternError)])
def test_an_error_comes_after_the_results_before_it(workers, bad, error):
    results = settle_many([load("block"), bad, load("block")], workers, limit=5)
    assert next(results).proved
    with pytest.raises(error):
        next(results)


def test_bad_arguments_are_refused_at_once_and_it_can_be_cancelled():
    for keywords, error in (
        ({"efort": 1}, TypeError),
        ({"effort": 0}, ValueError),
        ({"workers": 0}, ValueError),
    ):
        with pytest.raises(error):
            settle_many([], **keywords)
    (cancel := threading.Event()).set()
    with pytest.raises(Cancelled):
        next(settle_many([load("acorn")], cancel=cancel))
