"""The time limit, the stop request and the progress of one question, for kernels and for Python alike."""
from cpython.exc cimport PyErr_CheckSignals

from calcula.ext.core.machine cimport now


cdef extern from *:
    """
    #include <exception>
    static void calcula_prepare_to_throw() { volatile int pending = std::uncaught_exceptions(); (void)pending; }
    """
    # A thread's first C++ exception allocates the runtime's state for that thread, and aborts if it cannot.
    # This allocates it while there is still memory, so that a vector that cannot grow ends in MemoryError.
    void prepare_to_throw "calcula_prepare_to_throw" ()


cdef int64_t GRANT = 20000
cdef double PERIOD = 0.03  # Taking the GIL can mean a wait, so it is done seldom.


class Stopped(Exception):
    """Time ran out, or the caller asked to stop."""


class Exhausted(Stopped):
    """A search has used all the memory or all the steps that it may."""


cdef class Pulse:
    def __cinit__(self, control, double seconds):
        prepare_to_throw()
        self.control = control
        self.deadline = now() + seconds
        self.stage_width = 1
        self.beat.pulse = <void*>self

    def stage(self, double start, double end):
        """From now on, progress from 0 to 1 is shown as going from `start` to `end`."""
        self.stage_start, self.stage_width, self.beat.progress = start, end - start, 0

    def check(self, double progress = -1):
        """Raise Stopped if it is time to."""
        if progress >= 0:
            self.beat.progress = min(progress, 1)
        PyErr_CheckSignals()
        if self.control is not None:
            self.control.report(self.stage_start + self.stage_width * self.beat.progress)
            if self.control.stopped:
                raise Stopped
        if now() >= self.deadline:
            raise Stopped


cdef int look_around(Beat* beat) except -1 nogil:
    beat.credit = GRANT
    if now() >= beat.next_look:
        with gil:
            (<Pulse>beat.pulse).check()
        beat.next_look = now() + PERIOD
    return 0


cdef int give_up() except -1 nogil:
    with gil:
        raise Exhausted
