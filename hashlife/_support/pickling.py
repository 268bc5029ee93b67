"""Pickles that outlast any move of the code: they name only public classes, and hold plain data."""

from typing import TypeVar

PICKLE_VERSION = 3
_Data = TypeVar("_Data")


def publish(package: str, *classes: type) -> None:
    """Makes pickles, and tracebacks, name these classes by the package that offers them."""
    for each in classes:
        each.__module__ = package


def pickled_data(state: tuple[int, _Data]) -> _Data:
    if state[0] > PICKLE_VERSION:
        raise ValueError(f"this pickle has format version {state[0]}; upgrade hashlife to load it")
    return state[1]
