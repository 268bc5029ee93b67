"""The Pattern value."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable, Mapping
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Literal

from hashlife import _cells, _finding, _formats, _grids, _orientations, _stepping
from hashlife._cells import Box, Cell, population_of
from hashlife._components import MOST_CELLS_SPLIT, components_of
from hashlife._engine import algebra, flatten, jump, measure
from hashlife._engine.jump import Allowance
from hashlife._engine.store import Tree
from hashlife._envelope import envelope_of
from hashlife._errors import PatternError
from hashlife._formats.warning import warn
from hashlife._marks import (
    BLANK,
    RUNNING_DROPS,
    Marks,
    check_walls,
    check_within_grid,
    marks_from,
    marks_named_by,
)
from hashlife._rule import Grid, Rule
from hashlife._soups import numbered_soup_size, numbered_soups, random_soup, symmetry_called
from hashlife._support.hooks import CancelEvent, Progress
from hashlife._support.pickling import PICKLE_VERSION, pickled_data
from hashlife._threads import default_threads_unless_set

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_MAX_ARRAY_CELLS = 4 * 10**9
_MAX_POPULATIONS = 10**8
_LARGEST_PRINTED = 100


class Pattern:
    """An immutable set of live cells, with a rule and a generation. x grows to the right and y downwards.

    Two patterns are equal if they have the same cells, in the same place, under the same rule.
    """

    __slots__ = (
        "_comments",
        "_former_credits",
        "_generation",
        "_marks",
        "_name",
        "_population",
        "_rule",
        "_tree",
    )
    _comments: tuple[str, ...]
    _former_credits: _formats.Credits | None
    _generation: int
    _marks: Marks | None
    _name: str
    _population: int | None
    _rule: Rule
    _tree: Tree

    def __new__(cls, cells: Iterable[Cell] = (), rule: str | Rule = "B3/S23") -> Pattern:
        return cls._of(_cells.tree_of_cells(cells), Rule(rule))._within_grid()

    @classmethod
    def _of(
        cls,
        tree: Tree,
        rule: Rule,
        generation: int = 0,
        name: str = "",
        comments: tuple[str, ...] = (),
        former_credits: _formats.Credits | None = None,
        marks: Marks | None = None,
    ) -> Pattern:
        pattern = object.__new__(cls)
        pattern._tree, pattern._rule, pattern._generation = tree, rule, generation
        pattern._name, pattern._comments, pattern._population = name, comments, None
        pattern._former_credits, pattern._marks = former_credits, marks
        return pattern

    def _with(self, tree: Tree, rule: Rule | None = None) -> Pattern:
        return self._of(tree, rule or self._rule, self._generation, self._name, self._comments)

    def _marked(self, marks: Marks | None) -> Pattern:
        details = self._rule, self._generation, self._name, self._comments, self._former_credits
        return self if marks is self._marks else self._of(self._tree, *details, marks)

    def _moved(self, move: Callable[[Tree], Tree], rule: Rule | None = None) -> Pattern:
        return self._with(move(self._tree), rule)._marked(self._marks and self._marks.moved(move))

    def _edited(self, tree: Tree) -> Pattern:
        """Other cells, which the name and the comments do not describe. They have no marks yet."""
        return self._marked(None) if tree == self._tree else self._piece(tree)

    def _redrawn(
        self, tree: Tree, operation: Literal["|", "-"] = "|", others: Marks | None = None
    ) -> Pattern:
        """Other cells under the same marks, with or without some others."""
        if self._marks is None and (others is None or operation == "-"):
            return self._edited(tree)
        return self._edited(tree)._marked((self._marks or BLANK).merged(operation, others or BLANK, tree))

    def _within_grid(self) -> Pattern:
        if self._rule.grid and (outside := self.population - self.population_in(*self._rule.grid.box)):
            raise PatternError(f"cells lie outside the grid of {self._rule}: {outside:,} of them")
        return self

    # Making and keeping patterns

    @classmethod
    def from_text(cls, text: str | bytes, rule: str | Rule | None = None) -> Pattern:
        """Reads the content of a pattern file, or an apgcode. It never touches the disk."""
        return cls._of(*_formats.read(text, rule))

    @classmethod
    def from_array(cls, cells: ArrayLike, x: int = 0, y: int = 0, rule: str | Rule = "B3/S23") -> Pattern:
        """The non-zero entries of `cells[row][column]`, with the first entry at (x, y)."""
        tree = algebra.shift(_cells.tree_of_array(cells), operator.index(x), operator.index(y))
        return cls._of(tree, Rule(rule))._within_grid()

    @classmethod
    def soup(
        cls,
        width: int = 16,
        height: int = 16,
        density: float = 0.5,
        seed: str = "",
        rule: str | Rule = "B3/S23",
    ) -> Pattern:
        """A random rectangle that the seed fixes, with its corner at the origin, or centred on a grid."""
        tree = random_soup(operator.index(width), operator.index(height), density, seed)
        return cls._soup(tree, width, height, Rule(rule))

    @classmethod
    def numbered_soup(
        cls, seed: str, number: int, rule: str | Rule = "B3/S23", symmetry: str = "C1"
    ) -> Pattern:
        """The soup that Catagolue and `search` give this seed, number and symmetry. C1 is 16×16."""
        if operator.index(number) < 0:
            raise PatternError(f"soups are numbered from 0, not {number}")
        rule = Rule(rule)
        symmetry = symmetry_called(symmetry, rule)
        tree = flatten.tree_of(*numbered_soups(rule, seed, [number], symmetry))
        return cls._soup(tree, *numbered_soup_size(symmetry), rule)

    @classmethod
    def _soup(cls, tree: Tree, width: int, height: int, rule: Rule) -> Pattern:
        if rule.grid is None:
            return cls._of(tree, rule)
        if width > rule.grid.width or height > rule.grid.height:
            raise PatternError(f"a {width}×{height} soup does not fit the grid of {rule}")
        return cls._of(algebra.shift(tree, -(width // 2), -(height // 2)), rule)

    def replace(
        self,
        *,
        rule: str | Rule | None = None,
        generation: int | None = None,
        name: str | None = None,
        comments: Iterable[str] | None = None,
        marks: Mapping[int, Pattern] | EllipsisType | None = ...,
    ) -> Pattern:
        """The same cells with other details.

        Another rule drops the name, the comments and the marks, but one that ends in History keeps or starts
        marks. `marks` is None, or as the property gives them. A mark is made to suit its cell, so state 4 on
        a live cell becomes state 3.
        """
        if generation is not None and operator.index(generation) < 0:
            raise PatternError(f"a generation cannot be negative: {generation}")
        named = None if rule is None else marks_named_by(rule)
        rule = self._rule if rule is None else Rule(rule)
        same_rule = rule == self._rule
        if marks is ...:
            new_marks = (self._marks if same_rule or named else None) or named
        else:
            new_marks = None if marks is None else marks_from(_trees_of(marks), self._tree)
        if comments is None:
            comments = self._comments if same_rule else ()
        if name is None:
            name = self._name if same_rule else ""
        if new_marks and (marks is not ... or rule.grid != self._rule.grid):
            check_within_grid(new_marks, rule)
        return self._of(
            self._tree,
            rule,
            self._generation if generation is None else operator.index(generation),
            name,
            (comments,) if isinstance(comments, str) else tuple(comments),
            marks=new_marks,
        )._within_grid()

    def to_text(self, format: str = "rle") -> str:
        """The content of a file in the format "rle", "plaintext", "life106" or "macrocell"."""
        return _formats.write(self._document(), format)

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Writes a file, whole or not at all. By default the name's ending gives the format."""
        _formats.save(self._document(), path, format)

    def _document(self) -> _formats.Document:
        return _formats.Document(
            self._tree, self._rule, self._generation, self._name, self._comments, None, self._marks
        )

    def __reduce__(self) -> tuple[Any, ...]:
        authors = [at for at, comment in enumerate(self._comments) if isinstance(comment, _formats.Author)]
        details = self._rule, self._generation, self._name, tuple(map(str, self._comments)), *authors
        marks = self._marks and _formats.pack_marks(self._marks)
        return Pattern, (), (PICKLE_VERSION, (_formats.pack_tree(self._tree), *details, marks))

    def __setstate__(self, state: tuple[int, tuple[Any, ...]]) -> None:
        packed, self._rule, self._generation, self._name, comments, *authors = pickled_data(state)
        marks = authors.pop() if state[0] >= 3 else None
        self._marks = marks and _formats.unpack_marks(*marks)
        self._comments = tuple(
            _formats.Author(comment) if at in authors else comment for at, comment in enumerate(comments)
        )
        self._tree, self._population = _formats.unpack_tree(packed), None
        self._former_credits = None

    # What it is

    @property
    def rule(self) -> Rule:
        return self._rule

    @property
    def generation(self) -> int:
        return self._generation

    @property
    def name(self) -> str:
        return self._name

    @property
    def comments(self) -> tuple[str, ...]:
        return self._comments

    @property
    def marks(self) -> dict[int, Pattern] | None:
        """The cells in each of LifeHistory's states from 2 to 6, or LifeSuper's to 25, or else None.

        They are worked out when first asked for. `PatternError` says if they cannot be.
        """
        if self._marks is None:
            return None
        return {state: self._piece(cells) for state, cells in enumerate(self._marks.states()) if state > 1}

    @property
    def population(self) -> int:
        if self._population is None:
            self._population = population_of(self._tree)
        return self._population

    @property
    def bounding_box(self) -> Box | None:
        """The x, y, width and height of the live cells, or None if there are no cells."""
        return measure.bounding_box(self._tree)

    @property
    def symmetry(self) -> str:
        """Catagolue's name for the rule's turns and mirror images that keep the shape, such as "D8_1"."""
        return _orientations.symmetry_of(self._unwrapped(), self._rule)

    def _unwrapped(self) -> Tree:
        return _orientations.in_one_piece(self._tree, self._rule.grid)

    def population_in(self, x: int, y: int, width: int, height: int) -> int:
        return measure.Counter(self._tree).population_in(*_rectangle(x, y, width, height))

    def cells(self) -> list[Cell]:
        """Every live (x, y), in reading order."""
        if self.population > _cells.MAX_LISTED_CELLS:
            raise PatternError("too many cells to list: the limit is 10^8, so crop the pattern first")
        return _cells.cells_of_tree(self._tree)

    def to_array(self, box: Box | None = None) -> NDArray[np.uint8]:
        """Ones and zeros, as `[row, column]`, for a box (x, y, width, height) or else the bounding box."""
        import numpy as np

        x, y, width, height = _rectangle(*(box or self.bounding_box or (0, 0, 0, 0)))
        if max(width, height, width * height) > _MAX_ARRAY_CELLS:
            raise PatternError("too large for an array: the limit is 4×10^9 cells, so give a smaller box")
        return np.frombuffer(measure.rasterise(self._tree, x, y, width, height), np.uint8).reshape(
            height, width
        )

    # Time

    def advance(
        self, generations: int = 1, *, progress: Progress | None = None, cancel: CancelEvent | None = None
    ) -> Pattern:
        """The pattern that many generations on.

        A long jump calls `progress` with the fraction done, and raises `Cancelled` once `cancel` is set.
        """
        return self._advance(_forwards(generations), cancel, progress, Allowance())

    def _advance(
        self, generations: int, cancel: CancelEvent | None, progress: Progress | None, allowance: Allowance
    ) -> Pattern:
        default_threads_unless_set()
        self._check_walls(generations, cancel)
        if self._rule.grid is None:
            circuit = _stepping.circuit_for(self._rule, self._generation)
            tree = jump.advance(self._tree, circuit, generations, cancel, progress, allowance)
        else:
            tree = _grids.advance_on_grid(
                self._tree, self._rule, self._generation, generations, cancel, progress, allowance
            )
        return self._after(generations, tree)

    def _check_walls(self, generations: int, cancel: CancelEvent | None) -> None:
        if self._marks and self._marks.walls and generations:
            check_walls(self._marked(None), self._marks.walls, generations, cancel)

    def _after(self, generations: int, tree: Tree) -> Pattern:
        later = self._of(tree, self._rule, self._generation + generations, self._name, self._comments)
        if self._marks is None or not generations:
            return later._marked(self._marks)
        if self._marks.has_further_states:
            warn(RUNNING_DROPS)
        return later._marked(self._marks.advanced(self._marked(None), later))

    def populations(self, generations: int, *, cancel: CancelEvent | None = None) -> list[int]:
        """The population now and after each of that many generations."""
        return [self.population, *advance_counting(self, generations, cancel)[0]]

    def envelope(self, generations: int, *, cancel: CancelEvent | None = None) -> Pattern:
        """Every cell that is alive now or in any of the next so many generations."""
        generations = _forwards(generations)
        self._check_walls(generations, cancel)
        return self._edited(envelope_of(self._tree, self._rule, self._generation, generations, cancel))

    # Space

    def shift(self, dx: int, dy: int) -> Pattern:
        """Moves every cell. On a torus they wrap."""
        dx, dy, grid = operator.index(dx), operator.index(dy), self._rule.grid
        if grid is None or not grid.wraps:
            moved = self._moved(lambda cells: algebra.shift(cells, dx, dy))._within_grid()
            if moved._marks:
                check_within_grid(moved._marks, self._rule)
            return moved
        return self._moved(lambda cells: _grids.wrapped_shift(cells, grid, dx, dy))

    def rotate(self, quarter_turns: int = 1) -> Pattern:
        """Turns clockwise about the cell (0, 0). A grid turns with its cells."""
        turns = operator.index(quarter_turns) % 4
        return self._reflected(swap=turns % 2 == 1, flip_x=turns in (1, 2), flip_y=turns in (2, 3))

    def flip(self, axis: Literal["x", "y"] = "x") -> Pattern:
        """Negates x (left for right) or y (top for bottom). On a grid, mirrors within the grid."""
        if axis not in ("x", "y"):
            raise ValueError(f"the axis is 'x' or 'y', not {axis!r}")
        return self._reflected(swap=False, flip_x=axis == "x", flip_y=axis == "y")

    def _reflected(self, swap: bool, flip_x: bool, flip_y: bool) -> Pattern:
        grid = self._rule.grid
        if grid and swap:
            grid = Grid(grid.height, grid.width, grid.wraps)
        # The tree mirrors about a cell's edge, as an even grid does. All else mirrors about a cell's middle.
        dx, dy = (grid.width % 2, grid.height % 2) if grid else (1, 1)
        return self._moved(
            lambda cells: algebra.shift(
                algebra.reflect(cells, swap, flip_x, flip_y), dx * flip_x, dy * flip_y
            ),
            self._rule._on(grid),
        )

    def crop(self, x: int, y: int, width: int, height: int) -> Pattern:
        """Just the cells in the rectangle, where they are."""
        box = _rectangle(x, y, width, height)
        marks = self._marks and self._marks.moved(lambda cells: algebra.crop(cells, *box))
        return self._edited(algebra.crop(self._tree, *box))._marked(marks)

    def canonical(self) -> Pattern:
        """The one pattern that stands for all this one's shifts, and the images that its rule allows."""
        tree, grid = _orientations.canonical_form(self._tree, self._rule)
        return self._with(tree, self._rule._on(grid))

    # Taking it apart

    def components(self, distance: int = 2) -> list[Pattern]:
        """The pieces, in reading order, when cells at most this far apart in both x and y are joined."""
        if operator.index(distance) < 0:
            raise PatternError(f"a distance cannot be negative: {distance}")
        require_few_enough_to_split(self)
        return list(map(self._piece, components_of(self._tree, self._rule.grid, operator.index(distance))))

    def _piece(self, tree: Tree) -> Pattern:
        return self._of(tree, self._rule, self._generation)

    def find(
        self, target: Pattern, phases: bool = True, orientations: bool = True, *, ages: int = 0
    ) -> list[Pattern]:
        """The copies of the target that no other live cell touches, where they are, in reading order.

        A target that does not repeat is also looked for in its next `ages` generations.
        """
        return [
            self._piece(_grids.folded(algebra.shift(match.image, *place), self._rule.grid))
            for place, match in Copies(self, target, phases, orientations, ages).listed()
        ]

    def substitute(
        self, old: Pattern, new: Pattern, phases: bool = True, orientations: bool = True
    ) -> Pattern:
        """Replaces each copy that `find` gives. `new` is advanced, turned and moved just as `old` was."""
        require_pattern(new)
        return Copies(self, old, phases, orientations).replaced_by(new)

    # As a set. The result has the left pattern's generation and marks.
    # The right's marks are added by | and ^, and taken away by -.

    def _combine(self, operation: Literal["|", "&", "-", "^"], other: Pattern) -> Pattern:
        if other._rule != self._rule:
            raise PatternError(f"cannot combine patterns of different rules: {self._rule} and {other._rule}")
        tree = algebra.combine(self._tree, operation, other._tree)
        return self._redrawn(
            tree, "-" if operation == "-" else "|", None if operation == "&" else other._marks
        )

    def __or__(self, other: Pattern) -> Pattern:
        return self._combine("|", other) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return self._combine("&", other) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combine("-", other) if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combine("^", other) if isinstance(other, Pattern) else NotImplemented

    def __le__(self, other: Pattern) -> bool:
        return not self._marked(None) - other if isinstance(other, Pattern) else NotImplemented

    def __lt__(self, other: Pattern) -> bool:
        return self <= other and self != other if isinstance(other, Pattern) else NotImplemented

    def __contains__(self, cell: Cell) -> bool:
        return self.population_in(*cell, 1, 1) == 1

    def __bool__(self) -> bool:
        return bool(self._tree)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self._tree == other._tree and self._rule == other._rule

    def __hash__(self) -> int:
        return hash((self._tree, self._rule))

    # Showing it

    def __repr__(self) -> str:
        name = f" {self._name!r}" if self._name else ""
        return (
            f"<Pattern{name}: population {self.population:,}, {self._rule}, generation {self._generation:,}>"
        )

    def __str__(self) -> str:
        box = self.bounding_box
        if box is None or max(box[2:]) > _LARGEST_PRINTED:
            return repr(self)
        text, width = measure.rasterise(self._tree, *box).replace(b"\0", b".").replace(b"\1", b"O"), box[2]
        return "\n".join(text[at : at + width].decode() for at in range(0, len(text), width))

    def _repr_html_(self) -> str:
        from hashlife.viewer._pictures.notebook import pattern_html

        return pattern_html(self)


def _unpickle_v1(packed: bytes, rule: Rule, generation: int, name: str, comments: tuple[str, ...]) -> Pattern:
    """Makes a pattern from the first release's pickles, which name this function."""
    return Pattern._of(_formats.unpack_tree(packed), rule, generation, name, comments)


def advance_counting(
    pattern: Pattern, generations: int, cancel: CancelEvent | None = None
) -> tuple[list[int], Pattern]:
    """The population after each of that many generations, and the pattern after the last."""
    generations = _forwards(generations)
    if generations > _MAX_POPULATIONS:
        raise PatternError("too many generations to list: the limit is 10^8 at a time")
    pattern._check_walls(generations, cancel)
    counts, tree = _stepping.advance_counting(
        pattern._tree, pattern.rule, pattern.generation, generations, cancel
    )
    return counts, pattern._after(generations, tree)


class Copies:
    """The copies of a target on a board."""

    def __init__(
        self, board: Pattern, target: Pattern, phases: bool, orientations: bool, ages: int = 0
    ) -> None:
        require_pattern(target)
        self._board = board
        self._matches = _finding.matches(
            board._tree,
            board.rule,
            board.generation,
            target._unwrapped(),
            target.generation,
            phases,
            orientations,
            operator.index(ages),
        )
        self.count = sum(match.copies for match in self._matches)
        self.can_be_listed = self.count <= _finding.MOST_COPIES_LISTED

    def listed(self) -> list[tuple[Cell, _finding.Match]]:
        """Each copy's corner, with its match, in reading order."""
        return _finding.in_reading_order(self._matches)

    def replaced_by(self, new: Pattern) -> Pattern:
        board = self._board
        return board._redrawn(
            _finding.substituted(
                board._tree, board.rule, board.generation, self._matches, new._unwrapped(), new.generation
            )
        )._within_grid()


def with_credits(result: Pattern, loaded: Pattern, *changes: str) -> Pattern:
    """The result, with the name and comments of the file that it came from, and a note of each change."""
    name, comments = loaded._former_credits or (loaded.name, loaded.comments)
    if loaded._former_credits:
        changes = ("its rule was changed", *changes)
    notes = [f"The name and comments describe the pattern before {change}." for change in changes]
    new_notes = [note for note in notes if note not in comments and (name or comments)]
    return result.replace(name=name, comments=[*comments, *new_notes])


def require_few_enough_to_split(pattern: Pattern) -> None:
    if pattern.population > MOST_CELLS_SPLIT:
        raise PatternError("too many cells to take apart: the limit is 10^7, so crop the pattern first")


def require_pattern(pattern: object) -> None:
    if not isinstance(pattern, Pattern):
        raise TypeError(f"expected a Pattern, such as load() returns, not {type(pattern).__name__}")


def _trees_of(marks: Mapping[int, Pattern]) -> dict[int, Tree]:
    if not isinstance(marks, Mapping):
        raise TypeError(f"marks are None or a dict from states to patterns, not {type(marks).__name__}")
    for cells in marks.values():
        require_pattern(cells)
    return {operator.index(state): cells._tree for state, cells in marks.items()}


def _rectangle(x: int, y: int, width: int, height: int) -> Box:
    if width < 0 or height < 0:
        raise PatternError(f"a rectangle's size cannot be negative: {width}×{height}")
    return operator.index(x), operator.index(y), operator.index(width), operator.index(height)


def _forwards(generations: int) -> int:
    if operator.index(generations) < 0:
        raise PatternError(f"a pattern cannot be run backwards: {generations} generations")
    return operator.index(generations)
