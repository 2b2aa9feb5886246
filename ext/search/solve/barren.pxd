# Remembers formulas that had no wanted solution.
#
# Formulas that differ only in the order of a sum's terms, or of a term's factors, take the same tiles to make the
# same results. So if one of them has no solution that reaches the bar, neither have the others, unless they can be
# written with fewer tiles. The bar only rises, so that stays true for the rest of the round.
from calcula.ext.core.machine cimport uint128_t
from calcula.ext.search.plan.formula cimport Formula


cdef struct BarrenEntry:
    uint128_t spelling  # The whole formula with its terms and factors in order, so no two classes can be confused.
    int round
    int tiles  # It has no wanted move of this many tiles or more.


cdef struct BarrenFormulas:
    BarrenEntry* entries  # NULL until a round needs them. A newer entry replaces an older one. The owner frees them.
    BarrenEntry* place  # Where the formula last asked about belongs, or NULL if there is no memory...
    BarrenEntry asked  # ... and what would be noted there.


# Every operator of the formula is chosen.
cdef bint is_barren(BarrenFormulas* barren, const Formula* formula, int tiles) noexcept nogil


cdef inline void note_barren(BarrenFormulas* barren) noexcept nogil:
    # For the formula last asked about.
    if barren.place:
        barren.place[0] = barren.asked
