"""Fills a blank record with each filling's digits."""
from libc.stdint cimport uint16_t
from libc.string cimport memcpy, memset

from calcula.ext.core.grid cimport column_of, row_of
from calcula.ext.core.machine cimport POWERS, below, count_bits, lowest_bit
from calcula.ext.core.tiles cimport EQUALS, PLUS, letter_of
from calcula.ext.search.plan.formula cimport RESULT, Item
from calcula.ext.search.solve.fillings cimport STEP, STRETCH_WORDS
from calcula.ext.search.write.placement cimport BATCH_SIZE
from calcula.ext.search.write.plain_text cimport Site, site_fits


cdef struct Reader:
    # Gives the fillings of a set in order, without a branch: most sets are so small that it would be mispredicted.
    uint32_t words[STRETCH_WORDS + 1]  # Those that are not empty...
    int firsts[STRETCH_WORDS + 1]  # ... and the filling at which each begins.
    size_t at


cdef inline void _start_reader(Reader* reader, int first, const uint32_t* hits, int stride, int words) noexcept nogil:
    cdef Py_ssize_t word, count = 0
    for word in range(words):
        reader.words[count], reader.firsts[count] = hits[word * stride], first + word * STEP
        count += hits[word * stride] != 0
    reader.at = 0


cdef inline Py_ssize_t _next_filling(Reader* reader) noexcept nogil:
    cdef size_t at = reader.at
    cdef uint32_t bits = reader.words[at], rest = bits & bits - 1
    reader.words[at], reader.at = rest, at + (rest == 0)
    return reader.firsts[at] + lowest_bit(bits)


cdef void _prepare(RowWriter* writer, bint swaps) noexcept nogil:
    cdef const Formula* formula = writer.formula
    cdef const Item* item
    cdef uint64_t constant
    cdef int index, slot, start, end, at
    cdef bint scores
    memset(&writer.blank, 0, sizeof(Record))
    for index in range(formula.count):
        item, start = &formula.items[index], writer.plain.offset[index]
        end, constant, scores = start + item.length - 1, item.constant, item.kind == RESULT and item.scores
        if index:
            writer.blank.text[start - 1] = letter_of(EQUALS)  # Until an operator is chosen for it.
        for at in range(end, start - 1, -1):
            writer.blank.text[at] = c"0" + constant % 10
            constant //= 10
        writer.blank.score += scores * item.constant
        for slot in range(item.first_slot, item.first_slot + item.slots):
            writer.offset[slot], writer.worth[slot] = end - formula.power[slot], scores * POWERS[formula.power[slot]]
    writer.jokers[0] = 0
    for slot in range(formula.slots if swaps or writer.plain.grid.rack.jokers else 0):
        for index in range(1 << slot):
            writer.jokers[1 << slot | index] = writer.jokers[index] | 1 << writer.offset[slot]
    writer.is_ready = True


cdef inline void _place(Record* record, const Site* site, int length) noexcept nogil:
    cdef int square = site.word.square[site.start]
    record.row, record.column, record.direction = row_of(square), column_of(square), site.word.direction[site.start]
    record.laid = ~site.word.tiles >> site.start & below(length)


cdef inline void _fill_slots(
    const RowWriter* writer, Record* records, Reader* reader, int count, int slots
) noexcept nogil:
    cdef const uint16_t* digits = writer.fillings.digits
    cdef const uint16_t* joker_slots = writer.fillings.jokers
    cdef Py_ssize_t stride = writer.fillings.stride, index, slot, filling
    cdef Record* record
    cdef int64_t score, digit
    for index in range(count):
        record, filling, score = records + index, _next_filling(reader), writer.blank.score
        memcpy(record, &writer.blank, sizeof(Record))
        for slot in range(slots):
            digit = digits[slot * stride + filling]
            record.text[writer.offset[slot]] = c"0" + digit
            score += digit * writer.worth[slot]
        record.score, record.jokers = score, writer.jokers[joker_slots[filling]]


cdef inline void _fill(const RowWriter* writer, Record* records, Reader* reader, int count) noexcept nogil:
    # The compiler unrolls the loop over slots where it knows their number.
    if writer.formula.slots == 5:
        _fill_slots(writer, records, reader, count, 5)
    elif writer.formula.slots == 4:
        _fill_slots(writer, records, reader, count, 4)
    else:
        _fill_slots(writer, records, reader, count, writer.formula.slots)


cdef void _count_swaps(Record* records, int count, int held_jokers) noexcept nogil:
    cdef int index
    for index in range(count):
        records[index].swaps = max(0, count_bits(records[index].jokers) - held_jokers)


cdef inline void _copy(Record* copies, const Record* records, int count, const Record* place) noexcept nogil:
    cdef int index
    for index in range(count):
        memcpy(copies + index, records + index, sizeof(Record))
        copies[index].row, copies[index].column = place.row, place.column
        copies[index].direction, copies[index].laid = place.direction, place.laid


cdef void write_rows(
    RowWriter* writer, uint64_t chosen, int first, const uint32_t* hits, int stride, int words, int count,
    Keeper* keeper
) noexcept nogil:
    cdef const PlainWriter* plain = writer.plain
    cdef Reader reader
    cdef int size, index, at
    cdef uint64_t operators = chosen
    cdef Record* records = keeper.records + keeper.size
    cdef Record* written
    if not writer.is_ready:
        _prepare(writer, keeper.query.swaps)
    while operators:
        at = lowest_bit(operators)
        operators &= operators - 1
        writer.blank.text[plain.offset[at >> 2] - 1] = letter_of(PLUS + (at & 3))
    _start_reader(&reader, first, hits, stride, words)
    while count:
        size = min(count, <int>BATCH_SIZE)
        written = NULL
        for index in range(plain.count):
            if plain.count > 1 and not site_fits(plain, plain.sites + index, chosen):
                continue
            _place(&writer.blank, plain.sites + index, plain.length)
            if written:
                _copy(records, written, size, &writer.blank)
            else:
                written = records
                _fill(writer, records, &reader, size)
                if keeper.query.swaps:
                    _count_swaps(records, size, plain.grid.rack.jokers)
            records += size
        count -= size
    cdef int64_t moves = records - keeper.records - keeper.size
    keeper.size += moves
    keeper.seen += moves
    keeper.watch.credit -= moves >> 2
