"""Tells when the process has run out of memory, even before the rest of the package can be imported."""

import errno
import os
import sys

_TOO_LITTLE = "out of memory: the system allows this process too little (see ulimit -v)"
_LITTLE_ROOM = 16 << 20
# Importing a compiled module, and starting a thread, say so only in words.
_SYMPTOMS = (
    "failed to map segment",
    "cannot map zero-fill pages",
    "allocate memory",
    "can't start new thread",
)


def is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno == errno.ENOMEM
    if isinstance(error, (ImportError, RuntimeError)):
        return any(symptom in str(error) for symptom in _SYMPTOMS)
    if isinstance(error, SystemError):  # CPython sometimes loses its MemoryError
        try:
            require_room(_LITTLE_ROOM)
        except (MemoryError, ImportError):
            return True
    return isinstance(error, MemoryError)


def require_room(size: int) -> None:
    """Raises MemoryError unless so many bytes can be mapped. It goes before code that would fail worse."""
    import mmap

    try:
        mmap.mmap(-1, size).close()
    except OSError:
        raise MemoryError(_TOO_LITTLE) from None


def is_the_command() -> bool:
    """Whether this process is `hashlife ...` or `python -m hashlife ...`, and not someone's own program."""
    program = sys.orig_argv[-len(sys.argv) :][:1]
    return [os.path.splitext(os.path.basename(path))[0] for path in program] == ["hashlife"]


def refusal() -> SystemExit:
    """Tells the command's user, and gives the exit. Python's own status, 1, would mean "not proved"."""
    os.write(2, f"hashlife: error: {_TOO_LITTLE}\n".encode())
    return SystemExit(2)
