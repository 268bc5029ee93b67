"""An outcome as the plain data that pickles hold."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

from hashlife._internal import Law, pack, unpack
from hashlife.analysis._growth.form import Form, Piece
from hashlife.analysis._proof.cycles import Cycle
from hashlife.analysis._proof.motion import Motion
from hashlife.analysis._proof.outcome import Outcome, Stop
from hashlife.analysis._proof.parts import Placed, Proof
from hashlife.analysis._proof.recurrence import Recurrence

_StoredCycle: TypeAlias = tuple[Any, ...]  # its cells, rule, period, dx and dy, and from version 3 its parity
_StoredPart: TypeAlias = tuple[_StoredCycle, int, int]


def stored_parts(parts: Sequence[Placed]) -> list[_StoredPart]:
    stored = cache(lambda each: (tuple(unpack(each.shape)), each.rule, *each.motion, each.law.parity))
    return [(stored(cycle), x, y) for cycle, x, y in parts]


def restored_parts(parts: list[_StoredPart]) -> list[Placed]:
    restored = cache(lambda cells, rule, *rest: Cycle(pack(cells), Law(rule, *rest[3:]), Motion(*rest[:3])))
    return [Placed(restored(*cycle), x, y) for cycle, x, y in parts]


def stored(outcome: Outcome) -> tuple[Any, ...]:
    start, fate, *rest = outcome
    if isinstance(fate, Proof):
        return start, ("parts", fate.settles, fate.separated, stored_parts(fate.parts), fate.split_at), *rest
    if isinstance(fate, Recurrence):
        return start, ("whole", fate.board, *fate.motion), *rest
    if isinstance(fate, Form):
        return start, ("form", *fate[:3], tuple(map(tuple, fate.pieces))), *rest
    return start, ("stop", *fate), *rest


def restored(data: tuple[Any, ...]) -> Outcome:
    start, (kind, *fields), *rest = data
    if kind == "parts":
        return Outcome(start, Proof(fields[0], fields[1], restored_parts(fields[2]), fields[3]), *rest)
    if kind == "whole":
        return Outcome(start, Recurrence(fields[0], Motion(*fields[1:])), *rest)
    return Outcome(start, restored_form(*fields) if kind == "form" else Stop(*fields), *rest)


def restored_form(generation: int, lap: int, lap_number: int, pieces: tuple[Any, ...]) -> Form:
    return Form(generation, lap, lap_number, tuple(map(Piece._make, pieces)))


def from_version_2(old: dict[str, Any]) -> tuple[Any, ...]:
    """The outcome of a settlement that kept each case in a field of its own, and kept no form."""
    fate: tuple[Any, ...] = "stop", old.get("_stopped_by"), old.get("_seen", ())
    if old["_proof"]:
        fate = "parts", *old["_proof"]
    elif old.get("_board") is not None:
        fate = "whole", old["_board"], *(old.get("_flight") or [old["ash_period"]])
    return old["pattern"], fate, old["looked_to"]
