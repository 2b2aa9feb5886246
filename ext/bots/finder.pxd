# Runs one search after another on a shared allowance of nodes.
#
# A node is the watch's unit of work. It depends on nothing but the position, so the same allowance gives
# the same answer on every machine.
from libc.stdint cimport int64_t

from calcula.ext.core.grid cimport Grid
from calcula.ext.core.watch cimport Halt, Signals
from calcula.ext.search.engine cimport Job, Worker
from calcula.ext.search.keeper cimport Entry
from calcula.ext.search.query cimport Query


cdef enum:
    NODES_A_TURN = 60  # What playing an action on a copy of the game costs.


cdef struct Finder:
    Job job
    Worker worker
    bint started  # Whether the worker holds memory.
    int64_t nodes  # Spent so far...
    int64_t budget  # ... and allowed.
    Halt halt  # RUNNING until a search is cut short. After that, none starts.
    bint interrupted  # A signal handler raised, and its exception is pending.
    double next_interrupt_check
    const Entry* moves  # What the last search found, the best first.


cdef void start_finder(Finder* finder, Signals* caller, double deadline) noexcept nogil
cdef void release_finder(Finder* finder) noexcept nogil

# Allows `nodes` more from now on, even if the last allowance ran out.
cdef void allow(Finder* finder, int64_t nodes) noexcept nogil

# Accounts for work other than searching. False once halted.
cdef bint charge(Finder* finder, int64_t nodes) noexcept nogil

# The `limit` best moves with the grid's rack as it is. Narrow it before passing it to `find`.
cdef Query best_of(const Grid* grid, int64_t limit) noexcept nogil

# The number of `moves`. With `insist`, a search that is cut short still looks briefly for short moves.
cdef int64_t find(Finder* finder, const Grid* grid, const Query* query, bint insist) noexcept nogil
