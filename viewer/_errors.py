"""What the viewer raises."""


class NoDisplayError(OSError):
    """No window can be opened: there is no display, or it has no OpenGL 3.3."""
