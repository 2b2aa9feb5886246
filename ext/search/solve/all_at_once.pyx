"""Walks the tree of operators with a column of rows at each node."""
from libc.stdint cimport uint8_t, uint32_t, uintptr_t

from calcula.ext.search.solve.solutions cimport accept, flush
from calcula.ext.search.solve.operators cimport Worth, may_reach, worth_of
from calcula.ext.search.plan.formula cimport GROUP, GROUP_END, RESULT, Formula, Item
from calcula.ext.core.machine cimport POWERS, count_bits, lowest_bit
from calcula.ext.search.write.plain_text cimport count_places
from calcula.ext.core.tiles cimport DIVIDE, MAX_RACK, MINUS, PLUS, TIMES
from calcula.ext.core.watch cimport spend


cdef uint16_t ZEROS[STRETCH]
cdef uint16_t ONES[STRETCH]
for _row in range(STRETCH):
    ONES[_row] = 1


cdef struct Node:
    const uint16_t* done
    const uint16_t* term
    const uint16_t* den
    int sign
    const uint32_t* alive  # The rows not yet ruled out.
    bint certain  # They are true in the integers too, as far as they have been tested...
    double most_done, most_term, most_den  # ... which these bounds on the columns decide.
    Worth worth
    const Node* outer  # Before the "(" of this group...
    int group  # ... which is this item.


cdef inline uint16_t* _column(Sifter* s, int index, int number) noexcept nogil:
    # Packed by the width in use, since a fixed stride would crowd a few cache sets; aligned for vectors.
    return <uint16_t*>((<uintptr_t>s.scratch + 63) & ~<uintptr_t>63) + (index * COLUMNS + number) * s.width


cdef inline const uint16_t* _product(Sifter* s, uint16_t* out, const uint16_t* a, const uint16_t* b) noexcept nogil:
    if a == ZEROS:
        return a
    if a == ONES:
        return b
    s.lanes.multiply(out, a, b, s.width)
    return out


cdef inline const uint16_t* _numerator(Sifter* s, uint16_t* out, const Node* node) noexcept nogil:
    if node.done == ZEROS and node.sign == 1:
        return node.term
    s.lanes.add_scaled(out, node.done, node.sign, node.term, s.width)
    return out


cdef inline void _join(Sifter* s, Node* node, int joint, const uint16_t* x, double most, uint16_t* out) noexcept nogil:
    # Applies an operator and a column of at most `most` in size. Takes two columns from `out` on.
    if joint <= MINUS:
        node.done = _numerator(s, out, node)
        node.term = _product(s, out + s.width, node.den, x)
        node.sign = 1 if joint == PLUS else -1
        node.most_done, node.most_term = node.most_done + node.most_term, most * node.most_den
    elif joint == TIMES:
        node.term = _product(s, out, node.term, x)
        node.most_term *= most
    else:
        node.done = _product(s, out, node.done, x)
        node.den = _product(s, out + s.width, node.den, x)
        node.most_done *= most
        node.most_den *= most


cdef inline void _end_factor(Sifter* s, Node* node, int index) noexcept nogil:
    if s.batch.formula.left_to_right:  # The next operator acts on the whole sum.
        node.term = _numerator(s, _column(s, index, 5), node)
        node.done, node.sign = ZEROS, 1
        node.most_done, node.most_term = 0, node.most_done + node.most_term


cdef inline void _start_sum(Node* node) noexcept nogil:
    node.done = node.term = ZEROS
    node.den, node.sign = ONES, 1
    node.most_done, node.most_term, node.most_den = 0, 0, 1
    node.worth = worth_of(0, 0)


cdef inline double _most(const Item* item) noexcept nogil:
    return max(item.highest, -item.lowest)


cdef inline const uint32_t* _nonzero(const Sifter* s, const Item* item) noexcept nogil:
    # The rows where the item's leftmost slot is not 0.
    return s.rows.nonzero + ((item.first_slot + item.slots - 1) * s.rows.stride + s.first) // STEP


cdef void _step(Sifter* s, int index, const Node* node) noexcept nogil:
    # Goes on with item `index`.
    cdef Item* item = &s.batch.formula.items[index]
    cdef uint32_t alive[STRETCH_WORDS]
    cdef Node after
    cdef int operators = s.choices.operators[index], joint, word
    if item.kind == GROUP:
        after = node[0]
        _start_sum(&after)
        after.outer, after.group, after.certain = node, index, False
        _step(s, index + 1, &after)
    elif item.kind == GROUP_END:
        _end_group(s, index, node)
    elif item.kind == RESULT:  # After a group: test the sum plus nothing.
        _test(s, index, node, ZEROS, 1)
    elif item[1].kind == RESULT:
        _test(s, index + 1, node, s.numbers[index], operators)
    else:
        while operators and not s.stopped:
            joint = PLUS + lowest_bit(operators)
            operators &= operators - 1
            after = node[0]
            if s.choices.narrows and not may_reach(s.choices, &node.worth, item, index, joint, &after.worth):
                continue
            if joint == DIVIDE and item.length == 1 and item.slots:
                for word in range(s.width // STEP):
                    alive[word] = node.alive[word] & _nonzero(s, item)[word]
                after.alive = alive
            item.operator = joint
            _join(s, &after, joint, s.numbers[index], _most(item), _column(s, index, 1))
            _end_factor(s, &after, index)
            _step(s, index + 1, &after)


cdef void _end_group(Sifter* s, int index, const Node* inner) noexcept nogil:
    # Joining n/d is joining n, then dividing by d; or, for a divisor, multiplying by it.
    cdef const Item* group = &s.batch.formula.items[inner.group]
    cdef Node after = inner.outer[0]
    _join(s, &after, group.operator, _numerator(s, _column(s, index, 0), inner), 0, _column(s, index, 1))
    if inner.den != ONES:
        _join(s, &after, TIMES if group.operator == DIVIDE else DIVIDE, inner.den, 0, _column(s, index, 3))
    if group.negative:
        after.sign = -after.sign
    after.alive, after.certain = inner.alive, False
    _end_factor(s, &after, index)
    _step(s, index + 1, &after)


cdef inline bint _is_certain(const Node* node, int joint, double last, double result) noexcept nogil:
    # An error that is 0 modulo 2^16, and less than 2^16 in size, is 0.
    cdef double rest = node.most_done + result * node.most_den
    if joint <= MINUS:
        return rest + node.most_term + last * node.most_den < 65536
    return (rest + node.most_term * last if joint == TIMES else rest * last + node.most_term) < 65536


cdef inline bint _in_range(const Sifter* s, int index, const Node* node, int kind) noexcept nogil:
    cdef const Item* item = &s.batch.formula.items[index]
    cdef Worth after
    return not s.choices.narrows or may_reach(s.choices, &node.worth, item, index, PLUS + kind, &after)


cdef void _test(Sifter* s, int index, const Node* node, const uint16_t* last, int operators) noexcept nogil:
    # Ends the sum with `last`, by each of `operators`, and compares it with the result at `index`.
    cdef Item* result = &s.batch.formula.items[index]
    cdef Item* item = result - 1
    cdef uint32_t hits[4 * STRETCH_WORDS]
    cdef uint32_t alive[STRETCH_WORDS]
    cdef uint32_t found = 0
    cdef Node after
    cdef int kind, word, words = s.width // STEP
    # Hits are rare, so past the first operator that is in range, the others are checked only if they hit.
    while operators and not _in_range(s, index - 1, node, lowest_bit(operators)):
        operators &= operators - 1
    if not spend(s.batch.watch, 1 + words // 4):
        s.stopped = True
    if not operators:
        return
    s.lanes.test_last(hits, node.done, node.sign, node.term, node.den, last, s.numbers[index], s.width)
    for word in range(4 * words):
        found |= hits[word]
    if not found:
        return
    if operators >> DIVIDE - PLUS and item.length == 1 and item.slots:
        for word in range(words):
            hits[4 * word + DIVIDE - PLUS] &= _nonzero(s, item)[word]
    while operators and not s.stopped:
        kind = lowest_bit(operators)
        operators &= operators - 1
        found = 0
        for word in range(words):
            alive[word] = hits[4 * word + kind] & node.alive[word]
            found |= alive[word]
        if not found or not _in_range(s, index - 1, node, kind):
            continue
        item.operator = PLUS + kind
        after.certain = node.certain and _is_certain(node, PLUS + kind, _most(item), _most(result))
        if index + 1 == s.batch.formula.count:
            s.stopped = not _collect(s, alive, after.certain)
            continue
        _start_sum(&after)
        after.alive = alive
        after.worth = worth_of(<long long>s.choices.targets[index - 1].low, result.highest)
        _join(s, &after, result.operator, s.numbers[index], _most(result), _column(s, index, 1))
        _step(s, index + 1, &after)


cdef bint _collect(Sifter* s, const uint32_t* alive, bint certain) noexcept nogil:
    cdef Formula* formula = s.batch.formula
    cdef const uint16_t* row
    cdef uint8_t digits[MAX_RACK]
    cdef uint32_t bits
    cdef int word, slot, places = count_places(&s.batch.stamps, formula) if s.only_counts and certain else -1
    for word in range(s.width // STEP):
        bits = alive[word]
        if places >= 0:
            s.batch.keeper.seen += places * count_bits(bits)
            continue
        while bits:
            row = s.rows.digits + s.first + word * STEP + lowest_bit(bits)
            bits &= bits - 1
            for slot in range(formula.slots):
                digits[slot] = row[slot * s.rows.stride]
            s.batch.watch.credit -= 1
            if not accept(s.batch, digits, certain):
                return False
    return places >= 0 or flush(s.batch)


cdef const uint16_t* _number(Sifter* s, int index) noexcept nogil:
    cdef const Formula* formula = s.batch.formula
    cdef const Item* item = &formula.items[index]
    cdef const uint16_t* digits = s.rows.digits + s.first
    cdef const uint16_t* total = ZEROS
    cdef uint16_t* out = _column(s, index, 0)
    cdef int slot, weight, sign = -1 if item.negative else 1
    if item.constant:
        s.lanes.add_scaled(out, total, <uint16_t>(sign * item.constant), ONES, s.width)
        total = out
    for slot in range(item.first_slot, item.first_slot + item.slots):
        weight = <uint16_t>(sign * POWERS[formula.power[slot]])
        if total == ZEROS and weight == 1:
            total = digits + slot * s.rows.stride
        else:
            s.lanes.add_scaled(out, total, weight, digits + slot * s.rows.stride, s.width)
            total = out
    return total


cdef void _sift_stretch(Sifter* s) noexcept nogil:
    cdef const Formula* formula = s.batch.formula
    cdef const Item* item
    cdef uint32_t alive[STRETCH_WORDS]
    cdef Node root
    cdef int index, word, words = s.width // STEP
    for word in range(words):
        alive[word] = 0xFFFFFFFFU
    alive[words - 1] >>= max(0, s.first + s.width - s.rows.count)
    _start_sum(&root)
    root.alive, root.certain = alive, True
    for index in range(formula.count):
        item = &formula.items[index]
        if item.kind > RESULT:
            continue
        s.numbers[index] = _number(s, index)
        root.certain &= POWERS[item.length] - 1 <= s.batch.grid.rules.cap
        if item.length > 1 and item.slots and formula.power[item.first_slot + item.slots - 1] == item.length - 1:
            for word in range(words):  # No leading zero.
                alive[word] &= _nonzero(s, item)[word]
    _step(s, 0, &root)


cdef void sift(Sifter* s, const Rows* rows) noexcept nogil:
    s.rows = rows
    s.stopped = False
    s.first = 0
    while s.first < rows.count and not s.stopped:
        s.width = min(<int>STRETCH, rows.stride - s.first)
        _sift_stretch(s)
        s.first += STRETCH
