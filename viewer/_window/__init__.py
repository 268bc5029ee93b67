"""The pyglet window."""

import pyglet

pyglet.options.shadow_window = False  # or, with no display, the import of pyglet.window raises
pyglet.options.debug_gl = False  # it doubles the calls, and each gives the GIL to the prover
pyglet.options.dpi_scaling = "scaled"  # the size is asked for in points, and all else is in pixels
