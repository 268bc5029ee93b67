"""Sentences that both the window and the pictures use."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hashlife.analysis import Settlement


def remains_of(settlement: Settlement) -> str:
    """What is left. It says "spaceship", since a census beside it may list the still life called a ship."""
    ships = settlement.ships or ()
    if len(ships) == 1 and not settlement.ash:
        return f"a spaceship of period {ships[0].period:,}, flying {ships[0].heading} at {ships[0].speed}"
    return (settlement.remains or "").replace(" ship", " spaceship")


def kind_of(apgcode: str) -> str:
    """What an apgcode's prefix says that its object is."""
    kind, number = apgcode.removeprefix("ov_").removeprefix("x")[0], re.findall("[0-9]+", apgcode)[0]
    return {"s": "still life", "p": f"period {number}", "q": "spaceship"}.get(kind, "")
