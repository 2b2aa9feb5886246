# Judges actions with the network, without playing any further turn.
from libc.stdint cimport int64_t

from calcula.ext.bots.features cimport PlayerKnowledge
from calcula.ext.bots.finder cimport Finder
from calcula.ext.bots.game_state cimport MAX_PLAYERS, GameState
from calcula.ext.bots.network cimport CERTAIN, Forecast, Weights
from calcula.ext.bots.plans cimport Plan


cdef enum:
    STEPS = 1000  # Chances that round to the same thousandth are equal, and the margin then decides.


cdef struct Judge:
    const Weights* weights
    int64_t totals[MAX_PLAYERS]  # When the search began; 0 if they are not known.
    bint to_win  # If not, only the margin counts.


cdef struct Prospect:
    Plan plan
    Forecast forecast  # Its margin counts from when the search began.


cdef inline int64_t merit(const Judge* judge, Forecast forecast) noexcept nogil:
    # One number that orders forecasts. No margin comes near 2^44.
    if not judge.to_win:
        return forecast.margin
    return ((forecast.win * STEPS + CERTAIN // 2) // CERTAIN << 45) + forecast.margin


# Over the best rival. Alone, it is the player's total.
cdef int64_t lead_of(const Judge* judge, const GameState* game, int seat) noexcept nogil

# For `seat`, once the mover has laid. Unless the game is over, `seat` is the one whose knowledge is given.
cdef Forecast evaluate(
    Finder* finder, const Judge* judge, const GameState* game, const PlayerKnowledge* knowledge, int seat
) noexcept nogil

# Fills in the mover's forecast for each option, and its draw under open_bag. Then sorts them, the best first.
cdef void rank_options(
    Finder* finder, const Judge* judge, const GameState* game, Prospect* options, int count
) noexcept nogil
