# Entries that are found by keys of any length. Its owner starts a store zeroed.
#
# The whole key is kept and compared, so that no collision of hashes can spoil an exact answer.
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from calcula.ext.core.grid cimport SQUARES
from calcula.ext.core.machine cimport mixed
from calcula.ext.core.table cimport Memo, look_up, put


cdef enum:
    KEY_WORDS = 2 * SQUARES // 8 + 8  # Two bytes for each square, and room for the hands.


cdef struct Key:
    uint64_t words[KEY_WORDS]
    int size  # In bytes.
    uint64_t hash  # Never 0.


cdef struct Buffer:
    char* data
    int64_t size, capacity  # In bytes.


cdef struct Store:
    Memo offsets  # By hash.
    Buffer entries  # End to end: a word for the size of the key, the key, and the value.


cdef inline void* extend(Buffer* buffer, int64_t size) noexcept nogil:
    # Room for `size` more bytes, which must not be 0. NULL, with nothing changed, if memory has run out.
    cdef int64_t end = buffer.size + size
    cdef void* moved
    if end > buffer.capacity:
        moved = realloc(buffer.data, end + end // 2)
        if not moved:
            return NULL
        buffer.data, buffer.capacity = <char*>moved, end + end // 2
    buffer.size = end
    return buffer.data + end - size


cdef inline void append(Key* key, uint8_t byte) noexcept nogil:
    (<uint8_t*>key.words)[key.size] = byte
    key.size += 1


cdef inline void seal(Key* key) noexcept nogil:
    # Fills the last word with a byte that starts no item of any key.
    cdef int index
    cdef uint64_t hash = 0
    memset(<uint8_t*>key.words + key.size, 255, 8)
    key.size = (key.size + 7) & ~7
    for index in range(key.size // 8):
        hash = mixed(hash ^ key.words[index])
    key.hash = hash | <uint64_t>1 << 63


cdef inline void* fetch(const Store* store, const Key* key) noexcept nogil:
    # The key's value, good until the next `enter`, or NULL.
    cdef int64_t offset = <int64_t>look_up(&store.offsets, key.hash, <uint64_t>-1)
    cdef int index
    if offset < 0:
        return NULL
    cdef uint64_t* entry = <uint64_t*>(store.entries.data + offset)
    if entry[0] != <uint64_t>key.size:
        return NULL
    for index in range(key.size // 8):
        if entry[1 + index] != key.words[index]:
            return NULL
    return entry + 1 + key.size // 8


cdef inline void* enter(Store* store, const Key* key, int value_size) noexcept nogil:
    # Where to write the key's value, whose size is a multiple of 8. NULL if memory has run out.
    cdef void* value = fetch(store, key)
    cdef int64_t offset = store.entries.size
    if value:
        return value
    cdef uint64_t* entry = <uint64_t*>extend(&store.entries, 8 + key.size + value_size)
    if not entry or not put(&store.offsets, key.hash, offset):
        return NULL
    entry[0] = key.size
    memcpy(entry + 1, key.words, key.size)
    return entry + 1 + key.size // 8


cdef inline void empty(Store* store) noexcept nogil:
    free(store.offsets.slots)
    free(store.entries.data)
    memset(store, 0, sizeof(Store))
