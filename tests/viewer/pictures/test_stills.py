import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hashlife import Pattern, PatternError, load
from hashlife.analysis import settle
from hashlife.viewer._pictures import vector
from hashlife.viewer._pictures.framing import frame
from hashlife.viewer._pictures.words import brief
from hashlife.viewer._scene.palette import DARK, PALETTES

SVG = "{http://www.w3.org/2000/svg}"
REGION = (-20, -15, 48, 40)


def texts(path):
    return [text.text for text in ElementTree.parse(path).iter(SVG + "text")]


def chevron_counts(path):
    return [
        int(match[1].replace(",", ""))
        for text in texts(path)
        if (match := re.fullmatch(r"([\d,]+) cells?", text))
    ]


def svg_tiles(path):
    """The middle and the colour of each live tile."""
    return {
        (float(x) + float(side) / 2, float(y) + float(side) / 2): tuple(bytes.fromhex(shape.get("fill")[1:]))
        for shape in ElementTree.parse(path).iter(SVG + "path")
        if shape.get("class") == "cells"
        for x, y, side in re.findall(r"M([\d.]+) ([\d.]+)h([\d.]+)", shape.get("d"))
    }


@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize("pitch", [1, 3, 4, 13])
def test_png_has_the_engines_cells_with_the_newborn_in_coral(draw, decode, cells_in, theme, pitch):
    pattern, palette = load("r-pentomino"), PALETTES[theme]
    before, now = (set(pattern.advance(generation).crop(*REGION).cells()) for generation in (149, 150))
    size = 48 * pitch, 40 * pitch
    [pixels] = decode(draw(pattern, generation=150, region=REGION, size=size, theme=theme, bare=True))
    assert cells_in(pixels, REGION, [palette.cobalt]) == now & before
    assert cells_in(pixels, REGION, [palette.coral]) == now - before


@pytest.mark.parametrize("pitch", [1, 5, 13])
def test_svg_has_the_engines_cells(draw, pitch):
    pattern = load("r-pentomino")
    before, now = (set(pattern.advance(generation).crop(*REGION).cells()) for generation in (149, 150))
    path = draw(pattern, "svg", generation=150, region=REGION, size=(48 * pitch, 40 * pitch), bare=True)
    drawn = {
        (REGION[0] + x // pitch, REGION[1] + y // pitch): tint for (x, y), tint in svg_tiles(path).items()
    }
    assert drawn == {cell: DARK.cobalt if cell in before else DARK.coral for cell in now}


def test_large_tiles_have_a_gap(draw, decode):
    [pixels] = decode(draw(Pattern([(0, 0), (1, 0)]), region=(0, 0, 2, 1), size=(50, 25), bare=True))
    line = [tuple(pixel) for pixel in pixels[12]]
    assert line == ([DARK.background] * 2 + [DARK.cobalt] * 21 + [DARK.background] * 2) * 2


def test_ghosts_fade_over_eight_generations(draw, decode):
    options = {"region": (0, 0, 1, 1), "size": (16, 16), "bare": True, "ghosts": True}
    blues = [decode(draw(Pattern([(0, 0)]), generation=age, **options))[0][8, 8, 2] for age in range(11)]
    assert blues[:10] == sorted(set(blues), reverse=True)
    assert blues[9] == blues[10]


def test_a_far_pattern_looks_the_same_as_a_near_one(draw):
    pattern = load("acorn").advance(60)
    assert draw(pattern).read_bytes() == draw(pattern.shift(10**30 + 1, -(10**40))).read_bytes()


def test_a_settled_board_is_framed_on_its_ash_with_chevrons_for_the_ships(draw):
    path = draw(load("r-pentomino"), "svg", generation=10**30)
    assert len(svg_tiles(path)) == settle(load("r-pentomino")).ash.population == 86
    assert sum(chevron_counts(path)) == 6 * 5
    assert path.read_text().count('class="chevron"') == len(chevron_counts(path))


@pytest.mark.parametrize(("generation", "region"), [(10**30, "all"), (1000, "auto")])
def test_nothing_is_hidden_when_all_is_asked_for_or_the_board_is_unsettled(draw, generation, region):
    assert "chevron" not in draw(load("r-pentomino"), "svg", generation=generation, region=region).read_text()


def test_chevron_counts_and_visible_cells_make_the_population(draw, decode):
    soup = Pattern.soup(60, 60, seed="chevrons")
    path = draw(soup, "svg", region=(20, 20, 15, 15))
    assert len(chevron_counts(path)) == 4
    assert sum(chevron_counts(path)) + len(svg_tiles(path)) == soup.population
    [crowded], [alone] = (
        decode(draw(shown, region=(20, 20, 15, 15))) for shown in (soup, soup.crop(20, 20, 15, 15))
    )
    for margin in (np.s_[:28], np.s_[-68:-46], np.s_[:, :28], np.s_[:, -28:]):
        assert (alone[margin] == DARK.background).all()
        assert (crowded[margin] != DARK.background).any()


def test_zoomed_out_every_occupied_pixel_shows(draw, decode):
    soup = Pattern.soup(256, 256, 0.08, "coarse")
    [pixels] = decode(draw(soup, region=(0, 0, 256, 256), size=(64, 64), bare=True))
    lit = {(x, y) for y, x in np.argwhere(pixels[:, :, 2] > 140).tolist()}
    assert lit == {(x // 4, y // 4) for x, y in soup.cells()}


def test_a_lone_glider_stays_visible(draw, decode):
    pair = load("glider") | load("glider").shift(10**12, 10**12)
    [pixels] = decode(draw(pair, region="all", size=(200, 200), bare=True))
    assert (pixels == DARK.cobalt).all(axis=2).sum() >= 2
    assert (pixels[:, :, 2] > 90).sum() >= 18


def test_a_board_of_1e20_cells_is_drawn_without_analysis(draw, decode, monkeypatch):
    monkeypatch.delattr("hashlife.viewer._pictures.region.settle")
    board = load("gosper-gun").advance(10**21)
    assert board.population > 10**20
    [pixels] = decode(draw(board, size=(300, 300), bare=True))
    rows, columns = np.nonzero(pixels[:, :, 2] > 140)
    assert np.ptp(rows) >= 150
    assert np.ptp(rows - columns) <= 2
    hidden = sum(chevron_counts(draw(board, "svg", region=(0, 0, 50, 50))))
    assert hidden == board.population - board.population_in(0, 0, 50, 50)


@pytest.mark.parametrize("ending", ["png", "gif"])
def test_an_empty_board_has_a_picture(draw, decode, ending):
    [pixels] = decode(draw(Pattern(), ending))
    assert tuple(pixels[0, 0]) == DARK.background
    assert not (pixels == DARK.cobalt).all(axis=2).any()


def test_a_grid_has_a_border_that_is_dashed_if_it_wraps(draw, decode):
    def border_pixels(rule):
        [pixels] = decode(draw(load("block").replace(rule=rule), size=(240, 240), bare=True))
        return (pixels == DARK.muted).all(axis=2).sum()

    assert (
        0 == border_pixels("B3/S23") < border_pixels("B3/S23:T20,20") < 0.6 * border_pixels("B3/S23:P20,20")
    )
    assert border_pixels(f"B3/S23:T{10**18}") == 0


def test_a_range_is_a_sheet_of_panels(draw, decode, cells_in):
    glider, region = load("glider"), (-2, -2, 8, 8)
    [pixels] = decode(draw(glider, generation=1, to=7, step=2, region=region, size=(320, 80), bare=True))
    panels = [cells_in(panel, region) for panel in np.split(pixels, 4, axis=1)]
    assert panels == [set(glider.advance(generation).cells()) for generation in (1, 3, 5, 7)]
    assert texts(draw(glider, "svg", to=2))[::2] == ["generation 0", "generation 1", "generation 2", "Glider"]


@pytest.mark.parametrize("size", [None, (1200, 900)])
def test_a_long_range_has_a_title_and_twelve_panels_that_end_on_its_last_generation(draw, size):
    shown = texts(draw(load("acorn"), "svg", to=5206, size=size))
    generations = [*range(0, 5206, 500), 5206]
    assert [text for text in shown if "generation" in text] == [f"generation {at:,}" for at in generations]
    assert shown[-1] == "Acorn"


def test_names_stay_text_in_svg(draw):
    path = draw(load("block").replace(name='<script>&"\x00\uffff</svg>'), "svg")
    assert texts(path)[0] == '<script>&"\ufffd\ufffd</svg>'
    assert "<script" not in path.read_text(encoding="utf-8")


def test_a_long_name_is_cut_inside_the_picture(draw, decode):
    [pixels] = decode(draw(load("block").replace(name="Жизнь W" * 10**5), size=(240, 200)))
    assert (pixels[-46:-28] != DARK.background).any()
    assert (pixels[:, -26:] == DARK.background).all()


def test_an_oversized_svg_is_refused_and_leaves_no_file(draw, monkeypatch, tmp_path):
    monkeypatch.setattr(vector, "MOST_SHAPES", 3)
    with pytest.raises(PatternError, match="too large"):
        draw(load("block"), "svg")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "options", [{"theme": "blue"}, {"region": "ash"}, {"region": (0, 0, 1)}, {"size": (0, 9)}]
)
def test_bad_options_are_refused(draw, options):
    with pytest.raises(PatternError):
        draw(load("block"), **options)


lengths = st.integers(1, 3000) | st.integers(1, 10**40)


@given(
    st.tuples(st.integers(), st.integers(), lengths, lengths),
    st.tuples(st.integers(16, 4096), st.integers(16, 4096)),
    st.fixed_dictionaries(dict.fromkeys(["shrink", "exact", "bare"], st.booleans())),
)
def test_a_framing_holds_its_box_and_fits_its_size(box, size, options):
    framing = frame(box, size, **options)
    assert options["shrink"] or framing.size == size
    for axis, start, tiles in ((0, framing.x, framing.columns), (1, framing.y, framing.rows)):
        assert start << framing.level <= box[axis]
        assert box[axis] + box[axis + 2] <= (start + tiles) << framing.level
        assert 0 <= framing.area[axis] < framing.area[axis] + framing.area[axis + 2] <= framing.size[axis]
        assert framing.size[axis] <= size[axis]


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (1103, "1,103"),
        (10**30, "10^30"),
        (2**64, "2^64"),
        (25 * 10**20, "2.5e21"),
        (10**30 + 1, "about 1e30"),
    ],
)
def test_a_shortened_number_is_exact_or_says_it_is_not(number, text):
    assert brief(number) == text


def test_pictures_need_neither_pyglet_nor_matplotlib(tmp_path):
    script = """
import sys
sys.modules.update(pyglet=None, matplotlib=None)
from hashlife import load
from hashlife.analysis import settle
from hashlife.viewer import render
render(load("glider"), "glider.gif")
print("<img" in load("glider")._repr_html_(), "<img" in settle(load("glider"))._repr_html_())
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("True True\n", "")
