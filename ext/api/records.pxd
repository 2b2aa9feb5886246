# Move records, handed to Python.
from libc.stdint cimport int64_t

from calcula.ext.api.position cimport PackedPosition
from calcula.ext.search.keeper cimport Record


cdef class Records:
    cdef PackedPosition position
    cdef Record* records  # From malloc, and owned.
    cdef int64_t size


cdef Records adopt(PackedPosition position, Record* records, int64_t size)

# make(cell, direction, text, score, laid, jokers, swapped cells, leave)
cdef object make_move(PackedPosition position, const Record* record, object make)
