"""Whether a certificate is about a given pattern. This uses the package's readers, and neither checker."""

from collections.abc import Mapping
from typing import Any

from hashlife import Pattern, Rule
from hashlife._internal import for_proving, unrolled


def check_subject(certificate: Mapping[str, Any], pattern: Pattern) -> None:
    """Raises CertificateError unless a verified certificate starts from this pattern."""
    pattern, start = for_proving(pattern), certificate["start"]
    stated = _start_cells(certificate).shift(start["x"], start["y"])
    if Rule(certificate["rule"]) != pattern.rule:
        difference = f"its rule is {certificate['rule']}, not {pattern.rule}"
    elif stated != (cells := unrolled(pattern, 0).replace(rule=stated.rule)):
        difference = "its cells differ"
        here, there = pattern.bounding_box, stated.bounding_box
        if here and there and stated.shift(here[0] - there[0], here[1] - there[1]) == cells:
            difference = f"it has the same cells at {there[:2]}, not at {here[:2]}"
    elif start["generation"] != pattern.generation:
        difference = f"it starts at generation {start['generation']:,}, not {pattern.generation:,}"
    else:
        return
    from hashlife.analysis.checker import CertificateError  # here, to keep start-up short

    raise CertificateError(f"start: the certificate is about another pattern: {difference}")


def _start_cells(certificate: Mapping[str, Any]) -> Pattern:
    """The start of a verified certificate, with the top-left corner of its rle or square at (0, 0)."""
    start = certificate["start"]
    if not start.get("square"):
        return Pattern.from_text(f"x = 0, y = 0\n{start.get('rle', '!')}")
    # A macrocell file lists only the squares that its last one uses, so those are numbered afresh.
    squares, used = certificate["squares"], {0, start["square"]}
    for number in range(start["square"], 0, -1):
        if number in used and isinstance(squares[number - 1], list):
            used.update(squares[number - 1][1:])
    renumbered = {old: new for new, old in enumerate(sorted(used))}
    lines, level = ["[M2]"], 3
    for number in sorted(used - {0}):
        if isinstance(square := squares[number - 1], str):
            lines.append(square.removesuffix("$") + "$")
        else:
            level = square[0]
            lines.append(" ".join(map(str, [level, *(renumbered[quarter] for quarter in square[1:])])))
    half = 1 << level - 1
    return Pattern.from_text("\n".join(lines)).shift(half, half - 1)
