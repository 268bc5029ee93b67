"""Sets helper threads to a jump while they speed it up.

The thread that asked for the jump holds the Lock, and finds the whole answer itself (recursion.pyx). Helpers
only fill in memos that it is about to need. So they can be dismissed at any poll, at no more cost than their
way back down the tree, and the answer cannot depend on them.
"""

cimport cython
from cpython.time cimport monotonic
from libc.stdint cimport INT64_MAX
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from hashlife._engine cimport crew
from hashlife._engine.lock cimport SQUARES_BETWEEN_POLLS, Frame, needs_room
from hashlife._engine.probes cimport probe_now_and_then
from hashlife._engine.recursion cimport NEXT_BATCH, results_of
from hashlife._engine.store cimport INTERRUPTED, NO_FAILURE, holder, store
from hashlife._engine.threads cimport load64, publish64

cdef enum:
    INDEX_A_HELPER = 4096  # between polls each makes up to a quarter as many squares, which must fit
    RESULTS_A_VERDICT = 2048
    FIRST_CREDIT = 512  # results by which new helpers may fall short, as they find their way down the tree
    MOST_CREDIT = 8192  # so that helpers who did well outlast a narrow stretch, but not a long one

cdef double SECONDS_ALONE = 0.004  # starting and dismissing helpers costs a few percent of this
cdef double SHORTEST_REST = 0.016, LONGEST_REST = 0.25
cdef double LEAST_GAIN = 1.35  # below this, sharing cache lines costs more than the helpers give

cdef bint forced = False
cdef int64_t all_helped = 0


cdef void help_to_jump(void *context, int number) noexcept nogil:
    cdef Assignment *assignment = <Assignment *>context
    cdef Helper *helper = &assignment.helpers[number]
    cdef Jumper *jumper = &helper.jumper
    cdef Ref[BATCH] results
    cdef Frame frame = Frame(NULL, NULL, 0, 0)
    cdef Frame *innermost = &frame
    jumper.question, jumper.poll, jumper.owner, jumper.frame = assignment.question, poll_helper, helper, &innermost
    jumper.backwards, jumper.most = number % 2 == 0, INT64_MAX
    jumper.begun = jumper.repeated = jumper.polls = 0
    helper.probes = assignment.probes
    jumper.levels, jumper.levels_apart = helper.levels[0], helper.levels[1]
    jumper.bench.maker = &store.helpers[number]
    jumper.bench.maker.failure, jumper.bench.maker.countdown, jumper.bench.maker.shares = NO_FAILURE, 0, True
    results_of(jumper, jumper.question.method, assignment.level, assignment.nodes, assignment.count, results, 0)
    publish64(&helper.new_results, jumper.begun - jumper.repeated)


cdef void poll_helper(Jumper *jumper) noexcept nogil:
    cdef Helper *helper = <Helper *>jumper.owner
    publish64(&helper.new_results, jumper.begun - jumper.repeated)
    probe_now_and_then(helper.probes, jumper)
    jumper.bench.maker.countdown = SQUARES_BETWEEN_POLLS
    if crew.is_dismissed() or needs_room():
        jumper.bench.maker.failure = INTERRUPTED


@cython.final
cdef class Helpers:
    """Those of one jump. Only the holder uses this."""

    def __cinit__(self):
        self.rest, self.credit = SHORTEST_REST, FIRST_CREDIT

    def __dealloc__(self):
        free(self.assignment.helpers)

    cdef void begin_step(self, Jumper *leader, int level, Probes *probes) noexcept nogil:
        self.leader, self.assignment.level, self.assignment.probes = leader, min(level, HIGHEST_HELPED_LEVEL), probes
        self.helped = self.count = self.judged_begun = 0
        self.judged_at = monotonic()
        self.help_from = max(self.help_from, self.judged_at + SECONDS_ALONE)

    cdef void manage(self, int64_t allowed) noexcept nogil:
        """Starts helpers once the step has lasted a while, and rests them for ever longer while they add little."""
        cdef int64_t work, begun = self.leader.begun - self.judged_begun
        if not crew.at_work():
            holder.shares = False
            if forced or monotonic() > self.help_from:
                self.start()
        elif begun > RESULTS_A_VERDICT:
            work, now = self.work(), monotonic()
            least = max(LEAST_GAIN * begun, self.rate_alone * (now - self.judged_at))
            self.credit = min(self.credit + work - self.judged_work - least, MOST_CREDIT)
            if self.credit < 0 and not forced:
                crew.dismiss()
                self.help_from = now + self.rest
                self.rest, self.credit = min(2 * self.rest, LONGEST_REST), FIRST_CREDIT
            elif self.credit == MOST_CREDIT:
                self.rest = SHORTEST_REST
            self.judged_begun, self.judged_work, self.judged_at = self.leader.begun, work, now
            self.leader.most = allowed - max(work - self.leader.begun, 0)

    cdef void start(self) noexcept nogil:
        cdef Assignment *assignment = &self.assignment
        cdef Level *top = &self.leader.levels[assignment.level]
        cdef int i, count = min(crew.available(), <int>(store.index.size // INDEX_A_HELPER))
        if self.leader.level >= assignment.level or top.stage == NEXT_BATCH:
            return
        assignment.question, assignment.count = self.leader.question, top.size
        memcpy(assignment.nodes, top.refs, top.size * sizeof(Ref))
        self.helped, self.count = self.work() - (self.leader.begun - self.leader.repeated), 0
        if count > self.room:
            free(assignment.helpers)
            assignment.helpers = <Helper *>malloc(count * sizeof(Helper))
            self.room = count if assignment.helpers != NULL else 0
        self.count = min(count, self.room)
        for i in range(self.count):
            assignment.helpers[i].new_results = 0
        cdef double now = monotonic()
        if now - self.judged_at >= SECONDS_ALONE:  # and not a short break, as for a collection
            self.rate_alone = (self.leader.begun - self.judged_begun) / (now - self.judged_at)
        self.judged_at = now
        holder.shares, self.judged_begun, self.judged_work = True, self.leader.begun, self.work()
        crew.start(help_to_jump, assignment, self.count)
        if not crew.at_work():
            self.help_from = monotonic() + LONGEST_REST

    cdef int64_t work(self) noexcept nogil:
        """The results that all threads have added to the store in this step."""
        cdef int64_t work = self.leader.begun - self.leader.repeated + self.helped
        cdef int i
        for i in range(self.count):
            work += load64(&self.assignment.helpers[i].new_results)
        return work

    cdef int64_t end_step(self) noexcept nogil:
        """Returns its work."""
        global all_helped
        crew.dismiss()
        holder.shares = False
        all_helped += self.work() - (self.leader.begun - self.leader.repeated)
        return self.work()


def force_helpers(choice):
    """For tests: True starts helpers at once, and keeps them however little they add."""
    global forced
    forced = choice


def results_by_helpers():
    return all_helped
