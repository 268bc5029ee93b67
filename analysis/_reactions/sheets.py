"""Cuts a sheet that shows several reactions side by side into those that are proved never to meet.

Each cell belongs to the pieces that it came from. The sheet is run, and pieces whose cells come closer than 3
are put together, until the outcome's own argument says that nothing more can meet.
"""

from collections import defaultdict
from collections.abc import Iterable

from hashlife import Pattern
from hashlife._internal import Cell, Law, groups_along, unpack
from hashlife.analysis._budget import costs
from hashlife.analysis._budget.limits import Limits, Meter, OutOfBudget
from hashlife.analysis._growth.form import Form, Piece
from hashlife.analysis._objects.survey import survey
from hashlife.analysis._proof.encounters import Encounters
from hashlife.analysis._proof.outcome import Outcome, Stop
from hashlife.analysis._proof.parts import Placed, Proof, board_at
from hashlife.analysis._proof.recurrence import Recurrence
from hashlife.analysis._proof.splitting import Splitter, run_with_envelope

_TIME_TO_WINDOW, _LONGEST_WINDOW = 64, 1024  # later, to cross a path within so short a time is to meet
_TIME_TO_SKIP = 8  # how much longer than it has run the sheet must have left, for a skip to be tried


def reactions_on(outcome: Outcome, pieces: list[Pattern], limits: Limits) -> list[list[int]] | None:
    """The numbers of the pieces in each reaction, or None if the sheet could not be followed to its end."""
    start, fate = outcome.start, outcome.fate
    if isinstance(fate, Stop):
        return None
    if isinstance(fate, Recurrence):
        board, motion = fate
        fate = Form(board.generation, motion.period, 0, (Piece(board, (motion.displacement,)),))
    sheet = _Sheet(start, pieces, Meter(limits, limits.allowance(start.population)))
    try:
        if isinstance(fate, Proof):
            sheet.run_to(start.generation + fate.separated)
            sheet.join(part.cells_at(fate.separated - fate.split_at) for part in fate.parts)
        else:
            sheet.follow(fate)
    except OutOfBudget:
        return None
    reactions: dict[int, list[int]] = {}
    for number, reaction in enumerate(sheet.reaction_of):
        reactions.setdefault(reaction, []).append(number)
    return list(reactions.values())


class _Sheet:
    def __init__(self, start: Pattern, pieces: list[Pattern], meter: Meter) -> None:
        self.reaction_of = list(range(len(pieces)))  # for each piece, the least piece that it has met
        self._board, self._meter = start, meter
        self._owners = {cell: number for number, piece in enumerate(pieces) for cell in piece.cells()}

    def join(self, sets_of_cells: Iterable[Iterable[Cell]]) -> None:
        if any(self.reaction_of):
            for cells in sets_of_cells:
                self._join(self._owners[cell] for cell in cells)

    def _join(self, pieces: Iterable[int]) -> None:
        if len(met := {self.reaction_of[piece] for piece in pieces}) > 1:
            self._meter.spend(len(self.reaction_of) // costs.CELLS_A_UNIT)
            first = min(met)
            self.reaction_of = [first if each in met else each for each in self.reaction_of]

    def follow(self, form: Form) -> None:
        """If a cell's copies in two laps are all of one reaction, each grows in a form of its own."""
        owners = defaultdict[tuple[int, int, int], set[int]](set)
        for laps in (0, 1):
            self.run_to(form.generation + laps * form.lap)
            for at, (cells, corners) in enumerate(form.pieces if any(self.reaction_of) else ()):
                moves = Piece(Pattern([(0, 0)]), corners).copies(form.lap_number + laps).cells()
                for x, y in cells.cells():
                    self._meter.spend(len(moves))
                    owners[at, x, y].update(self._owners[x + dx, y + dy] for dx, dy in moves)
        for pieces in owners.values():
            self._join(pieces)

    def run_to(self, generation: int) -> None:
        """Windows of time grow while nothing meets in them, and shrink to tell a meeting from a near miss."""
        time, window, next_skip = 0, 1, 0
        while (left := generation - self._board.generation) and any(self.reaction_of):
            if time >= next_skip and left > _TIME_TO_SKIP * (next_skip := 2 * time + _TIME_TO_WINDOW):
                time, next_skip = (0, _TIME_TO_WINDOW) if self._skip(left) else (time, next_skip)
                continue
            shortest = min(1 + time // _TIME_TO_WINDOW, _LONGEST_WINDOW)
            window = min(max(window, shortest), left, _LONGEST_WINDOW)
            if self._run(window, may_join=window <= shortest):
                time, window = time + window, 2 * window
            else:
                window //= 4

    def _run(self, window: int, may_join: bool) -> bool:
        owners, meetings = {}, []
        for left, top, tiles in costs.flattened(self._board, self._meter):
            both = tiles.copy()
            envelope = run_with_envelope(tiles, Law.of(self._board), window, self._meter)
            both.paint(later := tiles.cells())
            self._meter.spend(both.population())
            alive = {(left + x, top + y) for x, y in unpack(later)}
            for x, y, shape in groups_along(both.cells(), envelope):
                cells = [(left + x + dx, top + y + dy) for dx, dy in unpack(shape)]
                met = {self.reaction_of[self._owners[cell]] for cell in cells if cell in self._owners}
                if len(met) > 1 and not may_join:
                    return False
                meetings.append(met)
                owners.update(dict.fromkeys(alive.intersection(cells), min(met)))
        for met in meetings:
            self._join(met)
        self._board, self._owners = self._board.advance(window, cancel=self._meter.limits), owners
        return True

    def _skip(self, most: int) -> bool:
        """If the board is only parts, goes to just before any two are close."""
        parts: list[Placed] | None
        parts, reacting = survey(self._board, self._meter.limits)
        if reacting or (parts := Splitter(Law.of(self._board), self._meter).merged(parts)) is None:
            return False
        approach = Encounters(parts, 0, self._meter).next_approach()
        if not (time := most if approach is None else min(approach, most)):
            return False
        self.join(part.cells_at(0) for part in parts)
        owners = {part: self._owners[part.cells_at(0)[0]] for part in parts}
        self._owners = {cell: owner for part, owner in owners.items() for cell in part.cells_at(time)}
        self._board = board_at(parts, time, self._board).replace(generation=self._board.generation + time)
        return True
