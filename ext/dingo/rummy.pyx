"""Rami: which hands win, what they wait for, and the open deal of two players."""
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, free

from calcula.ext.core.machine cimport below, bit, lowest_bit
from calcula.ext.dingo.bits cimport SUPER_MAT, first_of, list_values, next_subset, size_of, with_super_mat
from calcula.ext.dingo.pulse cimport Pulse, give_up, spend
from calcula.ext.dingo.subsets cimport number_of, start_numbering


cdef bint splits(const int* values, int count) noexcept nogil:
    # In a group of rising values, the last is the sum of the others when it is half of the total.
    cdef int a, b, c, last, total = 0
    for a in range(count):
        total += values[a]
    if count < 7 or total & 1:
        return total == 2 * values[count - 1]
    for c in range(2, 7):
        for b in range(1, c):
            for a in range(b):
                if values[a] + values[b] == values[c]:
                    last = 6
                    while last == a or last == b or last == c:
                        last -= 1
                    if total == 2 * (values[c] + values[last]):
                        return True
    return False


cdef inline bint is_rami(uint64_t hand) noexcept nogil:
    cdef int values[8]
    return (
        splits(values, list_values(hand, 1, values))
        or hand >> SUPER_MAT and splits(values, list_values(hand, 2, values))
    )


cdef class Rummy:
    """A deck of `numbers` cards from 0 up and S, and hands of 3, 4 or 7 cards. `small` keeps its tables to 2 MB."""

    def __cinit__(self, Pulse pulse not None, int numbers, int hand_size, bint small=False):
        if hand_size not in (3, 4, 7) or not hand_size <= numbers < CARDS:
            raise ValueError("deck or hand out of range")
        self.pulse, self.beat, self.numbers, self.hand_size = pulse, &pulse.beat, numbers, hand_size
        self.deck = below(numbers) | bit(SUPER_MAT)
        start_numbering(&self.numbering)
        self.slots = below(17 if small else 32)
        cdef uint64_t short_hands = self.numbering.choose[CARDS][hand_size - 1]
        cdef uint64_t hands = self.numbering.choose[CARDS][hand_size]
        self.fillers = <uint64_t*>calloc(min(short_hands, self.slots + 1), sizeof(uint64_t))
        self.winners = <uint64_t*>calloc(min(hands, self.slots + 1), sizeof(uint64_t))
        if not self.fillers or not self.winners:
            give_up()

    def __dealloc__(self):
        free(self.fillers)
        free(self.winners)

    cdef uint64_t find_outs(self, uint64_t hand) noexcept nogil:
        cdef uint64_t* entry
        cdef uint64_t kept, number, others, found = 0, rest = hand
        while rest:
            kept = hand ^ first_of(rest)
            rest &= rest - 1
            number = number_of(&self.numbering, kept)
            entry = self.fillers + (number & self.slots)
            if entry[0] >> CARDS != number + 1:
                entry[0], others = (number + 1) << CARDS, self.deck & ~kept
                self.beat.credit -= CARDS
                while others:
                    if is_rami(kept | first_of(others)):
                        entry[0] |= first_of(others)
                    others &= others - 1
            found |= entry[0]
        return self.deck if found & hand else found & self.deck  # A Rami survives any draw.

    def waits_for(self, uint64_t hand):
        """The cards that give this hand a Rami, after the right discard."""
        if hand & ~self.deck or size_of(hand) != self.hand_size:
            raise ValueError("no such hand")
        return outs(self, hand) & self.deck & ~hand

    def threats(self, uint64_t known, uint64_t unseen, uint64_t offered):
        """Among the hands that have the `known` cards, the rest `unseen`, and no Rami yet: how many there are, and
        for each card by its code, how many would win with it or with one of the cards `offered`."""
        cdef uint64_t cards[CARDS]
        cdef int64_t counts[CARDS]
        cdef int64_t hands = 0
        cdef int i, choices = size_of(unseen), lacking = self.hand_size - size_of(known)
        cdef uint64_t hand, rest, places
        if (known | unseen | offered) & ~self.deck or known & unseen or lacking < 0:
            raise ValueError("no such cards")
        for i in range(CARDS):
            cards[i], counts[i] = first_of(unseen), 0
            unseen ^= cards[i]
        places = below(lacking)
        with nogil:
            while places < bit(choices):
                hand, rest = known, places
                while rest:
                    hand |= cards[lowest_bit(rest)]
                    rest &= rest - 1
                rest = outs(self, hand) & self.deck
                if not rest & hand:
                    hands += 1
                    rest = self.deck if rest & offered else rest
                    while rest:
                        counts[lowest_bit(rest)] += 1
                        rest &= rest - 1
                spend(self.beat, 4)
                places = next_subset(places) if lacking else bit(choices)
        return hands, counts

    def census(self):
        """How many hands are a Rami."""
        cdef uint64_t places = below(self.hand_size)
        cdef int64_t count = 0
        with nogil:
            while places < bit(self.numbers + 1):
                count += is_rami(with_super_mat(places, self.numbers))
                places = next_subset(places)
                spend(self.beat, 2)
        return count

    cdef int forces(self, const Deal* deal, int turns) except -1 nogil:
        # Whether the player who has the last of these turns wins by then, whatever the other does.
        cdef Deal after
        cdef bint attacking = turns & 1
        cdef int source, card, top = deal.cards[deal.pile - 1]
        cdef int next_card = deal.cards[deal.stock if deal.stock < deal.end else 0]
        cdef uint64_t held, rest, fatal
        if outs(self, deal.hands[0]) & (bit(top) | bit(next_card)):
            return attacking
        if turns == 1:
            return False
        self.steps_left -= 1
        if self.steps_left < 0:
            give_up()
        spend(self.beat, 4)
        fatal = outs(self, deal.hands[1])
        for source in range(2):
            after = deal[0]
            if source:
                card = top
            else:
                card = next_card
                if after.stock == after.end:
                    after.pile, after.stock, after.end = 0, 0, after.pile
                after.stock += 1
                after.pile += 1
            after.hands[0] = deal.hands[1]
            held = deal.hands[0] | bit(card)
            rest = held & ~fatal  # Handing the other player a Rami is never better than another discard.
            while rest:
                after.cards[after.pile - 1] = lowest_bit(rest)
                after.hands[1] = held ^ first_of(rest)
                rest &= rest - 1
                if self.forces(&after, turns - 1) == attacking:
                    return attacking
        return not attacking

    def forced_within(self, hands, cards, int turns, int64_t steps):
        """Whether the player of turn number `turns` can force a Rami by then. `cards` is the pile's, then the stock."""
        cdef Deal deal
        cdef int i, forced
        if turns < 1 or not 0 < len(cards) < CARDS:
            raise ValueError("no such deal")
        deal.hands[0], deal.hands[1] = hands
        deal.pile, deal.stock, deal.end = 1, 1, len(cards)
        for i in range(deal.end):
            deal.cards[i] = cards[i]
        self.steps_left = steps
        with nogil:
            forced = self.forces(&deal, turns)
        return bool(forced)
