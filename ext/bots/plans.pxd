# An action with the tiles drawn after it, and the choice of those tiles under open_bag.
from libc.stdint cimport uint8_t

from calcula.ext.bots.finder cimport Finder
from calcula.ext.bots.game_state cimport Action, GameState
from calcula.ext.core.tiles cimport MAX_RACK


cdef struct Plan:
    Action action
    uint8_t draw[MAX_RACK]  # In order; any that the rack has no room for, or the bag does not hold, are left.
    int draw_count


# Moves a tile from the bag to the mover. False if the rack is full, or the bag has none.
cdef bint take(GameState* game, int kind) noexcept nogil

# Lays the action and draws the plan's tiles. `end_turn` deals any that are still wanted.
cdef void carry_out(GameState* game, const Plan* plan) noexcept nogil

# Under open_bag, fills up the plan's draw: jokers, then digits that buy jokers, then digits that the rack lacks.
cdef void choose_draw(const GameState* game, Plan* plan) noexcept nogil

# Under open_bag, gives the same action with up to `limit` other draws: those that the best next moves would need.
cdef int other_draws(Finder* finder, const GameState* game, const Plan* plan, int limit, Plan* others) noexcept nogil
