# The best score of each of many racks on one board, for one survey and little more than one search.
from libc.stdint cimport int64_t

from calcula.ext.core.grid cimport Rack
from calcula.ext.core.watch cimport Watch
from calcula.ext.search.engine cimport Job, Worker


cdef extern from *:
    const int64_t NO_MOVE "(-INT64_C(1000000000000))"  # Far below every score, and far from overflow.


# The caller sets `job` as for `start_job`; its grid's rack, and its query's goal, limit and `distinct`, are not
# read. `worker` is only room to work in: it holds no memory before or after.
#
# All work is charged to `watch`, which is started. If that halts, as FULL when memory runs out, each score is only
# one that its rack can reach, or NO_MOVE.
cdef void find_best_scores(
    Job* job, Worker* worker, Watch* watch, const Rack* racks, int64_t count, int64_t* scores
) noexcept nogil
