"""Takes each formula through its limits to the method that solves it, and keeps the shortlist fresh."""
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from calcula.ext.core.machine cimport load, lowest_bit
from calcula.ext.core.tiles cimport PLUS
from calcula.ext.core.watch cimport Watch, spend, spent
from calcula.ext.search.plan.formula cimport RESULT, Item
from calcula.ext.search.plan.outlook cimport outlook_for
from calcula.ext.search.query cimport NO_SCORE, Query
from calcula.ext.search.solve.all_at_once cimport solve_all_at_once
from calcula.ext.search.solve.barren cimport is_barren, note_barren
from calcula.ext.search.solve.digit_by_digit cimport Receive, solve_digit_by_digit
from calcula.ext.search.solve.fillings cimport Fillings, chosen_loops, count_fillings, discard_table
from calcula.ext.search.solve.limits cimport bound_results, limit_jokers, list_choices
from calcula.ext.search.solve.method cimport count_choices, previous_result, table_for
from calcula.ext.search.solve.operators cimport SumRange, may_reach, sum_range
from calcula.ext.search.solve.shortlist cimport (
    MAX_ENDINGS, add_ending, release_shortlist, review_endings, start_shortlist,
)
from calcula.ext.search.solve.solutions cimport accept, flush
from calcula.ext.search.solve.sweep cimport free_sweep, new_sweep, sweep, sweep_finds_any
from calcula.ext.search.write.plain_text cimport find_sites


cdef enum:
    FIRST_TRY = 8  # The work after which a right part's endings are first listed.
    NANOSECONDS_A_NODE = 30  # Roughly, digit by digit.


cdef void start_solver(
    Solver* solver, const Grid* grid, const Spans* spans, const Rack* rack, Keeper* keeper
) noexcept nogil:
    cdef Batch* batch = &solver.batch
    cdef const Query* query = keeper.query
    cdef double counts[MAX_RACK + 1]
    cdef int slots
    batch.grid, batch.query, batch.keeper, batch.watch = grid, query, keeper, keeper.watch
    batch.padded_writer.grid, batch.padded_writer.spans = grid, spans
    batch.padded_writer.keeper, batch.padded_writer.watch = keeper, keeper.watch
    batch.plain_writer.grid, batch.plain_writer.spans = grid, spans
    memset(&batch.padded_writer.placement, 0, sizeof(batch.padded_writer.placement))
    memset(&batch.plain_writer.placement, 0, sizeof(batch.plain_writer.placement))
    solver.rack, solver.chooser.watch, solver.chooser.give_up_at = rack, keeper.watch, INT64_MAX
    solver.shortlist.held, solver.shortlist.swapped, solver.shortlist.keeper = &grid.rack, rack, keeper
    solver.chooser.narrow = NULL
    solver.tester.batch, solver.tester.choices = batch, &solver.choices
    solver.tester.loops = chosen_loops()
    solver.sweep = new_sweep(batch, solver.tester.scratch)
    solver.choices.left_to_right = grid.rules.left_to_right
    memset(solver.tables, 0, sizeof(solver.tables))
    memset(solver.shortlist.tables, 0, sizeof(solver.shortlist.tables))
    memset(solver.lessons, 0, sizeof(solver.lessons))
    solver.barren.entries = NULL
    batch.accepted = solver.shortlist.count = 0
    count_fillings(rack, query.max_digits, counts)
    for slots in range(query.max_digits + 1):
        solver.tables[slots].count = counts[slots]


cdef void release_solver(Solver* solver) noexcept nogil:
    cdef int slots
    for slots in range(MAX_RACK + 1):
        discard_table(&solver.tables[slots])
    release_shortlist(&solver.shortlist)
    free(solver.barren.entries)
    free_sweep(solver.sweep)


cdef bint _solve_chosen(Solver* solver, const Formula* formula, const Fillings* fillings) noexcept nogil:
    # Solves a formula whose operators are all chosen: with the fillings, or if they are NULL digit by digit.
    cdef Batch* batch = &solver.batch
    cdef int64_t found = batch.accepted + solver.shortlist.count
    cdef bint goes_on
    if is_barren(&solver.barren, formula, batch.least_tiles):
        return True
    if fillings:
        solve_all_at_once(&solver.tester, fillings)
        goes_on = not solver.tester.stopped
    else:
        goes_on = solve_digit_by_digit(&solver.chooser) and flush(batch)
    if goes_on and found == batch.accepted + solver.shortlist.count:
        note_barren(&solver.barren)
    return goes_on


cdef bint _solve_each_choice(Solver* solver, Formula* formula, int index, const SumRange* so_far) noexcept nogil:
    # Solves digit by digit, once for each choice of operators, from item `index` on, that is in range.
    cdef Item* item = &formula.items[index]
    cdef SumRange after
    if item.kind == RESULT:
        if index + 1 == formula.count:
            return _solve_chosen(solver, formula, NULL)
        after = previous_result(&solver.choices, item, index)
        return _solve_each_choice(solver, formula, index + 1, &after)
    cdef int operators = solver.choices.operators[index]
    while operators:
        item.operator = PLUS + lowest_bit(operators)
        operators &= operators - 1
        if may_reach(&solver.choices, so_far, item, index, item.operator, &after):
            if not spend(solver.batch.watch, 1) or not _solve_each_choice(solver, formula, index + 1, &after):
                return False
    return True


cdef bint _accept(void* batch, const uint8_t* digits) noexcept nogil:
    return accept(<Batch*>batch, digits, False)


cdef bint _choose_digits(Solver* solver, Formula* formula, Receive receive, void* receiver) noexcept nogil:
    cdef SumRange nothing = sum_range(0, 0)
    solver.chooser.formula, solver.chooser.receive, solver.chooser.receiver = formula, receive, receiver
    if formula.plain:
        return _solve_each_choice(solver, formula, 0, &nothing)
    return _solve_chosen(solver, formula, NULL)


cdef void _make_shortlist(Solver* solver) noexcept nogil:
    # Gives up after twice the work that has gone into this right part so far, and tries again once that work has
    # trebled. So a list that cannot be had wastes a bounded share of the search.
    cdef Shortlist* shortlist = &solver.shortlist
    cdef Formula* right_part = &shortlist.right_part
    cdef Watch* watch = solver.batch.watch
    cdef int64_t so_far = spent(watch) - solver.begun_at
    shortlist.count, shortlist.room, shortlist.is_whole = 0, min(so_far // 2, <int64_t>MAX_ENDINGS), True
    solver.batch.count, solver.chooser.give_up_at = 0, spent(watch) + 2 * so_far
    if bound_results(solver, right_part, NULL) and limit_jokers(solver, right_part.round, right_part.least_tiles):
        list_choices(solver, right_part, <uint64_t>-1)
        solver.choices.narrows = right_part.plain
        shortlist.is_whole = _choose_digits(solver, right_part, add_ending, shortlist)
    solver.chooser.give_up_at = INT64_MAX
    spend(watch, shortlist.count)
    if shortlist.is_whole:
        _review_shortlist(solver)
    else:
        solver.due_at = spent(watch) + 2 * (spent(watch) - solver.begun_at)


cdef void _review_shortlist(Solver* solver) noexcept nogil:
    # A review takes a few units of work for each ending, so the next waits until the search has done as much.
    review_endings(&solver.shortlist)
    spend(solver.batch.watch, 4 + 2 * solver.shortlist.count)
    solver.due_at = spent(solver.batch.watch) + 4 * solver.shortlist.count


cdef inline void _keep_shortlist_fresh(Solver* solver) noexcept nogil:
    if spent(solver.batch.watch) < solver.due_at:
        return
    if not solver.shortlist.is_whole:
        _make_shortlist(solver)
    elif solver.shortlist.offers != solver.batch.keeper.offers:
        _review_shortlist(solver)


cdef bint may_hold(Solver* solver, Formula* right_part) noexcept nogil:
    cdef const Fillings* fillings = table_for(solver, right_part, 1)
    return not fillings or sweep_finds_any(solver.sweep, right_part, fillings)


cdef inline int _prepare(Solver* solver, Formula* formula) noexcept nogil:
    # Gives a rough number of the choices of operators to try; 0 if no move is to be had.
    cdef Batch* batch = &solver.batch
    cdef SumRange nothing = sum_range(0, 0)
    cdef int ways = 1, tiles = formula.least_tiles
    if formula.shortlisted:
        _keep_shortlist_fresh(solver)
    elif not bound_results(solver, formula, NULL):
        return 0
    batch.formula, batch.count = formula, 0
    if formula.plain:
        if not find_sites(&batch.plain_writer, formula):
            return 0
        tiles = batch.plain_writer.least_tiles
    if formula.shortlisted and not bound_results(solver, formula, outlook_for(&solver.shortlist.outlooks, tiles)):
        return 0
    if not limit_jokers(solver, formula.slots, tiles):
        return 0
    list_choices(solver, formula, batch.plain_writer.allowed)
    solver.choices.narrows = formula.plain and (load(batch.keeper.bar) > 0 or batch.query.max_score < NO_SCORE)
    if solver.choices.narrows:
        ways = count_choices(&solver.choices, formula, 0, &nothing, 4)
    elif formula.plain:
        ways = formula.count
    return ways


cdef void solve_for(Solver* solver, Formula* formula, Narrow narrow, Receive receive, void* receiver) noexcept nogil:
    if _prepare(solver, formula):
        solver.chooser.narrow = narrow
        _choose_digits(solver, formula, receive, receiver)
        solver.chooser.narrow = NULL


cdef void solve(Solver* solver, Formula* formula) noexcept nogil:
    cdef Batch* batch = &solver.batch
    cdef const Fillings* fillings = table_for(solver, formula, 1) if solver.sweep else NULL
    if fillings and sweep(solver.sweep, formula, fillings):
        return
    cdef int ways = _prepare(solver, formula)
    if not ways:
        return
    solver.lesson = NULL
    cdef int64_t before = spent(batch.watch)
    fillings = table_for(solver, formula, ways)
    if fillings and formula.plain:
        solve_all_at_once(&solver.tester, fillings)
    elif fillings:
        _solve_chosen(solver, formula, fillings)
    else:
        _choose_digits(solver, formula, _accept, batch)
        if solver.lesson:
            solver.lesson[0] += (NANOSECONDS_A_NODE * (1.0 + spent(batch.watch) - before) / ways - solver.lesson[0]) / 8


cdef const Outlooks* look_ahead(Solver* solver, const Formula* right_part, const Extremes* rack) noexcept nogil:
    start_shortlist(&solver.shortlist, right_part, rack)
    solver.begun_at = spent(solver.batch.watch)
    solver.due_at = solver.begun_at + FIRST_TRY
    return &solver.shortlist.outlooks
