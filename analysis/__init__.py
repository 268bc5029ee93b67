"""Proves when a pattern settles, checks such proofs, and says what patterns are."""

from hashlife.analysis._certificate import verify
from hashlife.analysis._identity import Identity, identify
from hashlife.analysis._names import object_name
from hashlife.analysis._search import LongLivedSoup, SearchResult, search
from hashlife.analysis._settlement import Part, Settlement, Ship, settle
from hashlife.analysis.checker import CertificateError, CertificateTooCostly, Statement

__all__ = [
    "CertificateError",
    "CertificateTooCostly",
    "Identity",
    "LongLivedSoup",
    "Part",
    "SearchResult",
    "Settlement",
    "Ship",
    "Statement",
    "identify",
    "object_name",
    "search",
    "settle",
    "verify",
]
