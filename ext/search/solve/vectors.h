// Arithmetic modulo 2^16 on arrays of fillings, in vectors. This is C++ because Cython can neither name vector
// types nor compile one function for several targets.
//
// There is no AVX-512 version: the lower clock it brings cost the whole search more than its width gained.
#pragma once
#include <cstdint>

#include "sweep_types.h"

constexpr int FILLING_STEP = 32;

namespace portable {
#define VECTOR_TARGET
typedef uint16_t Vector __attribute__((vector_size(16), aligned(2), may_alias));

// A bit for each element where a equals b, and then for each where c equals d.
static inline uint32_t equal_elements(Vector a, Vector b, Vector c, Vector d) {
    const Vector weights = {1, 2, 4, 8, 16, 32, 64, 128};
    Vector bits = ((Vector)(a == b) & weights) | ((Vector)(c == d) & weights) << 8;
    uint64_t halves[2];
    __builtin_memcpy(halves, &bits, sizeof(halves));
    return (halves[0] | halves[1]) * 0x0001000100010001u >> 48;  // Adds the four elements.
}

// A bit for each 32-bit part of a comparison that holds.
static inline unsigned true_words(Vector a) { return (a[0] & 1) | (a[2] & 2) | (a[4] & 4) | (a[6] & 8); }
#include "vector_loops.h"
}

#if defined(__x86_64__)
#include <immintrin.h>

namespace avx2 {
#define VECTOR_TARGET __attribute__((target("avx2,popcnt")))
typedef uint16_t Vector __attribute__((vector_size(32), aligned(2), may_alias));

VECTOR_TARGET static inline uint32_t equal_elements(Vector a, Vector b, Vector c, Vector d) {
    // Packing works within each half of a vector, so the quarters are then put back in order.
    __m256i packed = _mm256_packs_epi16((__m256i)(a == b), (__m256i)(c == d));
    return _mm256_movemask_epi8(_mm256_permute4x64_epi64(packed, 0xD8));
}

VECTOR_TARGET static inline unsigned true_words(Vector a) { return _mm256_movemask_ps((__m256)a); }
#include "vector_loops.h"
}

static inline bool has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"); }
#else
namespace avx2 = portable;
static inline bool has_avx2() { return false; }
#endif
