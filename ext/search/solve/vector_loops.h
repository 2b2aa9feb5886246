// The loops over fillings. vectors.h includes this once for each instruction set, inside a namespace that defines
// Vector, Words, VECTOR_TARGET and a few functions on them. fillings.pxd says what each function does.
constexpr int ELEMENTS = sizeof(Vector) / 2;

#define AT(array, at) (*(Vector*)((array) + (at)))
#define EACH_VECTOR(at) \
    for (intptr_t step = 0; step < count; step += FILLING_STEP) \
        _Pragma("GCC unroll 4") \
        for (intptr_t part = 0, at = step; part < FILLING_STEP; part += ELEMENTS, at += ELEMENTS)

VECTOR_TARGET static void multiply(uint16_t* out, const uint16_t* a, const uint16_t* b, int count) {
    EACH_VECTOR(at) AT(out, at) = AT(a, at) * AT(b, at);
}

VECTOR_TARGET static void add_scaled(uint16_t* out, const uint16_t* a, uint16_t scale, const uint16_t* b, int count) {
    EACH_VECTOR(at) AT(out, at) = AT(a, at) + scale * AT(b, at);
}

VECTOR_TARGET static void test_last(uint32_t* hits, const uint16_t* done, uint16_t polarity, const uint16_t* term,
                                   const uint16_t* den, const uint16_t* last, const uint16_t* result, int count) {
    for (int step = 0; step < count; step += FILLING_STEP, hits += 4) {
        uint32_t found[4] = {};
        _Pragma("GCC unroll 2") for (int offset = 0; offset < FILLING_STEP; offset += 2 * ELEMENTS) {
            Vector errors[4][2];
            _Pragma("GCC unroll 2") for (int half = 0; half < 2; half++) {
                int at = step + offset + half * ELEMENTS;
                Vector x = AT(last, at), t = polarity * AT(term, at), d = AT(den, at);
                Vector rest = AT(done, at) - AT(result, at) * d;
                errors[0][half] = rest + t + x * d;
                errors[1][half] = rest + t - x * d;
                errors[2][half] = rest + t * x;
                errors[3][half] = rest * x + t;
            }
            _Pragma("GCC unroll 4") for (int op = 0; op < 4; op++)
                found[op] |= zero_elements(errors[op][0], errors[op][1]) << offset;
        }
        for (int op = 0; op < 4; op++) hits[op] = found[op];
    }
}

#include "sweep_loops.h"

#undef AT
#undef EACH_VECTOR
#undef VECTOR_TARGET
