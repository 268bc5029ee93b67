"""What the command and the viewer need of reactions and active objects, apart to keep start-up short."""

# mypy: implicit-reexport
# ruff: noqa: F401

from hashlife.analysis._objects.active import active_in_words
from hashlife.analysis._reactions.conduits import Datasheet, conduit, datasheet_details, datasheet_headline
from hashlife.analysis._reactions.synthesis import Reaction, Sheet, reactions_in
