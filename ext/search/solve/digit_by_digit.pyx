"""Tries the digits of each sum in turn, and reads its result off the value."""
from libc.math cimport fabs
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport llabs

from calcula.ext.core.exact cimport Fraction
from calcula.ext.core.grid cimport Rack, held_digits, still_held
from calcula.ext.core.machine cimport POWERS, below, leading_zeros, lowest_bit
from calcula.ext.core.tiles cimport ANY_DIGIT, DIVIDE
from calcula.ext.core.watch cimport spend, spent
from calcula.ext.search.plan.formula cimport NUMBER, Item, evaluate


# Dividing a multiple of n by n, for n up to 9, is a shift and then a product modulo 2^64.
cdef int SHIFTS[10]
cdef uint64_t INVERSES[10]
for _n in range(1, 10):
    SHIFTS[_n] = lowest_bit(_n)
    INVERSES[_n] = pow(<object>(_n >> SHIFTS[_n]), -1, <object>1 << 64)


cdef struct Window:
    # The values wanted of one result, given those before it.
    int64_t lowest, highest
    bint is_paid  # There is only one, and its digits have left the rack.


cdef enum:
    NARROW = 32  # The ends of a window with fewer values are held to the rack before any sum is tried.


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


cdef inline bint _is_wanted(Window window, Fraction value, int64_t* result) noexcept nogil:
    # Whether the value is a whole number within the result's bounds. Those are under 10^9, where a
    # quotient of doubles is off by far less than a half; the product then decides exactly.
    cdef double quotient
    if value.den == 1:
        result[0] = value.num
    else:
        if not value.den:
            return False
        quotient = <double>value.num / <double>value.den
        if fabs(quotient) > 2e9:
            return False
        result[0] = <int64_t>(quotient + (0.5 if quotient > 0 else -0.5))
        if <uint64_t>result[0] * <uint64_t>value.den != <uint64_t>value.num:
            return False
    return window.lowest <= result[0] <= window.highest


cdef inline int64_t _slope(int64_t rise, int width) noexcept nogil:
    return <int64_t>(<uint64_t>(rise >> SHIFTS[width]) * INVERSES[width])


cdef inline bint _fold(const Fraction* corners, int half, int steps, Window window, Fraction* folded) noexcept nogil:
    # Moves `steps` along the slopes. False if no digits between the new corners can give a wanted result r:
    # num - r x den is linear in r and in each digit, so it keeps any sign that it has at every corner.
    # A line has at most 18 digits, so the products fit.
    cdef int64_t num, den, from_lowest, from_highest, all_below = -1, all_above = -1
    cdef int index
    for index in range(half):
        num = folded[index].num = corners[index].num + steps * corners[half + index].num
        den = folded[index].den = corners[index].den + steps * corners[half + index].den
        from_lowest, from_highest = num - window.lowest * den, num - window.highest * den
        all_below &= from_lowest & from_highest
        all_above &= -from_lowest & -from_highest
    return (all_below | all_above) >= 0


cdef void _choose_digit(
    DigitChooser* chooser, int operation, Window window, Fraction* corners, int slots, int held
) noexcept nogil:
    # `corners` holds the sum for every choice of the lowest or the highest digit in its open slots. Numerator and
    # denominator are linear in each digit, so fixing the leftmost open slot folds the table in half.
    cdef const Item* item = &chooser.formula.items[chooser.formula.results[operation]]
    cdef int half = (1 << slots) >> 1, slot = item.first_slot + item.slots + slots - 1, digit, index, left
    cdef int choices = chooser.choices[slot] & (ANY_DIGIT if chooser.rack.jokers else held)
    cdef int low = chooser.low[slot], width = chooser.high[slot] - low
    cdef Fraction* folded = corners + 2 * half
    cdef int64_t result, rise
    cdef int* pile
    if not spend(chooser.watch, 1 + half) or spent(chooser.watch) > chooser.give_up_at:
        chooser.stopped = True
    if chooser.narrow:
        choices &= chooser.narrow(chooser.receiver, chooser.digits, slot, &rise)
        window.lowest = max(window.lowest, chooser.highest[operation] - chooser.spare + rise)
        choices = choices if window.lowest <= window.highest else 0
    for index in range(half):
        corners[half + index].num = _slope(corners[half + index].num - corners[index].num, width)
        corners[half + index].den = _slope(corners[half + index].den - corners[index].den, width)
    while choices:
        digit = 9 - lowest_bit(choices)
        choices &= choices - 1
        if slots == 1:
            if not _fold(corners, 1, digit - low, window, folded) or not _is_wanted(window, folded[0], &result):
                continue
        elif not _fold(corners, half, digit - low, window, folded):
            continue
        if chooser.stopped:
            return
        chooser.digits[slot] = digit
        pile = _pile(chooser, digit)
        pile[0] -= 1
        if slots == 1:
            _settle_result(chooser, operation, result, window.is_paid)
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


cdef bint _lay_result(DigitChooser* chooser, const Item* item, int64_t result, Rack* rack) noexcept nogil:
    # Takes the result's digits from `rack`. False if it lacks one, or if the board's digits do not agree.
    cdef uint32_t size = llabs(result), digit
    cdef int64_t rest = size
    cdef int slot
    for slot in range(item.first_slot, item.first_slot + item.slots):
        digit = chooser.digits[slot] = size // <uint32_t>POWERS[chooser.formula.power[slot]] % 10
        rest -= digit * POWERS[chooser.formula.power[slot]]
        if rack.digits[digit]:
            rack.digits[digit] -= 1
        else:
            rack.jokers -= 1
    return rack.jokers >= 0 and rest == item.constant


cdef inline bint _can_lay(DigitChooser* chooser, const Item* item, int64_t result) noexcept nogil:
    cdef Rack rack = chooser.rack
    return _lay_result(chooser, item, result, &rack)


cdef void _solve_operation(DigitChooser* chooser, int operation) noexcept nogil:
    if operation == chooser.formula.operations:
        chooser.stopped = not chooser.receive(chooser.receiver, chooser.digits)
        return
    cdef const Item* item = &chooser.formula.items[chooser.formula.results[operation]]
    cdef Rack rack
    cdef Window window = Window(
        lowest=max(chooser.lowest[operation], chooser.highest[operation] - chooser.spare),
        highest=min(chooser.highest[operation], chooser.lowest[operation] + chooser.headroom), is_paid=False,
    )
    cdef int slots = open_slots(chooser.formula, operation)
    if slots > 2 and item.slots and item != chooser.formula.items and window.highest - window.lowest < NARROW:
        while window.lowest <= window.highest and not _can_lay(chooser, item, window.highest):
            window.highest -= 1
        while window.lowest < window.highest and not _can_lay(chooser, item, window.lowest):
            window.lowest += 1
        window.is_paid = window.lowest == window.highest
    if window.lowest > window.highest:
        return
    if item == chooser.formula.items:
        _choose_result(chooser, window, item.slots, item.constant)
    elif window.is_paid:
        rack = chooser.rack
        _lay_result(chooser, item, window.lowest, &chooser.rack)
        _solve_sum(chooser, operation, window, slots)
        chooser.rack = rack
    else:
        _solve_sum(chooser, operation, window, slots)


cdef void _solve_sum(DigitChooser* chooser, int operation, Window window, int slots) noexcept nogil:
    cdef Fraction corners[2 << MAX_RACK]
    cdef int64_t result
    cdef int first = chooser.formula.results[operation - 1] if operation else 0
    cdef int last = chooser.formula.results[operation]
    cdef int base = chooser.formula.items[last].first_slot + chooser.formula.items[last].slots, corner, slot
    cdef int held = held_digits(&chooser.rack), choices
    for slot in range(base, base + slots):
        choices = chooser.choices[slot] & (ANY_DIGIT if chooser.rack.jokers else held)
        if not choices:
            return
        chooser.low[slot], chooser.high[slot] = leading_zeros(choices) - 54, 9 - lowest_bit(choices)
    for corner in range(1 << slots):
        for slot in range(base, base + slots):
            chooser.digits[slot] = chooser.high[slot] if corner >> slot - base & 1 else chooser.low[slot]
        evaluate(chooser.formula, first, last, chooser.digits, corners + corner)
    if slots:
        _choose_digit(chooser, operation, window, corners, slots, held)
    elif _is_wanted(window, corners[0], &result):
        _settle_result(chooser, operation, result, window.is_paid)


cdef inline void _list_digits(DigitChooser* chooser, const Item* item) noexcept nogil:
    # A slot lies between the digits of its number's bounds, as long as these agree further left.
    cdef uint64_t low, high, lowest = max(item.lowest, 1) if item.operator == DIVIDE else item.lowest
    cdef int slot
    for slot in range(item.first_slot, item.first_slot + item.slots):
        low, high = lowest, item.highest
        for _ in range(chooser.formula.power[slot]):  # Dividing by a constant takes no division.
            low, high = low // 10, high // 10
        chooser.choices[slot] = ANY_DIGIT
        if low // 10 == high // 10:
            chooser.choices[slot] = below(10 - low % 10) & ~below(9 - high % 10)


cdef bint solve_digit_by_digit(DigitChooser* chooser) noexcept nogil:
    cdef int index
    for index in range(chooser.formula.count):
        if chooser.formula.items[index].kind == NUMBER:
            _list_digits(chooser, chooser.formula.items + index)
    chooser.stopped = False
    _solve_operation(chooser, 0)
    return not chooser.stopped
