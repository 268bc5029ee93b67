"""Finds the proof that a pattern settles. docs/architecture.md gives the method."""
