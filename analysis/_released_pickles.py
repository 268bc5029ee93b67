"""Keeps loading the pickles that name what has gone. The first release's hold private objects whole.

Later pickles name only public classes, and hold private objects as plain data with a version number.
"""

import sys
from collections import namedtuple
from types import ModuleType
from typing import Any

from hashlife._internal import unpack
from hashlife.analysis import checker
from hashlife.analysis._objects.listing import Ship
from hashlife.analysis._results.identity import Identity
from hashlife.analysis._results.settlement import Part, Settlement
from hashlife.analysis._search.result import LongLivedSoup, SearchResult

_Proof = namedtuple("_Proof", "settles separated parts split_at")
_Placed = namedtuple("_Placed", "cycle x y")


class _Cycle:
    def __setstate__(self, old: dict[str, Any]) -> None:
        self.stored = tuple(unpack(old["shape"])), old["rule"], old["period"], old["dx"], old["dy"]


class _Settlement:
    def __setstate__(self: Any, old: dict[str, Any]) -> None:
        if proof := old["_proof"]:
            parts = [(cycle.stored, x, y) for cycle, x, y in proof.parts]
            old["_proof"] = proof.settles, proof.separated, parts, proof.split_at
        self.__class__ = Settlement
        self.__setstate__((2, old))


class _Part:
    def __setstate__(self: Any, old: dict[str, Any]) -> None:
        if isinstance(place := old["_place"], _Placed):
            old["_place"] = place.cycle.stored, place.x, place.y
        self.__class__ = Part
        self.__setstate__((2, old))


_CLASSES_BY_MODULE: dict[str, dict[str, type]] = {
    "_settlement": {"Settlement": _Settlement, "Part": _Part, "Ship": Ship},
    "_prover": {"Proof": _Proof},
    "_parts": {"Placed": _Placed},
    "_cycles": {"Cycle": _Cycle},
    "_identity": {"Identity": Identity},
    "_search": {"SearchResult": SearchResult, "LongLivedSoup": LongLivedSoup},
    "checker": {"Growth": checker.GrowthLaw},
}

for _module, _classes in _CLASSES_BY_MODULE.items():
    _name = f"hashlife.analysis.{_module}"
    vars(sys.modules.setdefault(_name, ModuleType(_name))).update(_classes)
