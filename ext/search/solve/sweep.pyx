"""Tests each operation of a formula by itself, and joins those of a chain by intersecting sets of fillings.

`s` is the sweep. A choice of operators is a set as in plain_text.pxd, with one operator for each item.
"""
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free, realloc

from calcula.ext.core.machine cimport POWERS, lowest_bit
from calcula.ext.core.tiles cimport MAX_OPERATIONS, MAX_RACK, PLUS
from calcula.ext.core.watch cimport spend
from calcula.ext.search.plan.formula cimport RESULT, Item
from calcula.ext.search.query cimport ANY_OPERATOR, BEST, COUNT, NO_SCORE
from calcula.ext.search.solve.fillings cimport STEP, STRETCH, STRETCH_WORDS, uses_avx2
from calcula.ext.search.solve.solutions cimport accept, flush, holds
from calcula.ext.search.solve.sweep_loops cimport (
    AVX2_SWEEPS, PAIR_CHOICES, PORTABLE_SWEEPS, Equation, Operand, SweepLoops,
)
from calcula.ext.search.write.plain_rows cimport RowWriter, start_rows, write_rows
from calcula.ext.search.write.plain_text cimport PlainWriter, count_sites, find_sites, fitting_pairs, pairs_of


cdef enum:
    MAX_ITEMS = 10
    BRANCH_ARRAYS = 6
    LONG_TEST = 1 << 17  # Fillings, times four for each item.
    DIVISION = 3  # Its place in a set of operators.


cdef uint16_t CONSTANTS[10][STRETCH]  # A digit of the board, for every filling.
cdef uint32_t EVERY_FILLING[STRETCH_WORDS]


cdef void _fill_constants() noexcept:
    cdef int digit, filling
    for digit in range(10):
        for filling in range(STRETCH):
            CONSTANTS[digit][filling], EVERY_FILLING[filling // STEP] = digit, 0xFFFFFFFFU


_fill_constants()


cdef struct Sizes:
    # Bounds on the size of an equation's three parts, in the integers.
    float goal, term, den


cdef struct Outcome:
    # The fillings for which an operation holds, with one choice of its operators.
    uint64_t chosen
    bint certain  # It holds in the integers too.
    uint32_t hits[STRETCH_WORDS]


cdef struct Sweep:
    Batch* batch
    const SweepLoops* loops
    bint counts
    RowWriter rows

    Formula* formula
    const Fillings* fillings
    bint only_asks  # Whether there is any hit. The first stops the sweep.
    bint is_sited  # Its sites have been found.
    bint keeps_cap  # No filling takes a number over the cap.
    bint stopped
    uint8_t operators[MAX_ITEMS]
    float most[MAX_ITEMS]

    int first  # The first filling of this stretch.
    int width  # Fillings in this stretch, rounded up to a STEP...
    int words  # ... and in words.
    Operand operands[MAX_ITEMS]
    uint16_t* arrays  # Aligned: one for each item's number, and then those of the branches.

    int operation  # The one being tested...
    int result  # ... and its last item.
    int outcome_count
    int ends[MAX_OPERATIONS + 1]  # The outcomes of operation n lie from ends[n + 1] to ends[n].
    Outcome* outcomes  # Of every operation but the first.
    int capacity


cdef void* new_sweep(Batch* batch, uint16_t* scratch) noexcept nogil:
    if batch.query.goal == BEST or batch.query.min_score > -NO_SCORE or batch.query.max_score < NO_SCORE:
        return NULL
    if batch.query.padding and (batch.grid.rules.algebraic or batch.grid.rules.parentheses):
        return NULL
    cdef Sweep* s = <Sweep*>calloc(1, sizeof(Sweep))
    if s:
        s.batch, s.counts = batch, batch.query.goal == COUNT
        s.loops = (&AVX2_SWEEPS[0] if uses_avx2() else &PORTABLE_SWEEPS[0]) + batch.grid.rules.left_to_right
        s.arrays = <uint16_t*>((<uintptr_t>scratch + 63) & ~<uintptr_t>63)
    return s


cdef void free_sweep(void* state) noexcept nogil:
    if state:
        free((<Sweep*>state).outcomes)
        free(state)


cdef inline void _read_digits(const Sweep* s, int filling, uint8_t* digits) noexcept nogil:
    cdef int slot
    for slot in range(s.formula.slots):
        digits[slot] = s.fillings.digits[slot * s.fillings.stride + filling]


cdef inline void _set_operators(Formula* formula, uint64_t chosen) noexcept nogil:
    cdef int index
    for index in range(1, formula.count - 1):
        formula.items[index].operator = PLUS + lowest_bit(chosen >> 4 * index & ANY_OPERATOR or 1)


cdef void _confirm(Sweep* s, uint64_t chosen, const uint32_t* hits, int stride, uint32_t* solutions) noexcept nogil:
    # Keeps the hits that are solutions in the integers.
    cdef uint8_t digits[MAX_RACK]
    cdef uint32_t bits
    cdef int word
    _set_operators(s.formula, chosen)
    for word in range(s.words):
        solutions[word] = bits = hits[word * stride]
        while bits:
            _read_digits(s, s.first + word * STEP + lowest_bit(bits), digits)
            if not holds(s.formula, digits):
                solutions[word] ^= bits & -bits
            s.batch.watch.credit -= 1
            bits &= bits - 1


cdef void _hand_over_singly(Sweep* s, uint64_t chosen, const uint32_t* hits, int stride) noexcept nogil:
    cdef uint8_t digits[MAX_RACK]
    cdef uint32_t bits
    cdef int word
    _set_operators(s.formula, chosen)
    for word in range(s.words):
        bits = hits[word * stride]
        while bits and not s.stopped:
            _read_digits(s, s.first + word * STEP + lowest_bit(bits), digits)
            s.stopped = not accept(s.batch, digits, True)
            bits &= bits - 1
    s.stopped = s.stopped or not flush(s.batch)


cdef inline void _find_sites(Sweep* s) noexcept nogil:
    s.is_sited, s.stopped = True, not find_sites(&s.batch.plain_writer, s.formula)
    if not s.counts:
        start_rows(&s.rows, &s.batch.plain_writer, s.formula, s.fillings)


cdef inline void _collect(Sweep* s, uint64_t chosen, bint certain, const uint32_t* hits, int stride) noexcept nogil:
    # The whole line holds for these fillings, whose words lie `stride` apart.
    cdef uint32_t solutions[STRETCH_WORDS]
    if s.only_asks:
        s.stopped = True
        return
    if not s.is_sited:
        _find_sites(s)
    cdef int sites = count_sites(&s.batch.plain_writer, chosen)
    if not sites:
        return
    if not certain:
        _confirm(s, chosen, hits, stride, solutions)
        hits, stride = solutions, 1
    if sites > 0 and s.counts:
        s.batch.keeper.seen += sites * s.loops.count_hits(hits, stride, s.words)
    elif sites < 0 or not write_rows(&s.rows, chosen, sites, s.first, hits, stride, s.words, s.batch.keeper):
        _hand_over_singly(s, chosen, hits, stride)


cdef void _join_outcomes(
    Sweep* s, int operation, uint64_t chosen, bint certain, const uint32_t* hits, int stride
) noexcept nogil:
    # The operations before this one hold for `hits`. Goes on with each of its outcomes that shares a filling.
    cdef const Outcome* outcome
    cdef uint32_t both[STRETCH_WORDS]
    cdef uint32_t found
    cdef int index, word
    s.batch.watch.credit -= (s.ends[operation] - s.ends[operation + 1]) // 4
    for index in range(s.ends[operation + 1], s.ends[operation]):
        outcome, found = s.outcomes + index, 0
        for word in range(s.words):
            both[word] = hits[word * stride] & outcome.hits[word]
            found |= both[word]
        if not found or s.stopped:
            continue
        if operation + 1 == s.formula.operations:
            _collect(s, chosen | outcome.chosen, certain & outcome.certain, both, 1)
        else:
            _join_outcomes(s, operation + 1, chosen | outcome.chosen, certain & outcome.certain, both, 1)


cdef inline void _found(Sweep* s, uint64_t chosen, bint certain, const uint32_t* hits) noexcept nogil:
    cdef Outcome* outcome
    cdef int word
    if s.operation:
        outcome = s.outcomes + s.outcome_count
        outcome.chosen, outcome.certain = chosen, certain
        for word in range(s.words):
            outcome.hits[word] = hits[word * PAIR_CHOICES]
        s.outcome_count += 1
    elif s.formula.operations > 1:
        _join_outcomes(s, 1, chosen, certain, hits, PAIR_CHOICES)
    else:
        _collect(s, chosen, certain, hits, PAIR_CHOICES)


cdef inline void _grow(const Sweep* s, Sizes* after, const Sizes* before, float most) noexcept nogil:
    # The sizes after a number of at most `most` is joined by each of the four operators.
    if s.formula.left_to_right:
        after[0] = Sizes(goal=before.goal, term=before.term + most * before.den, den=before.den)
    else:
        after[0] = Sizes(goal=before.goal + before.term, term=most * before.den, den=before.den)
    after[1] = after[0]
    after[2] = Sizes(goal=before.goal, term=before.term * most, den=before.den)
    after[3] = Sizes(goal=before.goal * most, term=before.term, den=before.den * most)


cdef inline unsigned _certain_endings(const Sizes* sizes, float last) noexcept nogil:
    # An error that is 0 modulo 2^16, and less than 2^16 in size, is 0. Rounding only starts at 2^24.
    cdef unsigned adds = sizes.goal + sizes.term + last * sizes.den < 65536
    cdef unsigned multiplies = sizes.goal + sizes.term * last < 65536
    cdef unsigned divides = sizes.goal * last + sizes.term < 65536
    return adds * 0b0011 | multiplies << 2 | divides << DIVISION


cdef inline void _end_with_one(
    Sweep* s, int index, const Equation* equation, const Sizes* sizes, const uint32_t* alive
) noexcept nogil:
    cdef uint32_t hits[PAIR_CHOICES * STRETCH_WORDS]
    cdef unsigned found = s.loops.test_one(hits, equation, s.operands + index, alive, s.width) & s.operators[index]
    cdef unsigned certain = _certain_endings(sizes, s.most[index]) if s.keeps_cap else 0
    cdef int choice
    while found and not s.stopped:
        choice = lowest_bit(found)
        found &= found - 1
        _found(s, <uint64_t>1 << 4 * index + choice, certain >> choice & 1, hits + choice)


cdef inline bint _count_pairs(
    Sweep* s, int index, uint64_t chosen, unsigned choices, const uint32_t* hits
) noexcept nogil:
    # Counts the moves of many choices of the last two operators at once. False if a site is choosy.
    cdef const PlainWriter* writer = &s.batch.plain_writer
    cdef unsigned fitting, counted = 0
    cdef int site, count = 0
    if not s.is_sited:
        _find_sites(s)
    if writer.choosy:
        return False
    for site in range(writer.count):
        fitting = choices & fitting_pairs(writer, writer.sites + site, chosen, index)
        if fitting != counted:
            counted, count = fitting, s.loops.count_choices(hits, fitting, s.words)
        s.batch.keeper.seen += count
    return True


cdef void _end_with_two(
    Sweep* s, int index, const Equation* equation, const Sizes* sizes, const uint32_t* alive, uint64_t chosen
) noexcept nogil:
    cdef uint32_t hits[PAIR_CHOICES * STRETCH_WORDS]
    cdef Sizes after[4]
    cdef unsigned certain = 0, found = s.loops.test_two(hits, equation, s.operands + index, alive, s.width)
    cdef uint64_t pair
    cdef int choice
    found &= pairs_of(s.operators[index], s.operators[index + 1])
    s.stopped |= not spend(s.batch.watch, 1 + s.words // 2)
    if not found:
        return
    _grow(s, after, sizes, s.most[index])
    for choice in range(4):
        certain |= _certain_endings(after + choice, s.most[index + 1]) << 4 * choice
    certain *= s.keeps_cap
    if s.counts and s.formula.operations == 1 and not s.only_asks and _count_pairs(s, index, chosen, found & certain, hits):
        found &= ~certain
    while found and not s.stopped:
        choice = lowest_bit(found)
        found &= found - 1
        pair = 1 << (choice >> 2) | 16 << (choice & 3)
        _found(s, chosen | pair << 4 * index, certain >> choice & 1, hits + choice)


cdef void _branch(
    Sweep* s, int index, const Equation* equation, const Sizes* sizes, const uint32_t* alive, uint64_t chosen
) noexcept nogil:
    # Goes on with each operator of item `index`, which two numbers or more follow in its sum.
    cdef Equation equations[4]
    cdef Sizes after[4]
    cdef uint32_t defined[STRETCH_WORDS]
    cdef uint16_t* out = s.arrays + (s.formula.count + (s.result - index - 3) * BRANCH_ARRAYS) * s.width
    cdef int operators = s.operators[index], kind, word
    cdef uint64_t choice
    s.loops.branch(equations, out, equation, s.operands[index].values, s.width)
    _grow(s, after, sizes, s.most[index])
    while operators and not s.stopped:
        kind = lowest_bit(operators)
        operators &= operators - 1
        choice = chosen | <uint64_t>1 << 4 * index + kind
        if kind == DIVISION:  # It comes last.
            for word in range(s.words):
                defined[word] = alive[word] & s.operands[index].nonzero[word]
            alive = defined
        if index + 3 == s.result:
            _end_with_two(s, index + 1, equations + kind, after + kind, alive, choice)
        else:
            _branch(s, index + 1, equations + kind, after + kind, alive, choice)


cdef inline void _test_operation(Sweep* s, int operation, const uint32_t* alive) noexcept nogil:
    cdef int start = s.formula.results[operation - 1] if operation else 0, result = s.formula.results[operation]
    cdef Equation equation = Equation(goal=s.operands[result].values, term=s.operands[start].values, den=&CONSTANTS[1][0])
    cdef Sizes sizes = Sizes(goal=s.most[result], term=s.most[start], den=1)
    s.operation, s.result = operation, result
    if result - start == 2:
        _end_with_one(s, start + 1, &equation, &sizes, alive)
    elif result - start == 3:
        _end_with_two(s, start + 1, &equation, &sizes, alive, 0)
    else:
        _branch(s, start + 1, &equation, &sizes, alive, 0)


cdef inline void _start_stretch(Sweep* s, uint32_t* alive) noexcept nogil:
    # Works out every number. A filling is alive unless it gives one a leading zero.
    cdef const Fillings* fillings = s.fillings
    cdef const Formula* formula = s.formula
    cdef const Item* item
    cdef const uint16_t* digits
    cdef const uint32_t* nonzero
    cdef uint32_t kept[STRETCH_WORDS]
    cdef int index, word, last, width = min(<int>STRETCH, fillings.stride - s.first)
    cdef bint leads
    s.width, s.words = width, width // STEP
    for word in range(STRETCH_WORDS):
        kept[word] = 0xFFFFFFFFU
    for index in range(formula.count):
        item = &formula.items[index]
        digits = fillings.digits + (item.first_slot if item.slots else 0) * fillings.stride + s.first
        last = max(0, item.first_slot + item.slots - 1)
        leads = (item.slots > 0) & (formula.power[last] == item.length - 1)
        nonzero = EVERY_FILLING
        if leads:
            nonzero = fillings.nonzero + (last * fillings.stride + s.first) // STEP
        if item.length == 1:
            if not leads:
                digits = CONSTANTS[item.constant]
            s.operands[index] = Operand(values=digits, nonzero=nonzero)
            continue
        s.operands[index] = Operand(values=s.arrays + index * width, nonzero=nonzero)
        s.loops.spell(
            s.arrays + index * width, item.constant, digits, fillings.stride, formula.power + item.first_slot,
            item.slots, width,
        )
        for word in range(STRETCH_WORDS):
            kept[word] &= nonzero[word]
    for word in range(STRETCH_WORDS):
        alive[word] = kept[word]
    alive[s.words - 1] &= 0xFFFFFFFFU >> max(0, s.first + width - fillings.count)


cdef inline void _test_stretch(Sweep* s) noexcept nogil:
    # An operation's outcomes do not depend on the others' operators, so each is tested once, from the last back.
    # It need only try the fillings that some outcome of the next one has.
    cdef uint32_t alive[STRETCH_WORDS]
    cdef int operation, index, word
    _start_stretch(s, alive)
    s.outcome_count = s.ends[s.formula.operations] = 0
    for operation in range(s.formula.operations - 1, -1, -1):
        _test_operation(s, operation, alive)
        s.ends[operation] = s.outcome_count
        if s.ends[operation] == s.ends[operation + 1]:
            return
        for word in range(STRETCH_WORDS):
            alive[word] = 0
        for index in range(s.ends[operation + 1], s.ends[operation]):
            for word in range(s.words):
                alive[word] |= s.outcomes[index].hits[word]


cdef inline unsigned _operators_in_range(const Item* a, const Item* b, const Item* result) noexcept nogil:
    # The operators with which two numbers could make the result, going by the least and the most that each can be.
    # A number here has at most 16 digits and the other two then have one, so rounding decides no comparison.
    cdef double low = result.lowest, high = result.highest
    cdef double a_low = a.lowest, a_high = a.highest, b_low = b.lowest, b_high = b.highest
    cdef unsigned adds = (a_low + b_low <= high) & (a_high + b_high >= low)
    cdef unsigned subtracts = (a_low <= high + b_high) & (a_high >= low + b_low)
    cdef unsigned multiplies = (a_low * b_low <= high) & (a_high * b_high >= low)
    cdef unsigned divides = (a_low <= high * b_high) & (a_high >= low * max(b_low, 1.0))
    return adds | subtracts << 1 | multiplies << 2 | divides << DIVISION


cdef inline bint _describe(Sweep* s, Formula* formula) noexcept nogil:
    # False if some operation of two numbers is left with no operator.
    cdef const Item* item
    cdef int index, operations = 0, start = 0
    cdef bint keeps_cap = True
    for index in range(formula.count):
        item = &formula.items[index]
        s.operators[index] = item.operators & ANY_OPERATOR >> (not item.highest)  # No ":" before a 0.
        s.most[index] = item.highest
        keeps_cap &= POWERS[item.length] - 1 <= item.cap
        formula.results[operations] = index
        operations += (item.kind == RESULT) & (index > 0)
    formula.operations, s.keeps_cap = operations, keeps_cap
    for index in range(operations):
        if formula.results[index] == start + 2:
            item = &formula.items[start]
            s.operators[start + 1] &= _operators_in_range(item, item + 1, item + 2)
            if not s.operators[start + 1]:
                return False
        start = formula.results[index]
    return True


cdef bint _make_room_for_outcomes(Sweep* s) noexcept nogil:
    cdef int operation, most = 0
    for operation in range(1, s.formula.operations):
        most += 1 << 2 * (s.formula.results[operation] - s.formula.results[operation - 1] - 1)
    if most <= s.capacity:
        return True
    cdef void* moved = realloc(s.outcomes, most * sizeof(Outcome))
    if moved:
        s.outcomes, s.capacity = <Outcome*>moved, most
    return moved != NULL


cdef bint _run(Sweep* s, Formula* formula, const Fillings* fillings, bint only_asks) noexcept nogil:
    cdef int index
    s.formula, s.fillings, s.only_asks, s.is_sited, s.stopped = formula, fillings, only_asks, False, False
    if not _describe(s, formula):
        return True
    if formula.operations > 1 and not _make_room_for_outcomes(s):
        return False
    s.batch.formula, s.batch.count = formula, 0
    # Most formulas have no solution. A short test is cheaper than finding the sites; a long one, they may shorten.
    if <uint64_t>fillings.count << 2 * formula.count > LONG_TEST and not only_asks:
        _find_sites(s)
        for index in range(formula.count):
            s.operators[index] &= s.batch.plain_writer.allowed >> 4 * index
    s.first = 0
    while s.first < fillings.count and not s.stopped and spend(s.batch.watch, 2):
        _test_stretch(s)
        s.first += STRETCH
    return True


cdef bint sweep(void* state, Formula* formula, const Fillings* fillings) noexcept nogil:
    return _run(<Sweep*>state, formula, fillings, False)


cdef bint sweep_finds_any(void* state, Formula* right_part, const Fillings* fillings) noexcept nogil:
    return not _run(<Sweep*>state, right_part, fillings, True) or (<Sweep*>state).stopped
