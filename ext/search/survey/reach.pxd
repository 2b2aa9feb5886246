# What can still be written to the left of each boundary: the planner's look-ahead.
#
# The tables come from reading a loose grammar forwards over the spans: digits and operators alternate,
# parentheses need not match, and nothing has to be true. Every real line fits the loose grammar, so a
# boundary that a table leaves out cannot lie inside any move.
from libc.stdint cimport uint64_t

from calcula.ext.search.survey.spans cimport MAX_WORDS, Spans
from calcula.ext.core.tiles cimport MAX_RACK, MAX_RESULT_DIGITS, Rules


cdef enum:
    # What precedes the operation being written. Levels 0 to MAX_LEVEL are chains: level n has an
    # earlier new result of at least n digits, and level 0 asks for none.
    MAX_LEVEL = 4
    NO_CHAIN = MAX_LEVEL + 1

    # A *row* is a set of boundaries: one word for each word of the spans. A *sheet* has a row for each
    # number of rack tiles, and a *table* a sheet for each number of digits. All are packed without gaps,
    # so that reading one symbol everywhere is a single loop, which the compiler turns into vectors.
    MAX_SHEET = MAX_WORDS * (MAX_RACK + 1)
    SHEETS = MAX_RESULT_DIGITS + 1
    MAX_TABLE = SHEETS * MAX_SHEET

    # The first table of each kind.
    AFTER_FACTOR = 0  # By level.
    AFTER_SUM = NO_CHAIN + 1  # By level. After a factor and at least one operator: an "=" may follow.
    BEFORE_DIGIT = 2 * (NO_CHAIN + 1)  # By whether it is after an "=".
    TABLES = BEFORE_DIGIT + 2


cdef struct Masks:
    # The spans' masks, repeated for each row of a sheet.
    int row  # Words in a row...
    int sheet  # ... and in a sheet.
    bint padded  # Without signs or parentheses, the last three are not filled in.
    uint64_t starts[MAX_SHEET]  # And past any padding after them.
    uint64_t standing[MAX_SHEET]
    uint64_t standing_ends[MAX_SHEET]
    uint64_t board_digits[MAX_SHEET]
    uint64_t slots[MAX_SHEET]
    uint64_t operators[MAX_SHEET]
    uint64_t equals[MAX_SHEET]
    uint64_t signs[MAX_SHEET]
    uint64_t openers[MAX_SHEET]  # "(" and signs.
    uint64_t closers[MAX_SHEET]


cdef struct Reach:
    Masks masks
    uint64_t tables[TABLES * MAX_TABLE]


cdef inline const uint64_t* row_in(const Reach* reach, const uint64_t* table, int digits, int rack) noexcept nogil:
    return table + digits * reach.masks.sheet + rack * reach.masks.row


cdef inline const uint64_t* reached(const Reach* reach, int table, int digits, int rack) noexcept nogil:
    # Where at least `digits` of this operation lie to the left, for at most `rack` tiles.
    return row_in(reach, reach.tables, table * SHEETS + digits, rack)


# Fills the rows for up to `rack` tiles, and the levels up to `top_level`.
cdef void find_reach(Reach* reach, const Spans* spans, const Rules* rules, int rack, int top_level) noexcept nogil

# Fills sheet j of `table`, for j up to `length`, with the boundaries j digits into a result of `length`
# digits whose operation is at `level`, or, if `or_first`, is the first of its line. False if there is none.
cdef bint find_result(uint64_t* table, const Reach* reach, int length, int level, bint or_first) noexcept nogil
