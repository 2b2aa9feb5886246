# Finds a formula's digits by testing every row at once, and in a plain formula every choice of operators.
#
# The sum so far is (done + sign * term) / den, each a column of rows. Choices of operators form a tree
# in which a node computes one or two columns, and the four choices of a last operator take one pass.
from libc.stdint cimport uint16_t

from calcula.ext.search.solve.solutions cimport Batch
from calcula.ext.search.solve.operators cimport Choices
from calcula.ext.search.solve.fillings cimport STEP, Lanes, Rows
from calcula.ext.core.tiles cimport SIDE


cdef enum:
    STRETCH = 512  # Rows at a time, so that the columns stay in the first-level cache.
    STRETCH_WORDS = 16
    COLUMNS = 6  # For each item.


cdef struct Sifter:
    Batch* batch  # Holds the formula, and receives its solutions.
    const Choices* choices
    const Lanes* lanes
    bint only_counts  # Nobody asks what the solutions are.

    const Rows* rows
    int first  # Row.
    int width  # Rows in this stretch, rounded up to a STEP.
    bint stopped
    const uint16_t* numbers[SIDE]
    uint16_t scratch[SIDE * COLUMNS * STRETCH + STEP]


cdef void sift(Sifter* sifter, const Rows* rows) noexcept nogil
