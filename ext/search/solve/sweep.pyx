"""Tests each operation of a formula by itself, and joins those of a chain by intersecting sets of fillings.

`s` is the sweep.
"""
from libc.stdint cimport uint8_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memset

from calcula.ext.core.machine cimport POWERS, lowest_bit
from calcula.ext.core.tiles cimport MAX_OPERATIONS
from calcula.ext.core.watch cimport spend
from calcula.ext.search.plan.formula cimport RESULT, Item
from calcula.ext.search.query cimport ANY_OPERATOR, BEST, COUNT, NO_SCORE
from calcula.ext.search.solve.fillings cimport STEP, STRETCH, STRETCH_WORDS, uses_avx2
from calcula.ext.search.solve.harvest cimport Harvest, collect, count_pairs, site_formula
from calcula.ext.search.solve.sweep_bounds cimport DIVISION, Sizes, certain_endings, grow, operators_in_range
from calcula.ext.search.solve.sweep_loops cimport AVX2_SWEEPS, PAIR_CHOICES, PORTABLE_SWEEPS, Equation, Operand
from calcula.ext.search.write.plain_text cimport pairs_of


cdef enum:
    MAX_ITEMS = 10
    BRANCH_ARRAYS = 6
    LONG_TEST = 1 << 17  # Fillings, times four for each item.


cdef uint16_t CONSTANTS[10][STRETCH]  # A digit of the board, for every filling.
cdef uint32_t EVERY_FILLING[STRETCH_WORDS]


cdef void _fill_constants() noexcept:
    cdef int digit, filling
    for digit in range(10):
        for filling in range(STRETCH):
            CONSTANTS[digit][filling], EVERY_FILLING[filling // STEP] = digit, 0xFFFFFFFFU


_fill_constants()


cdef struct Outcome:
    # The fillings for which an operation holds, with one choice of its operators.
    uint64_t chosen
    bint certain  # It holds in the integers too.
    uint32_t hits[STRETCH_WORDS]


cdef struct Sweep:
    bint only_asks  # Whether there is any hit. The first stops the sweep.
    bint keeps_cap  # No filling takes a number over the cap.
    uint8_t operators[MAX_ITEMS]
    float most[MAX_ITEMS]

    int width  # Fillings in the stretch, rounded up to a STEP.
    Operand operands[MAX_ITEMS]
    uint16_t* arrays  # Aligned: one for each item's number, and then those of the branches.

    int operation  # The one being tested...
    int result  # ... and its last item.
    Outcome* outcomes  # Of every operation but the first.
    int outcome_count, capacity
    int ends[MAX_OPERATIONS + 1]  # The outcomes of operation n lie from ends[n + 1] to ends[n].
    Harvest out


cdef void* new_sweep(Batch* batch, uint16_t* scratch) noexcept nogil:
    if batch.query.goal == BEST or batch.query.min_score > -NO_SCORE or batch.query.max_score < NO_SCORE:
        return NULL
    if batch.query.padding and (batch.grid.rules.algebraic or batch.grid.rules.parentheses):
        return NULL
    cdef Sweep* s = <Sweep*>calloc(1, sizeof(Sweep))
    if s:
        s.out.batch, s.out.counts = batch, batch.query.goal == COUNT
        s.out.loops = (&AVX2_SWEEPS[0] if uses_avx2() else &PORTABLE_SWEEPS[0]) + batch.grid.rules.left_to_right
        s.arrays = <uint16_t*>((<uintptr_t>scratch + 63) & ~<uintptr_t>63)
    return s


cdef void free_sweep(void* state) noexcept nogil:
    if state:
        free((<Sweep*>state).outcomes)
        free(state)


cdef inline void _collect(Sweep* s, uint64_t chosen, bint certain, const uint32_t* hits, int stride) noexcept nogil:
    if s.only_asks:
        s.out.stopped = True
    else:
        collect(&s.out, chosen, certain, hits, stride)


cdef void _join_outcomes(
    Sweep* s, int operation, uint64_t chosen, bint certain, const uint32_t* hits, int stride
) noexcept nogil:
    # The operations before this one hold for `hits`. Goes on with each of its outcomes that shares a filling.
    cdef const Outcome* outcome
    cdef uint32_t both[STRETCH_WORDS]
    cdef uint32_t found
    cdef int index, word
    s.out.batch.watch.credit -= (s.ends[operation] - s.ends[operation + 1]) // 4
    for index in range(s.ends[operation + 1], s.ends[operation]):
        outcome, found = s.outcomes + index, 0
        for word in range(s.out.words):
            both[word] = hits[word * stride] & outcome.hits[word]
            found |= both[word]
        if not found or s.out.stopped:
            continue
        if operation + 1 == s.out.formula.operations:
            _collect(s, chosen | outcome.chosen, certain & outcome.certain, both, 1)
        else:
            _join_outcomes(s, operation + 1, chosen | outcome.chosen, certain & outcome.certain, both, 1)


cdef inline void _found(Sweep* s, uint64_t chosen, bint certain, const uint32_t* hits) noexcept nogil:
    cdef Outcome* outcome
    cdef int word
    if s.operation:
        outcome = s.outcomes + s.outcome_count
        outcome.chosen, outcome.certain = chosen, certain
        for word in range(s.out.words):
            outcome.hits[word] = hits[word * PAIR_CHOICES]
        s.outcome_count += 1
    elif s.out.formula.operations > 1:
        _join_outcomes(s, 1, chosen, certain, hits, PAIR_CHOICES)
    else:
        _collect(s, chosen, certain, hits, PAIR_CHOICES)


cdef inline void _end_with_one(
    Sweep* s, int index, const Equation* equation, const Sizes* sizes, const uint32_t* alive
) noexcept nogil:
    cdef uint32_t hits[PAIR_CHOICES * STRETCH_WORDS]
    cdef unsigned found = s.out.loops.test_one(hits, equation, s.operands + index, alive, s.width) & s.operators[index]
    cdef unsigned certain = certain_endings(sizes, s.most[index]) if s.keeps_cap else 0
    cdef int choice
    while found and not s.out.stopped:
        choice = lowest_bit(found)
        found &= found - 1
        _found(s, <uint64_t>1 << 4 * index + choice, certain >> choice & 1, hits + choice)


cdef void _end_with_two(
    Sweep* s, int index, const Equation* equation, const Sizes* sizes, const uint32_t* alive, uint64_t chosen
) noexcept nogil:
    cdef uint32_t hits[PAIR_CHOICES * STRETCH_WORDS]
    cdef Sizes after[4]
    cdef unsigned certain = 0, found = s.out.loops.test_two(hits, equation, s.operands + index, alive, s.width)
    cdef uint64_t pair
    cdef int choice
    found &= pairs_of(s.operators[index], s.operators[index + 1])
    s.out.stopped |= not spend(s.out.batch.watch, 1 + s.out.words // 2)
    if not found:
        return
    grow(after, sizes, s.most[index], s.out.formula.left_to_right)
    for choice in range(4):
        certain |= certain_endings(after + choice, s.most[index + 1]) << 4 * choice
    certain *= s.keeps_cap
    if s.out.counts and s.out.formula.operations == 1 and not s.only_asks:
        found &= ~(certain * count_pairs(&s.out, index, chosen, found & certain, hits))
    while found and not s.out.stopped:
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
    cdef uint16_t* out = s.arrays + (s.out.formula.count + (s.result - index - 3) * BRANCH_ARRAYS) * s.width
    cdef int operators = s.operators[index], kind, word
    cdef uint64_t choice
    s.out.loops.branch(equations, out, equation, s.operands[index].values, s.width)
    grow(after, sizes, s.most[index], s.out.formula.left_to_right)
    while operators and not s.out.stopped:
        kind = lowest_bit(operators)
        operators &= operators - 1
        choice = chosen | <uint64_t>1 << 4 * index + kind
        if kind == DIVISION:  # It comes last.
            for word in range(s.out.words):
                defined[word] = alive[word] & s.operands[index].nonzero[word]
            alive = defined
        if index + 3 == s.result:
            _end_with_two(s, index + 1, equations + kind, after + kind, alive, choice)
        else:
            _branch(s, index + 1, equations + kind, after + kind, alive, choice)


cdef inline void _test_operation(Sweep* s, int operation, const uint32_t* alive) noexcept nogil:
    cdef int result = s.out.formula.results[operation]
    cdef int start = s.out.formula.results[operation - 1] if operation else 0
    cdef const uint16_t* ones = CONSTANTS[1]
    cdef Equation equation = Equation(goal=s.operands[result].values, term=s.operands[start].values, den=ones)
    cdef Sizes sizes = Sizes(goal=s.most[result], term=s.most[start], den=1)
    s.operation, s.result = operation, result
    if result - start == 2:
        _end_with_one(s, start + 1, &equation, &sizes, alive)
    elif result - start == 3:
        _end_with_two(s, start + 1, &equation, &sizes, alive, 0)
    else:
        _branch(s, start + 1, &equation, &sizes, alive, 0)


cdef inline void _intersect(uint32_t* kept, const uint32_t* others) noexcept nogil:
    cdef int word
    for word in range(STRETCH_WORDS):  # A fixed number of words is quicker than the right one.
        kept[word] &= others[word]


cdef inline void _start_stretch(Sweep* s, uint32_t* alive) noexcept nogil:
    # Works out every number. A filling is alive unless it gives one a leading zero.
    cdef const Fillings* fillings = s.out.fillings
    cdef const Item* items = s.out.formula.items
    cdef const uint8_t* powers = s.out.formula.power
    cdef const uint16_t* digits = fillings.digits + s.out.first
    cdef const uint32_t* nonzeros = fillings.nonzero + s.out.first // STEP
    cdef Operand kinds[2]  # A digit of the board, and a slot. Indexing spares a branch that none could predict.
    cdef uint8_t long_numbers[MAX_ITEMS]
    cdef size_t stride = fillings.stride, width = min(<size_t>STRETCH, stride - s.out.first)
    cdef size_t index, slot, number, count = 0
    s.width, s.out.words, kinds[0].nonzero = width, width // STEP, &EVERY_FILLING[0]
    for index in range(<size_t>s.out.formula.count):
        slot = items[index].first_slot
        kinds[0].values = CONSTANTS[items[index].constant * (items[index].length == 1)]
        kinds[1].values, kinds[1].nonzero = digits + slot * stride, nonzeros + slot * stride // STEP
        s.operands[index].values = kinds[items[index].slots > 0].values
        s.operands[index].nonzero = kinds[items[index].slots > 0].nonzero
        long_numbers[count] = index
        count += items[index].length > 1
    memset(alive, 0xFF, STRETCH_WORDS * sizeof(uint32_t))
    for number in range(count):
        index = long_numbers[number]
        slot = items[index].first_slot * (items[index].slots > 0)
        s.operands[index].values, s.operands[index].nonzero = s.arrays + index * width, &EVERY_FILLING[0]
        s.out.loops.spell(
            s.arrays + index * width, items[index].constant, digits + slot * stride, stride, powers + slot,
            items[index].slots, width,
        )
        slot += items[index].slots - (items[index].slots > 0)
        kinds[1].nonzero = nonzeros + slot * stride // STEP
        _intersect(alive, kinds[(items[index].slots > 0) & (powers[slot] == items[index].length - 1)].nonzero)
    alive[s.out.words - 1] &= 0xFFFFFFFFU >> max(0, s.out.first + s.width - fillings.count)


cdef inline void _test_stretch(Sweep* s) noexcept nogil:
    # An operation's outcomes do not depend on the others' operators, so each is tested once, from the last back.
    # It need only try the fillings that some outcome of the next one has.
    cdef uint32_t alive[STRETCH_WORDS]
    cdef int operation, index, word
    _start_stretch(s, alive)
    s.outcome_count = s.ends[s.out.formula.operations] = 0
    for operation in range(s.out.formula.operations - 1, -1, -1):
        _test_operation(s, operation, alive)
        s.ends[operation] = s.outcome_count
        if not operation or s.ends[operation] == s.ends[operation + 1]:
            return
        for word in range(STRETCH_WORDS):
            alive[word] = 0
        for index in range(s.ends[operation + 1], s.ends[operation]):
            for word in range(s.out.words):
                alive[word] |= s.outcomes[index].hits[word]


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
            s.operators[start + 1] &= operators_in_range(item, item + 1, item + 2)
            if not s.operators[start + 1]:
                return False
        start = formula.results[index]
    return True


cdef bint _make_room_for_outcomes(Sweep* s) noexcept nogil:
    cdef int operation, most = 0
    for operation in range(1, s.out.formula.operations):
        most += 1 << 2 * (s.out.formula.results[operation] - s.out.formula.results[operation - 1] - 1)
    if most <= s.capacity:
        return True
    cdef void* moved = realloc(s.outcomes, most * sizeof(Outcome))
    if moved:
        s.outcomes, s.capacity = <Outcome*>moved, most
    return moved != NULL


cdef bint _run(Sweep* s, Formula* formula, const Fillings* fillings, bint only_asks) noexcept nogil:
    cdef int index
    s.out.formula, s.out.fillings, s.only_asks = formula, fillings, only_asks
    s.out.is_sited = s.out.stopped = False
    if not _describe(s, formula):
        return True
    if formula.operations > 1 and not _make_room_for_outcomes(s):
        return False
    s.out.batch.formula, s.out.batch.count = formula, 0
    # Most formulas have no solution. A short test is cheaper than finding the sites; a long one, they may shorten.
    if <uint64_t>fillings.count << 2 * formula.count > LONG_TEST and not only_asks:
        site_formula(&s.out)
        for index in range(formula.count):
            s.operators[index] &= s.out.batch.plain_writer.allowed >> 4 * index
    s.out.first = 0
    while s.out.first < fillings.count and not s.out.stopped and spend(s.out.batch.watch, 2):
        _test_stretch(s)
        s.out.first += STRETCH
    return True


cdef bint sweep(void* state, Formula* formula, const Fillings* fillings) noexcept nogil:
    return _run(<Sweep*>state, formula, fillings, False)


cdef bint sweep_finds_any(void* state, Formula* right_part, const Fillings* fillings) noexcept nogil:
    return not _run(<Sweep*>state, right_part, fillings, True) or (<Sweep*>state).out.stopped
