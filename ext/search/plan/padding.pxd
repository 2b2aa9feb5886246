# Moves sets of boundaries leftwards over padding.
#
# Padding is matched loosely: parentheses are not paired and tiles are not counted. That can only add
# boundaries, and the write stage then checks each text exactly.
from libc.stdint cimport uint64_t

from calcula.ext.core.tiles cimport CLOSE, MINUS, OPEN, PLUS
from calcula.ext.search.plan.formula cimport Places
from calcula.ext.search.survey.spans cimport Spans, Word


cdef inline void add(Places* places, int word, uint64_t bits) noexcept nogil:
    # Adds nothing if `bits` is empty, without a branch that the processor could not predict.
    places.word[places.count] = word
    places.bits[places.count] = bits
    places.count += bits != 0


cdef inline uint64_t fitting(const Word* word, int operators, int symbol) noexcept nogil:
    # Where an operator fits, if it is in the set.
    return word.fits[symbol] if operators >> symbol - PLUS & 1 else 0


cdef inline bint skip_closers(const Spans* spans, const Places* places, int most, Places* padded) noexcept nogil:
    # Up to `most` of ")". True if any fits.
    cdef uint64_t edge, bits, moved = 0
    cdef int index
    padded.count = 0
    for index in range(places.count):
        bits = edge = places.bits[index]
        for _ in range(most):
            edge = edge >> 1 & spans.words[places.word[index]].fits[CLOSE]
            bits |= edge
            moved |= edge
        add(padded, places.word[index], bits)
    return moved != 0


cdef inline bint skip_openers(
    const Spans* spans, const Places* places, int signs, int most, Places* padded
) noexcept nogil:
    # Up to `most` of "(", with a sign before or after each, from the set `signs`. True if a minus fits among them.
    cdef const Word* word
    cdef uint64_t edge, bits, plus, minus, negated = 0
    cdef int index
    padded.count = 0
    for index in range(places.count):
        word = &spans.words[places.word[index]]
        plus, minus = fitting(word, signs, PLUS), fitting(word, signs, MINUS)
        bits, edge = 0, places.bits[index]
        for _ in range(most + 1):
            negated |= edge >> 1 & minus
            edge |= edge >> 1 & (plus | minus)
            bits |= edge
            edge = edge >> 1 & word.fits[OPEN]
        add(padded, places.word[index], bits)
    return negated != 0
