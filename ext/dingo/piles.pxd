# What the battles and Coucou share: piles of cards, endless games, and going through the orders of a deck.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.dingo.pulse cimport Beat, Pulse, spend


cdef enum:
    SEATS = 4
    RING = 63  # A pile is a ring of 64 cards, so that both of its ends can move.
    ENDLESS = 0  # As a set of winners.
    OUTCOMES = 256
    FIRST_MARK = 64  # Most games end before this many steps, and never pay for the search for a cycle.


cdef struct Piles:
    uint8_t cards[SEATS][RING + 1]
    int top[SEATS]  # Card i of a pile is at (top + i) & RING.
    int size[SEATS]
    int mover


cdef class PileGame:
    cdef Pulse pulse
    cdef Beat* beat
    cdef int players
    cdef Piles piles
    cdef int64_t length  # Of the last game played.
    cdef Piles mark  # Brent's method: the position at the last step that was a power of two.

    # Plays `piles` out and gives a number under OUTCOMES: unless the subclass says otherwise, the winners' bits.
    cdef int play(self) except -1 nogil


cdef inline bint same_piles(const Piles* one, const Piles* other, int players) noexcept nogil:
    cdef int seat, i
    if one.mover != other.mover:
        return False
    for seat in range(players):
        if one.size[seat] != other.size[seat]:
            return False
        for i in range(one.size[seat]):
            if one.cards[seat][(one.top[seat] + i) & RING] != other.cards[seat][(other.top[seat] + i) & RING]:
                return False
    return True


cdef inline int repeats(PileGame game, int64_t step) except -1 nogil:
    # To be called at steps 1, 2, 3... of a game, at moments when `piles` is the whole position.
    if step < FIRST_MARK:
        return False
    spend(game.beat, 1)
    if step & (step - 1):
        return same_piles(&game.piles, &game.mark, game.players)
    game.mark = game.piles
    return False
