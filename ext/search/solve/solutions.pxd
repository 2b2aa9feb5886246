# Solutions of one formula, with one choice of operators, on their way to the board.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.core.grid cimport Grid
from calcula.ext.core.watch cimport Watch
from calcula.ext.search.keeper cimport Keeper, Solution
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.query cimport Query
from calcula.ext.search.write.padded_text cimport PaddedWriter
from calcula.ext.search.write.plain_text cimport PlainWriter


cdef enum:
    BATCH_SIZE = 256  # Solutions that are written together. Part of the order of a listing.


cdef struct Batch:
    const Grid* grid
    const Query* query
    Keeper* keeper
    Watch* watch
    Formula* formula
    int least_tiles  # BEST: that a move of the formula lays...
    int64_t best_rank  # ... and the highest rank that it can have.
    int64_t accepted  # Solutions so far, of all formulas.
    int count
    PaddedWriter padded_writer
    Solution solutions[BATCH_SIZE]
    PlainWriter plain_writer


# Both are false if there is no use in going on with the formula: it fits nowhere, or the search has halted.
# `digits` has MAX_RACK entries, and is checked exactly unless it is `certain` to be a solution.
cdef bint accept(Batch* batch, const uint8_t* digits, bint certain) noexcept nogil
cdef bint flush(Batch* batch) noexcept nogil  # Due before any operator changes.
