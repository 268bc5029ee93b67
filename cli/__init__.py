"""The `hashlife` command. Each subcommand is the `command` of the private module of its name."""

import sys
from collections.abc import Sequence
from typing import NoReturn

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    try:
        from hashlife.cli._main import exit_status

        sys.exit(exit_status(list(sys.argv[1:] if arguments is None else arguments)))
    except KeyboardInterrupt:  # while starting, or while reporting another
        sys.exit(130)
