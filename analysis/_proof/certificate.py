"""Writes certificates, each in the earliest version that suits it. docs/proof.md specifies them."""

import json
import math
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from hashlife import Pattern
from hashlife._internal import CellList, depth_of, macrocell_nodes, painted, rle_body
from hashlife.analysis._growth.form import Form
from hashlife.analysis._proof.outcome import Outcome
from hashlife.analysis._proof.parts import Placed, Proof, board_at, by_velocity, joint_motion
from hashlife.analysis._proof.recurrence import Recurrence

Certificate: TypeAlias = dict[str, Any]
_MANY_CELLS_IN_ALL_PHASES = 5_000_000
_JUMPS_SAVING = 8
_MOST_CELLS_AS_RUNS = 10_000
_MOST_CELLS_AS_RUNS_ON_A_GRID = 10**8


def _heading(version: int, start: Pattern, generation: int, start_entry: dict[str, Any]) -> Certificate:
    """The keys that every version has."""
    return {
        "format": "hashlife-certificate",
        "version": version,
        "rule": str(start.rule),
        "start": {"generation": start.generation, **start_entry},
        "generation": generation,
    }


def _as_runs(pattern: Pattern) -> dict[str, Any]:
    x, y, *_ = pattern.bounding_box or (0, 0)
    return {"x": x, "y": y, "rle": rle_body(pattern)}


def certificate_of(outcome: Outcome) -> Certificate | None:
    start, fate = outcome.start, outcome.fate
    if isinstance(fate, Form):
        pieces = [_as_runs(cells) | {"corners": list(map(list, corners))} for cells, corners in fate.pieces]
        form = {"lap": fate.lap, "lap_number": fate.lap_number, "pieces": pieces}
        return _heading(2, start, fate.generation, _as_runs(start)) | form
    if isinstance(fate, Recurrence):
        return _of_recurrence(start, fate)
    return of_parts(start, fate) if isinstance(fate, Proof) else None


def of_parts(start: Pattern, proof: Proof) -> Certificate:
    if _is_cheaper_to_check_whole(proof.parts):
        return _of_recurrence(start, as_a_whole(start, proof))
    parts = sorted(_part_entries(start, proof), key=lambda part: (part["y"], part["x"], part["rle"]))
    return _heading(1, start, start.generation + proof.settles, _as_runs(start)) | {"parts": parts}


def as_a_whole(start: Pattern, proof: Proof) -> Recurrence:
    """The cycle of a board whose parts all move alike."""
    board = board_at(proof.parts, proof.time, start)
    return Recurrence(board.replace(generation=start.generation + proof.settles), joint_motion(proof.parts))


def _is_cheaper_to_check_whole(parts: Sequence[Placed]) -> bool:
    """The checker steps through every phase of several parts, but it jumps a single one."""
    cycles = {part.cycle for part in parts}
    if len(parts) < 2 or sum(sum(cycle.populations) for cycle in cycles) < _MANY_CELLS_IN_ALL_PHASES:
        return False
    periods = [cycle.period for cycle in cycles]
    return len(by_velocity(parts)) == 1 and math.lcm(*periods) <= _JUMPS_SAVING * max(periods)


def _part_entries(start: Pattern, proof: Proof) -> Iterator[dict[str, Any]]:
    time, written = proof.time, dict[CellList, str]()
    for part in proof.parts:
        cells, (x, y, *_), cycle = part.at(time)[0], part.box_at(time), part.cycle
        if cells not in written:
            written[cells] = rle_body(painted(start, [(cells, 0, 0)]))
        motion = {"period": cycle.period, "displacement": [cycle.dx, cycle.dy]}
        yield {"x": x, "y": y, "rle": written[cells], **motion}


def _of_recurrence(start: Pattern, whole: Recurrence) -> Certificate:
    board, squares = whole.board, _Squares()
    most = _MOST_CELLS_AS_RUNS_ON_A_GRID if start.rule.grid else _MOST_CELLS_AS_RUNS
    is_large = max(start.population, board.population) > most
    entry = squares.add if is_large else _as_runs
    first = entry(start)
    certificate = _heading(3 if is_large else 1, start, board.generation, first)
    motion = {"period": whole.motion.period, "displacement": list(whole.motion.displacement)}
    certificate["parts"] = [(first if board == start else entry(board)) | motion] if board else []
    return certificate | {"squares": squares.entries} if is_large else certificate


class _Squares:
    """The squares of several boards, as the lines of one macrocell file."""

    def __init__(self) -> None:
        self.entries: list[str | list[int]] = []
        self._numbers: dict[str | tuple[int, ...], int] = {}

    def add(self, board: Pattern) -> dict[str, Any]:
        numbers = [0]
        for line in macrocell_nodes(board):
            square: str | tuple[int, ...] = line
            if line[0].isdigit():
                level, *quarters = map(int, line.split())
                square = level, *(numbers[quarter] for quarter in quarters)
            if square not in self._numbers:
                self.entries.append(square if isinstance(square, str) else list(square))
                self._numbers[square] = len(self.entries)
            numbers.append(self._numbers[square])
        corner = -(1 << depth_of(board) - 1)
        return {"x": corner, "y": corner, "square": numbers[-1]}


def certificate_text(certificate: Certificate) -> str:
    """The certificate as JSON, with one part, piece or square a line so that it can be read."""

    def written(value: object) -> str:
        if not isinstance(value, list):
            return json.dumps(value)
        return "[" + ",".join(f"\n    {json.dumps(each)}" for each in value) + "\n  ]"

    entries = (f"  {json.dumps(key)}: {written(value)}" for key, value in certificate.items())
    return "{\n" + ",\n".join(entries) + "\n}\n"
