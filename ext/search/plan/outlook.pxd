# What the solver tells the planner once a line's score is settled: see solve/shortlist.pxd.
from libc.stdint cimport int64_t

from calcula.ext.search.plan.bounds cimport Extremes


cdef struct Outlook:
    int64_t lowest, highest  # What the leftmost new result can be. No move is wanted if they have crossed.
    Extremes extremes  # The digits that can be left for the rest of the line.


cdef struct Outlooks:
    # A move that ties with the bar may need fewer jokers if it is long, so the two kinds are told apart.
    # Both only ever narrow, and may do so while the planner holds them.
    int short_tiles  # The most that a short move lays.
    Outlook by_length[2]  # Short, then long.


cdef inline const Outlook* outlook_for(const Outlooks* outlooks, int tiles) noexcept nogil:
    return &outlooks.by_length[tiles > outlooks.short_tiles]
