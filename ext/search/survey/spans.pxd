# Stage 1, survey: the stretches of board where a move can lie, packed into bit masks.
#
# A span is a maximal stretch of a lane whose squares hold a tile or can take one. Spans lie end to end
# in 64-bit words, each followed by one dead bit. Bit i means square i and also the boundary just before
# it, so reading a symbol leftwards from a set of boundaries is `bits >> 1 & fits`, on all spans at once.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from calcula.ext.core.grid cimport Grid
from calcula.ext.core.tiles cimport SYMBOLS, Rules
from calcula.ext.search.query cimport Query


cdef enum:
    # 118 lanes hold 1,600 squares: at most 1,718 bits, at least 44 to a word. One more word is scratch.
    MAX_WORDS = 41
    MAX_LINE_OPERATORS = 10


cdef struct Word:
    # For a digit: where it stands. For a symbol tile: where it stands or may be laid.
    uint64_t fits[SYMBOLS]
    uint64_t board_digits  # A drafted digit counts as one, though it is not among the `tiles`.
    uint64_t operators  # Where any of the four fits.
    uint64_t slots  # Empty squares that can take a digit.
    uint64_t choosy  # Empty squares that a run across them restricts.
    uint64_t tiles
    uint64_t live
    uint64_t starts  # Boundaries where a main line may start...
    uint64_t ends  # ... and end.
    uint64_t standing  # Each "=" of a line that stands in this direction.
    uint64_t standing_ends  # The boundary after each result of such a line.
    uint64_t operators_ahead[MAX_LINE_OPERATORS]  # [k]: more than k operators stand from here to the span's end.
    uint32_t allowed[64]  # The symbols that each square can show.
    uint16_t square[64]
    uint8_t direction[64]
    int used  # Bits.


cdef struct Spans:
    int count
    int pairs  # No line can hold more pairs of parentheses...
    int standing_parentheses  # ... nor take more "(" and ")" from the board.
    int max_operators  # No move can lay more.
    Word words[MAX_WORDS]


# `rules` are those of the main line.
cdef void find_spans(Spans* spans, const Grid* grid, const Rules* rules, const Query* query) noexcept nogil
