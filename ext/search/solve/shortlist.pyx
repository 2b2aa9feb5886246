"""Keeps the endings that can reach the bar, with the tiles that each leaves."""
from libc.stdint cimport INT64_MAX, INT64_MIN
from libc.string cimport memcpy

from calcula.ext.core.tiles cimport SIDE
from calcula.ext.search.keeper cimport bar_for_score
from calcula.ext.search.plan.bounds cimport most_jokers
from calcula.ext.search.plan.formula cimport number_of, score_of
from calcula.ext.search.plan.outlook cimport Outlook
from calcula.ext.search.query cimport TIE_BITS, tiles_of
from calcula.ext.search.solve.fillings cimport (
    MAX_FILLINGS, Fillings, allocate_fillings, count_fillings, discard_table, fill_rows, finish_fillings,
)


cdef void start_shortlist(Shortlist* shortlist, const Formula* right_part, const Extremes* rack) noexcept nogil:
    release_shortlist(shortlist)
    shortlist.right_part, shortlist.is_whole, shortlist.tiles = right_part[0], False, right_part.least_tiles
    shortlist.slots, shortlist.open_slots = right_part.slots, right_part.round - right_part.slots
    shortlist.outlooks.short_tiles = SIDE
    shortlist.outlooks.by_length[False] = Outlook(
        lowest=right_part.items.lowest, highest=right_part.items.highest, extremes=rack[0]
    )
    shortlist.outlooks.by_length[True] = shortlist.outlooks.by_length[False]


cdef void release_shortlist(Shortlist* shortlist) noexcept nogil:
    discard_table(&shortlist.tables[False])
    discard_table(&shortlist.tables[True])


cdef inline Rack _after_laying(const Rack* rack, const uint8_t* digits, int count) noexcept nogil:
    # The number of jokers falls below 0 if the rack cannot lay the digits.
    cdef Rack left = rack[0]
    cdef int slot
    for slot in range(count):
        if left.digits[digits[slot]]:
            left.digits[digits[slot]] -= 1
        else:
            left.jokers -= 1
    return left


cdef bint _tiles_left(const Shortlist* shortlist, const Ending* ending, int tiles, Rack* left) noexcept nogil:
    # A rack that can fill the open slots in every wanted way, for a move of so many tiles. False if there is none.
    cdef Rack real = _after_laying(shortlist.held, ending.digits, shortlist.slots)
    cdef int digit, size = 0, laid = shortlist.held.jokers - real.jokers
    left[0] = _after_laying(shortlist.swapped, ending.digits, shortlist.slots)
    cdef int64_t bar = bar_for_score(shortlist.keeper, ending.score)
    real.jokers = most_jokers(shortlist.held.jokers, bar, ending.score, tiles) - laid
    if left.jokers < 0 or real.jokers < 0:
        return False
    if real.jokers < left.jokers:
        left[0] = real
    for digit in range(10):
        size += real.digits[digit]
    return size + real.jokers >= shortlist.open_slots


cdef bint add_ending(void* context, const uint8_t* digits) noexcept nogil:
    cdef Shortlist* shortlist = <Shortlist*>context
    cdef const Formula* formula = &shortlist.right_part
    cdef Ending ending
    cdef Rack left
    ending.score = score_of(formula, digits)
    ending.result = number_of(formula, formula.items, digits) * (-1 if formula.items.negative else 1)
    memcpy(ending.digits, digits, sizeof(ending.digits))
    if not _tiles_left(shortlist, &ending, shortlist.tiles, &left):
        return True
    if shortlist.count == shortlist.room:
        return False
    shortlist.endings[shortlist.count] = ending
    shortlist.count += 1
    return True


cdef void _widen(Extremes* extremes, const Rack* rack, int slots) noexcept nogil:
    cdef int digit, high = min(rack.jokers, slots), low = high, index
    for index in range(high):
        extremes.highest[index], extremes.lowest[index] = 9, 0
    for digit in range(10):
        for _ in range(min(rack.digits[9 - digit], slots - high)):
            extremes.highest[high] = max(extremes.highest[high], 9 - digit)
            high += 1
        for _ in range(min(rack.digits[digit], slots - low)):
            extremes.lowest[low] = min(extremes.lowest[low], digit)
            low += 1


cdef inline double _count_rows(const Shortlist* shortlist, const Rack* left) noexcept nogil:
    cdef double counts[MAX_RACK + 1]
    count_fillings(left, shortlist.open_slots, counts)
    return counts[shortlist.open_slots]


cdef inline int _fewest_tiles(const Shortlist* shortlist, bint is_long) noexcept nogil:
    return max(shortlist.tiles, shortlist.outlooks.short_tiles + 1) if is_long else shortlist.tiles


cdef void _find_outlook(Shortlist* shortlist, bint is_long) noexcept nogil:
    cdef Outlook* outlook = &shortlist.outlooks.by_length[is_long]
    cdef FillingTable* table = &shortlist.tables[is_long]
    cdef const Ending* ending
    cdef double rows_by_jokers[MAX_RACK + 1]  # The jokers left matter far more than which digits are.
    cdef double rows = 0
    cdef Rack left
    cdef int index, tiles = _fewest_tiles(shortlist, is_long)
    outlook.lowest, outlook.highest = INT64_MAX >> 8, INT64_MIN >> 8
    for index in range(MAX_RACK):
        outlook.extremes.highest[index], outlook.extremes.lowest[index] = 0, 9
    for index in range(MAX_RACK + 1):
        rows_by_jokers[index] = 0
    for index in range(shortlist.count if is_long or tiles <= shortlist.outlooks.short_tiles else 0):
        ending = &shortlist.endings[index]
        if not _tiles_left(shortlist, ending, tiles, &left):
            continue
        outlook.lowest, outlook.highest = min(outlook.lowest, ending.result), max(outlook.highest, ending.result)
        _widen(&outlook.extremes, &left, shortlist.open_slots)
        if not rows_by_jokers[left.jokers]:
            rows_by_jokers[left.jokers] = _count_rows(shortlist, &left)
        rows += rows_by_jokers[left.jokers]
    if not table.fillings.digits or rows < 0.7 * table.count:
        discard_table(table)
        table.count = rows


cdef void review_endings(Shortlist* shortlist) noexcept nogil:
    cdef const Ending* ending
    cdef Rack left
    cdef int64_t bar
    cdef int index, count = 0, short_tiles = 0
    for index in range(shortlist.count):
        ending = &shortlist.endings[index]
        if _tiles_left(shortlist, ending, shortlist.tiles, &left):
            bar = bar_for_score(shortlist.keeper, ending.score)
            if ending.score == bar >> TIE_BITS:
                short_tiles = max(short_tiles, min(tiles_of(bar), <int>SIDE))
            shortlist.endings[count] = ending[0]
            count += 1
    shortlist.count, shortlist.offers = count, shortlist.keeper.offers
    if short_tiles != shortlist.outlooks.short_tiles:  # A table made for longer moves could lack fillings.
        release_shortlist(shortlist)
    shortlist.outlooks.short_tiles = short_tiles
    _find_outlook(shortlist, False)
    _find_outlook(shortlist, True)


cdef bint build_table(Shortlist* shortlist, bint is_long) noexcept nogil:
    cdef Fillings* fillings = &shortlist.tables[is_long].fillings
    cdef const Ending* ending
    cdef double rows = 0
    cdef int index, slot, row, at = 0, end, tiles = _fewest_tiles(shortlist, is_long)
    cdef int slots = shortlist.slots + shortlist.open_slots
    # Another thread may raise the bar meanwhile, so each ending's rack is worked out once.
    cdef Rack racks[MAX_ENDINGS]
    for index in range(shortlist.count):
        if _tiles_left(shortlist, &shortlist.endings[index], tiles, racks + index):
            rows += _count_rows(shortlist, racks + index)
        else:
            racks[index].jokers = -1
    if not 0 < rows <= MAX_FILLINGS or not allocate_fillings(fillings, slots, <int>rows):
        return False
    for index in range(shortlist.count):
        if racks[index].jokers < 0:
            continue
        ending = &shortlist.endings[index]
        end = at + 1
        if shortlist.open_slots:
            end = fill_rows(fillings, at, shortlist.slots, racks + index, shortlist.open_slots)
        for slot in range(shortlist.slots):
            for row in range(at, end):
                fillings.digits[slot * fillings.stride + row] = ending.digits[slot]
        at = end
    finish_fillings(fillings, slots)
    return True
