# What the lines on the board offer: the rich moves that grow or chain them, and who could pay for those.
#
# Only the commonest forms are tried, and without the search, so this describes a board and proves nothing.
from libc.stdint cimport int64_t, uint8_t, uint64_t

from calcula.ext.bots.crowd cimport LikelyRacks
from calcula.ext.bots.game_state cimport GameState
from calcula.ext.core.grid cimport Grid
from calcula.ext.core.machine cimport leading_zeros


cdef enum:
    LEVELS = 33  # Of score, each 3/8 of a doubling above the last, from a quarter of an ordinary move.


cdef enum Room:
    # The kinds of line that have room for more, whether or not a move was found for them.
    GROWS
    GROWS_FREELY
    GROWS_TWICE  # Its result could gain two digits.
    CHAINS
    PRECEDED  # Its first number could become a result.
    ROOMS


cdef struct Openings:
    # By level: the racks that have a move which scores that much.
    uint64_t rival[LEVELS]
    uint64_t own[LEVELS]
    uint64_t own_alone[LEVELS]  # On a line where the rival has none.
    int richest[ROOMS][2]  # One more than the level of the two richest lines of each kind; 0 if there is none.


cdef inline int magnitude(int64_t number) noexcept nogil:
    # About eight times the logarithm to base 2, and 0 for anything below 1.
    if number < 1:
        return 0
    cdef int zeros = leading_zeros(number)
    return 8 * (63 - zeros) + (<uint64_t>number << zeros >> 60 & 7)


# `unit` is the score of an ordinary move.
cdef void find_openings(
    const GameState* game, int64_t unit, const LikelyRacks* rival, const LikelyRacks* own, Openings* found
) noexcept nogil

# Flags the squares where another line would spoil the richest openings. False if there are none.
cdef bint mark_threats(const Grid* grid, int64_t unit, uint8_t* flags) noexcept nogil
