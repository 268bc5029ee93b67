"""Advances a tree by one step after another, and decides how: on how many threads, and whether by streams.

The thread that asked for the jump holds the Lock, and finds the whole answer itself (recursion.pyx). Helpers
only fill in memos that it is about to need. So they can be dismissed at any poll, at no more cost than their
way back down the tree, and the answer cannot depend on them.
"""

cimport cython
from cpython.time cimport monotonic
from libc.math cimport sqrt
from libc.stdint cimport INT64_MAX, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from hashlife._engine cimport crew
from hashlife._engine.batches cimport BATCH
from hashlife._engine.collector cimport forget_results
from hashlife._engine.kernel cimport Circuit
from hashlife._engine.lock cimport Frame, Lock, may_go_on, needs_room
from hashlife._engine.recursion cimport (
    NEXT_BATCH,
    PLAIN,
    SORTED,
    SORTING,
    Jumper,
    Level,
    Question,
    code_for,
    make_pairs,
    results_of,
    take_apart,
)
from hashlife._engine.store cimport (
    INTERRUPTED,
    MAX_LEVEL,
    NO_FAILURE,
    Ref,
    Tree,
    holder,
    store,
    widened,
    wrap,
)
from hashlife._engine.streams cimport AXES, axis_of_passing, forget_stayers
from hashlife._engine.threads cimport fetch_add, load, load64, publish, publish64

from hashlife._engine import algebra
from hashlife._errors import Cancelled, PatternError

cdef enum:
    RULE_NUMBERS = 1 << 9
    HIGHEST_HELPED_LEVEL = 64  # in a deeper tree, helpers join the holder here. No layer runs alone so high.
    SQUARES_BETWEEN_POLLS = 256
    INDEX_A_HELPER = 4096  # between polls each makes up to a quarter as many squares, which must fit
    RESULTS_A_VERDICT = 8192
    POLLS_A_PROBE = 16
    PROBES_REMEMBERED = 48
    SHORTEST_STREAMED_POWER = 10  # in a shorter step, each part of a stream meets little of the other

cdef double SECONDS_ALONE = 0.002  # starting and dismissing helpers costs about a twentieth of this
cdef double SHORTEST_REST = 0.008, LONGEST_REST = 0.25
cdef double LEAST_GAIN = 1.35  # below this, sharing cache lines costs more than the helpers give

cdef struct Probes:  # of the work, for passing streams. Each thread takes some, as they work in different places.
    uint32_t interval  # in polls, or 0 for none. Atomic, like the rest, and only the holder writes it.
    uint32_t found[AXES + 1]  # how many found streams on each axis, and then how many found none

cdef struct Helper:
    Jumper jumper
    Level levels[2][HIGHEST_HELPED_LEVEL + 1]
    uint32_t polls
    Probes *probes
    uint64_t new_results  # atomic: the one word here that the holder reads while the helper runs

cdef struct Assignment:  # but for its probes, the holder writes it before the helpers start
    Question question
    int level, count
    Ref nodes[BATCH]
    Helper *helpers
    Probes probes

cdef uint64_t era = 1
cdef uint32_t next_rule_number = 0
cdef object forced_streams = None
cdef bint forced_helpers = False
cdef int64_t all_helped = 0


cdef uint32_t tag_of(Circuit circuit) noexcept nogil:
    """The rule's number and the epoch. Either can change whenever the Lock is polled."""
    global era, next_rule_number
    if circuit.era != era:
        if next_rule_number == RULE_NUMBERS:
            forget_results()
            era, next_rule_number = era + 1, 0
        circuit.number, circuit.era = next_rule_number, era
        next_rule_number += 1
    return circuit.number << 23 | store.epoch


cdef void help_to_jump(void *context, int number) noexcept nogil:
    cdef Assignment *assignment = <Assignment *>context
    cdef Helper *helper = &assignment.helpers[number]
    cdef Jumper *jumper = &helper.jumper
    cdef Ref[BATCH] results
    cdef Frame frame = Frame(NULL, NULL, 0, 0)
    cdef Frame *innermost = &frame
    jumper.question, jumper.poll, jumper.owner, jumper.frame = assignment.question, poll_helper, helper, &innermost
    jumper.backwards, jumper.most = number % 2 == 0, INT64_MAX
    jumper.begun = jumper.repeated = helper.polls = 0
    helper.probes = &assignment.probes
    jumper.levels, jumper.levels_apart = helper.levels[0], helper.levels[1]
    jumper.bench.maker = &store.helpers[number]
    jumper.bench.maker.failure, jumper.bench.maker.countdown, jumper.bench.maker.shares = NO_FAILURE, 0, True
    results_of(jumper, jumper.question.method, assignment.level, assignment.nodes, assignment.count, results, 0)
    publish64(&helper.new_results, jumper.begun - jumper.repeated)


cdef bint probe_now_and_then(Jumper *jumper, Probes *probes, uint32_t *polls) noexcept nogil:
    """True if it has looked at one of the nodes in hand."""
    cdef uint32_t interval = load(&probes.interval), seed = jumper.begun * 0x9e3779b9U
    polls[0] += 1
    if interval == 0 or polls[0] < interval or jumper.level == 0:
        return False
    cdef Level *batch = &jumper.levels[jumper.level]
    cdef int axis = axis_of_passing(jumper, batch.refs[(seed >> 16) % batch.size], jumper.level, seed)
    fetch_add(&probes.found[axis if axis >= 0 else AXES], 1)
    polls[0] = 0
    return True


cdef void poll_helper(Jumper *jumper) noexcept nogil:
    cdef Helper *helper = <Helper *>jumper.owner
    publish64(&helper.new_results, jumper.begun - jumper.repeated)
    probe_now_and_then(jumper, helper.probes, &helper.polls)
    jumper.bench.maker.countdown = SQUARES_BETWEEN_POLLS
    if crew.is_dismissed() or needs_room():
        jumper.bench.maker.failure = INTERRUPTED


cdef void poll_holder(Jumper *jumper) noexcept nogil:
    (<Jump>jumper.owner).poll()


class OutOfWork(Exception):
    """A jump has used up its Allowance."""


@cython.final
cdef class Allowance:
    """How many more results may be computed. Those that are already memoised cost nothing.

    A jump with an `exact` allowance is plain hashlife on one thread, so that where it stops is not up to chance.
    """

    cdef public int64_t left
    cdef readonly bint exact

    def __init__(self, left=INT64_MAX, exact=False):
        self.left, self.exact = min(left, INT64_MAX), exact


@cython.final
cdef class Jump:
    """One call of `advance`. Only the calling thread uses it."""

    cdef Lock lock
    cdef Circuit circuit
    cdef Allowance allowance
    cdef Jumper jumper
    cdef int level, level_count
    cdef float step_begun, step_share  # of the whole jump

    cdef Assignment assignment
    cdef int helper_room, helper_count
    cdef int64_t helped  # new results of helpers who have gone
    cdef int64_t judged_begun, judged_work  # where the counts stood at the last verdict on the helpers
    cdef double help_from, rest

    cdef bint walled, may_stream
    cdef int axes  # of the streams, once the jump has taken to them
    cdef uint32_t polls
    cdef int64_t probe_count
    cdef float[AXES] passings  # the share of the recent work that has gone on them

    def __dealloc__(self):
        free(self.jumper.levels)
        free(self.assignment.helpers)

    cdef void poll(self) noexcept nogil:
        if not self.lock.poll():
            return
        self.jumper.question.tag = tag_of(self.circuit)
        if self.may_stream and self.has_found_streams():
            holder.failure = INTERRUPTED
        elif not self.allowance.exact and crew.available():
            self.manage_helpers()

    cdef bint has_found_streams(self) noexcept nogil:
        """Whether enough of the recent work, by a sample, has gone on squares in which streams pass."""
        cdef Probes *probes = &self.assignment.probes
        if not probe_now_and_then(&self.jumper, probes, &self.polls):
            return False
        cdef uint32_t[AXES + 1] found
        cdef int axis, count = 0
        for axis in range(AXES + 1):
            found[axis] = load(&probes.found[axis])
            fetch_add(&probes.found[axis], -found[axis])
            count += found[axis]
        self.probe_count += count
        publish(&probes.interval, POLLS_A_PROBE + min(self.probe_count // 12, 4 * POLLS_A_PROBE))
        cdef float share = 0
        for axis in range(AXES):
            self.passings[axis] += (found[axis] - count * self.passings[axis]) / (count + PROBES_REMEMBERED)
            share += self.passings[axis]
        # The step must begin again, which the further it has got the less it repays.
        if share > 0.4 + 0.6 * sqrt(max(self.lock.frame.begun - self.step_begun, 0) / self.step_share):
            for axis in range(AXES):
                self.axes |= (16 * self.passings[axis] > share) << axis
        return self.axes

    cdef int64_t work(self) noexcept nogil:
        """The results that this step has added to the store."""
        cdef int64_t work = self.jumper.begun - self.jumper.repeated + self.helped
        cdef int i
        for i in range(self.helper_count):
            work += load64(&self.assignment.helpers[i].new_results)
        return work

    cdef void manage_helpers(self) noexcept nogil:
        """Starts helpers once the step has lasted a while, and rests them for ever longer while they add little."""
        cdef int64_t work, begun = self.jumper.begun - self.judged_begun
        if not crew.at_work():
            holder.shares = False
            if forced_helpers or monotonic() > self.help_from:
                self.start_helpers()
        elif begun > RESULTS_A_VERDICT:
            work = self.work()
            if work - self.judged_work < LEAST_GAIN * begun and not forced_helpers:
                crew.dismiss()
                self.help_from = monotonic() + self.rest
                self.rest = min(2 * self.rest, LONGEST_REST)
            else:
                self.rest = max(self.rest / 2, SHORTEST_REST)
            self.judged_begun, self.judged_work = self.jumper.begun, work
            self.jumper.most = self.allowance.left - max(work - self.jumper.begun, 0)

    cdef void start_helpers(self) noexcept nogil:
        cdef Assignment *assignment = &self.assignment
        cdef Level *levels = self.jumper.levels
        cdef int i, count = min(crew.available(), <int>(store.index.size // INDEX_A_HELPER))
        assignment.question, assignment.level = self.jumper.question, min(self.level, HIGHEST_HELPED_LEVEL)
        if self.jumper.level >= assignment.level or levels[assignment.level].stage == NEXT_BATCH:
            return
        assignment.count = levels[assignment.level].size
        memcpy(assignment.nodes, levels[assignment.level].refs, assignment.count * sizeof(Ref))
        self.helped, self.helper_count = self.work() - (self.jumper.begun - self.jumper.repeated), 0
        if count > self.helper_room:
            free(assignment.helpers)
            assignment.helpers = <Helper *>malloc(count * sizeof(Helper))
            self.helper_room = count if assignment.helpers != NULL else 0
        self.helper_count = min(count, self.helper_room)
        for i in range(self.helper_count):
            assignment.helpers[i].new_results = 0
        holder.shares, self.judged_begun, self.judged_work = True, self.jumper.begun, self.work()
        crew.start(help_to_jump, assignment, self.helper_count)
        if not crew.at_work():
            self.help_from = monotonic() + LONGEST_REST

    cdef int reserve_levels(self, int count) except -1:
        """Steps share the array: at 12 KB a level, a new one for each would cost more than the step."""
        if count > self.level_count:
            free(self.jumper.levels)
            self.level_count = count + 8  # the tree may grow a little
            self.jumper.levels = <Level *>malloc(2 * self.level_count * sizeof(Level))
            if self.jumper.levels == NULL:
                raise MemoryError("the system refused more memory")
            self.jumper.levels_apart = self.jumper.levels + self.level_count
        return 0

    cdef list step(self, list layers, int code, Frame *frame, float share):
        """Takes and gives a board as its layers. The second is a wall, or the backward streams, or empty."""
        cdef bint is_long = code >= code_for(SHORTEST_STREAMED_POWER) and not self.allowance.exact
        if forced_streams is not None:
            is_long = forced_streams and code >= 16
        if self.axes and not is_long:
            layers, self.axes = [algebra.combine(layers[0], "|", layers[1]), Tree()], 0
        self.step_begun, self.step_share = frame.begun, share
        self.may_stream = is_long and not self.walled and not self.axes
        if self.may_stream and forced_streams:
            self.axes = (1 << AXES) - 1
        elif (later := self.try_step(layers[0], layers[1], code, frame, share)) is not None:
            return later
        self.may_stream = False
        layers = self.try_step(layers[0], layers[1], SORTING, frame, 0)
        return self.try_step(layers[0], layers[1], code, frame, share)

    cdef list try_step(self, Tree first, Tree second, int code, Frame *frame, float share):
        """None if the step was dropped in order to begin again by streams."""
        global all_helped
        cdef Jumper *jumper = &self.jumper
        cdef Ref *refs = frame.refs
        # Room for growth at the speed of light, in the central half that the result is.
        self.level = max(first.level, second.level, code - code_for(0) + 1) + 2
        self.reserve_levels(self.level + 1)
        jumper.begun = jumper.repeated = jumper.level = 0
        jumper.most, self.assignment.probes.interval = self.allowance.left, POLLS_A_PROBE * self.may_stream
        self.helped = self.helper_count = self.judged_begun = self.judged_work = 0
        self.help_from = max(self.help_from, monotonic() + SECONDS_ALONE)
        memset(refs, 0, frame.held * sizeof(Ref))
        with self.lock:
            self.lock.frame = frame
            with nogil:
                if may_go_on(self.lock):
                    jumper.question = Question(
                        &self.circuit.rule,
                        tag_of(self.circuit),
                        code,
                        SORTED if self.axes else PLAIN,
                        self.walled,
                        self.axes,
                    )
                    refs[0], refs[1] = widened(first, self.level), widened(second, self.level) if second.root else 0
                    make_pairs(jumper, refs, 1, refs)
                    if self.axes:
                        forget_stayers()
                    results_of(jumper, jumper.question.method, self.level, refs, 1, refs + 2, share)
                    crew.dismiss()
                    holder.shares = False
            self.allowance.left -= self.work()
            all_helped += self.work() - (jumper.begun - jumper.repeated)
            if holder.failure == INTERRUPTED and self.lock.error is None:
                if jumper.begun > jumper.most:
                    self.allowance.left = min(self.allowance.left, -1)
                    raise OutOfWork
                return None
            self.lock.check()
            take_apart(refs + 2, 1, refs)
            return [wrap(refs[0], self.level - 1), second if self.walled else wrap(refs[1], self.level - 1)]


def advance(
    Tree tree not None,
    Circuit circuit not None,
    generations,
    cancel=None,
    progress=None,
    Allowance allowance=None,
    Tree wall not None=Tree(),
):
    """The largest power of two goes first, while the pattern is still aligned with the memoised past."""
    cdef Ref[3] refs  # a step's layers and its result
    cdef Frame frame = Frame(NULL, &refs[0], 3, 0)
    cdef Jump jump = Jump.__new__(Jump)
    if generations.bit_length() > MAX_LEVEL - 2:
        raise PatternError(f"the jump is too long: the limit is 2^{MAX_LEVEL - 2} generations")
    jump.lock, jump.circuit, jump.allowance = Lock(cancel, progress), circuit, allowance or Allowance()
    jump.jumper.poll, jump.jumper.owner, jump.jumper.frame = poll_holder, <void *>jump, &jump.lock.frame
    jump.jumper.bench.maker, jump.rest = &holder, SHORTEST_REST
    if cancel is not None and cancel.is_set():
        raise Cancelled("cancelled")
    left, layers, jump.walled = generations, [tree, wall], wall.root != 0
    while left and (layers[0] or jump.axes and layers[1]):
        power = left.bit_length() - 1
        span, code = (1 << power, code_for(power)) if left >= 16 else (left, left)
        if wall.root and 1 < span < 16:
            span = code = span & ~1
        # In chaos a step costs as its length, and in regular growth each costs about the same.
        frame.begun = 1 - (left / generations + left.bit_count() / generations.bit_count()) / 2
        share = (span / generations + span.bit_count() / generations.bit_count()) / 2
        layers = jump.step(layers, code, &frame, share)
        left -= span
    return algebra.combine(layers[0], "|", layers[1]) if jump.axes else layers[0]


def use_streams(choice):
    """For tests and benchmarks: True or False makes the choice that None leaves to the engine."""
    global forced_streams
    forced_streams = choice


def force_helpers(choice):
    """For tests: True starts helpers at once, and keeps them however little they add."""
    global forced_helpers
    forced_helpers = choice


def results_by_helpers():
    return all_helped
