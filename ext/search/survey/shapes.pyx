"""Reads the grammar of a line over a span, and the arithmetic of the tiles that it must begin with."""
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.core.exact cimport Accumulator, Fraction, absorb, clear, value_of, whole
from calcula.ext.core.grid cimport Rack
from calcula.ext.core.machine cimport POWERS, bit, count_bits, lowest_bit, mixed
from calcula.ext.core.table cimport look_up, put
from calcula.ext.core.tiles cimport (
    CLOSE, DIVIDE, EMPTY, EQUALS, MAX_RACK, MAX_RESULT_DIGITS, MINUS, OPEN, PLUS, SIDE, SYMBOLS, TIMES, is_operator,
)


cdef enum Phase:
    FACTOR
    DIVISOR  # A factor that is not the number 0.
    SIGNED  # After a factor's sign.
    NUMBER  # In a number, which may end.
    AFTER_FACTOR
    RESULT
    SIGNED_RESULT
    RESULT_NUMBER
    AFTER_RESULT


cdef enum:
    ANY_COUNT = (2 << MAX_RACK) - 1
    NOT_ZERO = 0x3FE


cdef struct Cursor:
    int at
    int groups  # Below a leading 1, a bit for each open parenthesis: whether it holds an operator or a sign of its own.
    int digits  # How many more the cap lets this number have.
    bint has_operator  # This operation has one.
    bint crossed  # The text holds a tile of the board, or need not.
    int operators, signs, openers, closers  # How many more may be laid. `signs` are "+" and "-".


cdef struct Choice:
    # Among the ways on from one cursor, each as likely as another.
    int at
    int digits  # Still to be laid.
    uint64_t seed
    int ways  # So far.
    Cursor cursor  # These three are the way chosen.
    Phase phase
    int symbol


cdef struct Walk:
    const Grid* grid
    const Word* word
    int number  # Of the word.
    int longest  # Digits in a number.
    Memo* memo
    bint out_of_memory
    Choice* choice  # NULL, unless a shape is being picked.


cdef uint32_t _after(Walk* walk, Cursor cursor, int symbol, Phase phase) noexcept nogil:
    # The counts with a symbol tile on the next square.
    if not walk.word.allowed[cursor.at] >> symbol & 1:
        return 0
    if not walk.word.tiles >> cursor.at & 1:
        cursor.operators -= symbol <= DIVIDE
        cursor.signs -= symbol <= MINUS
        cursor.openers -= symbol == OPEN
        cursor.closers -= symbol == CLOSE
        if min(cursor.operators, cursor.signs, cursor.openers, cursor.closers) < 0:
            return 0
    return _step(walk, cursor, phase, symbol)


cdef uint32_t _after_digit(Walk* walk, Cursor cursor, uint32_t digits, Phase phase) noexcept nogil:
    if not (cursor.digits and walk.word.allowed[cursor.at] & digits):
        return 0
    cursor.digits -= 1
    if walk.word.board_digits >> cursor.at & 1:
        return _step(walk, cursor, phase, 0)
    return _step(walk, cursor, phase, 0) << 1 & ANY_COUNT if walk.word.slots >> cursor.at & 1 else 0


cdef inline uint32_t _step(Walk* walk, Cursor cursor, Phase phase, int symbol) noexcept nogil:
    cursor.crossed |= walk.word.tiles >> cursor.at & 1
    cursor.at += 1
    return _counts(walk, cursor, phase, symbol)


cdef uint32_t _counts(Walk* walk, Cursor cursor, Phase phase, int symbol) noexcept nogil:
    # `symbol` led here: 0 for any digit, and EMPTY if no square was taken.
    # A stock that outlasts the span is as good as any other, and so many cursors become one.
    cdef int room = lowest_bit(~walk.word.live >> cursor.at)
    if cursor.groups >> room > 1 or cursor.groups >> SIDE // 2:  # The open parentheses can never close.
        return 0
    cursor.digits = min(cursor.digits if phase == NUMBER or phase == RESULT_NUMBER else walk.longest, room)
    cursor.operators, cursor.signs = min(cursor.operators, room), min(cursor.signs, room)
    cursor.openers, cursor.closers = min(cursor.openers, room), min(cursor.closers, room)
    cdef uint64_t key = cursor.groups << 12 | walk.number << 6 | cursor.at
    key = key << 11 | cursor.digits << 6 | phase << 2 | cursor.has_operator << 1 | cursor.crossed
    key = key << 20 | cursor.operators << 15 | cursor.signs << 10 | cursor.openers << 5 | cursor.closers
    cdef uint64_t counts = look_up(walk.memo, key, ANY_COUNT + 1)
    if counts > ANY_COUNT:
        counts = ANY_COUNT if walk.out_of_memory or walk.choice != NULL else _read(walk, cursor, phase)
        walk.out_of_memory |= not put(walk.memo, key, counts)
    cdef Choice* choice = walk.choice
    if choice == NULL:
        return counts
    cdef int laid = walk.word.slots >> choice.at & 1 if symbol == 0 else 0
    if counts << laid >> choice.digits & 1:
        choice.ways += 1
        choice.seed = mixed(choice.seed + 1)
        if not choice.seed % choice.ways:
            choice.cursor, choice.phase, choice.symbol = cursor, phase, symbol
    return counts


cdef inline bint _may_end(const Walk* walk, Cursor cursor) noexcept nogil:
    return cursor.crossed and walk.word.ends >> cursor.at & 1


cdef uint32_t _read(Walk* walk, Cursor cursor, Phase phase) noexcept nogil:
    cdef Cursor inner = cursor
    cdef uint32_t counts = 0
    cdef int symbol
    cdef bint in_result = phase >= RESULT
    cdef Phase number = RESULT_NUMBER if in_result else NUMBER, after = AFTER_RESULT if in_result else AFTER_FACTOR
    if phase == number:
        return _after_digit(walk, cursor, NOT_ZERO | 1, number) | _counts(walk, cursor, after, EMPTY)
    if phase == after:
        if in_result:
            counts = _may_end(walk, cursor)
        elif cursor.groups > 1 and cursor.groups & 1:
            inner.groups >>= 1
            counts = _after(walk, inner, CLOSE, AFTER_FACTOR)
        elif cursor.groups == 1 and cursor.has_operator:
            inner.has_operator = False
            counts = _after(walk, inner, EQUALS, RESULT)
        cursor.groups |= 1
        cursor.has_operator = True
        if not in_result or walk.grid.rules.chains:
            for symbol in range(PLUS, DIVIDE + 1):
                counts |= _after(walk, cursor, symbol, DIVISOR if symbol == DIVIDE else FACTOR)
        return counts
    counts = _after_digit(walk, cursor, NOT_ZERO, number)
    if phase == FACTOR or phase == RESULT:
        counts |= _after_digit(walk, cursor, 1, after)
    if not in_result and walk.grid.rules.parentheses:
        inner.groups <<= 1
        counts |= _after(walk, inner, OPEN, FACTOR)
    if walk.grid.rules.algebraic and phase != SIGNED and phase != SIGNED_RESULT:
        cursor.groups |= 1
        for symbol in range(PLUS, MINUS + 1):
            counts |= _after(walk, cursor, symbol, SIGNED_RESULT if in_result else SIGNED)
    return counts


cdef inline int _fixed(const Word* word, int at) noexcept nogil:
    # The symbol that a text must show next, or -1 if it may end here, choose a symbol, or take a digit from the rack.
    cdef uint32_t allowed = word.allowed[at]
    return lowest_bit(allowed) if count_bits(allowed) == 1 and not (word.slots | word.ends) >> at & 1 else -1


cdef bint _can_show(const Grid* grid, const Word* word, int at, int64_t size) noexcept nogil:
    # Whether the squares from `at` and the rack can spell a result, less its sign, and end it there.
    cdef Rack rack = grid.rack
    cdef uint8_t digits[SIDE]
    cdef int length = 0
    if size > grid.rules.cap:
        return False
    while size or not length:
        digits[length] = size % 10
        size //= 10
        length += 1
    while length:
        length -= 1
        if not word.allowed[at] >> digits[length] & 1:
            return False
        if not word.board_digits >> at & 1:
            rack.digits[digits[length]] -= 1
            rack.jokers -= rack.digits[digits[length]] < 0
        at += 1
    return rack.jokers >= 0 and not word.board_digits >> at & 1


cdef bint _has_result(const Grid* grid, const Word* word, int at, Fraction value) noexcept nogil:
    cdef int64_t result = value.num // value.den
    if result * value.den != value.num:
        return False
    if result >= 0 and _can_show(grid, word, at, result):
        return True
    if not (result and grid.rules.algebraic and word.allowed[at] >> (PLUS if result > 0 else MINUS) & 1):
        return False
    return _can_show(grid, word, at + 1, result if result > 0 else -result)


cdef bint _begins_well(const Grid* grid, const Word* word, int at) noexcept nogil:
    # False if the fixed symbols that begin a well formed text pass the cap, divide by zero, or end a sum that has
    # no result here.
    cdef Accumulator sums[SIDE]
    cdef int joints[SIDE]  # By depth: the operator before the factor being read...
    cdef bint negated[SIDE]  # ... and whether it has a minus sign.
    cdef Fraction factor = whole(0)
    cdef int depth = 0, symbol = _fixed(word, at)
    cdef bint in_factor = False
    clear(sums)
    joints[0], negated[0] = PLUS, False
    while symbol >= 0:
        if symbol <= 9:
            factor, in_factor = whole(factor.num * 10 + symbol), True
            if factor.num > grid.rules.cap:
                return False
        elif symbol == OPEN:
            depth += 1
            clear(sums + depth)
            joints[depth], negated[depth] = PLUS, False
        elif not in_factor:
            negated[depth] = symbol == MINUS
        else:
            factor.num *= -1 if negated[depth] else 1
            if not absorb(sums + depth, joints[depth], factor, grid.rules.left_to_right):
                return False
            factor, in_factor, joints[depth], negated[depth] = whole(0), symbol == CLOSE, symbol, False
            if symbol == CLOSE:
                factor = value_of(sums + depth)
                depth -= 1
            elif symbol == EQUALS:
                if not _has_result(grid, word, at + 1, value_of(sums)):
                    return False
                clear(sums)
                joints[0] = PLUS
        at += 1
        symbol = _fixed(word, at)
    return not (in_factor and joints[depth] == DIVIDE and not factor.num)


cdef Walk _walk(const Grid* grid, const Spans* spans, int word, Memo* memo) noexcept nogil:
    cdef int longest = 1
    while POWERS[longest] <= grid.rules.cap:
        longest += 1
    if longest > MAX_RESULT_DIGITS:  # So high a cap rules out little, and would only tell more cursors apart.
        longest = SIDE
    return Walk(
        grid=grid, word=&spans.words[word], number=word, longest=longest, memo=memo, out_of_memory=False, choice=NULL
    )


cdef Cursor _first_cursor(const Walk* walk, const Spans* spans, int start) noexcept nogil:
    cdef const int* stock = &walk.grid.stock[0]
    return Cursor(
        at=start, groups=1, digits=walk.longest, has_operator=False, crossed=not walk.grid.tile_count,
        operators=spans.max_operators, signs=stock[PLUS] + stock[MINUS], openers=stock[OPEN], closers=stock[CLOSE],
    )


cdef uint32_t digit_counts(const Grid* grid, const Spans* spans, int word, int start, Memo* memo) noexcept nogil:
    cdef Walk walk = _walk(grid, spans, word, memo)
    cdef uint32_t counts = _counts(&walk, _first_cursor(&walk, spans, start), FACTOR, EMPTY)
    return counts if walk.out_of_memory or not counts or _begins_well(grid, walk.word, start) else 0


cdef void pick_shape(
    const Grid* grid, const Spans* spans, int word, int start, Memo* memo, int digits, uint64_t seed, Word* shape
) noexcept nogil:
    cdef Walk walk = _walk(grid, spans, word, memo)
    cdef Choice choice = Choice(
        at=start, digits=digits, seed=seed, ways=0, cursor=_first_cursor(&walk, spans, start), phase=FACTOR, symbol=0
    )
    cdef int symbol
    walk.choice = &choice
    while not (choice.phase == AFTER_RESULT and not choice.digits and _may_end(&walk, choice.cursor)):
        choice.at, choice.ways = choice.cursor.at, 0
        _read(&walk, choice.cursor, choice.phase)
        if not choice.ways:  # Only if the memo ran out of memory.
            break
        if choice.symbol == EMPTY:
            continue
        if choice.symbol:
            shape.slots &= ~bit(choice.at)
        choice.digits -= shape.slots >> choice.at & 1
        for symbol in range(PLUS, SYMBOLS):
            if symbol != choice.symbol and not (is_operator(symbol) and is_operator(choice.symbol)):
                shape.fits[symbol] &= ~bit(choice.at)
    shape.operators = shape.fits[PLUS] | shape.fits[MINUS] | shape.fits[TIMES] | shape.fits[DIVIDE]
    shape.starts = bit(start)
    shape.ends &= bit(choice.cursor.at)
