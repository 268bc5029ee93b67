"""`verify`, which hands a certificate to the checker."""

import gc
from collections.abc import Callable, Mapping
from typing import Any

from hashlife import Pattern
from hashlife._internal import for_proving
from hashlife.analysis import checker
from hashlife.analysis._proof.subject import check_subject


def verify(
    certificate: Mapping[str, Any],
    pattern: Pattern | None = None,
    *,
    effort: float = 1,
    progress: Callable[[str, float], object] | None = None,
) -> checker.Statement | checker.GrowthLaw:
    """Returns the statement that a certificate proves, or raises CertificateError naming the failed step.

    Given a pattern, it also checks that the start has that pattern's cells, place, rule and generation.
    That comparison uses the package's own readers, so it lies outside the checker.
    `progress` is told, now and then, the step in hand and the share of the allowed work that is spent.
    """
    if pattern is not None:
        pattern = for_proving(pattern)
    collecting = gc.isenabled()
    gc.disable()  # the checker's squares form no cycles, and looking for some would take a sixth of the time
    try:
        statement = checker.check(certificate, effort, progress=progress)
    finally:
        if collecting:
            gc.enable()
    if pattern is not None:
        check_subject(certificate, pattern)
    return statement
