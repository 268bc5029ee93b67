"""Keeps loading the pickles that name what has gone. The first release's hold private objects whole.

Later pickles name only public classes, and hold private objects as plain data with a version number.
"""

import sys
from collections import namedtuple
from types import ModuleType
from typing import Any

from hashlife import analysis
from hashlife._internal import unpack
from hashlife.analysis import _search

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
        self.__class__ = analysis.Settlement
        self.__setstate__((2, old))


class _Part:
    def __setstate__(self: Any, old: dict[str, Any]) -> None:
        if isinstance(place := old["_place"], _Placed):
            old["_place"] = place.cycle.stored, place.x, place.y
        self.__class__ = analysis.Part
        self.__setstate__((2, old))


def _moved(name: str) -> object:
    if name in ("Identity", "LongLivedSoup", "SearchResult", "Ship"):
        return getattr(analysis, name)
    raise AttributeError(name)


_CLASSES_BY_MODULE: dict[str, dict[str, type]] = {
    "_settlement": {"Settlement": _Settlement, "Part": _Part},
    "_prover": {"Proof": _Proof},
    "_parts": {"Placed": _Placed},
    "_cycles": {"Cycle": _Cycle},
    "_identity": {},
}

vars(_search).update(__getattr__=_moved)
for _module, _classes in _CLASSES_BY_MODULE.items():
    _name = f"hashlife.analysis.{_module}"
    vars(sys.modules.setdefault(_name, ModuleType(_name))).update(_classes, __getattr__=_moved)
