"""Splits parts into objects, and gives their apgcodes, names and speeds."""
