# One search, wired up: what its threads share, and what each has to itself.
from libc.stdint cimport int64_t

from calcula.ext.core.grid cimport Grid, Rack
from calcula.ext.core.tiles cimport MAX_RACK, Rules
from calcula.ext.core.watch cimport Signals, Watch
from calcula.ext.search.joint_list cimport Backlog, JointList
from calcula.ext.search.keeper cimport Keeper
from calcula.ext.search.plan.bounds cimport Extremes
from calcula.ext.search.plan.planner cimport Planner
from calcula.ext.search.query cimport Query
from calcula.ext.search.route cimport Path
from calcula.ext.search.solve.solver cimport Solver
from calcula.ext.search.survey.earlier cimport EarlierResults
from calcula.ext.search.survey.reach cimport Reach
from calcula.ext.search.survey.spans cimport Spans


cdef struct Job:
    const Grid* grid  # These five are set by the caller.
    Query query
    double deadline
    Signals* caller
    bint reports  # Whether anyone reads the progress.

    Rules rules  # For the main line: the grid's, less what the query rules out.
    Rack rack  # After every swap that the query allows.
    Extremes extremes
    int top_level
    Spans spans
    Reach reach
    # Threads write these, so each has a cache line of its own.
    int64_t _gap0[8]
    int64_t bars[MAX_RACK + 1]  # The first is for every move, and each other for one round.
    int64_t in_rounds
    int64_t abandoned
    int64_t _gap1[8]
    int64_t claimed
    int64_t _gap2[8]


cdef struct RoundSurvey:
    Reach reach  # For exact numbers of rack tiles.
    EarlierResults earlier


cdef struct Worker:
    Job* job
    Watch watch
    Planner planner
    Solver solver
    Keeper keeper
    RoundSurvey* survey  # NULL until the search goes into rounds.
    Path paused_at  # When the list is full: the formula to go on from...
    int64_t paused_after  # ... and how many of its moves are done.
    JointList* joint  # These two only when listing with other threads; otherwise NULL.
    Backlog* backlog


cdef void start_job(Job* job) noexcept nogil
# For another search on the same survey. The rack and `min_score` may have changed, and `max_digits` fallen.
cdef void restart_job(Job* job) noexcept nogil
cdef void start_worker(Worker* worker, Job* job, bint alone) noexcept nogil
cdef void release_worker(Worker* worker) noexcept nogil

# Searches the moves that lay up to `max_slots` digits, until done or halted.
cdef void work(Worker* worker, int max_slots, int64_t budget) noexcept nogil

# One pass of the planner, which never starts again in rounds.
cdef void walk(Worker* worker, int64_t budget) noexcept nogil

# BEST: a few brief searches among short moves, so that a search cut off early has something to show.
cdef void scout(Worker* worker) noexcept nogil
