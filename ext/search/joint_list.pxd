# One list of moves from several threads, in the order of their units of work (route.pxd), joined as they search.
#
# Each thread lists into a backlog of its own, which mostly stays in its cache. The thread with the earliest unit
# that is not yet in the list has the turn: it alone may lengthen the list. It takes room for its moves, passes the
# turn on and copies them. No thread ever waits, since one without the turn goes on searching.
from libc.stdint cimport int64_t

from calcula.ext.search.keeper cimport Keeper
from calcula.ext.search.query cimport Query


cdef struct Unit:
    int64_t code
    int64_t end  # Its records end here in the thread's keeper.


cdef struct Backlog:
    int64_t earliest  # Shared. No unit that the thread has still to add comes before this one.
    int64_t copying  # Shared. It is writing to the list, which must not move.
    int64_t _gap[8]
    Keeper* keeper  # Holds the records, of which...
    int64_t added  # ... so many are in the list already.
    Unit* units  # Those from `first` to `count` - 1 are waiting.
    int64_t first, count, capacity
    int64_t _gap_after[8]


cdef struct JointList:
    Keeper keeper  # The list. It takes the watch of the thread that has the turn.
    int threads
    Backlog* backlogs


# NULL if memory runs out. Each backlog's `keeper` is then for the caller to set.
cdef JointList* new_joint_list(const Query* query, int threads) noexcept nogil
cdef void free_joint_list(JointList* joint) noexcept nogil

# A thread calls these before it claims a unit, after each formula, and once it has finished. If the list cannot
# grow, the thread's watch halts as FULL, and its keeper says whether that was for want of memory.
cdef void join_list(Backlog* backlog) noexcept nogil
cdef void contribute(JointList* joint, Backlog* backlog, int64_t unit) noexcept nogil
cdef void leave_list(JointList* joint, Backlog* backlog) noexcept nogil

# Adds what is left, once every thread has finished.
cdef void finish_list(JointList* joint) noexcept nogil
