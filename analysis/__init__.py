"""Proves when a pattern settles, checks such proofs, and says what patterns are."""

from hashlife._support.pickling import publish as _publish
from hashlife.analysis import _released_pickles  # noqa: F401
from hashlife.analysis._census.names import object_name
from hashlife.analysis._census.ships import Ship
from hashlife.analysis._dissecting import Object, objects
from hashlife.analysis._identify.growth import Growth
from hashlife.analysis._identifying import Identity, identify
from hashlife.analysis._rewinding import rewind
from hashlife.analysis._search.result import LongLivedSoup, SearchResult
from hashlife.analysis._searching import search
from hashlife.analysis._settling import Part, Settlement, settle
from hashlife.analysis._settling_many import settle_many
from hashlife.analysis._verifying import verify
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
