# Stage 4, write, where padding is in play: writes a solved formula on the board in every way it can be written.
from libc.stdint cimport uint8_t, uint64_t

from calcula.ext.core.grid cimport Grid
from calcula.ext.core.tiles cimport SIDE, SYMBOLS
from calcula.ext.core.watch cimport Watch
from calcula.ext.search.keeper cimport Keeper, Solution
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.survey.spans cimport Spans
from calcula.ext.search.write.placement cimport Placement


cdef struct PaddedWriter:
    const Grid* grid
    const Spans* spans
    Keeper* keeper
    Watch* watch

    const Formula* formula
    const Solution* solutions
    int solution_count
    bint regroups  # Whether parentheses that the formula does not need may be added.
    int most_tiles  # No longer text is wanted.
    bint may_fit  # A text was found, or given up for a reason that other digits would not share.
    uint8_t rest[SIDE]  # For each item: the fewest squares from there to the end, its operator aside.
    uint8_t is_new[SIDE + 1]  # For each item: whether the operation that it is written in, or ends, is new.
    uint8_t sibling[SIDE]  # For each item: the one that follows its number or its group.

    uint64_t places[SIDE]  # The planner's sets, in the placement's word.
    uint64_t equals[SIDE]
    uint64_t ends  # Where a line from the placement's start may end.
    int stock[SYMBOLS]
    int operators  # How many more may be laid.
    int steps  # How many more the new operations may show.
    Placement placement


# Hands the keeper each text with each solution that suits it; a search for the best passes one solution.
# False if no digits at all could be written.
cdef bint write_padded(
    PaddedWriter* writer, const Formula* formula, const Solution* solutions, int count
) noexcept nogil
