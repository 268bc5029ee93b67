import numpy as np
import pytest
from PIL import Image, ImageSequence

from hashlife import Pattern, load
from hashlife.viewer._pictures import series
from hashlife.viewer._pictures.region import box_to_show
from hashlife.viewer._scene.palette import DARK


def timing(path):
    with Image.open(path) as image:
        return image.info["loop"], [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


def bare(region, pitch=8):
    return {"region": region, "size": (region[2] * pitch, region[3] * pitch), "bare": True}


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T24,20"])
@pytest.mark.parametrize("step", [1, 3, 20])
def test_each_frame_of_a_range_has_the_engines_cells(draw, decode, cells_in, rule, step):
    pattern, region = load("r-pentomino").replace(rule=rule), (-12, -10, 24, 20)
    frames = decode(draw(pattern, "gif", generation=30, to=90, step=step, **bare(region)))
    for pixels, generation in zip(frames, range(30, 91, step), strict=True):
        before, now = (set(pattern.advance(at).crop(*region).cells()) for at in (generation - 1, generation))
        assert cells_in(pixels, region) == now
        assert cells_in(pixels, region, [DARK.coral]) == now - before


@pytest.mark.parametrize(("name", "period"), [("blinker", 2), ("pulsar", 3), ("pentadecathlon", 15)])
def test_an_oscillators_loop_is_any_later_period_pixel_for_pixel(draw, decode, name, period):
    options = bare((-10, -10, 30, 30))
    loop = decode(draw(load(name), "gif", **options))
    later = decode(draw(load(name), "gif", generation=10 * period, to=12 * period - 1, **options))
    assert np.array_equal(loop * 2, later)


@pytest.mark.parametrize(("name", "dx", "dy"), [("glider", 1, 1), ("lwss", 2, 0)])
def test_the_camera_glides_with_a_ship_and_ends_where_it_began(draw, decode, name, dx, dy):
    ship, pitch = load(name), 8
    moved = np.subtract(ship.advance(4).bounding_box[:2], ship.bounding_box[:2]).tolist()
    assert list(map(abs, moved)) == [dx, dy]
    loop = decode(draw(ship, "gif", **bare((-8, -8, 20, 20))))
    behind = ship.shift(-10 * moved[0], -10 * moved[1])
    flight = decode(draw(behind, "gif", generation=40, to=48, **bare((-16, -16, 36, 36))))
    assert len(loop) == 4
    for elapsed, pixels in enumerate(flight):
        left, top = (8 * pitch + elapsed * cells * pitch // 4 for cells in moved)
        assert np.array_equal(pixels[top : top + 20 * pitch, left : left + 20 * pitch], loop[elapsed % 4])


@pytest.mark.parametrize(
    ("name", "period"), [("pulsar", 3), ("glider", 4), ("loafer", 7), ("gosper-gun", 30)]
)
def test_by_default_a_loop_is_one_even_period_with_an_unchanging_surround(draw, decode, name, period):
    path = draw(load(name), "gif", size=(300, 260))
    assert timing(path) == (0, [100] * period)
    frames = np.array(decode(path))
    frames[:, 28:-68, 28:-28] = 0
    assert (frames == frames[0]).all()


def test_a_guns_loop_has_its_stream_already_running(draw, decode):
    options = bare((-5, -5, 70, 50), 4)
    loop = decode(draw(load("gosper-gun"), "gif", **options))
    assert np.array_equal(
        loop * 2, decode(draw(load("gosper-gun"), "gif", generation=600, to=659, **options))
    )


def test_a_step_that_does_not_divide_the_period_still_closes_the_loop(draw, decode):
    every = decode(draw(load("pentadecathlon"), "gif", size=(120, 120)))
    some = decode(draw(load("pentadecathlon"), "gif", size=(120, 120), step=6))
    assert np.array_equal(some, [every[phase] for phase in (0, 6, 12, 3, 9)])


@pytest.mark.parametrize("period", [301, 1000, 1009, 2**70])
def test_a_long_period_is_spread_over_few_frames(period):
    gaps = np.diff(np.array([*series._loop_generations(0, period, None), period], object))
    assert 100 < len(gaps) <= 300
    assert max(gaps) - min(gaps) <= 1


def test_a_glider_goes_once_round_a_torus(draw, decode, cells_in):
    glider, region = load("glider").replace(rule="B3/S23:T8,8"), (-4, -4, 8, 8)
    frames = decode(draw(glider, "gif", **bare(region)))
    assert [cells_in(pixels, region) for pixels in frames] == [
        set(glider.advance(n).cells()) for n in range(32)
    ]


def test_any_other_pattern_plays_and_then_pauses(draw):
    assert timing(draw(load("acorn"), "gif", size=(200, 160), fps=25)) == (0, [40] * 120 + [1540])


def test_a_board_that_stands_still_for_longer_than_a_gifs_longest_delay_keeps_its_time(draw, decode):
    path = draw(load("diehard"), "gif", to=900, step=1, fps=1, size=(64, 64), bare=True)
    delays, frames = timing(path)[1], decode(path)
    assert sum(delays) == 901_000 + 1500
    assert delays[-2] == 655_000
    assert np.array_equal(frames[-1], frames[-2])


@pytest.mark.parametrize("fps", [0.1, 3, 24, 29.97, 40, 49.9, 50])
def test_each_frame_is_shown_within_half_a_hundredth_of_its_time(draw, fps):
    delays = timing(draw(load("acorn"), "gif", to=60, fps=fps, **bare((-20, -20, 40, 40), 1)))[1]
    assert np.cumsum(delays[:-1]) == pytest.approx(np.arange(1, 61) * 1000 / fps, abs=5)
    assert min(delays) >= 20  # browsers slow anything shorter down


@pytest.mark.parametrize("fps", [7, 30, 40, 49])
@pytest.mark.parametrize(("name", "period"), [("blinker", 2), ("pulsar", 3), ("glider", 4)])
def test_a_short_loop_plays_at_the_speed_asked_for(draw, decode, name, period, fps):
    one_period = decode(draw(load(name), "gif", size=(64, 64)))
    path = draw(load(name), "gif", size=(64, 64), fps=fps)
    delays = timing(path)[1]
    assert 1000 * len(delays) / sum(delays) == pytest.approx(fps, rel=0.0102)
    assert np.array_equal(decode(path), one_period * (len(delays) // period))


def test_a_gifs_frames_are_the_still_pictures(draw, decode):
    options = {"region": (-10, -10, 20, 20), "size": (260, 240), "ghosts": True}
    frames = decode(draw(load("r-pentomino"), "gif", to=40, step=5, **options))
    stills = [decode(draw(load("r-pentomino"), generation=at, **options))[0] for at in range(0, 41, 5)]
    assert np.array_equal(frames, stills)


def test_a_still_life_is_one_frame(draw, decode):
    assert len(decode(draw(load("beehive"), "gif"))) == 1


@pytest.mark.parametrize("last", [1, 300, 1000, 1103, 10**30])
def test_the_default_step_keeps_to_the_limits(last):
    for animated, most in ((True, series.MOST_FRAMES), (False, series.MOST_PANELS)):
        generations = series.generations_between(0, last, None, animated=animated)
        assert 2 <= len(generations) <= most
        assert last - generations[-1] < (generations[1] if animated else 1)


def test_a_range_that_settles_frames_the_action_and_lets_the_ships_go():
    boards = [load("r-pentomino").advance(generation) for generation in range(0, 3000, 50)]
    box = box_to_show(boards, "auto")
    assert max(box[2:]) < 200
    assert max(board.population - board.population_in(*box) for board in boards) <= 45


def test_a_range_that_leaves_little_ash_still_shows_what_led_to_it():
    start = load("diehard") | Pattern([(40, 0), (41, 0), (40, 1), (41, 1)])
    boards = [start.advance(generation) for generation in range(140)]
    box = box_to_show(boards, "auto")
    assert all(board.population_in(*box) == board.population for board in boards)
