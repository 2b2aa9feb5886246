"""The inner loop of a simulation."""
from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy, memset

from calcula.ext.bots.equity cimport choose_draw, hand_worth
from calcula.ext.bots.finder cimport NODES_A_TURN, best_of, charge, find
from calcula.ext.bots.table cimport JOKER, MAX_EXCHANGE, begin_turn, digits_in, end_turn, lay, revise
from calcula.ext.core.grid cimport SQUARES, Grid, Rack, square_at, step_of
from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.search.query cimport BY_PLACE, Query
from calcula.ext.core.tiles cimport DIRECTIONS, EMPTY, SHORTEST_LINE, SIDE, SYMBOL_OF, SYMBOLS
from calcula.ext.core.watch cimport RUNNING


cdef void _pass(const Table* table, Action* action) noexcept nogil:
    cdef int index, kind, most = min(<int>MAX_EXCHANGE, digits_in(table.bag))
    memset(action, 0, sizeof(Action))
    for index in range(11):
        kind = index if index < 10 else JOKER
        for _ in range(min(table.hands[table.mover][kind], most - action.given_count)):
            action.given[action.given_count] = kind
            action.given_count += 1


cdef bint _improve(Finder* finder, const Table* table, const uint8_t* through, Action* action) noexcept nogil:
    # Replaces the action by the best move that scores more, if there is one.
    cdef Query query = best_of(&table.grid, 1)
    query.through, query.min_score = through, action.move.score + 1 if action.move.laid else 0
    if find(finder, &table.grid, &query, False):
        action.move, action.given_count = finder.moves[0].record, 0
    return finder.halt == RUNNING


cdef bint greedy_action(Finder* finder, const Table* table, Action* action) noexcept nogil:
    _pass(table, action)
    return _improve(finder, table, NULL, action)


cdef inline int _past_run(const Grid* grid, int square, int step) noexcept nogil:
    while grid.symbol[square] < EMPTY:
        square += step
    return square


cdef void _mark_changes(const Grid* grid, const Record* move, uint8_t* flags) noexcept nogil:
    # A move that `move` has made possible covers one of its tiles, or else lays a tile that completes a
    # line across through one of them.
    cdef unsigned laid = move.laid
    cdef int square, direction, side, step, low, gap
    memset(flags, 0, SQUARES)
    while laid:
        square = square_at(move.row, move.column) + lowest_bit(laid) * step_of(move.direction)
        laid &= laid - 1
        flags[square] = 1
        for direction in range(DIRECTIONS):
            for side in range(2 * (grid.rules.directions >> direction & 1)):
                step = (2 * side - 1) * step_of(direction)
                low, gap = _past_run(grid, square, -step), _past_run(grid, square, step)
                if grid.symbol[gap] == EMPTY and (_past_run(grid, gap + step, step) - low) // step > SHORTEST_LINE:
                    flags[gap] = 1


cdef bint _survey(Finder* finder, Sample* sample) noexcept nogil:
    cdef Table* table = &sample.waiting
    cdef int index
    table[0] = sample.table
    begin_turn(table, (table.mover + 1) % table.players)
    cdef Query query = best_of(&table.grid, REMEMBERED)
    query.distinct, query.min_score = BY_PLACE, 0
    sample.reply_count = find(finder, &table.grid, &query, False)
    for index in range(sample.reply_count):
        sample.replies[index] = finder.moves[index].record
    sample.surveyed = finder.halt == RUNNING
    return sample.surveyed


cdef bint _in_stock(const Grid* grid, const Record* move) noexcept nogil:
    cdef int stock[SYMBOLS]
    cdef int offset, symbol
    memcpy(stock, grid.stock, sizeof(stock))
    for offset in range(SIDE):
        symbol = SYMBOL_OF[<unsigned char>move.text[offset]] if move.laid >> offset & 1 else 0
        stock[symbol] -= 1
        if symbol > 9 and stock[symbol] < 0:
            return False
    return True


cdef bint _recall(const Sample* sample, const Table* table, Action* action) noexcept nogil:
    # Takes the best surveyed move that still stands. True if none that scores more can lie away from the
    # changes: when a move falls for want of room, so do the others on its squares, unless they cover a change.
    cdef Record reply
    cdef bint whole = not memcmp(&table.grid.rack, &sample.waiting.grid.rack, sizeof(Rack))
    cdef int index
    for index in range(sample.reply_count):
        reply = sample.replies[index]
        if revise(table, &reply) and reply.score >= sample.replies[index].score:
            action.move, action.given_count = reply, 0
            return whole
        whole &= _in_stock(&table.grid, sample.replies + index)
    return whole and sample.reply_count < REMEMBERED


cdef bint _reply(
    Finder* finder, Sample* sample, const Table* table, const Record* move, Action* action
) noexcept nogil:
    # Scores as greedy_action does.
    cdef uint8_t changes[SQUARES]
    if not sample.shared or not sample.table.grid.tile_count or table.players == 1:
        return greedy_action(finder, table, action)
    if not sample.surveyed and not _survey(finder, sample):
        return False
    _pass(table, action)
    if not _recall(sample, table, action):
        return _improve(finder, table, NULL, action)
    _mark_changes(&table.grid, move, changes)
    return not move.laid or _improve(finder, table, changes, action)


cdef int64_t take_turn(const Judge* judge, Table* table, const Action* action) noexcept nogil:
    lay(table, action)
    cdef int64_t kept = hand_worth(judge, table.hands[table.mover])
    if table.open_bag:
        choose_draw(judge, table)
    end_turn(table, action)
    return kept


cdef bint play_out(
    Finder* finder, const Judge* judge, Sample* sample, const Action* action, int plies, Outcome* outcome
) noexcept nogil:
    cdef Table table = sample.table
    cdef Action following
    cdef int ply, seat = table.mover
    memset(outcome, 0, sizeof(Outcome))
    outcome.kept[seat] = take_turn(judge, &table, action)
    for ply in range(plies):
        if table.over:
            break
        if ply == 0:
            if not _reply(finder, sample, &table, &action.move, &following):
                return False
            outcome.reply = following.move
        elif not greedy_action(finder, &table, &following):
            return False
        seat = table.mover
        outcome.kept[seat] = take_turn(judge, &table, &following)
    outcome.points = table.points
    if table.over:
        memset(outcome.kept, 0, sizeof(outcome.kept))
    return charge(finder, NODES_A_TURN)  # A playout that ends the game has searched nothing, but is not free.
