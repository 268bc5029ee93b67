"""What the command and the viewer need of the analysis besides its public names."""

from hashlife.analysis._census.names import name_under
from hashlife.analysis._checking_cost import effort_to_verify
from hashlife.analysis._dissecting import census_of
from hashlife.analysis._identify.wording import census as census_in_words
from hashlife.analysis._identify.wording import details as identity_details
from hashlife.analysis._identify.wording import headline as identity_headline
from hashlife.analysis._identify.wording import omissions as identity_omissions
from hashlife.analysis._proof.certificate import certificate_text
from hashlife.analysis._synthesis import Reaction, reactions_in

__all__ = [
    "Reaction",
    "census_in_words",
    "census_of",
    "certificate_text",
    "effort_to_verify",
    "identity_details",
    "identity_headline",
    "identity_omissions",
    "name_under",
    "reactions_in",
]
