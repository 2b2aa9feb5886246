# A filling is one way to fill a number of slots from the rack. This module lists them all, and does arithmetic
# modulo 2^16 on arrays that hold one value for each.
#
# What holds in the integers holds modulo anything, so no solution is lost. A filling that passes is a
# solution if the true error is known to be under 2^16, and must be confirmed otherwise.
from libc.stdint cimport uint16_t, uint32_t

from calcula.ext.core.grid cimport Rack


cdef enum:
    STEP = 32  # Arrays come in multiples of this many fillings, and sets of fillings in words of as many bits.
    # Fillings that are tested at a time, so that the arrays stay in the first-level cache. Part of a listing's order.
    STRETCH = 512
    STRETCH_WORDS = 16
    MAX_FILLINGS = 400000  # Admits nine different digits; a table is built between two looks at the watch.


cdef struct Fillings:
    int count
    int stride  # `count`, rounded up to a STEP.
    uint16_t* digits  # [slot * stride + filling], from malloc. The highest digits come first.
    uint32_t* nonzero  # [slot * stride / STEP + word], in the same allocation.
    uint16_t* jokers  # [filling]: the slots that take a joker. Also there, but only `mark_jokers` fills it in.


cdef struct FillingTable:
    # Fillings that are built only once they would have paid for themselves.
    Fillings fillings  # Its `digits` are NULL until then.
    double count
    double forgone  # The time that they would have saved.


cdef struct VectorLoops:
    # out = a * b
    void (*multiply)(uint16_t* out, const uint16_t* a, const uint16_t* b, int count) noexcept nogil
    # out = a + scale * b
    void (*add_scaled)(uint16_t* out, const uint16_t* a, uint16_t scale, const uint16_t* b, int count) noexcept nogil
    # The sum so far is (done + polarity * term) / den, and `last` ends it. hits[4 * word + operator - PLUS]
    # gets the fillings where it then equals `result`.
    void (*test_last)(
        uint32_t* hits, const uint16_t* done, uint16_t polarity, const uint16_t* term, const uint16_t* den,
        const uint16_t* last, const uint16_t* result, int count
    ) noexcept nogil


cdef const VectorLoops* chosen_loops() noexcept nogil
cdef bint uses_avx2() noexcept nogil

# Sets counts[k], for k up to `slots`, to the number of different sequences of k digits the rack can lay.
cdef void count_fillings(const Rack* rack, int slots, double* counts) noexcept nogil

# A table is allocated, which is false if memory runs out; filled; and finished.
cdef bint allocate_fillings(Fillings* fillings, int slots, int count) noexcept nogil
# Writes every way to fill `slots` slots, from `first_slot` on, into the rows from `row` on. Gives the next free row.
cdef int fill_rows(Fillings* fillings, int row, int first_slot, const Rack* rack, int slots) noexcept nogil
cdef void finish_fillings(Fillings* fillings, int slots) noexcept nogil
# Real digits go first, from the left of the line.
cdef void mark_jokers(Fillings* fillings, const Rack* rack, int slots) noexcept nogil

cdef void discard_table(FillingTable* table) noexcept nogil
