"""Reads the loose grammar forwards over the spans, a layer at a time.

Indices are as wide as pointers: with narrower ones, which Python's flags let wrap, loops are not vectorised.
"""
from libc.string cimport memcpy, memset

from calcula.ext.core.tiles cimport CLOSE, EQUALS, MINUS, OPEN, PLUS
from calcula.ext.search.survey.spans cimport Word


cdef inline uint64_t* _layer(Reach* reach, int table, int digits) noexcept nogil:
    return <uint64_t*>reached(reach, table, digits, 0)


cdef inline uint64_t _skip_any(uint64_t bits, uint64_t squares) noexcept nogil:
    # The carry of an addition runs to the end of each stretch of `squares`.
    return bits | (((bits & squares) + squares) ^ squares)


cdef inline uint64_t _skip_sign(const Masks* masks, Py_ssize_t at, uint64_t bits) noexcept nogil:
    return bits | (bits & masks.signs[at]) << 1 if masks.padded else bits


cdef inline uint64_t _skip_openers(const Masks* masks, Py_ssize_t at, uint64_t bits) noexcept nogil:
    return _skip_any(_skip_sign(masks, at, bits), masks.openers[at]) if masks.padded else bits


cdef inline uint64_t _skip_closers(const Masks* masks, Py_ssize_t at, uint64_t bits) noexcept nogil:
    return _skip_any(bits, masks.closers[at]) if masks.padded else bits


cdef inline uint64_t _after_operator(const Masks* masks, Py_ssize_t at, uint64_t bits) noexcept nogil:
    return _skip_openers(masks, at, (bits & masks.operators[at]) << 1)


cdef inline uint64_t _after_equals(const Masks* masks, Py_ssize_t at, uint64_t bits) noexcept nogil:
    return _skip_sign(masks, at, (bits & masks.equals[at]) << 1)


cdef inline bint _is_empty(const Masks* masks, const uint64_t* layer) noexcept nogil:
    # Unless they are exact, the last bitmap includes all the others.
    cdef uint64_t found = 0
    cdef Py_ssize_t at
    for at in range(0 if masks.exact else masks.layer - masks.bitmap, masks.layer):
        found |= layer[at]
    return not found


cdef inline bint _read_digit(const Masks* masks, const uint64_t* before, uint64_t* after) noexcept nogil:
    # A digit from the rack takes one more tile, so it leads to the next bitmap. False if nothing is left.
    cdef Py_ssize_t at, bitmap = masks.bitmap
    for at in range(bitmap):
        after[at] = (before[at] & masks.board_digits[at]) << 1
    for at in range(bitmap, masks.layer):
        after[at] = (before[at] & masks.board_digits[at] | before[at - bitmap] & masks.slots[at]) << 1
    return not _is_empty(masks, after)


cdef inline void _make_at_least(Reach* reach, int table, int top) noexcept nogil:
    cdef uint64_t* layer
    cdef Py_ssize_t at, size = reach.masks.layer
    cdef int digits
    for digits in range(top - 1, -1, -1):
        layer = _layer(reach, table, digits)
        for at in range(size):
            layer[at] |= layer[size + at]


cdef void _read_sums(Reach* reach, const uint64_t* fresh, int digits, int level) noexcept nogil:
    # Reads on from `fresh`: the start of an operation or, if it has `digits`, the end of its first number.
    cdef const Masks* masks = &reach.masks
    cdef uint64_t first[MAX_LAYER]  # Where a digit may come next, before any operator...
    cdef uint64_t later[MAX_LAYER]  # ... and after one.
    cdef uint64_t first_read[MAX_LAYER]
    cdef uint64_t later_read[MAX_LAYER]
    cdef uint64_t alone, ended
    cdef uint64_t* factors = _layer(reach, AFTER_FACTOR + level, digits)
    cdef uint64_t* sums
    cdef uint64_t* next_digits
    cdef Py_ssize_t at
    cdef int k = digits, before = before_digit(level)
    cdef bint marks_digits = level == 0 or level == NO_CHAIN  # The other levels lie within level 0.
    for at in range(masks.layer):
        first[at] = 0 if digits else fresh[at]
        later[at] = _after_operator(masks, at, fresh[at]) if digits else 0
        factors[at] |= fresh[at] if digits else 0
    while True:
        if marks_digits:
            next_digits = _layer(reach, before, k)
            for at in range(masks.layer):
                next_digits[at] |= first[at] | later[at]
        if not _read_digit(masks, first, first_read) | _read_digit(masks, later, later_read):
            break
        k = min(k + 1, <int>MAX_RESULT_DIGITS)
        factors, sums = _layer(reach, AFTER_FACTOR + level, k), _layer(reach, AFTER_SUM + level, k)
        for at in range(masks.layer):
            alone, ended = _skip_closers(masks, at, first_read[at]), _skip_closers(masks, at, later_read[at])
            sums[at] |= ended
            factors[at] |= alone | ended
            first[at] = first_read[at]
            later[at] = later_read[at] | _after_operator(masks, at, alone | ended)
    _make_at_least(reach, AFTER_FACTOR + level, k)
    _make_at_least(reach, AFTER_SUM + level, k)
    if marks_digits:
        _make_at_least(reach, before, k)


cdef void _read_chains(Reach* reach, int level) noexcept nogil:
    # Reads on past every "=" that the level reaches, until no more turn up.
    cdef const Masks* masks = &reach.masks
    cdef const uint64_t* sums = _layer(reach, AFTER_SUM + level, 0)
    cdef const uint64_t* first_sums = _layer(reach, AFTER_SUM + NO_CHAIN, 0)
    cdef uint64_t done[MAX_LAYER]
    cdef uint64_t fresh[MAX_LAYER]
    cdef uint64_t found
    cdef Py_ssize_t at
    memset(done, 0, masks.layer * sizeof(uint64_t))
    while True:
        found = 0
        for at in range(masks.layer):  # Standing lines save a round each.
            fresh[at] = sums[at] | (0 if level else first_sums[at] | masks.standing[at])
            fresh[at] = _after_equals(masks, at, fresh[at]) & ~done[at]
            done[at] |= fresh[at]
            found |= fresh[at]
        if not found:
            return
        _read_sums(reach, fresh, 0, level)


cdef bint _read_new_results(Reach* reach, int level, int length) noexcept nogil:
    # Reads on from each result of `length` digits that is not a standing one. Its sum has as many or more.
    cdef const Masks* masks = &reach.masks
    cdef uint64_t table[MAX_TABLE]
    cdef uint64_t* ends = table + length * masks.layer
    cdef Py_ssize_t at
    if not find_result(table, reach, length, 0, True):
        return False
    for at in range(masks.layer):
        ends[at] &= ~masks.standing_ends[at]
    _read_sums(reach, ends, length, level)
    return True


cdef void _find_masks(Masks* masks, const Spans* spans, const Rules* rules, int rack) noexcept nogil:
    cdef const Word* word
    cdef int at = 0, index
    masks.bitmap, masks.layer = spans.count, spans.count * (rack + 1)
    masks.padded = rules.algebraic or rules.parentheses
    for _ in range(rack + 1):
        for index in range(spans.count):
            word = &spans.words[index]
            masks.board_digits[at], masks.slots[at] = word.board_digits, word.slots
            masks.operators[at], masks.equals[at] = word.operators, word.fits[EQUALS]
            if masks.padded:
                masks.signs[at] = word.fits[PLUS] | word.fits[MINUS] if rules.algebraic else 0
                masks.openers[at] = word.fits[OPEN] | masks.signs[at] if rules.parentheses else 0
                masks.closers[at] = word.fits[CLOSE] if rules.parentheses else 0
            masks.starts[at] = _skip_openers(masks, at, word.starts)
            masks.standing[at], masks.standing_ends[at] = word.standing, word.standing_ends
            at += 1


cdef void find_reach(
    Reach* reach, const Spans* spans, const Rules* rules, int rack, int top_level, bint exact
) noexcept nogil:
    cdef const Masks* masks = &reach.masks
    cdef int level, length
    cdef bint found = False
    _find_masks(&reach.masks, spans, rules, rack)
    reach.masks.exact = exact
    if exact:  # A line has laid no tile where it starts, nor where a standing line lets it in.
        memset(reach.masks.starts + masks.bitmap, 0, (masks.layer - masks.bitmap) * sizeof(uint64_t))
        memset(reach.masks.standing + masks.bitmap, 0, (masks.layer - masks.bitmap) * sizeof(uint64_t))
    cdef size_t table_bytes = LAYERS * masks.layer * sizeof(uint64_t)
    memset(reach.tables, 0, TABLES * table_bytes)
    _read_sums(reach, masks.starts, 0, NO_CHAIN)
    if not rules.chains:
        return
    _read_chains(reach, 0)
    for length in range(MAX_RESULT_DIGITS, 0, -1):
        level = min(length, top_level)
        if found and level < top_level:
            memcpy(_layer(reach, AFTER_FACTOR + level, 0), _layer(reach, AFTER_FACTOR + level + 1, 0), table_bytes)
            memcpy(_layer(reach, AFTER_SUM + level, 0), _layer(reach, AFTER_SUM + level + 1, 0), table_bytes)
        found |= _read_new_results(reach, level, length)
        if found and length == level:
            _read_chains(reach, level)


cdef bint find_result(uint64_t* table, const Reach* reach, int length, int level, bint or_first) noexcept nogil:
    cdef const Masks* masks = &reach.masks
    cdef const uint64_t* sums = reached(reach, AFTER_SUM + level, length, 0)
    cdef const uint64_t* others = reached(reach, AFTER_SUM + NO_CHAIN, length, 0) if or_first else sums
    cdef Py_ssize_t at
    cdef int digits
    if _is_empty(masks, sums) and _is_empty(masks, others):
        return False
    for at in range(masks.layer):
        table[at] = _after_equals(masks, at, sums[at] | others[at])
    for digits in range(length):
        if not _read_digit(masks, table + digits * masks.layer, table + (digits + 1) * masks.layer):
            return False
    return True
