"""Proves many starts: their sources, their tally and its checkpoint, the report, and Dask clusters."""
