"""Checks a picture's options, and runs the stages that make it."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import BinaryIO

from PIL.Image import Image

from hashlife import Pattern, PatternError
from hashlife._internal import (
    RUNNING_DROPS,
    Box,
    has_further_states,
    warn,
    without_further_states,
    worked_out_marks,
)
from hashlife._support.hooks import Progress
from hashlife.viewer._pictures import gif, raster, vector
from hashlife.viewer._pictures.checks import Size, checked_generation, checked_size
from hashlife.viewer._pictures.framing import Framing, frame
from hashlife.viewer._pictures.layout import HEADING_HEIGHT, heading_of, layouts_of
from hashlife.viewer._pictures.series import Series, advance_to, animation, generations_between, over_range
from hashlife.viewer._pictures.words import title_of
from hashlife.viewer._scene.palette import DARK, Palette

FORMATS = ("png", "svg", "gif")
SMALLEST_SIZE = (16, 16)
MOST_GIF_PIXELS = 500_000_000  # in all frames together
_FASTEST = 50  # frames a second; browsers slow a faster GIF down
_LARGEST_GIF = (720, 600)
_LARGEST_PANEL = (320, 340)


@dataclass(frozen=True, slots=True)
class Request:
    """The options of `hashlife.viewer.render`. `largest` limits a still picture that has no `size`.

    `envelope` is the cells that had lived by the first generation. It is shown, and grows from there.
    """

    format: str = "png"
    generation: int | None = None
    to: int | None = None
    step: int | None = None
    size: Size | None = None
    region: Box | str = "auto"
    palette: Palette = DARK
    fps: float = 10
    ghosts: bool | None = None
    bare: bool = False
    largest: Size = (1200, 900)
    envelope: Pattern | None = None

    def __post_init__(self) -> None:
        if self.size is not None:
            checked_size(self.size, SMALLEST_SIZE)
        if self.step is not None and operator.index(self.step) < 1:
            raise PatternError("the step must be at least 1")
        if self.step is not None and self.to is None and self.format != "gif":
            raise PatternError("a step needs a range or a GIF: give the generation to go to")
        if not 0.1 <= self.fps <= _FASTEST:
            raise PatternError(f"the speed must be from 0.1 to {_FASTEST} frames a second")
        if isinstance(self.region, str):
            if self.region not in ("auto", "all"):
                raise PatternError(
                    f"unknown region {self.region!r}: choose auto, all, or x, y, width, height"
                )
        elif len(self.region) != 4 or min([*map(operator.index, self.region)][2:]) < 1:
            raise PatternError("a region is x, y, width and height, with a width and height of at least 1")

    @property
    def exact(self) -> bool:
        return not isinstance(self.region, str)


def write_picture(
    file: BinaryIO, pattern: Pattern, request: Request, progress: Progress | None = None
) -> None:
    def stage(number: int) -> Progress:
        return lambda done: progress and progress((number + done) / 3)

    animated = request.format == "gif"
    first = checked_generation(
        pattern, pattern.generation if request.generation is None else request.generation
    )
    generations = generations_between(
        first, first if request.to is None else operator.index(request.to), request.step, animated=animated
    )
    if animated:
        _check_gif(len(generations), request.size or _LARGEST_GIF)
    elif request.size:
        _panel_size(len(generations), request.size)

    if has_further_states(pattern) and (animated or generations[-1] > pattern.generation):
        warn(RUNNING_DROPS)
        pattern = without_further_states(pattern)
    checkpoints = [pattern]
    advance_to(checkpoints, first, stage(0))
    if animated and request.to is None:
        series = animation(checkpoints, request.step, request.region, stage(1))
    else:
        series = over_range(checkpoints, generations, request.region, stage(1))
    series = replace(series, envelope=request.envelope)
    if causes := [cause for cause in map(worked_out_marks, series.boards) if isinstance(cause, str)]:
        warn(f"{causes[0]}, so only the live cells are drawn")
    if animated:
        _write_animation(file, series, request, stage(2))
    else:
        _write_still(file, series, request)


def _check_gif(frames: int, size: Size) -> None:
    if frames * size[0] * size[1] > MOST_GIF_PIXELS:
        raise PatternError(
            f"a GIF of {frames:,} frames at {size[0]}x{size[1]} is too large: the limit is "
            f"{MOST_GIF_PIXELS:,} pixels in all, so choose a smaller size or a larger step"
        )


def _framed(series: Series, request: Request, size: Size) -> Framing:
    keys = len(series.legend)
    return frame(series.box, size, shrink=not request.size, exact=request.exact, bare=request.bare, keys=keys)


def _write_animation(file: BinaryIO, series: Series, request: Request, progress: Progress) -> None:
    size, count = request.size or _LARGEST_GIF, len(series.boards)
    _check_gif(count, size)
    framing = _framed(series, request, size)
    ghosts = request.ghosts is None or request.ghosts
    delays = gif.delays_for(count, request.fps, looping=series.loop is not None)

    def frames() -> Iterator[tuple[Image, int]]:
        rounds = (layouts_of(series, framing, exact=request.exact, ghosts=ghosts) for _ in delays[::count])
        for done, layout in enumerate(chain.from_iterable(rounds)):
            progress(done / len(delays))
            yield raster.paint(layout, request.palette), delays[done]

    gif.write_gif(file, frames())


def _write_still(file: BinaryIO, series: Series, request: Request) -> None:
    """Writes one board, or a sheet of them in reading order."""
    count = len(series.boards)
    columns, rows = _sheet(count)
    limit = request.largest if count == 1 else _LARGEST_PANEL
    if request.size:
        limit = _panel_size(count, request.size)
    framed = partial(_framed, series, request)
    framing, top = framed(limit), 0
    if count > 1 and not request.bare and limit[1] > 2 * HEADING_HEIGHT:
        top = HEADING_HEIGHT
        if request.size:
            framing = framed(_panel_size(count, (request.size[0], request.size[1] - top)))
    width, height = framing.size
    layouts = layouts_of(series, framing, exact=request.exact, ghosts=bool(request.ghosts), panels=count > 1)
    panels = [
        ((at % columns * width, top + at // columns * height), layout) for at, layout in enumerate(layouts)
    ]
    size = request.size or (columns * width, top + rows * height)
    heading = heading_of(series.boards[0], size[0]) if top else None
    if request.format == "svg":
        vector.write_svg(file, panels, size, request.palette, heading, title_of(series.boards[0]))
    else:
        raster.write_png(file, panels, size, request.palette, heading)


def _sheet(panels: int) -> tuple[int, int]:
    """A sheet's columns and rows: one row for a few panels, or else a little wider than tall."""
    rows = 1 if panels <= 5 else int(panels**0.5)
    return -(-panels // rows), rows


def _panel_size(panels: int, size: Size) -> Size:
    columns, rows = _sheet(panels)
    width, height = size[0] // columns, size[1] // rows
    if width < SMALLEST_SIZE[0] or height < SMALLEST_SIZE[1]:
        raise PatternError(
            f"{panels} panels do not fit {size[0]}x{size[1]} pixels: choose a larger size or step"
        )
    return width, height
