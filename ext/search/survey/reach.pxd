# Stage 1, survey: what can be written to the left of each boundary. This is the planner's look-ahead.
#
# The tables come from reading a loose grammar forwards over the spans: digits and operators alternate,
# parentheses need not match, and nothing has to be true. Every real line fits the loose grammar, so a
# boundary that a table leaves out cannot lie inside any move.
from libc.stdint cimport uint64_t

from calcula.ext.core.tiles cimport MAX_RACK, MAX_RESULT_DIGITS, Rules
from calcula.ext.search.survey.spans cimport MAX_WORDS, Spans


cdef enum:
    # What precedes the operation being written. Levels 0 to MAX_LEVEL are chains: level n has an
    # earlier new result of at least n digits, and level 0 asks for none.
    MAX_LEVEL = 4
    NO_CHAIN = MAX_LEVEL + 1

    # A *bitmap* is a set of boundaries, with one word for each word of the spans. A *layer* has a bitmap for
    # each number of rack tiles, and a *table* a layer for each number of digits. All are packed without gaps,
    # so that reading one symbol everywhere is a single loop, which the compiler turns into vectors.
    MAX_LAYER = MAX_WORDS * (MAX_RACK + 1)  # In words.
    LAYERS = MAX_RESULT_DIGITS + 1  # In a table.
    MAX_TABLE = LAYERS * MAX_LAYER  # In words.

    # The first table of each kind.
    AFTER_FACTOR = 0  # Where a factor may end. One table for each level.
    AFTER_SUM = NO_CHAIN + 1  # Where a sum may end, so that an "=" may follow. One table for each level.
    BEFORE_DIGIT = 2 * (NO_CHAIN + 1)  # Where a sum's digit may come: in a first operation, then in a later one.
    TABLES = BEFORE_DIGIT + 2


cdef struct Masks:
    # The spans' masks, repeated for each bitmap of a layer.
    int bitmap  # Words in a bitmap...
    int layer  # ... and in a layer.
    bint exact  # Each bitmap is for exactly so many rack tiles, not for at most so many.
    bint padded  # Whether signs or parentheses are in play. If not, the last three masks are not filled in.
    uint64_t starts[MAX_LAYER]  # Boundaries where a line may start, and those past any padding after them.
    uint64_t standing[MAX_LAYER]  # Each "=" of a line that already stands along the span.
    uint64_t standing_ends[MAX_LAYER]  # The boundary after each result of such a line.
    uint64_t board_digits[MAX_LAYER]  # Squares that hold a digit.
    uint64_t slots[MAX_LAYER]  # Empty squares that can take a digit.
    uint64_t operators[MAX_LAYER]  # Squares where an operator stands or may be laid...
    uint64_t equals[MAX_LAYER]  # ... or an "="...
    uint64_t signs[MAX_LAYER]  # ... or a sign...
    uint64_t openers[MAX_LAYER]  # ... or a "(" or a sign, if parentheses are in play...
    uint64_t closers[MAX_LAYER]  # ... or a ")".


cdef struct Reach:
    Masks masks  # What the tables were read from.
    uint64_t tables[TABLES * MAX_TABLE]  # By table, digits, rack tiles and word. Read them with `reached`.


cdef inline const uint64_t* bitmap_in(const Reach* reach, const uint64_t* table, int digits, int rack) noexcept nogil:
    return table + digits * reach.masks.layer + rack * reach.masks.bitmap


cdef inline int before_digit(int level) noexcept nogil:
    return BEFORE_DIGIT if level == NO_CHAIN else BEFORE_DIGIT + 1


cdef inline const uint64_t* reached(const Reach* reach, int table, int digits, int rack) noexcept nogil:
    # Where at least `digits` of this operation lie to the left, for at most (or exactly) `rack` tiles.
    return bitmap_in(reach, reach.tables, table * LAYERS + digits, rack)


# Fills the tables for up to `rack` tiles, and the levels up to `top_level`.
cdef void find_reach(
    Reach* reach, const Spans* spans, const Rules* rules, int rack, int top_level, bint exact
) noexcept nogil

# Fills layer j of `table`, for j up to `length`, with the boundaries j digits into a result of `length`
# digits whose operation is at `level`, or, if `or_first`, is the first of its line. False if there is none.
cdef bint find_result(uint64_t* table, const Reach* reach, int length, int level, bint or_first) noexcept nogil
