"""Builds the tables of fillings, and chooses the vector loops of vectors.h."""
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from calcula.ext.core.grid cimport held_digits, still_held
from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport ANY_DIGIT, MAX_RACK


cdef extern from "vectors.h" nogil:
    bint has_avx2()
    VectorLoops PORTABLE "{portable::multiply, portable::add_scaled, portable::test_last}"
    VectorLoops AVX2 "{avx2::multiply, avx2::add_scaled, avx2::test_last}"


INSTRUCTION_SETS = ("portable", "avx2") if has_avx2() else ("portable",)
cdef int chosen = has_avx2()
cdef VectorLoops loops[2]
loops[0] = PORTABLE
loops[1] = AVX2


def instruction_set():
    """The vector instructions in use."""
    return INSTRUCTION_SETS[chosen]


def use_instruction_set(name):
    """Choose among INSTRUCTION_SETS, to test or time each of them."""
    global chosen
    chosen = INSTRUCTION_SETS.index(name)


cdef const VectorLoops* chosen_loops() noexcept nogil:
    return loops + chosen


cdef bint uses_avx2() noexcept nogil:
    return chosen


cdef void count_fillings(const Rack* rack, int slots, double* counts) noexcept nogil:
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
                if not ways[length][jokers]:
                    continue
                placed = 1  # Where the copies go among the other digits.
                for copies in range(1, min(slots - length, held + rack.jokers - jokers) + 1):
                    placed = <int>placed * (length + copies) // copies if copies > 1 else length + 1
                    ways[length + copies][jokers + max(0, copies - held)] += ways[length][jokers] * placed
    for length in range(slots + 1):
        counts[length] = 0
        for jokers in range(rack.jokers + 1):
            counts[length] += ways[length][jokers]


cdef enum:
    JOKERS = 10  # Their pile comes after those of the digits.
    MAX_SETS = (1 << MAX_RACK) * (MAX_RACK + 1)  # A shortlist may add jokers to a full rack.


cdef struct Filler:
    # The fillings that follow a choice of digits depend only on the tiles left, so each set of those is
    # worked out once and then copied. A set's number has one mixed-radix digit for each pile.
    Fillings* fillings
    int piles[JOKERS + 1]
    int weight[JOKERS + 1]  # What one tile of each pile adds to a set's number.
    int first[MAX_SETS]  # By set: its first filling...
    int count[MAX_SETS]  # ... and how many; 0 until it is met.


cdef inline int _fill_last(Fillings* fillings, int at, int before, int choices) noexcept nogil:
    while choices:
        fillings.digits[fillings.stride + at], fillings.digits[at] = before, 9 - lowest_bit(choices)
        choices &= choices - 1
        at += 1
    return at


cdef int _fill(Filler* filler, int at, int slot, int spent, int held) noexcept nogil:
    # Fills this slot and those to its right from filling `at` on, and returns the next free filling.
    cdef int choices = ANY_DIGIT if filler.piles[JOKERS] else held, digit, pile, left, after, count
    cdef Py_ssize_t index, stride = filler.fillings.stride
    cdef uint16_t* digits = filler.fillings.digits
    while choices:
        digit = 9 - lowest_bit(choices)
        choices &= choices - 1
        if not slot:
            digits[at] = digit
            at += 1
            continue
        pile = digit if filler.piles[digit] else JOKERS
        filler.piles[pile] -= 1
        left = still_held(held, digit, filler.piles[digit])
        if slot == 1:  # Too few fillings to be worth a call or a copy.
            at = _fill_last(filler.fillings, at, digit, ANY_DIGIT if filler.piles[JOKERS] else left)
        else:
            after = spent + filler.weight[pile]
            count = filler.count[after]
            if count:
                for index in range(slot):
                    memcpy(digits + index * stride + at, digits + index * stride + filler.first[after], 2 * count)
            else:
                count = _fill(filler, at, slot - 1, after, left) - at
                filler.first[after], filler.count[after] = at, count
            for index in range(at, at + count):
                digits[slot * stride + index] = digit
            at += count
        filler.piles[pile] += 1
    return at


cdef bint allocate_fillings(Fillings* fillings, int slots, int count) noexcept nogil:
    cdef int stride = (count + STEP - 1) & -STEP
    fillings.count, fillings.stride = count, stride
    # One step more, so that a whole stretch of `nonzero` may be read from anywhere.
    fillings.digits = <uint16_t*>calloc((slots + 1) * stride // STEP + 1, STEP * sizeof(uint16_t) + sizeof(uint32_t))
    if not fillings.digits:
        return False
    fillings.jokers = fillings.digits + slots * stride
    fillings.nonzero = <uint32_t*>(fillings.jokers + stride)
    return True


cdef int fill_rows(Fillings* fillings, int row, int first_slot, const Rack* rack, int slots) noexcept nogil:
    cdef Filler filler
    cdef Fillings part = fillings[0]
    cdef int pile, sets = 1
    part.digits += first_slot * part.stride
    filler.fillings = &part
    for pile in range(JOKERS + 1):
        filler.piles[pile] = rack.jokers if pile == JOKERS else rack.digits[pile]
        filler.weight[pile] = sets
        sets *= filler.piles[pile] + 1
    memset(filler.count, 0, sets * sizeof(int))
    return _fill(&filler, row, slots - 1, 0, held_digits(rack))


cdef void discard_table(FillingTable* table) noexcept nogil:
    free(table.fillings.digits)
    table.fillings.digits = NULL
    table.forgone = 0


cdef void finish_fillings(Fillings* fillings, int slots) noexcept nogil:
    cdef int word, words = slots * fillings.stride // STEP
    cdef uint32_t hits[4]
    cdef const uint16_t* digits
    for word in range(words):
        digits = fillings.digits + word * STEP
        loops[chosen].test_last(hits, digits, 0, digits, digits, digits, digits, STEP)
        fillings.nonzero[word] = ~hits[0]  # d - d * d + d * d, which is d.


cdef void mark_jokers(Fillings* fillings, const Rack* rack, int slots) noexcept nogil:
    cdef uint64_t held = 0, left  # Four bits for each digit.
    cdef int filling, slot, shift, jokers, lacks
    for shift in range(10):
        held |= <uint64_t>rack.digits[shift] << 4 * shift
    for filling in range(fillings.count):
        left, jokers = held, 0
        for slot in range(slots - 1, -1, -1):
            shift = 4 * fillings.digits[slot * fillings.stride + filling]
            lacks = not left >> shift & 15
            left -= <uint64_t>(1 - lacks) << shift
            jokers |= lacks << slot
        fillings.jokers[filling] = jokers
