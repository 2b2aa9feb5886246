# What a sweep can tell from the least and the most that each number can be.
from calcula.ext.search.plan.formula cimport Item


cdef enum:
    DIVISION = 3  # Its place in a set of operators.


cdef struct Sizes:
    # Bounds on the size of an equation's three parts, in the integers.
    float goal, term, den


cdef inline void grow(Sizes* after, const Sizes* before, float most, bint left_to_right) noexcept nogil:
    # The sizes after a number of at most `most` is joined by each of the four operators.
    if left_to_right:
        after[0] = Sizes(goal=before.goal, term=before.term + most * before.den, den=before.den)
    else:
        after[0] = Sizes(goal=before.goal + before.term, term=most * before.den, den=before.den)
    after[1] = after[0]
    after[2] = Sizes(goal=before.goal, term=before.term * most, den=before.den)
    after[3] = Sizes(goal=before.goal * most, term=before.term, den=before.den * most)


cdef inline unsigned certain_endings(const Sizes* sizes, float last) noexcept nogil:
    # The last operators after which a hit is a solution.
    # An error that is 0 modulo 2^16, and less than 2^16 in size, is 0. Rounding only starts at 2^24.
    cdef unsigned adds = sizes.goal + sizes.term + last * sizes.den < 65536
    cdef unsigned multiplies = sizes.goal + sizes.term * last < 65536
    cdef unsigned divides = sizes.goal * last + sizes.term < 65536
    return adds * 0b0011 | multiplies << 2 | divides << DIVISION


cdef inline unsigned operators_in_range(const Item* a, const Item* b, const Item* result) noexcept nogil:
    # The operators with which two numbers could make the result, going by the least and the most that each can be.
    # Rounding starts at 2^53, and the two other numbers of a line cannot match one that is so long.
    cdef double low = result.lowest, high = result.highest
    cdef double a_low = a.lowest, a_high = a.highest, b_low = b.lowest, b_high = b.highest
    cdef unsigned adds = (a_low + b_low <= high) & (a_high + b_high >= low)
    cdef unsigned subtracts = (a_low <= high + b_high) & (a_high >= low + b_low)
    cdef unsigned multiplies = (a_low * b_low <= high) & (a_high * b_high >= low)
    cdef unsigned divides = (a_low <= high * b_high) & (a_high >= low * max(b_low, 1.0))
    return adds | subtracts << 1 | multiplies << 2 | divides << DIVISION
