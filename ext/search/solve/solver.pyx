"""Sets the bounds on a formula's results, and hands it to the sieve or to the walk."""
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from calcula.ext.search.solve.solutions cimport flush
from calcula.ext.search.solve.operators cimport Worth, may_reach, worth_of
from calcula.ext.search.plan.formula cimport NUMBER, RESULT, Item
from calcula.ext.core.machine cimport load, lowest_bit
from calcula.ext.search.query cimport BEST, COUNT, NO_SCORE, TIE_BITS, Query
from calcula.ext.search.plan.ranges cimport Range
from calcula.ext.search.solve.fillings cimport MAX_ROWS, chosen_lanes, count_rows, make_rows
from calcula.ext.search.solve.all_at_once cimport sift
from calcula.ext.search.write.plain_text cimport find_places
from calcula.ext.core.tiles cimport DIVIDE, PLUS
from calcula.ext.search.solve.digit_by_digit cimport open_slots, walk
from calcula.ext.core.watch cimport spend


cdef void start_solver(
    Solver* solver, const Grid* grid, const Spans* spans, const Rack* rack, Keeper* keeper
) noexcept nogil:
    cdef Batch* batch = &solver.batch
    cdef const Query* query = keeper.query
    batch.grid, batch.query, batch.keeper, batch.watch = grid, query, keeper, keeper.watch
    batch.speller.grid, batch.speller.spans = grid, spans
    batch.speller.keeper, batch.speller.watch = keeper, keeper.watch
    batch.stamps.grid, batch.stamps.spans = grid, spans
    memset(&batch.speller.draft, 0, sizeof(batch.speller.draft))
    memset(&batch.stamps.draft, 0, sizeof(batch.stamps.draft))
    solver.walker.batch, solver.walker.rack = batch, rack[0]
    solver.sifter.batch, solver.sifter.choices = batch, &solver.choices
    solver.sifter.lanes = chosen_lanes()
    solver.sifter.only_counts = (
        query.goal == COUNT and query.min_score == -NO_SCORE and query.max_score == NO_SCORE
        and not grid.rules.algebraic and not grid.rules.parentheses
    )
    solver.choices.left_to_right = grid.rules.left_to_right
    count_rows(rack, query.max_digits, solver.row_counts)
    memset(solver.rows, 0, sizeof(solver.rows))
    memset(solver.forgone, 0, sizeof(solver.forgone))


cdef void release_solver(Solver* solver) noexcept nogil:
    cdef int slots
    for slots in range(MAX_RACK + 1):
        free(solver.rows[slots].digits)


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
        solver.walker.lowest[index] = max(item.lowest, item.highest - spare)
        solver.walker.highest[index] = item.highest
    return spare >= 0


cdef void _list_choices(Solver* solver, const Formula* formula) noexcept nogil:
    cdef Choices* choices = &solver.choices
    cdef const Item* item
    cdef Range target = Range(0, 0)
    cdef double growth = 0
    cdef int index, operators, operation = formula.operations
    for index in range(formula.count - 1, -1, -1):
        item = &formula.items[index]
        if item.kind == RESULT:
            operation -= 1
            target, growth = Range(solver.walker.lowest[operation], solver.walker.highest[operation]), 0
        elif item.kind == NUMBER:
            operators = solver.batch.stamps.allowed >> 4 * index & 15 if formula.plain else 1 << item.operator - PLUS
            if not item.highest:
                operators &= ~(1 << DIVIDE - PLUS)
            choices.operators[index], choices.targets[index], choices.growth[index] = operators, target, growth
            growth = max(growth, 1.0) * (1 + item.highest)


cdef int _count_choices(
    const Choices* choices, const Formula* formula, int index, const Worth* worth, int enough
) noexcept nogil:
    # How many choices of operators, from item `index` on, are in range. Stops once there are `enough`.
    cdef const Item* item = &formula.items[index]
    cdef Worth after
    if item.kind == RESULT:
        if index + 1 == formula.count:
            return 1
        after = worth_of(<int64_t>choices.targets[index - 1].low, item.highest)
        return _count_choices(choices, formula, index + 1, &after, enough)
    cdef int operators = choices.operators[index], ways = 0
    while operators and ways < enough:
        if may_reach(choices, worth, item, index, PLUS + lowest_bit(operators), &after):
            ways += _count_choices(choices, formula, index + 1, &after, enough - ways)
        operators &= operators - 1
    return ways


cdef bint _should_sift(Solver* solver, int slots, int ways) noexcept nogil:
    cdef double rows = solver.row_counts[slots], saving
    cdef int walked
    if rows > MAX_ROWS:
        return False
    # The two ways find solutions in different orders, so a listing must not choose by what came before.
    if solver.batch.query.goal == BEST:
        # In rough nanoseconds. A table is built once going without has cost as much as building it.
        walked = open_slots(&solver.walker, 0)
        saving = (10 * solver.row_counts[walked] + (40 << walked)) * ways - rows * (0.8 + 0.1 * ways)
        if saving <= 0:
            return False
        solver.forgone[slots] += saving
        if solver.forgone[slots] < 20 * rows:
            return False
    return solver.rows[slots].digits or make_rows(&solver.rows[slots], &solver.walker.rack, slots, <int>rows)


cdef bint _walk_choices(Solver* solver, Formula* formula, int index, const Worth* worth) noexcept nogil:
    # Walks the formula once for each choice of operators, from item `index` on, that is in range.
    cdef Item* item = &formula.items[index]
    cdef Worth after
    if item.kind == RESULT:
        if index + 1 == formula.count:
            return walk(&solver.walker) and flush(&solver.batch)
        after = worth_of(<int64_t>solver.choices.targets[index - 1].low, item.highest)
        return _walk_choices(solver, formula, index + 1, &after)
    cdef int operators = solver.choices.operators[index]
    while operators:
        item.operator = PLUS + lowest_bit(operators)
        operators &= operators - 1
        if may_reach(&solver.choices, worth, item, index, item.operator, &after):
            if not spend(solver.batch.watch, 1) or not _walk_choices(solver, formula, index + 1, &after):
                return False
    return True


cdef void solve(Solver* solver, Formula* formula) noexcept nogil:
    cdef Worth nothing = worth_of(0, 0)
    cdef int ways = 1
    solver.batch.formula = formula
    solver.batch.count = 0
    if not _bound_results(solver, formula) or (formula.plain and not find_places(&solver.batch.stamps, formula)):
        return
    _list_choices(solver, formula)
    solver.choices.narrows = formula.plain and load(solver.batch.keeper.bar) > 0
    if solver.choices.narrows:
        ways = _count_choices(&solver.choices, formula, 0, &nothing, 4)
    elif formula.plain:
        ways = formula.count
    if not ways:
        return
    if _should_sift(solver, formula.slots, ways):
        sift(&solver.sifter, &solver.rows[formula.slots])
    elif formula.plain:
        _walk_choices(solver, formula, 0, &nothing)
    elif walk(&solver.walker):
        flush(&solver.batch)
