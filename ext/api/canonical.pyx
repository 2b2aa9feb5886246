"""Reads a position's board, rack and jokers, if they are plainly written.

In Python this would take a tenth of a search. Nothing is explained here: anything unusual, right or
wrong, gives None and is left to board/position_fields.py.
"""
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_DecodeASCII, PyUnicode_GET_LENGTH
from libc.string cimport memset

from calcula.ext.core.tiles cimport MAX_RACK, OFF, SIDE, SYMBOL_OF


cdef extern from "Python.h":
    bint PyUnicode_IS_COMPACT_ASCII(object text)


cdef inline int _ascii(object text, int longest, const char** letters) noexcept:
    # The length of a plain ASCII string, or -1.
    if type(text) is not str or not PyUnicode_IS_COMPACT_ASCII(text) or PyUnicode_GET_LENGTH(text) > longest:
        return -1
    letters[0] = <const char*>PyUnicode_DATA(text)
    return PyUnicode_GET_LENGTH(text)


cdef bytes _board(object rows, int size):
    cdef char cells[SIDE * SIDE]
    cdef const char* letters = NULL
    cdef int row, column, length
    cdef bint stray = False
    if type(rows) is not list or len(<list>rows) > size:
        return None
    memset(cells, c".", sizeof(cells))
    for row in range(len(<list>rows)):
        length = _ascii((<list>rows)[row], size, &letters)
        stray |= length < 0
        for column in range(length):
            cells[row * SIDE + column] = letters[column]
            stray |= SYMBOL_OF[<unsigned char>letters[column]] == OFF
    return None if stray else PyBytes_FromStringAndSize(cells, sizeof(cells))


cdef str _rack(object written, int rack_size):
    cdef char tiles[MAX_RACK]
    cdef const char* letters = NULL
    cdef int length = _ascii(written, rack_size, &letters), index, place
    if length < 0:
        return None
    for index in range(length):
        if not (c"0" <= letters[index] <= c"9" or letters[index] == c"?"):
            return None
        place = index
        while place and tiles[place - 1] > letters[index]:  # In ASCII, ? follows the digits.
            tiles[place] = tiles[place - 1]
            place -= 1
        tiles[place] = letters[index]
    return PyUnicode_DecodeASCII(tiles, length, NULL)


cdef int _cell(object name, int size) noexcept:
    cdef const char* letters = NULL
    cdef int length = _ascii(name, 3, &letters), row
    if length < 2 or not (0 <= letters[0] - c"A" < size and c"1" <= letters[1] <= c"9"):
        return -1
    row = letters[1] - c"0"
    if length == 3:
        if not c"0" <= letters[2] <= c"9":
            return -1
        row = 10 * row + letters[2] - c"0"
    return (row - 1) * SIDE + letters[0] - c"A" if row <= size else -1


cdef tuple _jokers(object squares, int size):
    cdef bint seen[SIDE * SIDE]
    cdef int cell
    if squares is None:
        return ()
    if type(squares) is not list:
        return None
    memset(seen, 0, sizeof(seen))
    cells = []
    for name in <list>squares:
        cell = _cell(name, size)
        if cell < 0 or seen[cell]:
            return None
        seen[cell] = True
        cells.append(cell)
    cells.sort()
    return tuple(cells)


def read_canonical(board, rack, jokers, int size, int rack_size, /):
    """The cells, the sorted rack and the jokers' cells, or None."""
    if not (0 < size <= SIDE and rack_size <= MAX_RACK):
        raise ValueError("size or rack_size out of range")
    cells, tiles, joker_cells = _board(board, size), _rack(rack, rack_size), _jokers(jokers, size)
    if cells is None or (tiles is None and rack is not None) or joker_cells is None:
        return None
    return cells, tiles, joker_cells
