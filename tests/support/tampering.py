"""Altering certificates, expecting the checker to notice, and reaching its boards."""

import copy

import pytest
from handmade import encoded

from hashlife.analysis import checker


def assert_rejected(claim, reason):
    with pytest.raises(checker.CertificateError, match=f"^{reason}") as caught:
        checker.check(claim)
    assert not isinstance(caught.value, checker.CertificateTooCostly)


def edited(claim, path, value):
    claim = inner = copy.deepcopy(claim)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return claim


def paths(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (key,)
            yield from ((key, *rest) for rest in paths(value[key]))


def life_under(rule):
    return checker._Life(checker._Rule(rule), checker._Work(1))


def board_of(life, cells):
    stated = encoded(cells)
    return life.from_rle(stated["rle"]).moved(stated["x"], stated["y"])
