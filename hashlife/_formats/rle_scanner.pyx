"""Reads the runs of an RLE body."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t

from hashlife._formats.canvas cimport Canvas

from hashlife._formats.states import LIVE, bad_state_message
from hashlife._support.numbers import MAX_DIGITS

cdef enum Kind:
    OTHER, DIGIT, DEAD, ALIVE, ROW_END, SPACE, STATE

cdef enum:
    BYTES_BETWEEN_POLLS = 1 << 20

cdef int64_t NEAR = 1LL << 56  # counts and positions from here on are Python's integers


cdef struct ShortRuns:
    uint64_t cells  # the first is the lowest bit
    int width, live, right  # how many cells there are, how many live, and how far the live ones reach
    int length  # in bytes of text


cdef inline ShortRuns short_runs(const unsigned char *text) noexcept:
    """Reads runs of "b" and "o" with counts below 10, as far as 64 cells.

    Large files are nearly all such runs, in no order that a processor can predict, so this does not branch
    on their kind.
    """
    cdef ShortRuns runs = ShortRuns(0, 0, 0, 0, 0)
    cdef int has_count, count, alive
    cdef unsigned char digit, tag
    while runs.width <= 64 - 9:
        digit = text[runs.length] - c"1"
        has_count = digit < 9
        tag = text[runs.length + has_count]
        if (tag == c"b") + (tag == c"o") == 0:
            break
        count, alive = 1 + (digit & -has_count), -(tag & 1)  # "o" is odd and "b" even
        runs.cells |= <uint64_t>(((1 << count) - 1) & alive) << runs.width
        runs.width += count
        runs.live += count & alive
        runs.right = max(runs.right, runs.width & alive)
        runs.length += 1 + has_count
    return runs


@cython.final
cdef class Scanner:
    """Checks and measures a body when it is made, so that a bad one is refused before any painting."""

    cdef object source
    cdef bytes text
    cdef int states, painted_state
    cdef unsigned char kinds[256]
    cdef bint seen[256]
    cdef Py_ssize_t start, stop  # the stop is the start of a line, or the end of the text
    cdef Canvas canvas  # None while checking
    cdef object left, top  # of the pattern
    cdef object far_x, far_y  # what the loop's own x and y are measured from, within the pattern
    cdef readonly Py_ssize_t end
    cdef readonly bint closed
    cdef readonly unsigned int states_seen
    cdef readonly object width, height, rows

    def __init__(self, source, Py_ssize_t start, Py_ssize_t stop, int states):
        self.source, self.text, self.start, self.stop, self.states = source, source.text, start, stop, states
        self.classify(b"0123456789", DIGIT)
        self.classify(b" \t\n\f\v", SPACE)
        self.classify(b"$", ROW_END)
        self.classify(b"ABCDEFGHIJKLMNOPQRSTUVWX" + (b"" if states == 2 else b"pqrstuvwxy"), STATE)
        self.classify(b"b.B" if states == 2 else b"b.", DEAD)
        self.classify(b"oAOxy" if states == 2 else b"oA", ALIVE)
        self.scan()
        # B is dead in a file typed in capitals, and state 2 in any other.
        cdef bint *seen = self.seen
        cdef bint in_capitals = seen[c"O"] and not (seen[c"A"] or seen[c"."] or seen[c"b"] or seen[c"o"])
        if states == 2 and seen[c"B"] and not in_capitals:
            raise source.error(self.text.find(b"B", start), bad_state_message(2, states))

    cdef void classify(self, bytes characters, Kind kind) noexcept:
        cdef unsigned char character
        for character in characters:
            self.kinds[character] = kind

    def paint(self, left, top, int state=LIVE):
        self.canvas, self.left, self.top, self.painted_state = Canvas(), left, top, state
        self.scan()
        return self.canvas.finish()

    cdef int move_to(self, x, y) except -1:
        self.far_x, self.far_y = x, y
        if self.canvas is not None:
            self.canvas.aim(self.left + x, self.top + y)
        return 0

    cdef int measure(self, int64_t right, int64_t bottom) except -1:
        if right:
            self.width = max(self.width, self.far_x + right)
            self.height = self.far_y + bottom
        return 0

    cdef object long_count(self, Py_ssize_t start, Py_ssize_t end):
        digits = b"".join(self.text[start : min(end, start + 100 * MAX_DIGITS)].split())
        if len(digits) > MAX_DIGITS or end - start > 100 * MAX_DIGITS:
            raise self.source.error(start, f"a run count is too large: the limit is {MAX_DIGITS:,} digits")
        return int(digits.rstrip(b"pqrstuvwxy"))

    cdef int state_at(self, Py_ssize_t *at) except -1:
        """Moves on to the capital if the state has a prefix."""
        cdef const unsigned char *text = self.text
        cdef int state = 0
        if text[at[0]] >= c"p":
            state = 24 * (text[at[0]] - c"o")
            at[0] += 1
            if not c"A" <= text[at[0]] <= c"X":
                raise self.source.error(at[0] - 1, "a cell's state is cut short")
        state += text[at[0]] - c"A" + 1
        if state >= self.states:
            raise self.source.error(at[0], bad_state_message(state, self.states))
        return state

    cdef bint starts_line(self, Py_ssize_t at) noexcept:
        cdef const unsigned char *text = self.text
        while at > 0 and text[at - 1] in b" \t":
            at -= 1
        return at == 0 or text[at - 1] == c"\n"

    cdef int scan(self) except -1:
        cdef const unsigned char *text = self.text
        cdef Py_ssize_t at = self.start, size = self.stop, poll_at = at, count_at = -1
        cdef int64_t x = 0, y = 0, count = 0, right = 0, bottom = 0, cells_left = self.source.cell_limit.most
        cdef bint paints_live = self.painted_state == LIVE, far_along = False
        cdef int kind, state
        cdef ShortRuns runs
        self.width = self.height = 0
        self.move_to(0, 0)
        while at < size:
            if at >= poll_at:
                PyErr_CheckSignals()
                poll_at = at + BYTES_BETWEEN_POLLS
            if count_at < 0:
                runs = short_runs(text + at)
                if runs.length and runs.live <= cells_left:
                    if paints_live:
                        self.canvas.paint_bits(self.canvas.x + x, self.canvas.y + y, runs.cells)
                    if runs.live:
                        right, bottom = max(right, x + runs.right), y + 1
                    x, at, cells_left = x + runs.width, at + runs.length, cells_left - runs.live
                    self.seen[c"o"] = True  # or "b": either shows that the file is not in capitals
                    continue
            kind = self.kinds[text[at]]
            if kind == DIGIT:
                count_at = at if count_at < 0 else count_at
                count = min(10 * count + (text[at] - c"0"), NEAR)
                at += 1
                continue
            if kind == SPACE:
                at += 1
                continue
            if kind == OTHER:
                if text[at] != c"#" or count_at >= 0 or not self.starts_line(at):
                    break
                while at < size and text[at] != c"\n":
                    at += 1
                continue
            state = self.state_at(&at) if kind == STATE else kind == ALIVE
            self.states_seen |= 1u << state
            self.seen[text[at]] = True
            if count_at < 0:
                count = 1
            elif count == 0:
                raise self.source.error(at, "a run count is 0, which programs read in different ways")

            if state:
                cells_left -= count
                if cells_left < 0:
                    raise self.source.error(at, self.source.cell_limit.cause)
                if state & 1 if paints_live else state == self.painted_state:
                    self.canvas.paint_run(self.canvas.x + x, self.canvas.y + y, count)
                x += count
                right, bottom = max(right, x), y + 1
            elif kind == DEAD and x + count < NEAR:
                x += count
            elif kind == ROW_END and y + count < NEAR and not far_along:
                x, y = 0, y + count
            else:
                self.measure(right, bottom)
                exact = self.long_count(count_at, at) if count == NEAR else count
                far_along = kind == DEAD
                if far_along:
                    self.move_to(self.far_x + x + exact, self.far_y + y)
                else:
                    self.move_to(0, self.far_y + y + exact)
                x = y = right = bottom = 0
            count, count_at = 0, -1
            at += 1

        self.measure(right, bottom)
        self.end, self.closed, self.rows = at, text[at] == c"!", self.far_y + y + 1
        if at < size and not self.closed and not (text[at] in b"`~" and self.starts_line(at)):
            raise self.source.error(at, f"unexpected {self.source.character_at(at)} in the RLE data")
        if count_at >= 0 and self.closed:
            self.source.warn(count_at, "the count before the closing '!' has nothing to repeat, and was ignored")
        elif count_at >= 0:
            raise self.source.error(count_at, "the data ends inside a run count, so the file is cut short")
        return 0
