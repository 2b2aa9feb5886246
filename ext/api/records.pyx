"""Shows records as a buffer for NumPy, or one by one as moves."""
from cpython.buffer cimport PyBuffer_FillInfo
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport int16_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from calcula.ext.api.position cimport spell_rack
from calcula.ext.core.grid cimport Rack
from calcula.ext.core.tiles cimport MAX_RACK, SIDE


cdef struct WideRecord:
    # A row of a table with swaps. A record only counts its swaps, which keeps every other search's moves small.
    Record record
    int16_t taken[MAX_RACK]  # The cells of the jokers taken, and then -1.


cdef struct Swappable:
    # The board's jokers that the rack can take, by rising digit.
    int count
    int16_t cells[MAX_RACK]
    uint8_t digits[MAX_RACK]


ROW_BYTES = sizeof(Record)
WIDE_ROW_BYTES = sizeof(WideRecord)
MAX_SWAPS = MAX_RACK


cdef class Records:
    def __dealloc__(self):
        free(self.records)

    def __len__(self):
        return self.size

    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, self.records, self.size * sizeof(Record), 0, flags)

    def move(self, int64_t index, make):
        if not 0 <= index < self.size:
            raise IndexError("no such record")
        return make_move(self.position, self.records + index, make)

    def moves(self, make):
        return [make_move(self.position, self.records + index, make) for index in range(self.size)]

    def widen(self, int64_t start, int64_t count):
        """The bytes of `count` records from `start` on, each as a `WideRecord`."""
        if count < 0 or not 0 <= start <= self.size - count:
            raise IndexError("no such records")
        cdef bytes rows = PyBytes_FromStringAndSize(NULL, count * sizeof(WideRecord))
        cdef WideRecord* row = <WideRecord*><char*>rows
        cdef Swappable jokers = _find_swappable(self.position)
        cdef Rack leave
        cdef int64_t index
        with nogil:
            for index in range(start, start + count):
                memset(row, -1, sizeof(WideRecord))
                row.record = self.records[index]
                if row.record.swaps:
                    leave = self.position.grid.rack
                    _lay(&row.record, &leave)
                    _swap(&jokers, &leave, row.record.swaps, row.taken)
                row += 1
        return rows


cdef Records adopt(PackedPosition position, Record* records, int64_t size):
    cdef Records owner = Records.__new__(Records)
    owner.position, owner.records, owner.size = position, records, size
    return owner


cdef Swappable _find_swappable(PackedPosition position):
    cdef Swappable found
    cdef Rack rack = position.grid.rack
    cdef int digit
    found.count = 0
    for digit in range(10):
        for cell, shown in position.jokers if position.grid.board_jokers[digit] else ():
            if shown == digit and rack.digits[digit]:
                rack.digits[digit] -= 1
                found.cells[found.count], found.digits[found.count] = cell, digit
                found.count += 1
    return found


cdef inline int _lay(const Record* record, Rack* leave) noexcept nogil:
    # Takes the move's digits and jokers off the rack, and gives the length of its text.
    cdef int length = 0
    while length < SIDE and record.text[length]:
        if record.jokers >> length & 1:
            leave.jokers -= 1
        elif record.laid >> length & 1 and c"0" <= record.text[length] <= c"9":
            leave.digits[record.text[length] - c"0"] -= 1
        length += 1
    return length


cdef int _swap(const Swappable* jokers, Rack* leave, int swaps, int16_t* cells) noexcept nogil:
    # Writes the cells of the jokers taken, in rising order, and gives their number.
    # The lowest spare digits go first, as the solver reckons the leave.
    cdef int index, at, count = 0
    for index in range(jokers.count):
        if count < swaps and leave.digits[jokers.digits[index]]:
            leave.digits[jokers.digits[index]] -= 1
            leave.jokers += 1
            at = count
            while at and cells[at - 1] > jokers.cells[index]:
                cells[at] = cells[at - 1]
                at -= 1
            cells[at] = jokers.cells[index]
            count += 1
    return count


cdef object make_move(PackedPosition position, const Record* record, object make):
    cdef Rack leave = position.grid.rack
    cdef Swappable jokers
    cdef int16_t cells[MAX_RACK]
    cdef int index, length = _lay(record, &leave)
    swapped = ()
    if record.swaps:
        jokers = _find_swappable(position)
        swapped = tuple([cells[index] for index in range(_swap(&jokers, &leave, record.swaps, cells))])
    return make(
        record.row * SIDE + record.column, record.direction, PyUnicode_DecodeASCII(record.text, length, NULL),
        record.score, record.laid, record.jokers, swapped, spell_rack(&leave),
    )
