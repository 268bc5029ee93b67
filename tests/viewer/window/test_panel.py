import re

import numpy as np

from hashlife import Pattern
from hashlife.viewer._scene.palette import DARK


def plot_of(user):
    return [round(side) for side in user.control("curve").inset(6)]


def settle_line(user):
    """Which pixels of the plot are coral."""
    x, y, width, height = plot_of(user)
    return (user.window.screenshot()[y : y + height, x : x + width] == DARK.coral).all(axis=2)


def test_the_r_pentomino_gets_a_dashed_line_at_1103_until_an_edit(drive):
    user = drive()
    user.finish()
    line, (x, y, width, _) = settle_line(user), plot_of(user)
    columns = np.flatnonzero(line.any(axis=0))
    assert abs(columns.mean() - 1103 / 1200 * (width - 1)) <= 1
    assert np.count_nonzero(np.diff(line[:, columns[0]])) > 10
    assert {"1,200", "Settles at generation 1,103", "and 6 spaceships flying.", "beehive"} <= set(user.texts)
    user.send("mousemove", x + columns[0], y + 20, "click", 1)
    user.finish_glide()
    assert {"1,103", "116"} <= set(user.texts)
    user.send("mousemove", *user.pixel_of((0, 30)), "click", 1)
    assert not settle_line(user).any()
    assert "settle" not in " ".join(user.texts).lower()
    assert "Comments, from before the edit" in user.texts


def test_the_gun_gets_no_line_and_no_word_of_settling(drive):
    user = drive("gosper-gun")
    user.finish()
    assert not settle_line(user).any()
    assert not any(word in " ".join(user.texts).lower() for word in ("settle", "prove", "census"))


def test_dragging_on_the_curve_goes_to_a_generation(drive):
    user = drive()
    user.finish()
    x, y, width, _ = plot_of(user)
    user.drag((x + 200, y + 20), (x + 66, y + 300))
    user.finish_glide()
    assert user.session.snapshot.generation == round(1200 * 66 / (width - 1))


def test_a_long_jump_says_that_its_curve_is_sampled(drive):
    user = drive("glider")
    user.answer("g", "10^30")
    assert "10³⁰" in user.texts
    assert any(text.endswith("then sampled") for text in user.texts)


def test_the_parts_are_outlined(drive):
    user = drive("block")
    user.finish()
    x, y = user.pixel_of(user.session.snapshot.bounds[:2], within=(0, 0.5))
    assert user.colour_at((x - 3, y)) == DARK.background
    user.click("parts")
    assert min(user.colour_at((x - 3, y))) > 100


def test_the_buttons_move_through_time(drive):
    user, generations = drive(), []
    for name in ("step", "step", "step", "back", "reset"):
        user.click(name)
        generations.append(user.session.snapshot.generation)
    assert generations == [1, 2, 3, 2, 0]
    user.click("faster")
    user.click("play")
    user.until(lambda: user.session.snapshot.generation > 5)
    assert {"20 a second", "Pause"} <= set(user.texts)


def test_during_a_long_jump_it_shows_progress_pans_zooms_and_cancels(drive):
    user = drive(Pattern.soup(32, 32, rule="B2/S"))
    before = user.session.camera.view
    user.send("key", "g", "1", "e", "9", "Return")
    user.until(lambda: {"Going to generation 10⁹"} < set(user.texts) and "Reached generation" in user.words)
    assert re.search(r"\d+ s, [\d.]+ [MG]B of memory", user.words)
    user.send("key", "Right", "bracketright")
    after = user.session.camera.view
    assert after.size > before.size
    assert after.box[0] > before.box[0]
    assert user.session.timeline.jumping
    user.keys("Escape")
    assert user.session.snapshot.generation == 0
    assert not any(text.startswith("Going") for text in user.texts)
