# Finds a formula's digits by testing every filling at once, and in a plain formula every choice of operators.
#
# The sum so far is (done + polarity * term) / den, each an array with a value for every filling. Choices of
# operators form a tree in which a node computes one or two arrays, and the four choices of a last operator
# take one pass.
from libc.stdint cimport uint16_t

from calcula.ext.core.tiles cimport SIDE
from calcula.ext.search.solve.fillings cimport STEP, STRETCH, Fillings, VectorLoops
from calcula.ext.search.solve.operators cimport OperatorChoices
from calcula.ext.search.solve.solutions cimport Batch


cdef enum:
    ARRAYS = 6  # For each item.


cdef struct FillingTester:
    Batch* batch  # Holds the formula, and receives its solutions.
    const OperatorChoices* choices
    const VectorLoops* loops

    const Fillings* fillings
    int first  # The first filling of this stretch.
    int width  # Fillings in this stretch, rounded up to a STEP.
    bint stopped
    const uint16_t* numbers[SIDE]
    uint16_t scratch[SIDE * ARRAYS * STRETCH + STEP]


cdef void solve_all_at_once(FillingTester* tester, const Fillings* fillings) noexcept nogil
