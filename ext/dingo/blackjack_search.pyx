"""Black Jack's hint for any table: guess the hidden cards, draw, and play the game out by the rule of thumb."""
cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libcpp.vector cimport vector

from calcula.ext.core.machine cimport bit, mixed
from calcula.ext.dingo.blackjack_seen cimport (
    NOBODY,
    PLACES,
    SEATS,
    Seen,
    advance,
    busts,
    fitting,
    share_of_call,
    start,
    thumb_calls,
)


cdef double SLIP = 0.15  # How often a player is taken to draw where the rule of thumb calls.


cdef struct Guess:
    int hidden[SEATS]
    double weight  # Of this guess and all those before it.


@cython.final
cdef class PlayOuts:
    cdef Seen seen
    cdef double likely[SEATS][PLACES]  # How well each hidden card fits a seat's draws.
    cdef vector[Guess] guesses
    cdef uint64_t stream
    cdef readonly double call  # The share of a call, over all the guesses.

    def __cinit__(self, int players, int cards, int target, draws, int mover, int hidden, uint64_t seed):
        """`draws` has each draw's seat, its card, and the hidden card that it showed or -1."""
        cdef Guess guess
        cdef int seat, card, drawn, shown
        start(&self.seen, players, cards, target)
        for seat in range(players):
            for card in range(cards):
                self.likely[seat][card] = 1
        for seat, drawn, shown in draws:
            self.seen.mover = seat
            for card in range(cards):
                if thumb_calls(&self.seen, card):
                    self.likely[seat][card] *= SLIP
            advance(&self.seen, drawn, shown)
        self.seen.mover, self.stream = mover, mixed(seed)
        guess.hidden[mover] = hidden
        self.list_guesses(&guess, 0, self.seen.unseen & ~bit(hidden), 1)
        if self.guesses.empty():
            raise ValueError("the others cannot all be in")
        self.call /= self.guesses.back().weight

    cdef int list_guesses(self, Guess* guess, int seat, uint64_t cards, double weight) except -1:
        cdef int card
        if seat >= SEATS:
            guess.weight = weight + (0 if self.guesses.empty() else self.guesses.back().weight)
            self.guesses.push_back(guess[0])
            self.call += weight * share_of_call(&self.seen, guess.hidden, self.seen.mover)
        elif seat == self.seen.mover:
            self.list_guesses(guess, seat + 1, cards, weight)
        elif seat >= self.seen.players or self.seen.out >> seat & 1:
            guess.hidden[seat] = PLACES  # Not a card of the deck.
            self.list_guesses(guess, seat + 1, cards, weight)
        else:
            for card in range(PLACES):
                if (cards & fitting(self.seen.target - self.seen.totals[seat])) >> card & 1:
                    guess.hidden[seat] = card
                    self.list_guesses(guess, seat + 1, cards ^ bit(card), weight * self.likely[seat][card])
        return 0

    cdef inline uint64_t random(self) noexcept nogil:
        self.stream += 0x9E3779B97F4A7C15ULL
        return mixed(self.stream)

    cdef const int* guess(self) noexcept nogil:
        cdef size_t middle, low = 0, high = self.guesses.size() - 1
        cdef double weight = (self.random() >> 11) * self.guesses[high].weight / bit(53)
        while low < high:
            middle = (low + high) // 2
            if self.guesses[middle].weight > weight:
                high = middle
            else:
                low = middle + 1
        return self.guesses[low].hidden

    cdef double play_out(self) noexcept nogil:
        cdef Seen seen = self.seen
        cdef const int* hidden = self.guess()
        cdef uint8_t stock[PLACES]
        cdef uint64_t cards = seen.unseen
        cdef int seat, card, at, size = 0, me = seen.mover
        for seat in range(seen.players):
            cards &= ~bit(hidden[seat])
        for card in range(PLACES):
            stock[size] = card
            size += cards >> card & 1
        while size:
            at, size, seat = self.random() % <uint64_t>size, size - 1, seen.mover
            card, stock[at] = stock[at], stock[size]
            advance(&seen, card, hidden[seat] if busts(&seen, hidden[seat], card) else NOBODY)
            if seen.out >> me & 1 or seen.left == 1 or thumb_calls(&seen, hidden[seen.mover]):
                break
        return share_of_call(&seen, hidden, me)

    def draw(self, int samples):
        """The mover's shares after a draw, summed over this many more games."""
        cdef double total = 0
        with nogil:
            for _ in range(samples):
                total += self.play_out()
        return total
