"""The public `render` and `plot`. Importing them costs nothing: the libraries load at the first call."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Literal

from hashlife import Pattern
from hashlife._support.files import replacing
from hashlife._support.hooks import Progress
from hashlife.viewer._pictures.checks import PLOT_SIZE, format_of
from hashlife.viewer._pictures.plot import save_plot
from hashlife.viewer._scene.palette import palette_of

if TYPE_CHECKING:
    from hashlife.analysis import Settlement


def render(
    pattern: Pattern,
    path: str | os.PathLike[str],
    *,
    generation: int | None = None,
    to: int | None = None,
    step: int | None = None,
    size: tuple[int, int] | None = None,
    region: tuple[int, int, int, int] | Literal["auto", "all"] = "auto",
    theme: Literal["dark", "light"] = "dark",
    fps: float = 10,
    ghosts: bool | None = None,
    bare: bool = False,
    progress: Progress | None = None,
) -> None:
    """Writes a PNG, SVG or GIF, by the name's ending, at `generation` or from there `to` another.

    A range is an animation in a GIF, and a sheet of panels in the others. Without one, the GIF of an
    oscillator, ship or gun is a seamless loop. `size` is in pixels. `region` is (x, y, width, height) in
    cells, "all" for every cell, or "auto" for the ash of a settled board and every cell of any other.
    By default only a GIF has `ghosts`. A `bare` picture has no margin, caption or chevrons.
    """
    from hashlife.viewer._pictures.render import FORMATS, Request, write_picture

    request = Request(
        format_of(path, FORMATS), generation, to, step, size, region, palette_of(theme), fps, ghosts, bare
    )
    with replacing(path) as file:
        write_picture(file, pattern, request, progress)


def plot(
    subject: Pattern | Settlement,
    path: str | os.PathLike[str],
    *,
    to: int | None = None,
    size: tuple[int, int] = PLOT_SIZE,
    theme: Literal["dark", "light"] = "dark",
    log: bool = False,
) -> None:
    """Writes the population curve as a PNG, SVG or PDF, with a dashed line where it is proved to settle.

    Give the result of `settle` in place of the pattern to choose the proof's budget. It needs matplotlib.
    With `log`, both axes are logarithmic, and nothing is proved.
    """
    from hashlife.analysis import settle

    if isinstance(subject, Pattern):
        save_plot(subject, settle, path, to, size, theme, log)
    else:
        save_plot(subject.pattern, lambda _: subject, path, to, size, theme, log)
