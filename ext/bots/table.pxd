# A game in progress. To take an action back, copy the table first: it is about 3 kB.
#
# Which square a joker stands on is not kept: only the digit that buys it matters to the play.
from libc.stdint cimport int64_t, uint8_t, uint64_t

from calcula.ext.core.grid cimport Grid
from calcula.ext.search.keeper cimport Record
from calcula.ext.core.tiles cimport SIDE, SYMBOLS


cdef enum:
    MAX_PLAYERS = 6
    JOKER = SYMBOLS  # Hands and the bag are counted by symbol, then jokers.
    KINDS = SYMBOLS + 1
    MAX_EXCHANGE = 2  # Of digits, and as many again of signs.


cdef struct Action:
    Record move  # A pass lays nothing.
    uint8_t given[2 * MAX_EXCHANGE]  # What a pass exchanges.
    int given_count
    uint8_t declined[10]  # By digit: the swaps of `begin_turn` that the player does not make after all.


cdef struct Table:
    Grid grid  # Its rack and its stock are the mover's.
    int hands[MAX_PLAYERS][KINDS]
    int64_t points[MAX_PLAYERS]  # Scored since the search began.
    int bag[KINDS]  # Signs too, under sign_rack.
    int players
    int mover
    int passes
    bint over
    int rack_size
    int sign_rack  # 0 when the signs lie face up.
    bint open_bag
    uint64_t random  # The state of SplitMix64.


cdef inline int digits_in(const int* tiles) noexcept nogil:
    cdef int digit, count = tiles[JOKER]
    for digit in range(10):
        count += tiles[digit]
    return count


cdef inline int length_of(const Record* move) noexcept nogil:
    cdef int length = 0
    while length < SIDE and move.text[length]:
        length += 1
    return length


cdef int signs_in(const int* tiles) noexcept nogil

# Gives the turn to `seat`, who makes every swap. That is never worse: the joker can be laid as the digit
# that bought it, which gives the same table as not swapping, and meanwhile nobody else can take it.
cdef void begin_turn(Table* table, int seat) noexcept nogil

# Whether the mover may play a move that was found on another table. If so, brings its record up to date.
cdef bint revise(const Table* table, Record* move) noexcept nogil

# A turn is `lay`, then any drawing of `wanted` digits by the caller's choice, then `end_turn`.
cdef void lay(Table* table, const Action* action) noexcept nogil
cdef int wanted(const Table* table) noexcept nogil
cdef void end_turn(Table* table, const Action* action) noexcept nogil

# Moves tiles at random from the bag to a hand, while there are any.
cdef void deal(Table* table, int seat, int digits, int signs) noexcept nogil
