"""The two ways to open a window. pyglet is imported only when one is called."""

import os
from typing import Literal

from hashlife import Pattern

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
    return view_under_rule(pattern, None, theme, reduced_motion, size, fullscreen, seed, present)


def view_under_rule(
    source: Pattern | str | os.PathLike[str] | None,
    rule: str | None,
    theme: Theme | None,
    reduced_motion: bool,
    size: tuple[int, int] | None,
    fullscreen: bool,
    seed: str | None,
    present: bool,
) -> Pattern:
    """As `view`, with a rule in place of a file's own."""
    from hashlife.viewer._model.document import Document, open_document
    from hashlife.viewer._window import app

    source = "r-pentomino" if source is None else source
    document = Document(source) if isinstance(source, Pattern) else open_document(source, rule)
    return app.run_board(app.open_window(size, theme, fullscreen), document, reduced_motion, seed, present)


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
