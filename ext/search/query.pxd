# What a search is asked, and the order in which moves rank.
from libc.stdint cimport INT64_MAX, int64_t, uint8_t

from calcula.ext.core.tiles cimport SIDE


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

    ANY_OPERATOR = 0b1111  # A set of operators has one bit each, in the order "+-x:".
    ANY_STEPS = 2 * SIDE  # A result's sign counts in two operations.


cdef extern from *:
    const int64_t NO_SCORE "(INT64_C(1) << 40)"  # Beyond every score, on either side.


cdef struct Query:
    Goal goal
    Distinct distinct
    int64_t limit  # BEST: how many moves. LIST: how many fit before the search pauses. COUNT: how many are enough.
    bint swaps
    bint settles_ties  # BEST: if not, any move of the last score will do.
    int directions  # One bit each.
    # NULL, or a flag for each square of the grid. Every main line that covers a flagged square is found;
    # one that lies between two of them may be.
    const uint8_t* through
    int64_t min_score
    int64_t max_score
    int min_digits  # At least 1, unless the draft holds a digit.
    int max_digits  # At most the size of the rack.

    # These three bind a move's new operations, as they are written: a sign counts as an operator.
    int operators
    int64_t max_number
    int max_steps

    # These three bind its main line, beyond what the rules do.
    bint extends  # It may hold a line that stands in its direction.
    bint chains
    bint padding  # It may hold signs and parentheses.

    # NULL, or for each square of the grid EMPTY or a symbol that the move must lay there. Those digits are not
    # taken from the rack, and `min_digits` and `max_digits` leave them out.
    const uint8_t* draft


cdef inline Query any_move(Goal goal, int64_t limit, int rack_size) noexcept nogil:
    return Query(
        goal=goal, distinct=EVERY_MOVE, limit=limit, swaps=False, directions=15, through=NULL, min_score=-NO_SCORE,
        max_score=NO_SCORE, min_digits=1, max_digits=rack_size, operators=ANY_OPERATOR, max_number=INT64_MAX,
        max_steps=ANY_STEPS, extends=True, chains=True, padding=True, draft=NULL, settles_ties=True,
    )


cdef inline int tiles_of(int64_t rank) noexcept nogil:
    return 31 - (rank & 31)


cdef inline int64_t rank_of(int64_t score, int swaps, int jokers, int tiles) noexcept nogil:
    return score * (1 << TIE_BITS) + ((15 - swaps) << 9 | (15 - jokers) << TILE_BITS | (31 - tiles))
