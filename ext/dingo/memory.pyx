"""Mémoire: expectiminimax over what is known of the table, in whole numbers.

A value has a field for each seat, the mover's first, and then one for the turns left. Each is multiplied by
12 * (cards unseen)!, so that the mean over the next card shown is a plain sum, and nothing is ever divided.
A field is a few limbs, the lowest first, each with room for a whole sum before its carry is passed on.
"""
cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset
from libcpp.vector cimport vector

from calcula.ext.core.table cimport Memo, recall
from calcula.ext.dingo.memo cimport note, start_memo
from calcula.ext.dingo.pulse cimport Beat, Pulse, spend

from math import factorial


cdef enum:
    NO_Z, UNSEEN_Z, SEEN_Z


cdef enum:
    HALF, WHOLE, LONE  # A card that is face up: its partner is unseen, or seen, or it has none.


cdef enum:
    TAKE, UNSEEN, KNOWN, OPTIONS  # In the order that settles ties.


cdef enum:
    MOST_SEATS = 4
    MOST_CARDS = 41
    MOST_LIMBS = 4
    MOST_WORDS = 20
    LIMB_BITS = 56
    GAIN_OFFSET = 32  # Added to a lead, to keep it positive.


cdef struct Spot:
    int unseen, half, whole  # The pairs on the table, by how many of their cards have been seen.
    int z
    uint32_t scores  # A byte for each seat, the mover's lowest, less the lowest score.
    int passes


cdef struct Choices:
    uint64_t values[OPTIONS][MOST_WORDS]
    int legal  # A bit for each option.


cdef inline int hidden_in(Spot spot) noexcept nogil:
    return 2 * spot.unseen + spot.half + (spot.z == UNSEEN_Z)


cdef inline int ways_to_show(Spot* spot, int kind) noexcept nogil:
    # Shows an unseen card of this kind, and gives how many there were. With none, `spot` is of no use.
    if kind == HALF:
        spot.unseen -= 1
        spot.half += 1
        return 2 * (spot.unseen + 1)
    if kind == WHOLE:
        spot.half -= 1
        spot.whole += 1
        return spot.half + 1
    kind, spot.z = spot.z, SEEN_Z
    return kind == UNSEEN_Z


@cython.final
cdef class MemorySearch:
    """A search from one position. `knowledge` is the unseen, half-seen and seen pairs, then the state of Z."""

    cdef Pulse pulse
    cdef Beat* beat
    cdef Spot root
    cdef int players, limbs, words
    cdef bint replay, gain
    cdef double expected_states
    cdef uint64_t factorials[MOST_CARDS + 1][MOST_LIMBS]
    cdef Memo memo  # Where each value starts in `values`.
    cdef vector[uint64_t] values
    cdef readonly object one  # What a payoff of 1 is worth at the root.

    def __cinit__(
        self, Pulse pulse not None, knowledge, scores, int passes, bint replay, bint gain, double expected_states
    ):
        unseen, half, whole, z = knowledge
        if not 2 <= len(scores) <= MOST_SEATS or min(*knowledge, *scores) < 0 or max(scores) > MOST_CARDS // 2:
            raise ValueError("no such position")
        if 2 * (unseen + half + whole) >= MOST_CARDS:
            raise ValueError("too many cards")
        self.pulse, self.beat, self.players = pulse, &pulse.beat, len(scores)
        self.replay, self.gain, self.expected_states = replay, gain, expected_states
        self.root = Spot(unseen, half, whole, z, int.from_bytes(bytes(scores), "little"), passes)
        self.one = 12 * factorial(hidden_in(self.root))
        self.limbs = (self.one << 8).bit_length() // LIMB_BITS + 1  # No game lasts 256 turns.
        self.words = self.limbs * (self.players + 1)
        for cards in range(hidden_in(self.root) + 1):
            for limb in range(self.limbs):
                self.factorials[cards][limb] = factorial(cards) >> LIMB_BITS * limb & (1ULL << LIMB_BITS) - 1
        start_memo(&self.memo, 1)

    def __dealloc__(self):
        free(self.memo.slots)

    cdef inline void carry(self, uint64_t* value) noexcept nogil:
        # No field outgrows its limbs, so no carry crosses into the next.
        cdef int i
        for i in range(self.words - 1):
            value[i + 1] += value[i] >> LIMB_BITS
            value[i] &= (1ULL << LIMB_BITS) - 1

    cdef inline void add_twelfths(self, uint64_t* value, int field, int twelfths, Spot spot) noexcept nogil:
        # Added in lots, so that no limb overflows.
        cdef int i, lot
        while twelfths:
            lot = min(twelfths, 128)
            twelfths -= lot
            for i in range(self.limbs):
                value[field * self.limbs + i] += lot * self.factorials[hidden_in(spot)][i]
            self.carry(value)

    cdef void score(self, Spot spot, uint64_t* value) noexcept nogil:
        cdef int seat, most = 0, winners = 0
        cdef int lead = <int>(spot.scores & 255) - <int>(spot.scores >> 8)
        memset(value, 0, self.words * sizeof(uint64_t))
        if self.gain:
            self.add_twelfths(value, 0, 12 * (GAIN_OFFSET + lead), spot)
            self.add_twelfths(value, 1, 12 * (GAIN_OFFSET - lead), spot)
            return
        for seat in range(self.players):
            most = max(most, <int>(spot.scores >> 8 * seat & 255))
        for seat in range(self.players):
            winners += <int>(spot.scores >> 8 * seat & 255) == most
        for seat in range(self.players):
            if <int>(spot.scores >> 8 * seat & 255) == most:
                self.add_twelfths(value, seat, 12 // winners, spot)

    cdef int64_t solved(self, Spot spot) except -1 nogil:
        # Where the value of a turn that starts here is kept.
        cdef uint64_t key = 1 << 20 | spot.unseen << 15 | spot.half << 10 | spot.whole << 5 | spot.z << 3 | spot.passes
        key = key << 32 | spot.scores
        cdef uint64_t* known = recall(&self.memo, key)
        if known:
            return known[0]
        cdef Choices choices
        cdef uint64_t* value = choices.values[0]
        cdef int64_t start
        if spot.passes == self.players or not (spot.unseen or spot.half or spot.whole):
            self.score(spot, value)
        else:
            self.first_options(spot, &choices)
            value = self.best(&choices)
            self.add_twelfths(value, self.players, 12, spot)
        start = self.values.size()
        self.values.insert(self.values.end(), value, value + self.words)
        note(&self.memo, key, self.beat)[0] = start
        self.beat.progress = min(self.memo.size / self.expected_states, 1.0)
        spend(self.beat, 30)
        return start

    cdef uint64_t* best(self, Choices* choices) noexcept nogil:
        # For the mover; the first of equals.
        cdef uint64_t* found = NULL
        cdef int option, i
        for option in range(OPTIONS):
            if choices.legal >> option & 1:
                self.carry(choices.values[option])
                i = self.limbs - 1
                while found != NULL and i > 0 and found[i] == choices.values[option][i]:
                    i -= 1
                if found == NULL or choices.values[option][i] > found[i]:
                    found = choices.values[option]
        return found

    cdef int go_on(self, Spot spot, bint same_mover, int weight, uint64_t* total) except -1 nogil:
        # Adds the value of the next turn to `total`, with its seats counted from the present mover.
        cdef int i, seats = self.players * self.limbs, shift = 0 if same_mover else self.limbs
        if not same_mover:
            spot.scores = spot.scores >> 8 | (spot.scores & 255) << 8 * (self.players - 1)
        cdef int64_t start = self.solved(spot)
        cdef const uint64_t* value = &self.values[start]
        for i in range(seats - shift):
            total[i + shift] += weight * value[i]
        for i in range(shift):
            total[i] += weight * value[seats - shift + i]
        for i in range(seats, self.words):
            total[i] += weight * value[i]
        return 0

    cdef int take(self, Spot spot, uint64_t* total) except -1 nogil:
        # The mover wins one of the pairs that are seen.
        cdef uint32_t ones = 0x01010101U >> 8 * (MOST_SEATS - self.players)
        spot.whole, spot.passes = spot.whole - 1, 0
        spot.scores += 1
        if not (spot.scores - ones) & 0x80808080U:  # No byte borrows, so no score is 0.
            spot.scores -= ones
        return self.go_on(spot, self.replay, 1, total)

    cdef inline int open_choices(self, Spot spot, bint may_take, Choices* choices) except -1 nogil:
        # Settles the options that show nothing new. `spot.passes` is their number after such a turn.
        cdef int option
        for option in range(OPTIONS):
            memset(choices.values[option], 0, self.words * sizeof(uint64_t))
        choices.legal = may_take << TAKE | (hidden_in(spot) > 0) << UNSEEN
        if may_take:
            self.take(spot, choices.values[<int>TAKE])
        if spot.half + spot.whole + (spot.z == SEEN_Z) > 1:
            choices.legal |= 1 << KNOWN
            self.go_on(spot, False, 1, choices.values[<int>KNOWN])
        return 0

    cdef int first_options(self, Spot spot, Choices* choices) except -1 nogil:
        # Showing a known card and then a new one is left out: the other order does as well.
        cdef Choices second
        cdef Spot shown
        cdef const uint64_t* value
        cdef int kind, ways, i
        spot.passes += 1
        self.open_choices(spot, spot.whole > 0, choices)
        spot.passes = 0
        for kind in range(LONE + 1):
            shown = spot
            ways = ways_to_show(&shown, kind)
            if ways:
                self.second_options(shown, kind, &second)
                value = self.best(&second)
                for i in range(self.words):
                    choices.values[<int>UNSEEN][i] += ways * value[i]
        return 0

    cdef int second_options(self, Spot spot, int first, Choices* choices) except -1 nogil:
        # The counts include the `first` card.
        cdef Spot shown
        cdef int kind, ways
        self.open_choices(spot, first == WHOLE, choices)
        spot.passes = 0
        for kind in range(LONE + 1):
            shown = spot
            ways = ways_to_show(&shown, kind)
            if kind == WHOLE and first == HALF:  # One of them is the first card's partner.
                ways -= 1
                self.take(shown, choices.values[<int>UNSEEN])
            if ways:
                self.go_on(shown, False, ways, choices.values[<int>UNSEEN])
        return 0

    cdef list fields(self, const uint64_t* value):
        cdef int i
        found = [0] * (self.players + 1)
        for i in range(self.words):
            found[i // self.limbs] += <object>value[i] << <object>(LIMB_BITS * (i % self.limbs))
        if self.gain:
            found[0] -= GAIN_OFFSET * self.one
            found[1] -= GAIN_OFFSET * self.one
        return found

    @property
    def states(self):
        return self.memo.size

    def value(self):
        """Each seat's payoff from the mover on, and then the expected turns, all multiplied by `one`."""
        cdef int64_t start
        with nogil:
            start = self.solved(self.root)
        return self.fields(&self.values[start])

    def options(self, int first=-1):
        """The mover's payoff, multiplied by `one`, for taking a pair, for an unseen card and for a known one.

        An option that is not legal has None. Once a `first` card is face up, the position's `passes` must be their
        number if this turn shows nothing more.
        """
        cdef Choices choices
        cdef int option
        with nogil:
            if first < 0:
                self.first_options(self.root, &choices)
            else:
                self.second_options(self.root, first, &choices)
        found = [None] * <int>OPTIONS
        for option in range(OPTIONS):
            if choices.legal >> option & 1:
                found[option] = self.fields(choices.values[option])[0]
        return found
