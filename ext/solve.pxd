# Stage 2: finds the rack digits that make a formula true.
from libc.stdint cimport int64_t, uint8_t, uint16_t

from calcula.ext.formula cimport Formula
from calcula.ext.grid cimport Grid, Rack
from calcula.ext.keep cimport Solution
from calcula.ext.query cimport Query
from calcula.ext.spell cimport Speller
from calcula.ext.tiles cimport MAX_OPERATIONS, MAX_RACK
from calcula.ext.watch cimport Watch


cdef enum:
    BATCH = 256  # Solutions that share one walk of the speller. Part of the order of a listing.


cdef struct Solver:
    const Grid* grid
    const Query* query
    Speller* speller
    Watch* watch
    Rack rack  # After every swap that the query allows. The walk takes from it and puts back.
    double rows[MAX_RACK + 1]  # By the number of slots, as are the next two.
    uint16_t* tables[MAX_RACK + 1]
    double forgone[MAX_RACK + 1]  # The work that each missing table would have saved.

    const Formula* formula
    int operations
    uint8_t results[MAX_OPERATIONS]  # The item that ends each operation.
    int64_t lowest[MAX_OPERATIONS]  # Bounds on each result of a wanted move, set by the planner,
    int64_t highest[MAX_OPERATIONS]  # and counted from the right.
    bint hopeless  # The formula fits nowhere, or the search has halted.
    uint8_t digits[MAX_RACK]
    int solved
    Solution solutions[BATCH]


cdef void start_solver(Solver* solver) noexcept nogil  # Once `grid` and `query` are set.
cdef void release_solver(Solver* solver) noexcept nogil

# Passes the speller every solution, the highest digits first.
cdef void solve(Solver* solver, const Formula* formula) noexcept nogil
