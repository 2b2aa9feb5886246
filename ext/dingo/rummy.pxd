# Which cards complete which hands of Rami.
from libc.stdint cimport int64_t, uint8_t, uint64_t

from calcula.ext.dingo.pulse cimport Beat, Pulse
from calcula.ext.dingo.subsets cimport Numbering, number_of


cdef enum:
    CARDS = 33
    KNOWN = 63  # The bit that tells a filled entry of a table from an empty one.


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
    # Filled as needed, by a set's number.
    cdef uint64_t* fillers  # The cards that make a Rami of a hand that is one card short.
    cdef uint64_t* winners  # The outs of a hand.
    cdef int64_t steps_left

    cdef uint64_t find_outs(self, uint64_t hand) noexcept nogil
    cdef int forces(self, const Deal* deal, int turns) except -1 nogil


cdef inline uint64_t outs(Rummy game, uint64_t hand) noexcept nogil:
    # The cards that give this hand a Rami, after the right discard, and the bit KNOWN.
    cdef uint64_t* entry = game.winners + number_of(&game.numbering, hand)
    if not entry[0]:
        entry[0] = game.find_outs(hand)
    return entry[0]
