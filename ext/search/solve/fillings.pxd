# Every way to fill a number of slots from the rack, and arithmetic modulo 2^16 on all of them at once.
#
# What holds in the integers holds modulo anything, so a sieve loses no solution. A row that passes is a
# solution if the true error is known to be under 2^16, and must be confirmed otherwise.
from libc.stdint cimport uint16_t, uint32_t

from calcula.ext.core.grid cimport Rack


cdef enum:
    STEP = 32  # Columns come in multiples of this many rows, and sets of rows in words of as many bits.
    MAX_ROWS = 400000  # Admits nine different digits; a table is built between two looks at the watch.


cdef struct Rows:
    int count
    int stride  # `count`, rounded up to a STEP.
    uint16_t* digits  # [slot * stride + row], from malloc. The highest digits come first.
    uint32_t* nonzero  # [slot * stride / STEP + word], in the same allocation.


cdef struct Lanes:
    # out = a * b
    void (*multiply)(uint16_t* out, const uint16_t* a, const uint16_t* b, int rows) noexcept nogil
    # out = a + scale * b
    void (*add_scaled)(uint16_t* out, const uint16_t* a, uint16_t scale, const uint16_t* b, int rows) noexcept nogil
    # The sum so far is (done + sign * term) / den, and `last` ends it. hits[4 * word + operator - PLUS]
    # gets the rows where it then equals `result`.
    void (*test_last)(
        uint32_t* hits, const uint16_t* done, uint16_t sign, const uint16_t* term, const uint16_t* den,
        const uint16_t* last, const uint16_t* result, int rows
    ) noexcept nogil


cdef const Lanes* chosen_lanes() noexcept nogil

# Sets counts[k], for k up to `slots`, to the number of different sequences of k digits the rack can lay.
cdef void count_rows(const Rack* rack, int slots, double* counts) noexcept nogil

# Fills in all `count` of them. False if memory runs out.
cdef bint make_rows(Rows* rows, const Rack* rack, int slots, int count) noexcept nogil
