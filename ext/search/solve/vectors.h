// Arithmetic modulo 2^16 on arrays of fillings, in vectors. This is C++ because Cython can neither name vector
// types nor compile one function for several targets.
//
// There is no AVX-512 version: the lower clock it brings cost the whole search more than its width gained.
#pragma once
#include <cstdint>

constexpr int FILLING_STEP = 32;

namespace portable {
#define VECTOR_TARGET
typedef uint16_t Vector __attribute__((vector_size(16), aligned(2), may_alias));

static inline uint32_t zero_elements(Vector a, Vector b) {
    const Vector weights = {1, 2, 4, 8, 16, 32, 64, 128};
    Vector bits = ((Vector)(a == 0) & weights) | ((Vector)(b == 0) & weights) << 8;
    uint64_t halves[2];
    __builtin_memcpy(halves, &bits, sizeof(halves));
    return (halves[0] | halves[1]) * 0x0001000100010001u >> 48;  // Adds the four elements.
}
#include "vector_loops.h"
}

#if defined(__x86_64__)
#include <immintrin.h>

namespace avx2 {
#define VECTOR_TARGET __attribute__((target("avx2")))
typedef uint16_t Vector __attribute__((vector_size(32), aligned(2), may_alias));

VECTOR_TARGET static inline uint32_t zero_elements(Vector a, Vector b) {
    // Packing works within each half of a vector, so the quarters are then put back in order.
    __m256i packed = _mm256_packs_epi16((__m256i)(a == 0), (__m256i)(b == 0));
    return _mm256_movemask_epi8(_mm256_permute4x64_epi64(packed, 0xD8));
}
#include "vector_loops.h"
}

static inline bool has_avx2() { return __builtin_cpu_supports("avx2"); }
#else
namespace avx2 = portable;
static inline bool has_avx2() { return false; }
#endif
