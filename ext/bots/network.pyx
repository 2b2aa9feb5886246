"""Runs the network, and reads a chance and a margin from its answer."""
from libc.string cimport memcpy

from calcula.ext.bots.features cimport LOW_CAP
from calcula.ext.bots.openings cimport magnitude


cdef enum:
    WEIGHT_BITS = 10  # A weight of 1 is 1024...
    VALUE_BITS = 8  # ... and a neuron's value of 1 is 256.
    HIGHEST_VALUE = 2047  # With weights of at most 4, no sum then leaves 32 bits.

# In hundredths of an ordinary move's score.
_GAINS = (3, 15, 35, 70, 120, 200, 300, 450, 700, 1000, 1500, 2500, 4000, 7000, 13000, 30000, 100000)
CHANGES = (*[-gain for gain in reversed(_GAINS)], 0, *_GAINS)
LAYERS = (FEATURES, FIRST_LAYER, SECOND_LAYER, 2 * KNOTS)
HIGHEST_LOW_CAP = LOW_CAP
SCALES = (1 << WEIGHT_BITS, 1 << VALUE_BITS, HIGHEST_VALUE)

cdef int64_t CHANGE_AT[KNOTS]
CHANGE_AT[:] = CHANGES


cdef class Network:
    def __init__(self, bytes data not None):
        if len(data) != sizeof(Weights):
            raise ValueError(f"the network needs {sizeof(Weights)} bytes of weights, not {len(data)}")
        memcpy(&self.weights, <const char*>data, sizeof(Weights))

    def forecast(self, const uint8_t[::1] features not None, Viewpoint viewpoint, int64_t lead, int64_t unit):
        """The chance and the margin, for checking the training against the kernel."""
        if features.shape[0] != FEATURES or unit < 1:
            raise ValueError("features or unit out of range")
        cdef Forecast found = forecast(&self.weights, &features[0], viewpoint, lead, unit)
        return found.win / <double>CERTAIN, found.margin


cdef inline int32_t _neuron(const int16_t* weights, const int16_t* values, int count, int32_t bias) noexcept nogil:
    cdef int index
    for index in range(count):
        bias += weights[index] * values[index]
    return bias >> WEIGHT_BITS


cdef inline int16_t _clipped(int32_t value) noexcept nogil:
    return max(0, min(value, <int32_t>HIGHEST_VALUE))


cdef inline int64_t _chance(int64_t odds) noexcept nogil:
    # `odds` is their logarithm to base 2, in 256ths. A parabola stands in for the power's fractional part.
    cdef int64_t size = min(odds if odds > 0 else -odds, 22 << VALUE_BITS), part = size & 255
    cdef int64_t power = (65536 + part * (168 + (88 * part >> 8))) << (size >> VALUE_BITS)
    cdef int64_t smaller = (<int64_t>CERTAIN << 16) // (power + 65536)
    return CERTAIN - smaller if odds > 0 else smaller


cdef int64_t _chance_above(const int32_t* odds, int64_t change, int64_t unit) noexcept nogil:
    cdef int64_t low, high, at = max(CHANGE_AT[0] * unit, min(100 * change, CHANGE_AT[KNOTS - 1] * unit))
    cdef int knot = 1
    while CHANGE_AT[knot] * unit < at:
        knot += 1
    low, high = CHANGE_AT[knot - 1] * unit, CHANGE_AT[knot] * unit
    # Past the last knot, the odds fall fourfold with each doubling.
    cdef int64_t beyond = 64 * (magnitude(100 * change) - magnitude(at) - magnitude(-100 * change) + magnitude(-at))
    return _chance((odds[knot - 1] * (high - at) + odds[knot] * (at - low)) // (high - low) - beyond)


cdef int64_t _mean_change(const int32_t* odds, int64_t unit) noexcept nogil:
    # A mean is the area under the chances of exceeding each amount.
    cdef int64_t area = CHANGE_AT[0] * CERTAIN
    cdef int knot
    for knot in range(1, KNOTS):
        area += (CHANGE_AT[knot] - CHANGE_AT[knot - 1]) * _chance((odds[knot - 1] + odds[knot]) // 2)
    return area * unit // (100 * <int64_t>CERTAIN)


cdef Forecast forecast(
    const Weights* weights, const uint8_t* features, Viewpoint viewpoint, int64_t lead, int64_t unit
) noexcept nogil:
    cdef int16_t inputs[FEATURES]
    cdef int16_t first[FIRST_LAYER]
    cdef int16_t second[SECOND_LAYER]
    cdef int32_t odds[KNOTS]
    cdef int index, head = viewpoint
    for index in range(FEATURES):
        inputs[index] = 4 * features[index]
    for index in range(FIRST_LAYER):
        first[index] = _clipped(_neuron(weights.first[index], inputs, FEATURES, weights.first_bias[index]))
    for index in range(SECOND_LAYER):
        second[index] = _clipped(_neuron(weights.second[index], first, FIRST_LAYER, weights.second_bias[index]))
    for index in range(KNOTS):
        odds[index] = _neuron(weights.last[head][index], second, SECOND_LAYER, weights.last_bias[head][index])
    # A greater change cannot be likelier, so that more points never lower the chance.
    for index in range(KNOTS // 2 + 1, KNOTS):
        odds[index] = min(odds[index], odds[index - 1])
        odds[KNOTS - 1 - index] = max(odds[KNOTS - 1 - index], odds[KNOTS - index])
    return Forecast(win=_chance_above(odds, -lead, unit), margin=_mean_change(odds, unit))
