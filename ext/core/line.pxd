# Decides whether a run of tiles is a line.
from libc.stdint cimport int64_t, uint8_t

from calcula.ext.core.tiles cimport Rules


# `run` holds `length` symbols, at most SIDE. Unless NULL, `results` has SIDE entries, and receives
# each operation's result at the index of its "=".
cdef bint is_line(const Rules* rules, const uint8_t* run, int length, int64_t* results) noexcept nogil
