"""Storage for listed moves, and the selection of the best."""
from libc.stdint cimport INT64_MIN, uint64_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcmp, memcpy, memmove, memset
from libcpp cimport bool
from libcpp.algorithm cimport make_heap, pop_heap, push_heap, sort
from posix.stdlib cimport posix_memalign

from calcula.ext.core.machine cimport load, raise_to, use_large_pages
from calcula.ext.core.table cimport look_up, put
from calcula.ext.core.watch cimport FULL, halt, spend
from calcula.ext.search.query cimport BY_SCORE, EVERY_MOVE, TIE_BITS


cdef enum:
    LARGE_PAGE = 1 << 21
    SHORT_LIST = 64  # So few entries are sorted afresh, which needs no memory.
    MOST_UNSETTLED = 1 << 15  # No clock is read during a sort, so none may take more than a few milliseconds.


cdef void release_keeper(Keeper* keeper) noexcept nogil:
    free(keeper.records)
    free(keeper.entries)
    free(keeper.best_by_key.slots)


cdef void _run_out(Keeper* keeper) noexcept nogil:
    keeper.out_of_memory = True
    halt(keeper.watch, FULL)


cdef bint _resize(Keeper* keeper, void** storage, int64_t capacity, size_t width) noexcept nogil:
    if capacity <= keeper.capacity:
        halt(keeper.watch, FULL)
        return False
    cdef void* moved = realloc(storage[0], capacity * width)
    if not moved:
        _run_out(keeper)
        return False
    if capacity >= LARGE_LIST:
        use_large_pages(moved)
    storage[0] = moved
    keeper.capacity = capacity
    return True


cdef bint _move_to_large_pages(Keeper* keeper) noexcept nogil:
    # After `realloc` it would be too late: its copy, and its header, would have brought in small pages.
    cdef void* block
    if posix_memalign(&block, LARGE_PAGE, LARGE_LIST * sizeof(Record)):
        _run_out(keeper)
        return False
    use_large_pages(block)
    memcpy(block, keeper.records, keeper.size * sizeof(Record))
    free(keeper.records)
    keeper.records, keeper.capacity = <Record*>block, LARGE_LIST
    return True


cdef bint grow_records(Keeper* keeper) noexcept nogil:
    cdef int64_t capacity = max(2 * keeper.capacity, 1 << 14)
    if 1 << 16 < capacity < LARGE_LIST:
        if keeper.query.limit >= LARGE_LIST:
            return _move_to_large_pages(keeper)
        capacity = LARGE_LIST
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


cdef inline uint64_t _table_key(int64_t key) noexcept nogil:
    return key ^ INT64_MIN  # A key may be 0, which the table reserves.


cdef inline bint _repeats_are_adjacent(const Query* query) noexcept nogil:
    # Other kinds of `distinct` never keep a long list: a rack has few leaves, and the bots ask for few moves.
    return query.distinct == EVERY_MOVE or query.distinct == BY_SCORE


cdef inline bint _repeats(const Query* query, const Entry* a, const Entry* b) noexcept nogil:
    return a.key == b.key if query.distinct != EVERY_MOVE else _order(a, b) == 0


cdef int64_t _sort_all(Keeper* keeper) noexcept nogil:
    # Gives the number of entries that remain.
    cdef Entry* entries = keeper.entries
    cdef bint distinct = keeper.query.distinct != EVERY_MOVE
    cdef int64_t index, size = min(keeper.size, 1)
    sort(entries, entries + keeper.size, _by_key)
    for index in range(1, keeper.size):  # A move can be offered twice: by a scout, then by the search.
        if not _repeats(keeper.query, entries + index, entries + size - 1):
            entries[size] = entries[index]
            size += 1
    if distinct:
        sort(entries, entries + size, _by_order)
    return size


cdef int64_t _merge_new(Keeper* keeper) noexcept nogil:
    # As _sort_all, but sorts only the new entries, and merges them into the others from the worst upwards.
    cdef Entry* entries = keeper.entries
    cdef const Entry* worst
    cdef int64_t old = keeper.settled, fresh = keeper.size - old, top = keeper.size
    if not fresh:
        return old
    cdef Entry* newer = <Entry*>malloc(fresh * sizeof(Entry))
    if not newer:
        _run_out(keeper)
        return old
    memcpy(newer, entries + old, fresh * sizeof(Entry))
    sort(newer, newer + fresh, _by_order)
    while fresh:
        if old and _order(entries + old - 1, newer + fresh - 1) > 0:
            old -= 1
            worst = entries + old
        else:
            fresh -= 1
            worst = newer + fresh
        if top == keeper.size or not _repeats(keeper.query, worst, entries + top):
            top -= 1
        entries[top] = worst[0]
    free(newer)
    if old and _repeats(keeper.query, entries + old - 1, entries + top):
        top += 1
    if top > old:  # Repeats have left a gap.
        memmove(entries + old, entries + top, (keeper.size - top) * sizeof(Entry))
    return old + keeper.size - top


cdef inline int _leave_size(int64_t key) noexcept nogil:
    return key % 15  # The sum of its hexadecimal digits, which is at most 9.


cdef void _raise_bar_of_round(Keeper* keeper) noexcept nogil:
    # Once each leave of the round has a move, another move must beat one of those.
    cdef int64_t index, missing = keeper.round_leaves
    for index in range(keeper.size):
        missing -= _leave_size(keeper.entries[index].key) == keeper.round_leave_size
        if not missing:
            raise_to(keeper.bar, keeper.entries[index].rank)
            return


cdef void settle(Keeper* keeper) noexcept nogil:
    cdef bint merging = keeper.size > SHORT_LIST and _repeats_are_adjacent(keeper.query)
    cdef int64_t size = _merge_new(keeper) if merging else _sort_all(keeper), bar
    if size >= keeper.query.limit:
        size = keeper.query.limit
        bar = keeper.entries[size - 1].rank
        if not keeper.query.settles_ties:
            bar = (bar | (1 << TIE_BITS) - 1) + 1
        raise_to(keeper.bar, bar)
        raise_to(keeper.lasting_bar, bar)
    keeper.size = keeper.settled = size
    if keeper.round_leaves:
        _raise_bar_of_round(keeper)
    keeper.settle_at = size + min(size // 4, <int64_t>MOST_UNSETTLED) + 1


cdef inline int64_t _best_rank(const Keeper* keeper, int64_t key) noexcept nogil:
    return <int64_t>look_up(&keeper.best_by_key, _table_key(key), <uint64_t>INT64_MIN)


cdef int64_t bar_for_score(const Keeper* keeper, int64_t score) noexcept nogil:
    cdef int64_t bar = load(keeper.bar)
    return max(bar, _best_rank(keeper, score)) if keeper.query.distinct == BY_SCORE else bar


cdef int tile_limit(const Keeper* keeper, const Solution* solution) noexcept nogil:
    cdef int64_t bar = max(load(keeper.bar), _best_rank(keeper, solution.key))
    return max(0, min(solution.rank - bar, SIDE))


cdef void offer(Keeper* keeper, const Entry* entry) noexcept nogil:
    if keeper.size == keeper.capacity:
        if not _resize(keeper, <void**>&keeper.entries, 2 * keeper.capacity + 16, sizeof(Entry)):
            return
    if keeper.query.distinct != EVERY_MOVE and _best_rank(keeper, entry.key) < entry.rank:
        if not put(&keeper.best_by_key, _table_key(entry.key), entry.rank):
            _run_out(keeper)
            return
    keeper.entries[keeper.size] = entry[0]
    keeper.size += 1
    keeper.offers += 1
    if keeper.size >= keeper.settle_at:
        settle(keeper)


cdef bool _starts_worse(const Ranking& a, const Ranking& b) noexcept nogil:
    return _order(a.first, b.first) > 0


cdef int64_t gather(Ranking* runs, int count, const Query* query, Watch* watch, Record* records) noexcept nogil:
    cdef const Entry* entry
    cdef const Entry* previous = NULL
    cdef int64_t size = 0
    cdef Memo taken
    memset(&taken, 0, sizeof(taken))
    make_heap(runs, runs + count, _starts_worse)
    while count and size < query.limit and spend(watch, 1):
        pop_heap(runs, runs + count, _starts_worse)
        entry = runs[count - 1].first
        runs[count - 1].first += 1
        if runs[count - 1].first == runs[count - 1].end:
            count -= 1
        else:
            push_heap(runs, runs + count, _starts_worse)
        if _repeats_are_adjacent(query):
            if previous and _repeats(query, previous, entry):
                continue
        elif look_up(&taken, _table_key(entry.key), False):
            continue
        elif not put(&taken, _table_key(entry.key), True):
            halt(watch, FULL)
            break
        records[size], previous = entry.record, entry
        size += 1
    free(taken.slots)
    return size
