# What the bar and the filters leave of a formula: its results, its jokers and its operators.
from libc.stdint cimport int64_t, uint64_t

from calcula.ext.core.grid cimport Rack
from calcula.ext.core.machine cimport load
from calcula.ext.core.tiles cimport DIVIDE, PLUS
from calcula.ext.search.plan.bounds cimport most_jokers
from calcula.ext.search.plan.formula cimport NUMBER, RESULT, Formula, Item
from calcula.ext.search.plan.outlook cimport Outlook
from calcula.ext.search.plan.ranges cimport Range
from calcula.ext.search.query cimport BEST, TIE_BITS, rank_of
from calcula.ext.search.solve.digit_by_digit cimport DigitChooser
from calcula.ext.search.solve.operators cimport OperatorChoices
from calcula.ext.search.solve.solver cimport Solver


cdef inline bint bound_results(Solver* solver, Formula* formula, const Outlook* outlook) noexcept nogil:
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


cdef inline bint limit_jokers(Solver* solver, int slots, int tiles) noexcept nogil:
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


cdef inline void list_choices(Solver* solver, const Formula* formula, uint64_t at_sites) noexcept nogil:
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
