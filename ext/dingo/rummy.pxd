# Which cards complete which hands of Rami.
from libc.stdint cimport int64_t, uint8_t, uint64_t

from calcula.ext.dingo.pulse cimport Beat, Pulse
from calcula.ext.dingo.subsets cimport Numbering, number_of


cdef enum:
    CARDS = 33


cdef struct Deal:
    uint64_t hands[2]  # The mover's first.
    # The pile is cards[0:pile], oldest first, and the stock cards[stock:end], top first. The pile never reaches
    # the stock, and turning it over only renames it.
    uint8_t cards[CARDS]
    int pile, stock, end


cdef class Rummy:
    cdef Pulse pulse
    cdef Beat* beat
    cdef int numbers, hand_size
    cdef uint64_t deck
    cdef Numbering numbering
    # Filled as needed. An entry has cards in its low CARDS bits, and its set's number plus 1 above them. It lies at
    # that number, masked by `slots`: in a small table, a set may take the place of another.
    cdef uint64_t slots
    cdef uint64_t* fillers  # The cards that make a Rami of a hand that is one card short.
    cdef uint64_t* winners  # The outs of a hand.
    cdef int64_t steps_left

    cdef uint64_t find_outs(self, uint64_t hand) noexcept nogil
    cdef int forces(self, const Deal* deal, int turns) except -1 nogil


cdef inline uint64_t outs(Rummy game, uint64_t hand) noexcept nogil:
    # The cards that give this hand a Rami, after the right discard. The bits above CARDS mean nothing.
    cdef uint64_t number = number_of(&game.numbering, hand)
    cdef uint64_t* entry = game.winners + (number & game.slots)
    if entry[0] >> CARDS != number + 1:
        entry[0] = game.find_outs(hand) | (number + 1) << CARDS
    return entry[0]
