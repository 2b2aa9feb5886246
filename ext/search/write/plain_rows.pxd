# Stage 4, write, for a sweep's listing: turns a set of fillings straight into records.
#
# A plain formula's text is the same at every site, so each solution is written once and copied to the other sites.
# The records, and their order, are those that plain_text.pxd gives.
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from calcula.ext.core.tiles cimport MAX_RACK
from calcula.ext.search.keeper cimport Keeper, Record
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.solve.fillings cimport Fillings
from calcula.ext.search.write.plain_text cimport PlainWriter


cdef struct RowWriter:
    const PlainWriter* plain
    const Formula* formula
    const Fillings* fillings
    bint is_ready  # What follows is worked out at the first solution.
    Record blank  # The text and the score, with 0 in every slot.
    uint8_t offset[MAX_RACK]  # Of each slot in the text.
    int64_t worth[MAX_RACK]  # What a digit in each slot is multiplied by in the score.
    uint32_t jokers[1 << MAX_RACK]  # A record's, by the set of slots that take one.


cdef inline void start_rows(
    RowWriter* writer, const PlainWriter* plain, const Formula* formula, const Fillings* fillings
) noexcept nogil:
    writer.plain, writer.formula, writer.fillings, writer.is_ready = plain, formula, fillings, False


cdef inline bint has_room(const Keeper* keeper, int moves) noexcept nogil:
    # Whether so many moves can be listed with none skipped, and without growing the list.
    return keeper.seen >= keeper.skip and keeper.size + moves <= keeper.capacity


# Lists the moves of the `count` fillings in `hits`, which starts at filling `first` and has its words `stride` apart.
# The keeper has room for them, and the operators `chosen` fit some site, and no choosy one.
cdef void write_rows(
    RowWriter* writer, uint64_t chosen, int first, const uint32_t* hits, int stride, int words, int count,
    Keeper* keeper
) noexcept nogil
