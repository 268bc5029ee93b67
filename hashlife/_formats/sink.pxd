# A buffer in front of a Python `write` function.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

cdef enum:
    SINK_SIZE = 1 << 16

cdef struct Sink:
    char text[SINK_SIZE]
    Py_ssize_t used
    void *write  # borrowed


cdef inline int drain(Sink *sink) except -1:
    (<object>sink.write)(sink.text[:sink.used])
    sink.used = 0
    return PyErr_CheckSignals()


cdef inline int put(Sink *sink, char character) except -1:
    if sink.used == SINK_SIZE:
        drain(sink)
    sink.text[sink.used] = character
    sink.used += 1
    return 0


cdef inline int put_number(Sink *sink, uint64_t number) except -1:
    if number >= 10:
        put_number(sink, number // 10)
    return put(sink, c"0" + number % 10)
