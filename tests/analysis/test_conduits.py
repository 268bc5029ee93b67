import csv
import json
import pickle
import subprocess
import sys
from threading import Event

import pytest
from circuits import images, input_of, joined, naive_trial
from naive import run

from hashlife import Cancelled, Pattern, PatternError, load
from hashlife.analysis import conduit

GLIDER, SNARK = load("glider"), load("snark")
EATER = GLIDER | load("eater").shift(6, 6)
INVERTED_LIFE = "B0123478/S01234678"


def figures(sheet):
    names = sorted(each.name for each in sheet.outputs)
    return sheet.input, names, sheet.period, sheet.repeat_time, sheet.also_works, sheet.colour, sheet.label


def with_a_snark(part, delay):
    """The part, with a Snark in the way of its one glider."""
    generation = conduit(part).outputs[0].generation + delay
    [glider] = part.advance(generation).find(GLIDER)
    return joined(part, SNARK, generation, glider)


def followed_by(part, second):
    [output] = [each for each in conduit(part).outputs if each.name == "Herschel"]
    there = part.advance(output.generation).find(load("herschel"))
    [herschel] = [each for each in there if each.bounding_box[:2] == output.position]
    return joined(part, second, output.generation, herschel)


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("snark", ("glider", ["glider"], 1, 43, [], "kept", None)),
        ("p8-bouncer", ("glider", ["glider"], 8, 24, [], "changed", None)),
        ("syringe-converter", ("glider", ["Herschel"], 1, 78, [74, 75], None, None)),
        ("bx125", ("Herschel", ["Herschel", "glider"], 1, 166, [], None, "Bx125")),
        ("r190", ("Herschel", ["Herschel", "glider"], 1, 107, [], None, "R190")),
    ],
)
def test_published_figures_hold_in_any_orientation_phase_place_and_generation(name, published):
    for number, image in enumerate(images(load(name))):
        age = number if published[2] == 1 else 0
        moved = image.advance(age).shift(number % 2, 10**30 * (number == 3))
        assert figures(conduit(moved.replace(generation=number // 2 * 1001))) == published


def test_an_output_ship_is_first_free_where_and_when_it_says():
    [output] = conduit(SNARK.replace(generation=1000)).outputs
    time, (x, y) = output.generation - 1000, output.position
    board = run(SNARK.cells(), time)
    glider = {(u, v) for u, v in board if 0 <= u - x < 3 and 0 <= v - y < 3}
    assert run(glider, 4) == {(u - 1, v + 1) for u, v in glider} and output.heading == "southwest"
    assert run(board, 60) == run(board - glider, 60) | run(glider, 60)
    before, earlier = run(SNARK.cells(), time - 1), {(u + 1, v - 1) for u, v in run(glider, 3)}
    assert not earlier <= before or run(before - earlier, 1) != board - glider


def test_an_output_herschel_has_its_shape_where_and_when_it_says():
    part = load("r64").replace(generation=500)
    [output] = [each for each in conduit(part.advance(6)).outputs if each.name == "Herschel"]
    assert (output.generation, output.heading) == (564, None)
    assert part.advance(64).crop(*output.position, 4, 3).canonical() == load("herschel").canonical()


def test_a_far_input_and_far_ash_change_only_the_time():
    glider, [near] = input_of(SNARK), conduit(SNARK).outputs
    far = conduit((SNARK - glider) | glider.shift(10**12, 10**12) | load("block").shift(10**9, 0))
    assert figures(far) == figures(conduit(SNARK))
    assert (far.outputs[0].generation, far.outputs[0].position) == (
        near.generation + 4 * 10**12,
        near.position,
    )


def test_gliders_that_destroy_each_other_were_not_eaten():
    assert figures(conduit(EATER)) == ("glider", [], 1, 14, [], None, None)


def test_marks_and_a_ghost_herschel_are_left_out():
    part = load("r64")
    [herschel] = part.advance(64).find(load("herschel"))
    ghosts = (herschel - Pattern([cell]) for cell in herschel.cells())
    ghost = next(each for each in ghosts if (part | each).advance(20) == part.advance(20))
    marked = (part | ghost).replace(rule="LifeHistory", marks={4: herschel - ghost})
    assert figures(conduit(marked)) == figures(conduit(part))


def test_an_output_that_crosses_the_inputs_lane_sets_the_repeat_time():
    loop = with_a_snark(with_a_snark(SNARK, 100), 200)
    sheet, two_pass = conduit(loop), naive_trial(loop, 100)
    assert sheet.repeat_time > 400 and sheet.also_works[0] == 43
    last = sheet.also_works[-1]
    trials = [
        sheet.repeat_time,
        sheet.repeat_time - 1,
        last,
        next(s for s in range(43, 999) if s not in sheet.also_works),
    ]
    assert list(map(two_pass, trials)) == [True, False, True, False]


def test_a_long_flight_between_two_reflectors_keeps_their_repeat_time():
    assert conduit(with_a_snark(SNARK, 4000)).repeat_time == 43


def test_a_glider_sent_back_into_the_next_leaves_no_repeat_time():
    shuttle = load("pentadecathlon")
    starts = (shuttle.advance(phase) | GLIDER.shift(x, -12) for phase in range(15) for x in range(-20, -8))
    sheet = next(sheet for sheet in map(conduit, starts) if sheet.outputs)
    assert sheet.outputs[0].heading == "northwest" and sheet.proved
    assert (sheet.repeat_time, sheet.also_works) == (None, None) and "collide" in sheet.reason


def test_ash_behind_the_input_leaves_no_repeat_time():
    sheet = conduit(EATER | load("block").shift(-500, -500))
    assert sheet.proved and sheet.repeat_time is None and "in the way" in sheet.reason


def test_a_herschel_between_two_conduits_is_no_output():
    assert conduit(followed_by(load("fx77"), load("fx77"))).label == "F154"
    assert conduit(followed_by(load("f117"), load("r64"))).label == "R181"


def test_two_herschels_can_come_out():
    part = load("scorbie-splitter")
    for glider in part.advance(600).find(GLIDER):
        part = joined(part, load("syringe-converter"), 600, glider)
    assert figures(conduit(part))[:4] == ("glider", ["Herschel", "Herschel"], 1, 90)


@pytest.mark.parametrize("rule", ["B36/S23", INVERTED_LIFE])
def test_other_rules(rule):
    assert figures(conduit(EATER.replace(rule=rule)))[1:4] == ([], 1, 14)


@pytest.mark.parametrize(
    ("rule", "generation", "ship", "ash", "place"),
    [
        ("B2o/S2m34H", 3, "o$3bo$3bo$3bo$2b2o!", "3bo$3bo$2b4o$b3o$b2o$o!", (30, 33)),
        ("B013468/S02", 0, "3bo$ob2obo$2b2o$bo2bo$2b2o!", "2o$2o$2o$2o$2o$2o$2o!", (5, 33)),
    ],
)
def test_eaters_on_hexagons_and_on_a_flashing_background(rule, generation, ship, ash, place):
    ship, ash = load(ship, rule).replace(generation=generation), load(ash, rule).shift(*place)
    sheet, (x, y, _, _), (far_x, far_y, _, _) = (
        conduit(ship | ash),
        ship.bounding_box,
        ship.advance(4).bounding_box,
    )
    spacing = sheet.repeat_time
    second = ship.advance(-spacing % 4).shift(-spacing // 4 * (far_x - x), -spacing // 4 * (far_y - y))
    assert sheet.outputs == [] and run(ash.cells(), sheet.period, rule, generation) == set(ash.cells())
    assert run((ship | second | ash).cells(), 600, rule, generation) == run(
        ash.cells(), 600, rule, generation
    )


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        (Pattern(), "no single input"),
        (load("gosper-gun"), "no single input"),
        (EATER | GLIDER.shift(-20, -20), "no single input"),
        (EATER | load("pi-heptomino").shift(200, 0), "no single input"),
        (GLIDER, "no ash"),
        (GLIDER | load("block").shift(30, 0), "never disturbs"),
        (GLIDER | load("block").shift(6, 6), "destroys the block at (6, 6)"),
        (load("herschel") | load("block").shift(300, 0), "leaves"),
    ],
)
def test_what_is_no_conduit_gets_a_reason(cli, pattern, reason):
    status, output, _ = cli("conduit", pattern.to_text())
    assert status == 1 and reason in output
    assert conduit(pattern).outputs is None


def test_a_ship_of_long_period_is_an_input_though_it_soon_meets_the_ash():
    rule = "B2-ak3ce4eikqrz5-iknq6-ek8/S1c2aek3aekn4eiknry5eiky6-ei7c8"
    board = load("xq938_75075yp7757", rule) | load("xp2_fbf", rule).shift(75, -5)
    assert conduit(board).reason.startswith("the input")


def test_a_budget_that_runs_out_claims_only_what_was_proved():
    sheet = conduit(SNARK, limit=70)
    assert (sheet.colour, sheet.repeat_time, sheet.also_works, sheet.proved) == ("kept", None, None, False)
    assert "Repeat time  not proved" in str(sheet)
    assert str(conduit(SNARK, limit=5)) == str(conduit(SNARK, timeout=1e-9)) == "Not proved."
    (cancel := Event()).set()
    with pytest.raises(Cancelled):
        conduit(SNARK, cancel=cancel)


def test_a_grid_is_refused():
    with pytest.raises(PatternError, match="grid"):
        conduit(EATER.replace(rule="B3/S23:T64,64"))


def test_batches_as_json_and_csv(cli):
    status, output, _ = cli("conduit", "snark", "block", "--json", "--workers", 2)
    snark, block = map(json.loads, output.splitlines())
    assert status == 1 and (snark["repeat_time"], block["input"]) == (43, None)
    assert set(snark["outputs"][0]) == {"name", "heading", "generation", "position"}
    status, output, _ = cli("conduit", "syringe-converter", "--csv")
    [row] = csv.DictReader(output.splitlines())
    assert (status, row["repeat_time"], row["also_works"]) == (0, "78", "74 75")
    [row] = csv.DictReader(cli("conduit", "fx77", "--csv")[1].splitlines())
    assert row["outputs"].count("; name=") == 2 and "None" not in row["outputs"]


def test_conduits_are_imported_only_for_a_pickle_or_a_call():
    code = """
import pickle, sys, hashlife.cli._settle
assert not any("conduit" in name or "active" in name for name in sys.modules)
print(pickle.load(sys.stdin.buffer))
"""
    stored = pickle.dumps(sheet := conduit(SNARK))
    assert b"_reactions" not in stored
    assert subprocess.check_output([sys.executable, "-P", "-c", code], input=stored).decode().strip() == str(
        sheet
    )


def test_a_search_for_herschels_that_is_cut_short_claims_nothing(monkeypatch):
    monkeypatch.setattr("hashlife.analysis._reactions.passage.Passage.is_clean", False)
    monkeypatch.setattr("hashlife.analysis._reactions.passage._MOST_WRECKS", 1)
    sheet = conduit(load("fx77"))
    assert not sheet.proved and str(sheet).startswith("Not proved: ")
