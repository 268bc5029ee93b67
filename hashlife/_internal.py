"""The one door to the core for the packages above it: trees, tiles, rasters and steppers."""

# Whatever is imported here is offered to those packages.
# mypy: implicit-reexport
# ruff: noqa: F401

from hashlife._cells import (
    Box,
    Cell,
    CellList,
    cell_count,
    enclosing,
    grown,
    pack,
    sector_origin,
    tiles_of_cells,
    tree_of_sectors,
    unpack,
)
from hashlife._circuits import CENTRE
from hashlife._components import joined
from hashlife._engine import measure
from hashlife._engine.algebra import shift as shifted
from hashlife._engine.flatten import sectors_of
from hashlife._engine.flatten import tree_of as tree_of_tiles
from hashlife._engine.kernel import Circuit
from hashlife._engine.lock import empty_cache
from hashlife._engine.measure import distinct_leaves
from hashlife._engine.shapes import (
    are_close,
    box_of,
    clusters,
    differences,
    groups_along,
    islands,
    neighbourhoods,
    shape_of,
)
from hashlife._engine.signature import signature, unshared_squares
from hashlife._engine.stepper import Stepper
from hashlife._engine.store import Tree, memory_used
from hashlife._engine.tiles import Tiles
from hashlife._finding import MOST_COPIES_LISTED, Match, in_reading_order
from hashlife._formats import Author, Entry, history, rle_body
from hashlife._formats.kinds import check_replaceable
from hashlife._formats.limits import CellLimit
from hashlife._formats.listed import Listed, listed_items
from hashlife._formats.node_writer import write_nodes
from hashlife._formats.writing import WRITERS, format_for, writing_to
from hashlife._grids import folded, is_large_grid, unrolled
from hashlife._load import (
    builtin_names,
    entries_of,
    load_builtin,
    load_entry,
    load_object,
    load_small,
    load_stream,
)
from hashlife._memory import chosen_memory_limit, default_limit
from hashlife._names import apgcodes_by_name, common_names, spelling_key
from hashlife._orientations import first_cell
from hashlife._pattern import (
    Pattern,
    advance_counting,
    advance_within,
    matches_in,
    require_few_enough_to_split,
    require_pattern,
    with_credits,
    with_substitutes,
)
from hashlife._rule import Grid, Rule, rule_range
from hashlife._soups import SYMMETRIES, numbered_soup, symmetry_called
from hashlife._stepping import STRIDE, circuit_for, run_until_repeat, stepper_for, tiles_on

CellCounter = measure.Counter


def tree_of(pattern: Pattern) -> Tree:
    return pattern._tree


def box_of_board(pattern: Pattern) -> Box:
    """The bounding box, which for an empty pattern has no size."""
    return pattern.bounding_box or (0, 0, 0, 0)


def with_tree(pattern: Pattern, tree: Tree) -> Pattern:
    """Other cells, with the pattern's rule, generation, name and comments."""
    return pattern._with(tree)


def rasterise(pattern: Pattern, box: Box, scale: int = 0) -> bytearray:
    """A byte for each pixel of the box, by rows: 1 if any of its 2^scale × 2^scale cells lives."""
    return measure.rasterise(pattern._tree, *box, scale)


def history_rle(pattern: Pattern, envelope: Pattern) -> bytes:
    return history.text(pattern._document(), envelope._tree)


def transition_table(rule: Rule) -> bytes:
    """The fate of each 3×3 neighbourhood, indexed by its nine cells as bits in reading order."""
    return rule._table


def without_grid(rule: Rule) -> Rule:
    return rule._on(None)
