"""Searches a game in which every tile is known and players choose what they draw.

It is an alpha-beta search over the network's best options. With several rivals, all are taken to play against seat 0.
"""
from libc.stdint cimport INT64_MAX, INT64_MIN, int64_t
from libc.stdlib cimport free, malloc

from calcula.ext.bots.equity cimport Judge, evaluate, merit, rank_options
from calcula.ext.bots.features cimport PlayerKnowledge, take_stock
from calcula.ext.bots.finder cimport NODES_A_TURN, Finder, charge
from calcula.ext.bots.game_state cimport GameState, end_turn
from calcula.ext.bots.network cimport Forecast
from calcula.ext.bots.plans cimport Plan, carry_out
from calcula.ext.bots.shortlist cimport Breadth, Prospects, list_options
from calcula.ext.bots.situation cimport Situation, plan_tuple, read_plan
from calcula.ext.core.watch cimport RUNNING


cdef enum:
    DEEPEST = 24
    WIDTH = 3  # The options that are followed up at each later turn.

MAX_TURNS = DEEPEST

cdef Breadth LATER_TURNS = Breadth(plain=3, with_jokers=4, defences=0, short_moves=0, passes=1)


cdef struct Line:
    Forecast forecast  # For seat 0.
    Plan plans[DEEPEST]
    int length


cdef struct Search:
    Finder* finder
    const Judge* judge
    Prospects listed


cdef void _follow(
    Search* search, const GameState* before, const Plan* plan, int turns, int64_t floor, int64_t ceiling, Line* line
) noexcept nogil:
    # The best line of `turns` turns that begins with the plan. Its merit is exact if it lies between the two bounds.
    cdef GameState game = before[0]
    cdef PlayerKnowledge knowledge
    cdef Plan plans[WIDTH]
    cdef Line later
    cdef int64_t worth, best = 0
    cdef int index, step, count
    line.plans[0], line.length, line.forecast = plan[0], 1, Forecast(win=0, margin=0)
    carry_out(&game, plan)
    if game.over or turns == 1:
        take_stock(&knowledge, before, &game.hands[0][0] if game.mover else <int*>NULL)
        line.forecast = evaluate(search.finder, search.judge, &game, &knowledge, 0)
        return
    end_turn(&game, &plan.action)
    list_options(search.finder, &game, LATER_TURNS, False, &search.listed)
    rank_options(search.finder, search.judge, &game, search.listed.options, search.listed.count)
    count = min(search.listed.count, <int>WIDTH)
    for index in range(count):
        plans[index] = search.listed.options[index].plan
    for index in range(count):
        if floor >= ceiling or not charge(search.finder, NODES_A_TURN):
            return
        _follow(search, &game, plans + index, turns - 1, floor, ceiling, &later)
        worth = merit(search.judge, later.forecast)
        if index and (worth >= best if game.mover else worth <= best):
            continue
        best, line.forecast, line.length = worth, later.forecast, later.length + 1
        for step in range(later.length):
            line.plans[step + 1] = later.plans[step]
        if game.mover:
            ceiling = min(ceiling, worth)
        else:
            floor = max(floor, worth)


def look_ahead(Situation situation not None, action, int turns, floor):
    """(merit, win, margin, actions) of the best line that begins with the action; None if the search was cut short.

    The last turn must be seat 0's, or the one before. A merit at or under `floor` is only an upper bound.
    """
    cdef Plan plan = read_plan(action)
    cdef int64_t bound = INT64_MIN if floor is None else floor
    cdef Line line
    if not 0 < turns <= DEEPEST or (turns - 1) % situation.game.players not in (0, situation.game.players - 1):
        raise ValueError("turns out of range")
    cdef Search* search = <Search*>malloc(sizeof(Search))
    if not search:
        raise MemoryError
    search.finder, search.judge = situation.finder, &situation.judge
    with nogil:
        _follow(search, &situation.game, &plan, turns, bound, INT64_MAX, &line)
    free(search)
    situation.check()
    if situation.finder.halt != RUNNING:
        return None
    actions = [plan_tuple(&line.plans[index]) for index in range(line.length)]
    return merit(&situation.judge, line.forecast), line.forecast.win, line.forecast.margin, actions
