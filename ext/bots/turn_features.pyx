"""Describes a turn that was played, in the numbers that the network learns from."""
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from calcula.ext.bots.features cimport FEATURES, PlayerKnowledge, describe, take_stock, unit_of
from calcula.ext.bots.game_state cimport KINDS, MAX_PLAYERS, GameState
from calcula.ext.bots.plans cimport Plan, carry_out
from calcula.ext.bots.situation cimport Situation, read_plan

from calcula.ext.bots.situation import TILES


def describe_turn(Situation situation not None, action, list totals not None, str leave not None):
    """(the features from the mover's viewpoint then the follower's, the mover's leave, an ordinary move's score).

    `totals` are those before the turn, from the mover on; there are none in a game that is played for the margin.
    `leave` is what the follower kept from their own last turn.
    """
    cdef Plan plan = read_plan(action)
    cdef GameState game
    cdef PlayerKnowledge known_from[2]
    cdef int kept[KINDS]
    cdef int64_t after[MAX_PLAYERS]
    cdef const int64_t* counted = &after[0] if totals else <int64_t*>NULL
    cdef uint8_t features[2][FEATURES]
    cdef int viewpoint
    situation.deal_sample(&game, 0, 0)  # Which deal makes no difference, since no hidden tile is looked at.
    memset(kept, 0, sizeof(kept))
    for tile in leave:
        kept[TILES.index(tile)] += 1
    take_stock(&known_from[0], &game, NULL)
    take_stock(&known_from[1], &game, kept)
    carry_out(&game, &plan)
    for seat in range(game.players if totals else 0):
        after[seat] = totals[seat] + game.points[seat]
    for viewpoint in range(2):
        if describe(&game, &known_from[viewpoint], counted, features[viewpoint]) > FEATURES:
            raise OverflowError("there are more features than the network has inputs")
    left = "".join([TILES[kind] * game.hands[0][kind] for kind in range(KINDS)])
    return (<char*>features)[:sizeof(features)], left, unit_of(&game)
