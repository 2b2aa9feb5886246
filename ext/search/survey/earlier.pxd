# Stage 1, survey, for a search in rounds: how much a chain can have scored before each boundary.
#
# Like reach.pxd, this reads a loose grammar forwards, so it never says too little. It costs about as much as a
# whole ordinary search, since it works on one square at a time.
from libc.stdint cimport int32_t, int64_t, uint64_t

from calcula.ext.core.tiles cimport MAX_RACK, Rules
from calcula.ext.search.survey.spans cimport MAX_WORDS, Spans


cdef struct EarlierResults:
    # By the exact number of rack digits to the left, then word and bit. For a boundary where a factor may end:
    # the most that the sizes of the new results to its left add up to, or -1 if none can be new.
    int32_t most[MAX_RACK + 1][MAX_WORDS][64]
    uint64_t after_standing[MAX_WORDS]  # Boundaries with a standing result to their left, in their span.


# `highest` has the `rack` digits that may be laid, in falling order. No new result is larger than `largest`.
cdef void find_earlier_results(
    EarlierResults* earlier, const Spans* spans, const Rules* rules, const int* highest, int rack, int64_t largest
) noexcept nogil
