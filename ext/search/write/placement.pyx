"""Turns a text and its solutions into move records."""
from libc.stdint cimport int64_t
from libc.string cimport memset

from calcula.ext.core.grid cimport column_of, row_of
from calcula.ext.search.keeper cimport LEAVE_BITS, Entry, Record, grow_records, offer
from calcula.ext.core.line cimport is_line
from calcula.ext.core.machine cimport below, count_bits
from calcula.ext.search.query cimport BEST, BY_PLACE, COUNT, Goal
from calcula.ext.core.tiles cimport ANY_DIGIT, DIRECTIONS, SIDE, letter_of
from calcula.ext.core.watch cimport spend


cdef inline int _symbol(const Draft* draft, const Grid* grid, int at) noexcept nogil:
    # A slot shows some earlier sign until its digit is filled in.
    return grid.symbol[draft.word.square[at]] if draft.word.tiles >> at & 1 else draft.signs[at]


cdef bint _suits(const Draft* draft, const Solution* solution, const Grid* grid) noexcept nogil:
    cdef uint8_t text[SIDE]
    cdef int slot, at
    for slot in range(draft.slots):
        if not draft.slot_digits[slot] >> solution.digits[slot] & 1:
            return False
    if not draft.inversions:
        return True
    for at in range(draft.start, draft.end):
        text[at - draft.start] = _symbol(draft, grid, at)
    for slot in range(draft.slots):
        text[draft.slot_at[slot] - draft.start] = solution.digits[slot]
    return is_line(&grid.rules, text, draft.end - draft.start, NULL)


cdef void _fill_blank(Record* record, const Draft* draft, const Grid* grid) noexcept nogil:
    cdef int at, square = draft.word.square[draft.start]
    memset(record, 0, sizeof(Record))
    for at in range(draft.start, draft.end):
        record.text[at - draft.start] = letter_of(_symbol(draft, grid, at))
    record.row = row_of(square)
    record.column = column_of(square)
    record.direction = draft.word.direction[draft.start]
    record.laid = (~draft.word.tiles & below(draft.end)) >> draft.start


cdef inline void _fill_digits(Record* record, const Draft* draft, const Solution* solution) noexcept nogil:
    cdef int slot, offset
    cdef uint32_t jokers = 0
    for slot in range(draft.slots):
        offset = draft.slot_at[slot] - draft.start
        record.text[offset] = c"0" + solution.digits[slot]
        jokers |= (solution.jokers >> slot & 1) << offset
    record.jokers = jokers
    record.score = solution.score
    record.swaps = solution.swaps


cdef void hand_over(
    const Draft* draft, const Solution* solutions, int count, const Grid* grid, Keeper* keeper
) noexcept nogil:
    cdef Goal goal = keeper.query.goal
    cdef Entry entry
    cdef const Solution* solution
    cdef int slot, index
    cdef int64_t place = 0
    cdef bint choosy = draft.inversions
    for slot in range(draft.slots):
        choosy |= draft.slot_digits[slot] != ANY_DIGIT
    if goal == COUNT and not choosy:
        keeper.seen += count
        return
    if not spend(keeper.watch, count):
        return
    if goal != COUNT:
        _fill_blank(&entry.record, draft, grid)
    if keeper.query.distinct == BY_PLACE:
        place = (draft.word.square[draft.start] * DIRECTIONS + entry.record.direction) << 5 | draft.end - draft.start
        place <<= LEAVE_BITS
    for index in range(count):
        solution = solutions + index
        if choosy and not _suits(draft, solution, grid):
            continue
        if goal == BEST:
            _fill_digits(&entry.record, draft, solution)
            entry.rank = solution.rank - count_bits(entry.record.laid)
            entry.key = solution.key | place
            offer(keeper, &entry)
        elif goal != COUNT and keeper.seen >= keeper.skip:
            if keeper.size == keeper.capacity and not grow_records(keeper):
                return
            keeper.records[keeper.size] = entry.record
            _fill_digits(keeper.records + keeper.size, draft, solution)
            keeper.size += 1
        keeper.seen += 1
