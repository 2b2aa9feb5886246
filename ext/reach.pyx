"""Reads the loose grammar forwards over one word of spans."""
from libc.string cimport memset

from calcula.ext.tiles cimport CLOSE, DIVIDE, EQUALS, MINUS, OPEN, PLUS, SIDE, TIMES


cdef struct Masks:
    uint64_t board_digits
    uint64_t slots
    uint64_t signs  # Only under algebraic rules.
    uint64_t openers  # Only with parentheses: "(" and signs.
    uint64_t closers
    int rack


cdef inline uint64_t _skip_any(uint64_t bits, uint64_t squares) noexcept nogil:
    # The carry of an addition runs to the end of each stretch of `squares`.
    return bits | (((bits & squares) + squares) ^ squares)


cdef inline uint64_t _skip_openers(const Masks* masks, uint64_t bits) noexcept nogil:
    return _skip_any(bits | (bits & masks.signs) << 1, masks.openers)


cdef inline uint64_t _read_digit(const Masks* masks, uint64_t* bits) noexcept nogil:
    # Advances bits[r] for each r, and returns the largest of the sets.
    cdef int r
    for r in range(masks.rack, 0, -1):
        bits[r] = (bits[r] & masks.board_digits | bits[r - 1] & masks.slots) << 1
    bits[0] = (bits[0] & masks.board_digits) << 1
    return bits[masks.rack]


cdef inline void _make_at_least(Boundaries* table, int top, int rack) noexcept nogil:
    cdef int k, r
    for k in range(top, 0, -1):
        for r in range(rack + 1):
            table.at[k - 1][r] |= table.at[k][r]


cdef void _spread(
    const Masks* masks, uint64_t* bits, int digits, uint64_t joiners, Boundaries* after, Boundaries* before
) noexcept nogil:
    # Reads on from bits[r], where a digit comes next and `digits` have been read. Adds to both tables.
    cdef int r, k = min(digits, MAX_RESULT_DIGITS)
    cdef uint64_t ended
    for digits in range(digits, SIDE):
        if before:
            for r in range(masks.rack + 1):
                before.at[k][r] |= bits[r]
        if not _read_digit(masks, bits):
            break
        k = min(digits + 1, MAX_RESULT_DIGITS)
        for r in range(masks.rack + 1):
            ended = _skip_any(bits[r], masks.closers)
            after.at[k][r] |= ended
            bits[r] |= _skip_openers(masks, (ended & joiners) << 1)
    _make_at_least(after, k, masks.rack)
    if before:
        _make_at_least(before, k, masks.rack)


cdef void _add_new_results(
    Reach* reach, const Word* word, const Masks* masks, int length, uint64_t joiners, Boundaries* after
) noexcept nogil:
    # Adds what can follow a new result of `length` digits, whose sum needs at least as many.
    cdef uint64_t bits[MAX_RACK + 1]
    cdef int r, k = max(length, 2)
    for r in range(masks.rack + 1):
        bits[r] = reach.after_factor[NO_CHAIN].at[k][r] | reach.after_factor[0].at[k][r]
        bits[r] = (bits[r] & word.fits[EQUALS]) << 1
        bits[r] |= (bits[r] & masks.signs) << 1
    for _ in range(length):
        if not _read_digit(masks, bits):
            return
    for r in range(masks.rack + 1):
        bits[r] &= ~word.standing_ends
        after.at[length][r] |= bits[r]
        bits[r] = _skip_openers(masks, (bits[r] & joiners) << 1)
    _spread(masks, bits, length, joiners, after, NULL)


cdef void find_reach(Reach* reach, const Word* word, const Rules* rules, int rack, int top_level) noexcept nogil:
    cdef Masks masks = Masks(word.board_digits, word.slots, 0, 0, 0, rack)
    cdef uint64_t operators = word.fits[PLUS] | word.fits[MINUS] | word.fits[TIMES] | word.fits[DIVIDE]
    cdef uint64_t equals = word.fits[EQUALS]
    cdef uint64_t bits[MAX_RACK + 1]
    cdef int r, level, length
    if rules.algebraic:
        masks.signs = word.fits[PLUS] | word.fits[MINUS]
    if rules.parentheses:
        masks.openers = word.fits[OPEN] | masks.signs
        masks.closers = word.fits[CLOSE]
    memset(reach, 0, sizeof(Reach))

    for r in range(rack + 1):
        bits[r] = _skip_openers(&masks, word.starts)
    _spread(&masks, bits, 0, operators, &reach.after_factor[NO_CHAIN], &reach.before_digit[False])

    # A later "=" is read as one more operator, which can only overstate the digits of an operation.
    for r in range(rack + 1):
        bits[r] = (reach.after_factor[NO_CHAIN].at[2][r] & equals | word.standing) << 1
        bits[r] |= (bits[r] & masks.signs) << 1
    _spread(
        &masks, bits, 0, operators | equals & ~word.standing, &reach.after_factor[0], &reach.before_digit[True]
    )
    if not rules.chains:
        return
    for length in range(MAX_RESULT_DIGITS, 0, -1):
        level = min(length, top_level)
        if level < top_level:
            reach.after_factor[level] = reach.after_factor[level + 1]
        _add_new_results(reach, word, &masks, length, operators | equals, &reach.after_factor[level])
