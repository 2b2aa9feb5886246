# Reads a line on the board, with the free squares at its two ends.
from libc.stdint cimport int64_t

from calcula.ext.core.grid cimport Grid, step_of
from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport EMPTY, EQUALS, MINUS, PLUS, TIMES


cdef enum:
    MOST_ROOM = 12  # Further squares are beyond a rack.
    LARGEST = 9999999  # Numbers are read up to here, so that no product of two overflows.


cdef struct StandingLine:
    int first, last, step  # Squares.
    int before, after  # Free squares.
    int operations
    int64_t head, result  # Its first and last numbers. A negative result counts as 0.
    int head_digits, result_digits
    int64_t factor  # What the head is multiplied by; -1 if its term is not a plain product.


cdef inline bint starts_line(const Grid* grid, int square, int direction) noexcept nogil:
    return grid.in_line[square] >> direction & 1 and grid.symbol[square - step_of(direction)] >= EMPTY


cdef inline bint _is_clear(const Grid* grid, int square, int direction) noexcept nogil:
    # Empty, and touching nothing at its sides.
    cdef int others = grid.rules.directions & ~(1 << direction), step
    if grid.symbol[square] != EMPTY:
        return False
    while others and not grid.rules.contacts:
        step = step_of(lowest_bit(others))
        others &= others - 1
        if grid.symbol[square - step] < EMPTY or grid.symbol[square + step] < EMPTY:
            return False
    return True


cdef inline int _room(const Grid* grid, int square, int direction, int step) noexcept nogil:
    # How far a line can go on from `square` without meeting a tile.
    cdef int room = 0
    while room < MOST_ROOM and _is_clear(grid, square + step, direction) and grid.symbol[square + 2 * step] >= EMPTY:
        square += step
        room += 1
    return room


cdef inline void read_line(const Grid* grid, int square, int direction, StandingLine* line) noexcept nogil:
    cdef int symbol, sign = -1, digits = 0
    cdef int64_t number = 0
    cdef bint in_first_term = True
    line.first, line.step, line.operations, line.factor = square, step_of(direction), 0, 1
    line.head = line.head_digits = 0
    while grid.symbol[square] < EMPTY:
        symbol = grid.symbol[square]
        square += line.step
        if symbol <= 9:
            number, digits = min(10 * number + symbol, <int64_t>LARGEST), digits + 1
            continue
        if sign < 0:
            line.head, line.head_digits = number, digits
        elif in_first_term:
            line.factor = min(line.factor * number, <int64_t>LARGEST)
        if in_first_term and symbol != TIMES:
            in_first_term = False
            if not digits or (symbol != PLUS and symbol != MINUS and symbol != EQUALS):
                line.factor = -1
        line.operations += symbol == EQUALS
        sign, number, digits = symbol, 0, 0
    line.last = square - line.step
    line.result, line.result_digits = 0 if sign == MINUS else number, digits
    line.before = _room(grid, line.first, direction, -line.step)
    line.after = _room(grid, line.last, direction, line.step)
