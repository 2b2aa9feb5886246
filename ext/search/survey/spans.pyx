"""Cuts the board's lanes into spans."""
from libc.string cimport memset

from calcula.ext.core.grid cimport SQUARES, cross_check, square_at, step_of
from calcula.ext.core.machine cimport below, bit, count_bits, leading_zeros, lowest_bit
from calcula.ext.core.tiles cimport (
    ANY_DIGIT, ANY_SYMBOL, CLOSE, DIRECTIONS, DIVIDE, EMPTY, EQUALS, MINUS, OFF, OPEN, PLUS, SHORTEST_LINE, SIDE,
    TIMES, is_operator,
)


cdef struct Cutter:
    Spans* spans
    const Grid* grid
    const Query* query
    uint32_t in_stock  # The symbols that the mover can lay at all.
    bint extends  # Whether a main line may hold a line that stands.
    int drafted  # How many squares the query's draft fills.
    int direction
    int step
    uint8_t seen[SQUARES]
    uint8_t beside[SQUARES]  # One bit for each direction in which a tile lies next to the square.


cdef inline uint32_t _allowed(const Cutter* cutter, int square) noexcept nogil:
    cdef const Grid* grid = cutter.grid
    cdef int symbol = grid.symbol[square]
    cdef uint32_t wanted = cutter.in_stock
    if symbol == EMPTY:
        if cutter.drafted and cutter.query.draft[square] != EMPTY:
            wanted &= 1 << cutter.query.draft[square]
        if not cutter.beside[square] & ~(1 << cutter.direction):
            return wanted
        return cross_check(grid, square, cutter.direction) & wanted
    if symbol == OFF or (not cutter.extends and grid.in_line[square] >> cutter.direction & 1):
        return 0
    return 1 << symbol


cdef Word* _room_for(Spans* spans, int length) noexcept nogil:
    if not spans.count or spans.words[spans.count - 1].used + length >= 64:
        memset(&spans.words[spans.count], 0, sizeof(Word))
        spans.count += 1
    return &spans.words[spans.count - 1]


cdef uint64_t _after_fixed_results(const Word* word, uint64_t span, uint64_t tiles) noexcept nogil:
    # A digit after a standing line changes its last result, so the sum must change too. Only a line's
    # first sum can, by growing to the left. This gives the square after each line where it cannot.
    cdef uint64_t lines = word.standing & span, squares = 0, line
    cdef int first, end
    while lines:
        first = end = lowest_bit(lines)
        while first and tiles >> first - 1 & 1:
            first -= 1
        end += lowest_bit(~tiles >> end)
        line = below(end) & ~below(first)
        if count_bits(lines & line) > 1 or first == lowest_bit(span):
            squares |= bit(end)
        lines &= ~line
    return squares


cdef void _fix_drafted_digits(Word* word, uint64_t drafted) noexcept nogil:
    # A drafted digit leaves as little choice as one on the board.
    cdef uint64_t here
    cdef int at, symbol
    while drafted:
        at = lowest_bit(drafted)
        here, symbol = bit(at), lowest_bit(word.allowed[at])
        drafted ^= here
        if symbol > 9:
            continue
        word.fits[symbol] |= here
        word.board_digits |= here
        word.slots &= ~here
        if word.standing_ends & here:  # It lengthens a result, which is then new.
            word.standing_ends ^= here
            word.standing ^= bit(63 - leading_zeros(word.standing & below(at)))


cdef void _pack(
    Cutter* cutter, int first, const uint32_t* allowed, int length, uint64_t through, uint64_t drafted
) noexcept nogil:
    # `through` has a bit for each square of the span that the query flags, and `drafted` for each that it fills.
    cdef const Grid* grid = cutter.grid
    cdef Word* word = _room_for(cutter.spans, length)
    cdef int base = word.used, offset, square, symbol, operators = 0
    cdef uint64_t here, free = 0, span = below(length) << base, tiles = 0, starts, ends
    for offset in range(length - 1, -1, -1):
        square = first + offset * cutter.step
        symbol = grid.symbol[square]
        here = bit(base + offset)
        word.allowed[base + offset] = allowed[offset]
        word.square[base + offset] = square
        word.direction[base + offset] = cutter.direction
        if symbol != EMPTY:
            tiles |= here
            word.fits[symbol] |= here
            if symbol <= 9:
                word.board_digits |= here
            elif symbol == EQUALS and grid.in_line[square] >> cutter.direction & 1:
                word.standing |= here
                # The result takes the next square, with a digit or a symbol, and all the digits after that.
                word.standing_ends |= here << 2 + lowest_bit(~(word.board_digits >> base + offset + 2))
            elif is_operator(symbol) and operators < MAX_LINE_OPERATORS:
                word.operators_ahead[operators] |= span & (here | here - 1)
                operators += 1
        elif allowed[offset] == cutter.in_stock:
            free |= here
        else:
            word.choosy |= here
            word.slots |= here if allowed[offset] & ANY_DIGIT else 0
            for symbol in range(PLUS, SYMBOLS):
                word.fits[symbol] |= here if allowed[offset] >> symbol & 1 else 0
    word.slots |= free
    for symbol in range(PLUS, SYMBOLS):
        word.fits[symbol] |= free if cutter.in_stock >> symbol & 1 else 0
    word.slots &= ~_after_fixed_results(word, span, tiles)

    starts = span & ~(tiles << 1)
    ends = span << 1 & ~tiles
    if grid.symbol[first - cutter.step] < EMPTY:
        starts &= ~bit(base)
    if grid.symbol[first + length * cutter.step] < EMPTY:
        ends &= ~bit(base + length)
    if tiles:  # A move holds a tile of the board.
        starts &= below(64 - leading_zeros(tiles))
        ends &= ~below(lowest_bit(tiles) + 1)
    if through:
        starts &= below(base + 64 - leading_zeros(through))
        ends &= ~below(base + lowest_bit(through) + 1)
    if drafted:
        starts &= below(base + lowest_bit(drafted) + 1)
        ends &= ~below(base + 64 - leading_zeros(drafted))
        _fix_drafted_digits(word, drafted << base)
    if not grid.tile_count and not grid.rules.free_start:
        starts &= bit(base)
    word.starts |= starts
    word.ends |= ends
    word.operators = word.fits[PLUS] | word.fits[MINUS] | word.fits[TIMES] | word.fits[DIVIDE]
    word.tiles |= tiles
    word.live |= span
    word.used += length + 1


cdef void _cut_around(Cutter* cutter, int square) noexcept nogil:
    cdef uint32_t buffer[2 * SIDE + 1]
    cdef uint32_t* allowed = buffer + SIDE
    cdef int step = cutter.step, low = 0, high = 0, offset
    cdef const uint8_t* flags = cutter.query.through
    cdef uint64_t through = 0, drafted = 0
    cdef bint takes_digit = False
    while True:
        allowed[high] = _allowed(cutter, square + high * step)
        if not allowed[high]:
            break
        cutter.seen[square + high * step] = 1
        high += 1
    while high:
        allowed[low - 1] = _allowed(cutter, square + (low - 1) * step)
        if not allowed[low - 1]:
            break
        low -= 1
    if high - low < SHORTEST_LINE:
        return
    for offset in range(low, high):
        takes_digit |= cutter.grid.symbol[square + offset * step] == EMPTY and allowed[offset] & ANY_DIGIT != 0
        if flags and flags[square + offset * step]:
            through |= bit(offset - low)
        if cutter.drafted and cutter.query.draft[square + offset * step] != EMPTY:
            drafted |= bit(offset - low)
    if takes_digit and (through or not flags) and (not cutter.drafted or count_bits(drafted) == cutter.drafted):
        _pack(cutter, square + low * step, allowed + low, high - low, through, drafted)


cdef void _cut_direction(Cutter* cutter) noexcept nogil:
    # Squares come in reading order, so a span is first met at its first anchor.
    cdef const Grid* grid = cutter.grid
    cdef int index
    memset(cutter.seen, 0, sizeof(cutter.seen))
    if grid.tile_count:
        for index in range(grid.tile_count):
            if not cutter.seen[grid.tiles[index]]:
                _cut_around(cutter, grid.tiles[index])
    elif grid.rules.free_start:
        for index in range(SQUARES):
            if grid.symbol[index] == EMPTY and not cutter.seen[index]:
                _cut_around(cutter, index)
    elif cutter.direction == lowest_bit(grid.rules.directions):
        _cut_around(cutter, square_at(0, 0))


cdef void _count_parentheses(Spans* spans, const Grid* grid) noexcept nogil:
    cdef int index, opening = 0, closing = 0
    cdef const Word* word
    for index in range(spans.count):
        word = &spans.words[index]
        opening = max(opening, count_bits(word.fits[OPEN] & word.tiles))
        closing = max(closing, count_bits(word.fits[CLOSE] & word.tiles))
    spans.standing_parentheses = opening + closing
    spans.pairs = min(opening + grid.stock[OPEN], closing + grid.stock[CLOSE], (SIDE - SHORTEST_LINE) // 2)


cdef void _mark_neighbours(Cutter* cutter) noexcept nogil:
    cdef const Grid* grid = cutter.grid
    cdef int direction, step, index
    memset(cutter.beside, 0, sizeof(cutter.beside))
    for direction in range(DIRECTIONS):
        if not grid.rules.directions >> direction & 1:
            continue
        step = step_of(direction)
        for index in range(grid.tile_count):
            cutter.beside[grid.tiles[index] - step] |= 1 << direction
            cutter.beside[grid.tiles[index] + step] |= 1 << direction


cdef void find_spans(Spans* spans, const Grid* grid, const Rules* rules, const Query* query) noexcept nogil:
    cdef Cutter cutter
    cdef int symbol, direction, square, operators = 0
    cutter.spans, cutter.grid, cutter.query = spans, grid, query
    cutter.in_stock, cutter.extends, cutter.drafted = ANY_SYMBOL, rules.chains and query.extends, 0
    for square in range(SQUARES if query.draft else 0):
        cutter.drafted += query.draft[square] != EMPTY
    for symbol in range(PLUS, SYMBOLS):
        if grid.stock[symbol] <= 0 or (OPEN <= symbol <= CLOSE and not rules.parentheses):
            cutter.in_stock &= ~(1 << symbol)
        elif symbol <= DIVIDE:
            operators += grid.stock[symbol]
    _mark_neighbours(&cutter)
    spans.count = 0
    spans.max_operators = min(operators, grid.rules.max_operators)
    for direction in range(DIRECTIONS):
        if (grid.rules.directions & query.directions) >> direction & 1:
            cutter.direction = direction
            cutter.step = step_of(direction)
            _cut_direction(&cutter)
    spans.pairs = spans.standing_parentheses = 0
    if rules.parentheses:
        _count_parentheses(spans, grid)
