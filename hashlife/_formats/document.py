"""All that a pattern file can hold."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from hashlife._engine import algebra
from hashlife._engine.store import Tree
from hashlife._marks import Marks, marked_rule, union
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
    marks: Marks | None = None

    @property
    def layers(self) -> list[tuple[int, Tree]]:
        """Each state from 1 that has cells, with them. The marks must not be lost."""
        states = self.marks.states() if self.marks else ()
        plain = algebra.combine(self.tree, "-", union(*states))
        return [(state, cells) for state, cells in enumerate((Tree(), plain, *states[2:])) if cells]

    @property
    def footprint(self) -> Tree:
        """The cells in any state but 0."""
        return union(self.tree, *self.marks.states()) if self.marks else self.tree

    @property
    def stated_rule(self) -> str:
        return marked_rule(self.rule, len(self.marks.states())) if self.marks else str(self.rule)
