# One player's turn, which the Python faces of the bots' searches share.
from libc.stdint cimport uint64_t

from calcula.ext.api.position cimport PackedPosition
from calcula.ext.api.search cimport Control
from calcula.ext.bots.equity cimport Judge
from calcula.ext.bots.finder cimport Finder
from calcula.ext.bots.game_state cimport MAX_PLAYERS, Action, GameState
from calcula.ext.bots.network cimport Network
from calcula.ext.bots.plans cimport Plan
from calcula.ext.search.keeper cimport Record


cdef tuple move_tuple(const Record* move)
cdef tuple action_tuple(const Action* action)
cdef tuple plan_tuple(const Plan* plan)
cdef Action read_action(given) except *
cdef Plan read_plan(given) except *
cdef str tiles_text(const int* counts)


cdef class Situation:
    cdef PackedPosition position
    cdef Control control
    cdef GameState game  # No hidden tile is dealt.
    cdef int hidden_digits[MAX_PLAYERS]
    cdef int hidden_symbols[MAX_PLAYERS]
    cdef Network network
    cdef Judge judge
    cdef Finder* finder

    # Raises what halted the finder, if that was a signal or a lack of memory.
    cdef int check(self) except -1
    # The game with the hidden tiles dealt at random.
    cdef void deal_sample(self, GameState* game, uint64_t seed, uint64_t sample) noexcept nogil
    # The same, but with these digits on the opponents' racks.
    cdef int deal_racks(self, GameState* game, uint64_t seed, racks) except -1
