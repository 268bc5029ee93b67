"""Foretells the effort that the checker will need, from the engine's own work on the same jumps."""

import json
import math

from hashlife import Pattern
from hashlife._internal import advance_within, empty_cache
from hashlife.analysis._proof.certificate import Certificate

# The checker's allowance and costs, as docs/proof.md gives them.
_ALLOWANCE, _ALLOWANCE_A_BYTE = 120_000_000, 200
_UNITS_AN_ENGINE_RESULT = 80  # from 17 to 72 were measured
_UNITS_A_PHASE, _UNITS_A_LETTER = 100, 3  # of an envelope, which is made if there are several parts
_ENOUGH_TO_GO_BY = 4_000_000  # engine work, past which the rest of a jump is taken to cost in proportion


def effort_to_verify(start: Pattern, certificate: Certificate) -> int:
    """A generous estimate. It empties the engine's cache, since the checker starts with none."""
    parts, generations = certificate.get("parts", []), certificate["generation"] - start.generation
    units = 0
    if len(parts) == 1:
        generations += parts[0]["period"] * (2 if generations else 1)
    else:
        generations += certificate.get("lap", 0)
        shapes = {(part["rle"], part["period"]) for part in parts}
        units = sum(period * (_UNITS_A_PHASE + _UNITS_A_LETTER * len(rle)) for rle, period in shapes)
    units += _UNITS_AN_ENGINE_RESULT * _engine_work(start, generations)
    return max(1, math.ceil(units / (_ALLOWANCE + _ALLOWANCE_A_BYTE * len(json.dumps(certificate)))))


def _engine_work(start: Pattern, generations: int) -> int:
    empty_cache()
    board, done, work = start, 0, 0
    while done < generations:
        step = min(max(done, 256), generations - done)
        later, more = advance_within(board, step, 2 * _ENOUGH_TO_GO_BY)
        work += more
        if later is None or work > _ENOUGH_TO_GO_BY:
            return work * generations // (done + step)
        board, done = later, done + step
    return work
