"""Poker: the rank of a hand, the census of ranks, the best discard of every hand, and samples of hidden hands.

A rank is 0 for nothing, and otherwise 32 * (terms - 1) + the sum, so that better ranks are larger.
"""
from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from calcula.ext.core.machine cimport below, bit, leading_zeros, lowest_bit
from calcula.ext.dingo.bits cimport SUPER_MAT, first_of, list_values, next_subset, shuffle, size_of, with_super_mat
from calcula.ext.dingo.pulse cimport Beat, Pulse, spend
from calcula.ext.dingo.subsets cimport Numbering, number_of, start_numbering


cdef enum:
    HAND = 7
    RANKS = 160
    MOST_RIVALS = 3


cdef struct Sums:
    # Of some cards, taken in rising order: no term exceeds its sum, so a card is only compared with earlier ones.
    uint64_t of[6]  # By number of terms, the sums that they reach.
    uint64_t made[6]  # By number of terms, the cards that are such a sum.


cdef inline void add_card(const Sums* before, int value, Sums* after) noexcept nogil:
    cdef int terms
    for terms in range(5, 1, -1):
        after.made[terms] = before.made[terms] | before.of[terms] & bit(value)
        after.of[terms] = before.of[terms] | before.of[terms - 1] << value
    after.of[1] = before.of[1] | bit(value)


cdef inline void start_sums(uint64_t cards, Sums* sums) noexcept nogil:
    # A combination uses S once at most, so the sums of its two readings can be merged.
    cdef int values[HAND]
    cdef Sums reading
    cdef int i, super_mat
    for i in range(6):
        sums.of[i] = sums.made[i] = 0
    for super_mat in range(1, 3 if cards >> SUPER_MAT else 2):
        for i in range(6):
            reading.of[i] = reading.made[i] = 0
        for i in range(list_values(cards, super_mat, values)):
            add_card(&reading, values[i], &reading)
        for i in range(6):
            sums.of[i] |= reading.of[i]
            sums.made[i] |= reading.made[i]


cdef inline int best_made(const Sums* sums) noexcept nogil:
    cdef int terms
    for terms in range(5, 1, -1):
        if sums.made[terms]:
            return 32 * (terms - 1) + 63 - leading_zeros(sums.made[terms])
    return 0


cdef inline int rank_of(uint64_t hand) noexcept nogil:
    cdef Sums sums
    start_sums(hand, &sums)
    return best_made(&sums)


cdef inline void count_last_card(const Sums* sums, uint64_t cards, int ceiling, int64_t* counts) noexcept nogil:
    # Each of `cards` is above all the others, so any sum that it makes beats theirs with as many terms.
    cdef int terms, rank = best_made(sums)
    cdef uint64_t totals
    for terms in range(5, max(rank >> 5, 1), -1):
        totals = cards & sums.of[terms]
        cards ^= totals
        if 32 * (terms - 1) > ceiling:
            continue
        while totals:
            counts[32 * (terms - 1) + lowest_bit(totals)] += 1
            totals &= totals - 1
    counts[rank] += size_of(cards)


cdef int count_ranks(
    const Sums* sums, uint64_t kept, uint64_t others, int wanted, int ceiling, int64_t* counts, Beat* beat
) except -1 nogil:
    # Adds all of `kept` and `wanted` of the `others` in rising order, so that hands share their low cards' sums.
    cdef Sums after
    cdef uint64_t card
    if not kept and not wanted:
        counts[best_made(sums)] += 1
        return 0
    spend(beat, 1)
    while wanted and others:
        card = first_of(others | kept)
        if card & kept:
            break
        others ^= card
        add_card(sums, lowest_bit(card), &after)
        if best_made(&after) > ceiling:  # More cards never lower a rank.
            continue
        if wanted == 2 and not kept:
            count_last_card(&after, others, ceiling, counts)
        else:
            count_ranks(&after, kept, others, wanted - 1, ceiling, counts, beat)
    if kept:
        add_card(sums, lowest_bit(kept), &after)
        count_ranks(&after, kept & kept - 1, others, wanted, ceiling, counts, beat)
    return 0


def ranks(Pulse pulse not None, uint64_t kept, uint64_t others, int ceiling = RANKS):
    """How many of the ways to fill the hand `kept` from `others` give each rank, up to `ceiling`."""
    cdef int64_t counts[RANKS]
    cdef int rank, wanted
    cdef Sums sums
    cdef uint64_t low = below(3) | bit(SUPER_MAT)  # The cards whose order depends on what S is worth.
    cdef uint64_t taken = others & low
    if size_of(kept) > HAND or (kept | others) >> SUPER_MAT + 1 or kept & others:
        raise ValueError("no such cards")
    for rank in range(RANKS):
        counts[rank] = 0
    with nogil:
        while True:
            wanted = HAND - size_of(kept | taken)
            if wanted >= 0:
                start_sums(kept & low | taken, &sums)
                count_ranks(&sums, kept & ~low, others & ~low, wanted, ceiling, counts, &pulse.beat)
            if not taken:
                break
            taken = taken - 1 & others & low
    return {rank: counts[rank] for rank in range(RANKS) if counts[rank] and rank <= ceiling}


cdef inline void list_cards(uint64_t hand, uint64_t* cards) noexcept nogil:
    cdef int i
    for i in range(HAND):
        cards[i] = first_of(hand)
        hand &= hand - 1


def total_best_strength(Pulse pulse not None, int numbers, strengths):
    """The total over all hands of the expected strength after the best discard, times u(u - 1) for u unseen cards.

    The deck is `numbers` cards from 0 up, and S; `strengths` gives a whole number for each rank.
    """
    cdef vector[Numbering] holder
    holder.resize(1)
    cdef const Numbering* numbering = holder.data()
    cdef vector[uint8_t] rank
    cdef vector[uint32_t] sixes  # The total strength of the hands that hold these six cards.
    cdef vector[int64_t] fives  # Twice that of the hands that hold these five.
    cdef int64_t strength[RANKS]
    cdef int64_t without[HAND]
    cdef uint64_t cards[HAND]
    cdef uint64_t hand, rest, end = bit(numbers + 1)
    cdef int64_t own, best, total = 0, number = 0, unseen = numbers + 1 - HAND
    cdef int a, b
    if not HAND < numbers <= SUPER_MAT:
        raise ValueError("deck out of range")
    for a in range(RANKS):
        strength[a] = strengths.get(a, 0)
    start_numbering(holder.data())
    rank.resize(numbering.choose[numbers + 1][HAND])
    sixes.resize(numbering.choose[numbers + 1][6])
    fives.resize(numbering.choose[numbers + 1][5])
    with nogil:
        # 1. Total the strengths over every set of six cards, then of five.
        hand = below(HAND)
        while hand < end:
            rank[number] = rank_of(with_super_mat(hand, numbers))
            list_cards(hand, cards)
            for a in range(HAND):
                sixes[number_of(numbering, hand ^ cards[a])] += strength[rank[number]]
            hand, number = next_subset(hand), number + 1
            pulse.beat.progress = 0.4 * number / rank.size()
            spend(&pulse.beat, 2)
        hand, number = below(6), 0
        while hand < end:
            rest = hand
            while rest:
                fives[number_of(numbering, hand ^ first_of(rest))] += sixes[number]
                rest &= rest - 1
            hand, number = next_subset(hand), number + 1
        # 2. A thrown card cannot be drawn again: take the hands that hold one away, by inclusion and exclusion.
        hand, number = below(HAND), 0
        while hand < end:
            own = strength[rank[number]]
            best = own * unseen * (unseen - 1)
            list_cards(hand, cards)
            for a in range(HAND):
                without[a] = sixes[number_of(numbering, hand ^ cards[a])]
                best = max(best, (without[a] - own) * (unseen - 1))
                for b in range(a):
                    best = max(
                        best,
                        fives[number_of(numbering, hand ^ cards[a] ^ cards[b])] + 2 * (own - without[a] - without[b]),
                    )
            total += best
            hand, number = next_subset(hand), number + 1
            pulse.beat.progress = 0.4 + 0.6 * number / rank.size()
            spend(&pulse.beat, 3)
    return total


cdef inline uint64_t after_discards(uint64_t hand, int rank, int most) noexcept nogil:
    # A quick swap for a sampled hand: its highest numbers that its combination does not need.
    cdef uint64_t card, numbers = <uint32_t>hand
    while most and numbers:
        card = bit(63 - leading_zeros(numbers))
        numbers ^= card
        if rank_of(hand ^ card) == rank:
            hand, most = hand ^ card, most - 1
    return hand


cdef inline uint64_t filled(uint64_t hand, const uint8_t* cards, int* used) noexcept nogil:
    cdef int _
    for _ in range(HAND - size_of(hand)):
        hand |= bit(cards[used[0]])
        used[0] += 1
    return hand


cdef struct SampledDeal:
    double weight
    double strength[MOST_RIVALS]  # Of each rival's hand as it was dealt, from 0 to 1.
    int lead[MOST_RIVALS]  # After the swaps, the player's rank less the rival's.


cdef class HiddenHands:
    """A sample of the rivals' hands and of everyone's swap, for a player who keeps the cards `kept`.

    `swaps` is the most that each rival may swap. `strengths` has a whole number for each rank, as a part of `whole`.
    """

    cdef vector[SampledDeal] deals
    cdef int rivals

    def __cinit__(self, uint64_t kept, uint64_t unseen, swaps, strengths, double whole, int samples, uint64_t seed):
        cdef uint8_t cards[SUPER_MAT + 1]
        cdef double strength[RANKS]
        cdef int most[MOST_RIVALS]
        cdef int sample, rival, rank, own, used, count = 0
        cdef uint64_t hand
        self.rivals = len(swaps)
        if size_of(kept) > HAND or (kept | unseen) >> SUPER_MAT + 1 or kept & unseen:
            raise ValueError("no such cards")
        if not 0 < self.rivals <= MOST_RIVALS or min(swaps) < 0 or samples < 1:
            raise ValueError("no such sample")
        if HAND * (self.rivals + 1) + sum(swaps) > size_of(kept | unseen):
            raise ValueError("too few cards")
        for rival in range(self.rivals):
            most[rival] = swaps[rival]
        for rank in range(RANKS):
            strength[rank] = strengths.get(rank, 0) / whole
        while unseen:
            cards[count] = lowest_bit(unseen)
            unseen, count = unseen & unseen - 1, count + 1
        self.deals.resize(samples)
        with nogil:
            for sample in range(samples):
                shuffle(cards, count, &seed)
                used, self.deals[sample].weight = 0, 1
                own = rank_of(filled(kept, cards, &used))
                for rival in range(self.rivals):
                    hand = filled(0, cards, &used)
                    rank = rank_of(hand)
                    self.deals[sample].strength[rival] = strength[rank]
                    hand = filled(after_discards(hand, rank, most[rival]), cards, &used)
                    self.deals[sample].lead[rival] = own - rank_of(hand)

    def weigh(self, least, discounts):
        """Multiply a deal's weight by a rival's discount, if that rival's strength is under its `least`."""
        cdef double bar, discount
        cdef size_t sample
        cdef int rival
        for rival in range(self.rivals):
            bar, discount = least[rival], discounts[rival]
            for sample in range(self.deals.size()):
                if self.deals[sample].strength[rival] < bar:
                    self.deals[sample].weight *= discount

    def winnings(self, double pot, least, payments):
        """The mean that the player takes, and its standard error.

        A rival with its `least` strength adds its payment to the `pot`, and any other folds.
        """
        cdef double bar[MOST_RIVALS]
        cdef double payment[MOST_RIVALS]
        cdef double taken, mean, weights = 0, total = 0
        cdef double squares = 0, firsts = 0, seconds = 0  # The moments of `taken`, by squared weights.
        cdef const SampledDeal* deal
        cdef size_t sample
        cdef int rival, sharers
        cdef bint stays, beaten
        for rival in range(self.rivals):
            bar[rival], payment[rival] = least[rival], payments[rival]
        for sample in range(self.deals.size()):
            deal, taken, sharers, beaten = &self.deals[sample], pot, 1, False
            for rival in range(self.rivals):
                stays = deal.strength[rival] >= bar[rival]
                taken += stays * payment[rival]
                sharers += stays & (deal.lead[rival] == 0)
                beaten |= stays & (deal.lead[rival] < 0)
            taken *= (1.0 - beaten) / sharers
            weights += deal.weight
            total += deal.weight * taken
            squares += deal.weight * deal.weight
            firsts += deal.weight * deal.weight * taken
            seconds += deal.weight * deal.weight * taken * taken
        mean = total / weights
        return mean, sqrt(max(seconds - 2 * mean * firsts + mean * mean * squares, 0.0)) / weights
