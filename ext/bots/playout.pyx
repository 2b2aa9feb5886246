"""The inner loop of a simulation."""
from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy, memset

from calcula.ext.bots.equity cimport choose_draw, hand_worth
from calcula.ext.bots.finder cimport NODES_A_TURN, best_of, charge, find
from calcula.ext.bots.game_state cimport JOKER, MAX_EXCHANGE, begin_turn, digits_in, end_turn, lay, revise
from calcula.ext.core.grid cimport SQUARES, Grid, Rack, square_at, step_of
from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport DIRECTIONS, EMPTY, SHORTEST_LINE, SIDE, SYMBOLS, SYMBOL_OF
from calcula.ext.core.watch cimport RUNNING
from calcula.ext.search.query cimport BY_SQUARES, Query


cdef void _pass(const GameState* game, Action* action) noexcept nogil:
    cdef int index, kind, most = min(<int>MAX_EXCHANGE, digits_in(game.bag))
    memset(action, 0, sizeof(Action))
    for index in range(11):
        kind = index if index < 10 else JOKER
        for _ in range(min(game.hands[game.mover][kind], most - action.given_count)):
            action.given[action.given_count] = kind
            action.given_count += 1


cdef bint _improve(Finder* finder, const GameState* game, const uint8_t* through, Action* action) noexcept nogil:
    # Replaces the action by the best move that scores more, if there is one.
    cdef Query query = best_of(&game.grid, 1)
    query.through, query.min_score = through, action.move.score + 1 if action.move.laid else 0
    if find(finder, &game.grid, &query, False):
        action.move, action.given_count = finder.moves[0].record, 0
    return finder.halt == RUNNING


cdef bint greedy_action(Finder* finder, const GameState* game, Action* action) noexcept nogil:
    _pass(game, action)
    return _improve(finder, game, NULL, action)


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
            if not grid.rules.directions >> direction & 1:
                continue
            for side in range(2):
                step = step_of(direction) if side else -step_of(direction)
                low, gap = _past_run(grid, square, -step), _past_run(grid, square, step)
                if grid.symbol[gap] == EMPTY and (_past_run(grid, gap + step, step) - low) // step > SHORTEST_LINE:
                    flags[gap] = 1


cdef bint _list_replies(Finder* finder, Sample* sample) noexcept nogil:
    cdef GameState* game = &sample.waiting
    cdef int index
    game[0] = sample.game
    begin_turn(game, (game.mover + 1) % game.players)
    cdef Query query = best_of(&game.grid, REMEMBERED)
    query.distinct, query.min_score = BY_SQUARES, 0
    sample.reply_count = find(finder, &game.grid, &query, False)
    for index in range(sample.reply_count):
        sample.replies[index] = finder.moves[index].record
    sample.listed = finder.halt == RUNNING
    return sample.listed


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


cdef bint _recall(const Sample* sample, const GameState* game, Action* action) noexcept nogil:
    # Takes the best listed move that still stands. True if none that scores more can lie away from the
    # changes: when a move falls for want of room, so do the others on its squares, unless they cover a change.
    cdef Record reply
    cdef bint whole = not memcmp(&game.grid.rack, &sample.waiting.grid.rack, sizeof(Rack))
    cdef int index
    for index in range(sample.reply_count):
        reply = sample.replies[index]
        if revise(game, &reply) and reply.score >= sample.replies[index].score:
            action.move, action.given_count = reply, 0
            return whole
        whole &= _in_stock(&game.grid, sample.replies + index)
    return whole and sample.reply_count < REMEMBERED


cdef bint _reply(
    Finder* finder, Sample* sample, const GameState* game, const Record* move, Action* action
) noexcept nogil:
    # Scores as greedy_action does.
    cdef uint8_t changes[SQUARES]
    if not sample.shared or not sample.game.grid.tile_count or game.players == 1:
        return greedy_action(finder, game, action)
    if not sample.listed and not _list_replies(finder, sample):
        return False
    _pass(game, action)
    if not _recall(sample, game, action):
        return _improve(finder, game, NULL, action)
    _mark_changes(&game.grid, move, changes)
    return not move.laid or _improve(finder, game, changes, action)


cdef int64_t take_turn(const Evaluator* evaluator, GameState* game, const Action* action) noexcept nogil:
    lay(game, action)
    cdef int64_t kept = hand_worth(evaluator, game.hands[game.mover])
    if game.open_bag:
        choose_draw(evaluator, game)
    end_turn(game, action)
    return kept


cdef bint play_out(
    Finder* finder, const Evaluator* evaluator, Sample* sample, const Action* action, int plies, Outcome* outcome
) noexcept nogil:
    cdef GameState game = sample.game
    cdef Action following
    cdef int ply, seat = game.mover
    memset(outcome, 0, sizeof(Outcome))
    outcome.kept[seat] = take_turn(evaluator, &game, action)
    for ply in range(plies):
        if game.over:
            break
        if ply == 0:
            if not _reply(finder, sample, &game, &action.move, &following):
                return False
            outcome.reply = following.move
        elif not greedy_action(finder, &game, &following):
            return False
        seat = game.mover
        outcome.kept[seat] = take_turn(evaluator, &game, &following)
    outcome.points = game.points
    if game.over:
        memset(outcome.kept, 0, sizeof(outcome.kept))
    return charge(finder, NODES_A_TURN)  # A playout that ends the game has searched nothing, but is not free.
