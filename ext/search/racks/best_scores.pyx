"""Searches racks in crowds, then one by one for those that left their crowd."""
from libc.stdint cimport uint64_t

from calcula.ext.core.grid cimport Grid, rack_size, with_every_swap
from calcula.ext.core.machine cimport raise_to
from calcula.ext.core.watch cimport FULL, RUNNING, STOPPED, halt, spend, spent
from calcula.ext.search.engine cimport release_worker, restart_job, start_job, start_worker, work
from calcula.ext.search.query cimport BEST, EVERY_MOVE, Query
from calcula.ext.search.racks.crowd cimport MAX_CROWD
from calcula.ext.search.racks.shared_walk cimport walk_together


cdef enum:
    SMALLEST_CROWD = 4  # Fewer racks are quicker one by one.
    NODES_A_START = 20  # So that the clock is read even if every search ends at once.


cdef struct Scorer:
    Job* job
    Worker* worker
    Watch* watch
    Query asked
    bint reports
    Grid grid  # The job's, with one rack after another.


cdef void _begin(Scorer* scorer, int tiles, int64_t min_score) noexcept nogil:
    cdef Watch* inner = &scorer.worker.watch
    scorer.job.query.max_digits, scorer.job.query.min_score = min(tiles, scorer.asked.max_digits), min_score
    restart_job(scorer.job)
    start_worker(scorer.worker, scorer.job, True)
    inner.next_interrupt_check, inner.abandoned = scorer.watch.next_interrupt_check, scorer.watch.abandoned


cdef inline int64_t _budget(const Scorer* scorer) noexcept nogil:
    return max(1, scorer.watch.budget - spent(scorer.watch))


cdef void _end(Scorer* scorer) noexcept nogil:
    cdef const Watch* inner = &scorer.worker.watch
    scorer.watch.next_interrupt_check, scorer.watch.interrupted = inner.next_interrupt_check, inner.interrupted
    if scorer.worker.keeper.out_of_memory:
        halt(scorer.watch, FULL)
    elif inner.halt == STOPPED:
        halt(scorer.watch, STOPPED)
    spend(scorer.watch, spent(inner) + NODES_A_START)
    release_worker(scorer.worker)


cdef void _search_alone(Scorer* scorer, const Rack* rack, int64_t* score) noexcept nogil:
    cdef Worker* worker = scorer.worker
    scorer.grid.rack = rack[0]
    _begin(scorer, rack_size(rack), score[0] + 1)
    work(worker, scorer.job.query.max_digits, _budget(scorer))
    if worker.keeper.size:
        score[0] = worker.keeper.entries[0].record.score
    _end(scorer)
    if worker.watch.halt != RUNNING and scorer.watch.halt == RUNNING:
        halt(scorer.watch, worker.watch.halt)


cdef void _search_crowd(
    Scorer* scorer, const Rack* given, int count, int64_t* scores, int64_t before, int64_t total
) noexcept nogil:
    # `before` of the `total` racks are done.
    cdef Rack racks[MAX_CROWD]
    cdef uint64_t settled = 0
    cdef int index, tiles = 0
    for index in range(count):
        racks[index] = with_every_swap(&scorer.grid, given + index) if scorer.asked.swaps else given[index]
        tiles = max(tiles, rack_size(given + index))
    if count >= SMALLEST_CROWD:
        scorer.grid.rack = racks[0]
        _begin(scorer, tiles, scorer.asked.min_score)
        settled = walk_together(scorer.worker, &scorer.grid.rack, racks, count, _budget(scorer), scores)
        _end(scorer)
    for index in range(count):
        if not settled >> index & 1:
            if scorer.watch.halt != RUNNING:
                return
            _search_alone(scorer, racks + index, scores + index)
        if scorer.reports:
            raise_to(&scorer.job.caller.progress, 999999 * (before + index + 1) // total)


cdef void find_best_scores(
    Job* job, Worker* worker, Watch* watch, const Rack* racks, int64_t count, int64_t* scores
) noexcept nogil:
    cdef Scorer scorer
    cdef const Grid* grid = job.grid
    cdef int64_t index, first = 0
    cdef int size, tiles = 0
    scorer.job, scorer.worker, scorer.watch, scorer.asked, scorer.grid = job, worker, watch, job.query, grid[0]
    scorer.reports = job.reports
    for index in range(count):
        scores[index] = job.query.min_score - 1
        tiles = max(tiles, rack_size(racks + index))
    job.grid, job.reports, job.query.max_digits = &scorer.grid, False, min(tiles, job.query.max_digits)
    job.query.goal, job.query.limit, job.query.distinct = BEST, 1, EVERY_MOVE
    job.query.swaps = job.query.settles_ties = False
    start_job(job)
    while first < count and watch.halt == RUNNING:
        size = min(count - first, <int64_t>MAX_CROWD)
        _search_crowd(&scorer, racks + first, size, scores + first, first, count)
        first += size
    job.grid, job.reports, job.query = grid, scorer.reports, scorer.asked
    for index in range(count):
        if scores[index] < job.query.min_score:
            scores[index] = NO_MOVE
