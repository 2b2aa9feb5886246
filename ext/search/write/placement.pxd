# A placement is a finished text on given squares, whose slots are still open. Each solution fills them.
from libc.stdint cimport uint8_t, uint32_t

from calcula.ext.core.grid cimport Grid
from calcula.ext.core.tiles cimport MAX_RACK
from calcula.ext.search.keeper cimport Keeper, Solution
from calcula.ext.search.survey.spans cimport Word


cdef enum:
    BATCH_SIZE = 256  # Solutions that are written together. Part of the order of a listing.


cdef struct Placement:
    const Word* word
    int start  # The bit of its first square...
    int end  # ... and the one after its last.
    uint8_t symbols[64]  # By bit of the word. Digits are not filled in.
    int slots
    uint8_t slot_at[MAX_RACK]
    uint32_t slot_digits[MAX_RACK]  # The digits that this text allows in each slot.
    # Each ":" written for a factor that the formula multiplies by: a:(b:c) needs a c that is not 0,
    # though its formula a:bxc does not.
    int inversions


# Gives the keeper one move for each solution that the text allows.
cdef void hand_over(
    const Placement* placement, const Solution* solutions, int count, const Grid* grid, Keeper* keeper
) noexcept nogil
