"""The compiled loops. docs/architecture.md says how they fit together."""
