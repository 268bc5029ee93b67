# A table from four references to a number, which lasts for one walk of a tree.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy

from hashlife._engine.store cimport Ref, hash_quad


cdef struct Note:
    Ref key[4]  # all 0 in a free slot
    uint64_t value

cdef struct Memo:  # starts as all zeros
    Note *notes
    size_t size, count
    bint refused  # by the system; the walk must end


cdef inline Note *note_for(Memo *memo, const Ref *key) noexcept nogil:
    cdef size_t slot = hash_quad(key) * <uint64_t>memo.size >> 32
    while not is_free(&memo.notes[slot]) and memcmp(memo.notes[slot].key, key, 16) != 0:
        slot = (slot + 1) & (memo.size - 1)
    return &memo.notes[slot]


cdef inline bint is_free(Note *note) noexcept nogil:
    return (note.key[0] | note.key[1] | note.key[2] | note.key[3]) == 0


cdef inline Note *look_up(Memo *memo, const Ref *key) noexcept nogil:
    cdef Note *note = note_for(memo, key) if memo.size else NULL
    return NULL if note == NULL or is_free(note) else note


cdef inline uint64_t remember(Memo *memo, const Ref *key, uint64_t value) noexcept nogil:
    cdef Memo larger
    cdef size_t slot
    if 2 * memo.count >= memo.size:
        larger.size = 2 * memo.size if memo.size else 64
        larger.notes = <Note *>calloc(larger.size, sizeof(Note))
        if larger.notes == NULL:
            memo.refused = True
            return value
        for slot in range(memo.size):
            if not is_free(&memo.notes[slot]):
                note_for(&larger, memo.notes[slot].key)[0] = memo.notes[slot]
        free(memo.notes)
        memo.notes, memo.size = larger.notes, larger.size
    cdef Note *note = note_for(memo, key)
    memcpy(note.key, key, 16)
    note.value = value
    memo.count += 1
    return value


cdef inline void forget(Memo *memo) noexcept nogil:
    free(memo.notes)
    memo.notes, memo.size, memo.count = NULL, 0, 0
