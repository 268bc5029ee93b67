"""What the command and the viewer need of the analysis besides its public names."""

from hashlife.analysis._census.names import name_under
from hashlife.analysis._checking_cost import effort_to_verify
from hashlife.analysis._proof.certificate import certificate_text

__all__ = ["certificate_text", "effort_to_verify", "name_under"]
