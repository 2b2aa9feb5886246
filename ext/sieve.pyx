"""Builds the tables of rows, and chooses the vector loops of sieve.h."""
from libc.stdint cimport int64_t
from libc.stdlib cimport calloc

from calcula.ext.grid cimport held_digits
from calcula.ext.machine cimport lowest_bit
from calcula.ext.tiles cimport ANY_DIGIT, MAX_RACK


cdef extern from "sieve.h" nogil:
    bint sieve_has_avx2()
    Lanes PORTABLE "{portable::multiply, portable::add_scaled, portable::test_last}"
    Lanes AVX2 "{avx2::multiply, avx2::add_scaled, avx2::test_last}"


INSTRUCTION_SETS = ("portable", "avx2")[:1 + sieve_has_avx2()]
cdef int chosen = sieve_has_avx2()
cdef Lanes lanes[2]
lanes[0] = PORTABLE
lanes[1] = AVX2


def instruction_set():
    """The vector instructions in use."""
    return INSTRUCTION_SETS[chosen]


def use_instruction_set(name):
    """Choose among INSTRUCTION_SETS, to test or time each of them."""
    global chosen
    chosen = INSTRUCTION_SETS.index(name)


cdef const Lanes* chosen_lanes() noexcept nogil:
    return lanes + chosen


cdef void count_rows(const Rack* rack, int slots, double* counts) noexcept nogil:
    # ways[k][j]: sequences of k of the digits seen so far that take j jokers.
    cdef int64_t ways[MAX_RACK + 1][MAX_RACK + 1]
    cdef int64_t placed
    cdef int digit, jokers, length, copies, held
    for length in range(slots + 1):
        for jokers in range(rack.jokers + 1):
            ways[length][jokers] = length == jokers == 0
    for digit in range(10):
        held = rack.digits[digit]
        for length in range(slots - 1 if held or rack.jokers else -1, -1, -1):
            for jokers in range(min(rack.jokers, length) + 1):
                placed = 1  # Where the copies go among the other digits.
                for copies in range(1, min(slots - length, held + rack.jokers - jokers) + 1):
                    placed = <int>placed * (length + copies) // copies if copies > 1 else length + 1
                    ways[length + copies][jokers + max(0, copies - held)] += ways[length][jokers] * placed
    for length in range(slots + 1):
        counts[length] = 0
        for jokers in range(rack.jokers + 1):
            counts[length] += ways[length][jokers]


cdef inline int _fill_last(Rows* rows, int row, int before, int choices) noexcept nogil:
    while choices:
        rows.digits[rows.stride + row], rows.digits[row] = before, 9 - lowest_bit(choices)
        choices &= choices - 1
        row += 1
    return row


cdef int _fill(Rows* rows, int row, int slot, Rack* rack, int held) noexcept nogil:
    # Fills this slot and those to its right from `row` on, and returns the next free row.
    cdef int choices = ANY_DIGIT if rack.jokers else held, digit, end, left
    cdef uint16_t* column = rows.digits + slot * rows.stride
    cdef int* pile
    while choices:
        digit = 9 - lowest_bit(choices)
        choices &= choices - 1
        if not slot:
            column[row] = digit
            row += 1
            continue
        pile = &rack.digits[digit] if rack.digits[digit] else &rack.jokers
        pile[0] -= 1
        left = held & ~((not rack.digits[digit]) << 9 - digit)
        if slot == 1:  # Most calls would be for the last slot.
            row = _fill_last(rows, row, digit, ANY_DIGIT if rack.jokers else left)
        else:
            end = _fill(rows, row, slot - 1, rack, left)
            while row < end:
                column[row] = digit
                row += 1
        pile[0] += 1
    return row


cdef bint make_rows(Rows* rows, const Rack* rack, int slots, int count) noexcept nogil:
    cdef Rack left = rack[0]
    cdef int word, stride = (count + STEP - 1) & -STEP, words = slots * stride // STEP
    cdef uint32_t hits[4]
    cdef const uint16_t* digits
    rows.count, rows.stride = count, stride
    rows.digits = <uint16_t*>calloc(words, STEP * sizeof(uint16_t) + sizeof(uint32_t))
    if not rows.digits:
        return False
    rows.nonzero = <uint32_t*>(rows.digits + slots * stride)
    _fill(rows, 0, slots - 1, &left, held_digits(rack))
    for word in range(words):
        digits = rows.digits + word * STEP
        lanes[chosen].test_last(hits, digits, 0, digits, digits, digits, digits, STEP)
        rows.nonzero[word] = ~hits[0]  # d - d * d + d * d, which is d.
    return True
