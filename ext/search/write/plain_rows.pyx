"""Fills a blank record with each filling's digits."""
from libc.stdint cimport uint16_t
from libc.string cimport memset

from calcula.ext.core.grid cimport column_of, row_of
from calcula.ext.core.machine cimport POWERS, below, lowest_bit
from calcula.ext.core.tiles cimport EQUALS, PLUS, letter_of
from calcula.ext.search.plan.formula cimport RESULT, Item
from calcula.ext.search.solve.fillings cimport STEP, STRETCH
from calcula.ext.search.write.placement cimport BATCH_SIZE
from calcula.ext.search.write.plain_text cimport Site, site_fits


cdef void _prepare(RowWriter* writer) noexcept nogil:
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
    for slot in range(formula.slots if writer.plain.grid.rack.jokers else 0):
        for index in range(1 << slot):
            writer.jokers[1 << slot | index] = writer.jokers[index] | 1 << writer.offset[slot]
    writer.is_ready = True


cdef inline void _place(Record* record, const Site* site, int length) noexcept nogil:
    cdef int square = site.word.square[site.start]
    record.row, record.column, record.direction = row_of(square), column_of(square), site.word.direction[site.start]
    record.laid = ~site.word.tiles >> site.start & below(length)


cdef inline void _fill_slots(
    const RowWriter* writer, Record* records, const int* fillings, int count, int slots
) noexcept nogil:
    cdef const uint16_t* digits = writer.fillings.digits
    cdef const uint16_t* joker_slots = writer.fillings.jokers
    cdef Py_ssize_t stride = writer.fillings.stride, index, slot, filling
    cdef Record* record
    cdef int64_t score, digit
    for index in range(count):
        record, filling, score = records + index, fillings[index], writer.blank.score
        record[0] = writer.blank
        for slot in range(slots):
            digit = digits[slot * stride + filling]
            record.text[writer.offset[slot]] = c"0" + digit
            score += digit * writer.worth[slot]
        record.score, record.jokers = score, writer.jokers[joker_slots[filling]]


cdef inline void _fill(const RowWriter* writer, Record* records, const int* fillings, int count) noexcept nogil:
    # The compiler unrolls the loop over slots where it knows their number.
    if writer.formula.slots == 5:
        _fill_slots(writer, records, fillings, count, 5)
    elif writer.formula.slots == 4:
        _fill_slots(writer, records, fillings, count, 4)
    else:
        _fill_slots(writer, records, fillings, count, writer.formula.slots)


cdef inline void _copy(Record* copies, const Record* records, int count, const Record* place) noexcept nogil:
    cdef int index
    for index in range(count):
        copies[index] = records[index]
        copies[index].row, copies[index].column = place.row, place.column
        copies[index].direction, copies[index].laid = place.direction, place.laid


cdef bint write_rows(
    RowWriter* writer, uint64_t chosen, int sites, int first, const uint32_t* hits, int stride, int words,
    Keeper* keeper
) noexcept nogil:
    cdef const PlainWriter* plain = writer.plain
    cdef int fillings[STRETCH]
    cdef int count = 0, word, done = 0, size, index, at
    cdef uint64_t bits, operators = chosen
    cdef Record* records = keeper.records + keeper.size
    cdef Record* written
    for word in range(0, words, 2):
        bits = hits[word * stride] | <uint64_t>(hits[(word + 1) * stride] if word + 1 < words else 0) << STEP
        while bits:
            fillings[count] = first + word * STEP + lowest_bit(bits)
            bits &= bits - 1
            count += 1
    if keeper.seen < keeper.skip or keeper.size + count * sites > keeper.capacity:
        return False
    if not writer.is_ready:
        _prepare(writer)
    while operators:
        at = lowest_bit(operators)
        operators &= operators - 1
        writer.blank.text[plain.offset[at >> 2] - 1] = letter_of(PLUS + (at & 3))
    while done < count:
        size = min(count - done, <int>BATCH_SIZE)
        written = NULL
        for index in range(plain.count):
            if not site_fits(plain, plain.sites + index, chosen):
                continue
            _place(&writer.blank, plain.sites + index, plain.length)
            if written:
                _copy(records, written, size, &writer.blank)
            else:
                written = records
                _fill(writer, records, fillings + done, size)
            records += size
        done += size
    keeper.size += count * sites
    keeper.seen += count * sites
    keeper.watch.credit -= count * sites // 4
    return True
