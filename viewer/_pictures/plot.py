"""Draws a chart with matplotlib."""

from __future__ import annotations

import importlib.util
import os
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, BinaryIO

from hashlife import Pattern, PatternError
from hashlife._support.files import replacing
from hashlife._support.hooks import Progress
from hashlife.viewer._pictures.chart import Chart, chart_of, logarithmic_chart_of
from hashlife.viewer._pictures.checks import Size, checked_generation, checked_size, format_of
from hashlife.viewer._scene.palette import Palette, css, palette_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from hashlife.analysis import Settlement

FORMATS = ("png", "svg", "pdf")
SMALLEST_SIZE = (320, 200)
_NATURAL_INCHES = (8, 4)  # text keeps its share of the picture at every size


def save_plot(
    pattern: Pattern,
    prove: Callable[[Pattern], Settlement],
    path: str | os.PathLike[str],
    to: int | None,
    size: Size,
    theme: str,
    log: bool,
    progress: Progress = lambda _: None,
) -> None:
    """Writes a plot. It calls `prove` only once the options and the path are known to be good."""
    if importlib.util.find_spec("matplotlib") is None:
        raise ModuleNotFoundError(
            "plots need matplotlib: in the project's folder, run pip install '.[plot]'", name="matplotlib"
        )
    format, palette, size = format_of(path, FORMATS), palette_of(theme), checked_size(size, SMALLEST_SIZE)
    if to is not None and (to := checked_generation(pattern, to)) == pattern.generation:
        raise PatternError(f"a plot must go past the pattern's own generation, which is {to:,}")
    with replacing(path) as file:
        if log:
            chart = logarithmic_chart_of(pattern, to, progress)
        else:
            chart = chart_of(prove(pattern), to, size[0], progress)
        _write(file, chart, format, size, palette)


def _write(file: BinaryIO, chart: Chart, format: str, size: Size, palette: Palette) -> None:
    import matplotlib.style
    from matplotlib.figure import Figure

    # The defaults come first, since a user's own settings could send names through TeX or change the size.
    with matplotlib.style.context(["default", _style(palette)]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        dpi = min(size[0] // _NATURAL_INCHES[0], size[1] // _NATURAL_INCHES[1])
        inches = (size[0] + 0.01) / dpi, (size[1] + 0.01) / dpi  # matplotlib rounds pixels down
        figure = Figure(figsize=inches, dpi=dpi)
        _draw(figure, chart, palette)
        undated = {"png": None, "svg": {"Date": None}, "pdf": {"CreationDate": None}}[format]
        figure.savefig(file, format=format, metadata=undated)


def _style(palette: Palette) -> dict[str, Any]:
    background, muted = css(palette.background), css(palette.muted)
    return {
        "text.parse_math": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "hashlife",
        "path.simplify": False,
        "font.size": 9,
        "figure.facecolor": background,
        "axes.facecolor": background,
        "axes.edgecolor": muted,
        "axes.labelcolor": muted,
        "axes.labelpad": 7,
        "axes.axisbelow": True,
        "axes.spines.left": False,
        "axes.spines.right": False,
        "axes.spines.top": False,
        "grid.color": css(palette.line),
        "grid.linewidth": 0.6,
        "xtick.color": muted,
        "ytick.color": muted,
        "ytick.major.size": 0,
        "ytick.major.pad": 6,
    }


def _draw(figure: Figure, chart: Chart, palette: Palette) -> None:
    width, height = figure.get_size_inches()
    left = 0.6 + 0.08 * max(len(text) for _, text in chart.y_ticks)  # inches
    axes = figure.add_axes((left / width, 0.65 / height, 1 - (left + 0.5) / width, 1 - 1.55 / height))
    for text, down, size, colour in (
        (chart.title, 0.4, 14, palette.text),
        (chart.subtitle, 0.65, 9, palette.muted),
    ):
        label = figure.text(left / width, 1 - down / height, text, size=size, color=css(colour))
        while label.get_window_extent().x1 > (width - 0.2) * figure.dpi:
            label.set_text(label.get_text()[:-2] + "…")

    xs, ys = zip(*chart.points, strict=True)
    axes.fill_between(xs, ys, color=css(palette.ghost), alpha=0.14, linewidth=0)
    axes.plot(xs, ys, color=css(palette.cobalt), linewidth=1.1, gid="population", clip_on=False, zorder=3)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel=chart.x_label, ylabel="population")
    axes.set_xticks([place for place, _ in chart.x_ticks], [text for _, text in chart.x_ticks])
    axes.set_yticks([place for place, _ in chart.y_ticks], [text for _, text in chart.y_ticks])
    axes.grid(axis="y")
    if chart.settle_line:
        place, text = chart.settle_line
        coral, side = css(palette.coral), -1 if place > 0.5 else 1
        axes.axvline(place, color=coral, linewidth=1.2, dashes=(4, 3), gid="settle-line", clip_on=False)
        axes.annotate(
            text,
            (place, 1),
            (6 * side, 0),
            textcoords="offset points",
            color=coral,
            ha="left" if side > 0 else "right",
            va="top",
            bbox={"facecolor": css(palette.background), "linewidth": 0, "pad": 1.5},
        )
