"""Load a Game of Life pattern and jump to any generation. `hashlife.analysis` proves when it settles."""

from hashlife._support import exhaustion as _exhaustion

try:
    from hashlife._errors import Cancelled, PatternError, PatternWarning
    from hashlife._load import load
    from hashlife._memory import memory_limit, set_memory_limit
    from hashlife._pattern import Pattern
    from hashlife._rule import Rule
    from hashlife._support.pickling import publish as _publish
    from hashlife._threads import set_threads

    _publish(__name__, Cancelled, Pattern, PatternError, PatternWarning, Rule)
    set_memory_limit(None)
except Exception as error:
    # The command cannot catch this itself, since Python imports this package before any of the command.
    if _exhaustion.is_out_of_memory(error) and _exhaustion.is_the_command():
        raise _exhaustion.refusal() from None
    if isinstance(error, ImportError) and (error.name or "").startswith(
        ("hashlife._engine", "hashlife._formats")
    ):
        raise ImportError(
            f"hashlife's compiled engine is missing from {__path__[0]}. If that is the source folder, start "
            "Python in another folder (or with -P), or build in place with 'pip install -e .'."
        ) from error
    raise

__all__ = [
    "Cancelled",
    "Pattern",
    "PatternError",
    "PatternWarning",
    "Rule",
    "load",
    "memory_limit",
    "set_memory_limit",
    "set_threads",
]
