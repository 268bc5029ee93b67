import numpy as np
import pytest
from PIL import Image, ImageSequence

from hashlife.viewer import render
from hashlife.viewer._scene.palette import DARK


@pytest.fixture
def draw(tmp_path):
    """Renders a pattern, and gives the file."""

    def run(pattern, ending="png", **options):
        path = tmp_path / f"picture.{ending}"
        render(pattern, path, **options)
        return path

    return run


@pytest.fixture
def decode():
    """Each frame of a PNG or GIF, as [row, column, channel]."""

    def run(path):
        with Image.open(path) as image:
            return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]

    return run


@pytest.fixture
def cells_in():
    """The cells of a bare picture of `region` whose middle pixel has one of the colours."""

    def run(pixels, region, colours=(DARK.cobalt, DARK.coral)):
        x, y, width, height = region
        pitch = pixels.shape[1] // width
        assert pixels.shape[:2] == (height * pitch, width * pitch)
        middles = pixels[pitch // 2 :: pitch, pitch // 2 :: pitch]
        chosen = np.any([(middles == colour).all(axis=2) for colour in colours], axis=0)
        return {(x + column, y + row) for row, column in np.argwhere(chosen).tolist()}

    return run
