"""Icons, drawn on a square of 16 units."""

import math
from functools import lru_cache

from hashlife.viewer._paint.masks import Mask, Point, Sketch

SIDE = 16
_STROKE = 1.5


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[Point]:
    angles = map(math.radians, range(start, end + 1, 10))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _square(x: float, y: float, side: float) -> list[Point]:
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)]


def _mirrored(paths: list[list[Point]]) -> list[list[Point]]:
    return [[(SIDE - x, y) for x, y in path] for path in paths]


def _all_round(path: list[Point]) -> list[list[Point]]:
    paths = [path]
    for _ in range(3):
        paths.append([(SIDE - y, x) for x, y in paths[-1]])
    return paths


_LENS: list[list[Point]] = [_arc(7, 7, 5.2, 0, 360), [(11, 11), (14.5, 14.5)], [(4.8, 7), (9.2, 7)]]
_UNDO: list[list[Point]] = [
    [(2.5, 6), *_arc(10, 9.75, 3.75, -90, 90), (6, 13.5)],
    [(5.5, 3), (2.5, 6), (5.5, 9)],
]
_CHEVRONS = _all_round([(10.5, 3), (5.5, 8), (10.5, 13)])
_STROKES: dict[str, list[list[Point]]] = {
    "step": [[(12.5, 3.5), (12.5, 12.5)]],
    "back": [[(3.5, 3.5), (3.5, 12.5)]],
    "reset": [_arc(8.2, 8, 5.4, -150, 150), [(2.6, 2.2), (2.8, 5.9), (6.5, 5.7)]],
    "faster": [[(4, 8), (12, 8)], [(8, 4), (8, 12)]],
    "slower": [[(4, 8), (12, 8)]],
    "draw": [
        [(2, 14), (2.9, 10.3), (11.3, 1.9), (14.1, 4.7), (5.7, 13.1), (2, 14)],
        [(9.5, 3.9), (12.1, 6.5)],
    ],
    "select": _all_round([(2, 4), (2, 2), (4, 2)]) + _all_round([(7.2, 2), (8.8, 2)]),
    "move": _all_round([(6, 3.2), (8, 1.2), (10, 3.2)]) + _all_round([(8, 8), (8, 1.5)]),
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "zoom in": [*_LENS, [(7, 4.8), (7, 9.2)]],
    "zoom out": _LENS,
    "fit": _all_round([(2, 5.5), (2, 2), (5.5, 2)]),
    "open": [[(1.5, 3), (6, 3), (7.7, 5), (14.5, 5), (14.5, 13), (1.5, 13), (1.5, 3)]],
    "save": [[(8, 2), (8, 10)], [(5, 7.2), (8, 10.2), (11, 7.2)], [(2, 10.5), (2, 14), (14, 14), (14, 10.5)]],
    "picture": [
        [(1.5, 3), (14.5, 3), (14.5, 13), (1.5, 13), (1.5, 3)],
        [(2, 11.5), (6, 7.5), (9, 10.5), (11, 8.8), (14, 11.5)],
    ],
    "stamp": [
        [
            (6.5, 7.5),
            *_arc(8, 4, 2.4, 130, 410),
            (9.5, 7.5),
            (13.5, 8.5),
            (13.5, 11),
            (2.5, 11),
            (2.5, 8.5),
            (6.5, 7.5),
        ],
        [(3, 14), (13, 14)],
    ],
    "panel": [[(1.5, 3), (14.5, 3), (14.5, 13), (1.5, 13), (1.5, 3)], [(10, 3), (10, 13)]],
    "present": [
        [(1.5, 2.5), (14.5, 2.5), (14.5, 10.5), (1.5, 10.5), (1.5, 2.5)],
        [(5, 14.5), (8, 10.5), (11, 14.5)],
    ],
    "comments": [_arc(8, 8, 6.3, 0, 360), [(8, 7.5), (8, 11)], [(8, 4.9), (8, 5)]],
    "file": [[(3.5, 1.5), (9, 1.5), (12.5, 5), (12.5, 14.5), (3.5, 14.5), (3.5, 1.5)]],
    "recent": [_arc(8, 8, 6, 0, 360), [(8, 4.5), (8, 8), (10.5, 9.5)]],
    "soup": [_square(2, 2, 12)],
    "clear": [
        [(2, 4.5), (14, 4.5)],
        [(3.7, 4.5), (4.5, 14), (11.5, 14), (12.3, 4.5)],
        [(6.2, 4), (6.2, 2), (9.8, 2), (9.8, 4)],
    ],
    "theme": [_arc(8, 8, 6, 0, 360)],
    "help": [[*_arc(8, 5.3, 3.1, -180, 50), (8, 9.2), (8, 10.2)], [(8, 13.4), (8, 13.6)]],
    **{side: [path] for side, path in zip(("left", "top", "right", "bottom"), _CHEVRONS, strict=True)},
}
_FILLS: dict[str, list[list[Point]]] = {
    "play": [[(4, 2.5), (13.5, 8), (4, 13.5)]],
    "pause": [[(x, 3), (x + 3, 3), (x + 3, 13), (x, 13)] for x in (4, 9)],
    "step": [[(3, 3), (11, 8), (3, 13)]],
    "back": [[(13, 3), (5, 8), (13, 13)]],
    "fit": [_square(6, 6, 4)],
    "patterns": [_square(1 + 5 * x, 1 + 5 * y, 4) for x, y in ((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))],
    "soup": [_arc(at, at, 1.15, 0, 360) for at in (5.3, 8, 10.7)],
    "theme": [_arc(8, 8, 6, -90, 90)],
}


@lru_cache(maxsize=256)
def icon(name: str, pixels: int) -> Mask:
    sketch = Sketch(pixels, pixels, pixels / SIDE, oversampling=8)
    for path in _STROKES.get(name, ()):
        sketch.line(path, _STROKE)
    for path in _FILLS.get(name, ()):
        sketch.polygon(path)
    return sketch.mask()
