"""Black Jack with every card face up: expectimax in whole numbers.

With s cards in the stock, shares are counted in units of 1 / (12 s!), which fits 128 bits for any deck.
"""
cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from calcula.ext.core.machine cimport bit, lowest_bit
from calcula.ext.core.table cimport Memo, recall
from calcula.ext.dingo.bits cimport SUPER_MAT
from calcula.ext.dingo.memo cimport note, start_memo
from calcula.ext.dingo.pulse cimport Beat, Pulse, spend


cdef extern from *:
    ctypedef unsigned long long Wide "unsigned __int128"


cdef enum:
    SEATS = 4
    OUT = 63  # As a total.
    NOBODY = 7
    NARROW_STOCK = 19  # Up to this many cards, a share fits one word of the memo.


cdef struct TableState:
    # Seats are counted from the mover.
    uint64_t stock
    int stock_size
    int totals[SEATS]  # With S as 1.
    int super_mat  # The seat that holds it.
    int fresh  # The seats that have yet to draw, as bits.


cdef struct Value:
    Wide shares[SEATS]
    double draws  # Expected from here on.


@cython.final
cdef class OpenHands:
    cdef Pulse pulse
    cdef Beat* beat
    cdef int players, target, words
    cdef Wide whole[34]  # A share of 1, by the size of the stock.
    cdef Memo memo
    cdef int first_size, dealt_size  # Of the stock: at the start, and once everyone has a card.

    def __cinit__(self, Pulse pulse not None, int players, int target, int stock_size):
        """`stock_size` is the largest that will be asked about."""
        cdef int size
        if not (2 <= players <= SEATS and target < OUT and stock_size < 34):
            raise ValueError("players, target or stock out of range")
        self.pulse, self.beat, self.players, self.target = pulse, &pulse.beat, players, target
        self.words = 1 if stock_size <= NARROW_STOCK else 2
        self.whole[0] = 12
        for size in range(1, 34):
            self.whole[size] = self.whole[size - 1] * size
        start_memo(&self.memo, 1 + self.words * (players - 1))

    def __dealloc__(self):
        free(self.memo.slots)

    cdef inline void call(self, const TableState* table, Value* value) noexcept nogil:
        cdef int scores[SEATS]
        cdef int seat, total, best = 0, winners = 0
        for seat in range(self.players):
            total = table.totals[seat]
            scores[seat] = -1 if total == OUT else total + (seat == table.super_mat and total < self.target)
            best = max(best, scores[seat])
        for seat in range(self.players):
            winners += scores[seat] == best
        cdef Wide share = self.whole[table.stock_size]
        if winners > 1:
            share //= <Wide>winners
        for seat in range(self.players):
            value.shares[seat] = share if scores[seat] == best else 0
        value.draws = 0

    cdef int draw(self, const TableState* table, Value* value) except -1 nogil:
        cdef TableState after
        cdef Value onward
        cdef uint64_t cards = table.stock
        cdef int seat, card, total, holder, rivals = 0, players = self.players, shift = 1
        while table.totals[shift] == OUT:
            shift += 1
        for seat in range(players):
            after.totals[seat] = table.totals[(seat + shift) % players]
            rivals += seat > 0 and table.totals[seat] != OUT
        after.fresh = table.fresh if table.stock_size > self.dealt_size else table.fresh & ~1
        after.fresh = (after.fresh | after.fresh << players) >> shift & (1 << players) - 1
        after.stock_size = table.stock_size - 1
        holder = NOBODY if table.super_mat == NOBODY else (table.super_mat + players - shift) % players
        memset(value, 0, sizeof(Value))
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            total = table.totals[0] + (1 if card == SUPER_MAT else card)
            after.stock = table.stock ^ bit(card)
            after.super_mat = players - shift if card == SUPER_MAT else holder
            if total > self.target:
                if rivals == 1:
                    value.shares[shift] += self.whole[after.stock_size]
                    continue
                total = OUT
                if after.super_mat == players - shift:
                    after.super_mat = NOBODY
            after.totals[players - shift] = total
            self.best(&after, &onward)
            for seat in range(players):
                value.shares[seat + shift - (players if seat + shift >= players else 0)] += onward.shares[seat]
            value.draws += onward.draws
        value.draws = (table.stock_size <= self.dealt_size) + value.draws / table.stock_size
        if table.stock_size == self.first_size - 2:
            self.beat.progress += 1.0 / (self.first_size * (self.first_size - 1))
        return spend(self.beat, table.stock_size)

    cdef int best(self, const TableState* table, Value* value) except -1 nogil:
        cdef Value drawn
        cdef uint64_t key = table.stock << 7 | table.super_mat << 4 | table.fresh
        cdef int seat, last = self.players - 1
        cdef bint may_call = not table.fresh & 1 or not table.stock
        if may_call:
            self.call(table, value)
            # Nothing beats a sure win, and ties go to the call.
            if not table.stock or value.shares[0] == self.whole[table.stock_size]:
                return 0
        for seat in range(self.players):
            key = key << 6 | table.totals[seat]
        cdef uint64_t* kept = recall(&self.memo, key)
        if kept:
            memcpy(&value.draws, kept, sizeof(double))
            value.shares[last] = self.whole[table.stock_size]
            for seat in range(last):
                value.shares[seat] = kept[1 + seat] | (<Wide>kept[1 + last + seat] << 64 if self.words == 2 else 0)
                value.shares[last] -= value.shares[seat]
            return 0
        self.draw(table, &drawn)
        if not may_call or drawn.shares[0] > value.shares[0]:
            value[0] = drawn
        kept = note(&self.memo, key, self.beat)
        memcpy(kept, &value.draws, sizeof(double))
        for seat in range(last):
            kept[1 + seat] = <uint64_t>value.shares[seat]
            if self.words == 2:
                kept[1 + last + seat] = <uint64_t>(value.shares[seat] >> 64)
        return 0

    @property
    def states(self):
        return self.memo.size

    def value_of_drawing(self, stock, totals, int super_mat, int fresh, bint dealing):
        """The shares, in this module's units, and the expected draws, if the mover draws.

        Seats are counted from the mover. A total is None for a player who is out, and two must be in. `super_mat`
        is its holder or -1, and `fresh` has a bit for each seat that has yet to draw. If `dealing`, everyone
        is first given a card.
        """
        cdef TableState table
        cdef Value value
        cdef int seat
        table.stock, table.stock_size, table.fresh = stock, stock.bit_count(), fresh
        self.first_size, self.dealt_size = table.stock_size, table.stock_size - dealing * self.players
        table.super_mat = NOBODY if super_mat < 0 else super_mat
        for seat in range(self.players):
            table.totals[seat] = OUT if totals[seat] is None else totals[seat]
        with nogil:
            self.draw(&table, &value)
        return [
            int(<uint64_t>(value.shares[seat] >> 64)) << 64 | int(<uint64_t>value.shares[seat])
            for seat in range(self.players)
        ], value.draws
