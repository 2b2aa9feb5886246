"""The slow half of the watch, reached once in a few thousand units of work."""
from calcula.ext.core.machine cimport load, now


cdef extern from "Python.h":
    # Declared without an error value: the exception stays pending while the search unwinds.
    int PyErr_CheckSignals()


cdef int64_t GRANT = 4096
cdef double INTERRUPT_PERIOD = 0.05  # Taking the GIL can mean a wait, so it is done seldom.


cdef void start_watch(Watch* watch, int64_t budget) noexcept nogil:
    watch.halt = RUNNING
    watch.budget = budget
    watch.work = watch.credit = min(GRANT, budget)


cdef bint look_around(Watch* watch) noexcept nogil:
    if watch.halt != RUNNING:
        return False
    cdef double time = now()
    if time >= watch.next_interrupt_check:
        watch.next_interrupt_check = time + INTERRUPT_PERIOD
        with gil:
            watch.interrupted = PyErr_CheckSignals() != 0
    if watch.interrupted or time >= watch.deadline or load(&watch.caller.stop) or load(watch.abandoned):
        halt(watch, STOPPED)
    elif watch.work >= watch.budget:
        halt(watch, SPENT)
    else:
        watch.work += GRANT - watch.credit
        watch.credit = GRANT
    return watch.halt == RUNNING
