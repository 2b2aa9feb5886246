"""Runs, lines and cross-checks on the board."""
from libc.string cimport memcpy, memset

from calcula.ext.core.line cimport is_line
from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport ANY_SYMBOL, DIRECTIONS, EMPTY, EQUALS, MINUS, OFF, PLUS, SHORTEST_LINE, is_operator


cdef inline int _read_run(const Grid* grid, int square, int step, uint8_t* run) noexcept nogil:
    cdef int length = 0
    while grid.symbol[square] < EMPTY:
        run[length] = grid.symbol[square]
        length += 1
        square += step
    return length


cdef bint _hangs_together(const Grid* grid) noexcept nogil:
    # Two touching tiles that both stand in a line of that direction stand in the same line.
    cdef uint8_t seen[SQUARES]
    cdef uint16_t queue[SIDE * SIDE]
    cdef int taken = 0, found = 1, square, direction, side, other, lines
    memset(seen, 0, sizeof(seen))
    queue[0] = grid.tiles[0]
    seen[queue[0]] = 1
    while taken < found:
        square = queue[taken]
        taken += 1
        lines = grid.in_line[square]
        while lines:
            direction = lowest_bit(lines)
            lines &= lines - 1
            for side in range(2):
                other = square + step_of(direction) if side else square - step_of(direction)
                if grid.symbol[other] < EMPTY and not seen[other]:
                    seen[other] = 1
                    queue[found] = other
                    found += 1
    return found == grid.tile_count and grid.in_line[queue[0]] != 0


cdef bint find_lines(Grid* grid) noexcept nogil:
    cdef uint8_t run[SIDE]
    cdef int direction, step, index, square, length, offset
    cdef bint valid = True
    memset(grid.in_line, 0, sizeof(grid.in_line))
    if not grid.tile_count:
        return True
    for direction in range(DIRECTIONS):
        if not grid.rules.directions >> direction & 1:
            continue
        step = step_of(direction)
        for index in range(grid.tile_count):
            square = grid.tiles[index]
            if (grid.symbol[square - step] < EMPTY) | (grid.symbol[square + step] >= EMPTY):
                continue
            length = _read_run(grid, square, step, run)
            if is_line(&grid.rules, run, length, NULL):
                for offset in range(length):
                    grid.in_line[square + offset * step] |= 1 << direction
            elif not grid.rules.contacts:
                valid = False
    if not grid.rules.free_start:
        valid &= grid.in_line[square_at(0, 0)] >> lowest_bit(grid.rules.directions) & 1
    return valid and _hangs_together(grid)


cdef uint32_t _completions(const Grid* grid, int square, int direction) noexcept nogil:
    # The symbols on `square` that make a line of the run through it.
    cdef uint8_t run[SIDE]
    cdef int step = step_of(direction), first = square, gap, length, symbol, last = SYMBOLS - 1
    cdef uint32_t symbols = 0
    if grid.in_line[square - step] >> direction & 1 and grid.symbol[square + step] >= EMPTY:
        return 0  # One more tile after a line leaves it false or unfinished.
    while grid.symbol[first - step] < EMPTY:
        first -= step
    gap = _read_run(grid, first, step, run)
    length = gap + 1 + _read_run(grid, square + step, step, run + gap + 1)
    if length < SHORTEST_LINE:
        return 0
    if not gap and grid.in_line[square + step] >> direction & 1:
        last = MINUS if grid.rules.algebraic else 9  # Nothing else can stand alone before a line.
    for symbol in range(last + 1):
        run[gap] = symbol
        symbols |= is_line(&grid.rules, run, length, NULL) << symbol
    return symbols


cdef uint32_t cross_check(const Grid* grid, int square, int direction) noexcept nogil:
    cdef uint32_t symbols = ANY_SYMBOL
    cdef int others = grid.rules.directions & ~(1 << direction), other, step
    while others and symbols:
        other = lowest_bit(others)
        others &= others - 1
        step = step_of(other)
        if grid.rules.contacts:
            if not (grid.in_line[square - step] | grid.in_line[square + step]) >> other & 1:
                continue
        elif grid.symbol[square - step] >= EMPTY and grid.symbol[square + step] >= EMPTY:
            continue
        symbols &= _completions(grid, square, other)
    return symbols


cdef bint _is_old(const Grid* grid, int square, int direction, const uint8_t* text, int left) noexcept nogil:
    # Whether the "=" at text[0] stood in a line with the same result, which is so unless a digit is added.
    cdef int offset = 2
    if not grid.in_line[square] >> direction & 1:
        return False
    while offset < left and text[offset] <= 9:
        if grid.symbol[square + offset * step_of(direction)] == EMPTY:
            return False
        offset += 1
    return True


cdef bint judge_move(
    const Grid* grid, int square, int direction, const uint8_t* text, int length, int64_t* score
) noexcept nogil:
    cdef const Rules* rules = &grid.rules
    cdef int64_t results[SIDE]
    cdef int stock[SYMBOLS]
    cdef int step = step_of(direction), at = square, offset, symbol
    cdef int digits = 0, operators = 0, crossed = 0, new = 0
    if not rules.directions >> direction & 1 or grid.symbol[square - step] < EMPTY:
        return False
    if length > SIDE or not is_line(rules, text, length, results):
        return False
    memcpy(stock, grid.stock, sizeof(stock))
    for offset in range(length):
        symbol = text[offset]
        if grid.symbol[at] == EMPTY:
            stock[symbol] -= 1
            if (symbol >= PLUS and stock[symbol] < 0) or not cross_check(grid, at, direction) >> symbol & 1:
                return False
            digits += symbol <= 9
            operators += is_operator(symbol)
        elif grid.symbol[at] == OFF or grid.symbol[at] != symbol:
            return False
        elif not rules.chains and grid.in_line[at] >> direction & 1:
            return False
        else:
            crossed += 1
        at += step
    if grid.symbol[at] < EMPTY or not digits or operators > rules.max_operators:
        return False
    if grid.tile_count:
        if not crossed:
            return False
    elif not rules.free_start and (square != square_at(0, 0) or direction != lowest_bit(rules.directions)):
        return False
    score[0] = 0
    for offset in range(length):
        at = square + offset * step
        if text[offset] == EQUALS and not _is_old(grid, at, direction, text + offset, length - offset):
            new += 1
            score[0] += results[offset]
    return new > 0
