# The few ways in which the right part of a line can end a wanted move.
#
# Once the planner has written a line's leftmost new result, the digits from there on settle the score. Near the
# bar few of them will do: under cap=999 and a bar of 994, a lone result has six. Each such *ending* also says
# which tiles are left, and how many more jokers a tie allows. So the planner gets closer bounds for all that it
# writes further left, and the solver tests only the fillings that go on from an ending.
from libc.stdint cimport int32_t, int64_t, uint8_t

from calcula.ext.core.grid cimport Rack
from calcula.ext.core.tiles cimport MAX_RACK
from calcula.ext.search.keeper cimport Keeper
from calcula.ext.search.plan.bounds cimport Extremes
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.plan.outlook cimport Outlooks
from calcula.ext.search.solve.fillings cimport FillingTable


cdef enum:
    MAX_ENDINGS = 2048


cdef struct Ending:
    int64_t score
    int32_t result  # The leftmost new one.
    uint8_t digits[MAX_RACK]


cdef struct Shortlist:
    const Rack* held
    const Rack* swapped  # After every swap that the query allows.
    const Keeper* keeper
    Formula right_part
    bint is_whole  # Until every ending is listed, the outlooks rule nothing out.
    int slots  # In the right part...
    int open_slots  # ... and left of it.
    int tiles  # The fewest that the line lays.
    int room  # More endings than this are not worth listing.
    int count
    int64_t offers  # The keeper's, when the outlooks were worked out.
    Outlooks outlooks
    FillingTable tables[2]  # One for each outlook. Their counts are estimates until they are built.
    Ending endings[MAX_ENDINGS]


cdef void start_shortlist(Shortlist* shortlist, const Formula* right_part, const Extremes* rack) noexcept nogil
cdef void release_shortlist(Shortlist* shortlist) noexcept nogil

# For the digits of a right part that is true. False if the shortlist has no room for them.
cdef bint add_ending(void* shortlist, const uint8_t* digits) noexcept nogil

# Drops the endings that the bar has passed, and works out the outlooks from the others.
cdef void review_endings(Shortlist* shortlist) noexcept nogil

# Builds the table of one outlook. False if it would be too large.
cdef bint build_table(Shortlist* shortlist, bint is_long) noexcept nogil
