"""Sets the bounds on a formula's results, and solves it all at once or digit by digit."""
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from calcula.ext.core.machine cimport load, lowest_bit
from calcula.ext.core.tiles cimport DIVIDE, PLUS
from calcula.ext.core.watch cimport Watch, spend, spent
from calcula.ext.search.plan.bounds cimport most_jokers
from calcula.ext.search.plan.formula cimport NUMBER, RESULT, Item
from calcula.ext.search.plan.outlook cimport Outlook, outlook_for
from calcula.ext.search.plan.ranges cimport Range
from calcula.ext.search.query cimport BEST, LIST, NO_SCORE, TIE_BITS, Query, rank_of
from calcula.ext.search.solve.all_at_once cimport solve_all_at_once
from calcula.ext.search.solve.barren cimport is_barren, note_barren
from calcula.ext.search.solve.digit_by_digit cimport Receive, open_slots, solve_digit_by_digit
from calcula.ext.search.solve.fillings cimport (
    MAX_FILLINGS, Fillings, allocate_fillings, chosen_loops, count_fillings, discard_table, fill_rows, finish_fillings,
    mark_jokers,
)
from calcula.ext.search.solve.operators cimport SumRange, may_reach, sum_range
from calcula.ext.search.solve.shortlist cimport (
    MAX_ENDINGS, add_ending, build_table, release_shortlist, review_endings, start_shortlist,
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


cdef bint _bound_results(Solver* solver, Formula* formula, const Outlook* outlook) noexcept nogil:
    # No new result can fall further below its highest than the whole score can, nor rise further above its lowest.
    cdef DigitChooser* chooser = &solver.chooser
    cdef const Item* item
    cdef int64_t ceiling = 0, floor = 0, low, high
    cdef int index, count = 0
    for index in range(formula.count):
        item = &formula.items[index]
        if item.kind != RESULT:
            continue
        low, high = item.lowest, item.highest
        if item.scores:
            if outlook:
                low, high = max(low, outlook.lowest), min(high, outlook.highest)
                outlook = NULL
            if low > high:
                return False
            ceiling, floor = ceiling + high, floor + low
        formula.results[count], chooser.lowest[count], chooser.highest[count] = index, low, high
        count += 1
    formula.operations = count
    chooser.spare = ceiling - (load(solver.batch.keeper.bar) >> TIE_BITS)
    chooser.headroom = solver.batch.query.max_score - floor
    solver.ceiling = min(ceiling, solver.batch.query.max_score)
    return chooser.spare >= 0 and chooser.headroom >= 0


cdef bint _limit_jokers(Solver* solver, int slots, int tiles) noexcept nogil:
    # A formula that can only tie with the bar can lay only so many jokers. False if those are too few.
    cdef const Rack* held = &solver.batch.grid.rack
    cdef int64_t bar = load(solver.batch.keeper.bar)
    cdef int digit, most, least = slots
    solver.chooser.rack = solver.rack[0]
    if solver.batch.query.goal != BEST:
        return True
    for digit in range(10):
        least -= held.digits[digit]
    least, most = max(least, 0), most_jokers(held.jokers, bar, solver.ceiling, tiles)
    solver.batch.least_tiles = tiles
    solver.batch.best_rank = rank_of(solver.ceiling, max(0, least - held.jokers), least, tiles)
    if most < solver.rack.jokers:
        solver.chooser.rack = held[0]
        solver.chooser.rack.jokers = most
    return least <= most


cdef void _list_choices(Solver* solver, const Formula* formula, uint64_t at_sites) noexcept nogil:
    # `at_sites` is the set of operators that fit, as in plain_text.pxd.
    cdef const DigitChooser* chooser = &solver.chooser
    cdef OperatorChoices* choices = &solver.choices
    cdef const Item* item
    cdef Range target = Range(0, 0)
    cdef double growth = 0
    cdef int64_t low, high
    cdef int index, operators, operation = formula.operations
    for index in range(formula.count - 1, -1, -1):
        item = &formula.items[index]
        if item.kind == RESULT:
            operation -= 1
            low, high = chooser.lowest[operation], chooser.highest[operation]
            target, growth = Range(max(low, high - chooser.spare), min(high, low + chooser.headroom)), 0
        elif item.kind == NUMBER:
            if formula.plain:
                operators = at_sites >> 4 * index & item.operators
            else:
                operators = 1 << item.operator - PLUS
            if not item.highest:
                operators &= ~(1 << DIVIDE - PLUS)
            choices.operators[index], choices.targets[index], choices.growth[index] = operators, target, growth
            growth = max(growth, 1.0) * (1 + item.highest)


cdef inline SumRange _previous_result(const OperatorChoices* choices, const Item* item, int index) noexcept nogil:
    return sum_range(<int64_t>choices.targets[index - 1].low if index else item.lowest, item.highest)


cdef int _count_choices(
    const OperatorChoices* choices, const Formula* formula, int index, const SumRange* so_far, int enough
) noexcept nogil:
    # How many choices of operators, from item `index` on, are in range. Stops once there are `enough`.
    cdef const Item* item = &formula.items[index]
    cdef SumRange after
    if item.kind == RESULT:
        if index + 1 == formula.count:
            return 1
        after = _previous_result(choices, item, index)
        return _count_choices(choices, formula, index + 1, &after, enough)
    cdef int operators = choices.operators[index], ways = 0
    while operators and ways < enough:
        if may_reach(choices, so_far, item, index, PLUS + lowest_bit(operators), &after):
            ways += _count_choices(choices, formula, index + 1, &after, enough - ways)
        operators &= operators - 1
    return ways


cdef const Fillings* _table_for(Solver* solver, const Formula* formula, int ways) noexcept nogil:
    # The fillings with which to solve the formula all at once, or NULL if digit by digit should be quicker.
    cdef Shortlist* shortlist = &solver.shortlist
    cdef FillingTable* table = &solver.tables[formula.slots]
    cdef bint is_listed = formula.shortlisted and shortlist.is_whole
    cdef bint is_long = is_listed and solver.batch.least_tiles > shortlist.outlooks.short_tiles
    cdef double digit_by_digit, all_at_once, saving
    cdef int operation, in_sum = 0
    if is_listed:
        table = &shortlist.tables[is_long]
    if table.count > MAX_FILLINGS or not formula.slots:
        return NULL
    # The two ways find solutions in different orders, so a listing must not choose by what came before.
    if solver.batch.query.goal == BEST:
        # In rough nanoseconds. A table is built once going without has cost as much as building it.
        for operation in range(formula.operations):
            in_sum = max(in_sum, open_slots(formula, operation))
        digit_by_digit = 10 * solver.tables[in_sum].count + (40 << in_sum)
        all_at_once = table.count * (0.8 + 0.1 * ways)
        if formula.round:
            # How much the bounds prune varies too widely to foresee, so a round goes by what it has met. Each use
            # of a table lowers that figure a little, so that the other way is tried again from time to time.
            solver.lesson = &solver.lessons[formula.slots][in_sum]
            digit_by_digit = solver.lesson[0] = solver.lesson[0] or digit_by_digit / 4
            solver.lesson[0] -= min(digit_by_digit / 2, all_at_once / ways / 32)
        saving = digit_by_digit * ways - all_at_once
        if saving <= 0:
            return NULL
        table.forgone += saving
        if table.forgone < 20 * table.count:
            return NULL
    if table.fillings.digits:
        return &table.fillings
    if is_listed:
        if not build_table(shortlist, is_long):
            table.count = MAX_FILLINGS + 1
            return NULL
        spend(solver.batch.watch, table.fillings.count // 8)
    else:
        if not allocate_fillings(&table.fillings, formula.slots, <int>table.count):
            return NULL
        fill_rows(&table.fillings, 0, 0, solver.rack, formula.slots)
        finish_fillings(&table.fillings, formula.slots)
        if solver.batch.query.goal == LIST:
            mark_jokers(&table.fillings, solver.rack, formula.slots)
    return &table.fillings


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
        after = _previous_result(&solver.choices, item, index)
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
    if _bound_results(solver, right_part, NULL) and _limit_jokers(solver, right_part.round, right_part.least_tiles):
        _list_choices(solver, right_part, <uint64_t>-1)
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
    cdef const Fillings* fillings = _table_for(solver, right_part, 1)
    return not fillings or sweep_finds_any(solver.sweep, right_part, fillings)


cdef inline int _prepare(Solver* solver, Formula* formula) noexcept nogil:
    # Gives a rough number of the choices of operators to try; 0 if no move is to be had.
    cdef Batch* batch = &solver.batch
    cdef SumRange nothing = sum_range(0, 0)
    cdef int ways = 1, tiles = formula.least_tiles
    cdef const Fillings* fillings = _table_for(solver, formula, ways) if solver.sweep else NULL
    if fillings and sweep(solver.sweep, formula, fillings):
        return
    if formula.shortlisted:
        _keep_shortlist_fresh(solver)
    elif not _bound_results(solver, formula, NULL):
        return 0
    batch.formula, batch.count = formula, 0
    if formula.plain:
        if not find_sites(&batch.plain_writer, formula):
            return 0
        tiles = batch.plain_writer.least_tiles
    if formula.shortlisted and not _bound_results(solver, formula, outlook_for(&solver.shortlist.outlooks, tiles)):
        return 0
    if not _limit_jokers(solver, formula.slots, tiles):
        return 0
    _list_choices(solver, formula, batch.plain_writer.allowed)
    solver.choices.narrows = formula.plain and (load(batch.keeper.bar) > 0 or batch.query.max_score < NO_SCORE)
    if solver.choices.narrows:
        ways = _count_choices(&solver.choices, formula, 0, &nothing, 4)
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
    cdef int ways = _prepare(solver, formula)
    if not ways:
        return
    solver.lesson = NULL
    cdef int64_t before = spent(batch.watch)
    fillings = _table_for(solver, formula, ways)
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
