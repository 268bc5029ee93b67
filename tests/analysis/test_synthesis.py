import json
import random

import naive
import pytest

from hashlife import Pattern, load
from hashlife.analysis import objects, rewind
from hashlife.analysis._budget.limits import UNLIMITED
from hashlife.analysis._proof.outcome import find_outcome
from hashlife.analysis._reactions.sheets import reactions_on

GLIDER, BLOCK = Pattern(naive.GLIDER), load("block")
POND = load("bo$2bo5bo$3o3b2o$7b2o!")
KICKBACK = load("bo$2bo$3o3$8bobo$8b2o$9bo!")  # which sends a glider back to the northwest
GUN = load("gosper-gun")


def rows(cli, sheet, *options):
    status, output, _ = cli("synthesis", sheet.to_text("macrocell"), "--json", *options)
    return status, list(map(json.loads, output.splitlines()))


@pytest.mark.parametrize("distance", [144, 10**4, 10**18])
def test_what_a_product_will_hit_is_in_its_reaction(cli, distance):
    sheet = KICKBACK | BLOCK.shift(-distance, 5 - distance) | BLOCK.shift(distance, 0)
    _, [row] = rows(cli, sheet)
    assert (row["on"], row["clean"], row["generation"]) == ({"xs4_33": 1}, False, 4 * distance + 202)
    assert "the 1 other object" in cli("synthesis", sheet.to_text("macrocell"))[1]


@pytest.mark.parametrize(("lane", "reactions"), [(-2, 1), (40, 2)])
def test_a_stream_joins_only_what_it_reaches(cli, lane, reactions):
    """The pond's gliders leave a gun alone, but its stream may run into their pond, and drill through."""
    sheet = GUN.advance(60) | POND.shift(323 + lane, 304)
    assert len(rows(cli, sheet.replace(generation=0))[1]) == reactions


def test_nothing_is_reported_apart_without_a_proof(cli):
    status, [row] = rows(cli, POND | POND.shift(99, 0) | load("acorn").shift(0, 9999), "--limit", 500)
    assert (status, row["gliders"], row["generation"]) == (1, 4, None)


def test_reactions_stay_apart_however_far_off_their_gliders_start(cli):
    far = rewind(POND, 10**20)
    assert [row["makes"] for row in rows(cli, far | far.shift(0, 500))[1]] == [{"xs8_6996": 1}] * 2


def test_what_is_reported_apart_runs_alone_as_it_does_on_the_sheet():
    chance, divided = random.Random(5), 0
    for _ in range(25):
        sheet = Pattern()
        for x, y in [(0, 0), (30, 0), (0, 30), (30, 30)]:
            target = load(chance.choice(["block", "blinker", "beehive", "boat"]))
            shot = target | GLIDER.shift(chance.randint(-10, -5), -7)
            sheet |= shot.rotate(chance.randrange(4)).shift(x, y)
        pieces = [each.pattern for each in objects(sheet)]
        groups = reactions_on(find_outcome(sheet, UNLIMITED), pieces, UNLIMITED)
        boards = [Pattern(cell for number in group for cell in pieces[number].cells()) for group in groups]
        divided += len(boards) > 1
        for time in (*range(0, 300, 7), 10**9):
            alone = [cell for board in boards for cell in board.advance(time).cells()]
            assert sorted(alone) == sorted(sheet.advance(time).cells())
    assert 5 < divided < 25
