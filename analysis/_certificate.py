"""Writes certificates, and hands them to the checker. docs/proof.md specifies them."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from hashlife import Pattern, Rule
from hashlife._cells import tiles_of_packed
from hashlife._engine import flatten
from hashlife._formats import rle_body
from hashlife._pattern import require_pattern
from hashlife.analysis import checker
from hashlife.analysis._parts import Placed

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
    return {"x": x, "y": y, "rle": rle_body(pattern._tree)}


def grid_entry(board: Pattern, period: int) -> dict[str, Any]:
    return {**_cells_entry(board), "period": period, "displacement": [0, 0]}


def part_entries(parts: Iterable[Placed], time: int) -> Iterable[dict[str, Any]]:
    written: dict[bytes, str] = {}
    for part in parts:
        cells, (x, y, *_), cycle = part.at(time)[0], part.box_at(time), part.cycle
        if cells not in written:
            written[cells] = rle_body(flatten.tree_of(tiles_of_packed(cells)))
        yield {
            "x": x,
            "y": y,
            "rle": written[cells],
            "period": cycle.period,
            "displacement": [cycle.dx, cycle.dy],
        }


def certificate_text(certificate: Certificate) -> str:
    """With one part a line, so that it can be read."""
    lines = [f"  {json.dumps(key)}: {json.dumps(certificate[key])}," for key in certificate if key != "parts"]
    parts = ",".join(f"\n    {json.dumps(part)}" for part in certificate["parts"])
    return "\n".join(["{", *lines, f'  "parts": [{parts}', "  ]", "}\n"])


def verify(
    certificate: Mapping[str, Any], pattern: Pattern | None = None, *, effort: float = 1
) -> checker.Statement:
    """Returns the statement that a certificate proves, or raises CertificateError naming the failed step.

    Given a pattern, it also checks that the start has that pattern's cells, place, rule and generation.
    """
    if pattern is not None:
        require_pattern(pattern)
    statement = checker.check(certificate, effort)
    if pattern is not None:
        _check_subject(certificate, pattern)
    return statement


def _check_subject(certificate: Mapping[str, Any], pattern: Pattern) -> None:
    start = certificate["start"]
    stated = Pattern.from_text(f"x = 0, y = 0\n{start['rle']}").shift(start["x"], start["y"])
    if Rule(certificate["rule"]) != pattern.rule:
        difference = f"its rule is {certificate['rule']}, not {pattern.rule}"
    elif stated._tree != pattern._tree:
        difference = "its cells differ"
        here, there = pattern.bounding_box, stated.bounding_box
        if here and there and stated.shift(here[0] - there[0], here[1] - there[1])._tree == pattern._tree:
            difference = f"it has the same cells at {there[:2]}, not at {here[:2]}"
    elif start["generation"] != pattern.generation:
        difference = f"it starts at generation {start['generation']:,}, not {pattern.generation:,}"
    else:
        return
    raise checker.CertificateError(f"start: the certificate is about another pattern: {difference}")
