"""The grammar of a line, as a recursive descent that evaluates while it reads."""
from calcula.ext.core.exact cimport Accumulator, Fraction, absorb, clear, equals, value_of, whole
from calcula.ext.core.tiles cimport CLOSE, EMPTY, EQUALS, MINUS, OPEN, PLUS, SHORTEST_LINE, is_operator


cdef struct Reader:
    const Rules* rules
    const uint8_t* run
    int length
    int at
    int operators  # In the current operation.


cdef inline int _peek(const Reader* reader) noexcept nogil:
    return reader.run[reader.at] if reader.at < reader.length else EMPTY


cdef inline int _sign(Reader* reader) noexcept nogil:
    cdef int symbol = _peek(reader)
    if reader.rules.algebraic and (symbol == PLUS or symbol == MINUS):
        reader.at += 1
        return symbol
    return 0


cdef inline bint _number(Reader* reader, int sign, int64_t* number) noexcept nogil:
    cdef int first = reader.at
    cdef int64_t value = 0
    while _peek(reader) <= 9:
        value = value * 10 + reader.run[reader.at]
        reader.at += 1
        if value > reader.rules.cap:
            return False
    if reader.at == first or (reader.run[first] == 0 and (sign or reader.at > first + 1)):
        return False
    number[0] = -value if sign == MINUS else value
    return True


cdef bint _factor(Reader* reader, Accumulator* total, int operator) noexcept nogil:
    cdef int sign = _sign(reader)
    cdef Fraction factor = whole(0)
    if reader.rules.parentheses and _peek(reader) == OPEN:
        if not _group(reader, &factor):
            return False
        if sign == MINUS:
            factor.num = -factor.num
    elif not _number(reader, sign, &factor.num):
        return False
    return absorb(total, operator, factor, reader.rules.left_to_right)


cdef bint _group(Reader* reader, Fraction* value) noexcept nogil:
    cdef Accumulator inner
    clear(&inner)
    reader.at += 1
    cdef bint has_sign = is_operator(_peek(reader))
    if not _factor(reader, &inner, PLUS) or not (has_sign or is_operator(_peek(reader))):
        return False
    if not _tail(reader, &inner) or _peek(reader) != CLOSE:
        return False
    reader.at += 1
    value[0] = value_of(&inner)
    return True


cdef bint _tail(Reader* reader, Accumulator* total) noexcept nogil:
    while is_operator(_peek(reader)):
        reader.at += 1
        reader.operators += 1
        if not _factor(reader, total, reader.run[reader.at - 1]):
            return False
    return True


cdef bint is_line(const Rules* rules, const uint8_t* run, int length, int64_t* results) noexcept nogil:
    cdef Reader reader = Reader(rules=rules, run=run, length=length, at=0, operators=0)
    cdef Accumulator total
    cdef int64_t result = 0
    cdef int mark = length - 2
    if length < SHORTEST_LINE:
        return False
    # Without an "=", a run could hold more digits than 64 bits can multiply.
    while mark > 0 and run[mark] != EQUALS:
        mark -= 1
    clear(&total)
    if not mark or not _factor(&reader, &total, PLUS):
        return False
    while True:
        if not _tail(&reader, &total) or not reader.operators or _peek(&reader) != EQUALS:
            return False
        mark = reader.at
        reader.at += 1
        if not _number(&reader, _sign(&reader), &result) or not equals(value_of(&total), result):
            return False
        if results:
            results[mark] = result
        if reader.at == length or not rules.chains:
            return reader.at == length
        reader.operators = 0
        total.done = whole(0)
        total.term = whole(result)
