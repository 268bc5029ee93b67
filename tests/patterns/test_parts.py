"""Each conduit of the library does what its comment says."""

import re

import pytest
from circuits import LIBRARY, naive_trial

from hashlife import load
from hashlife.analysis import conduit


@pytest.mark.parametrize("name", LIBRARY)
def test_the_stated_figures_are_the_datasheets_and_a_naive_runs(name):
    part = load(name)
    sheet, (does, credit) = conduit(part), part.comments
    period, repeat_time = re.search(r"(?:Stable|Period (\d+)), repeat time (\d+)\.$", does).groups("1")
    assert (sheet.period, sheet.repeat_time) == (int(period), int(repeat_time))
    assert sheet.label == (part.name if does.startswith("Herschel conduit") else None)
    if colour := re.search("(keeps|changes) its colour", does):
        assert sheet.colour == {"keeps": "kept", "changes": "changed"}[colour[1]]
    assert "found by" in credit.lower()
    two_pass, less = naive_trial(part, sheet.repeat_time + 40), sheet.repeat_time - sheet.period
    assert two_pass(sheet.repeat_time)
    assert not (less and two_pass(less))


def test_a_search_for_reflectors_finds_the_snark(cli):
    listed = [line.split()[0] for line in cli("patterns", "reflector")[1].splitlines()]
    assert {"snark", "p7-bumper", "rectifier"} <= set(listed)
