// Arithmetic modulo 2^16 on arrays of fillings, in vectors. This is C++ because Cython can neither name vector
// types nor compile one function for several targets.
//
// There is no AVX-512 version: the lower clock it brings cost the whole search more than its width gained.
#pragma once
#include <cstdint>

#include "machine.h"
#include "sweep_types.h"

constexpr int FILLING_STEP = 32;

namespace portable {
#define VECTOR_TARGET
typedef uint16_t Vector __attribute__((vector_size(16), aligned(2), may_alias));
typedef uint32_t Words __attribute__((vector_size(16), aligned(4), may_alias));

// A bit for each element of `a` that is 0, and then for each of `b`.
static inline uint32_t zero_elements(Vector a, Vector b) {
    const Vector weights = {1, 2, 4, 8, 16, 32, 64, 128};
    Vector bits = ((Vector)(a == 0) & weights) | ((Vector)(b == 0) & weights) << 8;
    uint64_t halves[2];
    __builtin_memcpy(halves, &bits, sizeof(halves));
    return (halves[0] | halves[1]) * 0x0001000100010001u >> 48;  // Adds the four elements.
}

// The same for a - b and c - d, but in whatever order is quickest. `in_order` puts many such words right at once.
static inline uint32_t equal_elements(Vector a, Vector b, Vector c, Vector d) { return zero_elements(a - b, c - d); }
static inline Words in_order(Words a) { return a; }

// A bit for each word that is 0.
static inline unsigned zero_words(Words a) {
    Words bits = (Words)(a == 0) & Words{1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}
#include "vector_loops.h"
}

#if defined(__x86_64__)
#include <immintrin.h>

namespace avx2 {
#define VECTOR_TARGET __attribute__((target("avx2,popcnt")))
typedef uint16_t Vector __attribute__((vector_size(32), aligned(2), may_alias));
typedef uint32_t Words __attribute__((vector_size(32), aligned(4), may_alias));

VECTOR_TARGET static inline uint32_t zero_elements(Vector a, Vector b) {
    // Packing works within each half of a vector, so the quarters are then put back in order.
    __m256i packed = _mm256_packs_epi16((__m256i)(a == 0), (__m256i)(b == 0));
    return _mm256_movemask_epi8(_mm256_permute4x64_epi64(packed, 0xD8));
}

VECTOR_TARGET static inline uint32_t equal_elements(Vector a, Vector b, Vector c, Vector d) {
    return _mm256_movemask_epi8(_mm256_packs_epi16((__m256i)(a == b), (__m256i)(c == d)));
}

VECTOR_TARGET static inline Words in_order(Words a) {
    const __m128i bytes = _mm_setr_epi8(0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15);
    return (Words)_mm256_shuffle_epi8((__m256i)a, _mm256_broadcastsi128_si256(bytes));
}

VECTOR_TARGET static inline unsigned zero_words(Words a) { return _mm256_movemask_ps((__m256)(a == 0)); }
#include "vector_loops.h"
}

static inline bool has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"); }
#else
namespace avx2 = portable;
static inline bool has_avx2() { return false; }
#endif
