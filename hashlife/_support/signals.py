"""Lets a program tidy up when it is killed or its terminal closes."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def on_termination(handler: Callable[[int], object]) -> Iterator[None]:
    with ExitStack() as stack:
        for number in ENDING_SIGNALS if threading.current_thread() is threading.main_thread() else []:
            if signal.getsignal(number) not in (signal.SIG_IGN, None):  # nohup is to be obeyed
                usual = signal.signal(number, lambda received, _: handler(received))
                stack.callback(signal.signal, number, usual)
        yield
