import re
from xml.etree import ElementTree

import matplotlib
import pytest

from hashlife import Pattern, load
from hashlife._internal import advance_counting
from hashlife.analysis import settle
from hashlife.viewer import plot
from hashlife.viewer._pictures.chart import chart_of, logarithmic_chart_of
from hashlife.viewer._pictures.curve import curve_of
from hashlife.viewer._scene.palette import PALETTES


def read(path):
    """A plot's texts, and the points of its named lines."""
    root = ElementTree.parse(path).getroot()
    lines = {
        group.get("id"): [
            tuple(map(float, point)) for point in re.findall(r"[ML] (\S+) (\S+)", group[0].get("d"))
        ]
        for group in root.iter()
        if group.get("id") in ("population", "settle-line")
    }
    return [element.text for element in root.iter() if element.tag.endswith("}text")], lines


def test_the_curve_is_the_engines_and_the_dashed_line_stands_at_the_proof(tmp_path):
    pattern, path = load("r-pentomino"), tmp_path / "plot.svg"
    plot(pattern, path, to=1500)
    texts, lines = read(path)
    xs, ys = zip(*lines["population"], strict=True)
    populations = pattern.populations(1500)
    pixels_a_cell = (ys[0] - min(ys)) / (max(populations) - 5)
    assert [5 + round((ys[0] - y) / pixels_a_cell) for y in ys] == populations
    assert [x for x, _ in lines["settle-line"]] == pytest.approx([xs[1103]] * 2)
    assert "stroke-dasharray" in path.read_text()
    assert "settles at 1,103" in texts


def test_without_a_proof_nothing_is_said_of_settling(tmp_path):
    plot(settle(load("gosper-gun"), limit=200), tmp_path / "plot.svg")
    assert "settle" not in (tmp_path / "plot.svg").read_text().lower()
    assert len(read(tmp_path / "plot.svg")[1]["population"]) == 1001


def test_there_is_no_line_when_the_plot_ends_before_it():
    assert chart_of(settle(load("r-pentomino")), 1102, 100).settle_line is None
    assert chart_of(settle(load("r-pentomino")), 1103, 100).settle_line == (1, "settles at 1,103")


@pytest.mark.parametrize(("theme", "size"), [("dark", (1001, 333)), ("light", (640, 640))])
def test_png_has_the_size_and_the_palette(tmp_path, decode, theme, size):
    plot(load("diehard"), tmp_path / "plot.png", size=size, theme=theme)
    [pixels], palette = decode(tmp_path / "plot.png"), PALETTES[theme]
    assert pixels.shape[1::-1] == size
    assert tuple(pixels[0, 0]) == palette.background
    for colour in (palette.cobalt, palette.coral):
        assert (abs(pixels.astype(int) - colour).max(axis=2) < 25).sum() > 30


def test_names_are_neither_markup_nor_mathtext_whatever_the_users_settings(tmp_path):
    name = r"<b>$\nonsense{$ & $x^2$ 滑"
    with matplotlib.rc_context({"text.usetex": True}):
        plot(load("blinker").replace(name=name), tmp_path / "plot.svg")
    assert name in read(tmp_path / "plot.svg")[0]


def test_thinning_keeps_the_peaks_and_says_so():
    populations = load("acorn").populations(6000)
    points, note = curve_of(load("acorn"), 6000, buckets=50)
    assert len(points) <= 102
    assert all(populations[generation] == population for generation, population in points)
    assert max(population for _, population in points) == max(populations)
    assert "thinned" in note


def test_the_curve_of_a_small_torus_steps_each_generation_once(monkeypatch):
    torus, stepped = Pattern.soup(32, 32, seed="once", rule="B3/S23:T32,32"), []
    expected = list(enumerate(torus.populations(700)))

    def counting(board, generations, cancel):
        stepped.append(generations)
        return advance_counting(board, generations, cancel)

    monkeypatch.setattr("hashlife.viewer._scene.curve.advance_counting", counting)
    monkeypatch.delattr(Pattern, "advance")
    assert curve_of(torus, 700, buckets=400) == (expected, "")
    assert sum(stepped) == 700


def test_a_long_range_is_sampled_exactly_and_says_so():
    gun = load("gosper-gun")
    points, note = curve_of(gun, 10**30, buckets=50)
    assert "sampled" in note
    assert [points[index][0] for index in (0, -1)] == [0, 10**30]
    assert all(gun.advance(generation).population == count for generation, count in points[::50])


def test_a_sampled_curve_has_a_point_on_the_settle_line():
    chart = chart_of(settle(load("r-pentomino")), 10**9, 50)
    assert "sampled" in chart.x_label
    assert chart.points[1] == (chart.settle_line[0], chart.points[-1][1])


def test_generations_too_large_for_a_float_are_counted_from_the_start():
    chart = chart_of(settle(load("diehard").replace(generation=10**400)), 10**400 + 200, 200)
    assert chart.x_label == "generations after 10^400"
    assert chart.x_ticks[-1] == (1, "200")
    assert chart.settle_line[0] == 130 / 200


def test_an_empty_board_has_a_flat_curve():
    assert {height for _, height in chart_of(settle(Pattern()), None, 100).points} == {0}


def test_a_logarithmic_plot_has_exact_counts_and_claims_nothing(cli, tmp_path):
    path = tmp_path / "plot.svg"
    assert cli("plot", "r-pentomino", "--log", "--to", "1e30", "-o", path)[0] == 0
    texts, lines = read(path)
    assert "settle" not in " ".join(texts) and list(lines) == ["population"]
    assert {"1", "1e30", "100"} <= set(texts)
    gun = load("gosper-gun").replace(generation=7)
    chart, counts = logarithmic_chart_of(gun, 1007), gun.populations(1000)
    hundred = {text: place for place, text in chart.y_ticks}["100"]
    for x, y in chart.points:
        assert 10 ** (1 + y / hundred) == pytest.approx(counts[round(1000**x)])
    assert (chart.points[0][0], chart.points[-1][0]) == (0, 1)
    assert (
        logarithmic_chart_of(load("diehard"), 1).points
        and not logarithmic_chart_of(Pattern(), 9).points[0][1]
    )
