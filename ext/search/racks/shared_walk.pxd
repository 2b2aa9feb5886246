# One walk of the planner for a whole crowd of racks.
#
# Most formulas that one rack must try, the others must too. So each is solved once, for the digits that any rack
# can lay whose best score it might beat, and a solution raises the score of every rack that can pay for it.
from libc.stdint cimport int64_t, uint64_t

from calcula.ext.core.grid cimport Rack
from calcula.ext.search.engine cimport Worker


# `worker` is started, on a job whose grid has the rack at `held`, which is overwritten. There are from 1 to MAX_CROWD
# `racks`, with their swaps made. Each of `scores` gets a score that its rack can reach, or one under `min_score`.
# Gives the racks for which that is known to be the best.
cdef uint64_t walk_together(
    Worker* worker, Rack* held, const Rack* racks, int count, int64_t budget, int64_t* scores
) noexcept nogil
