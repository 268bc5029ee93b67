import pytest
from naive import R_PENTOMINO, run
from viewing import wait_until

from hashlife import Cancelled, Pattern, load
from hashlife.viewer._model import commands
from hashlife.viewer._model.history import CAPACITY, History
from hashlife.viewer._model.jobs import TimeLimit
from hashlife.viewer._model.playback import Playback


def test_it_plays_ten_generations_a_second_at_first(sit):
    session = sit(reduced_motion=False)
    for _ in range(120):
        session.tick(1 / 60)
        session.finish_glide()
    assert session.snapshot.generation == 20


def test_reduced_motion_starts_paused_and_never_fades(sit):
    session = sit(reduced_motion=True)
    session.tick(1)
    assert session.timeline.wanted == 0
    for _ in range(3):
        session.press("t", "]")
        assert session.dead_cells.value != "afterglow"
        assert not session.camera.moving


def test_the_top_speed_doubles_each_step():
    playback = Playback(playing=True)
    playback.change_speed(100)
    steps = []
    for _ in range(70):
        playback.tick(0.2)
        steps.append(playback.take_due())
    assert steps == [2**power for power in range(70)]


def test_a_stall_is_not_made_up_for():
    playback = Playback(playing=True)
    playback.tick(60)
    assert playback.take_due() <= 2


def test_steps_forwards_and_back_agree_with_a_naive_run(sit):
    session = sit(Pattern(R_PENTOMINO))
    for generation, key in [
        *((at, "Space") for at in range(1, 21)),
        *((at, "Backspace") for at in range(19, -1, -1)),
    ]:
        session.press(key)
        assert (session.snapshot.generation, set(session.board.cells())) == (
            generation,
            run(R_PENTOMINO, generation),
        )
    session.press("Backspace")
    assert session.snapshot.generation == 0


def test_quick_presses_all_count(sit):
    session = sit()
    for _ in range(25):
        commands.press(session, "Space")
    session.finish_glide()
    assert session.snapshot.generation == 25


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T24,20"])
def test_going_back_from_any_distance_is_exact(sit, rule):
    start = load("r-pentomino", rule)
    session = sit(start)
    for typed, generation in [("10^30", 10**30), ("-1", 10**30 - 1), ("1,103", 1103), ("+7", 1110), ("3", 3)]:
        session.answer("g", typed)
        recent = session.snapshot.recent
        assert [board.generation for board in recent] == list(range(max(0, generation - 8), generation + 1))
        assert all(board == start.advance(board.generation) for board in recent)
    session.press("Ctrl+R")
    assert (session.board, session.snapshot.generation) == (start, 0)


def test_a_bad_generation_is_explained_in_the_prompt(sit):
    session = sit(load("glider").advance(50))
    session.answer("g", "soon")
    assert "not a whole number" in session.prompt.error
    session.press("Esc")
    session.answer("g", "49")
    assert "begins at generation 50" in session.prompt.error


def test_checkpoints_are_bounded_and_densest_near_the_present():
    block = load("block")
    history = History(block)
    for generation in range(1, 5001):
        history.remember(block.replace(generation=generation))
    assert len(history) == CAPACITY
    for wanted in range(5001):
        assert 0 <= wanted - history.at_or_before(wanted).generation <= (5000 - wanted) // 2 + 1


def test_escape_cancels_a_long_jump_and_the_board_stays(sit):
    session = sit(Pattern.soup(32, 32, rule="B2/S"))
    before = session.board
    session.go_to(10**12)
    wait_until(lambda: session.shows_progress, lambda: session.tick(0.1))
    job = session.timeline._job
    session.press("Esc")
    wait_until(job.done)
    assert (session.board, session.snapshot.generation, session.timeline.jumping) == (before, 0, False)


def test_running_out_of_memory_drops_the_checkpoints_and_then_says_so(sit, monkeypatch):
    session = sit()
    session.answer("g", "100")

    def exhausted(*_, **__):
        raise MemoryError("the live patterns do not fit")

    monkeypatch.setattr(Pattern, "advance", exhausted)
    session.press("Enter")
    assert len(session.timeline.history) == 1
    assert "do not fit" in session.notice.text
    assert (session.snapshot.generation, session.playback.playing) == (100, False)


@pytest.mark.parametrize(
    ("rule", "generation", "neighbours", "living", "fate"),
    [
        ("B2/S34H", 0, 6, 2, "is born"),
        ("B2/S34V", 0, 4, 1, "stays empty"),
        ("B03/S1", 0, 8, 3, "is born"),
        ("B03/S1", 1, 8, 5, "dies"),
        ("B0/S58:P3,3", 0, 8, 5, "survives"),
    ],
)
def test_looking_ahead_counts_what_the_rule_counts(sit, rule, generation, neighbours, living, fate):
    session = sit(Pattern([(-1, -1), (0, -1), (1, -1)], rule).replace(generation=generation))
    session.press("n")
    session.finish()
    near = session.look_ahead.neighbourhood((0, 0))
    assert (len(near.neighbours), len(near.living), near.fate) == (neighbours, living, fate)


def test_looking_ahead_gives_the_neighbours_across_a_torus_and_the_fate(sit):
    session = sit(Pattern([(4, -1), (4, 0), (4, 1)], "B3/S23:T10,10"))
    session.press("n")
    session.finish()
    born = session.look_ahead.neighbourhood((-5, 0))
    assert (len(born.neighbours), born.living, born.fate) == (8, [(4, -1), (4, 0), (4, 1)], "is born")
    fates = [session.look_ahead.neighbourhood(cell).fate for cell in [(4, 0), (4, 1), (0, 0)]]
    assert fates == ["survives", "dies", "stays empty"]
    session.press("Enter")
    assert session.look_ahead.next_board is None


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T24,20"])
def test_a_jump_in_stages_ends_on_the_same_board(sit, monkeypatch, rule):
    advance = Pattern.advance

    def too_slow_at_once(board, generations=1, *, cancel=None, **options):
        if isinstance(cancel, TimeLimit):
            raise Cancelled("cancelled")
        return advance(board, generations, cancel=cancel, **options)

    monkeypatch.setattr(Pattern, "advance", too_slow_at_once)
    session = sit(start := load("r-pentomino", rule))
    session.answer("g", "10^30")
    assert (session.board, session.snapshot.generation) == (start.advance(10**30), 10**30)
    assert session.timeline._reached[:3] == [16, 48, 112]
