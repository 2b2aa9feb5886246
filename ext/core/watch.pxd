# Stops a search on time, on request, or after a set amount of work.
from libc.stdint cimport int64_t


cdef enum Halt:
    RUNNING
    STOPPED  # By the deadline, a request or a signal.
    SPENT  # The work budget.
    FULL  # No room for another move.


cdef struct Signals:
    # Shared with other threads, through atomics.
    int64_t stop
    int64_t progress  # Millionths.


cdef struct Watch:
    int64_t credit  # Work left before the next look around; negative once halted.
    int64_t work  # Granted so far. A unit is roughly one node of the planner.
    int64_t budget
    Halt halt
    double deadline
    double next_interrupt_check  # Infinite off the main thread.
    bint interrupted  # A signal handler raised, and its exception is pending.
    const Signals* caller
    const int64_t* abandoned  # Set when another thread of this search has halted.


cdef void start_watch(Watch* watch, int64_t budget) noexcept nogil
cdef bint look_around(Watch* watch) noexcept nogil


cdef inline bint spend(Watch* watch, int64_t work) noexcept nogil:
    # False if the search must unwind.
    watch.credit -= work
    return watch.credit >= 0 or look_around(watch)


cdef inline int64_t spent(const Watch* watch) noexcept nogil:
    return watch.work - watch.credit


cdef inline void extend_budget(Watch* watch, int64_t budget) noexcept nogil:
    # Lets a search go on that has spent its budget, or has not halted.
    watch.work, watch.credit, watch.budget, watch.halt = spent(watch), 0, budget, RUNNING


cdef inline void halt(Watch* watch, Halt reason) noexcept nogil:
    watch.halt = reason
    watch.work -= watch.credit
    watch.credit = -1


cdef inline int raise_pending() except -1:
    # Raises the exception that an `interrupted` watch left pending.
    return -1
