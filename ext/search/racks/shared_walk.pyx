"""Stands between the planner and the solver, which both take the crowd for a single rack."""
from libc.stdint cimport uint8_t
from libc.string cimport memset

from calcula.ext.core.grid cimport rack_size
from calcula.ext.core.machine cimport POWERS, count_bits, lowest_bit
from calcula.ext.core.tiles cimport MAX_RACK
from calcula.ext.core.watch cimport RUNNING, SPENT, halt, spent
from calcula.ext.search.engine cimport walk
from calcula.ext.search.keeper cimport Keeper
from calcula.ext.search.plan.bounds cimport Extremes, bound_number, find_extremes
from calcula.ext.search.plan.formula cimport RESULT, Formula, Item, score_of
from calcula.ext.search.query cimport NO_SCORE, TIE_BITS
from calcula.ext.search.racks.crowd cimport (
    MAX_CROWD, Crowd, Payers, beaten_by, envelope, gather_crowd, lowest_score, next_digits, pay, raise_scores,
)
from calcula.ext.search.solve.digit_by_digit cimport open_slots
from calcula.ext.search.solve.fillings cimport FillingTable, count_fillings, discard_table
from calcula.ext.search.solve.solutions cimport accept
from calcula.ext.search.solve.solver cimport solve, solve_for

# The work that a rack may cause before it leaves the crowd. See `_share_work`.
cdef double fair_share = 15000


def use_fair_share(double nodes):
    """Lets tests keep every rack in the crowd, or none. Gives the share that was in use."""
    global fair_share
    before, fair_share = fair_share, nodes
    return before


cdef struct Member:
    const Rack* rack
    Extremes extremes
    int64_t score  # The best so far.
    double caused  # Its part of the work.
    FillingTable tables[MAX_RACK + 1]  # As the solver's.


cdef struct SharedWalk:
    Worker* worker
    Rack* held
    Crowd crowd
    uint64_t present  # The racks that have not left.
    uint64_t hopeful  # Those whose score the formula in hand might beat.
    const Formula* formula
    int64_t lowest  # Of their scores, before the formula.
    int64_t shared_out  # The work that is accounted for.
    Member members[MAX_CROWD]


cdef inline void _set_bar(SharedWalk* shared, int64_t score) noexcept nogil:
    # Only a move that beats the score is wanted. Nobody else reads this bar, so it may fall again.
    shared.worker.job.bars[0] = (score + 1) * (1 << TIE_BITS)


cdef void _bound_digits(SharedWalk* shared) noexcept nogil:
    # The n-th highest digit of each rack is at most the highest of those, and likewise for the lowest.
    cdef Extremes* widest = &shared.worker.job.extremes
    cdef const Extremes* own
    cdef uint64_t racks = shared.present
    cdef int index
    widest.real_tiles, widest.jokers = MAX_RACK, 0  # These and the jokers only matter to ties.
    for index in range(MAX_RACK):
        widest.highest[index], widest.lowest[index], widest.jokers_for_highest[index + 1] = 0, 9, 0
    while racks:
        own = &shared.members[lowest_bit(racks)].extremes
        racks &= racks - 1
        for index in range(own.real_tiles + own.jokers):
            widest.highest[index] = max(widest.highest[index], own.highest[index])
            widest.lowest[index] = min(widest.lowest[index], own.lowest[index])


cdef void _take_score(SharedWalk* shared, uint64_t racks) noexcept nogil:
    # Takes the keeper's move, whose score beats those of the racks.
    cdef Keeper* keeper = &shared.worker.keeper
    cdef int64_t score = keeper.entries[0].record.score
    keeper.size = keeper.settled = keeper.settle_at = 0
    raise_scores(&shared.crowd, racks, score)
    while racks:
        shared.members[lowest_bit(racks)].score = score
        racks &= racks - 1


cdef int _narrow(void* context, const uint8_t* digits, int slot, int64_t* rise) noexcept nogil:
    cdef SharedWalk* shared = <SharedWalk*>context
    cdef Payers payers
    rise[0] = 0
    if not pay(&shared.crowd, shared.hopeful, digits + slot + 1, shared.formula.slots - slot - 1, &payers):
        return 0
    rise[0] = lowest_score(&shared.crowd, payers.with_jokers[0]) - shared.lowest
    return next_digits(&shared.crowd, &payers)


cdef bint _credit(void* context, const uint8_t* digits) noexcept nogil:
    # Raises the scores of the racks that can pay for a solution, once the write stage has found it a place.
    cdef SharedWalk* shared = <SharedWalk*>context
    cdef Worker* worker = shared.worker
    cdef Payers payers
    cdef int64_t score = score_of(shared.formula, digits)
    cdef uint64_t racks = beaten_by(&shared.crowd, score) & shared.hopeful
    if not racks or not pay(&shared.crowd, racks, digits, shared.formula.slots, &payers):
        return True
    cdef bint goes_on = accept(&worker.solver.batch, digits, False)
    if worker.keeper.size:
        _take_score(shared, payers.with_jokers[0])
        _set_bar(shared, shared.lowest)
    return goes_on


cdef void _release(Member* member) noexcept nogil:
    cdef int slots
    for slots in range(MAX_RACK + 1):
        discard_table(&member.tables[slots])


cdef void _share_work(SharedWalk* shared) noexcept nogil:
    # A few racks with low scores can hold the bar down, and make the planner list formulas that only the others'
    # digits allow. Each rack bears its part of the work done for it, and leaves if a search alone looks cheaper.
    cdef uint64_t racks = shared.hopeful, before = shared.present
    cdef int64_t work = spent(&shared.worker.watch)
    cdef double part = <double>(work - shared.shared_out) / count_bits(racks)
    shared.shared_out = work
    while racks:
        shared.members[lowest_bit(racks)].caused += part
        if shared.members[lowest_bit(racks)].caused > fair_share:
            shared.present ^= racks & -racks
            _release(&shared.members[lowest_bit(racks)])
        racks &= racks - 1
    if shared.present != before:
        _bound_digits(shared)


cdef int64_t _ceiling(const Formula* formula, const Extremes* extremes) noexcept nogil:
    # The most that one rack could score with the formula: each result is bounded by that rack's own digits.
    cdef const Item* item
    cdef int64_t ceiling = 0, low, high
    cdef int index
    for index in range(formula.operations):
        item = &formula.items[formula.results[index]]
        if not item.scores:
            continue
        if not bound_number(
            extremes, formula.power + item.first_slot, item.slots, item.length, item.constant, item.cap, &low, &high
        ):
            return -NO_SCORE - 1
        ceiling += -low if item.negative else high
    return ceiling


cdef uint64_t _find_hopeful(const SharedWalk* shared, Formula* formula) noexcept nogil:
    cdef const Member* member
    cdef int64_t ceiling = 0
    cdef int index
    formula.operations = 0
    for index in range(formula.count):
        if formula.items[index].kind == RESULT:
            formula.results[formula.operations] = index
            formula.operations += 1
            ceiling += formula.items[index].highest if formula.items[index].scores else 0
    cdef uint64_t racks = shared.present & beaten_by(&shared.crowd, min(ceiling, shared.worker.job.query.max_score))
    cdef uint64_t hopeful = 0
    while racks:
        member = &shared.members[lowest_bit(racks)]
        if member.tables[formula.slots].count and _ceiling(formula, &member.extremes) > member.score:
            hopeful |= racks & -racks
        racks &= racks - 1
    return hopeful


cdef bint _is_quicker_together(const SharedWalk* shared, const Formula* formula) noexcept nogil:
    # In rough nanoseconds, as the solver chooses its method. A rack alone may be tested all at once.
    cdef const FillingTable* tables
    cdef uint64_t racks = shared.hopeful
    cdef double apart = 0, sums = 0, ways = formula.count - 2 if formula.plain else 1
    cdef int operation, in_sum = 0
    for operation in range(formula.operations):
        in_sum = max(in_sum, open_slots(formula, operation))
    while racks:
        tables = &shared.members[lowest_bit(racks)].tables[0]
        racks &= racks - 1
        sums += tables[in_sum].count
        apart += 300 + min(
            (10 * tables[in_sum].count + (40 << in_sum)) * ways, tables[formula.slots].count * (0.8 + 0.1 * ways)
        )
    return (10 * min(sums, POWERS[in_sum]) + (40 << in_sum)) * ways < apart


cdef void _solve_together(SharedWalk* shared, Formula* formula) noexcept nogil:
    shared.formula, shared.lowest = formula, lowest_score(&shared.crowd, shared.hopeful)
    shared.held[0] = shared.worker.job.rack = envelope(&shared.crowd, shared.hopeful, formula.slots)
    _set_bar(shared, shared.lowest)
    solve_for(&shared.worker.solver, formula, _narrow, _credit, shared)


cdef void _solve_apart(SharedWalk* shared, Formula* formula) noexcept nogil:
    cdef Worker* worker = shared.worker
    cdef Member* member
    cdef uint64_t racks = shared.hopeful
    while racks and worker.watch.halt == RUNNING:
        member = &shared.members[lowest_bit(racks)]
        shared.held[0] = worker.job.rack = member.rack[0]
        _set_bar(shared, member.score)
        worker.solver.tables = member.tables
        solve(&worker.solver, formula)
        member.tables = worker.solver.tables
        if worker.keeper.size:
            _take_score(shared, racks & -racks)
        racks &= racks - 1
    memset(worker.solver.tables, 0, sizeof(worker.solver.tables))


cdef void _visit(void* context, Formula* formula) noexcept nogil:
    cdef SharedWalk* shared = <SharedWalk*>context
    shared.hopeful = _find_hopeful(shared, formula)
    if not shared.hopeful:
        return
    if _is_quicker_together(shared, formula):
        _solve_together(shared, formula)
    else:
        _solve_apart(shared, formula)
    _share_work(shared)
    if shared.present:
        _set_bar(shared, lowest_score(&shared.crowd, shared.present))
    elif shared.worker.watch.halt == RUNNING:
        halt(&shared.worker.watch, SPENT)


cdef void _join(Member* member, const Rack* rack, int64_t score) noexcept nogil:
    cdef double counts[MAX_RACK + 1]
    cdef int slots, tiles = rack_size(rack)
    memset(member, 0, sizeof(Member))
    member.rack, member.score = rack, score
    find_extremes(&member.extremes, rack, rack)
    count_fillings(rack, tiles, counts)
    for slots in range(tiles + 1):
        member.tables[slots].count = counts[slots]


cdef uint64_t walk_together(
    Worker* worker, Rack* held, const Rack* racks, int count, int64_t budget, int64_t* scores
) noexcept nogil:
    cdef SharedWalk shared
    cdef int64_t nothing = worker.job.query.min_score - 1
    cdef int index
    gather_crowd(&shared.crowd, racks, count, nothing)
    shared.worker, shared.held, shared.present, shared.shared_out = worker, held, shared.crowd.with_jokers[0], 0
    for index in range(count):
        _join(shared.members + index, racks + index, nothing)
    _bound_digits(&shared)
    worker.planner.visit, worker.planner.context = _visit, &shared
    walk(worker, <int64_t>min(<double>budget, fair_share * count))
    for index in range(count):
        scores[index] = shared.members[index].score
        _release(shared.members + index)
    return shared.present if worker.watch.halt == RUNNING else 0
