# Plays several candidate actions out over the same sample of hidden tiles.
from libc.stdint cimport int64_t

from calcula.ext.bots.equity cimport Evaluator
from calcula.ext.bots.finder cimport Finder
from calcula.ext.bots.game_state cimport MAX_PLAYERS, Action, GameState
from calcula.ext.search.keeper cimport Record


cdef enum:
    REMEMBERED = 6


cdef struct Sample:
    GameState game  # With every rack dealt, before the candidate is played.
    # The next player's best moves in that state. Most candidates leave one of them standing, and then only
    # the squares that the candidate changes need a search.
    bint shared  # By enough candidates to repay listing them.
    bint listed
    GameState waiting
    Record replies[REMEMBERED]
    int reply_count


cdef struct Outcome:
    int64_t points[MAX_PLAYERS]
    int64_t kept[MAX_PLAYERS]  # The worth of each player's last leave, in thousandths; 0 if the game ended.
    Record reply  # The next player's; it lays nothing if they passed.


# Plays `action`, then `plies` turns in which each player takes the highest score. False if the finder halted.
cdef bint play_out(
    Finder* finder, const Evaluator* evaluator, Sample* sample, const Action* action, int plies, Outcome* outcome
) noexcept nogil

# The highest-scoring move, or else a pass that exchanges the lowest digits. False if the finder halted.
cdef bint greedy_action(Finder* finder, const GameState* game, Action* action) noexcept nogil

# A whole turn. Returns the worth of the tiles kept.
cdef int64_t take_turn(const Evaluator* evaluator, GameState* game, const Action* action) noexcept nogil
