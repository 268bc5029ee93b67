"""Proves when a pattern settles, checks such proofs, and says what patterns are."""

import importlib as _importlib
import typing as _typing

from hashlife.analysis import _released_pickles  # noqa: F401

if _typing.TYPE_CHECKING:
    from hashlife.analysis._objects.listing import Object, Ship, objects
    from hashlife.analysis._objects.names import object_name
    from hashlife.analysis._objects.rewinding import rewind
    from hashlife.analysis._proof.verifying import verify
    from hashlife.analysis._reactions.conduits import conduit
    from hashlife.analysis._results.growth import Growth
    from hashlife.analysis._results.identity import Identity, identify
    from hashlife.analysis._results.settlement import Part, Settlement, settle
    from hashlife.analysis._results.settling_many import settle_many
    from hashlife.analysis._search.result import LongLivedSoup, SearchResult
    from hashlife.analysis._search.searching import search
    from hashlife.analysis.checker import CertificateError, CertificateTooCostly, Statement

__all__ = [
    "CertificateError",
    "CertificateTooCostly",
    "Growth",
    "Identity",
    "LongLivedSoup",
    "Object",
    "Part",
    "SearchResult",
    "Settlement",
    "Ship",
    "Statement",
    "conduit",
    "identify",
    "object_name",
    "objects",
    "rewind",
    "search",
    "settle",
    "settle_many",
    "verify",
]

# Each name is imported when it is first asked for, to keep start-up short. Pickles ask for their classes too.
_HOMES = {
    "_objects.listing": ("Object", "Ship", "objects"),
    "_objects.names": ("object_name",),
    "_objects.rewinding": ("rewind",),
    "_proof.verifying": ("verify",),
    "_reactions.conduits": ("Datasheet", "Output", "conduit"),
    "_results.growth": ("Growth",),
    "_results.identity": ("Identity", "identify"),
    "_results.settlement": ("Part", "Settlement", "settle"),
    "_results.settling_many": ("settle_many",),
    "_search.result": ("LongLivedSoup", "SearchResult"),
    "_search.searching": ("search",),
    "checker": ("CertificateError", "CertificateTooCostly", "Statement"),
}

if not _typing.TYPE_CHECKING:  # which would take any misspelt name for one of these

    def __getattr__(name: str) -> object:
        if name == "checker":
            return _importlib.import_module(f"{__name__}.checker")
        for home, names in _HOMES.items():
            if name in names:
                return globals().setdefault(
                    name, getattr(_importlib.import_module(f"{__name__}.{home}"), name)
                )
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
