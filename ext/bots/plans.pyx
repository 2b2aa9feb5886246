"""Draws chosen tiles, and chooses them."""
from libc.string cimport memcmp

from calcula.ext.bots.finder cimport best_of, find
from calcula.ext.bots.game_state cimport JOKER, begin_turn, lay, wanted
from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport SYMBOL_OF
from calcula.ext.search.keeper cimport Record
from calcula.ext.search.query cimport BY_SCORE, Query

cdef int USEFUL_FIRST[10]
USEFUL_FIRST[:] = [9, 8, 1, 0, 7, 6, 2, 4, 5, 3]


cdef bint take(GameState* game, int kind) noexcept nogil:
    if wanted(game) <= 0 or not game.bag[kind]:
        return False
    game.bag[kind] -= 1
    game.hands[game.mover][kind] += 1
    game.shown[game.mover][kind] += game.open_bag
    return True


cdef void carry_out(GameState* game, const Plan* plan) noexcept nogil:
    cdef int index
    lay(game, &plan.action)
    for index in range(plan.draw_count):
        take(game, plan.draw[index])


cdef inline bint _add(GameState* game, Plan* plan, int kind) noexcept nogil:
    if not take(game, kind):
        return False
    plan.draw[plan.draw_count] = kind
    plan.draw_count += 1
    return True


cdef int _jokers_left(const GameState* game, int digit) noexcept nogil:
    # Those on the board that stand for the digit, and that nobody is seen to hold the digit for.
    cdef int seat, left = game.grid.board_jokers[digit] - game.hands[game.mover][digit]
    for seat in range(game.players):
        if seat != game.mover:
            left -= game.shown[seat][digit]
    return left


cdef void _add_jokers(GameState* game, Plan* plan) noexcept nogil:
    cdef int digit
    while _add(game, plan, JOKER):
        pass
    for digit in USEFUL_FIRST:
        while _jokers_left(game, digit) > 0 and _add(game, plan, digit):
            pass


cdef void choose_draw(const GameState* game, Plan* plan) noexcept nogil:
    cdef GameState after = game[0]
    cdef int digit, copies
    carry_out(&after, plan)
    _add_jokers(&after, plan)
    for copies in range(MAX_RACK):
        for digit in USEFUL_FIRST:
            if after.hands[after.mover][digit] <= copies:
                _add(&after, plan, digit)
    _sort(plan)


cdef void _sort(Plan* plan) noexcept nogil:
    # So that equal draws compare equal.
    cdef int index, place
    for index in range(1, plan.draw_count):
        for place in range(index, 0, -1):
            if plan.draw[place - 1] > plan.draw[place]:
                plan.draw[place - 1], plan.draw[place] = plan.draw[place], plan.draw[place - 1]


cdef void _add_digits_of(GameState* game, const Record* move, Plan* plan) noexcept nogil:
    cdef unsigned jokers = move.jokers
    while jokers:
        _add(game, plan, SYMBOL_OF[<unsigned char>move.text[lowest_bit(jokers)]])
        jokers &= jokers - 1


cdef int other_draws(Finder* finder, const GameState* game, const Plan* plan, int limit, Plan* others) noexcept nogil:
    cdef GameState after = game[0], later
    cdef Plan bare = plan[0]
    cdef int index, earlier, count = 0
    cdef bint new
    bare.draw_count = 0
    carry_out(&after, &bare)
    _add_jokers(&after, &bare)
    if after.over or wanted(&after) <= 0:
        return 0
    # With a joker for each tile still to be drawn, a search tells which digits would be best.
    later = after
    later.hands[later.mover][JOKER] += wanted(&after)
    begin_turn(&later, later.mover)
    cdef Query query = best_of(&later.grid, limit)
    query.distinct = BY_SCORE
    for index in range(find(finder, &later.grid, &query, False)):
        later, others[count] = after, bare
        _add_digits_of(&later, &finder.moves[index].record, others + count)
        choose_draw(game, others + count)
        new = memcmp(others[count].draw, plan.draw, plan.draw_count) != 0
        for earlier in range(count):
            new &= memcmp(others[count].draw, others[earlier].draw, plan.draw_count) != 0
        count += new
    return count
