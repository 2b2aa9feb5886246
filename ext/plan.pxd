# Stage 1: lists the formulas that fit somewhere on the board and could reach the bar.
from libc.stdint cimport int64_t

from calcula.ext.bounds cimport Hand
from calcula.ext.formula cimport Formula, Item
from calcula.ext.query cimport Query
from calcula.ext.reach cimport Reach
from calcula.ext.route cimport Route
from calcula.ext.solve cimport Solver
from calcula.ext.spans cimport Spans
from calcula.ext.tiles cimport SIDE, Rules

ctypedef void (*Visit)(void* context, const Formula* formula) noexcept nogil


cdef struct Planner:
    const Rules* rules
    const Query* query
    const Spans* spans
    const Reach* reach  # One for each word of the spans.
    int top_level  # The last level that `reach` tells apart.
    int max_slots  # At most query.max_digits.
    const int64_t* bar
    Solver* solver  # Receives the bounds on each result.
    Visit visit
    void* context
    Route route

    Hand hand
    bint regroups  # Whether needless parentheses are padding.
    Item items[SIDE]  # Filled from the end.
    Formula formula


# Calls `visit` on each formula, the longest last result first.
cdef void plan(Planner* planner) noexcept nogil
