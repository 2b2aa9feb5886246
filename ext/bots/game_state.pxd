# A game in progress. To take an action back, copy the state first: it is about 3 kB.
#
# Which square a joker stands on is not kept: only the digit that buys it matters to the play.
from libc.stdint cimport int64_t, uint8_t, uint64_t

from calcula.ext.core.grid cimport Grid
from calcula.ext.core.tiles cimport SIDE, SYMBOLS
from calcula.ext.search.keeper cimport Record


cdef enum:
    MAX_PLAYERS = 6
    JOKER = SYMBOLS  # Hands and the bag are counted by symbol, then jokers.
    KINDS = SYMBOLS + 1
    MAX_EXCHANGE = 2  # Of digits, and as many again of symbol tiles.


cdef struct Action:
    Record move  # A pass lays nothing.
    uint8_t given[2 * MAX_EXCHANGE]  # What a pass exchanges.
    int given_count
    uint8_t declined[10]  # By digit: the swaps of `begin_turn` that the player does not make after all.


cdef struct GameState:
    Grid grid  # Its rack and its stock are the mover's.
    int hands[MAX_PLAYERS][KINDS]
    uint8_t shown[MAX_PLAYERS][KINDS]  # The part of each hand that everybody knows.
    int64_t points[MAX_PLAYERS]  # Scored since the search began.
    int bag[KINDS]  # Symbol tiles too, under sign_rack.
    int players
    int mover
    int passes
    bint over
    int rack_size
    int sign_rack  # 0 when the symbol tiles lie face up.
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


cdef int symbol_tiles_in(const int* tiles) noexcept nogil

# How many more passes in a row would end the game.
cdef int passes_left(const GameState* game) noexcept nogil

# Gives the turn to `seat`, who makes every swap. That is never worse: the joker can be laid as the digit
# that bought it, which gives the same state as not swapping, and meanwhile nobody else can take it.
cdef void begin_turn(GameState* game, int seat) noexcept nogil

# Whether the mover may play a move that was found in another state. If so, brings its record up to date.
cdef bint revise(const GameState* game, Record* move) noexcept nogil

# A turn is `lay`, then any drawing of `wanted` digits by the caller's choice, then `end_turn`.
cdef void lay(GameState* game, const Action* action) noexcept nogil
cdef int wanted(const GameState* game) noexcept nogil
cdef void end_turn(GameState* game, const Action* action) noexcept nogil

# Moves tiles at random from the bag to a hand, while there are any.
cdef void deal(GameState* game, int seat, int digits, int symbol_tiles) noexcept nogil
