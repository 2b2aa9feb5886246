# Sets of cards as bit masks, and seeded shuffles. A number is its own bit.
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from calcula.ext.core.machine cimport bit, lowest_bit, mixed


cdef enum:
    SUPER_MAT = 32
    CALCULINE = 33
    ZIZANIE = 34
    CARD_CODES = 36


cdef extern from "<algorithm>" namespace "std" nogil:
    bint next_permutation(uint8_t* first, uint8_t* last)


cdef inline int size_of(uint64_t cards) noexcept nogil:
    # The compiler's own count is a library call, unless the processor is named.
    cards -= cards >> 1 & 0x5555555555555555ULL
    cards = (cards & 0x3333333333333333ULL) + (cards >> 2 & 0x3333333333333333ULL)
    return ((cards + (cards >> 4) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56


cdef inline uint64_t first_of(uint64_t cards) noexcept nogil:
    return cards & (~cards + 1)


cdef inline uint64_t next_subset(uint64_t cards) noexcept nogil:
    # The next larger mask with as many bits; `cards` is not empty.
    cdef uint64_t carried = cards + first_of(cards)
    return carried | (cards ^ carried) >> 2 >> lowest_bit(cards)


cdef inline uint64_t with_super_mat(uint64_t places, int numbers) noexcept nogil:
    # In a deck of `numbers` cards from 0 up, then S: the cards at these places.
    return places ^ bit(numbers) ^ bit(SUPER_MAT) if places >> numbers else places


cdef inline int list_values(uint64_t cards, int super_mat, int* values) noexcept nogil:
    # Writes the cards' values in rising order, S being worth `super_mat`, and gives their number.
    cdef uint64_t numbers = <uint32_t>cards
    cdef int count = 0, place
    while numbers:
        values[count] = lowest_bit(numbers)
        numbers &= numbers - 1
        count += 1
    if not cards & bit(SUPER_MAT):
        return count
    place = count
    while place and values[place - 1] > super_mat:
        values[place] = values[place - 1]
        place -= 1
    values[place] = super_mat
    return count + 1


cdef inline void shuffle(uint8_t* items, int count, uint64_t* stream) noexcept nogil:
    # The remainder's bias is under 2^-58.
    cdef int last, other
    for last in range(count - 1, 0, -1):
        stream[0] += 0x9E3779B97F4A7C15ULL
        other = mixed(stream[0]) % <uint64_t>(last + 1)
        items[last], items[other] = items[other], items[last]
