"""Stands between the planner and the solver, which both take the crowd for a single rack."""
from libc.stdint cimport uint8_t

from calcula.ext.core.machine cimport count_bits, lowest_bit
from calcula.ext.core.tiles cimport MAX_RACK
from calcula.ext.core.watch cimport RUNNING, SPENT, halt, spent
from calcula.ext.search.engine cimport walk
from calcula.ext.search.plan.bounds cimport Extremes, find_extremes
from calcula.ext.search.plan.formula cimport RESULT, Formula, score_of
from calcula.ext.search.query cimport TIE_BITS
from calcula.ext.search.racks.crowd cimport (
    MAX_CROWD, Crowd, Payers, beaten_by, envelope, gather_crowd, lowest_score, next_digits, pay, raise_scores,
)
from calcula.ext.search.solve.solutions cimport accept
from calcula.ext.search.solve.solver cimport divert_solutions, solve

# The work that a rack may cause before it leaves the crowd. See `_share_work`.
cdef double fair_share = 3000


def use_fair_share(double nodes):
    """Lets tests keep every rack in the crowd, or none. Gives the share that was in use."""
    global fair_share
    before, fair_share = fair_share, nodes
    return before


cdef struct SharedWalk:
    Worker* worker
    Rack* held
    Crowd crowd
    uint64_t present  # The racks that have not left.
    uint64_t hopeful  # Those whose score the formula in hand might beat.
    const Formula* formula
    int64_t shared_out  # The work that is accounted for...
    double caused[MAX_CROWD]  # ... and each rack's part in it.
    Extremes extremes[MAX_CROWD]


cdef inline void _set_bar(SharedWalk* shared, uint64_t racks) noexcept nogil:
    # A move that does not beat the lowest of their scores is of no use to any of the racks.
    shared.worker.job.bars[0] = (lowest_score(&shared.crowd, racks) + 1) * (1 << TIE_BITS)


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
        own = &shared.extremes[lowest_bit(racks)]
        racks &= racks - 1
        for index in range(own.real_tiles + own.jokers):
            widest.highest[index] = max(widest.highest[index], own.highest[index])
            widest.lowest[index] = min(widest.lowest[index], own.lowest[index])


cdef int _narrow(void* context, const uint8_t* digits, int slot) noexcept nogil:
    cdef SharedWalk* shared = <SharedWalk*>context
    cdef Payers payers
    pay(&shared.crowd, shared.hopeful, digits + slot + 1, shared.formula.slots - slot - 1, &payers)
    return next_digits(&shared.crowd, &payers)


cdef bint _credit(void* context, const uint8_t* digits) noexcept nogil:
    # Raises the scores of the racks that can pay for a solution, once the write stage has found it a place.
    cdef SharedWalk* shared = <SharedWalk*>context
    cdef Worker* worker = shared.worker
    cdef Payers payers
    cdef int64_t score = score_of(shared.formula, digits), offers = worker.keeper.offers, bar = worker.job.bars[0]
    cdef uint64_t racks = beaten_by(&shared.crowd, score) & shared.hopeful
    if not racks or not pay(&shared.crowd, racks, digits, shared.formula.slots, &payers):
        return True
    cdef bint goes_on = accept(&worker.solver.batch, digits, False)
    if worker.keeper.offers != offers:
        raise_scores(&shared.crowd, payers.with_jokers[0], score)
        worker.keeper.size = worker.keeper.settled = worker.keeper.settle_at = 0
        worker.job.bars[0] = bar
    return goes_on


cdef void _share_work(SharedWalk* shared) noexcept nogil:
    # A few racks with low scores can hold the bar down, and make the planner list formulas that only the others'
    # digits allow. Each racks bears its part of the work done for it, and leaves if a search alone looks cheaper.
    cdef uint64_t racks = shared.hopeful, before = shared.present
    cdef int64_t work = spent(&shared.worker.watch)
    cdef double part = <double>(work - shared.shared_out) / count_bits(racks)
    shared.shared_out = work
    while racks:
        shared.caused[lowest_bit(racks)] += part
        if shared.caused[lowest_bit(racks)] > fair_share:
            shared.present ^= racks & -racks
        racks &= racks - 1
    if shared.present != before:
        _bound_digits(shared)


cdef void _visit(void* context, Formula* formula) noexcept nogil:
    cdef SharedWalk* shared = <SharedWalk*>context
    cdef Worker* worker = shared.worker
    cdef int64_t ceiling = 0
    cdef int index
    for index in range(formula.count):
        if formula.items[index].kind == RESULT and formula.items[index].scores:
            ceiling += formula.items[index].highest
    shared.hopeful = shared.present & beaten_by(&shared.crowd, min(ceiling, worker.job.query.max_score))
    if not shared.hopeful:
        return
    shared.formula = formula
    shared.held[0] = worker.job.rack = envelope(&shared.crowd, shared.hopeful, formula.slots)
    _set_bar(shared, shared.hopeful)
    solve(&worker.solver, formula)
    _share_work(shared)
    if shared.present:
        _set_bar(shared, shared.present)
    elif worker.watch.halt == RUNNING:
        halt(&worker.watch, SPENT)


cdef uint64_t walk_together(
    Worker* worker, Rack* held, const Rack* racks, int count, int64_t budget, int64_t* scores
) noexcept nogil:
    cdef SharedWalk shared
    cdef int index
    gather_crowd(&shared.crowd, racks, count, worker.job.query.min_score - 1)
    shared.worker, shared.held, shared.present, shared.shared_out = worker, held, shared.crowd.with_jokers[0], 0
    for index in range(count):
        shared.caused[index] = 0
        find_extremes(shared.extremes + index, racks + index, racks + index)
    _bound_digits(&shared)
    worker.planner.visit, worker.planner.context = _visit, &shared
    divert_solutions(&worker.solver, _narrow, _credit, &shared)
    walk(worker, <int64_t>min(<double>budget, fair_share * count))
    for index in range(count):
        scores[index] = lowest_score(&shared.crowd, <uint64_t>1 << index)
    return shared.present if worker.watch.halt == RUNNING else 0
