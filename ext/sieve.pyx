"""Builds the table of rows and runs the vector loop of sieve.h over it."""
from libc.stdlib cimport calloc
from libc.string cimport memset

from calcula.ext.machine cimport lowest_bit
from calcula.ext.tiles cimport ANY_DIGIT, MAX_RACK


cdef extern from "sieve.h" nogil:
    int sieve_widest()
    int sieve_portable(const Formula* formula, const uint16_t* table, int first, int last, int* hits)
    int sieve_avx2(const Formula* formula, const uint16_t* table, int first, int last, int* hits)
    int sieve_avx512(const Formula* formula, const uint16_t* table, int first, int last, int* hits)


INSTRUCTION_SETS = ("portable", "avx2", "avx512")[:sieve_widest() + 1]
cdef int chosen = sieve_widest()


def instruction_set():
    """The vector instructions in use."""
    return INSTRUCTION_SETS[chosen]


def use_instruction_set(name):
    """Choose among INSTRUCTION_SETS, to test or time each of them."""
    global chosen
    chosen = INSTRUCTION_SETS.index(name)


cdef void count_rows(const Rack* rack, int slots, double* counts) noexcept nogil:
    # ways[j][k]: sequences of k of the digits seen so far that take j jokers, over k!.
    cdef double ways[MAX_RACK + 1][MAX_RACK + 1]
    cdef double share, factorial = 1
    cdef int digit, jokers, length, copies, lacking
    memset(ways, 0, sizeof(ways))
    ways[0][0] = 1
    for digit in range(10):
        for length in range(slots - 1, -1, -1):
            for jokers in range(min(rack.jokers, length) + 1):
                share = ways[jokers][length]
                for copies in range(1, min(slots - length, rack.digits[digit] + rack.jokers - jokers) + 1):
                    share /= copies
                    lacking = max(0, copies - rack.digits[digit])
                    ways[jokers + lacking][length + copies] += share
    for length in range(slots + 1):
        share = 0
        for jokers in range(rack.jokers + 1):
            share += ways[jokers][length]
        counts[length] = <long long>(share * factorial + 0.5)
        factorial *= length + 1


cdef int _fill(uint16_t* table, int row, int slot, int slots, Rack* rack, int held) noexcept nogil:
    # Fills this slot and those to its right from `row` on, and returns the next free row.
    # Bit 9 - d of `held` is set while the rack has a d, so that the lowest bit is the highest digit.
    cdef int choices = ANY_DIGIT if rack.jokers else held, digit, end, index
    cdef int* pile
    while choices:
        digit = 9 - lowest_bit(choices)
        choices &= choices - 1
        end = row + 1
        if slot:
            pile = &rack.digits[digit] if rack.digits[digit] else &rack.jokers
            pile[0] -= 1
            end = _fill(table, row, slot - 1, slots, rack, held & ~((not rack.digits[digit]) << 9 - digit))
            pile[0] += 1
        for index in range(row, end):
            table[cell_of(index, slot, slots)] = digit
        row = end
    return row


cdef uint16_t* make_rows(const Rack* rack, int slots, int rows) noexcept nogil:
    cdef uint16_t* table = <uint16_t*>calloc((rows + BLOCK) * slots, sizeof(uint16_t))
    cdef Rack left = rack[0]
    cdef int digit, held = 0
    for digit in range(10):
        held |= (rack.digits[digit] > 0) << 9 - digit
    if table:
        _fill(table, 0, slots - 1, slots, &left, held)
    return table


cdef int sift(const Formula* formula, const uint16_t* table, int first, int last, int* hits) noexcept nogil:
    cdef int found
    if chosen == 2:
        found = sieve_avx512(formula, table, first, last, hits)
    elif chosen == 1:
        found = sieve_avx2(formula, table, first, last, hits)
    else:
        found = sieve_portable(formula, table, first, last, hits)
    while found and hits[found - 1] >= last:  # The last block is padded.
        found -= 1
    return found
