"""Two ways to the same solutions: sift every row, or walk the sums and read off the results."""
from libc.math cimport fabs
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, llabs

from calcula.ext.exact cimport Fraction, equals
from calcula.ext.formula cimport RESULT, Item, evaluate, number_of
from calcula.ext.machine cimport POWERS, load
from calcula.ext.query cimport BEST, BY_LEAVE, BY_SCORE, COUNT, TIE_BITS, rank_of
from calcula.ext.sieve cimport BLOCK, MAX_ROWS, count_rows, make_rows, read_row, sift
from calcula.ext.spell cimport spell
from calcula.ext.watch cimport spend


cdef enum:
    STRETCH = 16 * BLOCK  # Rows sifted between two looks at the watch.


cdef struct Pair:
    # A numerator and a denominator. Unsigned, since a slope may wrap; the values at real digits do not.
    uint64_t num
    uint64_t den


cdef void start_solver(Solver* solver) noexcept nogil:
    # A joker can stand for the digit it was swapped for, so making every swap loses no move.
    cdef int digit, swaps, slots
    solver.rack = solver.grid.rack
    if solver.query.swaps:
        for digit in range(10):
            swaps = min(solver.rack.digits[digit], solver.grid.board_jokers[digit])
            solver.rack.digits[digit] -= swaps
            solver.rack.jokers += swaps
    count_rows(&solver.rack, solver.query.max_digits, solver.rows)
    for slots in range(MAX_RACK + 1):
        solver.tables[slots] = NULL
        solver.forgone[slots] = 0


cdef void release_solver(Solver* solver) noexcept nogil:
    cdef int slots
    for slots in range(MAX_RACK + 1):
        free(solver.tables[slots])
        solver.tables[slots] = NULL


cdef void _flush(Solver* solver) noexcept nogil:
    if solver.solved and not spell(solver.speller, solver.formula, solver.solutions, solver.solved):
        solver.hopeless = True
    solver.solved = 0


cdef void _pay(const Solver* solver, Solution* solution) noexcept nogil:
    # Real digits go first, and a swap is made only for a joker that the rack lacks, with a spare digit.
    cdef Rack leave = solver.grid.rack
    cdef int slot, digit, jokers = 0, swaps, spare
    solution.jokers = 0
    for slot in range(solver.formula.slots - 1, -1, -1):
        digit = solver.digits[slot]
        spare = leave.digits[digit] > 0
        leave.digits[digit] -= spare
        solution.jokers |= (1 - spare) << slot
        jokers += 1 - spare
    swaps = max(0, jokers - leave.jokers)
    solution.swaps = swaps
    solution.rank = rank_of(solution.score, swaps, jokers, 0)
    solution.key = solution.score if solver.query.distinct == BY_SCORE else 0
    if solver.query.distinct == BY_LEAVE:
        solution.key = leave.jokers + swaps - jokers
        for digit in range(10):
            spare = min(swaps, leave.digits[digit], solver.grid.board_jokers[digit])
            swaps -= spare
            solution.key = solution.key << 4 | leave.digits[digit] - spare


cdef void _confirm(Solver* solver) noexcept nogil:
    # The one exact test of solver.digits, whichever way they were found.
    cdef const Formula* formula = solver.formula
    cdef const Item* item
    cdef Solution* solution = &solver.solutions[solver.solved]
    cdef Fraction value
    cdef int64_t number, score = 0
    cdef int index, first = 0
    for index in range(formula.count):
        item = &formula.items[index]
        if item.kind > RESULT:
            continue
        number = number_of(formula, item, solver.digits)
        if number > solver.grid.rules.cap or (item.length > 1 and number < POWERS[item.length - 1]):
            return
        if item.kind == RESULT:
            number = -number if item.negative else number
            if not evaluate(formula, first, index, solver.digits, &value) or not equals(value, number):
                return
            score += number if item.scores else 0
            first = index
    if not load(solver.speller.keeper.bar) >> TIE_BITS <= score <= solver.query.max_score:
        return
    solution.score = score
    solution.digits = solver.digits
    if solver.query.goal != COUNT:
        _pay(solver, solution)
    solver.solved += 1
    if solver.solved == BATCH or solver.query.goal == BEST:
        _flush(solver)


cdef void _sift_all(Solver* solver) noexcept nogil:
    cdef int slots = solver.formula.slots, rows = <int>solver.rows[slots], first = 0, last, found, index
    cdef const uint16_t* table = solver.tables[slots]
    cdef int hits[STRETCH]
    while first < rows:
        last = min(first + STRETCH, rows)
        found = sift(solver.formula, table, first, last, hits)
        if not spend(solver.watch, 1 + (last - first) // BLOCK + found):
            return
        for index in range(found):
            read_row(table, hits[index], slots, solver.digits)
            _confirm(solver)
            if solver.hopeless:
                return
        first = last


cdef inline int* _pile(Solver* solver, int digit) noexcept nogil:
    # A joker can replace any digit, so spending the real tile first never costs more.
    return &solver.rack.digits[digit] if solver.rack.digits[digit] else &solver.rack.jokers


cdef void _write_result(Solver* solver, int operation, uint64_t rest, int slot, int power) noexcept nogil:
    # Takes from the rack the digits of `rest`, which is the result less its board digits, over 10^power.
    cdef const Item* item = &solver.formula.items[solver.results[operation]]
    cdef int* pile
    if slot == item.first_slot + item.slots:
        if not rest:
            _walk_operation(solver, operation + 1)
        return
    while power < solver.formula.power[slot]:
        if rest % 10:
            return
        rest //= 10
        power += 1
    pile = _pile(solver, rest % 10)
    if pile[0]:
        solver.digits[slot] = rest % 10
        pile[0] -= 1
        _write_result(solver, operation, rest // 10, slot + 1, power + 1)
        pile[0] += 1


cdef inline bint _is_wanted(const Solver* solver, int operation, Pair value, int64_t* result) noexcept nogil:
    # Whether the value is a whole number within the planner's bounds. Those are under 10^9, where a
    # quotient of doubles is off by far less than a half; the product then decides exactly.
    cdef int from_right = solver.operations - 1 - operation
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
    return solver.lowest[from_right] <= result[0] <= solver.highest[from_right]


cdef void _walk_slots(Solver* solver, int operation, Pair* corners, int slots) noexcept nogil:
    # `corners` holds the sum for every choice of 0 or 1 in its open slots. Numerator and denominator
    # are linear in each digit, so fixing the leftmost open slot folds the table in half.
    cdef const Item* item = &solver.formula.items[solver.results[operation]]
    cdef int half = (1 << slots) >> 1, slot = item.first_slot + item.slots + slots - 1, digit, index
    cdef Pair* folded = corners + 2 * half
    cdef int64_t result
    cdef int* pile
    if not spend(solver.watch, 1 + half):
        solver.hopeless = True
    for digit in range(9, -1, -1):
        pile = _pile(solver, digit)
        if not pile[0]:
            continue
        for index in range(half):
            folded[index].num = corners[index].num + digit * (corners[half + index].num - corners[index].num)
            folded[index].den = corners[index].den + digit * (corners[half + index].den - corners[index].den)
        if slots == 1 and not _is_wanted(solver, operation, folded[0], &result):
            continue
        if solver.hopeless:
            return
        solver.digits[slot] = digit
        pile[0] -= 1
        if slots == 1:
            _write_result(solver, operation, llabs(result) - item.constant, item.first_slot, 0)
        else:
            _walk_slots(solver, operation, folded, slots - 1)
        pile[0] += 1


cdef inline int _open_slots(const Solver* solver, int operation) noexcept nogil:
    # The slots between an operation's result and the result before it.
    cdef const Item* items = solver.formula.items
    cdef const Item* item = items + solver.results[operation]
    cdef int above = items[solver.results[operation - 1]].first_slot if operation else solver.formula.slots
    return above - item.first_slot - item.slots


cdef void _walk_operation(Solver* solver, int operation) noexcept nogil:
    if operation == solver.operations:
        _confirm(solver)
        return
    cdef Pair corners[2 << MAX_RACK]
    cdef Fraction value
    cdef int64_t result
    cdef int first = solver.results[operation - 1] if operation else 0, last = solver.results[operation]
    cdef const Item* item = &solver.formula.items[last]
    cdef int slots = _open_slots(solver, operation), corner, slot
    for corner in range(1 << slots):
        for slot in range(slots):
            solver.digits[item.first_slot + item.slots + slot] = corner >> slot & 1
        evaluate(solver.formula, first, last, solver.digits, &value)
        corners[corner] = Pair(value.num, value.den)
    if slots:
        _walk_slots(solver, operation, corners, slots)
    elif _is_wanted(solver, operation, corners[0], &result):
        _write_result(solver, operation, llabs(result) - item.constant, item.first_slot, 0)


cdef bint _should_sift(Solver* solver) noexcept nogil:
    # Costs are rough nanoseconds. A table is built once going without has cost as much as building it.
    cdef int slots = solver.formula.slots, walked = _open_slots(solver, 0)
    cdef double rows = solver.rows[slots]
    cdef double saving = 8 * solver.rows[walked] + (25 << walked) - 0.08 * rows * solver.formula.count
    if saving <= 0 or rows > MAX_ROWS:
        return False
    if not solver.tables[slots]:
        solver.forgone[slots] += saving
        if solver.forgone[slots] > 10 * rows:
            solver.tables[slots] = make_rows(&solver.rack, slots, <int>rows)
    return solver.tables[slots] != NULL


cdef void solve(Solver* solver, const Formula* formula) noexcept nogil:
    cdef int index
    solver.formula = formula
    solver.hopeless = False
    solver.solved = solver.operations = 0
    for index in range(formula.count):
        if formula.items[index].kind == RESULT:
            solver.results[solver.operations] = index
            solver.operations += 1
    if _should_sift(solver):
        _sift_all(solver)
    else:
        _walk_operation(solver, 0)
    _flush(solver)
