# Lets a computation be stopped, and tell how far it is. It unwinds by an exception, so a kernel keeps its
# memory in an object that frees it.
from libc.stdint cimport int64_t


cdef struct Beat:
    int64_t credit  # Work left before the clock is read. A unit is some tens of nanoseconds.
    double progress  # From 0 to 1, within the present stage.
    double next_look  # When the GIL is next taken.
    void* pulse  # The Pulse that holds this.


cdef class Pulse:
    cdef Beat beat
    cdef double deadline, stage_start, stage_width
    cdef object control


cdef int look_around(Beat* beat) except -1 nogil  # Raises Stopped, or what a signal handler raises.
cdef int give_up() except -1 nogil  # Raises Exhausted.


cdef inline int spend(Beat* beat, int64_t work) except -1 nogil:
    beat.credit -= work
    return look_around(beat) if beat.credit < 0 else 0
