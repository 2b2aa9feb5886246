# Takes the solutions that a sweep finds, a whole set of fillings at a time.
#
# A choice of operators is a set as in plain_text.pxd, with one operator for each item.
from libc.stdint cimport uint32_t, uint64_t

from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.solve.fillings cimport Fillings
from calcula.ext.search.solve.solutions cimport Batch
from calcula.ext.search.solve.sweep_loops cimport SweepLoops
from calcula.ext.search.write.plain_rows cimport RowWriter


cdef struct Harvest:
    Batch* batch
    const SweepLoops* loops
    bint counts  # Nobody asks what the moves are.
    Formula* formula
    const Fillings* fillings
    int first  # The first filling of the stretch in hand...
    int words  # ... and the words in a set of its fillings.
    bint is_sited  # The formula's sites have been found.
    bint stopped  # There is no use in going on with it.
    RowWriter rows


cdef void site_formula(Harvest* h) noexcept nogil

# The line holds modulo 2^16 for these fillings, whose words lie `stride` apart; if `certain`, in the integers too.
cdef void collect(Harvest* h, uint64_t chosen, bint certain, const uint32_t* hits, int stride) noexcept nogil

# Counts the certain hits of `test_two` for a whole set of choices for item `index` and the next.
# False, with nothing counted, if a site is choosy.
cdef bint count_pairs(Harvest* h, int index, uint64_t chosen, unsigned choices, const uint32_t* hits) noexcept nogil
