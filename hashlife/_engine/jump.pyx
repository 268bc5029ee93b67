"""Cuts a jump into steps, and takes each by plain hashlife or by streams."""

cimport cython
from libc.stdint cimport INT64_MAX, INT64_MIN, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from hashlife._engine cimport crew
from hashlife._engine.collector cimport forget_results
from hashlife._engine.helping cimport Helpers
from hashlife._engine.kernel cimport Circuit
from hashlife._engine.layers cimport make_pairs, take_apart
from hashlife._engine.lock cimport Frame, Lock, may_go_on
from hashlife._engine.probes cimport Probes, axes_that_pay, begin_probing, probe_now_and_then
from hashlife._engine.recursion cimport PLAIN, SORTED, SORTING, Jumper, Level, Question, code_for, results_of
from hashlife._engine.sketch cimport Registers, Sketch
from hashlife._engine.store cimport INTERRUPTED, MAX_LEVEL, Ref, Tree, holder, store, widened, wrap
from hashlife._engine.streams cimport AXES, forget_stayers

from hashlife._engine import algebra
from hashlife._errors import Cancelled, PatternError

cdef enum:
    RULE_NUMBERS = 1 << 9
    SHORTEST_STREAMED_POWER = 10  # in a shorter step, each part of a stream meets little of the other

cdef uint64_t era = 1
cdef uint32_t next_rule_number = 0
cdef object forced_streams = None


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


cdef void poll_holder(Jumper *jumper) noexcept nogil:
    (<Jump>jumper.owner).poll()


class OutOfWork(Exception):
    """A jump has used up its Allowance."""


@cython.final
cdef class Allowance:
    """How many more results may be computed, or with a sketch how many more distinct ones may be needed.

    A jump with a sketch never takes to streams, as whether it would is up to chance.
    """

    cdef public int64_t left
    cdef readonly Sketch sketch

    def __init__(self, left=INT64_MAX, sketch=None):
        self.left, self.sketch = min(left, INT64_MAX), sketch


@cython.final
cdef class Jump:
    """One call of `advance`. Only the calling thread uses it."""

    cdef Lock lock
    cdef Circuit circuit, numbered  # the second has the number that tags the results
    cdef Allowance allowance
    cdef int64_t counted  # by its sketch, before this step
    cdef Jumper jumper
    cdef Helpers helpers
    cdef Probes probes
    cdef int level_count
    cdef float step_begun, step_share  # of the whole jump
    cdef bint walled, may_stream
    cdef int axes  # of the streams, once the jump has taken to them

    def __dealloc__(self):
        free(self.jumper.levels)

    cdef void poll(self) noexcept nogil:
        if not self.lock.poll():
            return
        self.jumper.question.tag = tag_of(self.numbered)
        if probe_now_and_then(&self.probes, &self.jumper):
            self.axes = axes_that_pay(&self.probes, (self.lock.frame.begun - self.step_begun) / self.step_share)
        if (self.may_stream and self.axes) or self.distinct_results() > self.allowance.left:
            holder.failure = INTERRUPTED
        elif crew.available():
            self.helpers.manage(self.most_computed())

    cdef int64_t distinct_results(self) noexcept nogil:
        return INT64_MIN if self.allowance.sketch is None else self.allowance.sketch.count() - self.counted

    cdef int64_t most_computed(self) noexcept nogil:
        return self.allowance.left if self.allowance.sketch is None else INT64_MAX

    cdef int pay(self, int64_t computed) except -1:
        cdef Sketch sketch = self.allowance.sketch
        cdef int64_t left = self.allowance.left - (computed if sketch is None else self.distinct_results())
        cdef bint ran_out = self.jumper.begun > self.jumper.most if sketch is None else left < 0
        self.allowance.left = -1 if ran_out else left
        if ran_out and sketch is not None:
            sketch.clear()
        if ran_out and self.lock.error is None:
            raise OutOfWork
        return 0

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
        cdef bint is_long = code >= code_for(SHORTEST_STREAMED_POWER) and self.allowance.sketch is None
        if forced_streams is not None and self.allowance.sketch is None:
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
        cdef Jumper *jumper = &self.jumper
        cdef Ref *refs = frame.refs
        cdef Sketch sketch = self.allowance.sketch
        cdef Registers *registers = NULL if sketch is None else &sketch.registers
        cdef int64_t computed
        # Room for growth at the speed of light, in the central half that the result is.
        cdef int level = max(first.level, second.level, code - code_for(0) + 1) + 2
        self.reserve_levels(level + 1)
        jumper.begun = jumper.repeated = jumper.level = 0
        jumper.most, self.counted = self.most_computed(), 0 if sketch is None else sketch.count()
        begin_probing(&self.probes, self.may_stream)
        self.helpers.begin_step(jumper, level, &self.probes)
        memset(refs, 0, frame.held * sizeof(Ref))
        with self.lock:
            self.lock.frame = frame
            with nogil:
                if may_go_on(self.lock):
                    jumper.question = Question(
                        &self.circuit.rule,
                        tag_of(self.numbered),
                        code,
                        SORTED if self.axes else PLAIN,
                        self.walled,
                        self.axes,
                        registers,
                    )
                    refs[0], refs[1] = widened(first, level), widened(second, level) if second.root else 0
                    make_pairs(jumper, refs, 1, refs)
                    if self.axes:
                        forget_stayers()
                    results_of(jumper, jumper.question.method, level, refs, 1, refs + 2, share)
                computed = self.helpers.end_step()
            self.pay(computed)
            if holder.failure == INTERRUPTED and self.lock.error is None:
                return None
            self.lock.check()
            take_apart(refs + 2, 1, refs)
            return [wrap(refs[0], level - 1), second if self.walled else wrap(refs[1], level - 1)]


def advance(
    Tree tree not None,
    Circuit circuit not None,
    generations,
    cancel=None,
    progress=None,
    Allowance allowance=None,
    Tree wall not None=Tree(),
):
    """The largest power of two goes first, while the pattern is still aligned with the memoised past.

    Only the last step can be odd. So where the circuit's two rules take turns, every result starts with the first.
    """
    cdef Ref[3] refs  # a step's layers and its result
    cdef Frame frame = Frame(NULL, &refs[0], 3, 0)
    cdef Jump jump = Jump.__new__(Jump)
    if generations.bit_length() > MAX_LEVEL - 2:
        raise PatternError(f"the jump is too long: the limit is 2^{MAX_LEVEL - 2} generations")
    jump.lock, jump.circuit, jump.allowance = Lock(cancel, progress), circuit, allowance or Allowance()
    jump.numbered = circuit if jump.allowance.sketch is None else jump.allowance.sketch.number_for(circuit)
    jump.jumper.poll, jump.jumper.owner, jump.jumper.frame = poll_holder, <void *>jump, &jump.lock.frame
    jump.jumper.bench.maker, jump.helpers = &holder, Helpers.__new__(Helpers)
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
