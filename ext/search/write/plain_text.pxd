# Stage 4, write, without padding: a formula has one text, which is written at each site where it fits.
#
# A set of operators takes four bits for each item, in the order "+-x:".
from libc.stdint cimport uint8_t, uint64_t

from calcula.ext.core.grid cimport Grid
from calcula.ext.core.tiles cimport SIDE
from calcula.ext.search.keeper cimport Keeper, Solution
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.survey.spans cimport MAX_WORDS, Spans, Word
from calcula.ext.search.write.placement cimport Placement


cdef enum:
    ONLY_PLUS = 0b0001  # For the first number and the results, which follow no operator.


cdef struct Site:
    # Squares where the formula's numbers fit.
    const Word* word
    uint64_t allowed  # The operators that its squares allow.
    uint64_t laid  # All four operators, for each item whose operator the mover would lay.
    uint8_t start  # Its first bit in the word.
    uint8_t choosy  # A run across some square restricts it.


cdef struct PlainWriter:
    const Grid* grid
    const Spans* spans
    int length  # Of the text.
    uint8_t offset[SIDE]  # Where each item's digits start in it.
    uint64_t allowed  # The operators that some site allows.
    int least_tiles  # That any site lays.
    int scarce  # One bit for each operator that could run out.
    Placement placement
    int count
    Site sites[MAX_WORDS * 64]


# Finds the sites, whatever the operators. False if there is none.
cdef bint find_sites(PlainWriter* writer, const Formula* formula) noexcept nogil

# How many moves each solution makes with the operators now chosen, or -1 if that depends on its digits.
cdef int count_sites(const PlainWriter* writer, const Formula* formula) noexcept nogil

cdef void write_plain(
    PlainWriter* writer, const Formula* formula, const Solution* solutions, int count, Keeper* keeper
) noexcept nogil
