"""Deals the racks of a crowd."""
from libc.string cimport memset

from calcula.ext.bots.game_state cimport JOKER, digits_in
from calcula.ext.core.machine cimport bit

# Each draw visits 64 evenly spaced places of the pool, in an order of its own. So every tile comes up as often as
# it should, which 64 random racks would miss by far.
cdef int STRIDES[2 * MAX_RACK]
STRIDES[:] = [1, 27, 19, 11, 29, 7, 23, 13, 5, 25, 17, 9, 31, 15, 21, 3, 37, 45]


cdef void draw_evenly(Draws* draws, const int* pool, int count) noexcept nogil:
    cdef int ends[ANY + 1]  # Where each kind of tile ends, with the pool laid out in order.
    cdef int taken[2 * MAX_RACK]  # The places that this rack has drawn, in order.
    cdef int rack, draw, tile, place, index, size = digits_in(pool)
    memset(draws, 0, sizeof(Draws))
    for tile in range(ANY):
        ends[tile] = pool[tile] + (ends[tile - 1] if tile else 0)
    ends[ANY] = size
    for rack in range(64):
        for draw in range(min(count, size)):
            place = (2 * ((rack * STRIDES[draw] + 13 * draw * draw) & 63) + 1) * (size - draw) >> 7
            index = 0
            while index < draw and taken[index] <= place:
                place += 1
                index += 1
            for tile in range(draw, index, -1):
                taken[tile] = taken[tile - 1]
            taken[index] = place
            tile = 0
            for index in range(ANY):
                tile += ends[index] <= place
            draws.of[draw][tile] |= bit(rack)


cdef inline void _give(uint64_t* holds, uint64_t racks) noexcept nogil:
    cdef int count
    for count in range(MAX_RACK, 0, -1):
        holds[count] |= holds[count - 1] & racks


cdef void gather(LikelyRacks* crowd, const int* known, const Draws* draws, int first, int count) noexcept nogil:
    cdef int tile, index
    memset(crowd, 0, sizeof(LikelyRacks))
    for tile in range(ANY + 1):
        for index in range(min(known[tile if tile < ANY else JOKER], <int>MAX_RACK) + 1):
            crowd.holds[tile][index] = ~(<uint64_t>0)
        for index in range(first, first + count):
            _give(crowd.holds[tile], draws.of[index][tile])


cdef inline void _swap(LikelyRacks* crowd, int digit, uint64_t racks) noexcept nogil:
    cdef uint64_t* holds = crowd.holds[digit]
    cdef int count
    for count in range(1, MAX_RACK + 1):
        holds[count] = holds[count] & ~racks | holds[count + 1]
    _give(crowd.holds[ANY], racks)


cdef void make_swaps(LikelyRacks* first, LikelyRacks* second, const int* board_jokers) noexcept nogil:
    cdef uint64_t taken
    cdef int digit
    for digit in range(10):
        for _ in range(board_jokers[digit]):
            taken = first.holds[digit][1]
            _swap(first, digit, taken)
            _swap(second, digit, second.holds[digit][1] & ~taken)
