// Tests a formula on a block of digit rows at once, modulo 2^16, in the widest vectors the processor has.
// This is C++ because Cython can neither name vector types nor compile one function for several targets.
#pragma once
#include "machine.h"

constexpr int SIEVE_BLOCK = 64;

template <class Vector> static inline uint64_t sieve_zero_lanes(const Vector& vector) {
    uint64_t zeros = 0;
    for (int lane = 0; lane < 8; lane++) zeros |= (uint64_t)(vector[lane] == 0) << lane;
    return zeros;
}

#define SIEVE_NAME sieve_portable
#define SIEVE_TARGET
#define SIEVE_BYTES 16
#define SIEVE_ZEROS(vector) sieve_zero_lanes(vector)
#include "sieve_loop.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define SIEVE_NAME sieve_avx2
#define SIEVE_TARGET __attribute__((target("avx2")))
#define SIEVE_BYTES 32
#define SIEVE_ZEROS(vector) \
    _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128((__m256i)(vector == 0)), \
                                      _mm256_extracti128_si256((__m256i)(vector == 0), 1)))
#include "sieve_loop.h"

#define SIEVE_NAME sieve_avx512
#define SIEVE_TARGET __attribute__((target("avx512bw")))
#define SIEVE_BYTES 64
#define SIEVE_ZEROS(vector) _mm512_testn_epi16_mask((__m512i)vector, (__m512i)vector)
#include "sieve_loop.h"

static inline int sieve_widest() { return __builtin_cpu_supports("avx512bw") ? 2 : !!__builtin_cpu_supports("avx2"); }
#else
#define sieve_avx2 sieve_portable
#define sieve_avx512 sieve_portable
static inline int sieve_widest() { return 0; }
#endif
