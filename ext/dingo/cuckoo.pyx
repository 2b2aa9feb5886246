"""Coucou: played out when nobody chooses, and when players do, by retrograde analysis or by sensible play.

C and S act alike, and both come as CALCULINE.
"""
cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset
from libcpp.vector cimport vector

from calcula.ext.core.machine cimport lowest_bit, mixed
from calcula.ext.dingo.bits cimport CALCULINE
from calcula.ext.dingo.piles cimport ENDLESS, RING, SEATS, PileGame, Piles, repeats
from calcula.ext.dingo.pulse cimport give_up, spend


cdef enum:
    KEY_BYTES = 40  # The mover, four sizes and up to 34 cards.
    KEY_WORDS = 5
    FIRST_CHOICE = SEATS + 1  # Nodes 0 to 3 are that seat's win, and node 4 is endless play.
    EVERYONE = 15
    NODE_WORK = 30  # What a node costs to explore, in turns.
    MOST_CHOICES = 500  # A playout that takes more is left without a winner.


cdef struct Node:
    # A position in which the mover has several piles to choose from.
    uint8_t key[KEY_BYTES]
    int children[SEATS - 1]
    uint8_t count  # Of children; 0 until they are known.
    uint8_t sure  # The seats that are proven to force a win from here.
    uint8_t maybe  # Those that would, if they won wherever the graph is unexplored.


cdef inline int top_of(const Piles* piles, int seat) noexcept nogil:
    return piles.cards[seat][piles.top[seat] & RING]


cdef inline bint fits(int card, int other) noexcept nogil:
    return (card == CALCULINE) | (other == CALCULINE) | (card - other == 1) | (other - card == 1)


cdef inline int targets_of(const Piles* piles, int players) noexcept nogil:
    cdef int seat, targets = 0, card = top_of(piles, piles.mover)
    for seat in range(players):
        targets |= fits(card, top_of(piles, seat)) << seat
    return targets & ~(1 << piles.mover)


cdef inline void place(Piles* piles, int target) noexcept nogil:
    cdef int mover = piles.mover
    piles.top[target] = (piles.top[target] - 1) & RING
    piles.cards[target][piles.top[target]] = top_of(piles, mover)
    piles.size[target] += 1
    piles.top[mover] = (piles.top[mover] + 1) & RING
    piles.size[mover] -= 1


cdef inline void end_turn(Piles* piles, int players, bint placed) noexcept nogil:
    cdef int mover = piles.mover, top = piles.top[piles.mover]
    # The slot above the pile is free, so it is written even if the card is to stay at the bottom.
    piles.cards[mover][(top - 1) & RING] = piles.cards[mover][(top + piles.size[mover] - 1) & RING]
    piles.top[mover] = (top - (not placed)) & RING
    piles.mover = mover + 1 if mover + 1 < players else 0


cdef class Cuckoo(PileGame):
    """Each card goes to the nearest pile that fits. `placed`: the first turn has already placed a card.

    Each turn takes one from `work_left`. Once that is spent, the next game raises Exhausted, which ends a sample.
    """

    cdef bint placed
    cdef public int64_t work_left

    def __cinit__(self):
        self.work_left = INT64_MAX

    def __init__(self, pulse, players, bint placed):
        self.placed = placed

    cdef int advance(self, bint placed, bint choosing) except -1 nogil:
        # Plays until someone wins (the seat), for ever (SEATS), or up to a choice (FIRST_CHOICE).
        cdef Piles* piles = &self.piles
        cdef int targets, later, players = self.players
        cdef int64_t turns = 1
        while True:
            targets = targets_of(piles, players)
            if not targets:
                end_turn(piles, players, placed)
                if repeats(self, turns):
                    return SEATS
                placed = False
                turns += 1
                self.work_left -= 1
            elif choosing and targets & (targets - 1):
                return FIRST_CHOICE
            else:
                later = targets >> piles.mover << piles.mover
                place(piles, lowest_bit(later if later else targets))
                placed = True
                if not piles.size[piles.mover]:
                    self.length = turns
                    return piles.mover

    cdef int play(self) except -1 nogil:
        if self.work_left < 0:
            give_up()
        cdef int end = self.advance(self.placed, False)
        return ENDLESS if end == SEATS else 1 << end


@cython.final
cdef class Playouts(Cuckoo):
    """Players leave a C or an S uncovered, for their next card, and otherwise choose their piles at random.

    Bit t of an outcome is "the mover wins after playing on pile t", and the mover's own bit stands for a turn that
    places nothing.
    """

    cdef uint64_t stream

    def __init__(self, pulse, players, bint placed, uint64_t seed):
        self.placed, self.stream = placed, mixed(~seed)

    cdef int winner(self, int target, uint64_t luck) except -1 nogil:
        # Plays on `target`, if it is not the mover's own pile, and then to the end.
        cdef Piles* piles = &self.piles
        cdef int end, targets, seat, cost, least
        for _ in range(MOST_CHOICES):
            if target == piles.mover:
                end = self.advance(self.placed, True)
            else:
                place(piles, target)
                end = self.advance(True, True) if piles.size[piles.mover] else piles.mover
            if end != FIRST_CHOICE:
                return end
            self.work_left -= 2
            targets, least, luck = targets_of(piles, self.players), 1 << 17, mixed(luck + 1)
            while targets:
                seat = lowest_bit(targets)
                targets &= targets - 1
                cost = (top_of(piles, seat) == CALCULINE) << 16 | <int>(luck >> 16 * seat & 0xFFFF)
                if cost < least:
                    target, least = seat, cost
        return SEATS

    cdef int play(self) except -1 nogil:
        cdef Piles start = self.piles
        cdef int target, outcome = 0, targets = targets_of(&start, self.players)
        if not targets:
            targets = 1 << start.mover
        if self.work_left < 0:
            give_up()
        self.stream += 0x9E3779B97F4A7C15ULL
        for target in range(self.players):
            if targets >> target & 1:  # Each pile meets the same luck, so that they compare fairly.
                self.piles = start
                outcome |= (self.winner(target, self.stream) == start.mover) << target
        return outcome


@cython.final
cdef class Analysis(Cuckoo):
    """Players choose their piles. An outcome has four bits for what is proven, then four for what is undecided.

    With `by_target`, bit t is "the mover forces a win by playing on pile t", and the mover's own bit stands for a
    turn that places nothing. Otherwise bit s is "seat s forces a win".
    """

    cdef bint by_target
    cdef int most
    cdef vector[Node] nodes
    cdef vector[int] index  # Open addressing: a node's number, or 0.

    def __init__(self, pulse, players, bint placed, bint by_target, int most_nodes):
        self.placed, self.by_target, self.most = placed, by_target, most_nodes

    cdef int empty_index(self, size_t slots) except -1 nogil:
        # Cython catches what `resize` throws, but not what `assign` does.
        self.index.clear()
        self.index.resize(slots)
        return 0

    cdef int* slot_for(self, const uint8_t* key) noexcept nogil:
        cdef uint64_t words[KEY_WORDS]
        cdef uint64_t at = 0, mask = self.index.size() - 1
        cdef int i
        memcpy(words, key, KEY_BYTES)
        for i in range(KEY_WORDS):
            at = mixed(at ^ words[i])
        while self.index[at & mask] and memcmp(self.nodes[self.index[at & mask]].key, key, KEY_BYTES):
            at += 1
        return &self.index[at & mask]

    cdef int reach(self, bint placed) except -1 nogil:
        # The node that `piles` leads to.
        cdef Node node
        cdef int* slot
        cdef int seat, i, at = 1 + SEATS, end = self.advance(placed, True)
        if end != FIRST_CHOICE:
            return end
        memset(&node, 0, sizeof(node))
        node.key[0] = self.piles.mover
        for seat in range(self.players):
            node.key[1 + seat] = self.piles.size[seat]
            for i in range(self.piles.size[seat]):
                node.key[at + i] = self.piles.cards[seat][(self.piles.top[seat] + i) & RING]
            at += self.piles.size[seat]
        if 2 * self.nodes.size() > self.index.size():
            self.empty_index(4 * self.index.size())
            for i in range(FIRST_CHOICE, <int>self.nodes.size()):
                self.slot_for(self.nodes[i].key)[0] = i
                spend(self.beat, 1)
        slot = self.slot_for(node.key)
        if not slot[0]:
            slot[0] = self.nodes.size()
            self.nodes.push_back(node)
        return slot[0]

    cdef int follow(self, const Piles* piles, int target) except -1 nogil:
        self.piles = piles[0]
        place(&self.piles, target)
        return self.reach(True) if self.piles.size[piles.mover] else piles.mover

    cdef int expand(self, int number) except -1 nogil:
        cdef Piles piles
        cdef const uint8_t* key = self.nodes[number].key
        cdef int seat, targets, child, at = 1 + SEATS
        piles.mover = key[0]
        for seat in range(self.players):
            piles.top[seat], piles.size[seat] = 0, key[1 + seat]
            memcpy(piles.cards[seat], key + at, piles.size[seat])
            at += piles.size[seat]
        targets = targets_of(&piles, self.players)
        while targets:
            child = self.follow(&piles, lowest_bit(targets))
            self.nodes[number].children[self.nodes[number].count] = child
            self.nodes[number].count += 1
            targets &= targets - 1
        self.work_left -= NODE_WORK
        return spend(self.beat, 20)

    cdef int settle(self, int explored) except -1 nogil:
        # The least fixed point, so that endless play wins nothing. The mover needs one good child, the others all.
        cdef Node* node
        cdef int number, i, both, every, some
        cdef bint changed = True
        for number in range(FIRST_CHOICE, <int>self.nodes.size()):
            self.nodes[number].maybe = 0 if number < explored else EVERYONE
        while changed:
            changed = False
            for number in range(explored - 1, FIRST_CHOICE - 1, -1):
                node, every, some = &self.nodes[number], 255, 0
                for i in range(node.count):
                    both = self.nodes[node.children[i]].sure | self.nodes[node.children[i]].maybe << 4
                    every &= both
                    some |= both
                both = every | some & 0x11 << node.key[0]
                changed |= both != (node.sure | node.maybe << 4)
                node.sure, node.maybe = both & EVERYONE, both >> 4
                spend(self.beat, 1)
        return 0

    cdef int verdict(self, const int* roots, int mover) noexcept nogil:
        cdef const Node* root
        cdef int target, sure = 0, maybe = 0
        for target in range(self.players):
            if roots[target] >= 0:
                root = &self.nodes[roots[target]]
                if not self.by_target:  # One seat's forced win rules the others' out.
                    return root.sure if root.sure else (root.maybe & (1 << self.players) - 1) << 4
                sure |= (root.sure >> mover & 1) << target
                maybe |= (0 if root.sure else root.maybe >> mover & 1) << target
        return sure | maybe << 4

    cdef int play(self) except -1 nogil:
        cdef Piles start = self.piles
        cdef Node end
        cdef int roots[SEATS]
        cdef int seat, outcome, explored = FIRST_CHOICE, goal = 32
        cdef int targets = targets_of(&start, self.players) if self.by_target else 0
        if self.work_left < 0:
            give_up()
        self.work_left -= NODE_WORK
        self.nodes.clear()
        self.empty_index(256)
        memset(&end, 0, sizeof(end))
        for seat in range(FIRST_CHOICE):
            end.sure = end.maybe = 1 << seat & EVERYONE
            self.nodes.push_back(end)
        for seat in range(self.players):
            roots[seat] = self.follow(&start, seat) if targets >> seat & 1 else -1
        if not targets:
            roots[start.mover] = self.reach(self.placed)
        while True:  # A part of the graph often decides, so it is tried at each doubling.
            while explored < min(goal, <int>self.nodes.size()):
                self.expand(explored)
                explored += 1
            self.settle(explored)
            outcome = self.verdict(roots, start.mover)
            if not outcome >> 4 or explored >= self.most:
                self.length = explored - FIRST_CHOICE
                return outcome
            goal = min(2 * goal, self.most)
