"""Black soustractions played to its end by sensible players, each of whom sees only their hand and the cards played."""
from libc.stdint cimport uint32_t, uint64_t

from calcula.ext.core.machine cimport below, bit, lowest_bit, mixed
from calcula.ext.dingo.bits cimport CALCULINE


cdef enum:
    SEATS = 6
    # A player takes the play of the highest merit. A number card starts with its value, since the small ones are
    # worth keeping, plus a whim of up to WHIM.
    WHIM = 31
    LAST_WORD = 1000  # Nobody else can play after it.
    OPEN_DOOR = -200  # Somebody may hold the very card that reaches 0.
    IN_REACH = -100  # Somebody may reach 0 with C.
    SPENDS_C = -150


cdef struct Reading:
    int low  # C may be played as `low` to `high`.
    int high


cdef inline uint64_t playable(int count, Reading c) noexcept nogil:
    return below(min(count + 1, 32)) | (bit(CALCULINE) if count >= c.low else 0)


cdef inline int merit_of_leaving(int count, uint64_t unseen, Reading c) noexcept nogil:
    if not count:
        return 2 * LAST_WORD
    if count > 31:
        return 0
    if not unseen & playable(count, c):
        return LAST_WORD
    cdef int merit = OPEN_DOOR if unseen & bit(count) else 0
    if unseen & bit(CALCULINE) and c.low <= count <= c.high:
        merit += IN_REACH
    return merit


cdef int winner(const uint64_t* hands, int players, uint64_t cards, int count, Reading c, uint64_t luck) noexcept nogil:
    # Seat 0 has just played, and `cards` are left.
    cdef int mover = 0, value, merit, best, card, taken
    cdef uint64_t mine, rest
    while True:
        cards &= playable(count, c)
        if not count or not cards:
            return mover
        mine = 0
        while not mine:
            mover = mover + 1 if mover + 1 < players else 0
            mine = cards & hands[mover]
        best, card, taken, rest = -LAST_WORD, 0, 0, <uint32_t>mine
        while rest:
            value = lowest_bit(rest)
            rest &= rest - 1
            luck = luck * 6364136223846793005ULL + 1442695040888963407ULL
            merit = value + <int>(luck >> 58 & WHIM) + merit_of_leaving(count - value, cards ^ mine, c)
            if merit > best:
                best, card, taken = merit, value, value
        if mine >> CALCULINE:
            for value in range(c.low, min(c.high, count) + 1):
                merit = SPENDS_C + value + merit_of_leaving(count - value, cards ^ mine, c)
                if merit > best:
                    best, card, taken = merit, CALCULINE, value
        cards ^= bit(card)
        count -= taken


def wins(layouts, plays, int low, int high, int rounds, uint64_t seed):
    """How many games seat 0 wins with each play, given as its card and the count that it leaves.

    Each layout, a mask for each hand, is played `rounds` times. Every play meets the same whims.
    """
    cdef uint64_t hands[SEATS]
    cdef uint64_t cards
    cdef int seat, players, card, count, game, won
    cdef Reading c = Reading(low, high)
    found = [0] * len(plays)
    for layout in layouts:
        players, cards = len(layout), 0
        if not (2 <= players <= SEATS and 0 <= low <= high < 32):
            raise ValueError("players or C out of range")
        for seat in range(players):
            hands[seat] = layout[seat]
            cards |= hands[seat]
        for index, (card, count) in enumerate(plays):
            if not (0 <= card <= CALCULINE and hands[0] >> card & 1 and count >= 0):
                raise ValueError("no such play")
            won = 0
            for game in range(rounds):
                won += winner(hands, players, cards ^ bit(card), count, c, mixed(seed + game)) == 0
            found[index] += won
        seed += rounds
    return found
