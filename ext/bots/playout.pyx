"""The inner loop of a simulation: plays several actions out over the same deal of the hidden tiles."""
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy, memset

from calcula.ext.bots.equity cimport Judge, evaluate, rank_options
from calcula.ext.bots.features cimport PlayerKnowledge, follower_of, take_stock
from calcula.ext.bots.finder cimport (
    NODES_A_TURN, Finder, allow, best_of, charge, find, release_finder, start_finder,
)
from calcula.ext.bots.game_state cimport KINDS, GameState, begin_turn, end_turn, revise, wanted
from calcula.ext.bots.network cimport Forecast
from calcula.ext.bots.plans cimport Plan, carry_out, take
from calcula.ext.bots.shortlist cimport Breadth, Prospects, add_move, add_passes, list_options
from calcula.ext.bots.situation cimport Situation, move_tuple, plan_tuple, read_plan, tiles_text
from calcula.ext.core.grid cimport SQUARES, Grid, Rack, square_at, step_of
from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport DIRECTIONS, EMPTY, SHORTEST_LINE, SIDE, SYMBOLS, SYMBOL_OF
from calcula.ext.core.watch cimport FULL, RUNNING, STOPPED, raise_pending
from calcula.ext.search.keeper cimport Record
from calcula.ext.search.query cimport BY_SQUARES, Query

from calcula.ext.bots.situation import TILES


cdef enum:
    REMEMBERED = 5
    CONSIDERED = 3  # Of the replies with jokers, and of those without.
    LONGEST_ORDER = 8

cdef Breadth LATER_TURNS = Breadth(plain=4, with_jokers=2, defences=0, short_moves=0, passes=1)


cdef struct Replies:
    # The follower's best moves before the action is played. Most actions leave one of them standing, and then only
    # the squares that the action changes need a search.
    bint listed
    Rack rack
    Record moves[REMEMBERED]
    int count


cdef struct Sample:
    Finder finder
    const Judge* judge
    GameState game  # With every rack dealt, before the action is played.
    uint8_t order[LONGEST_ORDER]  # The first tiles of the bag, if the deal names them.
    int order_length
    bint shared  # By enough actions to repay listing the replies.
    Replies replies[2]  # With the rack's jokers, and without.
    Prospects listed


cdef struct Outcome:
    Forecast forecast
    Record reply  # The follower's. It lays nothing if they passed.
    int64_t highest  # The highest score that was open to them.
    bint by_chance  # Whether a tile was drawn that the deal does not name.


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


cdef int _find_replies(
    Finder* finder, const Grid* grid, int limit, int64_t min_score, const uint8_t* through
) noexcept nogil:
    cdef Query query = best_of(grid, limit)
    query.distinct, query.min_score, query.through, query.settles_ties = BY_SQUARES, min_score, through, False
    return find(finder, grid, &query, False) if query.max_digits else 0


cdef void _list_replies(Sample* sample, bint without_jokers) noexcept nogil:
    cdef Replies* replies = sample.replies + without_jokers
    cdef GameState game = sample.game
    cdef int index
    begin_turn(&game, follower_of(&game))
    if without_jokers:
        game.grid.rack.jokers = 0
    replies.listed, replies.rack = True, game.grid.rack
    replies.count = _find_replies(&sample.finder, &game.grid, REMEMBERED, 0, NULL)
    for index in range(replies.count):
        replies.moves[index] = sample.finder.moves[index].record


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


cdef int64_t _recall(const Replies* replies, const GameState* game, Prospects* listed) noexcept nogil:
    # Adds the best listed moves that still stand. Gives a score that any other move must pass through a change to
    # reach, or -1 if there is none: when a move falls for want of room, so do the others on its squares, unless
    # they cover a change.
    cdef Record reply
    cdef int64_t beaten_by = -1
    cdef int index, standing = 0
    for index in range(replies.count):
        reply = replies.moves[index]
        if standing < CONSIDERED and revise(game, &reply) and reply.score >= replies.moves[index].score:
            add_move(listed, &reply)
            beaten_by = max(beaten_by, reply.score + 1)
            standing += 1
        elif not standing and not _in_stock(&game.grid, replies.moves + index):
            return -1
    return beaten_by if standing or replies.count == REMEMBERED else 0


cdef void _add_replies(Sample* sample, const GameState* game, const Record* played, bint without_jokers) noexcept nogil:
    # The highest-scoring reply is always among them.
    cdef Replies* replies = sample.replies + without_jokers
    cdef uint8_t changes[SQUARES]
    cdef int64_t beaten_by = -1
    cdef int index, count = 0
    if not replies.listed:
        _list_replies(sample, without_jokers)
    if not memcmp(&game.grid.rack, &replies.rack, sizeof(Rack)):
        beaten_by = _recall(replies, game, &sample.listed)
    if beaten_by < 0:
        count = _find_replies(&sample.finder, &game.grid, CONSIDERED, 0, NULL)
    elif played.laid:
        _mark_changes(&game.grid, played, changes)
        count = _find_replies(&sample.finder, &game.grid, 2, beaten_by, changes)
    for index in range(count):
        add_move(&sample.listed, &sample.finder.moves[index].record)


cdef void _list_answers(Sample* sample, GameState* game, const Record* played) noexcept nogil:
    cdef int jokers = game.grid.rack.jokers
    sample.listed.count = 0
    _add_replies(sample, game, played, False)
    if jokers:
        game.grid.rack.jokers = 0
        _add_replies(sample, game, played, True)
        game.grid.rack.jokers = jokers
    add_passes(&sample.listed, game, 1)


cdef void _refill(const Sample* sample, GameState* game, const Plan* turn, int* drawn, Outcome* outcome) noexcept nogil:
    while drawn[0] < sample.order_length and take(game, sample.order[drawn[0]]):
        drawn[0] += 1
    outcome.by_chance |= wanted(game) > 0
    if turn.action.given_count:  # The tiles that go back are shuffled in.
        drawn[0] = sample.order_length
    end_turn(game, &turn.action)


cdef void _play(Sample* sample, const Plan* plan, int rounds, Outcome* outcome) noexcept nogil:
    # The others answer, each as the network would, until it is seat 0's turn for the `rounds`th time.
    cdef Finder* finder = &sample.finder
    cdef Prospects* listed = &sample.listed
    cdef GameState game = sample.game
    cdef PlayerKnowledge knowledge
    cdef Plan turn = plan[0]
    cdef int leave[KINDS]
    cdef int index, drawn = 0
    cdef bint first = True
    memset(outcome, 0, sizeof(Outcome))
    carry_out(&game, &turn)
    while rounds and not game.over:
        if game.mover == 0:
            leave = game.hands[0]
        _refill(sample, &game, &turn, &drawn, outcome)
        if first and sample.shared:
            _list_answers(sample, &game, &turn.action.move)
        else:
            list_options(finder, &game, LATER_TURNS, False, listed)
        if not charge(finder, NODES_A_TURN):
            return
        rank_options(finder, sample.judge, &game, listed.options, listed.count)
        turn = listed.options[0].plan
        if first:
            outcome.reply, first = turn.action.move, False
            for index in range(listed.count):
                outcome.highest = max(outcome.highest, listed.options[index].plan.action.move.score)
        rounds -= follower_of(&game) == 0
        if not rounds:
            take_stock(&knowledge, &game, leave)
        carry_out(&game, &turn)
    outcome.forecast = evaluate(finder, sample.judge, &game, &knowledge, 0)


def play_out(Situation situation not None, list actions not None, deal, int rounds, int64_t nodes):
    """The nodes spent, and for each action the fields of its `Outcome`: (win, margin, reply, highest, by_chance).

    In place of those it gives None if `nodes` or the time ran out. Several threads may call this at once.
    `deal` is (seed, each opponent's hidden digits, the first tiles of the bag).
    """
    cdef Sample* sample = <Sample*>malloc(sizeof(Sample))
    cdef Plan plan
    cdef Outcome outcome
    if not sample:
        raise MemoryError
    start_finder(&sample.finder, &situation.control.signals, situation.finder.job.deadline)
    try:
        seed, racks, first_tiles = deal
        situation.deal_racks(&sample.game, seed, racks)
        sample.order_length = min(len(first_tiles), LONGEST_ORDER)
        for index in range(sample.order_length):
            sample.order[index] = TILES.index(first_tiles[index])
        allow(&sample.finder, nodes)
        sample.judge = &situation.judge
        sample.shared = sample.game.grid.tile_count and sample.game.players > 1
        sample.replies[0].listed = sample.replies[1].listed = False
        outcomes = []
        for action in actions:
            plan = read_plan(action)
            with nogil:
                _play(sample, &plan, max(1, rounds), &outcome)
            if sample.finder.interrupted:
                raise_pending()
            if sample.finder.halt == FULL:
                raise MemoryError
            if sample.finder.halt == STOPPED:
                situation.finder.halt = STOPPED
            if sample.finder.halt != RUNNING:
                return sample.finder.nodes, None
            reply = move_tuple(&outcome.reply) if outcome.reply.laid else None
            outcomes.append((outcome.forecast.win, outcome.forecast.margin, reply, outcome.highest, outcome.by_chance))
        return sample.finder.nodes, outcomes
    finally:
        release_finder(&sample.finder)
        free(sample)


def trace(Situation situation not None, uint64_t seed, int turns):
    """A game of highest scores, for tests: (action, hands, bag, points, whether it is over), the deal first."""
    cdef GameState game
    cdef Prospects listed
    cdef Plan plan
    situation.deal_sample(&game, seed, 0)
    memset(&plan, 0, sizeof(plan))
    states = []
    while True:
        hands = [tiles_text(game.hands[seat]) for seat in range(game.players)]
        points = [game.points[seat] for seat in range(game.players)]
        states.append((plan_tuple(&plan), hands, tiles_text(game.bag), points, game.over))
        if len(states) > turns or game.over:
            return states
        listed.count = 0
        if _find_replies(situation.finder, &game.grid, 1, 0, NULL):
            add_move(&listed, &situation.finder.moves[0].record)
        situation.check()
        add_passes(&listed, &game, 1)
        plan = listed.options[0].plan
        carry_out(&game, &plan)
        end_turn(&game, &plan.action)
