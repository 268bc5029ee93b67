"""Turns tiles into trees and trees into tiles."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from hashlife._engine.platform cimport highest_bit
from hashlife._engine.store cimport LEAF_LEVEL, Ref, Tree, holder, leaf_of, node_at, node_of, rows_at, wrap
from hashlife._engine.tiles cimport Tile, Tiles, number_of
from hashlife._engine.lock cimport Lock, may_go_on

cdef enum:
    # Blocks that touch form one sector. Chains of them stay within the tiles' 61 bits, and no stepper runs
    # long enough to cross the gap between two sectors.
    BLOCK_LEVEL = 40
    FLAT_LEVEL = 60


cdef size_t partition(Tile **tiles, size_t count, bint by_row, int64_t middle) noexcept nogil:
    cdef size_t i, before = 0
    for i in range(count):
        if (tiles[i].row if by_row else tiles[i].column) < middle:
            tiles[i], tiles[before] = tiles[before], tiles[i]
            before += 1
    return before


cdef Ref build(Lock lock, Tile **tiles, size_t count, int level, int64_t column, int64_t row) noexcept nogil:
    holder.countdown -= 1
    if count == 0 or not may_go_on(lock):
        return 0
    if level == LEAF_LEVEL:
        return leaf_of(tiles[0].rows)
    cdef int64_t half = 1LL << (level - 1 - LEAF_LEVEL)
    cdef size_t north = partition(tiles, count, True, row + half)
    cdef size_t[5] ends = [0, partition(tiles, north, False, column + half), north, 0, count]
    ends[3] = north + partition(tiles + north, count - north, False, column + half)
    cdef Ref[4] quad
    cdef int i
    for i in range(4):
        quad[i] = build(
            lock, tiles + ends[i], ends[i + 1] - ends[i], level - 1, column + (i & 1) * half, row + (i >> 1) * half
        )
    return node_of(quad)


def tree_of(Tiles board not None):
    cdef Tile **order = <Tile **>malloc(board.count * sizeof(Tile *))
    cdef uint64_t reach = 0
    cdef uint32_t i
    cdef Tile *tile
    cdef Ref root = 0
    cdef Lock lock
    if order == NULL:
        raise MemoryError("the system refused more memory")
    for i in range(1, board.count):
        order[i - 1] = tile = &board.tiles[i]
        reach |= max(tile.column, ~tile.column) | max(tile.row, ~tile.row)
    cdef int level = LEAF_LEVEL + 1 + (highest_bit(reach) + 1 if reach else 0)
    cdef int64_t corner = -(1LL << (level - 1 - LEAF_LEVEL))
    try:
        with Lock() as lock:
            while lock.attempt():
                with nogil:
                    root = build(lock, order, board.count - 1, level, corner, corner)
            return wrap(root, level)
    finally:
        free(order)


cdef int lay(Tiles board, Ref ref, int level, int64_t column, int64_t row) except -1:
    cdef int64_t number, half
    cdef int i
    if ref == 0:
        return 0
    if level == LEAF_LEVEL:
        number = number_of(board, column, row)
        memcpy(board.tiles[number].rows, rows_at(ref), 128)
        return PyErr_CheckSignals()
    half = 1LL << (level - 1 - LEAF_LEVEL)
    for i in range(4):
        lay(board, node_at(ref).child[i], level - 1, column + (i & 1) * half, row + (i >> 1) * half)
    return 0


cdef list quarters_of(x, y, Ref ref, int level):
    """Those that are not empty, each with its column and row in blocks."""
    half, quarters = 1 << <object>(level - 1 - BLOCK_LEVEL), []
    for i in range(4):
        if node_at(ref).child[i]:
            quarters.append((x + i % 2 * half, y + i // 2 * half, node_at(ref).child[i], level - 1))
    return quarters


cdef tuple end_of_chain(Ref ref, int level):
    """The first square below this one that branches or is a block. Far copies share thousands of levels."""
    cdef tuple end = (0, 0, ref, level)
    while end[3] > BLOCK_LEVEL and len(quarters := quarters_of(end[0], end[1], end[2], end[3])) == 1:
        end = quarters[0]
    return end


cdef dict blocks_of(Tree tree):
    """The non-empty squares of BLOCK_LEVEL, by their column and row."""
    cdef dict blocks = {}, chains = {}
    cdef Ref ref
    cdef int level
    corner = -(1 << <object>(tree.level - 1 - BLOCK_LEVEL))
    waiting = [(corner, corner, tree.root, tree.level)]
    while waiting:
        PyErr_CheckSignals()
        x, y, ref, level = waiting.pop()
        if ref not in chains:
            chains[ref] = end_of_chain(ref, level)
        dx, dy, ref, level = chains[ref]
        if level == BLOCK_LEVEL:
            blocks[x + dx, y + dy] = ref
        else:
            waiting += quarters_of(x + dx, y + dy, ref, level)
    return blocks


def tiles_of(Tree tree not None):
    """For a tree of level 61 or less."""
    cdef Tiles board = Tiles()
    if tree.level > FLAT_LEVEL + 1:
        raise ValueError("the tree is too wide for one set of tiles")
    cdef int64_t corner = -(1LL << (tree.level - 1 - LEAF_LEVEL))
    lay(board, tree.root, tree.level, corner, corner)
    return board


def sectors_of(Tree tree not None):
    """Any tree as a list of (x, y, tiles), where (x, y) is the tiles' origin. Sectors are 2^40 apart."""
    if tree.level <= FLAT_LEVEL:
        return [(0, 0, tiles_of(tree))]
    cdef dict blocks = blocks_of(tree)
    cdef list sectors = []
    cdef int across = BLOCK_LEVEL - LEAF_LEVEL
    while blocks:
        (left, top), ref = blocks.popitem()
        board, waiting = Tiles(), [(left, top, ref)]
        while waiting:
            x, y, ref = waiting.pop()
            if max(abs(x - left), abs(y - top)) >> (FLAT_LEVEL - BLOCK_LEVEL):
                raise MemoryError("the cells are too many and too widely spread to list")
            lay(board, ref, BLOCK_LEVEL, (x - left) << across, (y - top) << across)
            for near in [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]:
                if near in blocks:
                    waiting.append((*near, blocks.pop(near)))
        sectors.append((left << BLOCK_LEVEL, top << BLOCK_LEVEL, board))
    return sectors
