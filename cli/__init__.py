"""The `hashlife` command. Each subcommand is the `command` of the private module of its name."""

from hashlife.cli._main import main

__all__ = ["main"]
