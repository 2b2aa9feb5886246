"""Tries the digits of each sum in turn, and reads its result off the value."""
from libc.math cimport fabs
from libc.stdint cimport uint64_t
from libc.stdlib cimport llabs

from calcula.ext.core.exact cimport Fraction
from calcula.ext.core.grid cimport held_digits, still_held
from calcula.ext.core.machine cimport POWERS, lowest_bit
from calcula.ext.core.tiles cimport ANY_DIGIT
from calcula.ext.core.watch cimport spend
from calcula.ext.search.plan.formula cimport Item, evaluate


cdef struct Pair:
    # A numerator and a denominator. Unsigned, since a slope may wrap; the values at real digits do not.
    uint64_t num
    uint64_t den


cdef struct Window:
    # The values wanted of one result, given those before it.
    int64_t lowest, highest


cdef inline int* _pile(DigitChooser* chooser, int digit) noexcept nogil:
    # A joker can replace any digit, so spending the real tile first never costs more.
    return &chooser.rack.digits[digit] if chooser.rack.digits[digit] else &chooser.rack.jokers


cdef void _take_result(DigitChooser* chooser, int operation, uint64_t rest, int slot, int power) noexcept nogil:
    # Takes from the rack the digits of `rest`, which is the result less its board digits, over 10^power.
    cdef const Item* item = &chooser.formula.items[chooser.formula.results[operation]]
    cdef int* pile
    if slot == item.first_slot + item.slots:
        if not rest:
            _solve_operation(chooser, operation + 1)
        return
    while power < chooser.formula.power[slot]:
        if rest % 10:
            return
        rest //= 10
        power += 1
    pile = _pile(chooser, rest % 10)
    if pile[0]:
        chooser.digits[slot] = rest % 10
        pile[0] -= 1
        _take_result(chooser, operation, rest // 10, slot + 1, power + 1)
        pile[0] += 1


cdef inline void _settle_result(DigitChooser* chooser, int operation, int64_t result, bint is_paid) noexcept nogil:
    # Goes on with the next operation. `is_paid` if the result's digits have left the rack already.
    cdef const Item* item = &chooser.formula.items[chooser.formula.results[operation]]
    cdef int64_t spare = chooser.spare, headroom = chooser.headroom
    chooser.spare -= chooser.highest[operation] - result
    chooser.headroom -= result - chooser.lowest[operation]
    if is_paid:
        _solve_operation(chooser, operation + 1)
    else:
        _take_result(chooser, operation, llabs(result) - item.constant, item.first_slot, 0)
    chooser.spare, chooser.headroom = spare, headroom


cdef inline bint _is_wanted(Window window, Pair value, int64_t* result) noexcept nogil:
    # Whether the value is a whole number within the result's bounds. Those are under 10^9, where a
    # quotient of doubles is off by far less than a half; the product then decides exactly.
    cdef double quotient
    if value.den == 1:
        result[0] = <int64_t>value.num
    else:
        if not value.den:
            return False
        quotient = <double><int64_t>value.num / <double><int64_t>value.den
        if fabs(quotient) > 2e9:
            return False
        result[0] = <int64_t>(quotient + (0.5 if quotient > 0 else -0.5))
        if <uint64_t>result[0] * value.den != value.num:
            return False
    return window.lowest <= result[0] <= window.highest


cdef inline int _in_range(Window window, const Pair* ends) noexcept nogil:
    # Every digit, or none if a whole sum stays on one side of the result's bounds from 0 to 9 in its last slot.
    cdef int64_t first = <int64_t>ends[0].num, last = <int64_t>(ends[0].num + 9 * (ends[1].num - ends[0].num))
    cdef bint outside = (max(first, last) < window.lowest) | (min(first, last) > window.highest)
    cdef bint is_whole = (ends[0].den == 1) & (ends[1].den == 1)
    return 0 if outside & is_whole else ANY_DIGIT


cdef void _choose_digit(
    DigitChooser* chooser, int operation, Window window, Pair* corners, int slots, int held
) noexcept nogil:
    # `corners` holds the sum for every choice of 0 or 1 in its open slots. Numerator and denominator
    # are linear in each digit, so fixing the leftmost open slot folds the table in half.
    cdef const Item* item = &chooser.formula.items[chooser.formula.results[operation]]
    cdef int half = (1 << slots) >> 1, slot = item.first_slot + item.slots + slots - 1, digit, index, left
    cdef int choices = ANY_DIGIT if chooser.rack.jokers else held
    cdef Pair* folded = corners + 2 * half
    cdef int64_t result
    cdef int* pile
    if not spend(chooser.watch, 1 + half):
        chooser.stopped = True
    if slots == 1:
        choices &= _in_range(window, corners)
    while choices:
        digit = 9 - lowest_bit(choices)
        choices &= choices - 1
        for index in range(half):
            folded[index].num = corners[index].num + digit * (corners[half + index].num - corners[index].num)
            folded[index].den = corners[index].den + digit * (corners[half + index].den - corners[index].den)
        if slots == 1 and not _is_wanted(window, folded[0], &result):
            continue
        if chooser.stopped:
            return
        chooser.digits[slot] = digit
        pile = _pile(chooser, digit)
        pile[0] -= 1
        if slots == 1:
            _settle_result(chooser, operation, result, False)
        else:
            left = still_held(held, digit, chooser.rack.digits[digit])
            _choose_digit(chooser, operation, window, folded, slots - 1, left)
        pile[0] += 1


cdef void _choose_result(DigitChooser* chooser, Window window, int slots, int64_t size) noexcept nogil:
    # Tries each value of a first result that has no sum. `size` has 0 in its lowest `slots` slots.
    cdef const Item* item = chooser.formula.items
    cdef int sign = -1 if item.negative else 1, choices, digit
    cdef int64_t weight = POWERS[chooser.formula.power[item.first_slot + slots - 1]] if slots else 1
    cdef int64_t least = min(sign * window.lowest, sign * window.highest)
    cdef int64_t most = max(sign * window.lowest, sign * window.highest), longer
    cdef int* pile
    if not slots:
        if least <= size <= most:
            _settle_result(chooser, 0, sign * size, True)
        return
    choices = ANY_DIGIT if chooser.rack.jokers else held_digits(&chooser.rack)
    while choices and not chooser.stopped:
        digit = 9 - lowest_bit(choices)
        choices &= choices - 1
        longer = size + digit * weight
        if longer > most or longer + weight <= least:
            continue
        chooser.digits[item.first_slot + slots - 1] = digit
        pile = _pile(chooser, digit)
        pile[0] -= 1
        _choose_result(chooser, window, slots - 1, longer)
        pile[0] += 1


cdef int open_slots(const Formula* formula, int operation) noexcept nogil:
    # The slots between an operation's result and the result before it.
    cdef const Item* item = formula.items + formula.results[operation]
    cdef int above = formula.items[formula.results[operation - 1]].first_slot if operation else formula.slots
    return above - item.first_slot - item.slots


cdef void _solve_operation(DigitChooser* chooser, int operation) noexcept nogil:
    if operation == chooser.formula.operations:
        chooser.stopped = not chooser.receive(chooser.receiver, chooser.digits)
        return
    cdef Pair corners[2 << MAX_RACK]
    cdef Fraction value
    cdef int64_t result
    cdef int first = chooser.formula.results[operation - 1] if operation else 0
    cdef int last = chooser.formula.results[operation]
    cdef const Item* item = &chooser.formula.items[last]
    cdef int slots = open_slots(chooser.formula, operation), corner, slot
    cdef Window window = Window(
        lowest=max(chooser.lowest[operation], chooser.highest[operation] - chooser.spare),
        highest=min(chooser.highest[operation], chooser.lowest[operation] + chooser.headroom),
    )
    if window.lowest > window.highest:
        return
    if not last:
        _choose_result(chooser, window, item.slots, item.constant)
        return
    for corner in range(1 << slots):
        for slot in range(slots):
            chooser.digits[item.first_slot + item.slots + slot] = corner >> slot & 1
        evaluate(chooser.formula, first, last, chooser.digits, &value)
        corners[corner] = Pair(value.num, value.den)
    if slots:
        _choose_digit(chooser, operation, window, corners, slots, held_digits(&chooser.rack))
    elif _is_wanted(window, corners[0], &result):
        _settle_result(chooser, operation, result, False)


cdef bint solve_digit_by_digit(DigitChooser* chooser) noexcept nogil:
    chooser.stopped = False
    _solve_operation(chooser, 0)
    return not chooser.stopped
