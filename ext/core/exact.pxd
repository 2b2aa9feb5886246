# Exact arithmetic on sums read from left to right.
#
# Fractions are never reduced. For an expression of k digits, |num| + |den| <= 10^k: it holds for a
# number, and each operator at most multiplies the two bounds. At most 18 digits stand left of an "=",
# so 64 bits are exact, and the value of k digits is below 10^k in size.
from libc.stdint cimport int64_t

from calcula.ext.core.tiles cimport MINUS, PLUS, TIMES


cdef struct Fraction:
    int64_t num
    int64_t den


cdef struct Accumulator:
    # The value of a sum, or of a group, as far as it has been read.
    Fraction done  # The finished terms.
    Fraction term  # The term that "x" and ":" still act on.


cdef inline Fraction whole(int64_t value) noexcept nogil:
    return Fraction(value, 1)


cdef inline void clear(Accumulator* total) noexcept nogil:
    total.done = whole(0)
    total.term = whole(0)


cdef inline Fraction value_of(const Accumulator* total) noexcept nogil:
    return Fraction(
        total.done.num * total.term.den + total.term.num * total.done.den, total.done.den * total.term.den
    )


cdef inline bint absorb(Accumulator* total, int operator, Fraction factor, bint left_to_right) noexcept nogil:
    # False on a division by zero.
    if operator <= MINUS:
        total.done = value_of(total)
        total.term = Fraction(factor.num if operator == PLUS else -factor.num, factor.den)
        return True
    if left_to_right:
        total.term = value_of(total)
        total.done = whole(0)
    if operator == TIMES:
        total.term = Fraction(total.term.num * factor.num, total.term.den * factor.den)
        return True
    total.term = Fraction(total.term.num * factor.den, total.term.den * factor.num)
    return factor.num != 0


cdef inline bint equals(Fraction value, int64_t number) noexcept nogil:
    # The product may pass 64 bits, so doubles first rule out every case where it would.
    if not -2e18 < <double>number * <double>value.den < 2e18:
        return False
    return value.num == number * value.den
