# What other kernels need of the Python face of a search.
from calcula.ext.core.watch cimport Signals


cdef class Control:
    cdef Signals signals
