"""Rami: which hands win, a lone player's race to one, and the open deal of two players."""
cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from calcula.ext.dingo.bits cimport SUPER_MAT, first_of, list_values, next_subset, size_of, with_super_mat
from calcula.ext.dingo.memo cimport Memo, note, recall, start_memo
from calcula.ext.dingo.pulse cimport Beat, Pulse, give_up, spend
from calcula.ext.dingo.subsets cimport Numbering, number_of, start_numbering
from calcula.ext.machine cimport below, bit


cdef enum:
    CARDS = 33
    KNOWN = 63  # The bit that tells a filled entry of a table from an empty one.


cdef struct Deal:
    uint64_t hands[2]  # The mover's first.
    # The pile is cards[0:pile], oldest first, and the stock cards[stock:end], top first. The pile never reaches
    # the stock, and turning it over only renames it.
    uint8_t cards[CARDS]
    int pile, stock, end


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


@cython.final
cdef class Rummy:
    """A deck of `numbers` cards from 0 up and S, and hands of 3, 4 or 7 cards."""

    cdef Pulse pulse
    cdef Beat* beat
    cdef int numbers, hand_size
    cdef uint64_t deck
    cdef Numbering numbering
    # Filled as needed, by a set's number:
    cdef uint64_t* fillers  # The cards that make a Rami of a hand that is one card short.
    cdef uint64_t* winners  # The cards that make a Rami of a hand, after the right discard.
    cdef Memo memo  # Winning sequences, by hand and unseen cards.
    cdef int spare  # Unseen cards that the race leaves undrawn: so the unseen cards tell the turns left.
    cdef uint64_t sequences[CARDS + 1]  # Of draws, by the turns left.
    cdef int64_t steps_left

    def __cinit__(self, Pulse pulse not None, int numbers, int hand_size):
        if hand_size not in (3, 4, 7) or not hand_size <= numbers < CARDS:
            raise ValueError("deck or hand out of range")
        self.pulse, self.beat, self.numbers, self.hand_size = pulse, &pulse.beat, numbers, hand_size
        self.deck, self.spare = below(numbers) | bit(SUPER_MAT), -1
        start_numbering(&self.numbering)
        self.fillers = <uint64_t*>calloc(self.numbering.choose[CARDS][hand_size - 1], sizeof(uint64_t))
        self.winners = <uint64_t*>calloc(self.numbering.choose[CARDS][hand_size], sizeof(uint64_t))
        if not self.fillers or not self.winners:
            give_up()
        start_memo(&self.memo, 1)

    def __dealloc__(self):
        free(self.fillers)
        free(self.winners)
        free(self.memo.slots)

    cdef uint64_t find_outs(self, uint64_t hand) noexcept nogil:
        cdef uint64_t* entry
        cdef uint64_t kept, others, found = 0, rest = hand
        while rest:
            kept = hand ^ first_of(rest)
            rest &= rest - 1
            entry = self.fillers + number_of(&self.numbering, kept)
            if not entry[0]:
                entry[0], others = bit(KNOWN), self.deck & ~kept
                self.beat.credit -= CARDS
                while others:
                    if is_rami(kept | first_of(others)):
                        entry[0] |= first_of(others)
                    others &= others - 1
            found |= entry[0]
        return found | self.deck if found & hand else found  # A Rami survives any draw.

    cdef inline uint64_t outs(self, uint64_t hand) noexcept nogil:
        cdef uint64_t* entry = self.winners + number_of(&self.numbering, hand)
        if not entry[0]:
            entry[0] = self.find_outs(hand)
        return entry[0]

    cdef int64_t race(self, uint64_t hand, uint64_t unseen, int turns) except -1 nogil:
        # How many sequences of `turns` draws, at least one, end in a Rami under the best discards.
        cdef uint64_t misses = unseen & ~self.outs(hand), card, rest, key
        cdef int missing = size_of(misses)
        cdef int64_t best, sure = self.sequences[turns - 1]
        cdef int64_t total = (self.spare + turns - missing) * sure
        if turns == 1:
            return total
        if missing < turns:  # Keeping the hand is enough.
            return self.sequences[turns]
        key = <uint64_t>number_of(&self.numbering, hand) << CARDS | unseen
        cdef const uint64_t* kept = recall(&self.memo, key)
        if kept:
            return kept[0]
        spend(self.beat, missing)
        while misses:
            card = first_of(misses)
            misses ^= card
            best, rest = 0, hand | card
            while rest and best < sure:
                if turns == 2:
                    best = max(best, size_of(self.outs((hand | card) ^ first_of(rest)) & (unseen ^ card)))
                else:
                    best = max(best, self.race((hand | card) ^ first_of(rest), unseen ^ card, turns - 1))
                rest &= rest - 1
            total += best
        note(&self.memo, key, self.beat)[0] = total
        return total

    cdef plan(self, int unseen, int turns):
        cdef int left
        if not 0 <= turns <= unseen:
            raise ValueError("turns out of range")
        if self.spare != unseen - turns:
            free(self.memo.slots)
            start_memo(&self.memo, 1)
        self.spare, self.sequences[0], count = unseen - turns, 1, 1
        for left in range(1, turns + 1):
            count *= self.spare + left
            self.sequences[left] = <int64_t>count  # Raises, rather than overflow.

    def wins(self, uint64_t hand, uint64_t unseen, int turns):
        """Of all the sequences of `turns` unseen cards, how many bring this hand to a Rami."""
        cdef int64_t count
        self.plan(size_of(unseen), turns)
        if is_rami(hand) or not turns:
            return self.sequences[turns] * is_rami(hand)
        with nogil:
            count = self.race(hand, unseen, turns)
        return count

    def all_wins(self, int turns):
        """The sum of `wins` over every hand, when all other cards are unseen. With no turn, the number of Ramis."""
        cdef uint64_t places = below(self.hand_size), hand, count, low = 0, high = 0
        cdef double step = 1.0 / self.numbering.choose[self.numbers + 1][self.hand_size]
        self.plan(self.numbers + 1 - self.hand_size, turns)
        with nogil:
            while places < bit(self.numbers + 1):
                hand = with_super_mat(places, self.numbers)
                count = self.race(hand, self.deck ^ hand, turns) if turns else is_rami(hand)
                low += count & below(32)
                high += count >> 32
                places = next_subset(places)
                self.beat.progress += step
                spend(self.beat, 2)
        return (int(high) << 32) + low

    cdef int forces(self, const Deal* deal, int turns) except -1 nogil:
        # Whether the player who has the last of these turns wins by then, whatever the other does.
        cdef Deal after
        cdef bint attacking = turns & 1
        cdef int source, card, top = deal.cards[deal.pile - 1]
        cdef int next_card = deal.cards[deal.stock if deal.stock < deal.end else 0]
        cdef uint64_t held, rest, fatal
        if self.outs(deal.hands[0]) & (bit(top) | bit(next_card)):
            return attacking
        if turns == 1:
            return False
        self.steps_left -= 1
        if self.steps_left < 0:
            give_up()
        spend(self.beat, 4)
        fatal = self.outs(deal.hands[1])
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
                after.cards[after.pile - 1] = size_of(first_of(rest) - 1)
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
