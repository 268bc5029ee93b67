import pickle
import random
import re
import sys
import tracemalloc

import naive
import pytest
from golly import needs_bgolly, run_golly

from hashlife import Pattern, PatternError, PatternWarning, _marks, load
from hashlife.analysis import identify, objects, rewind, settle, settle_many, verify

CIRCUIT = "#CXRLE Pos=-3,5\nx = 12, y = 7, rule = LifeHistory\n.A6.2E$B.C5.2E$2AE2$4D2$11.F!\n"
SUPER = "x = 7, y = 2, rule = LifeSuper\n2pA2.H.X$GC2.D.B!\n"
MOORE = naive.NEIGHBOURS


def states_of(pattern):
    marked = {cell: state for state, cells in pattern.marks.items() for cell in cells.cells()}
    return dict.fromkeys(pattern.cells(), 1) | marked


def pattern_of(states, rule="B3/S23"):
    live = Pattern([cell for cell in states if states[cell] % 2], rule)
    return live.replace(
        marks={n: Pattern([cell for cell in states if states[cell] == n]) for n in set(states.values()) - {1}}
    )


def touching(states, rule):
    """The live cells beside a wall."""
    torus = re.search(r":T(\d+),(\d+)", rule)

    def wrapped(*cell):
        sides = map(int, torus.groups()) if torus else ()
        return (
            tuple((at + side // 2) % side - side // 2 for at, side in zip(cell, sides, strict=False)) or cell
        )

    neighbours = {"H": naive.HEXAGON, "V": naive.CROSS}.get(rule.partition(":")[0][-1], MOORE)
    walls = [cell for cell in states if states[cell] == 6]
    beside = {wrapped(x + dx, y + dy) for x, y in walls for dx, dy in neighbours}
    return {cell for cell in beside if states.get(cell, 0) % 2}


def step(states, live):
    """One generation of LifeHistory's table, away from walls, given the cells that live next."""
    born_as, dies_as = {0: 1, 2: 1, 4: 3}, {1: 2, 3: 4, 5: 4}
    return {
        cell: (born_as if cell in live else dies_as).get(state := states.get(cell, 0), state)
        for cell in states.keys() | live
    }


def naive_step(states, rule, generation):
    return step(states, naive.run([cell for cell in states if states[cell] % 2], 1, rule, generation))


def random_states(chance, side=10):
    square = [(x - side // 2, y - side // 2) for x in range(side) for y in range(side)]
    return {cell: chance.choice([1, 1, 1, 2, 3, 4, 5, 5]) for cell in square if chance.random() < 0.5}


RULES = [
    *("B3/S23", "B36/S23", "B3/S12345:P22,20", "B3/S23:T21,18", "B3/S23:P30,20"),
    *("B2/S34H", "B2o3m/S234H:T21,18", "B3/S12V", "B2/S013V:P22,20"),
    *("B0123478/S01234678", "B017/S01:T22,20", "B01245/S0125:P22,20"),
    naive.random_map_rule(random.Random(1), False, False, density=0.3) + ":T21,18",
    naive.random_map_rule(random.Random(2), True, False) + ":P21,18",
]


@pytest.mark.parametrize("seed", range(3 * len(RULES)))
def test_marks_and_walls_run_as_in_a_naive_stepper(seed):
    chance = random.Random(seed)
    rule = RULES[seed // 3]
    states = random_states(chance)
    states |= {(chance.choice([-10, 9]), chance.randint(-9, 8)): 6 for _ in range(seed % 3)}
    pattern = pattern_of(states, rule).replace(generation=seed // 2 % 2)
    for generations in (chance.choice([1, 2, 7, 30, 140]) for _ in range(5)):
        for done in range(generations):
            if cells := touching(states, rule):
                first = re.escape(str(min(cells, key=lambda cell: cell[::-1])))
                with pytest.raises(
                    PatternError, match=rf"{first} .* generation {pattern.generation + done}\b"
                ):
                    pattern.advance(generations + 10**9)
                assert states_of(pattern.advance(done)) == states
                return
            states = naive_step(states, rule, pattern.generation + done)
        pattern = pattern.advance(generations)
        if ":" not in rule and "H" not in rule and chance.random() < 0.5:
            pattern = pattern.rotate().shift(3, 0)
            states = {(3 - y, x): state for (x, y), state in states.items()}
        if chance.random() < 0.3:
            assert states_of(pattern) == states
    assert states_of(pattern) == states
    assert states_of(Pattern.from_text(pattern.to_text())) == states


@pytest.mark.parametrize("way", ["rle", "macrocell", "pickle"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23:T200,150"])
@pytest.mark.parametrize("highest", [6, 25])
def test_every_state_is_kept(way, rule, highest):
    chance = random.Random(highest)
    states = {(x, y): 1 + (x // 3 * y) % highest for x in range(-70, 70) for y in range(-3, 40)}
    states = {cell: state for cell, state in states.items() if chance.random() < 0.8}
    states |= {} if ":" in rule else {(10**30, -(10**25)): 4}
    pattern = pattern_of(states, rule)
    kept = pickle.loads(pickle.dumps(pattern)) if way == "pickle" else Pattern.from_text(pattern.to_text(way))
    assert kept == pattern and states_of(kept) == states


@needs_bgolly
@pytest.mark.parametrize("ending", ["rle", "mc"])
@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T40,30"])
def test_golly_carries_on_from_a_saved_file(tmp_path, ending, rule):
    start = pattern_of(random_states(random.Random(5), 16), rule)
    start.advance(3).save(ours := tmp_path / f"ours.{ending}")
    theirs = load(run_golly(ours, 500, tmp_path / "theirs.mc", "RuleLoader"))
    assert states_of(theirs) == states_of(start.advance(500))


def test_marks_move_with_the_cells_and_are_no_part_of_equality():
    pattern = load(CIRCUIT)
    states = states_of(pattern)
    assert {states[cell] for cell in [(-3, 6), (-1, 6), (-1, 7), (0, 9), (8, 11)]} == {2, 3, 4, 5, 6}
    assert states_of(pattern.flip("y")) == {(x, -y): state for (x, y), state in states.items()}
    assert states_of(pattern.crop(-9, 6, 9, 9)) == {c: s for c, s in states.items() if c[0] < 0 and c[1] > 5}
    plain = pattern.replace(marks=None)
    assert plain.marks is None and plain == pattern and hash(plain) == hash(pattern)
    assert pattern.replace(rule="B36/S23").marks is None
    assert states_of(pattern.replace(rule="B36/S23History")) == states
    assert load(CIRCUIT, "B3/S23").marks is None


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 4, rule = LifeHistory\nBAD$.BC$EAC$3B!",
        "x = 3, y = 3, rule = B3/S23Super\nHGJ$NXM$IpAO!",
        "x = 3, y = 3, rule = History\nbo$B.A$3o!",
    ],
)
def test_the_odd_states_are_the_live_cells(text):
    assert load(text) == load(text, "Life") == Pattern(naive.GLIDER)


def test_edits_keep_the_marks():
    pattern = pattern_of({(0, 0): 3, (1, 0): 4, (2, 0): 5, (3, 0): 2, (4, 0): 6, (5, 0): 1})
    row = Pattern((x, 0) for x in range(6))
    assert states_of(pattern ^ row) == {(0, 0): 4, (1, 0): 3, (2, 0): 4, (3, 0): 1, (4, 0): 1}
    assert states_of(pattern - pattern.crop(0, 0, 5, 1)) == {(5, 0): 1}
    assert states_of(Pattern([(9, 9)]) | pattern) == states_of(pattern) | {(9, 9): 1}


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ({1: [(0, 0)]}, "not 1"),
        ({26: []}, "not 26"),
        ({6: [(0, 0)]}, "live cell"),
        ({4: [(9, 0)]}, "outside"),
    ],
)
def test_impossible_marks_are_refused(marks, cause):
    with pytest.raises(PatternError, match=cause):
        Pattern([(0, 0)], "Life:P8,8").replace(marks={state: Pattern(marks[state]) for state in marks})


@pytest.fixture
def traced(monkeypatch):
    """The length of each run whose marks are worked out."""
    spans, after = [], _marks._after

    def counting(states, board, later, cancel):
        spans.append(later.generation - board.generation)
        return after(states, board, later, cancel)

    monkeypatch.setattr(_marks, "_after", counting)
    return spans


def test_jumps_and_proofs_leave_the_marks_alone(traced):
    later = load("r-pentomino", "LifeHistory").advance(5).rotate().crop(-99, -99, 200, 200).advance(10**30)
    assert settle(later).certificate == settle(later.replace(marks=None)).certificate
    assert not traced


def test_playing_traces_each_generation_once(traced):
    board = load("gosper-gun", "LifeHistory")
    for _ in range(50):
        board = board.advance(20)
        marks = board.advance(8).marks  # as the viewer shows a later board than the one that it goes on from
    assert sum(traced) == board.generation + 8
    assert marks == load("gosper-gun", "LifeHistory").advance(1008).marks


def test_a_long_chain_of_steps_stays_small():
    board, steps = load("glider", "LifeHistory"), sys.getrecursionlimit()
    tracemalloc.start()
    for _ in range(steps):
        board = Pattern() | board.advance(4).shift(-1, -1)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 500_000
    assert board.marks[2] == load("glider").envelope(4 * steps).shift(-steps, -steps) - board


def test_a_distant_wall_is_reached_at_once():
    glider = load("glider")
    far = 10**15
    walled = glider.replace(marks={6: Pattern([(far, far)])})
    near = {(far + dx, far + dy) for dx, dy in MOORE}
    when = next(n for n in range(4 * far - 40, 4 * far) if near & set(glider.advance(n).cells()))
    with pytest.raises(PatternError, match=rf"generation {when}\b.*--rule B3/S23"):
        walled.advance(10**30)
    with pytest.raises(PatternError, match="wall"):
        walled.shift(0, 0).advance(when - 5).populations(9)


def test_a_vast_regular_board_is_watched_whole():
    board = load("blinker").replace(name="")
    for doubling in range(15):
        board |= board.shift(64 << doubling, 0)
        board |= board.shift(0, 64 << doubling)
    assert board.replace(marks={5: board}).advance(1000).marks[5] == board & board.advance()


def test_a_ship_on_a_vast_torus_loses_its_trail_at_once():
    with pytest.raises(PatternError, match="cannot be worked out"):
        _ = load("glider", "LifeHistory:T1000000000").advance(10**30).marks


def test_marks_that_stay_in_place_last_for_any_time():
    pulsar = load("pulsar") | load("block").shift(30, 0)
    marked = pulsar.replace(marks={5: pulsar, 6: Pattern([(40, 0)])})
    assert marked.advance(3 * 10**30).marks == marked.advance(3).marks
    assert marked.advance(3).marks[5] >= load("block").shift(30, 0)


@pytest.mark.parametrize(
    ("generations", "name"), [(10**30, "a.rle"), (10**30, "a.mc"), (10**9, "a.rle"), (0, "a.lif")]
)
def test_marks_that_cannot_be_written_are_not_written_over(tmp_path, generations, name):
    later, path = load("bo$2bo$3o!", "LifeHistory").advance(generations), tmp_path / name
    with pytest.warns(PatternWarning, match="marks.*only the live cells"):
        later.save(path)
    assert load(path) == later and load(path).marks is None
    path.write_text(CIRCUIT)
    with pytest.raises(PatternError, match="not replaced"):
        later.save(path)
    assert path.read_text() == CIRCUIT


def test_lost_marks_say_so_even_after_pickling():
    later = pickle.loads(pickle.dumps(load("glider", "LifeHistory").advance(10**30)))
    with pytest.raises(PatternError, match="cannot be worked out"):
        _ = later.shift(1, 1).marks


def test_running_drops_the_further_states_of_lifesuper():
    pattern = load(SUPER)
    assert pattern.advance(0).to_text() == SUPER
    with pytest.warns(PatternWarning, match="LifeSuper"):
        later = pattern.advance()
    assert later.to_text().endswith("LifeHistory\n2A$AC2.D.B!\n")


@pytest.mark.parametrize(
    "prove",
    [
        settle,
        identify,
        lambda board: rewind(board, 1),
        lambda board: list(settle_many([board], workers=2)),
        lambda board: verify(settle(board.replace(marks=None)).certificate, board),
    ],
)
def test_nothing_is_proved_of_a_board_with_walls(prove):
    with pytest.raises(PatternError, match=r"wall.*--rule B36/S23\b"):
        prove(load("x = 9, y = 2, rule = B36/S23History\n2A6.F$2A!"))


def test_the_objects_on_a_walled_board_are_listed():
    assert [each.name for each in objects(load("x = 3, y = 2, rule = LifeHistory:T9,9\n2AF$2C!"))] == [
        "block"
    ]
