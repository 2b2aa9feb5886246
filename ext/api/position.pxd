# The Python face of a grid.
from libc.stdint cimport int64_t

from calcula.ext.core.grid cimport Grid, Rack
from calcula.ext.core.tiles cimport Rules


cdef class PackedRules:
    cdef Rules rules
    cdef bint sign_rack


cdef class PackedPosition:
    cdef Grid grid
    cdef readonly bint valid
    cdef int rack_size
    cdef Rack available  # What the box has left for the rack.
    cdef list jokers  # (cell, digit) of each joker on the board, in reading order.

    # Reads a rack to replace the position's own. False if the box has too few of some tile for it.
    cdef bint read_rack(self, str tiles, Rack* rack) except -1
    cdef bint _judge(self, int cell, int direction, str text, int64_t* score) except -1


cdef str spell_rack(const Rack* rack)
