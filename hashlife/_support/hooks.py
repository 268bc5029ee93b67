"""How a caller watches and stops long work."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

Progress: TypeAlias = Callable[[float], object]


class CancelEvent(Protocol):
    """Such as a `threading.Event`."""

    def is_set(self) -> bool: ...
