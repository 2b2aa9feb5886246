# Stage 2, plan: lists the formulas that fit somewhere on the board and could reach the bar.
from libc.stdint cimport int64_t, uint64_t

from calcula.ext.core.tiles cimport SIDE, Rules
from calcula.ext.search.plan.bounds cimport Extremes
from calcula.ext.search.plan.formula cimport Formula, Item
from calcula.ext.search.plan.outlook cimport Outlooks
from calcula.ext.search.query cimport Query
from calcula.ext.search.route cimport Route
from calcula.ext.search.survey.earlier cimport EarlierResults
from calcula.ext.search.survey.reach cimport MAX_TABLE, Reach
from calcula.ext.search.survey.spans cimport Spans

ctypedef void (*Visit)(void* context, Formula* formula) noexcept nogil
ctypedef const Outlooks* (*LookAhead)(void* context, const Formula* right_part, const Extremes* rack) noexcept nogil


cdef struct Planner:
    const Rules* rules
    const Query* query
    const Spans* spans
    const Reach* reach
    int top_level  # The last level that `reach` tells apart.
    int min_slots, max_slots  # Within the query's limits on digits.
    int64_t largest  # No new result of a wanted move is larger in size.
    const EarlierResults* earlier  # Only in a round, where a formula has exactly `max_slots` slots.
    const int64_t* bar
    const Extremes* extremes
    Visit visit
    LookAhead look_ahead  # Asked in a round, at the leftmost new result.
    void* context
    Route route

    const Outlooks* outlooks  # Its answer, while the planner is left of that result.
    bint regroups  # Whether needless parentheses are padding.
    Item items[SIDE]  # Filled from the end.
    Formula formula
    uint64_t in_last_result[MAX_TABLE]  # As in reach.pxd, by the digits of the result to the left.


# Calls `visit` on each formula. Long results come first in a search for the best, to raise the bar early;
# short ones in a listing, since they give moves at once.
cdef void plan(Planner* planner) noexcept nogil
