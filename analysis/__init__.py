"""Proves when a pattern settles, checks such proofs, and says what patterns are."""

import importlib as _importlib
import typing as _typing

from hashlife._support.pickling import publish as _publish
from hashlife.analysis import _released_pickles  # noqa: F401
from hashlife.analysis._objects.listing import Object, Ship, objects
from hashlife.analysis._objects.names import object_name
from hashlife.analysis._objects.rewinding import rewind
from hashlife.analysis._proof.verifying import verify
from hashlife.analysis._results.growth import Growth
from hashlife.analysis._results.identity import Identity, identify
from hashlife.analysis._results.settlement import Part, Settlement, settle
from hashlife.analysis._results.settling_many import settle_many
from hashlife.analysis._search.result import LongLivedSoup, SearchResult
from hashlife.analysis._search.searching import search
from hashlife.analysis.checker import CertificateError, CertificateTooCostly, Statement

if _typing.TYPE_CHECKING:
    from hashlife.analysis._reactions.conduits import conduit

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

_publish(__name__, Growth, Identity, LongLivedSoup, Object, Part, SearchResult, Settlement, Ship)


def __getattr__(name: str) -> _typing.Any:
    """`conduit` is imported when it is asked for, to keep start-up short. Pickles ask for its two classes."""
    if name not in ("conduit", "Datasheet", "Output"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_importlib.import_module(f"{__name__}._reactions.conduits"), name)
