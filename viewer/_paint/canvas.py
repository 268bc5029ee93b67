"""Collects what is drawn over the board, and what can be clicked. Its unit is the point, with y downwards."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from hashlife._support.text import one_line
from hashlife.viewer._paint import glyphs, icons, masks
from hashlife.viewer._paint.masks import Mask, Point
from hashlife.viewer._scene.palette import Colour, Palette

Align = Literal["left", "centre", "right"]
PixelBox = tuple[int, int, int, int]  # x, y, width and height, in pixels
_LEADING = 1.4
_LONGEST_TEXT = 600  # characters; more could not fit, and would only be slow to measure
_LONGEST_PARAGRAPH = 2000


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point | None) -> bool:
        return point is not None and self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, margin: float) -> "Rect":
        return Rect(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)


class Sprite(NamedTuple):
    mask: Mask
    source: PixelBox
    place: PixelBox
    colour: Colour
    opacity: float


class Control(NamedTuple):
    name: str
    rect: Rect
    act: Callable[[Point], object] | None = None  # with none, it only shields what lies under it
    drags: bool = False
    hover: Callable[[], object] | None = None


class Tip(NamedTuple):
    owner: Rect
    text: str
    key: str = ""
    at_once: bool = False


class Canvas:
    def __init__(self, width: int, height: int, scale: float, palette: Palette, pointer: Point | None = None):
        """Starts an empty canvas of a size in pixels. `scale` is the number of pixels in a point."""
        self.width, self.height, self.scale = width / scale, height / scale, scale
        self.palette, self.pointer = palette, pointer
        self.sprites: list[Sprite] = []
        self.controls: list[Control] = []
        self.texts: list[str] = []
        self.tip: Tip | None = None

    def control_at(self, point: Point) -> Control | None:
        return next((control for control in reversed(self.controls) if control.rect.holds(point)), None)

    def pixels(self, rect: Rect) -> PixelBox:
        x, y = round(rect.x * self.scale), round(rect.y * self.scale)
        return x, y, max(1, round(rect.right * self.scale) - x), max(1, round(rect.bottom * self.scale) - y)

    def fill_pixels(self, place: PixelBox, colour: Colour, opacity: float = 1) -> None:
        if place[2] > 0 and place[3] > 0:
            self.sprites.append(Sprite(masks.SOLID, (0, 0, 1, 1), place, colour, opacity))

    def fill(self, rect: Rect, colour: Colour, opacity: float = 1, radius: float = 0) -> None:
        self.sprites += _rounded(self.pixels(rect), round(radius * self.scale), colour, opacity)

    def card(self, rect: Rect, opacity: float = 1, radius: float = 8, edge: Colour | None = None) -> None:
        self.fill(rect, edge or self.palette.line, opacity, radius)
        self.fill(rect.inset(1), self.palette.panel, opacity, radius - 1)

    def stamp(self, mask: Mask, x: float, y: float, colour: Colour, opacity: float = 1) -> None:
        size = mask.width, mask.height
        place = round(x * self.scale), round(y * self.scale), *size
        self.sprites.append(Sprite(mask, (0, 0, *size), place, colour, opacity))

    def stamp_centred(self, mask: Mask, middle: Point, colour: Colour) -> None:
        half = 2 * self.scale
        self.stamp(mask, middle[0] - mask.width / half, middle[1] - mask.height / half, colour)

    def icon(self, name: str, middle: Point, colour: Colour, side: float = icons.SIDE) -> None:
        self.stamp_centred(icons.icon(name, round(side * self.scale)), middle, colour)

    def measure(self, text: str, size: float) -> float:
        return glyphs.width_of(text, size * self.scale) / self.scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 13,
        colour: Colour | None = None,
        *,
        align: Align = "left",
        bold: bool = False,
        room: float = 900,
        opacity: float = 1,
    ) -> float:
        """Paints a line with its middle at height y, cut short to fit `room`, and returns its width."""
        text, width, mask = _line_of(text[:_LONGEST_TEXT], size, self.scale, bold, room)
        left = x - {"left": 0, "centre": width / 2, "right": width}[align] - glyphs.MARGIN / self.scale
        self.stamp(mask, left, y - size * (glyphs.ASCENT - 0.35), colour or self.palette.text, opacity)
        self.texts.append(text)
        return width

    def wrap(self, text: str, size: float, room: float) -> list[str]:
        """The text as lines, broken at a space if possible, or else after a comma or a slash."""
        lines, text = [], text[:_LONGEST_PARAGRAPH]
        while len(text) > 1 and self.measure(text, size) > room:
            most = max(1, _fitting(text, size * self.scale, room * self.scale))
            end = (
                text.rfind(" ", 0, most + 1) + 1
                or max(text.rfind(mark, 0, most) for mark in ",/") + 1
                or most
            )
            lines.append(text[:end].rstrip())
            text = text[end:]
        return [*lines, text]

    def paragraph(
        self, text: str, x: float, y: float, room: float, size: float = 13, colour: Colour | None = None
    ) -> float:
        """Paints wrapped text from height y down, and returns the y at which it ends."""
        for line in self.wrap(text, size, room):
            if -size < y < self.height:
                self.text(line, x, y + size * _LEADING / 2, size, colour)
            y += round(size * _LEADING)
        return y

    def height_of(self, text: str, room: float, size: float = 13) -> float:
        return len(self.wrap(text, size, room)) * round(size * _LEADING)


# Most of a frame is the same as the last, so its parts are remembered.


@lru_cache(maxsize=1024)
def _rounded(box: PixelBox, radius: int, colour: Colour, opacity: float) -> list[Sprite]:
    x, y, width, height = box
    corner = min(radius, width // 2, height // 2)
    solid, sprites = [(x, y + corner, width, height - 2 * corner)], []
    for row, top in enumerate((y, y + height - corner) if corner else ()):
        solid.append((x + corner, top, width - 2 * corner, corner))
        for column, left in enumerate((x, x + width - corner)):
            quarter = column * corner, row * corner, corner, corner
            sprites.append(
                Sprite(masks.disc(2 * corner), quarter, (left, top, corner, corner), colour, opacity)
            )
    return sprites + [
        Sprite(masks.SOLID, (0, 0, 1, 1), each, colour, opacity) for each in solid if all(each[2:])
    ]


@lru_cache(maxsize=512)
def _line_of(text: str, size: float, scale: float, bold: bool, room: float) -> tuple[str, float, Mask]:
    """The text as it is shown, with its width and its mask."""
    text = unicodedata.normalize("NFC", text)  # a letter and its accent are one glyph
    text, size = text if text.isprintable() else one_line(text), size * scale
    if glyphs.width_of(text, size) / scale > room:
        text = text[: _fitting(text, size, room * scale - glyphs.width_of("…", size))].rstrip() + "…"
    return text, glyphs.width_of(text, size) / scale, glyphs.text_mask(text, size, bold)


@lru_cache(maxsize=512)
def _fitting(text: str, size: float, room: float) -> int:
    """How many of the characters fit, with both measures in pixels."""
    for index, char in enumerate(text):
        room -= glyphs.width_of(char, size)
        if room < 0:
            return index
    return len(text)
