# Where moves end up: a count, a list, or the best few.
from libc.stdint cimport int64_t, uint8_t, uint32_t

from calcula.ext.core.table cimport Memo
from calcula.ext.core.tiles cimport MAX_RACK, SIDE
from calcula.ext.core.watch cimport Watch
from calcula.ext.search.query cimport Query


cdef enum:
    # Allocators grow a list of this many records by remapping it; a copy could overrun a deadline.
    LARGE_LIST = 1 << 20
    LEAVE_BITS = 44  # As a key, a leave has four bits for each kind of tile.


cdef struct Record:
    # One move in 40 bytes. `move_table` shows these to NumPy as they are.
    int64_t score
    char text[SIDE]  # Padded with zeros.
    uint8_t row
    uint8_t column
    uint8_t direction
    uint8_t swaps
    uint32_t laid  # Bit i: the move lays the i-th symbol of its text...
    uint32_t jokers  # ... and with a joker.


cdef struct Solution:
    # Digits that make a formula true.
    int64_t score
    int64_t rank  # As if no tile were laid.
    int64_t key  # What `distinct` keeps one move for.
    uint8_t digits[MAX_RACK]
    uint8_t swaps
    uint32_t jokers  # One bit a slot.


cdef struct Entry:
    int64_t rank
    int64_t key
    Record record


cdef struct Ranking:
    # Entries in order: at least one.
    const Entry* first
    const Entry* end


cdef struct Keeper:
    const Query* query
    Watch* watch
    int64_t* bar  # No move of lower rank is wanted. It only rises, and all threads share it.
    int64_t* lasting_bar  # The same, unless this round has a higher bar of its own, because...
    int round_leaves  # ... with `distinct` by leave, its moves can only have so many leaves...
    int round_leave_size  # ... of so many tiles.
    int64_t offers  # BEST: moves offered so far.
    int64_t seen  # COUNT and LIST: moves so far, skipped ones included.
    int64_t skip  # LIST: how many to pass over first.
    Record* records  # LIST
    Entry* entries  # BEST: in order, and no more than asked for, once settled.
    int64_t size
    int64_t capacity
    int64_t settled  # BEST: this many entries are in order, and the newer ones follow them.
    int64_t settle_at
    Memo best_by_key  # BEST, with `distinct`: the highest rank offered.
    bint out_of_memory  # A move was lost, and the watch halted as FULL. Unlike a halt, this outlasts a scout.


cdef void release_keeper(Keeper* keeper) noexcept nogil

# LIST. False, with the watch halted, if no more records fit.
cdef bint grow_records(Keeper* keeper) noexcept nogil

# BEST. The bar for a move of this score, which under `distinct` must also beat the best of that score.
cdef int64_t bar_for_score(const Keeper* keeper, int64_t score) noexcept nogil

# BEST. The most tiles that a move of this solution may lay and still be wanted; below 1 if none is.
cdef int tile_limit(const Keeper* keeper, const Solution* solution) noexcept nogil
cdef void offer(Keeper* keeper, const Entry* entry) noexcept nogil
cdef void settle(Keeper* keeper) noexcept nogil

# BEST. Writes the best of several settled keepers' moves in order, up to the query's limit, and gives their number.
# If `watch` halts, these are only the first of them; it halts as FULL if memory runs out. `runs` is used up.
cdef int64_t gather(Ranking* runs, int count, const Query* query, Watch* watch, Record* records) noexcept nogil
