"""What the viewer knows and does. None of it needs a window."""
