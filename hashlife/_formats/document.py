"""All that a pattern file can hold."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from hashlife._engine.store import Tree
from hashlife._rule import Rule

Write: TypeAlias = Callable[[bytes], object]
Credits: TypeAlias = tuple[str, tuple[str, ...]]  # a name, and comments


class Author(str):
    """A comment that credits the pattern's author: `#O` in RLE and macrocell, and `!Author:` in plaintext."""

    __slots__ = ()


class Document(NamedTuple):
    tree: Tree
    rule: Rule
    generation: int
    name: str
    comments: tuple[str, ...]
    former_credits: Credits | None = None  # the file's own, which are set aside if its rule is replaced
