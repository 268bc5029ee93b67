"""Proves many soups: their tally, its checkpoint, and Dask clusters."""
