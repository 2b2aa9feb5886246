"""Works out once where a formula can lie, so that each choice of operators is a test of masks."""
from calcula.ext.core.machine cimport below, lowest_bit
from calcula.ext.core.tiles cimport ANY_DIGIT, EQUALS, PLUS
from calcula.ext.search.plan.formula cimport RESULT, Item
from calcula.ext.search.query cimport ANY_OPERATOR
from calcula.ext.search.write.placement cimport hand_over


cdef void _add_site(PlainWriter* writer, const Formula* formula, const Word* word, int start) noexcept nogil:
    cdef uint64_t squares = below(writer.length) << start, allowed
    cdef Site site = Site(word=word, allowed=ONLY_PLUS, laid=0, start=start, choosy=squares & word.choosy != 0)
    cdef int index, at, laid, operators = 0, equals = 0
    if writer.grid.tile_count and not squares & word.tiles:
        return
    for index in range(1, formula.count):
        at = start + writer.offset[index] - 1
        laid = not word.tiles >> at & 1
        allowed = ONLY_PLUS
        if formula.items[index].kind == RESULT:
            equals += laid
        else:
            allowed = word.allowed[at] >> PLUS & ANY_OPERATOR
            site.laid |= <uint64_t>(ANY_OPERATOR if laid else 0) << 4 * index
            operators += laid
        site.allowed |= allowed << 4 * index
    if operators <= writer.spans.max_operators and equals <= writer.grid.stock[EQUALS]:
        writer.sites[writer.count] = site
        writer.count += 1
        writer.allowed |= site.allowed
        writer.choosy |= site.choosy
        writer.least_tiles = min(writer.least_tiles, formula.slots + operators + equals)


cdef bint find_sites(PlainWriter* writer, const Formula* formula) noexcept nogil:
    cdef uint64_t starts
    cdef int index, length = -1
    for index in range(formula.count):
        writer.offset[index] = length + 1
        length += 1 + formula.items[index].length
    writer.length = writer.least_tiles = length
    writer.count = writer.allowed = writer.choosy = writer.scarce = 0
    for index in range(4):
        writer.scarce |= (0 < writer.grid.stock[PLUS + index] < formula.count - 2) << index
    for index in range(formula.starts.count):
        starts = formula.starts.bits[index]
        while starts:
            _add_site(writer, formula, &writer.spans.words[formula.starts.word[index]], lowest_bit(starts))
            starts &= starts - 1
    return writer.count > 0


cdef inline uint64_t _chosen(const Formula* formula) noexcept nogil:
    cdef uint64_t chosen = 0
    cdef int index
    for index in range(1, formula.count - 1):
        chosen |= <uint64_t>1 << 4 * index + formula.items[index].operator - PLUS
    return chosen


cdef void write_plain(
    PlainWriter* writer, const Formula* formula, const Solution* solutions, int count, Keeper* keeper
) noexcept nogil:
    cdef uint64_t chosen = _chosen(formula)
    cdef Placement* placement = &writer.placement
    cdef const Site* site
    cdef const Item* item
    cdef int number, index, at, slot
    placement.slots = formula.slots
    for number in range(writer.count):
        site = writer.sites + number
        if not site_fits(writer, site, chosen):
            continue
        placement.word, placement.start, placement.end = site.word, site.start, site.start + writer.length
        for index in range(formula.count):
            item = &formula.items[index]
            at = site.start + writer.offset[index]
            if index:
                placement.symbols[at - 1] = EQUALS if item.kind == RESULT else item.operator
            for slot in range(item.first_slot, item.first_slot + item.slots):
                placement.slot_at[slot] = at + item.length - 1 - formula.power[slot]
                placement.slot_digits[slot] = site.word.allowed[placement.slot_at[slot]] & ANY_DIGIT
        hand_over(placement, solutions, count, writer.grid, keeper)
