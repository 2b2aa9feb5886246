"""Plays a game of piles for every order of the unseen cards, or for a sample of them."""
from libc.stdint cimport uint64_t

from calcula.ext.core.machine cimport mixed
from calcula.ext.dingo.bits cimport CARD_CODES, next_permutation, shuffle

from calcula.ext.dingo.pulse import Stopped


cdef class PileGame:
    def __cinit__(self, Pulse pulse not None, int players, *rules):
        if not 2 <= players <= SEATS:
            raise ValueError("players out of range")
        self.pulse, self.beat, self.players = pulse, &pulse.beat, players

    cdef int play(self) except -1 nogil:
        with gil:
            raise NotImplementedError

    @property
    def sizes(self):
        """Of the piles, when the last game ended."""
        return [self.piles.size[seat] for seat in range(self.players)]

    def tally(self, piles, unseen, int mover, int64_t games, sample_seed):
        """Deal `unseen` to the places of `piles` that hold None, and play.

        Without a seed, `games` must be the number of distinct orders, and each is played. A sample that is stopped
        gives what it has. Returns the games by outcome, and the total and greatest lengths of those that ended.
        """
        cdef uint8_t deal[CARD_CODES]
        cdef uint8_t order[CARD_CODES]
        cdef int places[CARD_CODES]
        cdef int sizes[SEATS]
        cdef int64_t counts[OUTCOMES]
        cdef int64_t game = 0, total = 0, longest = 0
        cdef int seat, i, outcome, dealt = 0, hidden = 0
        cdef bint sampling = sample_seed is not None
        cdef uint64_t stream = mixed(sample_seed or 0)
        if not 0 <= mover < self.players or sum(map(len, piles)) > CARD_CODES:
            raise ValueError("no such position")
        unseen = sorted(unseen)
        for seat in range(self.players):
            sizes[seat] = len(piles[seat])
            for card in piles[seat]:
                if card is None:
                    places[hidden], order[hidden] = dealt, unseen[hidden]
                    hidden += 1
                else:
                    deal[dealt] = card
                dealt += 1
        for outcome in range(OUTCOMES):
            counts[outcome] = 0
        try:
            with nogil:
                while game < games:
                    if sampling:
                        shuffle(order, hidden, &stream)
                    for i in range(hidden):
                        deal[places[i]] = order[i]
                    dealt, self.piles.mover = 0, mover
                    for seat in range(self.players):
                        self.piles.top[seat], self.piles.size[seat] = 0, sizes[seat]
                        for i in range(sizes[seat]):
                            self.piles.cards[seat][i] = deal[dealt + i]
                        dealt += sizes[seat]
                    outcome = self.play()
                    counts[outcome] += 1
                    if outcome != ENDLESS:
                        total += self.length
                        longest = max(longest, self.length)
                    game += 1
                    self.beat.progress = <double>game / games
                    spend(self.beat, 10)
                    if not sampling:
                        next_permutation(order, order + hidden)
        except Stopped:
            if not sampling or not game:
                raise
        return {outcome: counts[outcome] for outcome in range(OUTCOMES) if counts[outcome]}, total, longest
