"""What the command and the viewer need of the analysis besides its public names."""

from hashlife.analysis._census.names import name_under
from hashlife.analysis._proof.certificate import certificate_text

__all__ = ["certificate_text", "name_under"]
