"""Poker: the rank of a hand, the census of ranks, and the best discard of every hand at once.

A rank is 0 for nothing, and otherwise 32 * (terms - 1) + the sum, so that better ranks are larger.
"""
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from calcula.ext.core.machine cimport below, bit, leading_zeros
from calcula.ext.dingo.bits cimport SUPER_MAT, first_of, list_values, next_subset, size_of, with_super_mat
from calcula.ext.dingo.pulse cimport Beat, Pulse, spend
from calcula.ext.dingo.subsets cimport Numbering, number_of, start_numbering


cdef enum:
    HAND = 7
    RANKS = 160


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


cdef inline int rank_with(uint64_t hand, int super_mat) noexcept nogil:
    cdef int values[HAND]
    cdef Sums sums
    cdef int i
    for i in range(6):
        sums.of[i] = sums.made[i] = 0
    list_values(hand, super_mat, values)
    for i in range(HAND):
        add_card(&sums, values[i], &sums)
    for i in range(5, 1, -1):
        if sums.made[i]:
            return 32 * (i - 1) + 63 - leading_zeros(sums.made[i])
    return 0


cdef inline int rank_of(uint64_t hand) noexcept nogil:
    return max(rank_with(hand, 1), rank_with(hand, 2)) if hand >> SUPER_MAT else rank_with(hand, 0)


cdef int count_ranks(uint64_t hand, uint64_t others, int wanted, int64_t* counts, Beat* beat) except -1 nogil:
    cdef uint64_t card
    if not wanted:
        counts[rank_of(hand)] += 1
        return spend(beat, 1)
    while others:
        card = first_of(others)
        others ^= card
        count_ranks(hand | card, others, wanted - 1, counts, beat)
    return 0


def ranks(Pulse pulse not None, uint64_t kept, uint64_t others):
    """How many of the ways to fill the hand `kept` from `others` give each rank."""
    cdef int64_t counts[RANKS]
    cdef int rank
    if size_of(kept) > HAND or (kept | others) >> SUPER_MAT + 1 or kept & others:
        raise ValueError("no such cards")
    for rank in range(RANKS):
        counts[rank] = 0
    with nogil:
        count_ranks(kept, others, HAND - size_of(kept), counts, &pulse.beat)
    return {rank: counts[rank] for rank in range(RANKS) if counts[rank]}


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
