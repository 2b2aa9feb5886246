"""Black Jack for three with hidden cards: a strategy learnt by self-play, and exact best responses to it.

The strategy estimates how much more a call is worth than a draw. That *edge* is a sum of weights, one from each *tile*,
and a tile is a table indexed by a few features of what the mover sees. The best responses play the real game: they walk
the face-up cards in the order drawn, and merge two histories only if their futures are the same.
"""
cimport cython
from libc.math cimport fabs, lround, pow
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy
from libcpp.vector cimport vector

from calcula.ext.core.machine cimport below, bit, lowest_bit, mixed
from calcula.ext.core.table cimport Memo, recall
from calcula.ext.dingo.bits cimport shuffle, size_of
from calcula.ext.dingo.blackjack_seen cimport (
    CALL,
    NOBODY,
    OPEN,
    HandOdds,
    Seen,
    Ruling,
    advance,
    busts,
    fitting,
    look,
    passing,
    score_with,
    seat_after,
    share_of_call,
    start,
    stock_size,
    worth,
)
from calcula.ext.dingo.memo cimport note, start_memo
from calcula.ext.dingo.pulse cimport Beat, Pulse, spend


cdef enum:
    PLAYERS = 3
    CARDS = 13
    TARGET = 21
    MOST_TILES = 16
    TILE_WIDTH = 5
    FEATURE_COUNT = 19
    ORDERED_DRAWS = 6  # Past this many, or once somebody is out, the strategy forgets the order of the draws.
    UNITS = 256  # Of edge in a whole win. A stored weight is a whole number of them, so every machine adds alike.
    BAND = 4  # The strategy mixes while the edge is within this many units of 0.


# Each feature's name and number of values, in the order of `Strategy.cells`. Seats 1 and 2 follow the mover.
FEATURES = {
    "draws": 6, "hidden": CARDS, "score": TARGET + 1, "shown": TARGET + 2, "safe": CARDS, "unseen": CARDS,
    "share": 16, "share_after": 16, "rivals": 3,
    **{
        f"{name}{rival}": size
        for rival in (1, 2)
        for name, size in [
            ("shown", TARGET + 3), ("ahead", 2 * CARDS), ("possible", CARDS), ("last", CARDS + 1),
            ("earlier", TARGET + 2),
        ]
    },
}


cdef struct Tile:
    int first  # Of its weights.
    int features[TILE_WIDTH]
    int strides[TILE_WIDTH]


cdef struct Turn:
    Seen seen
    double calls, edge
    bint open
    int cells[MOST_TILES]


cdef inline bint forgets(const Seen* seen) noexcept nogil:
    return seen.draws > ORDERED_DRAWS or seen.out and seen.draws >= PLAYERS


cdef inline double share_after(const Seen* seen, int hidden) noexcept nogil:
    # Roughly the mover's share if it drew, and the next player called.
    cdef uint64_t possible, unseen = seen.unseen & ~bit(hidden)
    cdef uint64_t cards = unseen & fitting(seen.target - seen.totals[seen.mover] - worth(hidden))
    cdef int card, seat, score, mine = score_with(seen, seen.mover, hidden)
    cdef double share, total = 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        share, score = 1, mine + worth(card)
        for seat in range(PLAYERS):
            possible = unseen & ~bit(card) & fitting(seen.target - seen.totals[seat])
            if possible and seat != seen.mover and not seen.out >> seat & 1:
                share *= size_of(possible & ~passing(seen, seat, score)) / <double>size_of(possible)
        total += share
    return total / size_of(unseen)


@cython.final
cdef class Strategy:
    cdef Seen opening
    cdef Tile tiles[MOST_TILES]
    cdef int count
    cdef vector[float] weights

    def __cinit__(self, int cards, int target, tiles, bytes weights = None):
        """Each tile is some names of `FEATURES`. Without `weights`, nothing has been learnt yet."""
        cdef Tile* tile
        cdef int at, stride, size = 0
        if cards > CARDS or target > TARGET or len(tiles) > MOST_TILES or any([len(t) > TILE_WIDTH for t in tiles]):
            raise ValueError("cards, target or tiles out of range")
        start(&self.opening, PLAYERS, cards, target)
        for names in tiles:
            tile, stride = &self.tiles[self.count], 1
            for at, name in enumerate(names):
                tile.features[at], tile.strides[at] = list(FEATURES).index(name), stride
                stride *= FEATURES[name]
            tile.first = size
            size += stride
            self.count += 1
        self.weights.resize(size)
        if weights is not None:
            if len(weights) != size:
                raise ValueError("the weights are not for these tiles")
            for at in range(size):
                self.weights[at] = (<const int8_t*><const char*>weights)[at]

    cdef double edge(self, const Seen* seen, int hidden, const HandOdds* odds, int* cells) noexcept nogil:
        # In units. It also writes where the weights are.
        cdef int values[FEATURE_COUNT]
        cdef int* own
        cdef int rival, tile, at, seat = seen.mover
        cdef double total = 0
        values[0], values[1], values[2] = min(max(seen.draws - PLAYERS, 0), 5), hidden, odds.score
        values[3], values[4], values[5] = seen.totals[seat] + (seat == seen.super_mat), odds.safe, odds.unseen
        # The nudge keeps a share that is on a boundary in one bucket, however it was rounded.
        values[6], values[7] = <int>(odds.share * 15 + 1e-9), <int>(share_after(seen, hidden) * 15 + 1e-9)
        values[8] = 0
        for rival in range(PLAYERS - 1):
            seat, own = seat_after(seen, seat), values + 9 + 5 * rival
            own[1], own[2] = 2 * odds.ahead[rival] + odds.level[rival], odds.possible[rival]
            own[0], own[3], own[4] = seen.totals[seat] + (seat == seen.super_mat), CARDS, TARGET + 1
            if seen.out >> seat & 1:
                values[8], own[0] = 1 + rival, TARGET + 2
            elif not forgets(seen):
                own[3], own[4] = seen.last[seat], seen.totals[seat] - worth(seen.last[seat])
        for tile in range(self.count):
            cells[tile] = self.tiles[tile].first
            for at in range(TILE_WIDTH):
                cells[tile] += values[self.tiles[tile].features[at]] * self.tiles[tile].strides[at]
            total += self.weights[cells[tile]]
        return total

    cdef void decide(self, const Seen* seen, int hidden, Turn* turn) noexcept nogil:
        cdef HandOdds odds
        cdef Ruling ruling = look(seen, hidden, &odds)
        turn.open, turn.calls = ruling == OPEN, ruling == CALL
        if turn.open:
            turn.edge = self.edge(seen, hidden, &odds, turn.cells)
            turn.calls = min(max(0.5 + turn.edge / (2 * BAND), 0.0), 1.0)

    def calls(self, draws, int mover, int hidden):
        """The chance of a call. `draws` has each draw's seat, its card, and the hidden card that it showed or -1."""
        cdef Seen seen = self.opening
        cdef Turn turn
        for seen.mover, card, shown in draws:
            advance(&seen, card, shown)
        seen.mover = mover
        self.decide(&seen, hidden, &turn)
        return turn.calls

    cdef void study(self, const uint8_t* deck, double rate) noexcept nogil:
        # Once the deck's order is known, the game is one line of draws that any turn may end. So one pass forwards
        # and one backwards give every turn's true edge in this deal, and the weights move towards it.
        cdef Turn turns[CARDS]
        cdef Turn* turn
        cdef Seen seen = self.opening
        cdef double weight[CARDS]  # The chance that the others let the game reach each turn.
        cdef double reach[PLAYERS]
        cdef double shares[PLAYERS]
        cdef int hidden[PLAYERS]
        cdef int seat, card, tile, count = 0
        cdef double step
        for seat in range(PLAYERS):
            hidden[seat], reach[seat] = deck[seat], 1
        while seen.left > 1 and stock_size(&seen):
            turn, seat, card = &turns[count], seen.mover, deck[PLAYERS + count]
            turn.seen = seen
            self.decide(&seen, hidden[seat], turn)
            weight[count] = reach[0] * reach[1] * reach[2] / reach[seat]
            reach[seat] *= max(1 - turn.calls, 0.005)  # So that it learns to answer mistakes too.
            if reach[0] * reach[1] + reach[1] * reach[2] + reach[2] * reach[0] < 0.02:
                break  # Two players would have called by now.
            advance(&seen, card, hidden[seat] if busts(&seen, hidden[seat], card) else NOBODY)
            count += 1
        for seat in range(PLAYERS):
            shares[seat] = share_of_call(&seen, hidden, seat)
        while count:
            count -= 1
            turn = &turns[count]
            if turn.open:
                seat = turn.seen.mover
                step = UNITS * (share_of_call(&turn.seen, hidden, seat) - shares[seat]) - turn.edge
                # Only the sign matters in a clear position, so the weights are spent on the close ones.
                step *= rate * weight[count] * (1 if fabs(turn.edge) < UNITS // 8 else 0.05)
                for tile in range(self.count):
                    self.weights[turn.cells[tile]] += step
            if turn.calls:
                for seat in range(PLAYERS):
                    shares[seat] += turn.calls * (share_of_call(&turn.seen, hidden, seat) - shares[seat])

    def learn(self, int64_t deals, double first_rate, double last_rate, uint64_t seed):
        """Play against itself, with steps that shrink evenly. Gives the weights, rounded as they are stored."""
        cdef uint8_t deck[CARDS]
        cdef uint64_t stream = mixed(seed)
        cdef int card, cards = size_of(self.opening.unseen)
        cdef int64_t _deal
        cdef double rate = first_rate, shrink = pow(last_rate / first_rate, 1.0 / deals)
        for card in range(cards):
            deck[card] = card
        with nogil:
            for _deal in range(deals):
                shuffle(deck, cards, &stream)
                self.study(deck, rate)
                rate *= shrink
        return bytes([min(max(lround(weight), -127), 127) & 255 for weight in self.weights])


cdef struct Belief:
    # For each of the judged seat's two rivals: its possible hidden cards, and with each, the chance that it
    # would have drawn as it did. The chance of a pair is the product, unless they are the same card.
    uint64_t cards[2]  # None for a rival who is out.
    double weights[2][CARDS]


cdef inline double weight_of(const double* weights, uint64_t cards) noexcept nogil:
    cdef double total = 0
    while cards:
        total += weights[lowest_bit(cards)]
        cards &= cards - 1
    return total


cdef inline double pairs(const Belief* belief, uint64_t first, uint64_t second) noexcept nogil:
    # The weight of the deals in which the rivals' hidden cards are among these.
    first &= belief.cards[0]
    second &= belief.cards[1]
    cdef double total = weight_of(belief.weights[0], first), other = weight_of(belief.weights[1], second)
    cdef uint64_t both = first & second
    if not (belief.cards[0] and belief.cards[1]):
        return total + other
    total *= other
    while both:
        total -= belief.weights[0][lowest_bit(both)] * belief.weights[1][lowest_bit(both)]
        both &= both - 1
    return total


cdef inline double even_weight(const Belief* belief, int rival) noexcept nogil:
    # The weight that all of a rival's possible cards have, or 0 if they differ.
    cdef uint64_t cards = belief.cards[rival]
    cdef double weight = belief.weights[rival][lowest_bit(cards)] if cards else 1
    while cards:
        if belief.weights[rival][lowest_bit(cards)] != weight:
            return 0
        cards &= cards - 1
    return weight


cdef inline uint64_t key_of(const Seen* seen, const Belief* belief) noexcept nogil:
    # Three sets of cards, the mover, and for each seat its total and whether it shows S: all ones if it is out.
    cdef uint64_t key = ((seen.unseen << CARDS | belief.cards[0]) << CARDS | belief.cards[1]) << 2 | seen.mover
    cdef int seat
    for seat in range(PLAYERS):
        key = key << 6 | (63 if seen.out >> seat & 1 else 2 * seen.totals[seat] + (seat == seen.super_mat))
    return key


@cython.final
cdef class Responder:
    """Exact shares when the players follow a strategy: its mix, or if `pure` its likelier action.

    With a `threshold`, they instead call as soon as their total reaches it.
    """

    cdef Pulse pulse
    cdef Beat* beat
    cdef Strategy strategy
    cdef bint pure
    cdef int threshold
    cdef readonly int64_t turns  # Walked so far.
    # During a walk:
    cdef int seat, hidden
    cdef int rivals[2]
    cdef bint responding
    cdef Memo memo

    def __cinit__(self, Pulse pulse not None, Strategy strategy not None, bint pure, threshold):
        self.pulse, self.beat, self.strategy, self.pure = pulse, &pulse.beat, strategy, pure
        self.threshold = -1 if threshold is None else threshold

    def __dealloc__(self):
        free(self.memo.slots)

    cdef inline double calls(self, const Seen* seen, int hidden) noexcept nogil:
        cdef Turn turn
        if self.threshold >= 0:
            return score_with(seen, seen.mover, hidden) >= self.threshold
        self.strategy.decide(seen, hidden, &turn)
        return turn.calls > 0.5 if self.pure else turn.calls

    cdef double showdown(self, const Seen* seen, const Belief* belief) noexcept nogil:
        cdef uint64_t behind[2]
        cdef uint64_t level[2]
        cdef int rival, score = score_with(seen, self.seat, self.hidden)
        for rival in range(2):
            behind[rival] = ~passing(seen, self.rivals[rival], score - 1)
            level[rival] = ~passing(seen, self.rivals[rival], score) & ~behind[rival]
        if not (belief.cards[0] and belief.cards[1]):
            return pairs(belief, behind[0], behind[1]) + pairs(belief, level[0], level[1]) / 2
        return (
            pairs(belief, behind[0], behind[1])
            + (pairs(belief, level[0], behind[1]) + pairs(belief, behind[0], level[1])) / 2
            + pairs(belief, level[0], level[1]) / 3
        )

    cdef double walk(self, const Seen* seen, const Belief* belief) except -1 nogil:
        # The judged seat's share, summed over the deals of `belief` by their weights.
        # Once the strategy forgets the order, its play depends only on the totals, the holder of S and the unseen
        # cards. If each rival's possible cards also weigh alike, then those sets settle the share up to a scale.
        cdef uint64_t key = 0
        cdef const uint64_t* kept
        cdef double share, scale = even_weight(belief, 0) * even_weight(belief, 1) if forgets(seen) else 0
        if not stock_size(seen):
            return self.showdown(seen, belief)
        if scale:
            key = key_of(seen, belief)
            kept = recall(&self.memo, key)
            if kept:
                memcpy(&share, kept, sizeof(double))
                return share * scale
        self.turns += 1
        spend(self.beat, 16)
        share = self.choose(seen, belief) if seen.mover == self.seat else self.wait(seen, belief)
        if scale:
            scale = share / scale
            memcpy(note(&self.memo, key, self.beat), &scale, sizeof(double))
        return share

    cdef double onward(self, const Seen* seen, Belief* belief, int card, int shown) except -1 nogil:
        # After a draw. The caller has narrowed the mover's cards, and restores both sets.
        cdef Seen after = seen[0]
        cdef int rival
        advance(&after, card, shown)
        for rival in range(2):
            belief.cards[rival] &= after.unseen
            if not (belief.cards[rival] or after.out >> self.rivals[rival] & 1):
                return 0
        if belief.cards[0] == belief.cards[1] and size_of(belief.cards[0]) == 1:
            return 0
        return self.walk(&after, belief)

    cdef double choose(self, const Seen* seen, const Belief* belief) except -1 nogil:
        cdef Belief after = belief[0]
        cdef uint64_t cards = seen.unseen & ~bit(self.hidden)
        cdef double most[CARDS]  # The weight of the deals in which each card can be drawn.
        cdef double call = 0, calls = 0, drawn = 0, ceiling = 0
        cdef int card, stock = stock_size(seen)
        cdef bint may_call = seen.last[self.seat] != NOBODY
        cards &= fitting(seen.target - seen.totals[self.seat] - worth(self.hidden))
        if may_call:
            call = self.showdown(seen, belief)
            calls = 0 if self.responding else self.calls(seen, self.hidden)
            if calls == 1:
                return call
        for card in range(CARDS):
            most[card] = pairs(belief, ~bit(card), ~bit(card)) if cards >> card & 1 else 0
            ceiling += most[card]
        for card in range(CARDS):
            # No share is above 1, so a draw cannot beat the call once even winning with every card left would not.
            if self.responding and drawn + ceiling <= call * stock:
                return call
            if most[card] > 0:
                after.cards[0], after.cards[1] = belief.cards[0], belief.cards[1]
                drawn += self.onward(seen, &after, card, NOBODY)
                ceiling -= most[card]
        return max(call, drawn / stock) if self.responding else calls * call + (1 - calls) * drawn / stock

    cdef double wait(self, const Seen* seen, const Belief* belief) except -1 nogil:
        cdef Belief calling = belief[0], drawing = belief[0]
        cdef int card, hidden, rival = seen.mover == self.rivals[1]
        cdef uint64_t busting, draws = 0, cards = belief.cards[rival], others = belief.cards[1 - rival]
        cdef double calls, drawn = 0
        while cards:
            hidden = lowest_bit(cards)
            cards &= cards - 1
            calls = 0 if seen.last[seen.mover] == NOBODY else self.calls(seen, hidden)
            calling.weights[rival][hidden] *= calls
            drawing.weights[rival][hidden] *= 1 - calls
            draws |= <uint64_t>(calls < 1) << hidden
        cards = seen.unseen & ~bit(self.hidden) if draws else 0
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            busting = draws & ~bit(card) & ~fitting(seen.target - seen.totals[seen.mover] - worth(card))
            drawing.cards[rival], drawing.cards[1 - rival] = draws & ~busting, others
            drawn += self.onward(seen, &drawing, card, NOBODY)
            while busting:
                hidden = lowest_bit(busting)
                busting &= busting - 1
                drawing.cards[rival], drawing.cards[1 - rival] = 0, others
                drawn += drawing.weights[rival][hidden] * (self.onward(seen, &drawing, card, hidden) if others else 1)
        return self.showdown(seen, &calling) + drawn / stock_size(seen)

    def share(self, int seat, int hidden, bint responding):
        """A seat's share with this hidden card: by its best response, or else by following the strategy too."""
        cdef Belief belief
        cdef Seen seen = self.strategy.opening
        cdef int rival, card, cards = size_of(seen.unseen)
        cdef double total
        if not (0 <= seat < PLAYERS and 0 <= hidden < cards):
            raise ValueError("seat or card out of range")
        self.seat, self.hidden, self.responding = seat, hidden, responding
        for rival in range(2):
            self.rivals[rival], belief.cards[rival] = (seat + 1 + rival) % PLAYERS, below(cards) ^ bit(hidden)
            for card in range(CARDS):
                belief.weights[rival][card] = 1
        free(self.memo.slots)
        start_memo(&self.memo, 1)
        with nogil:
            total = self.walk(&seen, &belief)
        return total / ((cards - 1) * (cards - 2))
