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
    bint choosy  # Some site is.
    int scarce  # One bit for each operator that could run out.
    Placement placement
    int count
    Site sites[MAX_WORDS * 64]


# Finds the sites, whatever the operators. False if there is none.
cdef bint find_sites(PlainWriter* writer, const Formula* formula) noexcept nogil

cdef void write_plain(
    PlainWriter* writer, const Formula* formula, const Solution* solutions, int count, Keeper* keeper
) noexcept nogil


cdef inline int _left_in_stock(const PlainWriter* writer, const Site* site, uint64_t chosen, int kind) noexcept nogil:
    # Multiplying by `each` adds up the items' bits in the top four.
    cdef uint64_t each = 0x1111111111111111ULL
    return writer.grid.stock[PLUS + kind] - <int>(((chosen & site.laid) >> kind & each) * each >> 60)


cdef inline bint site_fits(const PlainWriter* writer, const Site* site, uint64_t chosen) noexcept nogil:
    # Whether these operators, one for each item, may be written there.
    cdef int scarce = writer.scarce
    cdef bint fits = not chosen & ~site.allowed
    while scarce:
        fits &= _left_in_stock(writer, site, chosen, lowest_bit(scarce)) >= 0
        scarce &= scarce - 1
    return fits


cdef inline unsigned pairs_of(unsigned first, unsigned second) noexcept nogil:
    # The choices of two operators, each from its own set: bit 4 * a + b for the a-th and then the b-th.
    return ((first & 1) | (first & 2) << 3 | (first & 4) << 6 | (first & 8) << 9) * second


cdef inline unsigned fitting_pairs(
    const PlainWriter* writer, const Site* site, uint64_t chosen, int index
) noexcept nogil:
    # The choices for item `index` and the next with which the site fits, given those `chosen` for the others.
    cdef unsigned allowed = site.allowed >> 4 * index, laid = site.laid >> 4 * index, first, second
    cdef unsigned pairs = 0 if chosen & ~site.allowed else pairs_of(allowed & 15, allowed >> 4 & 15)
    cdef int scarce = writer.scarce, kind, left
    while scarce:
        kind = lowest_bit(scarce)
        scarce &= scarce - 1
        left = _left_in_stock(writer, site, chosen, kind)
        first, second = (laid & 1) * 0x000F << 4 * kind, (laid >> 4 & 1) * 0x1111 << kind  # Those that lay one.
        pairs &= ~((left < 0) * 0xFFFF | (left == 0) * (first | second) | (left == 1) * (first & second))
    return pairs


cdef inline int count_sites(const PlainWriter* writer, uint64_t chosen) noexcept nogil:
    # How many moves each solution makes with these operators, or -1 if that depends on its digits.
    cdef int index, count = 0, choosy = 0, fits
    for index in range(writer.count):
        fits = site_fits(writer, writer.sites + index, chosen)
        count += fits
        choosy |= fits & writer.sites[index].choosy
    return -1 if choosy else count
