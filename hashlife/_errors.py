"""What the package raises and warns with."""


class PatternError(ValueError):
    """A pattern, rule or number is malformed, unsupported or past a limit."""


class PatternWarning(UserWarning):
    """A file was read or written, but something about it is doubtful or was left out."""


class Cancelled(Exception):
    """The caller's `cancel` event ended the work. Every pattern is still valid."""


def explain(error: BaseException) -> str:
    """The cause, for a user."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or ("out of memory" if isinstance(error, MemoryError) else type(error).__name__)
