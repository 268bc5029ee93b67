"""Load a Game of Life pattern and jump to any generation. `hashlife.analysis` proves when it settles."""

try:
    from hashlife._engine import store as _store  # noqa: F401
except ImportError as error:
    raise ImportError(
        f"hashlife's compiled engine is missing from {__path__[0]}. If that is the source folder, start "
        "Python in another folder (or with -P), or build in place with 'pip install -e .'."
    ) from error

from hashlife._errors import Cancelled, PatternError, PatternWarning
from hashlife._load import load
from hashlife._memory import memory_limit, set_memory_limit
from hashlife._pattern import Pattern
from hashlife._rule import Rule
from hashlife._support.pickling import publish as _publish

__all__ = [
    "Cancelled",
    "Pattern",
    "PatternError",
    "PatternWarning",
    "Rule",
    "load",
    "memory_limit",
    "set_memory_limit",
]

_publish(__name__, Cancelled, Pattern, PatternError, PatternWarning, Rule)
set_memory_limit(None)
