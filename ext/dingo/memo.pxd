# Fills a hash table for a card game: it may grow so large that growing must heed the time limit.
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from calcula.ext.core.machine cimport use_large_pages
from calcula.ext.core.table cimport Memo, is_crowded, slot_for
from calcula.ext.dingo.pulse cimport Beat, give_up, spend


cdef enum:
    MEMO_BYTES = 1150000000  # While it grows, the old table takes half as much again.


cdef inline int start_memo(Memo* memo, int value_words) except -1 nogil:
    memo.stride, memo.mask, memo.size = value_words + 1, 1023, 0
    memo.slots = <uint64_t*>calloc((memo.mask + 1) * memo.stride, sizeof(uint64_t))
    return 0 if memo.slots else give_up()


cdef inline int grow_memo(Memo* memo, Beat* beat) except -1 nogil:
    cdef Memo larger = memo[0]
    cdef uint64_t place
    cdef const uint64_t* slot
    cdef size_t slot_bytes = memo.stride * sizeof(uint64_t)
    larger.mask = 2 * memo.mask + 1
    if (larger.mask + 1) * slot_bytes > <size_t>MEMO_BYTES:
        give_up()
    larger.slots = <uint64_t*>calloc(larger.mask + 1, slot_bytes)
    if not larger.slots:
        give_up()
    if larger.mask >> 18:
        use_large_pages(larger.slots)
    try:
        for place in range(memo.mask + 1):
            slot = memo.slots + place * memo.stride
            if slot[0]:
                memcpy(slot_for(&larger, slot[0]), slot, slot_bytes)
                spend(beat, 1)
        memo[0], larger = larger, memo[0]
    finally:
        free(larger.slots)
    return 0


cdef inline uint64_t* note(Memo* memo, uint64_t key, Beat* beat) except NULL nogil:
    # Room for the value of a key that is new, and not 0.
    if is_crowded(memo):
        grow_memo(memo, beat)
    cdef uint64_t* slot = slot_for(memo, key)
    slot[0] = key
    memo.size += 1
    return slot + 1
