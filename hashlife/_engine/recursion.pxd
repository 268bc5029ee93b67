# One thread's state in a jump. No other thread reads or writes it while this one runs.

from libc.stdint cimport int64_t, uint32_t

from hashlife._engine.batches cimport BATCH, Bench
from hashlife._engine.kernel cimport life_rule
from hashlife._engine.lock cimport Frame
from hashlife._engine.sketch cimport Registers
from hashlife._engine.store cimport Ref

cdef enum:
    LAYERED_BATCH = BATCH // 2
    SORTING = 1  # the code of a SORTED step of no generations. Other such steps are of 16 or more.

cdef enum Method:  # of a result, and part of its tag
    PLAIN = 1
    SORTED = 2  # into the two layers of streams.pyx
    FORWARD = PLAIN | SORTED  # plain, of a square whose cells all belong in the first layer; so it serves as both

cdef struct Question:
    const life_rule *rule
    uint32_t tag  # the rule's number and the epoch, placed as in a memo's tag
    int code  # of the step
    Method method
    bint walled
    int axes  # a bit for each axis along which streams pass
    Registers *registers  # in which the results are counted, or NULL

cdef enum Stage:  # what a level is waiting for
    NEXT_BATCH
    NINE_RESULTS
    FOUR_RESULTS

cdef struct Level:  # the recursion's state at one level
    Frame frame
    Stage stage
    const Ref *nodes  # the question that the level above has asked
    Ref *results
    float share, batch_share  # of the whole jump, for progress: each unknown node's, and the batch's
    int unknown_count, taken  # `taken` of the unknown have been looked at in this pass
    int put_off  # of those, the ones that another thread had marked; -1 in the second pass
    int size, together, waiting  # of the batch's nodes, the first `together` need the level below
    Ref refs[28 * BATCH]  # for each node: itself, its answer, 9 squares and their results, 4 and theirs
    int unknown[9 * BATCH]  # the places whose results were not memoised
    uint32_t askers[9 * BATCH]  # each place that waits for an answer, times BATCH, plus which answer

cdef struct Jumper:
    Question question
    void (*poll)(Jumper *jumper) noexcept nogil  # sets the maker's failure, or winds up its countdown
    void *owner  # for `poll`
    Frame **frame  # where the collector finds the innermost frame
    bint backwards  # it takes each list of unknown nodes in reverse
    int64_t begun, repeated  # results; those that were repeated are not new to the store
    int64_t most  # results that it may begin
    uint32_t polls  # since its last probe
    int level  # of the batch that it is working on, or 0 before the first
    Level *levels
    Level *levels_apart  # for a layer that runs alone meanwhile
    Bench bench
    Ref layers[2][18 * LAYERED_BATCH]  # pairs taken apart, before and after one pass


cdef void results_of(
    Jumper *jumper, Method method, int top, const Ref *nodes, int count, Ref *results, float share
) noexcept nogil


cdef inline bint goes_on(Jumper *jumper) noexcept nogil:
    """To be asked at least once for every batch of new squares."""
    if jumper.bench.maker.countdown <= 0 and not jumper.bench.maker.failure:
        jumper.poll(jumper)
    return not jumper.bench.maker.failure


cdef inline void enter(Jumper *jumper, Frame *frame, Ref *refs, int count) noexcept nogil:
    frame[0] = Frame(jumper.frame[0], refs, count, jumper.frame[0].begun)
    jumper.frame[0] = frame


cdef inline int code_for(int power) noexcept nogil:
    """The code of a step of 2^power generations, for steps of 16 and up."""
    return 16 + (power - 4)
