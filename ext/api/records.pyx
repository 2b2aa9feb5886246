"""Shows records as a buffer for NumPy, or one by one as moves."""
from cpython.buffer cimport PyBuffer_FillInfo
from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdlib cimport free

from calcula.ext.api.position cimport spell_rack
from calcula.ext.core.grid cimport Rack
from calcula.ext.core.tiles cimport SIDE

ROW_BYTES = sizeof(Record)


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


cdef Records adopt(PackedPosition position, Record* records, int64_t size):
    cdef Records owner = Records.__new__(Records)
    owner.position, owner.records, owner.size = position, records, size
    return owner


cdef tuple _swap(PackedPosition position, Rack* leave, int swaps):
    # The lowest spare digits go first, as the solver reckons the leave.
    cdef int digit
    cells = []
    for digit in range(10):
        for cell, shown in position.jokers if position.grid.board_jokers[digit] else ():
            if shown == digit and leave.digits[digit] and len(cells) < swaps:
                leave.digits[digit] -= 1
                leave.jokers += 1
                cells.append(cell)
    return tuple(sorted(cells))


cdef object make_move(PackedPosition position, const Record* record, object make):
    cdef Rack leave = position.grid.rack
    cdef int length = 0
    while length < SIDE and record.text[length]:
        if record.jokers >> length & 1:
            leave.jokers -= 1
        elif record.laid >> length & 1 and c"0" <= record.text[length] <= c"9":
            leave.digits[record.text[length] - c"0"] -= 1
        length += 1
    swapped = _swap(position, &leave, record.swaps) if record.swaps else ()
    return make(
        record.row * SIDE + record.column, record.direction, PyUnicode_DecodeASCII(record.text, length, NULL),
        record.score, record.laid, record.jokers, swapped, spell_rack(&leave),
    )
