"""Shuffles a bag as docs/formats.md specifies. In Python it would cost as much as a search."""
from libc.stdint cimport uint64_t

from calcula.ext.core.machine cimport mixed


def shuffle(str tiles not None, uint64_t state):
    """The tiles in their new order, and the generator's state afterwards."""
    cdef bytearray order = bytearray(tiles, "ascii")
    cdef char* letters = order
    cdef Py_ssize_t last, other
    for last in range(len(order) - 1, 0, -1):
        state += 0x9E3779B97F4A7C15ULL
        other = mixed(state) % <uint64_t>(last + 1)
        letters[last], letters[other] = letters[other], letters[last]
    return order.decode("ascii"), state
