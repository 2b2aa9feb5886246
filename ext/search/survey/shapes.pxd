# Which texts could be written from one start, whatever digits the rack gives them.
#
# The planner matches padding loosely and meets a draft's first tiles last, so it can take minutes to refute a draft
# that these checks refute at once. They read from left to right, and never rule out a move.
from libc.stdint cimport uint32_t, uint64_t

from calcula.ext.core.grid cimport Grid
from calcula.ext.core.table cimport Memo
from calcula.ext.search.survey.spans cimport Spans, Word


# Bit k is set if a well formed text from boundary `start` of a word could lay k digits beyond the drafted ones.
# The starts of one survey may share a `memo`.
cdef uint32_t digit_counts(const Grid* grid, const Spans* spans, int word, int start, Memo* memo) noexcept nogil

# Narrows `shape`, a copy of the word, to one such text of so many `digits`, picked by `seed`. Its digits and its
# operators stay open. The planner would try every operator of one shape before the next, and may never get this far.
cdef void pick_shape(
    const Grid* grid, const Spans* spans, int word, int start, Memo* memo, int digits, uint64_t seed, Word* shape
) noexcept nogil
