# Alpha-beta for two players who know each other's tiles. docs/endgame.md describes it.
#
# A value is the mover's points to come less the opponent's. A search tries no more than `width` moves of a
# position, and is exact if that never left out a move that mattered.
from libc.stdint cimport int64_t

from calcula.ext.bots.endgame_known cimport Transpositions
from calcula.ext.bots.endgame_moves cimport Catalogue
from calcula.ext.bots.finder cimport Finder
from calcula.ext.bots.game_state cimport GameState
from calcula.ext.core.tiles cimport MAX_RACK
from calcula.ext.search.keeper cimport Record


cdef enum:
    KILLERS = 2
    WAYS_OUT = 12


cdef struct Habits:
    # What lately refuted something, for one seat with a rack of one size. The latest comes first.
    Record ways_out[WAYS_OUT]
    Record killers[KILLERS]
    bint passed


cdef struct Endgame:
    Finder* finder
    Catalogue catalogue
    Transpositions known
    int64_t width
    int64_t doubts  # How often a value has rested on a list of moves that was cut.
    Habits habits[2][MAX_RACK + 1]


cdef struct Ranked:
    int64_t value
    Record move  # A pass lays nothing.


cdef struct Podium:
    # The best actions so far, in order.
    Ranked* places
    int size, count


cdef void start_endgame(Endgame* endgame, Finder* finder, const GameState* root) noexcept nogil
cdef void release_endgame(Endgame* endgame) noexcept nogil

# Fills an empty podium with the best actions that are worth more than `alpha`. The search ends at one that is worth
# `beta`, whose value is then a lower bound. If the finder halts, the podium holds the best of those that were tried.
cdef void rank_actions(
    Endgame* endgame, const GameState* game, int64_t alpha, int64_t beta, Podium* podium
) noexcept nogil
