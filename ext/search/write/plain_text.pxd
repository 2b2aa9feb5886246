# Stage 3, without padding: a formula has one text, which is stamped wherever it fits.
#
# A set of operators takes four bits for each item, in the order "+-x:".
from libc.stdint cimport uint8_t, uint64_t

from calcula.ext.search.write.placement cimport Draft
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.core.grid cimport Grid
from calcula.ext.search.keeper cimport Keeper, Solution
from calcula.ext.search.survey.spans cimport MAX_WORDS, Spans, Word
from calcula.ext.core.tiles cimport SIDE


cdef struct Place:
    const Word* word
    uint64_t allowed  # Operators.
    uint64_t laid  # All four, where the square is empty.
    uint8_t start
    uint8_t choosy  # A run across some square restricts it.


cdef struct Stamps:
    const Grid* grid
    const Spans* spans
    int length  # Of the text.
    uint8_t offset[SIDE]  # Where each item's digits start in it.
    uint64_t allowed  # The operators that some place allows.
    int scarce  # One bit for each operator that could run out.
    Draft draft
    int count
    Place places[MAX_WORDS * 64]


# Finds the places, whatever the operators. False if there is none.
cdef bint find_places(Stamps* stamps, const Formula* formula) noexcept nogil

# How many moves each solution makes with the operators now chosen, or -1 if that depends on its digits.
cdef int count_places(const Stamps* stamps, const Formula* formula) noexcept nogil

cdef void stamp(
    Stamps* stamps, const Formula* formula, const Solution* solutions, int count, Keeper* keeper
) noexcept nogil
