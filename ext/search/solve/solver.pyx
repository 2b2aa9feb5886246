"""Sets the bounds on a formula's results, and solves it all at once or digit by digit."""
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from calcula.ext.core.machine cimport load, lowest_bit
from calcula.ext.core.tiles cimport DIVIDE, PLUS
from calcula.ext.core.watch cimport spend
from calcula.ext.search.plan.formula cimport NUMBER, RESULT, Item
from calcula.ext.search.plan.ranges cimport Range
from calcula.ext.search.query cimport BEST, COUNT, NO_SCORE, TIE_BITS, Query
from calcula.ext.search.solve.all_at_once cimport solve_all_at_once
from calcula.ext.search.solve.digit_by_digit cimport open_slots, solve_digit_by_digit
from calcula.ext.search.solve.fillings cimport MAX_FILLINGS, chosen_loops, count_fillings, make_fillings
from calcula.ext.search.solve.operators cimport SumRange, may_reach, sum_range
from calcula.ext.search.solve.solutions cimport flush
from calcula.ext.search.write.plain_text cimport find_sites


cdef void start_solver(
    Solver* solver, const Grid* grid, const Spans* spans, const Rack* rack, Keeper* keeper
) noexcept nogil:
    cdef Batch* batch = &solver.batch
    cdef const Query* query = keeper.query
    batch.grid, batch.query, batch.keeper, batch.watch = grid, query, keeper, keeper.watch
    batch.padded_writer.grid, batch.padded_writer.spans = grid, spans
    batch.padded_writer.keeper, batch.padded_writer.watch = keeper, keeper.watch
    batch.plain_writer.grid, batch.plain_writer.spans = grid, spans
    memset(&batch.padded_writer.placement, 0, sizeof(batch.padded_writer.placement))
    memset(&batch.plain_writer.placement, 0, sizeof(batch.plain_writer.placement))
    solver.chooser.batch, solver.chooser.rack = batch, rack[0]
    solver.tester.batch, solver.tester.choices = batch, &solver.choices
    solver.tester.loops = chosen_loops()
    solver.tester.only_counts = query.goal == COUNT and query.min_score == -NO_SCORE and query.max_score == NO_SCORE
    solver.choices.left_to_right = grid.rules.left_to_right
    count_fillings(rack, query.max_digits, solver.filling_counts)
    memset(solver.fillings, 0, sizeof(solver.fillings))
    memset(solver.forgone, 0, sizeof(solver.forgone))


cdef void release_solver(Solver* solver) noexcept nogil:
    cdef int slots
    for slots in range(MAX_RACK + 1):
        free(solver.fillings[slots].digits)


cdef bint _bound_results(Solver* solver, Formula* formula) noexcept nogil:
    # No new result can fall further below its highest than the whole score can.
    cdef const Item* item
    cdef int64_t spare = -(load(solver.batch.keeper.bar) >> TIE_BITS)
    cdef int index
    formula.operations = 0
    for index in range(formula.count):
        item = &formula.items[index]
        if item.kind == RESULT:
            formula.results[formula.operations] = index
            formula.operations += 1
            spare += item.highest if item.scores else 0
    for index in range(formula.operations):
        item = &formula.items[formula.results[index]]
        solver.chooser.lowest[index] = max(item.lowest, item.highest - spare)
        solver.chooser.highest[index] = item.highest
    return spare >= 0


cdef void _list_choices(Solver* solver, const Formula* formula) noexcept nogil:
    cdef OperatorChoices* choices = &solver.choices
    cdef const Item* item
    cdef Range target = Range(0, 0)
    cdef double growth = 0
    cdef int index, operators, operation = formula.operations
    for index in range(formula.count - 1, -1, -1):
        item = &formula.items[index]
        if item.kind == RESULT:
            operation -= 1
            target, growth = Range(solver.chooser.lowest[operation], solver.chooser.highest[operation]), 0
        elif item.kind == NUMBER:
            if formula.plain:
                operators = solver.batch.plain_writer.allowed >> 4 * index & item.operators
            else:
                operators = 1 << item.operator - PLUS
            if not item.highest:
                operators &= ~(1 << DIVIDE - PLUS)
            choices.operators[index], choices.targets[index], choices.growth[index] = operators, target, growth
            growth = max(growth, 1.0) * (1 + item.highest)


cdef int _count_choices(
    const OperatorChoices* choices, const Formula* formula, int index, const SumRange* so_far, int enough
) noexcept nogil:
    # How many choices of operators, from item `index` on, are in range. Stops once there are `enough`.
    cdef const Item* item = &formula.items[index]
    cdef SumRange after
    if item.kind == RESULT:
        if index + 1 == formula.count:
            return 1
        after = sum_range(<int64_t>choices.targets[index - 1].low, item.highest)
        return _count_choices(choices, formula, index + 1, &after, enough)
    cdef int operators = choices.operators[index], ways = 0
    while operators and ways < enough:
        if may_reach(choices, so_far, item, index, PLUS + lowest_bit(operators), &after):
            ways += _count_choices(choices, formula, index + 1, &after, enough - ways)
        operators &= operators - 1
    return ways


cdef bint _suits_all_at_once(Solver* solver, int slots, int ways) noexcept nogil:
    cdef double count = solver.filling_counts[slots], digit_by_digit, all_at_once, saving
    cdef int in_sum
    if count > MAX_FILLINGS or not slots:
        return False
    # The two ways find solutions in different orders, so a listing must not choose by what came before.
    if solver.batch.query.goal == BEST:
        # In rough nanoseconds. A table is built once going without has cost as much as building it.
        in_sum = open_slots(&solver.chooser, 0)
        digit_by_digit = (10 * solver.filling_counts[in_sum] + (40 << in_sum)) * ways
        all_at_once = count * (0.8 + 0.1 * ways)
        saving = digit_by_digit - all_at_once
        if saving <= 0:
            return False
        solver.forgone[slots] += saving
        if solver.forgone[slots] < 20 * count:
            return False
    cdef Fillings* table = &solver.fillings[slots]
    return table.digits or make_fillings(table, &solver.chooser.rack, slots, <int>count)


cdef bint _solve_each_choice(Solver* solver, Formula* formula, int index, const SumRange* so_far) noexcept nogil:
    # Solves digit by digit, once for each choice of operators, from item `index` on, that is in range.
    cdef Item* item = &formula.items[index]
    cdef SumRange after
    if item.kind == RESULT:
        if index + 1 == formula.count:
            return solve_digit_by_digit(&solver.chooser) and flush(&solver.batch)
        after = sum_range(<int64_t>solver.choices.targets[index - 1].low, item.highest)
        return _solve_each_choice(solver, formula, index + 1, &after)
    cdef int operators = solver.choices.operators[index]
    while operators:
        item.operator = PLUS + lowest_bit(operators)
        operators &= operators - 1
        if may_reach(&solver.choices, so_far, item, index, item.operator, &after):
            if not spend(solver.batch.watch, 1) or not _solve_each_choice(solver, formula, index + 1, &after):
                return False
    return True


cdef void solve(Solver* solver, Formula* formula) noexcept nogil:
    cdef SumRange nothing = sum_range(0, 0)
    cdef int ways = 1
    solver.batch.formula = formula
    solver.batch.count = 0
    if not _bound_results(solver, formula) or (formula.plain and not find_sites(&solver.batch.plain_writer, formula)):
        return
    _list_choices(solver, formula)
    solver.choices.narrows = formula.plain and load(solver.batch.keeper.bar) > 0
    if solver.choices.narrows:
        ways = _count_choices(&solver.choices, formula, 0, &nothing, 4)
    elif formula.plain:
        ways = formula.count
    if not ways:
        return
    if _suits_all_at_once(solver, formula.slots, ways):
        solve_all_at_once(&solver.tester, &solver.fillings[formula.slots])
    elif formula.plain:
        _solve_each_choice(solver, formula, 0, &nothing)
    elif solve_digit_by_digit(&solver.chooser):
        flush(&solver.batch)
