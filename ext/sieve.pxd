# Every way to fill a number of slots from the rack, and a quick test of a formula on all of them.
#
# The test is the formula's equations, cleared of fractions, modulo 2^16. What holds in the integers
# holds modulo anything, so no solution is lost; a row that passes must still be confirmed.
from libc.stdint cimport uint8_t, uint16_t

from calcula.ext.formula cimport Formula
from calcula.ext.grid cimport Rack


cdef enum:
    BLOCK = 64  # Rows. A block holds its digits slot by slot, so that a vector loads one slot of many rows.
    MAX_ROWS = 1 << 19


# Sets counts[k], for k up to `slots`, to the number of different sequences of k digits the rack can lay.
cdef void count_rows(const Rack* rack, int slots, double* counts) noexcept nogil

# All `rows` of them, the highest first, in memory from malloc; NULL if there is none.
cdef uint16_t* make_rows(const Rack* rack, int slots, int rows) noexcept nogil

# Writes the rows from `first` (a multiple of BLOCK) up to `last` that pass, in order, and counts them.
# `hits` has room for whole blocks.
cdef int sift(const Formula* formula, const uint16_t* table, int first, int last, int* hits) noexcept nogil


cdef inline int cell_of(int row, int slot, int slots) noexcept nogil:
    return (row & -BLOCK) * slots + slot * BLOCK + (row & BLOCK - 1)


cdef inline void read_row(const uint16_t* table, int row, int slots, uint8_t* digits) noexcept nogil:
    cdef int slot
    for slot in range(slots):
        digits[slot] = table[cell_of(row, slot, slots)]
