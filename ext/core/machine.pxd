# Bits, atomics, the clock and memory.
from libc.stdint cimport int64_t, uint64_t


cdef extern from "machine.h" nogil:
    ctypedef unsigned long long uint128_t "__uint128_t"

    int lowest_bit "__builtin_ctzll" (uint64_t bits)  # `bits` is not 0.
    int leading_zeros "__builtin_clzll" (uint64_t bits)  # `bits` is not 0.
    int count_bits "__builtin_popcountll" (uint64_t bits)

    int64_t load "calcula_load" (const int64_t* cell)
    void store "calcula_store" (int64_t* cell, int64_t value)
    bint raise_to "calcula_raise" (int64_t* cell, int64_t value)  # True if this call raised it.

    double now "calcula_now" ()  # Seconds.
    # For a large block from malloc, whose page faults would otherwise cost as much as the search.
    void use_large_pages "calcula_use_large_pages" (void* block)
    const int64_t POWERS "calcula_powers" [19]  # Of ten.


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline uint64_t below(int index) noexcept nogil:
    # The bits under `index`, which is at most 63.
    return bit(index) - 1


cdef inline uint64_t mixed(uint64_t word) noexcept nogil:
    # The output function of SplitMix64.
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31
