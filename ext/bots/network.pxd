# The learnt evaluation: a small network, in integers so that every machine gives the same answer.
#
# It forecasts how the lead over the best rival will change from here to the end of the game. For each of `KNOTS`
# amounts it gives the odds that the change is greater. One forecast therefore gives the chance of winning from any
# lead, and the expected margin too.
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t

from calcula.ext.bots.features cimport FEATURES, Viewpoint


cdef enum:
    FIRST_LAYER = 128
    SECOND_LAYER = 64
    KNOTS = 35
    CERTAIN = 1 << 20  # A chance of one.


cdef struct Weights:
    # As the data file holds them, lowest byte first.
    int32_t first_bias[FIRST_LAYER]
    int32_t second_bias[SECOND_LAYER]
    int32_t last_bias[2][KNOTS]  # By viewpoint.
    int16_t first[FIRST_LAYER][FEATURES]
    int16_t second[SECOND_LAYER][FIRST_LAYER]
    int16_t last[2][KNOTS][SECOND_LAYER]


cdef struct Forecast:
    int64_t win  # The chance of ending ahead, a draw counting half.
    int64_t margin  # The points that the lead is expected to gain.


cdef class Network:
    cdef Weights weights


cdef Forecast forecast(
    const Weights* weights, const uint8_t* features, Viewpoint viewpoint, int64_t lead, int64_t unit
) noexcept nogil
