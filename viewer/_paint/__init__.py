"""Turns a session into a frame: a texture of cells and a list of tinted masks. None of it needs a window."""
