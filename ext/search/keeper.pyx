"""Storage for listed moves, and the selection of the best."""
from libc.stdlib cimport free, realloc
from libc.string cimport memcmp
from libcpp cimport bool
from libcpp.algorithm cimport sort
from libcpp.unordered_map cimport unordered_map

from calcula.ext.core.machine cimport load, raise_to, use_large_pages
from calcula.ext.core.watch cimport FULL, halt
from calcula.ext.search.query cimport EVERY_MOVE

ctypedef unordered_map[int64_t, int64_t] Ranks


cdef void release_keeper(Keeper* keeper) noexcept nogil:
    cdef Ranks* ranks = <Ranks*>keeper.best_by_key
    free(keeper.records)
    free(keeper.entries)
    del ranks


cdef bint _resize(Keeper* keeper, void** storage, int64_t capacity, size_t width) noexcept nogil:
    cdef void* moved = realloc(storage[0], capacity * width) if capacity > keeper.capacity else NULL
    if not moved:
        halt(keeper.watch, FULL)
        return False
    if capacity >= LARGE_LIST:
        use_large_pages(moved)
    storage[0] = moved
    keeper.capacity = capacity
    return True


cdef bint grow_records(Keeper* keeper) noexcept nogil:
    cdef int64_t capacity = max(2 * keeper.capacity, 1 << 14)
    if capacity > 1 << 16:
        capacity = max(capacity, <int64_t>LARGE_LIST)
    return _resize(keeper, <void**>&keeper.records, min(capacity, keeper.query.limit), sizeof(Record))


cdef inline int64_t _order(const Entry* a, const Entry* b) noexcept nogil:
    # Equal ranks go by square, direction and text, so the answer does not depend on who found it first.
    if a.rank != b.rank:
        return b.rank - a.rank
    return memcmp(&a.record.row, &b.record.row, 3) or memcmp(a.record.text, b.record.text, SIDE)


cdef bool _by_order(const Entry& a, const Entry& b) noexcept nogil:
    return _order(&a, &b) < 0


cdef bool _by_key(const Entry& a, const Entry& b) noexcept nogil:
    return a.key < b.key if a.key != b.key else _order(&a, &b) < 0


cdef void settle(Keeper* keeper) noexcept nogil:
    cdef Entry* entries = keeper.entries
    cdef bint distinct = keeper.query.distinct != EVERY_MOVE
    cdef int64_t index, size = min(keeper.size, 1)
    sort(entries, entries + keeper.size, _by_key)
    for index in range(1, keeper.size):  # A move can be offered twice: by a scout, then by the search.
        if distinct and entries[index].key == entries[size - 1].key:
            continue
        if _order(entries + index, entries + size - 1):
            entries[size] = entries[index]
            size += 1
    if distinct:
        sort(entries, entries + size, _by_order)
    if size >= keeper.query.limit:
        size = keeper.query.limit
        raise_to(keeper.bar, entries[size - 1].rank)
    keeper.size = size
    keeper.settle_at = size + size // 4 + 1


cdef int tile_limit(const Keeper* keeper, const Solution* solution) noexcept nogil:
    cdef int64_t bar = load(keeper.bar)
    cdef Ranks* ranks = <Ranks*>keeper.best_by_key
    if ranks and ranks.count(solution.key):
        bar = max(bar, ranks[0][solution.key])
    return max(0, min(solution.rank - bar, SIDE))


cdef void offer(Keeper* keeper, const Entry* entry) noexcept nogil:
    cdef Ranks* ranks
    if keeper.size == keeper.capacity:
        if not _resize(keeper, <void**>&keeper.entries, 2 * keeper.capacity + 16, sizeof(Entry)):
            return
    if keeper.query.distinct != EVERY_MOVE:
        if not keeper.best_by_key:
            keeper.best_by_key = new Ranks()
        ranks = <Ranks*>keeper.best_by_key
        if not ranks.count(entry.key) or ranks[0][entry.key] < entry.rank:
            ranks[0][entry.key] = entry.rank
    keeper.entries[keeper.size] = entry[0]
    keeper.size += 1
    if keeper.size >= keeper.settle_at:
        settle(keeper)
