"""The proof that a pattern grows steadily. docs/growth.md defines the terms and gives the argument."""
