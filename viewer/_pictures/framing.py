"""Fits a rectangle of cells, of any size and anywhere, to the pixels of a picture."""

from dataclasses import dataclass

from hashlife._internal import Box
from hashlife.viewer._pictures.checks import Size

MARGIN = 28  # pixels round the board, where chevrons go so that they hide no cell
CAPTION_HEIGHT, LEGEND_ROW = 40, 20
_LEAST_FOR_ONE_ROW = 340  # a narrower picture has two keys in each row of its legend
_SMALLEST_LABELLED = (200, 160)
_LARGEST_CHOSEN_PITCH = 28
_SMALLEST_CHOSEN_BOARD = (340, 140)  # wide enough for a caption


@dataclass(frozen=True, slots=True)
class Framing:
    """A board of `columns` × `rows` tiles. A tile is `pitch` pixels and 2^`level` cells a side."""

    size: Size
    left: int  # the board's corner in the picture, in pixels
    top: int
    x: int  # the board's corner on the plane, in tiles
    y: int
    columns: int
    rows: int
    pitch: int
    level: int
    labelled: bool

    @property
    def area(self) -> Box:
        """The board's rectangle in the picture, in pixels."""
        return self.left, self.top, self.columns * self.pitch, self.rows * self.pitch


def keys_a_row(width: int) -> int:
    return 4 if width >= _LEAST_FOR_ONE_ROW else 2


def frame(box: Box, size: Size, *, shrink: bool, exact: bool, bare: bool, keys: int = 0) -> Framing:
    """A framing of all of `box`, with space round it unless `exact`. With `shrink`, `size` is a limit."""
    labelled = not bare and size[0] >= _SMALLEST_LABELLED[0] and size[1] >= _SMALLEST_LABELLED[1]
    legend = LEGEND_ROW * -(-keys // keys_a_row(size[0]))
    margin, caption = (MARGIN, CAPTION_HEIGHT + legend) if labelled else (0, 0)
    width, height = size[0] - 2 * margin, size[1] - 2 * margin - caption

    level = max(0, (max(box[2] // width, box[3] // height)).bit_length() - 1)
    while (tiles := in_tiles(box, level))[2] > width or tiles[3] > height:
        level += 1
    x, y, columns, rows = tiles
    pitch = min(width // columns, height // rows)
    space = 0 if exact else 2 * (2 + max(columns, rows) // 40)
    if pitch > 4:  # smaller tiles cannot spare a pixel
        pitch = max(4, min(width // (columns + space), height // (rows + space)))

    if shrink:
        pitch = min(pitch, _LARGEST_CHOSEN_PITCH)
        least = _SMALLEST_CHOSEN_BOARD if labelled else (0, 0)
        width = min(width, max((columns + space) * pitch, least[0]))
        height = min(height, max((rows + space) * pitch, 0 if exact else least[1]))
        size = width + 2 * margin, height + 2 * margin + caption
    if not exact:
        x, y = x - (width // pitch - columns) // 2, y - (height // pitch - rows) // 2
        columns, rows = width // pitch, height // pitch
    left, top = margin + (width - columns * pitch) // 2, margin + (height - rows * pitch) // 2
    return Framing(size, left, top, x, y, columns, rows, pitch, level, labelled)


def in_tiles(box: Box, level: int) -> Box:
    x, y = box[0] >> level, box[1] >> level
    return x, y, ((box[0] + box[2] - 1) >> level) - x + 1, ((box[1] + box[3] - 1) >> level) - y + 1
