"""What the command needs of the search. It is apart from _internal so that other commands start sooner."""

from hashlife.analysis._search.box import Seeds
from hashlife.analysis._search.listing import Listing
from hashlife.analysis._search.report import report
from hashlife.analysis._search.rows import RowFile
from hashlife.analysis._search.running import Search
from hashlife.analysis._search.sources import Soups, Source
from hashlife.analysis._search.targets import Collisions
from hashlife.analysis._search.wishes import Wish

__all__ = ["Collisions", "Listing", "RowFile", "Search", "Seeds", "Soups", "Source", "Wish", "report"]
