"""The `hashlife` command. Each subcommand is the `command` of the private module of its name."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from hashlife._support.exhaustion import is_out_of_memory, refusal

__all__ = ["main"]

_CRASHED = 70  # Python's own status for an uncaught exception, 1, would mean "not proved"


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # numpy would reserve memory on every core for linear algebra, which nothing here does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # or Python would spend a tenth of a short command on its last collections
    try:
        from hashlife.cli._main import exit_status

        sys.exit(exit_status(list(sys.argv[1:] if arguments is None else arguments)))
    except KeyboardInterrupt:  # while starting, or while reporting another
        sys.exit(130)
    except Exception as error:
        if is_out_of_memory(error):
            raise refusal() from None
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(_CRASHED)
