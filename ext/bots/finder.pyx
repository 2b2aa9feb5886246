"""Searches on behalf of a bot, and keeps its accounts."""
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX

from calcula.ext.core.grid cimport rack_size
from calcula.ext.core.machine cimport now
from calcula.ext.core.watch cimport FULL, RUNNING, SPENT, Watch, look_around, spent
from calcula.ext.search.engine cimport release_worker, scout, start_job, start_worker, work
from calcula.ext.search.query cimport BEST, any_move

cdef enum:
    # What a survey of the board costs, which no watch sees.
    NODES_A_SEARCH = 100
    NODES_A_WORD = 100
    NODES_BETWEEN_LOOKS = 1 << 12


cdef void start_finder(Finder* finder, Signals* caller, double deadline) noexcept nogil:
    finder.job.caller, finder.job.deadline, finder.job.reports = caller, deadline, False
    finder.started = finder.interrupted = False
    finder.nodes, finder.budget, finder.halt = 0, 0, RUNNING
    finder.next_interrupt_check = now() + 0.05


cdef void release_finder(Finder* finder) noexcept nogil:
    if finder.started:
        release_worker(&finder.worker)
    finder.started = False


cdef void allow(Finder* finder, int64_t nodes) noexcept nogil:
    finder.budget = finder.nodes + min(nodes, INT64_MAX - finder.nodes)
    if finder.halt == SPENT:
        finder.halt = RUNNING


cdef bint charge(Finder* finder, int64_t nodes) noexcept nogil:
    # Short searches end before their watch first looks around, so the finder keeps a watch of its own.
    cdef Watch watch
    cdef bint due = (finder.nodes ^ (finder.nodes + nodes)) >= NODES_BETWEEN_LOOKS
    cdef int64_t abandoned = 0
    finder.nodes += nodes
    if finder.halt == RUNNING and due:
        watch = Watch(
            credit=0, work=0, budget=INT64_MAX, halt=RUNNING, deadline=finder.job.deadline,
            next_interrupt_check=finder.next_interrupt_check, interrupted=False, caller=finder.job.caller,
            abandoned=&abandoned,
        )
        look_around(&watch)
        _take_over(finder, &watch)
    if finder.halt == RUNNING and finder.nodes >= finder.budget:
        finder.halt = SPENT
    return finder.halt == RUNNING


cdef inline void _take_over(Finder* finder, const Watch* watch) noexcept nogil:
    finder.halt, finder.next_interrupt_check = watch.halt, watch.next_interrupt_check
    finder.interrupted |= watch.interrupted


cdef Query best_of(const Grid* grid, int64_t limit) noexcept nogil:
    return any_move(BEST, limit, rack_size(&grid.rack))


cdef int64_t find(Finder* finder, const Grid* grid, const Query* query, bint insist) noexcept nogil:
    cdef Worker* worker = &finder.worker
    cdef int64_t nodes = 0
    if finder.interrupted or (finder.halt != RUNNING and not insist):
        return 0
    release_finder(finder)
    finder.job.grid, finder.job.query = grid, query[0]
    start_job(&finder.job)
    start_worker(worker, &finder.job, True)
    finder.started = True
    if finder.halt == RUNNING:
        worker.watch.next_interrupt_check = finder.next_interrupt_check
        work(worker, query.max_digits, max(1, finder.budget - finder.nodes))
        nodes = spent(&worker.watch)
        _take_over(finder, &worker.watch)
    if insist and finder.halt != RUNNING:
        worker.watch.next_interrupt_check = INFINITY
        scout(worker)
    if worker.keeper.out_of_memory:
        finder.halt = FULL
    charge(finder, nodes + NODES_A_SEARCH + NODES_A_WORD * finder.job.spans.count)
    finder.moves = worker.keeper.entries
    return worker.keeper.size
