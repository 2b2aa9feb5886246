# What a search is asked, and the order in which moves rank.
from libc.stdint cimport int64_t, uint8_t


cdef enum Goal:
    COUNT
    LIST
    BEST


cdef enum Distinct:
    EVERY_MOVE
    BY_SCORE
    BY_LEAVE
    BY_SQUARES  # By leave and by the squares of the main line.


cdef enum:
    # A rank is one integer, higher for the better move:
    #     score | 15 - swaps (4 bits) | 15 - jokers (4 bits) | 31 - tiles laid (5 bits)
    TIE_BITS = 13
    TILE_BITS = 5


cdef extern from *:
    const int64_t NO_SCORE "(INT64_C(1) << 40)"  # Beyond every score, on either side.


cdef struct Query:
    Goal goal
    Distinct distinct
    int64_t limit  # BEST: how many moves. LIST: how many fit before the search pauses.
    bint swaps
    int directions  # One bit each.
    # NULL, or a flag for each square of the grid. Every main line that covers a flagged square is found;
    # one that lies between two of them may be.
    const uint8_t* through
    int64_t min_score
    int64_t max_score
    int min_digits  # At least 1.
    int max_digits  # At most the size of the rack.


cdef inline int64_t rank_of(int64_t score, int swaps, int jokers, int tiles) noexcept nogil:
    return score * (1 << TIE_BITS) + ((15 - swaps) << 9 | (15 - jokers) << TILE_BITS | (31 - tiles))
