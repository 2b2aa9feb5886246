// What Cython cannot say by itself: relaxed atomics, a monotonic clock, and advice on memory.
#pragma once
#include <chrono>
#include <cstdint>
#if defined(__linux__)
#include <malloc.h>
#include <sys/mman.h>
#endif

static inline int64_t calcula_load(const int64_t* cell) { return __atomic_load_n(cell, __ATOMIC_RELAXED); }

static inline void calcula_store(int64_t* cell, int64_t value) { __atomic_store_n(cell, value, __ATOMIC_RELAXED); }

static inline bool calcula_raise(int64_t* cell, int64_t value) {
    int64_t seen = calcula_load(cell);
    while (seen < value)
        if (__atomic_compare_exchange_n(cell, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) return true;
    return false;
}

static inline void calcula_fence() { __atomic_thread_fence(__ATOMIC_ACQ_REL); }

static inline double calcula_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

static inline void calcula_use_large_pages(void* block) {
#if defined(MADV_HUGEPAGE)
    uintptr_t start = (uintptr_t)block & ~(uintptr_t)4095;
    madvise((void*)start, (uintptr_t)block + malloc_usable_size(block) - start, MADV_HUGEPAGE);
#endif
}

static const int64_t calcula_powers[19] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000, 100000000000,
    1000000000000, 10000000000000, 100000000000000, 1000000000000000, 10000000000000000, 100000000000000000,
    1000000000000000000};
