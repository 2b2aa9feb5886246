"""Turns a text and its solutions into move records."""
from libc.stdint cimport int64_t
from libc.string cimport memset

from calcula.ext.core.grid cimport column_of, row_of
from calcula.ext.core.line cimport is_line
from calcula.ext.core.machine cimport below, count_bits, load, lowest_bit
from calcula.ext.core.tiles cimport ANY_DIGIT, DIRECTIONS, SIDE, letter_of
from calcula.ext.core.watch cimport spend
from calcula.ext.search.keeper cimport LEAVE_BITS, Entry, Record, grow_records, offer
from calcula.ext.search.query cimport BEST, BY_SQUARES, COUNT, TILE_BITS, Goal


cdef inline int _symbol(const Placement* placement, int at) noexcept nogil:
    # A slot shows some earlier symbol until its digit is filled in.
    cdef const Word* word = placement.word
    return lowest_bit(word.allowed[at]) if (word.tiles | word.board_digits) >> at & 1 else placement.symbols[at]


cdef bint _suits(const Placement* placement, const Solution* solution, const Grid* grid) noexcept nogil:
    cdef uint8_t text[SIDE]
    cdef int slot, at
    for slot in range(placement.slots):
        if not placement.slot_digits[slot] >> solution.digits[slot] & 1:
            return False
    if not placement.inversions:
        return True
    for at in range(placement.start, placement.end):
        text[at - placement.start] = _symbol(placement, at)
    for slot in range(placement.slots):
        text[placement.slot_at[slot] - placement.start] = solution.digits[slot]
    return is_line(&grid.rules, text, placement.end - placement.start, NULL)


cdef void _fill_blank(Record* record, const Placement* placement) noexcept nogil:
    cdef int at, square = placement.word.square[placement.start]
    memset(record, 0, sizeof(Record))
    for at in range(placement.start, placement.end):
        record.text[at - placement.start] = letter_of(_symbol(placement, at))
    record.row = row_of(square)
    record.column = column_of(square)
    record.direction = placement.word.direction[placement.start]
    record.laid = (~placement.word.tiles & below(placement.end)) >> placement.start


cdef inline void _fill_digits(Record* record, const Placement* placement, const Solution* solution) noexcept nogil:
    cdef int slot, offset
    cdef uint32_t jokers = 0
    for slot in range(placement.slots):
        offset = placement.slot_at[slot] - placement.start
        record.text[offset] = c"0" + solution.digits[slot]
        jokers |= (solution.jokers >> slot & 1) << offset
    record.jokers = jokers
    record.score = solution.score
    record.swaps = solution.swaps


cdef void hand_over(
    const Placement* placement, const Solution* solutions, int count, const Grid* grid, Keeper* keeper
) noexcept nogil:
    cdef Goal goal = keeper.query.goal
    cdef Entry entry
    cdef const Solution* solution
    cdef int slot, index
    cdef int64_t origin, squares_key = 0
    cdef bint choosy = placement.inversions
    for slot in range(placement.slots):
        choosy |= placement.slot_digits[slot] != ANY_DIGIT
    if goal == COUNT and not choosy:
        keeper.seen += count
        return
    if not spend(keeper.watch, count):
        return
    if goal != COUNT:
        _fill_blank(&entry.record, placement)
    if keeper.query.distinct == BY_SQUARES:
        origin = placement.word.square[placement.start] * DIRECTIONS + entry.record.direction
        squares_key = (origin << TILE_BITS | placement.end - placement.start) << LEAVE_BITS
    for index in range(count):
        solution = solutions + index
        if choosy and not _suits(placement, solution, grid):
            continue
        if goal == BEST:
            entry.rank = solution.rank - count_bits(entry.record.laid)
            if entry.rank >= load(keeper.bar):
                _fill_digits(&entry.record, placement, solution)
                entry.key = solution.key | squares_key
                offer(keeper, &entry)
        elif goal != COUNT and keeper.seen >= keeper.skip:
            if keeper.size == keeper.capacity and not grow_records(keeper):
                return
            keeper.records[keeper.size] = entry.record
            _fill_digits(keeper.records + keeper.size, placement, solution)
            keeper.size += 1
        keeper.seen += 1
