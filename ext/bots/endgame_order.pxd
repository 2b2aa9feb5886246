# Puts the highest-scoring moves first. The C++ library could, but each one orders equal scores in its own way, and a
# search that is cut short would then end elsewhere on macOS or in a browser than on Linux.
from libc.stdint cimport int64_t

from calcula.ext.bots.endgame_moves cimport Listed


cdef inline void _settle(Listed* heap, int64_t size, int64_t top, Listed entry) noexcept nogil:
    # Fills the gap at `top` of a heap whose lowest score is first. Most entries belong near the bottom, so the gap
    # sinks all the way, and the entry climbs back from there.
    cdef int64_t gap = top, child = 2 * top + 1
    while child < size:
        if child + 1 < size and heap[child + 1].move.score <= heap[child].move.score:
            child += 1
        heap[gap] = heap[child]
        gap, child = child, 2 * child + 1
    while gap > top and heap[(gap - 1) // 2].move.score > entry.move.score:
        heap[gap] = heap[(gap - 1) // 2]
        gap = (gap - 1) // 2
    heap[gap] = entry


cdef inline void _trade_lowest(Listed* heap, int64_t size, Listed* outsider) noexcept nogil:
    cdef Listed entry = outsider[0]
    outsider[0] = heap[0]
    _settle(heap, size, 0, entry)


cdef inline void put_highest_first(Listed* moves, int64_t count, int64_t wanted) noexcept nogil:
    # The `wanted` highest scores, at least one, come first and in order. The other moves follow them.
    cdef int64_t index
    for index in range(wanted // 2 - 1, -1, -1):
        _settle(moves, wanted, index, moves[index])
    for index in range(wanted, count):
        if moves[index].move.score > moves[0].move.score:
            _trade_lowest(moves, wanted, moves + index)
    for index in range(wanted - 1, 0, -1):
        _trade_lowest(moves, index, moves + index)
