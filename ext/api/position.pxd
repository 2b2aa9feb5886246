# The Python face of a grid.
from calcula.ext.core.grid cimport Grid
from calcula.ext.core.tiles cimport Rules


cdef class PackedRules:
    cdef Rules rules
    cdef bint sign_rack


cdef class PackedPosition:
    cdef Grid grid
    cdef readonly bint valid
    cdef int rack_size
    cdef list jokers  # (cell, digit) of each joker on the board, in reading order.
