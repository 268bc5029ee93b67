"""What the command and the viewer need of the analysis besides its public names."""

# mypy: implicit-reexport
# ruff: noqa: F401

from hashlife import analysis
from hashlife._support.hooks import CancelEvent
from hashlife.analysis._objects.listing import census_of
from hashlife.analysis._objects.names import name_under
from hashlife.analysis._proof.certificate import certificate_text
from hashlife.analysis._proof.subject import check_subject
from hashlife.analysis._results.reports import (
    identity_details,
    identity_headline,
    identity_omissions,
    settlement_omissions,
)
from hashlife.analysis._results.settlement import Settlement
from hashlife.analysis._results.wording import census_in_words


def as_identity(settlement: Settlement, cancel: CancelEvent | None) -> "analysis.Identity":
    """What `identify` would give, without a second search."""
    from hashlife.analysis._results.identity import identity_of  # here, to keep start-up short

    return identity_of(settlement._outcome, cancel)
