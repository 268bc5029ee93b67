"""The lock under which a thread changes the store. Its holder polls it for memory, progress and interruption."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.pythread cimport (
    NOWAIT_LOCK,
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_get_thread_ident,
    PyThread_release_lock,
    PyThread_type_lock,
)
from cpython.time cimport monotonic
from libc.stdint cimport int64_t

from hashlife._engine cimport collector, crew
from hashlife._engine.store cimport (
    FULL,
    INTERRUPTED,
    NO_FAILURE,
    REFUSED,
    bytes_used,
    held_roots,
    index_bytes,
    square_bytes,
    store,
    top_of,
)
from hashlife._engine.threads cimport load

import os

from hashlife._errors import Cancelled

cdef enum:
    EPOCHS_TO_FILL = 64

cdef double SECONDS_BETWEEN_CALLS = 0.03  # taking the GIL can cost 5 ms
cdef double SECONDS_A_TIME_SLICE = 0.0005

# Whoever waits for the lock holds the turnstile, so that a jump cannot take the lock straight back.
cdef PyThread_type_lock mutex = PyThread_allocate_lock(), turnstile = PyThread_allocate_lock()
cdef dict holders = {}  # each Lock that is held or has yielded, and its thread
cdef int64_t epoch_began = 0, last_kept = 0
cdef bint starved = False  # the system refused memory, so the next holder gives back all that it can


cdef bint should_stop(void *lock) noexcept nogil:
    if not holder.failure and monotonic() - (<Lock>lock).hooks_ran_at > SECONDS_BETWEEN_CALLS:
        with gil:
            run_hooks(<Lock>lock, False)
            if (<Lock>lock).error is not None:
                holder.failure = INTERRUPTED
    return holder.failure != NO_FAILURE


cdef void run_hooks(Lock lock, bint report) noexcept:
    """Runs signal handlers and the caller's hooks, keeping what they raise."""
    try:
        PyErr_CheckSignals()
        if report and lock.progress is not None:
            lock.furthest = max(lock.furthest, lock.frame.begun)
            lock.progress(lock.furthest)
        if lock.cancel is not None and lock.cancel.is_set():
            raise Cancelled("cancelled")
    except BaseException as error:
        lock.error = error
    lock.hooks_ran_at = monotonic()


cdef bint someone_waits() noexcept nogil:
    if not PyThread_acquire_lock(turnstile, NOWAIT_LOCK):
        return True
    PyThread_release_lock(turnstile)
    return False


cdef bint is_full() noexcept nogil:
    cdef int64_t index = index_bytes(), used = bytes_used()
    cdef int64_t growth = index if collector.index_is_crowded() else 0
    if used + growth > store.cap:
        return True
    # One arena can have free slots while the other grows, which would take the process past the cap.
    cdef int64_t touched = square_bytes(top_of(&store.nodes), top_of(&store.leaves)) + index
    cdef bint growing = (
        load(&store.nodes.next) >= store.nodes.touched or load(&store.leaves.next) >= store.leaves.touched
    )
    return growing and touched > store.cap + (4 << 20) and used - last_kept > store.cap // 8


cdef bint needs_room() noexcept nogil:
    """Helpers may ask this too."""
    return collector.index_is_crowded() or is_full()


@cython.final
cdef class Lock:
    """Held, as a context manager, while squares are made.

    A jump sets `frame`, so the collector can see what it needs. It is collected around, and lets other
    threads in, as it runs. Other work has no frames: if the store fills, it is collected and starts again.
    """

    def __init__(self, cancel=None, progress=None):
        self.cancel, self.progress, self.hooks_ran_at = cancel, progress, monotonic()

    def __enter__(self):
        if self.cancel is not None and self.cancel.is_set():
            raise Cancelled("cancelled")
        global starved
        holders[self] = PyThread_get_thread_ident()
        with nogil:
            self.acquire()
            if starved and not holder.failure:
                starved = False
                self.collect(False)
            if not holder.failure and needs_room():
                self.make_room()
                if holder.failure == FULL:  # this work may need nothing new
                    holder.failure = NO_FAILURE
        if holder.failure:
            try:
                self.check()
            finally:
                self.__exit__()
        return self

    def __exit__(self, *_):
        global starved
        starved = starved or holder.failure == REFUSED
        self.frame = NULL
        del holders[self]
        PyThread_release_lock(mutex)

    cdef void acquire(self) noexcept nogil:
        PyThread_acquire_lock(turnstile, WAIT_LOCK)
        PyThread_acquire_lock(mutex, WAIT_LOCK)
        PyThread_release_lock(turnstile)
        holder.failure, holder.shares = NO_FAILURE, False
        self.acquired_at = monotonic()
        collector.finish_rebuild(should_stop, <void *>self)

    cdef int check(self) except -1:
        """Raises whatever ended the work."""
        cdef object error = self.error
        self.error = None
        if error is not None:
            raise error
        if holder.failure == REFUSED:
            raise MemoryError("the system refused more memory; a lower memory limit may let the work finish")
        if holder.failure:
            raise MemoryError(
                f"the live patterns do not fit in the memory limit of {store.cap / 2.0 ** 20:,.0f} MB; "
                "raise it with --memory or set_memory_limit"
            )
        return 0

    cdef bint attempt(self) except -1:
        """`while lock.attempt(): work` does the work, and again in an emptied store if it did not fit."""
        self.attempts += 1
        if self.attempts == 2 and holder.failure == FULL:
            holder.failure = NO_FAILURE
            with nogil:
                self.collect(False)
            self.check()
            return True
        self.check()
        return self.attempts == 1

    cdef bint poll(self) noexcept nogil:
        global epoch_began
        if self.frame != NULL:
            self.yield_to_others()
        if should_stop(<void *>self):
            return False
        if bytes_used() - epoch_began > store.cap // EPOCHS_TO_FILL:
            crew.dismiss()
            store.epoch += 1
            epoch_began = bytes_used()
        if self.frame == NULL and is_full():
            holder.failure = FULL
        elif self.make_room():
            holder.countdown = SQUARES_BETWEEN_POLLS
        return not holder.failure

    cdef bint make_room(self) noexcept nogil:
        if not needs_room():
            return not holder.failure
        crew.dismiss()
        if is_full():
            self.collect(True)
            if not holder.failure and (is_full() or bytes_used() > store.cap - store.cap // 4):
                self.collect(False)
                # With almost no room left, the work would do little but collect.
                if not holder.failure and (is_full() or bytes_used() > store.cap - store.cap // 16):
                    holder.failure = FULL
        while not holder.failure and collector.index_is_crowded():
            if bytes_used() + index_bytes() > store.cap:
                holder.failure = FULL
            else:
                collector.grow_index(should_stop, <void *>self)
        return not holder.failure

    cdef void collect(self, bint keep_results) noexcept nogil:
        global epoch_began, last_kept
        with gil:
            try:
                collect_with_roots(self, keep_results)
            except MemoryError:
                holder.failure = REFUSED
        epoch_began = last_kept = bytes_used()

    cdef void yield_to_others(self) noexcept nogil:
        """Lets a waiting thread in. The hooks run here too, unlocked, so they may use the engine."""
        cdef double now = monotonic()
        cdef bint due = now - self.hooks_ran_at > 0.9 * SECONDS_BETWEEN_CALLS
        cdef bint interrupted = False
        if not due and not (now - self.acquired_at > SECONDS_A_TIME_SLICE and someone_waits()):
            return
        crew.dismiss()
        PyThread_release_lock(mutex)
        if due:
            with gil:
                run_hooks(self, True)
                interrupted = self.error is not None
        self.acquire()
        if interrupted:
            holder.failure = INTERRUPTED


cdef collect_with_roots(Lock collecting, bint keep_results):
    cdef bytearray roots = bytearray(held_roots())
    cdef Frame *frame
    cdef Lock lock
    for lock in holders:
        frame = lock.frame
        while frame != NULL:
            roots += (<char *>frame.refs)[:frame.held * sizeof(Ref)]
            frame = frame.caller
    cdef Ref *first = <Ref *><char *>roots
    cdef size_t count = len(roots) // sizeof(Ref)
    with nogil:
        collector.collect(first, count, keep_results, should_stop, <void *>collecting)


def memory_cap():
    return store.cap


def set_memory_cap(int64_t size):
    cdef Lock lock
    with Lock() as lock:
        store.cap = size
        if bytes_used() > size:
            lock.collect(False)
            lock.check()


def empty_cache():
    """Drops every memoised result, and every square that no Tree holds."""
    cdef Lock lock
    with Lock() as lock:
        collector.forget_results()
        lock.collect(False)
        lock.check()


def _hold_for_fork():
    with nogil:
        PyThread_acquire_lock(turnstile, WAIT_LOCK)
        PyThread_acquire_lock(mutex, WAIT_LOCK)


def _release_after_fork():
    PyThread_release_lock(mutex)
    PyThread_release_lock(turnstile)


def _start_forked_child():
    for lock, thread in list(holders.items()):
        if thread != PyThread_get_thread_ident():  # it is gone
            del holders[lock]
    _release_after_fork()


store.cap = 1 << 30
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_hold_for_fork, after_in_parent=_release_after_fork, after_in_child=_start_forked_child
    )
