"""`verify`, which hands a certificate to the checker."""

from collections.abc import Mapping
from typing import Any

from hashlife import Pattern, Rule
from hashlife._internal import require_pattern, tree_of
from hashlife.analysis import checker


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
    elif tree_of(stated) != tree_of(pattern):
        difference = "its cells differ"
        here, there = pattern.bounding_box, stated.bounding_box
        if (
            here
            and there
            and tree_of(stated.shift(here[0] - there[0], here[1] - there[1])) == tree_of(pattern)
        ):
            difference = f"it has the same cells at {there[:2]}, not at {here[:2]}"
    elif start["generation"] != pattern.generation:
        difference = f"it starts at generation {start['generation']:,}, not {pattern.generation:,}"
    else:
        return
    raise checker.CertificateError(f"start: the certificate is about another pattern: {difference}")
