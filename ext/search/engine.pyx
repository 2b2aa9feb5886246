"""Connects the stages: survey, plan, solve, write and keep."""
from libc.math cimport INFINITY
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from calcula.ext.core.machine cimport store
from calcula.ext.core.watch cimport FULL, RUNNING, SPENT, halt, start_watch
from calcula.ext.search.keeper cimport release_keeper, settle
from calcula.ext.search.plan.bounds cimport find_extremes
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.plan.planner cimport plan
from calcula.ext.search.query cimport BEST, COUNT, LIST, NO_SCORE, TIE_BITS
from calcula.ext.search.solve.solver cimport release_solver, solve, start_solver
from calcula.ext.search.survey.reach cimport MAX_LEVEL, find_reach
from calcula.ext.search.survey.spans cimport find_spans


cdef int64_t SCOUT_BUDGET = 4000


cdef void _make_swaps(Job* job) noexcept nogil:
    # A joker can stand for the digit it was swapped for, so making every swap loses no move.
    cdef int digit, swaps
    job.rack = job.grid.rack
    if not job.query.swaps:
        return
    for digit in range(10):
        swaps = min(job.rack.digits[digit], job.grid.board_jokers[digit])
        job.rack.digits[digit] -= swaps
        job.rack.jokers += swaps


cdef void start_job(Job* job) noexcept nogil:
    # Without a bar, it only matters whether some earlier operation is new.
    job.top_level = MAX_LEVEL if job.query.goal == BEST or job.query.min_score > -NO_SCORE else 1
    job.bar = job.query.min_score * (1 << TIE_BITS)
    job.abandoned = 0
    job.claimed = -1
    job.rules = job.grid.rules
    job.rules.chains &= job.query.chains
    job.rules.algebraic &= job.query.padding
    job.rules.parentheses &= job.query.padding
    _make_swaps(job)
    find_extremes(&job.extremes, &job.grid.rack, &job.rack)
    find_spans(&job.spans, job.grid, &job.rules, &job.query)
    find_reach(&job.reach, &job.spans, &job.rules, job.query.max_digits, job.top_level)


cdef bint _mark_unit(Worker* worker, int64_t first) noexcept nogil:
    cdef int64_t count = worker.unit_count
    cdef void* moved
    if count and worker.units[count - 1].code == worker.planner.route.unit:
        return True
    if not count & (count + 1):  # The list is full at 0, 1, 3, 7... units.
        moved = realloc(worker.units, 2 * (count + 1) * sizeof(Unit))
        if not moved:
            return False
        worker.units = <Unit*>moved
    worker.units[count] = Unit(code=worker.planner.route.unit, first=first, merged_at=0)
    worker.unit_count += 1
    return True


cdef void _solve(void* context, Formula* formula) noexcept nogil:
    solve(&(<Worker*>context).solver, formula)


cdef void _solve_and_count(void* context, Formula* formula) noexcept nogil:
    cdef Worker* worker = <Worker*>context
    solve(&worker.solver, formula)
    if worker.keeper.seen >= worker.job.query.limit and worker.watch.halt == RUNNING:
        halt(&worker.watch, FULL)


cdef void _solve_and_list(void* context, Formula* formula) noexcept nogil:
    cdef Worker* worker = <Worker*>context
    cdef int64_t seen = worker.keeper.seen, size = worker.keeper.size
    solve(&worker.solver, formula)
    if worker.watch.halt == FULL:
        worker.paused_at = worker.planner.route.path
        worker.paused_after = worker.keeper.seen - seen
    if worker.planner.route.claimed and worker.keeper.size > size and not _mark_unit(worker, size):
        worker.keeper.out_of_memory = True
        halt(&worker.watch, FULL)


cdef void start_worker(Worker* worker, Job* job, bint alone) noexcept nogil:
    cdef Planner* planner = &worker.planner
    worker.job = job
    worker.units = NULL
    worker.unit_count = 0
    worker.watch = Watch(
        credit=0, work=0, budget=0, halt=RUNNING, deadline=job.deadline, next_interrupt_check=INFINITY,
        interrupted=False, caller=job.caller, abandoned=&job.abandoned,
    )

    memset(&worker.keeper, 0, sizeof(Keeper))
    worker.keeper.query, worker.keeper.watch, worker.keeper.bar = &job.query, &worker.watch, &job.bar

    start_solver(&worker.solver, job.grid, &job.spans, &job.rack, &worker.keeper)

    planner.rules, planner.query, planner.spans, planner.reach = &job.rules, &job.query, &job.spans, &job.reach
    planner.top_level, planner.bar, planner.extremes = job.top_level, &job.bar, &job.extremes
    planner.visit = _solve
    if job.query.goal == LIST:
        planner.visit = _solve_and_list
    elif job.query.goal == COUNT:
        planner.visit = _solve_and_count
    planner.context = worker
    planner.route.watch = &worker.watch
    planner.route.progress = &job.caller.progress if job.reports else <int64_t*>NULL
    planner.route.resume.length = 0
    planner.route.claimed = <int64_t*>NULL if alone else &job.claimed


cdef void release_worker(Worker* worker) noexcept nogil:
    release_solver(&worker.solver)
    release_keeper(&worker.keeper)
    free(worker.units)


cdef void work(Worker* worker, int max_slots, int64_t budget) noexcept nogil:
    start_watch(&worker.watch, budget)
    worker.planner.max_slots = max_slots
    plan(&worker.planner)
    if worker.job.query.goal == BEST:
        settle(&worker.keeper)
    if worker.watch.halt != RUNNING and worker.watch.halt != SPENT:
        store(&worker.job.abandoned, 1)


cdef void scout(Worker* worker) noexcept nogil:
    cdef Planner* planner = &worker.planner
    cdef int64_t* progress = planner.route.progress
    cdef int64_t* claimed = planner.route.claimed
    cdef int slots
    planner.route.claimed = NULL
    planner.route.progress = NULL
    for slots in range(worker.job.query.min_digits, worker.job.query.max_digits):
        work(worker, slots, SCOUT_BUDGET)
    planner.route.claimed, planner.route.progress = claimed, progress
