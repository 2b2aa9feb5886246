# The few actions of a turn that are worth judging, out of thousands.
from calcula.ext.bots.equity cimport Prospect
from calcula.ext.bots.finder cimport Finder
from calcula.ext.bots.game_state cimport GameState
from calcula.ext.search.keeper cimport Record


cdef enum:
    MAX_OPTIONS = 400


cdef struct Breadth:
    # How many moves of each kind. Those of a kind differ in their squares or their leave.
    int plain  # The highest scores without a joker...
    int with_jokers  # ... and with each number of jokers.
    int defences  # Near the richest openings.
    int short_moves  # Which keep most of the rack, and leave more in the bag.
    int passes  # At least 1.


cdef struct Prospects:
    Prospect options[MAX_OPTIONS]
    int count


# Adds a move, unless it is there already or the list is full.
cdef void add_move(Prospects* listed, const Record* move) noexcept nogil

# Adds up to `limit` passes, those that give back the least useful tiles first.
cdef void add_passes(Prospects* listed, const GameState* game, int limit) noexcept nogil

# Lists at least one action. With `insist`, a finder that has halted still looks briefly for a move.
cdef void list_options(
    Finder* finder, const GameState* game, Breadth breadth, bint insist, Prospects* listed
) noexcept nogil
