"""Connects the stages: survey, plan, solve, write and keep."""
from libc.math cimport INFINITY
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from calcula.ext.core.grid cimport with_every_swap
from calcula.ext.core.machine cimport load, raise_to, store
from calcula.ext.core.watch cimport FULL, RUNNING, SPENT, extend_budget, halt, start_watch
from calcula.ext.search.joint_list cimport contribute
from calcula.ext.search.keeper cimport release_keeper, settle
from calcula.ext.search.plan.bounds cimport Extremes, find_extremes
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.plan.outlook cimport Outlooks
from calcula.ext.search.plan.planner cimport plan
from calcula.ext.search.query cimport BEST, BY_LEAVE, COUNT, LIST, NO_SCORE, TIE_BITS
from calcula.ext.search.route cimport UNIT_DEPTH
from calcula.ext.search.solve.fillings cimport STRETCH
from calcula.ext.search.solve.solver cimport look_ahead, may_hold, release_solver, solve, start_solver
from calcula.ext.search.survey.earlier cimport find_earlier_results
from calcula.ext.search.survey.reach cimport MAX_LEVEL, find_reach
from calcula.ext.search.survey.spans cimport find_spans


cdef int64_t SCOUT_BUDGET = 4000
# The work after which a search for the best starts again in rounds: about a millisecond, and 1% more for each move.
cdef int64_t opening_budget = 20000


def use_opening_budget(int64_t nodes):
    """Lets tests send every search into rounds, or none. Gives the budget that was in use."""
    global opening_budget
    before, opening_budget = opening_budget, nodes
    return before


cdef void restart_job(Job* job) noexcept nogil:
    cdef int slots
    for slots in range(MAX_RACK + 1):
        job.bars[slots] = job.query.min_score * (1 << TIE_BITS)
    job.abandoned = job.in_rounds = 0
    job.claimed = -1
    job.rack = with_every_swap(job.grid, &job.grid.rack) if job.query.swaps else job.grid.rack
    find_extremes(&job.extremes, &job.grid.rack, &job.rack)


cdef void start_job(Job* job) noexcept nogil:
    # Without a bar, it only matters whether some earlier operation is new.
    job.top_level = MAX_LEVEL if job.query.goal == BEST or job.query.min_score > -NO_SCORE else 1
    job.rules = job.grid.rules
    job.rules.chains &= job.query.chains
    job.rules.algebraic &= job.query.padding
    job.rules.parentheses &= job.query.padding
    restart_job(job)
    find_spans(&job.spans, job.grid, &job.rules, &job.query)
    find_reach(&job.reach, &job.spans, &job.rules, job.query.max_digits, job.top_level, False)


cdef void _solve(void* context, Formula* formula) noexcept nogil:
    solve(&(<Worker*>context).solver, formula)


cdef const Outlooks* _look_ahead(void* context, const Formula* right_part, const Extremes* rack) noexcept nogil:
    return look_ahead(&(<Worker*>context).solver, right_part, rack)


cdef bint _may_hold(void* context, Formula* right_part) noexcept nogil:
    return may_hold(&(<Worker*>context).solver, right_part)


cdef void _solve_and_count(void* context, Formula* formula) noexcept nogil:
    cdef Worker* worker = <Worker*>context
    solve(&worker.solver, formula)
    if worker.keeper.seen >= worker.job.query.limit and worker.watch.halt == RUNNING:
        halt(&worker.watch, FULL)


cdef void _solve_and_list(void* context, Formula* formula) noexcept nogil:
    cdef Worker* worker = <Worker*>context
    cdef int64_t seen = worker.keeper.seen
    solve(&worker.solver, formula)
    if worker.watch.halt == FULL:
        worker.paused_at = worker.planner.route.path
        worker.paused_after = worker.keeper.seen - seen
    if worker.joint:
        contribute(worker.joint, worker.backlog, worker.planner.route.unit)


cdef void start_worker(Worker* worker, Job* job, bint alone) noexcept nogil:
    cdef Planner* planner = &worker.planner
    worker.job = job
    worker.joint = NULL
    worker.survey = NULL
    worker.watch = Watch(
        credit=0, work=0, budget=0, halt=RUNNING, deadline=job.deadline, next_interrupt_check=INFINITY,
        interrupted=False, caller=job.caller, abandoned=&job.abandoned,
    )

    memset(&worker.keeper, 0, sizeof(Keeper))
    worker.keeper.query, worker.keeper.watch = &job.query, &worker.watch
    worker.keeper.bar = worker.keeper.lasting_bar = job.bars

    start_solver(&worker.solver, job.grid, &job.spans, &job.rack, &worker.keeper)

    planner.rules, planner.query, planner.spans = &job.rules, &job.query, &job.spans
    planner.top_level, planner.extremes, planner.look_ahead = job.top_level, &job.extremes, _look_ahead
    planner.largest = min(job.rules.cap, job.query.max_number)
    if not job.rules.algebraic:
        planner.largest = min(planner.largest, max(job.query.max_score, 0))
    planner.visit = _solve
    if job.query.goal == LIST:
        planner.visit = _solve_and_list
    elif job.query.goal == COUNT:
        planner.visit = _solve_and_count
    planner.may_hold = NULL
    if worker.solver.sweep:
        planner.may_hold = _may_hold
    planner.context = worker
    planner.route.watch = &worker.watch
    planner.route.progress = &job.caller.progress if job.reports else <int64_t*>NULL
    planner.route.resume.length = 0
    planner.route.claimed = <int64_t*>NULL if alone else &job.claimed
    # Every thread plans the tree above the units, and a sweep of few fillings takes hardly longer than that.
    cdef bint is_quick = worker.solver.sweep != NULL and worker.solver.tables[job.query.max_digits].count <= STRETCH
    planner.route.unit_depth = UNIT_DEPTH - 2 if is_quick else UNIT_DEPTH


cdef void release_worker(Worker* worker) noexcept nogil:
    release_solver(&worker.solver)
    release_keeper(&worker.keeper)
    free(worker.survey)


cdef void _search(Worker* worker, int round, int max_slots) noexcept nogil:
    # Round 0 is the whole search, up to `max_slots`. Each other has the moves that lay that many digits.
    cdef Job* job = worker.job
    cdef Planner* planner = &worker.planner
    planner.min_slots, planner.max_slots = max(round, job.query.min_digits), max_slots
    planner.reach = &worker.survey.reach if round else &job.reach
    planner.earlier = &worker.survey.earlier if round else <EarlierResults*>NULL
    planner.bar = worker.keeper.bar = job.bars + round
    planner.route.round = round
    # One more digit makes about four times the work.
    planner.route.weight = 0.75 / (1 << 2 * (job.query.max_digits - round)) if round else 1
    planner.route.done = planner.route.weight / 3 if round else 0
    plan(planner)
    if job.query.goal == BEST:
        settle(&worker.keeper)


cdef int _count_leaves(const Rack* rack, int size) noexcept nogil:
    # How many different sets of `size` tiles the rack holds.
    cdef int ways[MAX_RACK + 1]
    cdef int pile, tiles, copies
    memset(ways, 0, sizeof(ways))
    ways[0] = 1
    for pile in range(11):
        for tiles in range(size, 0, -1):
            for copies in range(1, min(tiles, rack.digits[pile] if pile < 10 else rack.jokers) + 1):
                ways[tiles] += ways[tiles - copies]
    return ways[size]


cdef bint _survey_for_rounds(Worker* worker, int max_slots) noexcept nogil:
    cdef const Job* job = worker.job
    if not worker.survey:
        worker.survey = <RoundSurvey*>malloc(sizeof(RoundSurvey))
    if not worker.survey:
        return False
    find_reach(&worker.survey.reach, &job.spans, &job.rules, max_slots, job.top_level, True)
    if job.rules.chains:
        find_earlier_results(
            &worker.survey.earlier, &job.spans, &job.rules, job.extremes.highest, max_slots, worker.planner.largest
        )
    return True


cdef void _search_in_rounds(Worker* worker, int max_slots) noexcept nogil:
    # Ties go to short moves, so these come first: once they have set the bar, long ones must score more.
    cdef Job* job = worker.job
    cdef Keeper* keeper = &worker.keeper
    cdef int round
    if not _survey_for_rounds(worker, max_slots):
        keeper.out_of_memory = True
        halt(&worker.watch, FULL)
    for round in range(job.query.min_digits, max_slots + 1):
        if worker.watch.halt != RUNNING:
            break
        raise_to(job.bars + round, load(job.bars))
        if job.query.distinct == BY_LEAVE:
            keeper.bar = job.bars + round
            keeper.round_leave_size = job.extremes.real_tiles + job.extremes.jokers - round
            keeper.round_leaves = _count_leaves(&job.grid.rack, keeper.round_leave_size)
            settle(keeper)
        _search(worker, round, round)
    keeper.round_leaves = 0


cdef void work(Worker* worker, int max_slots, int64_t budget) noexcept nogil:
    cdef Job* job = worker.job
    cdef Watch* watch = &worker.watch
    cdef int64_t opening = budget
    if job.query.goal == BEST:
        opening = min(budget, opening_budget + opening_budget // 100 * min(job.query.limit, 1 << 20))
    start_watch(watch, opening)
    _search(worker, 0, max_slots)
    # One thread that goes on in rounds leaves no move out. The others join it if they are still there.
    if opening < budget and (watch.halt == SPENT or (watch.halt == RUNNING and load(&job.in_rounds))):
        store(&job.in_rounds, 1)
        extend_budget(watch, budget)
        _search_in_rounds(worker, max_slots)
    if watch.halt != RUNNING and watch.halt != SPENT:
        store(&job.abandoned, 1)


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


cdef void walk(Worker* worker, int64_t budget) noexcept nogil:
    start_watch(&worker.watch, budget)
    _search(worker, 0, worker.job.query.max_digits)
