# Finds a formula's digits one by one. A result's digits cost nothing, so this beats solving all at
# once when jokers or a large rack make the fillings many and the result is long.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.core.grid cimport Rack
from calcula.ext.core.tiles cimport MAX_OPERATIONS, MAX_RACK
from calcula.ext.search.solve.solutions cimport Batch


cdef struct DigitChooser:
    Batch* batch  # Holds the formula, with every operator chosen, and receives its solutions.
    Rack rack  # Tiles are taken from it and put back.
    int64_t lowest[MAX_OPERATIONS]  # Bounds on each result of a wanted move.
    int64_t highest[MAX_OPERATIONS]
    bint stopped
    uint8_t digits[MAX_RACK]


cdef int open_slots(const DigitChooser* chooser, int operation) noexcept nogil

# False if there is no use in going on with the formula.
cdef bint solve_digit_by_digit(DigitChooser* chooser) noexcept nogil
