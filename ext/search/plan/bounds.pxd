# The planner's pruning rules. Each says why it loses no move; tests/ext/test_bounds.py holds, for
# each, a best move that meets the bound exactly.
from libc.stdint cimport int64_t

from calcula.ext.core.grid cimport Rack
from calcula.ext.core.machine cimport POWERS
from calcula.ext.core.tiles cimport MAX_RACK, MAX_RESULT_DIGITS
from calcula.ext.search.plan.ranges cimport Range, added, largest, negated, smallest
from calcula.ext.search.query cimport TIE_BITS, rank_of


cdef struct Extremes:
    # The rack as the bounds see it, with every swap made and a joker counting as both 9 and 0.
    int highest[MAX_RACK]  # In falling order.
    int lowest[MAX_RACK]  # In rising order.
    int jokers_for_highest[MAX_RACK + 1]  # [n]: the jokers it takes to lay highest[:n].
    int real_tiles  # These two are before any swap.
    int jokers


cdef inline void find_extremes(Extremes* extremes, const Rack* held, const Rack* swapped) noexcept nogil:
    cdef Rack left = held[0]
    cdef int digit, size = swapped.jokers, index
    extremes.jokers = held.jokers
    for index in range(swapped.jokers):
        extremes.highest[index], extremes.lowest[index] = 9, 0
    for digit in range(9, -1, -1):
        for _ in range(swapped.digits[digit]):
            extremes.highest[size] = digit
            size += 1
    extremes.real_tiles = size - held.jokers
    extremes.jokers_for_highest[0] = 0
    for index in range(size):
        if index >= swapped.jokers:
            extremes.lowest[index] = extremes.highest[size - 1 - index + swapped.jokers]
        digit = extremes.highest[index]
        left.digits[digit] -= 1
        extremes.jokers_for_highest[index + 1] = extremes.jokers_for_highest[index] + (left.digits[digit] < 0)


cdef inline bint bound_number(
    const Extremes* extremes, const unsigned char* powers, int slots, int length, int64_t constant, int64_t cap,
    int64_t* low, int64_t* high
) noexcept nogil:
    # A number is greatest with the rack's highest digits in its weightiest slots, and least with the
    # lowest. It has no leading zero and keeps to the cap. False if nothing is left.
    cdef int slot
    cdef int64_t least = constant, most = constant
    for slot in range(slots):
        least += extremes.lowest[slot] * POWERS[powers[slots - 1 - slot]]
        most += extremes.highest[slot] * POWERS[powers[slots - 1 - slot]]
    low[0] = max(least, POWERS[length - 1] if length > 1 else 0)
    high[0] = min(most, cap)
    return low[0] <= high[0]


cdef inline int digits_needed(Range target, Range written, Range scale) noexcept nogil:
    # How many digits the unwritten left part of a sum must hold. The sum is `written` plus that part,
    # whose last term is multiplied by `scale`.
    return digits_lacking(smallest(added(target, negated(written))), max(1.0, largest(scale)))


cdef inline int digits_lacking(double gap, double scale) noexcept nogil:
    # k digits are worth less than 10^k (see exact.pxd). Rounding only starts at 2^53, far above any gap.
    cdef double worth = 10 * scale
    cdef int digits = 1
    while worth <= gap and digits < MAX_RESULT_DIGITS:
        worth *= 10
        digits += 1
    return digits


cdef inline int64_t earlier_ceiling(int results, int digits, int64_t most) noexcept nogil:
    # The most that so many results can score, if each has at most `digits` digits and is at most `most`.
    return results * min(POWERS[digits] - 1, most)


cdef inline int64_t score_to_reach(const Extremes* extremes, int64_t bar, int jokers, int tiles) noexcept nogil:
    # The least score that reaches the bar, for a move with at least so many jokers and tiles: more of
    # either only lowers a rank, and each joker beyond those held takes a swap.
    return -((rank_of(0, max(0, jokers - extremes.jokers), jokers, tiles) - bar) >> TIE_BITS)


cdef inline int most_jokers(int held, int64_t bar, int64_t score, int tiles) noexcept nogil:
    # The most jokers with which a move of this score and at least so many tiles reaches the bar; -1 if it cannot.
    cdef int jokers = MAX_RACK if score >= bar >> TIE_BITS else -1
    while jokers >= 0 and rank_of(score, max(0, jokers - held), jokers, tiles) < bar:
        jokers -= 1
    return jokers
