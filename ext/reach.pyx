"""Reads the loose grammar forwards over one word of spans."""
from libc.string cimport memset

from calcula.ext.tiles cimport CLOSE, EQUALS, MINUS, OPEN, PLUS


cdef struct Masks:
    uint64_t board_digits
    uint64_t slots
    uint64_t operators
    uint64_t equals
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


cdef void _read_sums(
    const Masks* masks, const uint64_t* fresh, int digits, Reach* reach, int level, Boundaries* before
) noexcept nogil:
    # Reads on from fresh[r]: the start of an operation or, if it has `digits`, the end of its first number.
    cdef uint64_t first[MAX_RACK + 1]  # Where a digit may come next, before any operator...
    cdef uint64_t later[MAX_RACK + 1]  # ... and after one.
    cdef uint64_t alone, ended
    cdef Boundaries* factors = &reach.after_factor[level]
    cdef Boundaries* sums = &reach.after_sum[level]
    cdef int r, k = digits
    for r in range(masks.rack + 1):
        first[r] = 0 if digits else fresh[r]
        later[r] = _skip_openers(masks, (fresh[r] & masks.operators) << 1) if digits else 0
        factors.at[k][r] |= fresh[r] if digits else 0
    while True:
        if before:
            for r in range(masks.rack + 1):
                before.at[k][r] |= first[r] | later[r]
        if not _read_digit(masks, first) | _read_digit(masks, later):
            break
        k = min(k + 1, <int>MAX_RESULT_DIGITS)
        for r in range(masks.rack + 1):
            alone, ended = _skip_any(first[r], masks.closers), _skip_any(later[r], masks.closers)
            sums.at[k][r] |= ended
            factors.at[k][r] |= alone | ended
            later[r] |= _skip_openers(masks, ((alone | ended) & masks.operators) << 1)
    _make_at_least(factors, k, masks.rack)
    _make_at_least(sums, k, masks.rack)
    if before:
        _make_at_least(before, k, masks.rack)


cdef inline uint64_t _after_equals(const Masks* masks, uint64_t bits) noexcept nogil:
    bits = (bits & masks.equals) << 1
    return bits | (bits & masks.signs) << 1


cdef void _read_chains(const Masks* masks, Reach* reach, int level, uint64_t standing) noexcept nogil:
    # Reads on past every "=" that the level reaches, until no more turn up.
    cdef uint64_t done[MAX_RACK + 1]
    cdef uint64_t fresh[MAX_RACK + 1]
    cdef uint64_t found
    cdef int r
    memset(done, 0, sizeof(done))
    while True:
        found = 0
        for r in range(masks.rack + 1):
            fresh[r] = reach.after_sum[level].at[0][r]
            if not level:  # Standing lines save a round each.
                fresh[r] |= reach.after_sum[NO_CHAIN].at[0][r] | standing
            fresh[r] = _after_equals(masks, fresh[r]) & ~done[r]
            done[r] |= fresh[r]
            found |= fresh[r]
        if not found:
            return
        _read_sums(masks, fresh, 0, reach, level, <Boundaries*>NULL if level else &reach.before_digit[True])


cdef bint _read_new_results(const Masks* masks, Reach* reach, int level, int length, uint64_t old) noexcept nogil:
    # Reads on from each result of `length` digits that does not end in `old`. Its sum has as many or more.
    cdef uint64_t bits[MAX_RACK + 1]
    cdef int r = masks.rack
    if not reach.after_sum[NO_CHAIN].at[length][r] | reach.after_sum[0].at[length][r]:
        return False
    for r in range(masks.rack + 1):
        bits[r] = _after_equals(masks, reach.after_sum[NO_CHAIN].at[length][r] | reach.after_sum[0].at[length][r])
    for _ in range(length):
        if not _read_digit(masks, bits):
            return False
    for r in range(masks.rack + 1):
        bits[r] &= ~old
    _read_sums(masks, bits, length, reach, level, NULL)
    return True


cdef inline Masks _masks_of(const Word* word, const Rules* rules, int rack) noexcept nogil:
    cdef Masks masks = Masks(word.board_digits, word.slots, word.operators, word.fits[EQUALS], 0, 0, 0, rack)
    if rules.algebraic:
        masks.signs = word.fits[PLUS] | word.fits[MINUS]
    if rules.parentheses:
        masks.openers = word.fits[OPEN] | masks.signs
        masks.closers = word.fits[CLOSE]
    return masks


cdef void find_reach(Reach* reach, const Word* word, const Rules* rules, int rack, int top_level) noexcept nogil:
    cdef Masks masks = _masks_of(word, rules, rack)
    cdef uint64_t starts[MAX_RACK + 1]
    cdef int r, level, length
    cdef bint found = False
    memset(reach, 0, sizeof(Reach))
    for r in range(rack + 1):
        starts[r] = _skip_openers(&masks, word.starts)
    _read_sums(&masks, starts, 0, reach, NO_CHAIN, &reach.before_digit[False])
    if not rules.chains:
        return
    _read_chains(&masks, reach, 0, word.standing)
    for length in range(MAX_RESULT_DIGITS, 0, -1):
        level = min(length, top_level)
        if found and level < top_level:
            reach.after_factor[level] = reach.after_factor[level + 1]
            reach.after_sum[level] = reach.after_sum[level + 1]
        found |= _read_new_results(&masks, reach, level, length, word.standing_ends)
        if found and length == level:
            _read_chains(&masks, reach, level, 0)


cdef void find_result(
    Boundaries* table, const Reach* reach, const Word* word, const Rules* rules, int rack, int length, int level,
    bint or_first
) noexcept nogil:
    cdef Masks masks = _masks_of(word, rules, rack)
    cdef int r, digits
    for r in range(rack + 1):
        table.at[0][r] = _after_equals(
            &masks, reach.after_sum[level].at[length][r] | (reach.after_sum[NO_CHAIN].at[length][r] if or_first else 0)
        )
    for digits in range(1, length + 1):
        table.at[digits] = table.at[digits - 1]
        _read_digit(&masks, table.at[digits])
