"""Plays whole games with the network, and writes down what it needs to learn from them."""
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from calcula.ext.bots.equity cimport Judge, lead_of, rank_options
from calcula.ext.bots.features cimport FEATURES, PlayerKnowledge, describe, follower_of, take_stock, unit_of
from calcula.ext.bots.finder cimport allow
from calcula.ext.bots.game_state cimport KINDS, MAX_PLAYERS, GameState, end_turn
from calcula.ext.bots.plans cimport Plan, carry_out
from calcula.ext.bots.shortlist cimport Breadth, Prospects, list_options
from calcula.ext.bots.situation cimport Situation
from calcula.ext.core.machine cimport mixed

cdef enum:
    NODES_A_TURN = 300000


cdef const Plan* _choose(Prospects* listed, uint64_t luck, int exploration) noexcept nogil:
    # Now and then it plays the highest score, or any option, to learn what comes of actions that it thinks bad.
    cdef int index, chosen = 0
    if <int>(luck % 100) < exploration:
        if luck >> 32 & 1:
            chosen = (luck >> 33) % listed.count
        else:
            for index in range(listed.count):
                if listed.options[index].plan.action.move.score > listed.options[chosen].plan.action.move.score:
                    chosen = index
    return &listed.options[chosen].plan


def play(Situation situation not None, breadth, uint64_t seed, int exploration):
    """One game from the situation, with `exploration` turns in a hundred played at a venture.

    Gives the score of an ordinary move; for each turn, its features from both viewpoints; and every seat's lead
    after each turn. Seat 0 has the first turn.
    """
    cdef Judge* judge = &situation.judge
    cdef GameState game
    cdef Prospects listed
    cdef PlayerKnowledge known_from[2]
    cdef int leaves[MAX_PLAYERS][KINDS]
    cdef uint8_t features[2][FEATURES]
    cdef const Plan* plan
    cdef int viewpoint, seat
    cdef int64_t* totals = &game.points[0] if judge.to_win else <int64_t*>NULL
    situation.deal_sample(&game, seed, 0)
    memset(leaves, 0, sizeof(leaves))
    if game.open_bag:
        memcpy(leaves, game.hands, sizeof(leaves))
    described, leads = bytearray(), []
    while not game.over:
        allow(situation.finder, NODES_A_TURN)
        list_options(situation.finder, &game, <Breadth>breadth, True, &listed)
        rank_options(situation.finder, judge, &game, listed.options, listed.count)
        situation.check()
        plan = _choose(&listed, mixed(game.random + len(leads)), exploration)
        take_stock(&known_from[0], &game, NULL)
        take_stock(&known_from[1], &game, leaves[follower_of(&game)])
        carry_out(&game, plan)
        for viewpoint in range(2):
            if describe(&game, &known_from[viewpoint], totals, features[viewpoint]) > FEATURES:
                raise OverflowError("there are more features than the network has inputs")
        described += (<char*>features)[:sizeof(features)]
        leads.append([lead_of(judge, &game, seat) for seat in range(game.players)])
        leaves[game.mover] = game.hands[game.mover]
        end_turn(&game, &plan.action)
    return unit_of(&game), described, leads
