# A hash table that forgets nothing, from one word to a few. Its owner starts it zeroed, and frees `slots`.
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, free

from calcula.ext.core.machine cimport mixed, use_large_pages


cdef struct Memo:
    uint64_t* slots  # Each is a key, 0 if the slot is free, and then its value.
    uint64_t mask  # The number of slots, less one.
    int64_t size
    int stride  # Words in a slot.


cdef inline uint64_t* slot_for(const Memo* memo, uint64_t key) noexcept nogil:
    cdef uint64_t place = mixed(key) & memo.mask
    while memo.slots[place * memo.stride] != key and memo.slots[place * memo.stride] != 0:
        place = (place + 1) & memo.mask
    return memo.slots + place * memo.stride


cdef inline uint64_t* recall(const Memo* memo, uint64_t key) noexcept nogil:
    # The key's value, good until the next `note`, or NULL.
    cdef uint64_t* slot = slot_for(memo, key)
    return slot + 1 if slot[0] else NULL


cdef inline bint is_crowded(const Memo* memo) noexcept nogil:
    return <uint64_t>memo.size * 4 > memo.mask * 3


cdef inline uint64_t look_up(const Memo* memo, uint64_t key, uint64_t otherwise) noexcept nogil:
    # For a table that `put` fills.
    cdef const uint64_t* value = recall(memo, key) if memo.slots else NULL
    return value[0] if value else otherwise


cdef inline bint put(Memo* memo, uint64_t key, uint64_t value) noexcept nogil:
    # For values of one word, and a key that is not 0. False, with nothing changed, if memory has run out.
    cdef Memo larger
    cdef uint64_t place
    cdef uint64_t* slot
    if not memo.slots or is_crowded(memo):
        larger = Memo(slots=NULL, mask=2 * memo.mask + 1 | 127, size=memo.size, stride=2)
        larger.slots = <uint64_t*>calloc(larger.mask + 1, 2 * sizeof(uint64_t))
        if not larger.slots:
            return False
        if larger.mask >> 18:
            use_large_pages(larger.slots)
        for place in range(memo.mask + 1 if memo.slots else 0):
            if memo.slots[2 * place]:
                slot = slot_for(&larger, memo.slots[2 * place])
                slot[0], slot[1] = memo.slots[2 * place], memo.slots[2 * place + 1]
        free(memo.slots)
        memo[0] = larger
    slot = slot_for(memo, key)
    memo.size += not slot[0]
    slot[0], slot[1] = key, value
    return True
