"""A pattern's name, author and comments go wherever the format can hold them."""

import pickle

import pytest

from hashlife import Pattern

GLIDER = "#N Glider\n#O Richard K. Guy\n#C The smallest spaceship.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


@pytest.mark.parametrize("format", ["rle", "macrocell", "plaintext"])
def test_the_author_comes_back_as_the_author(format):
    assert Pattern.from_text(Pattern.from_text(GLIDER).to_text(format)).to_text() == GLIDER


def test_plaintext_labels_the_author():
    assert "\n!Author: Richard K. Guy\n" in Pattern.from_text(GLIDER).to_text("plaintext")


def test_the_author_survives_pickling_moving_and_another_comment():
    glider = pickle.loads(pickle.dumps(Pattern.from_text(GLIDER))).advance(4).rotate()
    assert glider.comments == ("Richard K. Guy", "The smallest spaceship.")
    text = glider.replace(comments=["Turned.", *glider.comments]).to_text()
    assert "\n#C Turned.\n#O Richard K. Guy\n#C The smallest spaceship.\n" in text
