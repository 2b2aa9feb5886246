"""The Python face of the bots' kernels: one player's turn, and the actions under consideration.

An action is a tuple: (cell, direction, text, score, laid, jokers, declined, draw). A pass lays nothing, and its
text is the tiles that it gives back. `declined` holds the digits that the player could swap and does not.
"""
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from calcula.ext.api.position cimport PackedPosition
from calcula.ext.api.records cimport make_move
from calcula.ext.api.search cimport Control
from calcula.ext.bots.equity cimport STEPS, Prospect, rank_options
from calcula.ext.bots.finder cimport Finder, allow, best_of, charge, find, release_finder, start_finder
from calcula.ext.bots.game_state cimport (
    KINDS, MAX_EXCHANGE, MAX_PLAYERS, Action, GameState, begin_turn, deal, length_of,
)
from calcula.ext.bots.network cimport CERTAIN, Network
from calcula.ext.bots.plans cimport Plan, other_draws
from calcula.ext.bots.shortlist cimport Breadth, Prospects, list_options
from calcula.ext.core.machine cimport mixed, now
from calcula.ext.core.tiles cimport MAX_RACK, SIDE
from calcula.ext.core.watch cimport FULL, RUNNING, SPENT, raise_pending
from calcula.ext.search.keeper cimport Record
from calcula.ext.search.query cimport Query

cdef enum:
    OTHER_DRAWS = 4

CERTAINTY, CHANCE_STEPS = CERTAIN, STEPS
TILES = "0123456789+-x:()=?"


cdef tuple move_tuple(const Record* move):
    text = move.text[:length_of(move)].decode("ascii")
    return move.row * SIDE + move.column, move.direction, text, move.score, move.laid, move.jokers, "", ""


cdef tuple action_tuple(const Action* action):
    if action.move.laid:
        return move_tuple(&action.move)
    return 0, 0, "".join([TILES[action.given[index]] for index in range(action.given_count)]), 0, 0, 0, "", ""


cdef tuple plan_tuple(const Plan* plan):
    return (*action_tuple(&plan.action)[:7], "".join([TILES[plan.draw[index]] for index in range(plan.draw_count)]))


cdef Action read_action(given) except *:
    # The caller has had the action from a search, or checked it against the position.
    cdef Action action
    cdef bytes letters
    cell, direction, text, score, laid, jokers, declined, _ = given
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


cdef Plan read_plan(given) except *:
    cdef Plan plan
    plan.action, plan.draw_count = read_action(given), 0
    for tile in given[7][:MAX_RACK]:
        plan.draw[plan.draw_count] = TILES.index(tile)
        plan.draw_count += 1
    return plan


cdef tuple _option_tuple(const Prospect* option):
    return plan_tuple(&option.plan), option.forecast.win, option.forecast.margin


cdef str tiles_text(const int* counts):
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
                game.shown[seat][TILES.index(tile)] += seat > 0 or open_bag
        begin_turn(game, 0)
        self.finder = <Finder*>malloc(sizeof(Finder))
        if not self.finder:
            raise MemoryError
        start_finder(self.finder, &self.control.signals, now() + seconds if seconds < INFINITY else INFINITY)

    def __dealloc__(self):
        if self.finder:
            release_finder(self.finder)
            free(self.finder)

    def consult(self, Network network not None, list totals not None, bint to_win):
        """Sets who judges actions. `totals` has one for each seat."""
        self.network, self.judge.weights, self.judge.to_win = network, &network.weights, to_win
        self.judge.totals = totals + [0] * (MAX_PLAYERS - len(totals))

    def stop(self):
        self.control.stop()

    def charge(self, int64_t nodes):
        """Accounts for work done elsewhere."""
        charge(self.finder, nodes)
        self.check()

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

    cdef int deal_racks(self, GameState* game, uint64_t seed, racks) except -1:
        cdef int seat, kind
        game[0] = self.game
        game.random = mixed(seed)
        for seat in range(1, game.players):
            for tile in racks[seat - 1]:
                kind = TILES.index(tile)
                if not game.bag[kind]:
                    raise ValueError("a deal holds a tile that is not unseen")
                game.bag[kind] -= 1
                game.hands[seat][kind] += 1
            deal(game, seat, 0, self.hidden_symbols[seat])
        return 0

    def best_moves(self, int limit, make):
        """As `best_moves` gives them, with only the swaps that they need."""
        cdef Query query = best_of(&self.position.grid, limit)
        cdef int64_t count
        query.swaps = True
        with nogil:
            count = find(self.finder, &self.position.grid, &query, True)
        self.check()
        return [make_move(self.position, &self.finder.moves[index].record, make) for index in range(count)]

    def rank(self, breadth, int limit):
        """Up to `limit` of a shortlist's actions as (action, win, margin), the best first. Call `consult` before."""
        cdef Breadth widths = breadth
        cdef Prospects listed
        cdef GameState game
        self.deal_sample(&game, 0, 0)  # Which deal makes no difference, since no hidden tile is looked at.
        with nogil:
            list_options(self.finder, &game, widths, True, &listed)
            rank_options(self.finder, &self.judge, &game, listed.options, listed.count)
        self.check()
        return [_option_tuple(&listed.options[index]) for index in range(min(limit, listed.count))]

    def evaluate(self, action):
        """As `rank` would give it. Under open_bag, the draw is filled up."""
        cdef Prospect option
        cdef GameState game
        self.deal_sample(&game, 0, 0)
        option.plan = read_plan(action)
        rank_options(self.finder, &self.judge, &game, &option, 1)
        self.check()
        return _option_tuple(&option)

    def other_draws(self, action):
        """The action with draws that prepare the best next moves."""
        cdef Plan plan = read_plan(action)
        cdef Plan others[OTHER_DRAWS]
        cdef int count
        with nogil:
            count = other_draws(self.finder, &self.game, &plan, OTHER_DRAWS, others)
        self.check()
        return [plan_tuple(&others[index]) for index in range(count)]
