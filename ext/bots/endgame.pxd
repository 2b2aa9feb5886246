# Alpha-beta for two players who know each other's tiles, with a transposition table.
#
# A value is the mover's points to come less the opponent's. Each pass of the search looks at no more than
# `width` moves of a position, the highest scores first. It is exact if that never left out a move that mattered.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.bots.finder cimport Finder
from calcula.ext.bots.game_state cimport Action, GameState
from calcula.ext.core.grid cimport SQUARES
from calcula.ext.core.table cimport Memo
from calcula.ext.search.keeper cimport Record


cdef enum:
    KILLERS = 2


cdef struct Endgame:
    Finder* finder
    # The transposition table: entries of varying length lie end to end in `known`, found by their keys' hashes.
    Memo offsets
    char* known
    int64_t known_bytes, known_capacity
    uint8_t stood[SQUARES]  # The tiles that every position shares, and its keys leave out.
    int64_t width
    int64_t doubts  # How often a value has rested on a list of moves that was cut.
    Record killers[2][KILLERS]  # By seat: moves that lately refuted something.


cdef void start_endgame(Endgame* endgame, Finder* finder, const GameState* root) noexcept nogil
cdef void release_endgame(Endgame* endgame) noexcept nogil

# The state's value at the current width, and an action that attains it. Both are void if the finder halts.
cdef int64_t best_action(Endgame* endgame, const GameState* game, Action* action) noexcept nogil
