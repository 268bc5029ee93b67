import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive import R_PENTOMINO, blobs, run

from hashlife import Pattern, load
from hashlife.viewer import render
from hashlife.viewer._scene.cells import JUST_DIED, NEWBORN, SURVIVOR, CellCodes
from hashlife.viewer._scene.curve import extremes
from hashlife.viewer._scene.snapshot import snapshot_at
from hashlife.viewer._scene.text import font_of


@given(st.integers(0, 30), st.sets(st.integers(1, 40)), st.integers(0, 8))
def test_a_snapshot_has_the_same_past_from_any_checkpoints(generation, checkpoints, depth):
    start = Pattern(R_PENTOMINO)
    recent = snapshot_at(generation, [start, *map(start.advance, checkpoints)], depth).recent
    assert [(board.generation, set(board.cells())) for board in recent] == [
        (at, run(R_PENTOMINO, at)) for at in range(max(0, generation - depth), generation + 1)
    ]


@given(blobs, st.integers(1, 12))
def test_a_cells_code_tells_when_it_last_lived(cells, generation):
    expected = {}
    for age in range(min(8, generation), 0, -1):
        expected |= dict.fromkeys(run(cells, generation - age), JUST_DIED * (9 - age) // 8)
    for cell in run(cells, generation):
        expected[cell] = SURVIVOR if expected.get(cell) == JUST_DIED else NEWBORN
    codes = CellCodes((-30, -30, 80, 80)).of(snapshot_at(generation, [Pattern(cells)]), ghosts=True)
    assert {(x - 30, y - 30): codes[y, x] for y, x in np.argwhere(codes).tolist()} == expected


@pytest.mark.parametrize("width", [1, 7, 50, 1000])
def test_the_curve_keeps_each_buckets_extremes_and_steps_nothing_twice(monkeypatch, width):
    cells, populations = R_PENTOMINO, {}
    for generation in range(1, 151):
        cells = run(cells, 1)
        populations[generation] = len(cells)
    monkeypatch.delattr(Pattern, "advance")
    stretches = list(extremes(Pattern(R_PENTOMINO), 150, lambda at: (at // width + 1) * width))
    buckets = [[at for at in populations if at // width == number] for number in range(151)]
    kept = {pick(bucket, key=populations.get) for bucket in buckets if bucket for pick in (min, max)}
    assert [point for points, _ in stretches for point in points] == [
        (at, populations[at]) for at in sorted(kept)
    ]
    assert set(stretches[-1][1].cells()) == cells


def test_the_font_has_accented_latin_greek_and_cyrillic():
    font = font_of(24)
    letters = [
        *map(chr, [*range(0xC0, 0x250), *range(0x1E00, 0x1F00), *range(0x386, 0x3CF), *range(0x400, 0x460)])
    ]
    wanted = [*filter(str.isalpha, letters), *"≈×…·\ufffd"]
    box = bytes(font.getmask("\U0010fffd"))
    assert bytes(font.getmask("滑")) == box
    assert [char for char in wanted if bytes(font.getmask(char)) == box] == []


def test_a_separate_accent_is_drawn_like_a_composed_one(tmp_path):
    for form in ("NFC", "NFD"):
        render(load("block").replace(name=unicodedata.normalize(form, "Žluť ώ й")), tmp_path / f"{form}.png")
    assert (tmp_path / "NFC.png").read_bytes() == (tmp_path / "NFD.png").read_bytes()
