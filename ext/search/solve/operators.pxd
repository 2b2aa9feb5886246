# The operators that each item may take, narrowed by the range of values they lead to.
#
# Ranges are kept only for plain formulas, whose numbers are never negative; the planner has already
# bounded the others.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.core.tiles cimport MINUS, PLUS, SIDE, TIMES
from calcula.ext.search.plan.formula cimport Item
from calcula.ext.search.plan.ranges cimport Range, added, multiplied, negated, widened


cdef struct OperatorChoices:
    bint narrows
    bint left_to_right
    uint8_t operators[SIDE]  # One bit each, in the order "+-x:".
    Range targets[SIDE]  # What the result of the item's operation must be.
    double growth[SIDE]  # The product of 1 + each number after the item in its sum; 0 for the last.


cdef struct SumRange:
    Range done  # The finished terms.
    Range term  # The term that "x" and ":" still act on.


cdef inline SumRange sum_range(int64_t low, int64_t high) noexcept nogil:
    return SumRange(done=Range(0, 0), term=widened(low, high))


cdef inline bint may_reach(
    const OperatorChoices* choices, const SumRange* before, const Item* item, int index, int joint, SumRange* after
) noexcept nogil:
    # Whether the sum can still meet its target once the item is joined to it. No operator makes more of
    # a term t and a number n than (1 + t) x (1 + n) - 1, so `growth` bounds all that is to come.
    cdef Range value = widened(item.lowest, item.highest)
    after[0] = before[0]
    if joint <= MINUS:
        after.done = added(before.done, before.term)
        after.term = value if joint == PLUS else negated(value)
    elif joint == TIMES:
        after.term = multiplied(before.term, value)
    elif item.highest:
        after.term = multiplied(before.term, widened(1 / value.high, 1 / max(value.low, 1.0)))
    else:
        return False
    cdef Range total = added(after.done, after.term), target = choices.targets[index]
    if choices.left_to_right:
        after.done, after.term = Range(0, 0), total
    if choices.growth[index] == 0:  # The sum ends here.
        return total.low <= target.high and target.low <= total.high
    return after.done.high + (1 + max(after.term.high, 0.0)) * choices.growth[index] >= target.low
