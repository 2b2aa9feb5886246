"""The three battles: what captures, how a deal ends, and how many tables capture nothing."""
cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from calcula.ext.core.machine cimport bit, lowest_bit
from calcula.ext.dingo.bits cimport CARD_CODES, SUPER_MAT, ZIZANIE, first_of, list_values
from calcula.ext.dingo.piles cimport ENDLESS, RING, PileGame, Piles, repeats
from calcula.ext.dingo.pulse cimport spend


cdef enum:
    ADD, DOUBLE, RUN


cdef enum:
    MAX_TERMS = 9  # 0, S and 1 to 7: one more term would pass 31.
    CACHE_BITS = 16


cdef inline bint holds_sum(const int* values, int count, int terms) noexcept nogil:
    # The values rise, and no term exceeds its sum, so each is only compared with the sums of those before it.
    cdef uint64_t sums[MAX_TERMS + 1]  # By number of terms.
    cdef uint64_t reached = 0
    cdef int i, k
    for k in range(terms + 1):
        sums[k] = 0
    for i in range(count):
        if reached >> values[i] & 1:
            return True
        for k in range(min(terms, i + 1), 1, -1):
            sums[k] |= sums[k - 1] << values[i]
            reached |= sums[k]
        sums[1] |= bit(values[i])
    return False


cdef inline bint holds_run(uint64_t numbers, int length) noexcept nogil:
    for _ in range(length - 1):
        numbers &= numbers >> 1
    return numbers != 0


@cython.final
cdef class Battle(PileGame):
    """`size` is the most terms of a sum, the factor, or the length of a run."""

    cdef int rule, size
    cdef uint8_t start[CARD_CODES]  # The table before the first card is laid, which holds no combination.
    cdef int start_size
    cdef uint64_t start_cards
    # Tables already judged, by their hash: the table shifted up, and the verdict in bit 0.
    cdef uint64_t cache[1 << CACHE_BITS]

    def __init__(self, pulse, players, str rule, int size, table=()):
        self.rule = ("add", "double", "run").index(rule)
        self.size = min(size, MAX_TERMS) if self.rule == ADD else size
        for card in table[:CARD_CODES]:
            self.start[self.start_size] = card
            self.start_cards |= bit(card)
            self.start_size += 1

    cdef bint judge(self, uint64_t table) noexcept nogil:
        cdef int values[CARD_CODES]
        cdef uint64_t numbers = <uint32_t>table, rest
        cdef bint wild = table >> SUPER_MAT & 1
        if self.rule == ADD:
            return (
                holds_sum(values, list_values(table, 1, values), self.size)
                or wild and holds_sum(values, list_values(table, 2, values), self.size)
            )
        if self.rule == RUN:
            return holds_run(numbers | wild << 2, self.size) or wild and holds_run(numbers | 8, self.size)
        rest = numbers & 0xFFFE  # 0 is not its own multiple.
        while rest and lowest_bit(rest) * self.size < 32:
            if numbers >> lowest_bit(rest) * self.size & 1:
                return True
            rest &= rest - 1
        return wild and numbers & (bit(self.size) | bit(2 * self.size) | (self.size == 2) << 1) != 0

    cdef inline bint holds(self, uint64_t table) noexcept nogil:
        cdef uint64_t* entry = &self.cache[table * 0x9E3779B97F4A7C15ULL >> (64 - CACHE_BITS)]
        if entry[0] >> 1 != table:
            entry[0] = table << 1 | self.judge(table)
        return entry[0] & 1

    cdef int play(self) except -1 nogil:
        cdef Piles* piles = &self.piles
        cdef uint8_t table[CARD_CODES]
        cdef uint64_t cards = self.start_cards
        cdef int64_t length = 0, captures = 0
        cdef int laid = self.start_size, mover = piles.mover, players = self.players
        cdef int card, bottom, i, most = 0, winners = 0
        memcpy(table, self.start, sizeof(table))
        while True:
            card = piles.cards[mover][piles.top[mover] & RING]
            piles.top[mover] += 1
            piles.size[mover] -= 1
            table[laid] = card
            cards |= bit(card)
            laid += 1
            length += 1
            if self.holds(cards):
                piles.top[mover] &= RING
                bottom = piles.top[mover] + piles.size[mover]
                for i in range(laid):
                    piles.cards[mover][(bottom + i) & RING] = table[i]
                piles.size[mover] += laid
                piles.mover, laid, cards = mover, 0, 0
                captures += 1
                if repeats(self, captures):
                    return ENDLESS
            elif piles.size[mover]:
                mover += 1 + (card == ZIZANIE)
                mover -= players if mover >= players else 0
            else:
                break
        self.length = length
        for i in range(players):
            most = max(most, piles.size[i])
        for i in range(players):
            winners |= (piles.size[i] == most) << i
        return winners

    def captures(self, uint64_t table):
        return self.judge(table)

    cdef int extend(self, uint64_t table, uint64_t others, int64_t* counts) except -1 nogil:
        # A card that captures on this table captures on every larger one, so it is not tried again.
        cdef uint64_t free = 0, card
        counts[0] += 1
        while others:
            card = first_of(others)
            others ^= card
            spend(self.beat, 1)
            if not self.judge(table | card):
                free |= card
        while free:
            card = first_of(free)
            free ^= card
            self.extend(table | card, free, counts + 1)
        return 0

    def free_sets(self, uint64_t cards):
        """By size, how many sets of these cards hold no combination. Each one is visited."""
        cdef int64_t counts[65]
        cdef int size
        for size in range(65):
            counts[size] = 0
        with nogil:
            self.extend(0, cards, counts)
        return [counts[size] for size in range(65) if counts[size]]
