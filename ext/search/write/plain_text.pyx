"""Works out once where a formula can lie, so that each choice of operators is a test of masks."""
from calcula.ext.search.write.placement cimport hand_over
from calcula.ext.search.plan.formula cimport RESULT, Item
from calcula.ext.core.machine cimport below, count_bits, lowest_bit
from calcula.ext.core.tiles cimport ANY_DIGIT, EQUALS, PLUS


cdef void _add_place(Stamps* stamps, const Formula* formula, const Word* word, int start) noexcept nogil:
    cdef uint64_t squares = below(stamps.length) << start, allowed
    cdef Place place = Place(word, 1, 0, start, squares & word.choosy != 0)
    cdef int index, at, laid, operators = 0, equals = 0
    if stamps.grid.tile_count and not squares & word.tiles:
        return
    for index in range(1, formula.count):
        at = start + stamps.offset[index] - 1
        laid = not word.tiles >> at & 1
        allowed = 1
        if formula.items[index].kind == RESULT:
            equals += laid
        else:
            allowed = word.allowed[at] >> PLUS & 15
            place.laid |= <uint64_t>(15 * laid) << 4 * index
            operators += laid
        place.allowed |= allowed << 4 * index
    if operators <= stamps.spans.max_operators and equals <= stamps.grid.stock[EQUALS]:
        stamps.places[stamps.count] = place
        stamps.count += 1
        stamps.allowed |= place.allowed


cdef bint find_places(Stamps* stamps, const Formula* formula) noexcept nogil:
    cdef uint64_t starts
    cdef int index, length = -1
    for index in range(formula.count):
        stamps.offset[index] = length + 1
        length += 1 + formula.items[index].length
    stamps.length = length
    stamps.count = stamps.allowed = stamps.scarce = 0
    for index in range(4):
        stamps.scarce |= (0 < stamps.grid.stock[PLUS + index] < formula.count - 2) << index
    for index in range(formula.starts.count):
        starts = formula.starts.bits[index]
        while starts:
            _add_place(stamps, formula, &stamps.spans.words[formula.starts.word[index]], lowest_bit(starts))
            starts &= starts - 1
    return stamps.count > 0


cdef inline uint64_t _chosen(const Formula* formula) noexcept nogil:
    cdef uint64_t chosen = 0
    cdef int index
    for index in range(1, formula.count - 1):
        chosen |= <uint64_t>1 << 4 * index + formula.items[index].operator - PLUS
    return chosen


cdef inline bint _fits(const Stamps* stamps, const Place* place, uint64_t chosen) noexcept nogil:
    cdef int scarce = stamps.scarce, kind
    while scarce:
        kind = lowest_bit(scarce)
        scarce &= scarce - 1
        if count_bits((chosen & place.laid) >> kind & 0x1111111111111111ULL) > stamps.grid.stock[PLUS + kind]:
            return False
    return not chosen & ~place.allowed


cdef int count_places(const Stamps* stamps, const Formula* formula) noexcept nogil:
    cdef uint64_t chosen = _chosen(formula)
    cdef int index, count = 0
    for index in range(stamps.count):
        if _fits(stamps, stamps.places + index, chosen):
            if stamps.places[index].choosy:
                return -1
            count += 1
    return count


cdef void stamp(
    Stamps* stamps, const Formula* formula, const Solution* solutions, int count, Keeper* keeper
) noexcept nogil:
    cdef uint64_t chosen = _chosen(formula)
    cdef Draft* draft = &stamps.draft
    cdef const Place* place
    cdef const Item* item
    cdef int number, index, at, slot
    draft.slots = formula.slots
    for number in range(stamps.count):
        place = stamps.places + number
        if not _fits(stamps, place, chosen):
            continue
        draft.word, draft.start, draft.end = place.word, place.start, place.start + stamps.length
        for index in range(formula.count):
            item = &formula.items[index]
            at = place.start + stamps.offset[index]
            if index:
                draft.signs[at - 1] = EQUALS if item.kind == RESULT else item.operator
            for slot in range(item.first_slot, item.first_slot + item.slots):
                draft.slot_at[slot] = at + item.length - 1 - formula.power[slot]
                draft.slot_digits[slot] = place.word.allowed[draft.slot_at[slot]] & ANY_DIGIT
        hand_over(draft, solutions, count, stamps.grid, keeper)
