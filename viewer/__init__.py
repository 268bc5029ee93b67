"""The window, pictures and plots. Only the window needs a display."""

from hashlife._support.pickling import publish as _publish
from hashlife.viewer._errors import NoDisplayError
from hashlife.viewer._pictures.public import plot, render
from hashlife.viewer._view import gallery, view

__all__ = ["NoDisplayError", "gallery", "plot", "render", "view"]

_publish(__name__, NoDisplayError)
