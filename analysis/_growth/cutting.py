"""Cuts a board that has grown for many laps into triangles, lines and points."""

from fractions import Fraction
from typing import NamedTuple

from hashlife import Pattern
from hashlife._internal import Box, Cell, Law, enclosing
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import Meter, OutOfBudget
from hashlife.analysis._growth.form import Piece
from hashlife.analysis._growth.geometry import Corner, Hull, cross, lanes, length, minus, side_of, times

_SAMPLE_SHARES = [Fraction(percent, 100) for percent in (50, 41, 62, 29, 70)]
_LARGEST_MULTIPLE = 1024
_SURPLUS_TO_LARGEST_BOARD = 4  # only a certificate lists it
_GAP_BETWEEN_LANES = 256  # streams further apart become separate pieces, since they may begin far apart


class GrownBoard(NamedTuple):
    """A board, so many laps after one whose changes lay within the box `origin`.

    So whatever moves by u in a lap now lies in that box, moved by `laps` times u.
    """

    board: Pattern
    laps: int
    origin: Box
    meter: Meter

    def box_at(self, hull: Hull, share: Fraction | None = None) -> Box:
        """The box at the middle of a hull, or at that share of the way along a line."""
        weights = [1] * len(hull) if share is None else [share.denominator - share.numerator, share.numerator]
        x, y = (
            self.laps * sum(weight * corner[axis] for weight, corner in zip(weights, hull, strict=True))
            for axis in (0, 1)
        )
        return self.origin[0] + x // sum(weights), self.origin[1] + y // sum(weights), *self.origin[2:]

    def view(self, box: Box, moved_by: Corner = (0, 0)) -> Pattern:
        """What the box would hold if the board were moved."""
        self.meter.spend(costs.CROP)
        return self.board.crop(*minus(box[:2], moved_by), *box[2:]).shift(*moved_by)


def has_line(far: GrownBoard, line: Hull, corners: list[Corner], next_lap: GrownBoard | None) -> bool:
    """Whether something runs between two corners. Only `next_lap` can tell that from a triangle's filling."""

    def is_filling(box: Box) -> bool:
        if next_lap is None:
            return False
        seen = rest = next_lap.view(box)
        for corner in corners:
            if side_of(line, corner):
                if (moved := far.view(box, corner)) == seen:
                    return True
                rest -= moved
        # Fillings that pass through each other are explained only by several corners together.
        return not rest and far.view(box, line[0]) != seen

    # Other lines may cross a sample, but hardly all of them.
    boxes = (far.box_at(line, share) for share in _SAMPLE_SHARES)
    return all(far.view(box) and not is_filling(box) for box in boxes)


def lap_multiple(far: GrownBoard, hull: Hull) -> int | None:
    """The least multiple of the lap at which the hull's contents repeat along each of its sides."""
    box, steps = far.box_at(hull), [minus(corner, hull[0]) for corner in hull[1:]]
    seen = far.view(box)
    for multiple in range(1, min(far.laps // 4, _LARGEST_MULTIPLE) + 1):
        if all(far.view(box, times(step, multiple)) == seen for step in steps):
            return multiple
    return None


def cut(far: GrownBoard, hulls: list[Hull], radius: int) -> tuple[list[Piece], int] | None:
    """Pieces, and the lap number at which their copies make up the board.

    Triangles are taken off first, then lines, and what is left at each corner is its point. Within
    `radius` of a hull's middle there must be nothing else.
    """
    fitted: list[tuple[Piece, int]] = []
    rest = far.board
    for hull in sorted(hulls, key=lambda hull: (-len(hull), hull)):
        x, y, width, height = far.box_at(hull)
        middle = x + width // 2, y + height // 2
        view = rest.crop(middle[0] - radius, middle[1] - radius, 2 * radius, 2 * radius)
        for block in _blocks(view, middle, radius, [minus(each, hull[0]) for each in hull[1:]], far.meter):
            if (found := _largest_piece(block, hull, rest, far)) is None:
                return None
            piece, lap_number, copies = found
            fitted.append((piece, lap_number))
            rest -= copies
    if rest:
        return None
    common = min(lap_number for _, lap_number in fitted)
    surplus = sum(piece.population(lap_number - common) for piece, lap_number in fitted)
    if surplus > _SURPLUS_TO_LARGEST_BOARD * far.meter.limits.largest_board:
        raise OutOfBudget("size")
    return [each for piece, number in fitted for each in piece.renumbered(number - common)], common


def _largest_piece(
    block: Pattern, hull: Hull, board: Pattern, far: GrownBoard
) -> tuple[Piece, int, Pattern] | None:
    """Spreads a block from the middle of its hull. Gives the piece, its lap number and its copies."""
    steps = [minus(corner, hull[0]) for corner in hull[1:]]
    # A line's low end is its own, or where the line before it was cut. A filling may go on for ever.
    most = far.laps // 3 if len(hull) == 3 else far.laps
    before = [_copies_beyond(block, times(step, -1), board, most) for step in steps]
    after = _copies_beyond(block, steps[0], board, min(most, far.laps - before[0])) if steps else far.laps
    margin = 0
    while (lap_number := sum(before) + after - len(hull) * margin) > far.laps // 2:
        far.meter.spend(costs.CROP * (1 + 3 * len(steps) * lap_number.bit_length()))
        first = block
        for step, count in zip(steps, before, strict=True):
            first = first.shift(*times(step, margin - count))
        piece = Piece(first.shift(*times(hull[0], -lap_number)), hull)
        tips_fit = all(first.shift(*times(step, lap_number)) <= board for step in [(0, 0), *steps])
        if tips_fit and (copies := piece.copies(lap_number)) <= board:
            return piece, lap_number, copies
        margin = 2 * margin or 1
    return None


def _blocks(view: Pattern, middle: Cell, radius: int, steps: list[Corner], meter: Meter) -> list[Pattern]:
    """What is repeated by these steps to make the view: all of it, if there are none."""
    if len(steps) == 2:
        ends = [(0, 0), *steps, (steps[0][0] + steps[1][0], steps[0][1] + steps[1][1])]
        view = view.crop(*enclosing((middle[0] + x, middle[1] + y, 1, 1) for x, y in ends))
    elif steps and abs(steps[0][0]) >= abs(steps[0][1]):
        view = view.crop(middle[0], middle[1] - radius, length(steps[0]), 2 * radius)
    elif steps:
        view = view.crop(middle[0] - radius, middle[1], 2 * radius, length(steps[0]))
    if view.population > meter.limits.largest_board:
        raise OutOfBudget("size")
    meter.spend(view.population * (1 + costs.CELL_ALONG_A_SIDE * len(steps)))
    if not view or not steps:
        return [view] if view else []
    if len(steps) == 2:
        groups = [_in_parallelogram(view, middle, *steps)]
    else:
        groups = lanes(view.cells(), steps[0], length(steps[0]) + _GAP_BETWEEN_LANES)
    return [Law.of(view).pattern(cells) for cells in groups if cells]


def _in_parallelogram(view: Pattern, corner: Cell, one: Corner, other: Corner) -> list[Cell]:
    area = cross(one, other)
    return [
        cell
        for cell in view.cells()
        if cross(offset := minus(cell, corner), other) // area == 0 == cross(one, offset) // area
    ]


def _copies_beyond(block: Pattern, step: Corner, board: Pattern, most: int) -> int:
    """How many steps the block can take, up to `most`, and still lie in the board."""
    fits, fails = 0, most + 1
    while fails - fits > 1:
        steps = (fits + fails) // 2
        fits, fails = (steps, fails) if block.shift(*times(step, steps)) <= board else (fits, steps)
    return fits
