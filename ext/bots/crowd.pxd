# Sixty-four racks that a player might hold, one to each bit of a word, so that a question is put to all at once.
from libc.stdint cimport int64_t, uint64_t

from calcula.ext.core.tiles cimport MAX_RACK


cdef enum:
    ANY = 10  # The joker, among the ten digits.


cdef struct Draws:
    uint64_t of[2 * MAX_RACK][ANY + 1]  # By draw and by tile: the racks that drew it.


cdef struct LikelyRacks:
    uint64_t holds[ANY + 1][MAX_RACK + 2]  # By tile and by count: the racks that hold at least so many.


cdef struct Cost:
    # The digits that a move lays.
    int digits[MAX_RACK]
    int copy[MAX_RACK]  # 1 for the first of its kind, 2 for the second...
    int count


# Draws `count` tiles for each rack from `pool`, which is counted like a hand. No chance is involved.
cdef void draw_evenly(Draws* draws, const int* pool, int count) noexcept nogil

# Racks that hold the `known` tiles and `count` of the draws, from the `first` on.
cdef void gather(LikelyRacks* crowd, const int* known, const Draws* draws, int first, int count) noexcept nogil

# Trades digits for the jokers on the board. A joker goes to `second` only where `first` cannot take it.
cdef void make_swaps(LikelyRacks* first, LikelyRacks* second, const int* board_jokers) noexcept nogil


cdef inline void add_digit(Cost* cost, int digit) noexcept nogil:
    cdef int index, copy = 1
    for index in range(cost.count):
        copy += cost.digits[index] == digit
    cost.digits[cost.count], cost.copy[cost.count] = digit, copy
    cost.count += 1


cdef inline void add_number(Cost* cost, int64_t number, int length) noexcept nogil:
    for _ in range(length):
        add_digit(cost, number % 10)
        number //= 10


cdef inline uint64_t able_to_pay(const LikelyRacks* crowd, const Cost* cost) noexcept nogil:
    cdef uint64_t lacking[MAX_RACK + 1]  # By count: the racks that lack at least so many of the digits.
    cdef uint64_t lacks, able = ~(<uint64_t>0)
    cdef int index, count
    lacking[0] = able
    for index in range(cost.count):
        lacks = ~crowd.holds[cost.digits[index]][cost.copy[index]]
        lacking[index + 1] = 0
        for count in range(index + 1, 0, -1):
            lacking[count] |= lacking[count - 1] & lacks
    for count in range(1, cost.count + 1):
        able &= ~lacking[count] | crowd.holds[ANY][count]
    return able


cdef inline int how_many(uint64_t bits) noexcept nogil:
    # Written out, since the compiler's own count is a call where the processor is not known to have one.
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56
