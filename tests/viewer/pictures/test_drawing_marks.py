import numpy as np
import pytest
from PIL import Image

from hashlife import PatternWarning, load
from hashlife.viewer import render

EVERY_STATE = "x = 8, y = 2, rule = LifeHistory\n.ABCDE.F!"


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_each_state_has_a_colour_of_its_own(tmp_path, theme):
    render(load(EVERY_STATE), tmp_path / "a.png", size=(160, 20), region=(0, 0, 8, 1), bare=True, theme=theme)
    colours = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"), int)[10, 10::20]
    colours = np.delete(colours, 6, axis=0)
    distances = np.abs(colours[:, None] - colours[None]).sum(axis=2)
    assert distances[~np.eye(7, dtype=bool)].min() > 50


def test_the_legend_names_the_marks_that_are_there(tmp_path):
    render(load("x = 9, y = 1, rule = LifeHistory\n3A5.F!"), tmp_path / "a.svg", generation=5)
    text = (tmp_path / "a.svg").read_text()
    assert ">once lived<" in text and ">wall<" in text and ">marked<" not in text


def test_an_animation_has_every_colour_in_its_later_frames(tmp_path):
    marked = load("x = 16, y = 3, rule = LifeHistory\n.C6.2E5.F$.C6.2E$.A!")
    options = {"size": (320, 100), "region": (0, -1, 16, 5), "bare": True, "ghosts": False}
    render(marked, tmp_path / "a.gif", to=3, **options)
    render(marked, tmp_path / "a.png", generation=3, **options)
    with Image.open(tmp_path / "a.gif") as film:
        film.seek(film.n_frames - 1)
        assert film.convert("RGB").tobytes() == Image.open(tmp_path / "a.png").convert("RGB").tobytes()


def test_marks_that_cannot_be_had_are_left_out_with_a_warning(tmp_path):
    with pytest.warns(PatternWarning, match="marks"):
        render(load("glider", "LifeHistory"), tmp_path / "a.png", generation=10**30)
    render(load("glider"), tmp_path / "b.png", generation=10**30)
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_a_notebook_offers_the_marks_to_copy():
    assert "ABCDE.F!" in load(EVERY_STATE)._repr_html_()
