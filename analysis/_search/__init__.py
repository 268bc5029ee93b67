"""Proves many starts: their sources, their tally and its checkpoint, and the report."""
