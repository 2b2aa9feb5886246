# Chooses between solving a formula all at once and digit by digit, and builds the fillings for the first.
from libc.stdint cimport int64_t

from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport PLUS
from calcula.ext.core.watch cimport spend
from calcula.ext.search.plan.formula cimport RESULT, Formula, Item
from calcula.ext.search.query cimport BEST, LIST
from calcula.ext.search.solve.digit_by_digit cimport open_slots
from calcula.ext.search.solve.fillings cimport (
    MAX_FILLINGS, Fillings, FillingTable, allocate_fillings, fill_rows, finish_fillings, mark_jokers,
)
from calcula.ext.search.solve.operators cimport OperatorChoices, SumRange, may_reach, sum_range
from calcula.ext.search.solve.shortlist cimport Shortlist, build_table
from calcula.ext.search.solve.solver cimport Solver


cdef inline SumRange previous_result(const OperatorChoices* choices, const Item* item, int index) noexcept nogil:
    return sum_range(<int64_t>choices.targets[index - 1].low if index else item.lowest, item.highest)


cdef inline int count_choices(
    const OperatorChoices* choices, const Formula* formula, int index, const SumRange* so_far, int enough
) noexcept nogil:
    # How many choices of operators, from item `index` on, are in range. Stops once there are `enough`.
    cdef const Item* item = &formula.items[index]
    cdef SumRange after
    if item.kind == RESULT:
        if index + 1 == formula.count:
            return 1
        after = previous_result(choices, item, index)
        return count_choices(choices, formula, index + 1, &after, enough)
    cdef int operators = choices.operators[index], ways = 0
    while operators and ways < enough:
        if may_reach(choices, so_far, item, index, PLUS + lowest_bit(operators), &after):
            ways += count_choices(choices, formula, index + 1, &after, enough - ways)
        operators &= operators - 1
    return ways


cdef inline const Fillings* table_for(Solver* solver, const Formula* formula, int ways) noexcept nogil:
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
        if solver.batch.query.goal == LIST and solver.rack.jokers:
            # By the rack before any swap, so that a digit is swapped only if the move can spare it.
            mark_jokers(&table.fillings, &solver.batch.grid.rack, formula.slots)
    return &table.fillings
