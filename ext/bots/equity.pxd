# The worth of a table beyond its points: a weighted sum of features of the tiles kept and of the board.
#
# `FEATURES` in equity.pyx names each feature. Weights are in thousandths of a point, so that sums are exact.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.bots.table cimport Table
from calcula.ext.core.grid cimport Grid


cdef enum:
    # Where each group of features starts.
    KEPT_DIGIT = 0
    KEPT_JOKERS = KEPT_DIGIT + 10
    KEPT_TWINS = KEPT_JOKERS + 4
    KEPT_COUNT = KEPT_TWINS + 1  # The features of the hand end here.
    GROWTH = KEPT_COUNT
    OTHER_GROWTH = GROWTH + 12
    OWN_GROWTH = OTHER_GROWTH + 1
    CHAIN = OWN_GROWTH + 2
    OTHER_CHAINS = CHAIN + 12
    HEADS = OTHER_CHAINS + 1
    CROSSINGS = HEADS + 2
    JOKERS_OFFERED = CROSSINGS + 4
    SIGNS_LEFT = JOKERS_OFFERED + 1
    LAST_TILES = SIGNS_LEFT + 4
    FEATURE_COUNT = LAST_TILES + 2


cdef struct Judge:
    int64_t weights[FEATURE_COUNT]
    int holds[10]  # The chance in a hundred that the next player holds each digit.


# Fills the first KEPT_COUNT features.
cdef void describe_hand(const int* hand, int64_t* features) noexcept nogil

# Fills every feature, for a table where the mover has laid and not yet drawn. A finished game has none.
cdef void describe(const Judge* judge, const Table* table, int64_t* features) noexcept nogil

cdef int64_t hand_worth(const Judge* judge, const int* hand) noexcept nogil

# Under open_bag: moves the digits that the mover wants from the bag, the most useful first.
cdef void choose_draw(const Judge* judge, Table* table) noexcept nogil

# Flags the squares where a crossing line would spoil the richest openings. False if there are none.
cdef bint mark_threats(const Grid* grid, uint8_t* flags) noexcept nogil
