"""The Python face of the bots' kernels: one player's turn, and the actions under consideration.

An action is a tuple: (cell, direction, text, score, laid, jokers, declined). A pass lays nothing, and its text
is the tiles that it gives back. `declined` holds the digits that the player could swap and does not.
"""
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from calcula.ext.api.position cimport PackedPosition
from calcula.ext.api.records cimport make_move
from calcula.ext.api.search cimport Control
from calcula.ext.bots.equity cimport FEATURE_COUNT, choose_draw, describe, mark_threats
from calcula.ext.bots.finder cimport Finder, allow, best_of, find, release_finder, start_finder
from calcula.ext.bots.game_state cimport (
    KINDS, MAX_EXCHANGE, MAX_PLAYERS, Action, GameState, begin_turn, deal, lay, length_of,
)
from calcula.ext.bots.playout cimport Outcome, Sample, greedy_action, play_out, take_turn
from calcula.ext.core.grid cimport SQUARES, Grid
from calcula.ext.core.machine cimport mixed, now
from calcula.ext.core.tiles cimport SIDE
from calcula.ext.core.watch cimport FULL, RUNNING, SPENT, raise_pending
from calcula.ext.search.keeper cimport Record
from calcula.ext.search.query cimport BY_SQUARES, Query

TILES = "0123456789+-x:()=?"


cdef tuple move_tuple(const Record* move):
    text = move.text[:length_of(move)].decode("ascii")
    return move.row * SIDE + move.column, move.direction, text, move.score, move.laid, move.jokers, ""


cdef tuple action_tuple(const Action* action):
    if action.move.laid:
        return move_tuple(&action.move)
    return 0, 0, "".join([TILES[action.given[index]] for index in range(action.given_count)]), 0, 0, 0, ""


cdef Action read_action(given) except *:
    # The caller has had the action from a search, or checked it against the position.
    cdef Action action
    cdef bytes letters
    cell, direction, text, score, laid, jokers, declined = given
    memset(&action, 0, sizeof(action))
    for tile in declined:
        action.declined[int(tile)] += 1
    if not laid:
        for tile in text[:2 * MAX_EXCHANGE]:
            action.given[action.given_count] = TILES.index(tile)
            action.given_count += 1
        return action
    letters = text[:SIDE].encode("ascii")
    memcpy(action.move.text, <const char*>letters, len(letters))
    action.move.row, action.move.column = divmod(cell, SIDE)
    action.move.direction, action.move.score = direction, score
    action.move.laid, action.move.jokers = laid, jokers
    return action


cdef str _tiles(const int* counts):
    return "".join([TILES[kind] * max(0, counts[kind]) for kind in range(KINDS)])


cdef class Situation:
    """The mover is seat 0 and has made every swap. `unseen` counts the bag and the hidden tiles together.

    `seats` gives, for each, the tiles known to be there and how many more digits and symbol tiles are hidden.
    """

    def __cinit__(
        self, PackedPosition position not None, list seats not None, list unseen not None, int rack_size,
        int sign_rack, bint open_bag, int passes, Control control, double seconds
    ):
        cdef GameState* game = &self.game
        if not 0 < len(seats) <= MAX_PLAYERS or min(unseen) < 0:
            raise ValueError("seats or unseen out of range")
        self.position, self.control = position, Control() if control is None else control
        game.grid, game.bag, game.players, game.passes = position.grid, unseen, len(seats), passes
        game.rack_size, game.sign_rack, game.open_bag = rack_size, sign_rack, open_bag
        for seat, (tiles, digits, symbols) in enumerate(seats):
            self.hidden_digits[seat], self.hidden_symbols[seat] = digits, symbols
            for tile in tiles:
                game.hands[seat][TILES.index(tile)] += 1
        begin_turn(game, 0)
        self.finder = <Finder*>malloc(sizeof(Finder))
        if not self.finder:
            raise MemoryError
        start_finder(self.finder, &self.control.signals, now() + seconds if seconds < INFINITY else INFINITY)

    def __dealloc__(self):
        if self.finder:
            release_finder(self.finder)
            free(self.finder)

    def weigh(self, list weights not None, list holds not None):
        self.evaluator.weights, self.evaluator.holds = weights, holds

    def allow(self, int64_t nodes):
        allow(self.finder, nodes)

    @property
    def nodes(self):
        return self.finder.nodes

    @property
    def running(self):
        """Whether every search since `allow` was whole."""
        return self.finder.halt == RUNNING

    @property
    def stopped(self):
        """By anything but the allowance of nodes."""
        return self.finder.halt != RUNNING and self.finder.halt != SPENT

    cdef int check(self) except -1:
        if self.finder.interrupted:
            raise_pending()
        if self.finder.halt == FULL:
            raise MemoryError
        return 0

    cdef void deal_sample(self, GameState* game, uint64_t seed, uint64_t sample) noexcept nogil:
        cdef int seat
        game[0] = self.game
        game.random = mixed(mixed(seed) + sample)
        for seat in range(1, game.players):
            deal(game, seat, self.hidden_digits[seat], self.hidden_symbols[seat])

    cdef int64_t _find(self, const Grid* grid, const Query* query) except -1:
        cdef int64_t count
        with nogil:
            count = find(self.finder, grid, query, True)
        self.check()
        return count

    def best_moves(self, int limit, make):
        """As `best_moves` gives them, with only the swaps that they need."""
        cdef Query query = best_of(&self.position.grid, limit)
        query.swaps = True
        count = self._find(&self.position.grid, &query)
        return [make_move(self.position, &self.finder.moves[index].record, make) for index in range(count)]

    def moves(self, int limit, int jokers, bint defending):
        """The best move for each set of squares and leave, laying at most `jokers`; if `defending`, near an opening."""
        cdef Grid grid = self.game.grid
        cdef uint8_t threats[SQUARES]
        grid.rack.jokers = max(0, min(jokers, grid.rack.jokers))
        cdef Query query = best_of(&grid, limit)
        query.distinct = BY_SQUARES
        if defending:
            memset(threats, 0, sizeof(threats))
            query.through = threats
            if not mark_threats(&grid, threats):
                return []
        count = self._find(&grid, &query)
        return [move_tuple(&self.finder.moves[index].record) for index in range(count)]

    cdef void _describe(self, Action action, int64_t* features) noexcept:
        cdef GameState game
        self.deal_sample(&game, 0, 0)
        lay(&game, &action)
        describe(&self.evaluator, &game, features)

    def features(self, action):
        cdef int64_t features[FEATURE_COUNT]
        self._describe(read_action(action), features)
        return features

    def equity(self, given):
        """In thousandths of a point."""
        cdef int64_t features[FEATURE_COUNT]
        cdef Action action = read_action(given)
        cdef int64_t worth = 1000 * action.move.score
        cdef int index
        self._describe(action, features)
        for index in range(FEATURE_COUNT):
            worth += self.evaluator.weights[index] * features[index]
        return worth

    def draw(self, given):
        """The tiles to choose after an action, under open_bag."""
        cdef GameState game = self.game
        cdef Action action = read_action(given)
        cdef int drawn[KINDS]
        cdef int kind
        lay(&game, &action)
        choose_draw(&self.evaluator, &game)
        for kind in range(KINDS):
            drawn[kind] = self.game.bag[kind] - game.bag[kind]
        return _tiles(drawn)

    def play_out(self, list actions not None, uint64_t seed, uint64_t number, int plies):
        """For each action, on sample `number`: (points, worth kept, reply or None). None if cut short."""
        cdef Sample sample
        cdef Action action
        cdef Outcome outcome
        cdef int seat, players = self.game.players
        cdef bint whole
        self.deal_sample(&sample.game, seed, number)
        sample.shared, sample.listed = len(actions) > 3, False
        outcomes = []
        for given in actions:
            action = read_action(given)
            with nogil:
                whole = play_out(self.finder, &self.evaluator, &sample, &action, plies, &outcome)
            self.check()
            if not whole:
                return None
            outcomes.append((
                [outcome.points[seat] for seat in range(players)], [outcome.kept[seat] for seat in range(players)],
                move_tuple(&outcome.reply) if outcome.reply.laid else None,
            ))
        return outcomes

    def trace(self, uint64_t seed, uint64_t number, int plies):
        """A playout's turns, for tests: (action, hands, bag, points, whether the game is over), the deal first."""
        cdef GameState game
        cdef Action action
        self.deal_sample(&game, seed, number)
        memset(&action, 0, sizeof(action))
        turns = []
        while True:
            hands = [_tiles(game.hands[seat]) for seat in range(game.players)]
            points = [game.points[seat] for seat in range(game.players)]
            turns.append((action_tuple(&action), hands, _tiles(game.bag), points, game.over))
            if len(turns) > plies or game.over or not greedy_action(self.finder, &game, &action):
                break
            take_turn(&self.evaluator, &game, &action)
        self.check()
        return turns
