# Interval arithmetic for the planner's bounds.
#
# Every operation widens its answer by far more than a double can round, so the true value never leaves it.
from libc.math cimport fabs


cdef struct Range:
    double low
    double high


cdef inline Range widened(double low, double high) noexcept nogil:
    return Range(low - fabs(low) * 1e-14, high + fabs(high) * 1e-14)


cdef inline Range added(Range a, Range b) noexcept nogil:
    return widened(a.low + b.low, a.high + b.high)


cdef inline Range negated(Range a) noexcept nogil:
    return Range(-a.high, -a.low)


cdef inline Range multiplied(Range a, Range b) noexcept nogil:
    cdef double p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high
    return widened(min(min(p, q), min(r, s)), max(max(p, q), max(r, s)))


cdef inline bint invert(Range a, double least, Range* inverse) noexcept nogil:
    # For a value that is 0 or at least `least` in size. False if it can only be 0.
    cdef bint positive = a.high >= least, negative = a.low <= -least
    if not positive and not negative:
        return False
    inverse[0] = widened(
        -1 / max(least, -a.high) if negative else 1 / a.high, 1 / max(least, a.low) if positive else 1 / a.low
    )
    return True


cdef inline double largest(Range a) noexcept nogil:
    return max(-a.low, a.high)


cdef inline double smallest(Range a) noexcept nogil:
    # In size; negative if the range holds 0.
    return max(a.low, -a.high)
