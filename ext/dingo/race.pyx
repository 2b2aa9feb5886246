"""A lone player's race to a Rami: how many sequences of draws fail, under the best discards.

A state is the set of cards *met* so far and the hand, which is among them. Every turn adds one card to the set, so
the sets of one size are a layer, computed from the next. Within a set, cards are known by their places in it; hands
then have the same numbers in every set, and two small tables serve them all.
"""
cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libcpp.vector cimport vector

from calcula.ext.core.machine cimport below, bit, lowest_bit, use_large_pages
from calcula.ext.dingo.bits cimport first_of, next_subset, size_of
from calcula.ext.dingo.pulse cimport give_up, spend
from calcula.ext.dingo.rummy cimport CARDS, Rummy, outs
from calcula.ext.dingo.subsets cimport number_of


cdef uint64_t* list_hands(uint64_t cards, int size, uint64_t chosen, uint64_t* hands) noexcept nogil:
    # Writes the sets of `size` cards in the order of their numbers, each with `chosen`, and gives the end.
    cdef uint64_t card, rest = cards
    for _ in range(size - 1):
        rest &= rest - 1
    while rest:
        card = first_of(rest)
        rest ^= card
        if size == 1:
            hands[0] = chosen | card
            hands += 1
        else:
            hands = list_hands(cards & (card - 1), size - 1, chosen | card, hands)
    return hands


@cython.final
cdef class Race(Rummy):
    cdef int64_t choose[CARDS + 1][CARDS + 2]
    cdef uint64_t held  # The cards in every set.
    cdef uint64_t stock  # The others.
    cdef uint64_t unseen[CARDS]  # The same, one by one.
    cdef int unseen_size
    cdef vector[uint32_t] discards  # For each hand and a card: the hands that each discard leaves.
    cdef vector[uint32_t] draws  # For each place and each hand of the other places: that hand and that card.
    cdef int64_t draws_stride
    # Failures, by the set's number and then the hand's:
    cdef int64_t* layer
    cdef int64_t* earlier
    cdef double step  # Of progress, for a state.

    def __dealloc__(self):
        free(self.layer)
        free(self.earlier)

    cdef int tabulate(self, int most) except -1 nogil:
        # For sets of up to `most` cards.
        cdef uint64_t places = below(self.hand_size + 1), rest, lower
        cdef int place
        self.discards.clear()
        self.draws.clear()
        self.draws_stride = self.choose[most - 1][self.hand_size]
        while places < bit(most):
            rest = places
            while rest:
                self.discards.push_back(number_of(&self.numbering, places ^ first_of(rest)))
                rest &= rest - 1
            places = next_subset(places)
        for place in range(most):
            places = below(self.hand_size)
            while places < bit(most - 1):
                lower = places & below(place)
                self.draws.push_back(number_of(&self.numbering, (places ^ lower) << 1 | bit(place) | lower))
                places = next_subset(places)
        return 0

    cdef void pass_back(
        self, const int64_t* failures, uint64_t met, uint64_t drawn, int64_t* after_draw
    ) noexcept nogil:
        # Adds a set's failures to each set that is one draw before it. `drawn` has its places among the unseen.
        cdef const uint32_t* table = self.discards.data()
        cdef int64_t* before
        cdef int size = size_of(met), count = 0, i, k
        cdef int64_t best, hand, number = 0, hands = self.choose[size - 1][self.hand_size]
        cdef int places[CARDS]
        for hand in range(self.choose[size][self.hand_size + 1]):
            best = failures[table[0]]
            for k in range(1, self.hand_size + 1):
                best = min(best, failures[table[k]])
            after_draw[hand] = best
            table += self.hand_size + 1
        while drawn:
            places[count] = lowest_bit(drawn)
            number += self.choose[places[count]][count] if count else 0
            drawn &= drawn - 1
            count += 1
        for i in range(count):  # `number` is that of the set without its card i.
            if i:
                number += self.choose[places[i - 1]][i] - self.choose[places[i]][i]
            before = self.earlier + number * hands
            table = self.draws.data() + size_of(met & (self.unseen[places[i]] - 1)) * self.draws_stride
            for hand in range(hands):
                before[hand] += after_draw[table[hand]]

    cdef int sweep(self, int count, bint last, bint first) except -1 nogil:
        # Goes through the sets with `count` unseen cards. The last layer, often the largest, is not stored
        # unless it is also the first.
        cdef int size = size_of(self.held) + count
        cdef int64_t hand, number
        cdef int64_t hands = self.choose[size][self.hand_size], sets = self.choose[self.unseen_size][count]
        cdef vector[uint64_t] masks
        cdef vector[int64_t] misses, after_draw
        cdef int64_t* failures
        cdef uint64_t met, rest, drawn = below(count)
        masks.resize(hands)
        misses.resize(hands)
        after_draw.resize(self.choose[size][self.hand_size + 1])
        cdef int back = not first
        cdef int64_t states = self.choose[self.unseen_size][count - back] * self.choose[size - back][self.hand_size]
        self.earlier = <int64_t*>calloc(states, sizeof(int64_t))
        if not self.earlier:
            give_up()
        if states >> 20:
            use_large_pages(self.earlier)
        for number in range(sets):
            met, rest = self.held, drawn
            while rest:
                met |= self.unseen[lowest_bit(rest)]
                rest &= rest - 1
            if last:
                failures = self.earlier + number * hands if first else misses.data()
                list_hands(met, self.hand_size, 0, masks.data())
                for hand in range(hands):
                    failures[hand] = size_of(self.stock & ~met & ~outs(self, masks[hand]))
            else:
                failures = self.layer + number * hands
            if not first:
                self.pass_back(failures, met, drawn, after_draw.data())
            drawn = next_subset(drawn) if count else 0
            self.beat.progress += hands * self.step
            spend(self.beat, 1 + hands // 2)
        free(self.layer)
        self.layer = self.earlier
        self.earlier = NULL
        return 0

    def failures(self, uint64_t held, uint64_t unseen, int turns):
        """For each hand among the cards `held`, by its mask: how many sequences of `turns` draws bring no Rami.

        There must be fewer than 2^63 sequences. With no card held, the one entry is the total over all hands.
        """
        cdef int n, k, first = 0 if held else self.hand_size, last = first + turns - 1
        cdef int64_t hand, hands = 0
        cdef uint64_t low = 0, high = 0
        cdef uint64_t masks[CARDS]
        if (held | unseen) & ~self.deck or held & unseen or not first <= last < size_of(unseen):
            raise ValueError("no such cards or turns")
        if size_of(held) + first - self.hand_size not in (0, 1):
            raise ValueError("no such hand")
        for n in range(CARDS + 1):
            for k in range(CARDS + 2):
                self.choose[n][k] = k == 0 if n == 0 or k == 0 else self.choose[n - 1][k - 1] + self.choose[n - 1][k]
        self.held, self.stock, self.unseen_size = held, unseen, size_of(unseen)
        for n in range(self.unseen_size):
            self.unseen[n] = first_of(unseen)
            unseen &= unseen - 1
        for n in range(first + (last > first), last + 1):
            hands += self.choose[self.unseen_size][n] * self.choose[size_of(held) + n][self.hand_size]
        self.step, self.beat.progress = 1.0 / hands, 0
        with nogil:
            self.tabulate(size_of(held) + last)
            self.sweep(last, True, last == first)
            for n in range(last - 1, first, -1):
                self.sweep(n, False, False)
        if held:
            hands = list_hands(held, self.hand_size, 0, masks) - masks
            return {masks[hand]: self.layer[hand] for hand in range(hands)}
        for hand in range(self.choose[self.unseen_size][first]):
            low += self.layer[hand] & below(32)
            high += self.layer[hand] >> 32
        return {0: (int(high) << 32) + low}
