"""The two ways to open a window. pyglet is imported only when one is called."""

import os
from typing import Literal

from hashlife import Pattern, load

Theme = Literal["dark", "light"]


def view(
    pattern: Pattern | str | os.PathLike[str] | None = None,
    *,
    theme: Theme | None = None,
    reduced_motion: bool = False,
    size: tuple[int, int] | None = None,
    fullscreen: bool = False,
    seed: str | None = None,
    present: bool = False,
) -> Pattern:
    """Shows a pattern, or else the R-pentomino, until the window is closed. Returns the board then on show.

    With no theme it follows the system's. `seed` fixes the random soups. `present` suits a projector, and
    hides what is proved until it is asked for. Raises `NoDisplayError`.
    """
    from hashlife.viewer._window import app

    if not isinstance(pattern, Pattern):
        pattern = load("r-pentomino" if pattern is None else pattern)
    return app.run_board(app.open_window(size, theme, fullscreen), pattern, reduced_motion, seed, present)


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

    app.run_gallery(app.open_window(size, theme, fullscreen), reduced_motion, seed)
