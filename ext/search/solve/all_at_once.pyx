"""Goes through the tree of operators, with the sum so far of every filling at each node."""
from libc.stdint cimport uint8_t, uint32_t, uintptr_t

from calcula.ext.core.machine cimport POWERS, lowest_bit
from calcula.ext.core.tiles cimport DIVIDE, MAX_RACK, MINUS, PLUS, TIMES
from calcula.ext.core.watch cimport spend
from calcula.ext.search.plan.formula cimport GROUP, GROUP_END, RESULT, Formula, Item
from calcula.ext.search.solve.fillings cimport STRETCH_WORDS
from calcula.ext.search.solve.operators cimport SumRange, may_reach, sum_range
from calcula.ext.search.solve.solutions cimport accept, flush


cdef enum:
    # What each of an item's arrays holds.
    VALUE = 0  # Its number, or a group's numerator.
    JOINED = 1  # Two arrays: the sum with that value joined to it.
    REJOINED = 3  # Two more: the same, once a group's denominator is joined too.
    FOLDED = 5  # From left to right: the whole sum as one term.


cdef uint16_t ZEROS[STRETCH]
cdef uint16_t ONES[STRETCH]
for _filling in range(STRETCH):
    ONES[_filling] = 1


cdef struct PartialSum:
    const uint16_t* done
    const uint16_t* term
    const uint16_t* den
    int polarity  # 1 or -1: whether the term is added or subtracted.
    const uint32_t* alive  # The fillings not yet ruled out.
    bint certain  # They are true in the integers too, as far as they have been tested...
    double most_done, most_term, most_den  # ... which these bounds on the arrays decide.
    SumRange so_far
    const PartialSum* outer  # Before the "(" of this group...
    int group  # ... which is this item.


cdef inline uint16_t* _array(FillingTester* t, int index, int number) noexcept nogil:
    # Packed by the width in use, since a fixed stride would crowd a few cache sets; aligned for vectors.
    return <uint16_t*>((<uintptr_t>t.scratch + 63) & ~<uintptr_t>63) + (index * ARRAYS + number) * t.width


cdef inline const uint16_t* _product(
    FillingTester* t, uint16_t* out, const uint16_t* a, const uint16_t* b
) noexcept nogil:
    if a == ZEROS:
        return a
    if a == ONES:
        return b
    t.loops.multiply(out, a, b, t.width)
    return out


cdef inline const uint16_t* _numerator(FillingTester* t, uint16_t* out, const PartialSum* node) noexcept nogil:
    if node.done == ZEROS and node.polarity == 1:
        return node.term
    t.loops.add_scaled(out, node.done, node.polarity, node.term, t.width)
    return out


cdef inline void _join(
    FillingTester* t, PartialSum* node, int joint, const uint16_t* x, double most, uint16_t* out
) noexcept nogil:
    # Applies an operator and an array of at most `most` in size. Takes two arrays from `out` on.
    if joint <= MINUS:
        node.done = _numerator(t, out, node)
        node.term = _product(t, out + t.width, node.den, x)
        node.polarity = 1 if joint == PLUS else -1
        node.most_done, node.most_term = node.most_done + node.most_term, most * node.most_den
    elif joint == TIMES:
        node.term = _product(t, out, node.term, x)
        node.most_term *= most
    else:
        node.done = _product(t, out, node.done, x)
        node.den = _product(t, out + t.width, node.den, x)
        node.most_done *= most
        node.most_den *= most


cdef inline void _end_factor(FillingTester* t, PartialSum* node, int index) noexcept nogil:
    if t.batch.formula.left_to_right:  # The next operator acts on the whole sum.
        node.term = _numerator(t, _array(t, index, FOLDED), node)
        node.done, node.polarity = ZEROS, 1
        node.most_done, node.most_term = 0, node.most_done + node.most_term


cdef inline void _start_sum(PartialSum* node) noexcept nogil:
    node.done = node.term = ZEROS
    node.den, node.polarity = ONES, 1
    node.most_done, node.most_term, node.most_den = 0, 0, 1
    node.so_far = sum_range(0, 0)


cdef inline double _most(const Item* item) noexcept nogil:
    return max(item.highest, -item.lowest)


cdef inline const uint32_t* _nonzero(const FillingTester* t, const Item* item) noexcept nogil:
    # The fillings where the item's leftmost slot is not 0.
    return t.fillings.nonzero + ((item.first_slot + item.slots - 1) * t.fillings.stride + t.first) // STEP


cdef void _step(FillingTester* t, int index, const PartialSum* node) noexcept nogil:
    # Goes on with item `index`.
    cdef Item* item = &t.batch.formula.items[index]
    cdef uint32_t alive[STRETCH_WORDS]
    cdef PartialSum after
    cdef int operators = t.choices.operators[index], joint, word
    if item.kind == GROUP:
        after = node[0]
        _start_sum(&after)
        after.outer, after.group, after.certain = node, index, False
        _step(t, index + 1, &after)
    elif item.kind == GROUP_END:
        _end_group(t, index, node)
    elif item.kind == RESULT:  # After a group: test the sum plus nothing.
        _test(t, index, node, ZEROS, 1)
    elif item[1].kind == RESULT:
        _test(t, index + 1, node, t.numbers[index], operators)
    else:
        while operators and not t.stopped:
            joint = PLUS + lowest_bit(operators)
            operators &= operators - 1
            after = node[0]
            if t.choices.narrows and not may_reach(t.choices, &node.so_far, item, index, joint, &after.so_far):
                continue
            if joint == DIVIDE and item.length == 1 and item.slots:
                for word in range(t.width // STEP):
                    alive[word] = node.alive[word] & _nonzero(t, item)[word]
                after.alive = alive
            item.operator = joint
            _join(t, &after, joint, t.numbers[index], _most(item), _array(t, index, JOINED))
            _end_factor(t, &after, index)
            _step(t, index + 1, &after)


cdef void _end_group(FillingTester* t, int index, const PartialSum* inner) noexcept nogil:
    # Joining n/d is joining n, then dividing by d; or, for a divisor, multiplying by it.
    cdef const Item* group = &t.batch.formula.items[inner.group]
    cdef PartialSum after = inner.outer[0]
    _join(t, &after, group.operator, _numerator(t, _array(t, index, VALUE), inner), 0, _array(t, index, JOINED))
    if inner.den != ONES:
        _join(t, &after, TIMES if group.operator == DIVIDE else DIVIDE, inner.den, 0, _array(t, index, REJOINED))
    if group.negative:
        after.polarity = -after.polarity
    after.alive, after.certain = inner.alive, False
    _end_factor(t, &after, index)
    _step(t, index + 1, &after)


cdef inline bint _is_certain(const PartialSum* node, int joint, double last, double result) noexcept nogil:
    # An error that is 0 modulo 2^16, and less than 2^16 in size, is 0.
    cdef double rest = node.most_done + result * node.most_den
    if joint <= MINUS:
        return rest + node.most_term + last * node.most_den < 65536
    return (rest + node.most_term * last if joint == TIMES else rest * last + node.most_term) < 65536


cdef inline bint _in_range(const FillingTester* t, int index, const PartialSum* node, int kind) noexcept nogil:
    cdef const Item* item = &t.batch.formula.items[index]
    cdef SumRange after
    return not t.choices.narrows or may_reach(t.choices, &node.so_far, item, index, PLUS + kind, &after)


cdef void _test(
    FillingTester* t, int index, const PartialSum* node, const uint16_t* last, int operators
) noexcept nogil:
    # Ends the sum with `last`, by each of `operators`, and compares it with the result at `index`.
    cdef Item* result = &t.batch.formula.items[index]
    cdef Item* item = result - 1
    cdef uint32_t hits[4 * STRETCH_WORDS]
    cdef uint32_t alive[STRETCH_WORDS]
    cdef uint32_t found = 0
    cdef PartialSum after
    cdef int kind, word, words = t.width // STEP
    # Hits are rare, so past the first operator that is in range, the others are checked only if they hit.
    while operators and not _in_range(t, index - 1, node, lowest_bit(operators)):
        operators &= operators - 1
    if not spend(t.batch.watch, 1 + words // 4):
        t.stopped = True
    if not operators:
        return
    t.loops.test_last(hits, node.done, node.polarity, node.term, node.den, last, t.numbers[index], t.width)
    for word in range(4 * words):
        found |= hits[word]
    if not found:
        return
    if operators >> DIVIDE - PLUS and item.length == 1 and item.slots:
        for word in range(words):
            hits[4 * word + DIVIDE - PLUS] &= _nonzero(t, item)[word]
    while operators and not t.stopped:
        kind = lowest_bit(operators)
        operators &= operators - 1
        found = 0
        for word in range(words):
            alive[word] = hits[4 * word + kind] & node.alive[word]
            found |= alive[word]
        if not found or not _in_range(t, index - 1, node, kind):
            continue
        item.operator = PLUS + kind
        after.certain = node.certain and _is_certain(node, PLUS + kind, _most(item), _most(result))
        if index + 1 == t.batch.formula.count:
            t.stopped = not _collect(t, alive, after.certain)
            continue
        _start_sum(&after)
        after.alive = alive
        after.so_far = sum_range(<long long>t.choices.targets[index - 1].low, result.highest)
        _join(t, &after, result.operator, t.numbers[index], _most(result), _array(t, index, JOINED))
        _step(t, index + 1, &after)


cdef bint _collect(FillingTester* t, const uint32_t* alive, bint certain) noexcept nogil:
    cdef Formula* formula = t.batch.formula
    cdef const uint16_t* filling
    cdef uint8_t digits[MAX_RACK]
    cdef uint32_t bits
    cdef int word, slot
    for word in range(t.width // STEP):
        bits = alive[word]
        while bits:
            filling = t.fillings.digits + t.first + word * STEP + lowest_bit(bits)
            bits &= bits - 1
            for slot in range(formula.slots):
                digits[slot] = filling[slot * t.fillings.stride]
            t.batch.watch.credit -= 1
            if not accept(t.batch, digits, certain):
                return False
    return flush(t.batch)


cdef const uint16_t* _number(FillingTester* t, int index) noexcept nogil:
    cdef const Formula* formula = t.batch.formula
    cdef const Item* item = &formula.items[index]
    cdef const uint16_t* digits = t.fillings.digits + t.first
    cdef const uint16_t* total = ZEROS
    cdef uint16_t* out = _array(t, index, VALUE)
    cdef int slot, weight, polarity = -1 if item.negative else 1
    if item.constant:
        t.loops.add_scaled(out, total, <uint16_t>(polarity * item.constant), ONES, t.width)
        total = out
    for slot in range(item.first_slot, item.first_slot + item.slots):
        weight = <uint16_t>(polarity * POWERS[formula.power[slot]])
        if total == ZEROS and weight == 1:
            total = digits + slot * t.fillings.stride
        else:
            t.loops.add_scaled(out, total, weight, digits + slot * t.fillings.stride, t.width)
            total = out
    return total


cdef void _test_stretch(FillingTester* t) noexcept nogil:
    cdef const Formula* formula = t.batch.formula
    cdef const Item* item
    cdef uint32_t alive[STRETCH_WORDS]
    cdef PartialSum root
    cdef int index, word, words = t.width // STEP
    for word in range(words):
        alive[word] = 0xFFFFFFFFU
    alive[words - 1] >>= max(0, t.first + t.width - t.fillings.count)
    _start_sum(&root)
    root.alive, root.certain = alive, True
    for index in range(formula.count):
        item = &formula.items[index]
        if item.kind > RESULT:
            continue
        t.numbers[index] = _number(t, index)
        root.certain &= POWERS[item.length] - 1 <= item.cap
        if item.length > 1 and item.slots and formula.power[item.first_slot + item.slots - 1] == item.length - 1:
            for word in range(words):  # No leading zero.
                alive[word] &= _nonzero(t, item)[word]
    _step(t, 0, &root)


cdef void solve_all_at_once(FillingTester* t, const Fillings* fillings) noexcept nogil:
    t.fillings = fillings
    t.stopped = False
    t.first = 0
    while t.first < fillings.count and not t.stopped:
        t.width = min(<int>STRETCH, fillings.stride - t.first)
        _test_stretch(t)
        t.first += STRETCH
