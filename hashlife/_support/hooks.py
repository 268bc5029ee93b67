"""How a caller watches and stops long work."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

Progress: TypeAlias = Callable[[float], object]


class CancelEvent(Protocol):
    """A flag that asks for work to stop, such as a `threading.Event`."""

    def is_set(self) -> bool: ...
