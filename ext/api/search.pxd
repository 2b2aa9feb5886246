# What other kernels need of the Python face of a search.
from calcula.ext.core.watch cimport Signals
from calcula.ext.search.engine cimport Job


cdef class Control:
    cdef Signals signals


# Calls `target` on a new thread, which is added to `helpers` to be joined. False if the system has no room for it.
cdef bint start_helper(list helpers, target, tuple arguments) except -1

# What a `Search` was asked, in the fields of a job that its caller sets.
cdef const Job* job_of(search, bint swaps) except NULL
