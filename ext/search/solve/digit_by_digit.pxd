# Finds a formula's digits one by one. A result's digits cost nothing, so this beats solving all at
# once when jokers or a large rack make the fillings many and the result is long.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.core.grid cimport Rack
from calcula.ext.core.tiles cimport MAX_OPERATIONS, MAX_RACK
from calcula.ext.core.watch cimport Watch
from calcula.ext.search.plan.formula cimport Formula


# False to stop the search for digits.
ctypedef bint (*Receive)(void* receiver, const uint8_t* digits) noexcept nogil
# The digits worth trying in a slot, as `held_digits` gives them, now that those left of it are chosen. Sets
# `rise` to how much higher the least wanted score is for such digits.
ctypedef int (*Narrow)(void* receiver, const uint8_t* digits, int slot, int64_t* rise) noexcept nogil


cdef struct DigitChooser:
    # Every operator is chosen. If it begins with a result, that may be any number within its bounds.
    const Formula* formula
    Watch* watch
    Receive receive
    Narrow narrow  # Or NULL.
    void* receiver
    Rack rack  # Tiles are taken from it and put back.
    int64_t lowest[MAX_OPERATIONS]  # Bounds on each result of a wanted move.
    int64_t highest[MAX_OPERATIONS]
    int64_t spare  # How far the results not yet chosen may fall below their highest, in all...
    int64_t headroom  # ... and rise above their lowest.
    int64_t give_up_at  # It stops once the watch has spent more.
    bint stopped
    int choices[MAX_RACK]  # The digits that each slot of a sum can take, as `held_digits` gives them.
    uint8_t low[MAX_RACK]  # The least and the greatest of those that the rack had when the sum was begun.
    uint8_t high[MAX_RACK]
    uint8_t digits[MAX_RACK]


cdef int open_slots(const Formula* formula, int operation) noexcept nogil

# False if there is no use in going on with the formula.
cdef bint solve_digit_by_digit(DigitChooser* chooser) noexcept nogil
