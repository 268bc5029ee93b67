"""Cuts a sheet that shows several reactions side by side into those reactions.

The sheet is run whole, and pieces that come close are put together. Unless it all steadies soon, that stops
just after the last ship is used up, since what a messy reaction throws out later would hit the others.
"""

from itertools import pairwise

from hashlife import Pattern
from hashlife._internal import Box, Cell, box_of_board, grown, unpack
from hashlife.analysis._proof.parts import Placed, connected

_WIDEST, _MOST_CELLS = 4096, 50_000  # a larger board is one reaction
_SHORTEST_WINDOW, _TIME_TO_WINDOW = 2, 64
_AFTERMATH, _SOON = 48, 400  # generations after the last ship is used up


def reactions_on(
    sheet: Pattern, pieces: list[Pattern], ships: list[Placed], steadying: tuple[int, int] | None
) -> list[set[int]]:
    """The numbers of the pieces in each reaction. `steadying` is when the whole repeats, and how often."""
    _, _, width, height = box = box_of_board(sheet)
    if max(width, height) > _WIDEST or sheet.population > _MOST_CELLS:
        return [set(range(len(pieces)))]
    boards = _history(sheet, ships, box, steadying)
    owners = {cell: number for number, piece in enumerate(pieces) for cell in piece.cells()}
    pairs = {(number, number) for number in range(len(pieces))}
    for board, later in pairwise(boards):
        alive, next_owners = set(later.cells()), {}
        for meeting in board.envelope(later.generation - board.generation).components():
            cells = meeting.cells()
            first, *others = {owners[cell] for cell in cells if cell in owners}
            pairs.update((first, other) for other in others)
            next_owners.update(dict.fromkeys(alive.intersection(cells), first))
        owners = next_owners
    return list(connected(sorted(pairs)))


def _history(
    sheet: Pattern, ships: list[Placed], box: Box, steadying: tuple[int, int] | None
) -> list[Pattern]:
    """Boards at intervals, until a little after the last ship that hits anything within the sheet has."""
    boards, time, last_hit, window = [sheet], 0, 0, 0
    reach = grown(box, 16 + max(box[2:]) // 2)  # two ships at the edge can meet outside the box

    def end() -> int:
        if steadying and steadying[0] <= last_hit + _SOON:
            return steadying[0] + min(steadying[1], _SOON)
        return last_hit + _AFTERMATH

    while (ships or time < end()) and boards[-1].population <= _MOST_CELLS:
        window = max(_SHORTEST_WINDOW, time // _TIME_TO_WINDOW)
        boards.append(boards[-1].advance(window))
        time += window
        alive = set(boards[-1].cells())
        intact = [ship for ship in ships if alive.issuperset(_cells_at(ship, time))]
        last_hit = time if len(intact) < len(ships) else last_hit
        ships = [ship for ship in intact if _is_within(reach, _cells_at(ship, time)[0])]
    return [board for board in boards if board.generation <= sheet.generation + max(end(), last_hit) + window]


def _cells_at(ship: Placed, time: int) -> list[Cell]:
    cells, dx, dy = ship.at(time)
    return [(x + dx, y + dy) for x, y in unpack(cells)]


def _is_within(box: Box, cell: Cell) -> bool:
    return 0 <= cell[0] - box[0] < box[2] and 0 <= cell[1] - box[1] < box[3]
