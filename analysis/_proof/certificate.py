"""Writes certificates. docs/proof.md specifies them."""

import json
from collections.abc import Iterable
from typing import Any, TypeAlias

from hashlife import Pattern
from hashlife._internal import CellList, rle_body, tiles_of_cells, tree_of, tree_of_tiles
from hashlife.analysis._proof.parts import Placed

Certificate: TypeAlias = dict[str, Any]


def certificate_for(start: Pattern, generation: int, parts: Iterable[dict[str, Any]]) -> Certificate:
    return {
        "format": "hashlife-certificate",
        "version": 1,
        "rule": str(start.rule),
        "start": {"generation": start.generation, **_cells_entry(start)},
        "generation": generation,
        "parts": sorted(parts, key=lambda part: (part["y"], part["x"], part["rle"])),
    }


def _cells_entry(pattern: Pattern) -> dict[str, Any]:
    x, y, *_ = pattern.bounding_box or (0, 0)
    return {"x": x, "y": y, "rle": rle_body(tree_of(pattern))}


def grid_entry(board: Pattern, period: int) -> dict[str, Any]:
    return {**_cells_entry(board), "period": period, "displacement": [0, 0]}


def part_entries(parts: Iterable[Placed], time: int) -> Iterable[dict[str, Any]]:
    written: dict[CellList, str] = {}
    for part in parts:
        cells, (x, y, *_), cycle = part.at(time)[0], part.box_at(time), part.cycle
        if cells not in written:
            written[cells] = rle_body(tree_of_tiles(tiles_of_cells(cells)))
        yield {
            "x": x,
            "y": y,
            "rle": written[cells],
            "period": cycle.period,
            "displacement": [cycle.dx, cycle.dy],
        }


def certificate_text(certificate: Certificate) -> str:
    """The certificate as JSON, with one part a line so that it can be read."""
    lines = [f"  {json.dumps(key)}: {json.dumps(certificate[key])}," for key in certificate if key != "parts"]
    parts = ",".join(f"\n    {json.dumps(part)}" for part in certificate["parts"])
    return "\n".join(["{", *lines, f'  "parts": [{parts}', "  ]", "}\n"])
