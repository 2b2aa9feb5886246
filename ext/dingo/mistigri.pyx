"""The Markov chain of both Mistigris, and its solution in floating point, and a sample of games where it is too large.

Pairs are interchangeable and the table can be turned, so a node is: how many pairs lie in each couple of seats, and
where M and Z are, with seats counted from the mover. A state is a node and its mover's real seat.
"""
cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset
from libcpp.vector cimport vector

from calcula.ext.core.machine cimport bit, lowest_bit, mixed
from calcula.ext.core.table cimport Memo, recall
from calcula.ext.dingo.bits cimport CARD_CODES, shuffle, size_of
from calcula.ext.dingo.memo cimport note, start_memo
from calcula.ext.dingo.pulse cimport Beat, Pulse, give_up, spend

from calcula.ext.dingo.pulse import Stopped


cdef enum:
    SEATS = 5
    MAX_PAIRS = 16
    STAGES = 34
    MOST_SHUFFLES = 400000  # In one sample, since most may be refused.
    NOWHERE = 7  # The seat of a Z that is not in the game.


cdef double NEGLIGIBLE = 1e-18  # A node keeps so little chance to itself; the total of what is kept is reported.


cdef struct Layout:
    uint8_t pairs[SEATS][SEATS]  # Symmetric. On the diagonal, both cards are in one hand.
    uint8_t odd[2]  # The seats of M and Z.


cdef struct Edge:
    uint32_t target
    uint8_t shift  # How far the turn moves.
    uint8_t cards  # How many of the giver's cards lead there.


cdef struct Node:
    uint64_t key  # From the top: a 1, each couple's pairs in unary, then 3 bits for M and 3 for Z.
    double chance[SEATS]  # Not yet passed on, by the mover's real seat.
    uint32_t first_edge
    uint32_t group  # Shared by the nodes with the same stage and hand sizes.
    uint8_t edges  # 0 until they are known.
    uint8_t hand  # The giver's number of cards.
    uint8_t stage  # Twice the pairs left, and 1 unless the mover holds one. It never rises.
    uint8_t movers  # The real seats for which this node has been reached.
    uint8_t over
    uint8_t queued


cdef struct Start:
    uint32_t node
    int mover
    uint64_t deals


cdef inline void add_pairs(Layout* layout, int one, int other, int count) noexcept nogil:
    layout.pairs[one][other] += count
    layout.pairs[other][one] = layout.pairs[one][other]


@cython.final
cdef class Chain:
    cdef Pulse pulse
    cdef Beat* beat
    cdef int players
    cdef bint zizanie, lay_all
    cdef double budget  # The work left before it gives up.
    cdef Memo numbers, groups
    cdef vector[Node] nodes
    cdef vector[Edge] edges
    cdef vector[Start] starts
    cdef vector[vector[uint32_t]] queues  # By group, the nodes with chance to pass on.
    cdef vector[vector[uint32_t]] groups_due  # By stage.
    # While layouts are listed:
    cdef int mover, viewer, viewer_pairs
    cdef bint bare

    def __cinit__(self, Pulse pulse not None, int players, bint zizanie, bint lay_all, double budget):
        if not 2 <= players <= SEATS:
            raise ValueError("players out of range")
        self.pulse, self.beat = pulse, &pulse.beat
        self.players, self.zizanie, self.lay_all, self.budget = players, zizanie, lay_all, budget
        start_memo(&self.numbers, 1)
        start_memo(&self.groups, 1)
        self.groups_due.resize(STAGES)

    def __dealloc__(self):
        free(self.numbers.slots)
        free(self.groups.slots)

    cdef inline int work(self, int units) except -1 nogil:
        self.budget -= units
        return give_up() if self.budget < 0 else spend(self.beat, units)

    cdef inline int holders(self, const Layout* layout) noexcept nogil:
        cdef int seat, other, held, seats = (1 << layout.odd[0] | 1 << layout.odd[1]) & ~(1 << NOWHERE)
        for seat in range(self.players):
            held = 0
            for other in range(SEATS):
                held |= layout.pairs[seat][other]
            seats |= (held != 0) << seat
        return seats

    cdef int64_t group_of(self, const Layout* layout, const int* seats, int stage) except -1 nogil:
        cdef uint64_t key = stage + 1
        cdef int i, other, seat
        for i in range(self.players):
            seat = seats[i]
            key = (key << 6) + layout.pairs[seat][seat] + (layout.odd[0] == seat) + (layout.odd[1] == seat)
            for other in range(self.players):
                key += layout.pairs[seat][other]
        cdef uint64_t* group = recall(&self.groups, key)
        if not group:
            group = note(&self.groups, key, self.beat)
            group[0] = self.queues.size()
            self.queues.resize(group[0] + 1)
        return group[0]

    cdef int64_t node_of(self, const Layout* layout, int* mover) except -1 nogil:
        # Moves `mover` on to the first seat that has cards, if it has none.
        cdef Node node
        cdef int real[SEATS]
        cdef int i, j, count, pairs = 0, players = self.players, holders = self.holders(layout)
        cdef uint64_t key = 1
        mover[0] += lowest_bit((holders | holders << players) >> mover[0])
        mover[0] %= players
        for i in range(players):
            real[i] = mover[0] + i - (players if mover[0] + i >= players else 0)
        for i in range(players):
            for j in range(i, players):
                count = layout.pairs[real[i]][real[j]]
                key = (key << 1 | 1) << count
                pairs += count
        for i in range(2):
            j = layout.odd[i]
            key = key << 3 | (j if j == NOWHERE else j - mover[0] + (players if j < mover[0] else 0))
        cdef uint64_t* number = recall(&self.numbers, key)
        if not number:
            number = note(&self.numbers, key, self.beat)
            number[0] = self.nodes.size()
            memset(&node, 0, sizeof(node))
            node.key, node.over = key, pairs == 0 or size_of(holders) == 1
            node.stage = 2 * pairs + (layout.pairs[mover[0]][mover[0]] == 0)
            node.group = self.group_of(layout, real, node.stage)
            self.nodes.push_back(node)
        return number[0]

    cdef int link(self, uint32_t source, Layout layout, int cards) except -1 nogil:
        # `layout` is as the mover has just drawn.
        cdef int shift = 1
        if layout.pairs[0][0]:
            layout.pairs[0][0] -= 1
        cdef uint32_t target = self.node_of(&layout, &shift)
        self.edges.push_back(Edge(target, shift, cards))
        self.nodes[source].edges += 1
        self.nodes[source].hand += cards
        return 0

    cdef int expand(self, uint32_t source) except -1 nogil:
        cdef Layout layout, drawn
        cdef uint64_t key = self.nodes[source].key
        cdef int i, j, giver = self.players - 1
        memset(&layout, 0, sizeof(layout))
        layout.odd[0], layout.odd[1] = key >> 3 & 7, key & 7
        key >>= 6
        for i in range(self.players - 1, -1, -1):
            for j in range(self.players - 1, i - 1, -1):
                add_pairs(&layout, i, j, lowest_bit(key))
                key >>= lowest_bit(key) + 1
        while not self.holders(&layout) >> giver & 1:
            giver -= 1
        self.nodes[source].first_edge = self.edges.size()
        for i in range(self.players):
            if layout.pairs[giver][i]:
                drawn = layout
                add_pairs(&drawn, giver, i, -1)
                add_pairs(&drawn, 0, i, 1)
                self.link(source, drawn, layout.pairs[giver][i] * (1 + (i == giver)))
        for i in range(2):
            if layout.odd[i] == giver:
                drawn = layout
                drawn.odd[i] = 0
                self.link(source, drawn, 1)
        return self.work(60)

    cdef int begin(self, Layout layout, uint64_t deals) except -1 nogil:
        cdef int seat, mover = self.mover
        if self.lay_all:
            for seat in range(self.players):
                layout.pairs[seat][seat] = 0
        cdef uint32_t node = self.node_of(&layout, &mover)
        self.starts.push_back(Start(node, mover, deals))
        return self.work(10)

    cdef int spread(self, Layout* layout, int* room, int seat, int other, int pairs, uint64_t deals) except -1 nogil:
        # Tries each number of the `pairs` left for this couple of seats, in the `room` left in their hands.
        # `deals` counts the ways to choose those pairs, and which card goes to which hand: at most 16! * 2^16.
        cdef int count, most
        if other == self.players:
            if room[seat]:
                return 0
            if seat + 1 == self.players:
                return self.begin(layout[0], deals)
            return self.spread(layout, room, seat + 1, seat + 1, pairs, deals)
        self.work(1)
        most = room[seat] // 2 if seat == other else min(room[seat], room[other])
        for count in range(most + 1):
            if seat != other or (count == self.viewer_pairs if seat == self.viewer else not (self.bare and count)):
                layout.pairs[seat][other] = layout.pairs[other][seat] = count
                room[seat] -= count
                room[other] -= count
                self.spread(layout, room, seat, other + 1, pairs - count, deals)
                room[seat] += count
                room[other] += count
            if count < most:
                deals = deals * (pairs - count) // (count + 1) * (1 + (seat != other))
        return 0

    def start_at(self, couples, odd_seats, int mover):
        """Start from one layout: the two seats of each pair, and the seats of M and, if it plays, Z."""
        cdef Layout layout
        memset(&layout, 0, sizeof(layout))
        for one, other in couples:
            add_pairs(&layout, one, other, 1)
        layout.odd[0], layout.odd[1] = odd_seats[0], odd_seats[1] if self.zizanie else NOWHERE
        self.mover = mover
        self.begin(layout, 1)

    def start_from(self, sizes, odd_seats, int mover, int viewer, int viewer_pairs, bint bare):
        """Add every layout with these hand sizes and seats of M and Z, weighted by its number of deals.

        The `viewer`, unless it is -1, holds just `viewer_pairs` whole pairs. If `bare`, no other hand holds any.
        """
        cdef Layout layout
        cdef int room[SEATS]
        cdef int seat, cards = 0
        memset(&layout, 0, sizeof(layout))
        layout.odd[0], layout.odd[1] = odd_seats[0], odd_seats[1] if self.zizanie else NOWHERE
        self.mover, self.viewer, self.viewer_pairs, self.bare = mover, viewer, viewer_pairs, bare
        for seat in range(self.players):
            room[seat] = sizes[seat] - (layout.odd[0] == seat) - (layout.odd[1] == seat)
            if room[seat] < 0:
                return
            cards += room[seat]
        if cards > 2 * MAX_PAIRS:
            raise ValueError("too many cards")
        with nogil:
            self.spread(&layout, room, 0, 0, cards // 2, 1)

    @property
    def layouts(self):
        return self.starts.size()

    def start_states(self):
        """Each state that the game may start in, as often as it was added, with its number of deals."""
        return [((start.node, start.mover), start.deals) for start in self.starts]

    def successors(self, uint32_t node, int mover):
        """The next states, each with the number of cards that lead to it; none when the game is over."""
        cdef Edge edge
        cdef int i
        if not self.nodes.at(node).over and not self.nodes[node].edges:
            self.expand(node)
        found = []
        for i in range(self.nodes[node].edges):
            edge = self.edges[self.nodes[node].first_edge + i]
            found.append(((edge.target, (mover + edge.shift) % self.players), edge.cards))
        return found

    cpdef set losers(self, uint32_t node, int mover):
        cdef int m = self.nodes.at(node).key >> 3 & 7, z = self.nodes[node].key & 7
        return {(m + mover) % self.players, ((m if z == NOWHERE else z) + mover) % self.players}

    cdef inline int receive(self, Edge edge, const double* chance, double part) except -1 nogil:
        # `chance` holds the seats twice over, so that any shift reads them in one run.
        cdef Node* node = &self.nodes[edge.target]
        cdef const double* turned = chance + self.players - edge.shift
        cdef int seat
        cdef double waiting = 0
        for seat in range(self.players):
            node.chance[seat] += part * turned[seat]
            waiting += node.chance[seat]
        if waiting > NEGLIGIBLE and not node.queued and not node.over:
            node.queued = True
            if self.queues[node.group].empty():
                self.groups_due[node.stage].push_back(node.group)
            self.queues[node.group].push_back(edge.target)
        return 0

    cdef double pass_on(self, uint32_t number, uint32_t* next_group) except -1 nogil:
        # Gives a node's chance to its successors, and returns it. Notes their group, if they stay in the stage.
        cdef double chance[2 * SEATS]
        cdef double total = 0
        cdef Edge edge
        cdef int seat, i
        if not self.nodes[number].edges:
            self.expand(number)
        cdef Node* node = &self.nodes[number]
        cdef double each = 1.0 / node.hand
        node.queued = False
        for seat in range(self.players):
            chance[seat] = chance[seat + self.players] = node.chance[seat]
            node.chance[seat] = 0
            node.movers |= (chance[seat] > 0) << seat
            total += chance[seat]
        for i in range(node.edges):
            edge = self.edges[node.first_edge + i]
            self.receive(edge, chance, edge.cards * each)
            if self.nodes[edge.target].stage == node.stage:
                next_group[0] = self.nodes[edge.target].group
        self.work(5)
        return total

    cdef double flow(self) except -1 nogil:
        # Passes chance on until none is left, and gives the expected turns. Each stage is finished before the next.
        # Within one, a turn leads from a group to a single other: following that order, all the chance travels
        # as one wave, where sweeping the whole stage would move one wave for each group.
        cdef vector[uint32_t] batch
        cdef double chance[2 * SEATS]
        cdef double deals = 0, turns = 0, batch_turns
        cdef Start start
        cdef uint32_t number, group
        cdef int stage, most = 0
        memset(chance, 0, sizeof(chance))
        chance[0] = chance[self.players] = 1
        for start in self.starts:
            deals += start.deals
            most = max(most, self.nodes[start.node].stage)
        for start in self.starts:
            self.receive(Edge(start.node, start.mover, 0), chance, start.deals / deals)
        for stage in range(most, 0, -1):
            self.beat.progress = 1 - <double>stage / most
            while not self.groups_due[stage].empty():
                group = self.groups_due[stage].back()
                self.groups_due[stage].pop_back()
                while not self.queues[group].empty():
                    batch.clear()
                    batch.swap(self.queues[group])
                    batch_turns = 0
                    for number in batch:
                        batch_turns += self.pass_on(number, &group)
                    turns += batch_turns
        return turns

    def solve(self):
        """Each seat's chance to lose, the expected turns, the chance never passed on, and the live states met."""
        cdef double turns, kept = 0
        cdef int64_t states = 0
        cdef uint32_t number
        cdef int mover
        with nogil:
            turns = self.flow()
        lose = [0.0] * self.players
        for number in range(self.nodes.size()):
            states += size_of(self.nodes[number].movers)
            for mover in range(self.players):
                if not self.nodes[number].over:
                    kept += self.nodes[number].chance[mover]
                    continue
                for seat in self.losers(number, mover):
                    lose[seat] += self.nodes[number].chance[mover]
        return lose, turns, kept, states


# In a sampled game a hand is a mask: pair i is bits 2i and 2i + 1, and M and Z are bits 32 and 33.

cdef inline uint64_t pairs_of(uint64_t hand) noexcept nogil:
    return hand & hand >> 1 & 0x55555555


cdef int play_out(uint64_t* hands, int players, int mover, uint64_t* stream) noexcept nogil:
    # Gives the number of turns.
    cdef uint64_t cards, card, pairs
    cdef int seat, giver, holders, turns = 0
    while True:
        cards = holders = 0
        for seat in range(players):
            cards |= hands[seat]
            holders += hands[seat] != 0
        if holders < 2 or not <uint32_t>cards:
            return turns
        while not hands[mover]:
            mover = mover + 1 if mover + 1 < players else 0
        giver = (mover or players) - 1
        while not hands[giver]:
            giver = (giver or players) - 1
        stream[0] += 0x9E3779B97F4A7C15ULL
        cards = hands[giver]
        for _ in range((mixed(stream[0]) >> 32) * size_of(cards) >> 32):
            cards &= cards - 1
        card = bit(lowest_bit(cards))
        hands[giver] ^= card
        hands[mover] ^= card
        pairs = pairs_of(hands[mover])
        if pairs:
            hands[mover] ^= 3 * bit(lowest_bit(pairs))
        mover = mover + 1 if mover + 1 < players else 0
        turns += 1


def sample_games(Pulse pulse not None, sizes, int viewer, own, others, int mover, bint lay_all, bint bare, int wanted):
    """Deal the `others` at random to all but the viewer, who holds `own`, and play. Cards are their bits' numbers.

    If `bare`, a deal that gives another hand a pair is refused. Gives the games played, which may be fewer than
    `wanted`, each seat's losses, and the total of the turns. The seed is always 0.
    """
    cdef uint8_t cards[CARD_CODES]
    cdef uint64_t hands[SEATS]
    cdef int room[SEATS]
    cdef int losses[SEATS]
    cdef int seat, i, dealt, games = 0, players = len(sizes), count = len(others)
    cdef int64_t turns = 0
    cdef uint64_t pairs, stream = 0, held = sum([bit(card) for card in own])
    if not 0 <= min(viewer, mover) <= max(viewer, mover) < players <= SEATS:
        raise ValueError("no such seat")
    if min(sizes) < 0 or count != sum(sizes) - sizes[viewer] or count > CARD_CODES:
        raise ValueError("the cards do not fit the hands")
    for i in range(count):
        cards[i] = others[i]
    for seat in range(players):
        room[seat], losses[seat] = 0 if seat == viewer else sizes[seat], 0
    try:
        with nogil:
            for _ in range(MOST_SHUFFLES):
                spend(&pulse.beat, 20)
                shuffle(cards, count, &stream)
                dealt = pairs = 0
                for seat in range(players):
                    hands[seat] = 0
                    for i in range(room[seat]):
                        hands[seat] |= bit(cards[dealt + i])
                    dealt += room[seat]
                    pairs |= pairs_of(hands[seat])
                if bare and pairs:
                    continue
                hands[viewer] = held
                for seat in range(players if lay_all else 0):
                    hands[seat] ^= 3 * pairs_of(hands[seat])
                turns += play_out(hands, players, mover, &stream)
                for seat in range(players):
                    losses[seat] += hands[seat] >> 32 != 0
                games += 1
                if games == wanted:
                    break
    except Stopped:
        pass
    return games, [losses[seat] for seat in range(players)], turns
