"""Lets a program tidy up when it is interrupted or killed, or its terminal closes."""

import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_STOPPING_SIGNALS = [signal.SIGINT, *ENDING_SIGNALS]


@contextmanager
def on_termination(
    handler: Callable[[int], object], numbers: Iterable[int] = ENDING_SIGNALS
) -> Iterator[None]:
    with ExitStack() as stack:
        for number in numbers if threading.current_thread() is threading.main_thread() else []:
            if signal.getsignal(number) not in (signal.SIG_IGN, None):  # nohup is to be obeyed
                usual = signal.signal(number, lambda received, _: handler(received))
                stack.callback(signal.signal, number, usual)
        yield


@contextmanager
def signals_held() -> Iterator[None]:
    """Puts off Ctrl-C and the like until the block ends, and in a new process until `let_signals_in`.

    Python drops an exception that is raised during a fork, and prints one that is raised as it starts up.
    """
    arrived: list[int] = []
    try:
        # The mask is what a new process inherits. The handler is for signals that reach another thread.
        with on_termination(arrived.append, _STOPPING_SIGNALS), ExitStack() as stack:
            if sys.platform != "win32":
                usual = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPPING_SIGNALS)
                stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
            yield
    finally:
        for number in arrived:
            signal.raise_signal(number)


def let_signals_in() -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPPING_SIGNALS)
