"""From a game to a forecast."""
from libc.stdint cimport INT64_MIN, uint8_t

from calcula.ext.bots.features cimport FEATURES, describe, take_stock, unit_of
from calcula.ext.bots.finder cimport charge
from calcula.ext.bots.network cimport forecast
from calcula.ext.bots.plans cimport carry_out, choose_draw


cdef enum:
    NODES_A_FORECAST = 250


cdef inline int64_t _lead(const int64_t* totals, int players, int seat) noexcept nogil:
    cdef int64_t best = INT64_MIN if players > 1 else 0
    cdef int rival
    for rival in range(players):
        if rival != seat:
            best = max(best, totals[rival])
    return totals[seat] - best


cdef inline void _add_up(const Judge* judge, const GameState* game, int64_t* totals) noexcept nogil:
    cdef int seat
    for seat in range(game.players):
        totals[seat] = judge.totals[seat] + game.points[seat]


cdef int64_t lead_of(const Judge* judge, const GameState* game, int seat) noexcept nogil:
    cdef int64_t totals[MAX_PLAYERS]
    _add_up(judge, game, totals)
    return _lead(totals, game.players, seat)


cdef Forecast evaluate(
    Finder* finder, const Judge* judge, const GameState* game, const PlayerKnowledge* knowledge, int seat
) noexcept nogil:
    cdef uint8_t features[FEATURES]
    cdef int64_t totals[MAX_PLAYERS]
    cdef int64_t lead = lead_of(judge, game, seat)
    cdef Forecast found = Forecast(win=CERTAIN if lead > 0 else 0 if lead < 0 else CERTAIN // 2, margin=0)
    if not game.over:
        _add_up(judge, game, totals)
        describe(game, knowledge, &totals[0] if judge.to_win else <int64_t*>NULL, features)
        found = forecast(judge.weights, features, knowledge.viewpoint, lead, unit_of(game))
        # Only the end of the game is certain, so that a sure win always comes first.
        found.win = max(CERTAIN // STEPS, min(found.win, CERTAIN - CERTAIN // STEPS))
    charge(finder, NODES_A_FORECAST)
    found.margin += lead - _lead(judge.totals, game.players, seat)
    return found


cdef void rank_options(
    Finder* finder, const Judge* judge, const GameState* game, Prospect* options, int count
) noexcept nogil:
    cdef PlayerKnowledge knowledge
    cdef GameState after
    cdef Prospect option
    cdef int index, place
    take_stock(&knowledge, game, NULL)
    for index in range(count):
        option, after = options[index], game[0]
        if game.open_bag:
            choose_draw(game, &option.plan)
        carry_out(&after, &option.plan)
        option.forecast = evaluate(finder, judge, &after, &knowledge, game.mover)
        place = index
        while place and merit(judge, options[place - 1].forecast) < merit(judge, option.forecast):
            options[place] = options[place - 1]
            place -= 1
        options[place] = option
