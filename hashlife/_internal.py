"""The one door to the core for the packages above it. They get flat cells and steppers, and never a tree."""

# Whatever is imported here is offered to those packages.
# mypy: implicit-reexport
# ruff: noqa: F401

from hashlife._boards import (
    box_of_board,
    cell_counter,
    depth_of,
    folded,
    macrocell_nodes,
    painted,
    rasterise,
    rle_body,
    rule_range,
    sectors_of,
    signature,
    unrolled,
    unshared_squares,
    without_grid,
)
from hashlife._cells import (
    Box,
    Cell,
    CellList,
    cell_count,
    enclosing,
    grown,
    pack,
    unpack,
)
from hashlife._circuits import CENTRE
from hashlife._counted_groups import counted_groups
from hashlife._engine.runs import groups_along
from hashlife._engine.shapes import (
    are_close,
    box_of,
    clusters,
    differences,
    islands,
    shape_of,
)
from hashlife._engine.store import memory_used
from hashlife._engine.tiles import Tiles
from hashlife._formats import Author, Entry
from hashlife._formats.kinds import check_replaceable
from hashlife._formats.listed import Listed, listed_items
from hashlife._formats.warning import warn
from hashlife._formats.writing import WRITERS, format_for
from hashlife._frames import Frame
from hashlife._grids import is_large_grid
from hashlife._law import Law
from hashlife._ledger import Ledger
from hashlife._load import (
    builtin_names,
    entries_of,
    load_entry,
    load_named,
    load_small,
    load_stream,
)
from hashlife._marked_boards import (
    filled,
    footprint,
    for_proving,
    has_further_states,
    has_walls,
    is_marked,
    rule_as_stated,
    unmarked,
    why_marks_are_lost,
    without_further_states,
    worked_out_marks,
)
from hashlife._marks import RUNNING_DROPS, State, marks_named_by
from hashlife._names import apgcodes_by_name, common_names, spelling_key
from hashlife._pattern import (
    Copies,
    advance_counting,
    require_few_enough_to_split,
    with_credits,
)
from hashlife._rewriting import for_rewriting
from hashlife._rule import Grid
from hashlife._soups import SYMMETRIES, numbered_soups, symmetry_called
from hashlife._stepping import STRIDE, run_until_repeat
from hashlife._symmetries import (
    cells_in_block,
    neighbours_of,
    orientations_of,
)
