"""A `cached_property` that takes no lock.

Python 3.11's holds one lock for all instances, so a child that is forked while another thread computes a
value would wait for ever. With this one two threads may compute the same value, which is harmless.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class cached_property(Generic[_Value]):
    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value: _Value = vars(instance).setdefault(self._compute.__name__, self._compute(instance))
        return value
