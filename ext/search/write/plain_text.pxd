# Stage 4, write, without padding: a formula has one text, which is written at each site where it fits.
#
# A set of operators takes four bits for each item, in the order "+-x:".
from libc.stdint cimport uint8_t, uint64_t

from calcula.ext.core.grid cimport Grid
from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport PLUS, SIDE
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

cdef void write_plain(
    PlainWriter* writer, const Formula* formula, const Solution* solutions, int count, Keeper* keeper
) noexcept nogil


cdef inline bint site_fits(const PlainWriter* writer, const Site* site, uint64_t chosen) noexcept nogil:
    # Whether these operators, one for each item, may be written there.
    cdef uint64_t each = 0x1111111111111111ULL
    cdef int scarce = writer.scarce, kind, laid
    cdef bint fits = not chosen & ~site.allowed
    while scarce:
        kind = lowest_bit(scarce)
        scarce &= scarce - 1
        laid = ((chosen & site.laid) >> kind & each) * each >> 60  # The top four bits add up all the others.
        fits &= laid <= writer.grid.stock[PLUS + kind]
    return fits


cdef inline int count_sites(const PlainWriter* writer, uint64_t chosen) noexcept nogil:
    # How many moves each solution makes with these operators, or -1 if that depends on its digits.
    cdef int index, count = 0, choosy = 0, fits
    for index in range(writer.count):
        fits = site_fits(writer, writer.sites + index, chosen)
        count += fits
        choosy |= fits & writer.sites[index].choosy
    return -1 if choosy else count
