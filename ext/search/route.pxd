# The planner's path through its tree of choices: how a listing resumes, and how threads share the work.
#
# Each node numbers its children in the order it visits them, whatever is pruned, so paths come in
# lexicographic order and mean the same to every thread and every run.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.core.watch cimport Watch, spend


cdef enum:
    MAX_PATH = 48  # One choice a square, and up to three more for each "=".
    CHOICE_BITS = 5
    UNIT_DEPTH = 9  # A unit of work is a subtree at most this far down, or a formula that ends sooner.


cdef struct Path:
    int length
    uint8_t choices[MAX_PATH]


cdef struct Route:
    Watch* watch
    Path path
    int gate  # Choices this deep or deeper need no permission.
    Path resume  # Everything before it is skipped. Its length drops to 0 once it is passed.
    int64_t* claimed  # The last unit that any thread took, or NULL when searching alone.
    int unit_depth
    int round  # Each round's units come after those of the rounds before.
    int64_t unit  # The unit being searched.
    int64_t* progress  # In millionths, or NULL.
    double weight  # The estimated part of the work that this round is.
    double done  # The estimated part of the work before the root's current child...
    double share  # ... and within it.


cdef void start_route(Route* route) noexcept nogil
cdef bint pass_gate(Route* route, int depth, bint is_leaf) noexcept nogil


cdef inline bint enter(Route* route, int depth, int choice, bint is_leaf) noexcept nogil:
    # Whether this thread is to search the child `choice` of the node at `depth`.
    route.path.choices[depth] = choice
    return spend(route.watch, 1) and (depth >= route.gate or pass_gate(route, depth, is_leaf))
