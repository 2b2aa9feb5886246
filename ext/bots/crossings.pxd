# Counts the places where a new line could cross the board's tiles. Each digit that it borrows lets a rack write
# a longer result.
from calcula.ext.bots.game_state cimport GameState


cdef enum:
    LENGTHS = 4  # Of a result, from the shortest that is asked for.
    SPARES = 3  # The move leaves no tile on a full rack, or one, or more.


cdef struct Crossings:
    # The last index is 0 for a sum with as many digits as its result, which only a product can be, and 1 for a
    # sum with one more. A place counts for more if a high digit on the board would begin the result.
    int places[LENGTHS][SPARES][2]


cdef void count_crossings(const GameState* game, int shortest, Crossings* found) noexcept nogil
