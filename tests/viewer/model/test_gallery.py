import pytest

from hashlife import Pattern, load
from hashlife.viewer._model.gallery import Gallery

TICK = 0.1


def play_out(gallery):
    """The boards of one run, which leaves the gallery at the start of the next."""
    boards = [gallery.snapshot.pattern]
    while not gallery.ended:
        gallery.tick(TICK)
        boards.append(gallery.snapshot.pattern)
    while gallery.ended:
        gallery.tick(TICK)
    return boards


@pytest.mark.parametrize(
    ("width", "scale", "size", "columns"),
    [(1100, 1, 10, 110), (1280, 1, 11, 117), (400, 1, 6, 67), (3840, 1, 12, 320), (2200, 2, 20, 110)],
)
def test_the_torus_fills_the_window(width, scale, size, columns):
    gallery = Gallery(width, 701, scale, seed="a")
    grid = gallery.snapshot.pattern.rule.grid
    assert (gallery.view.size, grid.width, grid.wraps) == (size, columns, True)
    assert gallery.view.box == grid.box


def test_a_soup_runs_twenty_generations_unseen_and_then_ten_a_second():
    gallery = Gallery(1100, 700, seed="a")
    assert gallery.snapshot.pattern == Pattern.soup(110, 70, 0.35, "a/0", "B3/S23:T110,70").advance(20)
    assert (gallery.snapshot.generation, len(gallery.snapshot.recent), gallery.opacity) == (20, 9, 0)
    for _ in range(180):
        gallery.tick(1 / 60)
    assert (gallery.snapshot.generation, gallery.opacity) == (50, 1)


def test_runs_end_on_a_repeat_or_in_time_and_every_fourth_is_a_classic():
    gallery, endings = Gallery(300, 240, seed="b"), set()
    for number in range(12):
        boards = play_out(gallery)
        if number % 4 == 3:
            name = ["r-pentomino", "gosper-gun"][number // 4 % 2]
            assert (boards[0].name, boards[0].rule.grid) == (load(name).name, None)
            assert boards[-1].generation == 600 if name == "gosper-gun" else boards[-1] in boards[-7:-1]
            assert all(piece.population_in(*gallery.view.box) for piece in boards[-1].components())
            continue
        repeats = [board in boards[max(0, at - 6) : at] for at, board in enumerate(boards)]
        assert not any(repeats[:-1])
        assert repeats[-1] or boards[-1].generation == 1500
        endings.add(repeats[-1])
    assert endings == {True, False}


def test_the_r_pentominos_run_ends_as_soon_as_the_screen_repeats():
    gallery = Gallery(1280, 800, seed="a")
    gallery._soups_in_a_row = 3
    gallery._next_run()
    screens = [board.crop(*gallery.view.box) for board in play_out(gallery)]
    first_repeat = next(at for at, screen in enumerate(screens) if screen in screens[max(0, at - 6) : at])
    assert 500 < first_repeat >= len(screens) - 3


def test_an_ended_run_holds_for_three_seconds_then_fades_out_and_the_next_fades_in():
    gallery = Gallery(120, 120, seed="a")
    while not gallery.ended:
        gallery.tick(TICK)
    last, opacities = gallery.snapshot, []
    while gallery.snapshot is last:
        opacities.append(gallery.opacity)
        gallery.tick(0.25)
    assert opacities == [1] * 13 + [0.75, 0.5, 0.25]
    for expected in (0, 0.25, 0.5):
        assert gallery.opacity == expected
        gallery.tick(0.25)


def test_a_click_throws_a_new_soup_and_a_seed_repeats_the_sequence():
    def soups(seed):
        gallery = Gallery(400, 300, seed=seed)
        return [gallery.next_soup() or gallery.snapshot.pattern for _ in range(5)]

    assert soups("a") == soups("a")
    assert len({*soups("a"), *soups("b"), *soups(None), *soups(None)}) == 20


def test_reduced_motion_is_one_fixed_frame():
    gallery = Gallery(1100, 700, still=True)
    first = gallery.snapshot
    for _ in range(20):
        gallery.tick(0.5)
        gallery.next_soup()
    assert gallery.snapshot is first
    assert (first.generation, gallery.opacity) == (150, 1)
    assert first.pattern == Gallery(1100, 700, seed="other", still=True).snapshot.pattern


def test_a_resize_gives_a_torus_of_the_new_size():
    gallery = Gallery(1100, 700, seed="a")
    gallery.resize(660, 480)
    assert gallery.snapshot.pattern == Gallery(660, 480, seed="a").snapshot.pattern
