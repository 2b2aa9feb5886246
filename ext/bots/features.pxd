# Describes, in the numbers that the network reads, a game in which the mover has laid and not yet drawn.
#
# Any change here, or in what this describes, needs the network to be trained again: `make train`.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.bots.crowd cimport Draws
from calcula.ext.bots.game_state cimport KINDS, GameState


cdef enum:
    FEATURES = 240
    LOW_CAP = 9999  # Up to here it is the cap, and not the rack, that limits a score.


cdef enum Viewpoint:
    MOVER  # Who knows of the other racks only what has been shown.
    FOLLOWER  # The next to play. Both the mover's leave and the follower's own last leave are known.


cdef struct PlayerKnowledge:
    # What is known from a viewpoint, which is the same whatever the mover does.
    Viewpoint viewpoint
    int known[KINDS]  # On the follower's rack.
    int hidden  # The follower's other digits.
    int unseen[KINDS]
    Draws draws  # From the unseen tiles: the follower's hidden digits, then the mover's refill.


cdef inline int follower_of(const GameState* game) noexcept nogil:
    return (game.mover + 1) % game.players


# The score of an ordinary move under these rules. Scores and leads are described as multiples of it.
cdef int64_t unit_of(const GameState* game) noexcept nogil

# Call before the mover lays. `leave` is the follower's, or NULL for the mover's viewpoint.
cdef void take_stock(PlayerKnowledge* knowledge, const GameState* game, const int* leave) noexcept nogil

# `totals` is by seat, or NULL if the players are taken to be level. Gives the number of features written.
cdef int describe(
    const GameState* game, const PlayerKnowledge* knowledge, const int64_t* totals, uint8_t* features
) noexcept nogil
