"""Runs the searches that fill a shortlist."""
from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memset

from calcula.ext.bots.features cimport LOW_CAP, unit_of
from calcula.ext.bots.finder cimport best_of, find
from calcula.ext.bots.game_state cimport JOKER, MAX_EXCHANGE, Action, digits_in, passes_left, symbol_tiles_in
from calcula.ext.bots.openings cimport mark_threats
from calcula.ext.core.grid cimport SQUARES, Grid, rack_size
from calcula.ext.core.machine cimport count_bits
from calcula.ext.core.tiles cimport CLOSE, DIVIDE, MAX_RACK, MINUS, OPEN, PLUS, SIDE
from calcula.ext.search.query cimport BY_SQUARES, Query

cdef int DULL_FIRST[11]
DULL_FIRST[:] = [3, 5, 4, 2, 6, 7, 0, 1, 8, 9, JOKER]
cdef int DULL_SIGNS_FIRST[5]
DULL_SIGNS_FIRST[:] = [CLOSE, OPEN, DIVIDE, MINUS, PLUS]


cdef void _add(Prospects* listed, const Action* action) noexcept nogil:
    cdef const Action* other
    cdef int index
    for index in range(listed.count):
        other = &listed.options[index].plan.action
        if (
            other.move.row == action.move.row and other.move.column == action.move.column
            and other.move.direction == action.move.direction and not memcmp(other.move.text, action.move.text, SIDE)
            and not memcmp(other.given, action.given, sizeof(action.given))
        ):
            return
    if listed.count < MAX_OPTIONS:
        listed.options[listed.count].plan.action, listed.options[listed.count].plan.draw_count = action[0], 0
        listed.count += 1


cdef void add_move(Prospects* listed, const Record* move) noexcept nogil:
    cdef Action action
    memset(&action, 0, sizeof(action))
    action.move = move[0]
    _add(listed, &action)


cdef void _give_dull_signs(const GameState* game, Action* action) noexcept nogil:
    cdef int sign, most = action.given_count + min(<int>MAX_EXCHANGE, symbol_tiles_in(game.bag))
    for sign in DULL_SIGNS_FIRST:
        for _ in range(min(game.hands[game.mover][sign], most - action.given_count)):
            action.given[action.given_count] = sign
            action.given_count += 1


cdef void add_passes(Prospects* listed, const GameState* game, int limit) noexcept nogil:
    cdef const int* hand = game.hands[game.mover]
    cdef uint8_t tiles[MAX_RACK]
    cdef Action action
    cdef int kind, first, second, size = 0, end = listed.count + limit
    for kind in DULL_FIRST:
        for _ in range(min(hand[kind], MAX_RACK - size)):
            tiles[size] = kind
            size += 1
    cdef int count = min(<int>MAX_EXCHANGE, size, digits_in(game.bag))
    size = max(count, size - hand[JOKER])  # A joker goes back only for want of digits.
    for second in range(count - 1, size if count else 0):
        for first in range(second if count == 2 else 1):
            if listed.count >= end:
                return
            memset(&action, 0, sizeof(action))
            action.given_count = count
            if count:
                action.given[0] = tiles[first]
                action.given[count - 1] = tiles[second]
            _give_dull_signs(game, &action)
            _add(listed, &action)


cdef int _search(
    Finder* finder, const Grid* grid, int limit, int digits, const uint8_t* through, bint insist, Prospects* listed
) noexcept nogil:
    # Gives the most jokers that a move which it found lays, or -1 if it found none.
    cdef Query query = best_of(grid, limit)
    cdef int index, most = -1
    query.distinct, query.through, query.settles_ties = BY_SQUARES, through, False
    query.max_digits = min(digits, query.max_digits)
    if limit < 1 or query.max_digits < 1:
        return -1
    for index in range(find(finder, grid, &query, insist and not listed.count)):
        add_move(listed, &finder.moves[index].record)
        most = max(most, count_bits(finder.moves[index].record.jokers))
    return most


cdef inline bint _may_pass(const GameState* game) noexcept nogil:
    # Before the first move, players would gladly fish for jokers for thirty rounds, which nobody wants to watch.
    # Under a low cap they may wait a little, since whoever opens hands the next player the first full score.
    if game.grid.tile_count or passes_left(game) <= 1:
        return True
    return game.grid.rules.cap <= LOW_CAP and game.passes < 2 * game.players


cdef void list_options(
    Finder* finder, const GameState* game, Breadth breadth, bint insist, Prospects* listed
) noexcept nogil:
    cdef Grid grid = game.grid
    cdef uint8_t threats[SQUARES]
    cdef int laid, jokers = grid.rack.jokers
    listed.count = 0
    # The highest scores all spend the jokers, so each smaller number of them has a search of its own.
    while grid.rack.jokers > 0:
        laid = _search(finder, &grid, breadth.with_jokers, MAX_RACK, NULL, insist, listed)
        grid.rack.jokers = max(0, min(laid - 1, 2))
    _search(finder, &grid, breadth.plain, MAX_RACK, NULL, insist, listed)
    if listed.count:
        _search(finder, &grid, breadth.short_moves, rack_size(&grid.rack) - 2, NULL, False, listed)
        memset(threats, 0, sizeof(threats))
        if breadth.defences and mark_threats(&grid, unit_of(game), threats):
            grid.rack.jokers = min(jokers, 1)
            _search(finder, &grid, breadth.defences, MAX_RACK, threats, False, listed)
    if not listed.count or _may_pass(game):
        listed.count = min(listed.count, MAX_OPTIONS - breadth.passes)
        add_passes(listed, game, breadth.passes)
