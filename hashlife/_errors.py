"""What the package raises and warns with."""


class PatternError(ValueError):
    """A pattern, rule or number is malformed, unsupported or past a limit."""


class PatternWarning(UserWarning):
    """A file was read or written, but something about it is doubtful or was left out."""


class Cancelled(Exception):
    """The caller's `cancel` event ended the work. Every pattern is still valid."""
