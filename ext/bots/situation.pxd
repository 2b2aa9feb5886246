# One player's turn, which the Python faces of the bots' searches share.
from libc.stdint cimport int64_t, uint64_t

from calcula.ext.api.position cimport PackedPosition
from calcula.ext.api.search cimport Control
from calcula.ext.bots.equity cimport Evaluator
from calcula.ext.bots.finder cimport Finder
from calcula.ext.bots.game_state cimport MAX_PLAYERS, Action, GameState
from calcula.ext.core.grid cimport Grid
from calcula.ext.search.keeper cimport Record
from calcula.ext.search.query cimport Query


cdef tuple move_tuple(const Record* move)
cdef tuple action_tuple(const Action* action)
cdef Action read_action(given) except *


cdef class Situation:
    cdef PackedPosition position
    cdef Control control
    cdef GameState game  # No hidden tile is dealt.
    cdef int hidden_digits[MAX_PLAYERS]
    cdef int hidden_symbols[MAX_PLAYERS]
    cdef Evaluator evaluator
    cdef Finder* finder

    # Raises what halted the finder, if that was a signal or a lack of memory.
    cdef int check(self) except -1
    # The game with the hidden tiles dealt at random.
    cdef void deal_sample(self, GameState* game, uint64_t seed, uint64_t sample) noexcept nogil
    cdef int64_t _find(self, const Grid* grid, const Query* query) except -1
    cdef void _describe(self, Action action, int64_t* features) noexcept
