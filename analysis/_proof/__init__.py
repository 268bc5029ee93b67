"""Finds what becomes of a pattern, and writes the certificate. docs/architecture.md gives the method."""
