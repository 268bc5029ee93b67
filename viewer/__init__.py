"""The window, pictures and plots. Only the window needs a display."""

from hashlife.viewer._pictures.public import plot, render

__all__ = ["plot", "render"]
