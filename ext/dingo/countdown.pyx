"""Black soustractions with open hands: who can force a win, over one layout of the cards or many.

The count never rises, so a card that is too large stays so: it is dropped from the position, and so is a player.
"""
cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from calcula.ext.core.machine cimport below, bit, leading_zeros, lowest_bit, mixed, use_large_pages
from calcula.ext.dingo.bits cimport CALCULINE, CARD_CODES, next_permutation, shuffle
from calcula.ext.dingo.pulse cimport Beat, Pulse, give_up, spend

from calcula.ext.dingo.pulse import Exhausted, Stopped


cdef enum:
    SEATS = 6
    MAX_COUNT = 1023
    COUNT_SHIFT = 34
    SEAT_SHIFT = 44
    HOLDER_BIT = SEATS  # In a verdict by seat: C's holder can force a win.
    WILD_BITS = 32  # In a verdict by move: C, played as v, has bit 32 + v.


cdef struct Entry:
    # The table is lossy, but compares whole keys.
    uint64_t key  # Cards, count and mover; shifted up by one, over the result.
    uint64_t context  # With two players, the other hand. With more, which layout and which seat is asked about.


@cython.final
cdef class Countdown:
    """C may be played as `low` to `high`. The table has 2^`table_bits` entries.

    The searches share `steps_left` steps, and raise Exhausted past them. With `each_layout`, every layout of a tally
    gets all the `steps` afresh.
    """

    cdef Pulse pulse
    cdef Beat* beat
    cdef int players, low, high, table_bits
    cdef Entry* table
    cdef uint64_t playable[MAX_COUNT + 1]  # By count.
    cdef uint64_t hands[SEATS]
    cdef int hero  # Who must win against all the others.
    cdef uint64_t context
    cdef int64_t steps
    cdef public int64_t steps_left
    cdef bint each_layout

    def __cinit__(
        self, Pulse pulse not None, int players, int low, int high, int table_bits, int64_t steps, bint each_layout
    ):
        cdef int count
        if not (2 <= players <= SEATS and 0 <= low <= high < 32 and 0 < table_bits < 27):
            raise ValueError("players, C or table out of range")
        self.pulse, self.beat, self.players, self.low, self.high = pulse, &pulse.beat, players, low, high
        self.table_bits, self.steps, self.steps_left, self.each_layout = table_bits, steps, steps, each_layout
        self.table = <Entry*>calloc(bit(table_bits), sizeof(Entry))
        if not self.table:
            give_up()
        if table_bits > 17:
            use_large_pages(self.table)
        for count in range(MAX_COUNT + 1):
            self.playable[count] = below(min(count + 1, 32)) | (bit(CALCULINE) if count >= low else 0)

    def __dealloc__(self):
        free(self.table)

    cdef inline uint64_t finishers(self, int count) noexcept nogil:
        # The cards that bring this count to 0.
        return (bit(count) if count < 32 else 0) | (bit(CALCULINE) if self.low <= count <= self.high else 0)

    cdef inline Entry* entry_for(self, uint64_t key, uint64_t context) noexcept nogil:
        return self.table + ((key * 0x9E3779B97F4A7C15ULL + context * 0xBF58476D1CE4E5B9ULL) >> (64 - self.table_bits))

    cdef inline int step(self) except -1 nogil:
        self.steps_left -= 1
        return give_up() if self.steps_left < 0 else spend(self.beat, 2)

    cdef int duel(self, uint64_t mine, uint64_t theirs, int count) except -1 nogil:
        # Whether the mover of two wins, at a count above 0.
        mine &= self.playable[count]
        theirs &= self.playable[count]
        if not mine:
            return False
        if not theirs or mine & self.finishers(count):
            return True
        cdef uint64_t key = mine | <uint64_t>count << COUNT_SHIFT, rest = <uint32_t>mine
        cdef Entry* entry = self.entry_for(key, theirs)
        if entry.key >> 1 == key and entry.context == theirs:
            return entry.key & 1
        cdef int card
        cdef bint won = False
        self.step()
        while rest and not won:
            card = 63 - leading_zeros(rest)
            rest ^= bit(card)
            won = not self.duel(theirs, mine ^ bit(card), count - card)
        card = min(self.high, count) if mine >> CALCULINE else -1
        while card >= self.low and not won:
            won = not self.duel(theirs, mine ^ bit(CALCULINE), count - card)
            card -= 1
        entry.key, entry.context = key << 1 | won, theirs
        return won

    cdef int melee(self, uint64_t cards, int count, int last) except -1 nogil:
        # Whether the hero wins, `last` having just played and `cards` being left.
        cards &= self.playable[count]
        if not count or not cards:
            return last == self.hero
        if not cards & self.hands[self.hero]:
            return False
        cdef int card, mover = last
        cdef uint64_t mine = 0
        while not mine:
            mover = mover + 1 if mover + 1 < self.players else 0
            mine = cards & self.hands[mover]
        cdef bint wish = mover == self.hero, result = not wish
        if mine & self.finishers(count):
            return wish
        cdef uint64_t key = cards | <uint64_t>count << COUNT_SHIFT | <uint64_t>mover << SEAT_SHIFT
        cdef uint64_t rest = <uint32_t>mine
        cdef Entry* entry = self.entry_for(key, self.context)
        if entry.key >> 1 == key and entry.context == self.context:
            return entry.key & 1
        self.step()
        while rest and result != wish:
            card = 63 - leading_zeros(rest)
            rest ^= bit(card)
            result = self.melee(cards ^ bit(card), count - card, mover)
        card = min(self.high, count) if mine >> CALCULINE else -1
        while card >= self.low and result != wish:
            result = self.melee(cards ^ bit(CALCULINE), count - card, mover)
            card -= 1
        entry.key, entry.context = key << 1 | result, self.context
        return result

    cdef int wins_by(self, uint64_t cards, int card, int count) except -1 nogil:
        # Whether the hero wins by playing `card`, which leaves `count`.
        if self.players > 2:
            return self.melee(cards ^ bit(card), count, self.hero)
        return not count or not self.duel(self.hands[1 - self.hero], self.hands[self.hero] ^ bit(card), count)

    cdef int by_move(self, uint64_t cards, int count, int mover, uint64_t* verdict) except -1 nogil:
        cdef int value
        self.hero = mover
        self.context += 1
        for value in range(min(count, 31) + 1):
            if self.hands[mover] >> value & 1 and self.wins_by(cards, value, count - value):
                verdict[0] |= bit(value)
            if self.hands[mover] >> CALCULINE and self.low <= value <= self.high:
                verdict[0] |= <uint64_t>self.wins_by(cards, CALCULINE, count - value) << WILD_BITS + value
        return 0

    cdef int by_seat(self, uint64_t cards, int count, int mover, uint64_t* verdict) except -1 nogil:
        cdef int seat
        if self.players == 2:
            verdict[0] = bit(mover if self.duel(self.hands[mover], self.hands[1 - mover], count) else 1 - mover)
        else:
            for seat in range(self.players):
                self.hero = seat
                self.context += 1
                if self.melee(cards, count, (mover + self.players - 1) % self.players):
                    verdict[0] = bit(seat)
                    break  # One seat's forced win rules the others' out.
        if verdict[0] and self.hands[lowest_bit(verdict[0])] >> CALCULINE:
            verdict[0] |= bit(HOLDER_BIT)
        return 0

    def forces_win(self, hands, plays, int mover = 0):
        """Whether each of the mover's plays, given as its card and the count that it leaves, forces a win."""
        cdef uint64_t cards = 0
        cdef int seat, card, count, won
        if not 0 <= mover < self.players:
            raise ValueError("no such position")
        for seat in range(self.players):
            self.hands[seat] = hands[seat]
            cards |= self.hands[seat]
        self.hero = mover
        self.context += 1
        found = []
        for card, count in plays:
            if not (0 <= card <= CALCULINE and self.hands[mover] >> card & 1 and 0 <= count <= MAX_COUNT):
                raise ValueError("no such play")
            with nogil:
                won = self.wins_by(cards, card, count)
            found.append(bool(won))
        return found

    def tally(self, hands, unseen, missing, int count, int mover, bint by_move, int64_t layouts, sample_seed):
        """Give each hand its `missing` number of `unseen` cards, and solve.

        Without a seed, `layouts` must be their number, and each is solved. A sample that is stopped gives what it
        has. Returns the layouts solved, and in how many each bit of the verdict, by move or by seat, was set.
        """
        cdef uint64_t known[SEATS]
        cdef uint8_t cards[CARD_CODES]
        cdef uint8_t owners[CARD_CODES]
        cdef int64_t counts[64]
        cdef int64_t solved = 0
        cdef uint64_t verdict, everything, stream = mixed(sample_seed or 0)
        cdef int seat, i, hidden = 0
        cdef bint sampling = sample_seed is not None
        if not (0 < count <= MAX_COUNT and 0 <= mover < self.players and sum(missing) == len(unseen) <= CARD_CODES):
            raise ValueError("no such position")
        for seat in range(self.players):
            known[seat] = hands[seat]
            for _ in range(missing[seat]):
                cards[hidden], owners[hidden] = unseen[hidden], seat
                hidden += 1
        for i in range(64):
            counts[i] = 0
        try:
            with nogil:
                while solved < layouts:
                    if sampling:
                        shuffle(owners, hidden, &stream)
                    verdict, everything = 0, 0
                    if self.each_layout:
                        self.steps_left = self.steps
                    for seat in range(self.players):
                        self.hands[seat] = known[seat]
                    for i in range(hidden):
                        self.hands[owners[i]] |= bit(cards[i])
                    for seat in range(self.players):
                        everything |= self.hands[seat]
                    if by_move:
                        self.by_move(everything, count, mover, &verdict)
                    else:
                        self.by_seat(everything, count, mover, &verdict)
                    while verdict:
                        counts[lowest_bit(verdict)] += 1
                        verdict &= verdict - 1
                    solved += 1
                    self.beat.progress = <double>solved / layouts
                    spend(self.beat, 5)
                    if not sampling:
                        next_permutation(owners, owners + hidden)
        except Exhausted:  # Leaving the hard layouts out would bias a sample.
            raise
        except Stopped:
            if not sampling or not solved:
                raise
        return solved, [counts[i] for i in range(64)]
