# What can still be written to the left of each boundary: the planner's look-ahead.
#
# The tables come from reading a loose grammar forwards over the spans: digits and operators alternate,
# parentheses need not match, and nothing has to be true. Every real line fits the loose grammar, so a
# boundary that a table leaves out cannot lie inside any move.
from libc.stdint cimport uint64_t

from calcula.ext.spans cimport Word
from calcula.ext.tiles cimport MAX_RACK, MAX_RESULT_DIGITS, Rules


cdef enum:
    # What precedes the operation being written. Levels 0 to MAX_LEVEL are chains: level n has an
    # earlier new result of at least n digits, and level 0 asks for none.
    MAX_LEVEL = 4
    NO_CHAIN = MAX_LEVEL + 1


cdef struct Boundaries:
    # [k][r]: at least k digits of this operation lie to the left, for at most r tiles of the rack.
    uint64_t at[MAX_RESULT_DIGITS + 1][MAX_RACK + 1]


cdef struct Reach:
    Boundaries after_factor[NO_CHAIN + 1]
    Boundaries after_sum[NO_CHAIN + 1]  # After a factor and at least one operator: an "=" may follow.
    Boundaries before_digit[2]  # [whether after an "="]


# Fills the entries for up to `rack` tiles, and the levels up to `top_level`.
cdef void find_reach(Reach* reach, const Word* word, const Rules* rules, int rack, int top_level) noexcept nogil

# Fills table.at[j], for j up to `length`, with the boundaries j digits into a result of `length` digits
# whose operation is at `level`, or, if `or_first`, is the first of its line.
cdef void find_result(
    Boundaries* table, const Reach* reach, const Word* word, const Rules* rules, int rack, int length, int level,
    bint or_first
) noexcept nogil
