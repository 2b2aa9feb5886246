# Symbols and rules as integers: the vocabulary of every kernel.
from libc.stdint cimport int64_t, uint8_t


cdef enum:
    # Digits stand for themselves; the symbol tiles follow in the order of "+-x:()=".
    PLUS = 10
    MINUS = 11
    TIMES = 12
    DIVIDE = 13
    OPEN = 14
    CLOSE = 15
    EQUALS = 16
    SYMBOLS = 17
    EMPTY = 17
    OFF = 18  # Outside the board.

    ANY_DIGIT = 0x3FF  # Sets of symbols have one bit each.
    ANY_SYMBOL = 0x1FFFF

    SIDE = 20
    SHORTEST_LINE = 5  # 1+1=2
    MAX_OPERATIONS = 4  # A fifth would end on the 21st square.
    MAX_RESULT_DIGITS = 9  # A result has no more digits than its sum, which also holds an operator.
    MAX_RACK = 9
    DIRECTIONS = 4  # Across, down, down-right, down-left.


cdef struct Rules:
    int size
    int directions  # One bit for each direction in play; the lowest is the first move's.
    int64_t cap  # At most 10^17, which no number in a line can reach.
    int max_operators
    bint algebraic
    bint parentheses
    bint chains
    bint free_start
    bint left_to_right
    bint contacts  # A run that is no line is ignored.
    int box[SYMBOLS]  # Tiles of each symbol.
    int joker_tiles


cdef inline bint is_operator(int symbol) noexcept nogil:
    return PLUS <= symbol <= DIVIDE


cdef inline char letter_of(int symbol) noexcept nogil:
    return (<const char*>b"0123456789+-x:()=.")[symbol]


# By letter; OFF for one that is neither a tile nor the dot of an empty square. A table, since the
# letters of a board follow no pattern that a processor could predict.
cdef uint8_t SYMBOL_OF[256]
