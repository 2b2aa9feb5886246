"""Reads each span from left to right, keeping the best total for each state of a line."""
from libc.string cimport memset

from calcula.ext.core.machine cimport POWERS, bit, lowest_bit
from calcula.ext.core.tiles cimport CLOSE, EQUALS, MINUS, OPEN, PLUS
from calcula.ext.search.survey.spans cimport Word


cdef enum:
    LONGEST = 7  # Digits in a result that another operation follows, which holds it twice over.
    BOUNDARIES = 66

    # A total is one of these, the last with the sizes of the new results added to it.
    UNREACHED = 0
    NOTHING_NEW = 1
    SOMETHING_NEW = 2


cdef struct Totals:
    # By rack digits so far, digits in the current sum (as far as they matter), and whether it has an operator.
    int32_t of[MAX_RACK + 1][LONGEST + 1][2]


cdef struct NumbersAt:
    # Those that may start on one square.
    int count
    int length[64]
    int slots[64]
    int64_t highest[64]


cdef struct SpanReader:
    const Word* word
    const Rules* rules
    const int* highest
    int rack
    int longest  # Digits in a result.
    int64_t largest
    Totals before_number[BOUNDARIES]
    Totals after_factor[BOUNDARIES]


cdef inline void _raise(int32_t* total, int64_t value) noexcept nogil:
    total[0] = max(total[0], <int32_t>value)


cdef void _find_numbers(const SpanReader* reader, int first, NumbersAt* numbers) noexcept nogil:
    cdef const Word* word = reader.word
    cdef int at = first, slots = 0
    cdef int64_t value = 0
    numbers.count = 0
    while at < 63 and at - first < 18 and (at == first or 0 < value and POWERS[at - first] <= reader.rules.cap):
        if word.board_digits >> at & 1:
            value = 10 * value + lowest_bit(word.allowed[at])
        elif word.slots >> at & 1 and slots < reader.rack:
            value = 10 * value + reader.highest[slots]
            slots += 1
        else:
            return
        at += 1
        if not word.board_digits >> at & 1:
            numbers.length[numbers.count], numbers.slots[numbers.count] = at - first, slots
            numbers.highest[numbers.count] = value
            numbers.count += 1


cdef void _read_number(SpanReader* reader, int at) noexcept nogil:
    cdef NumbersAt numbers
    cdef Totals* after
    cdef int32_t total
    cdef int index, rack, digits, joined, slots, longer
    _find_numbers(reader, at, &numbers)
    for rack in range(reader.rack + 1):
        for digits in range(reader.longest + 1):
            for joined in range(2):
                total = reader.before_number[at].of[rack][digits][joined]
                for index in range(numbers.count if total else 0):
                    slots, longer = rack + numbers.slots[index], min(digits + numbers.length[index], reader.longest)
                    after = &reader.after_factor[at + numbers.length[index]]
                    if slots <= reader.rack:
                        _raise(&after.of[slots][longer][joined], total)


cdef void _read_result(SpanReader* reader, int equals, int at) noexcept nogil:
    # A result has no more digits than its sum, and is the first number of the next.
    cdef NumbersAt numbers
    cdef int32_t total
    cdef int64_t size
    cdef int index, rack, digits, length, slots
    _find_numbers(reader, at, &numbers)
    for index in range(numbers.count):
        length, slots = numbers.length[index], numbers.slots[index]
        size = min(numbers.highest[index], reader.largest)
        for rack in range(reader.rack + 1 - slots if length <= reader.longest else 0):
            total = UNREACHED
            for digits in range(length, reader.longest + 1):
                total = max(total, reader.after_factor[equals].of[rack][digits][True])
            if total and (slots or not reader.word.standing >> equals & 1):
                total = max(total, <int>SOMETHING_NEW) + size if length == 1 or size >= POWERS[length - 1] else 0
            _raise(&reader.after_factor[at + length].of[rack + slots][length][False], total)


cdef void _step_over(const SpanReader* reader, const Totals* source, Totals* target, bint is_operator) noexcept nogil:
    cdef int rack, digits, joined
    for rack in range(reader.rack + 1):
        for digits in range(reader.longest + 1):
            for joined in range(2):
                _raise(&target.of[rack][digits][joined | is_operator], source.of[rack][digits][joined])


cdef void _read_word(SpanReader* reader, EarlierResults* earlier, int index) noexcept nogil:
    cdef const Word* word = reader.word
    cdef uint64_t signs = word.fits[PLUS] | word.fits[MINUS] if reader.rules.algebraic else 0
    cdef uint64_t openers = signs | (word.fits[OPEN] if reader.rules.parentheses else 0)
    cdef uint64_t closers = word.fits[CLOSE] if reader.rules.parentheses else 0
    cdef int32_t total
    cdef int at, rack, digits
    cdef bint has_standing = False
    memset(reader.before_number, 0, sizeof(reader.before_number))
    memset(reader.after_factor, 0, sizeof(reader.after_factor))
    earlier.after_standing[index] = 0
    for at in range(word.used):
        has_standing |= word.standing_ends >> at & 1
        earlier.after_standing[index] |= bit(at) if has_standing else 0
        for rack in range(reader.rack + 1):
            total = UNREACHED
            for digits in range(reader.longest + 1):
                total = max(total, reader.after_factor[at].of[rack][digits][False])
                total = max(total, reader.after_factor[at].of[rack][digits][True])
            earlier.most[rack][index][at] = max(total - SOMETHING_NEW, -1)
        if not word.live >> at & 1:
            has_standing = False
            continue
        if word.starts >> at & 1:
            reader.before_number[at].of[0][0][False] = NOTHING_NEW
        _read_number(reader, at)
        if openers >> at & 1:
            _step_over(reader, &reader.before_number[at], &reader.before_number[at + 1], False)
        if closers >> at & 1:
            _step_over(reader, &reader.after_factor[at], &reader.after_factor[at + 1], False)
        if word.operators >> at & 1:
            _step_over(reader, &reader.after_factor[at], &reader.before_number[at + 1], True)
        if word.fits[EQUALS] >> at & 1:
            _read_result(reader, at, at + 1)
            if signs >> at + 1 & 1:
                _read_result(reader, at, at + 2)


cdef void find_earlier_results(
    EarlierResults* earlier, const Spans* spans, const Rules* rules, const int* highest, int rack, int64_t largest
) noexcept nogil:
    cdef SpanReader reader
    cdef int index
    reader.rules, reader.highest, reader.rack, reader.largest, reader.longest = rules, highest, rack, largest, 1
    while reader.longest < LONGEST and POWERS[reader.longest] <= rules.cap:
        reader.longest += 1
    for index in range(spans.count):
        reader.word = &spans.words[index]
        _read_word(&reader, earlier, index)
