"""The two ways to open a window. pyglet is imported only when one is called."""

from __future__ import annotations

import os
from typing import Literal

from hashlife import Pattern, load
from hashlife.viewer._palette import PALETTES

Theme = Literal["dark", "light"]


def view(
    pattern: Pattern | str | os.PathLike[str] | None = None,
    *,
    theme: Theme | None = None,
    reduced_motion: bool = False,
    size: tuple[int, int] | None = None,
    fullscreen: bool = False,
    seed: str | None = None,
) -> Pattern:
    """Shows a pattern, or else the R-pentomino, until the window is closed. Returns the board then on show.

    With no theme it follows the system's. `seed` fixes the random soups. Raises `NoDisplayError`.
    """
    from hashlife.viewer._window import app

    if not isinstance(pattern, Pattern):
        pattern = load("r-pentomino" if pattern is None else pattern)
    return app.run_board(app.open_window(size, _checked(theme), fullscreen), pattern, reduced_motion, seed)


def gallery(
    *,
    theme: Theme | None = None,
    reduced_motion: bool = False,
    size: tuple[int, int] | None = None,
    fullscreen: bool = False,
    seed: str | None = None,
) -> None:
    """Plays one soup after another until the window is closed. A seed repeats the sequence."""
    from hashlife.viewer._window import app

    app.run_gallery(app.open_window(size, _checked(theme), fullscreen), reduced_motion, seed)


def _checked(theme: str | None) -> str | None:
    if theme is not None and theme not in PALETTES:
        raise ValueError(f"the theme is 'dark' or 'light', not {theme!r}")
    return theme
