# The worth of a game state beyond its points: a weighted total of features of the tiles kept and of the board.
#
# `FEATURES` in equity.pyx names each feature. Weights are in thousandths of a point, so that totals are exact.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.bots.game_state cimport GameState
from calcula.ext.core.grid cimport Grid


cdef enum:
    # The index of each feature, or of the first of a group, in the order of FEATURES.
    KEPT_DIGIT = 0  # By digit.
    KEPT_JOKERS = KEPT_DIGIT + 10  # At least one, two, three or four.
    KEPT_TWINS = KEPT_JOKERS + 4
    KEPT_COUNT = KEPT_TWINS + 1  # The features of the hand end here.
    GROWTH = KEPT_COUNT  # See `_growth_feature`.
    OTHER_GROWTH = GROWTH + 12
    GROWTH_WITH_JOKER
    GROWTH_WITH_ZERO
    CHAIN  # See `_chain_feature`.
    OTHER_CHAINS = CHAIN + 12
    ROOM_BEFORE
    ROOM_ON_BOTH_SIDES
    DIGITS_TO_CROSS
    HIGH_DIGITS_TO_CROSS
    SYMBOLS_TO_CROSS
    BRIDGES
    JOKERS_OFFERED
    TIMES_LEFT_TO_1
    TIMES_LEFT_TO_3
    EQUALS_LEFT_TO_1
    EQUALS_LEFT_TO_3
    BAG_IS_EMPTY
    KEPT_AT_THE_END
    FEATURE_COUNT


cdef struct Evaluator:
    int64_t weights[FEATURE_COUNT]
    int holds[10]  # The chance in a hundred that the next player holds each digit.


# Fills the first KEPT_COUNT features.
cdef void describe_hand(const int* hand, int64_t* features) noexcept nogil

# Fills every feature, for a state where the mover has laid and not yet drawn. A finished game has none.
cdef void describe(const Evaluator* evaluator, const GameState* game, int64_t* features) noexcept nogil

cdef int64_t hand_worth(const Evaluator* evaluator, const int* hand) noexcept nogil

# Under open_bag: moves the digits that the mover wants from the bag, the most useful first.
cdef void choose_draw(const Evaluator* evaluator, GameState* game) noexcept nogil

# Flags the squares where a crossing line would spoil the richest openings. False if there are none.
cdef bint mark_threats(const Grid* grid, uint8_t* flags) noexcept nogil
