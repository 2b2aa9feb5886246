// The sieve's loops. vectors.h includes this once for each instruction set, inside a namespace that defines
// Vector, zero_lanes(a, b) and SIEVE_TARGET. sieve.pxd says what each function does.
constexpr int LANES = sizeof(Vector) / 2;

#define AT(column, row) (*(Vector*)((column) + (row)))
#define EACH_VECTOR(row) \
    for (int step = 0; step < rows; step += SIEVE_STEP) \
        _Pragma("GCC unroll 4") for (int row = step; row < step + SIEVE_STEP; row += LANES)

SIEVE_TARGET static void multiply(uint16_t* out, const uint16_t* a, const uint16_t* b, int rows) {
    EACH_VECTOR(row) AT(out, row) = AT(a, row) * AT(b, row);
}

SIEVE_TARGET static void add_scaled(uint16_t* out, const uint16_t* a, uint16_t scale, const uint16_t* b, int rows) {
    EACH_VECTOR(row) AT(out, row) = AT(a, row) + scale * AT(b, row);
}

SIEVE_TARGET static void test_last(uint32_t* hits, const uint16_t* done, uint16_t sign, const uint16_t* term,
                                   const uint16_t* den, const uint16_t* last, const uint16_t* result, int rows) {
    for (int step = 0; step < rows; step += SIEVE_STEP, hits += 4) {
        uint32_t found[4] = {};
        _Pragma("GCC unroll 2") for (int offset = 0; offset < SIEVE_STEP; offset += 2 * LANES) {
            Vector errors[4][2];
            _Pragma("GCC unroll 2") for (int half = 0; half < 2; half++) {
                int row = step + offset + half * LANES;
                Vector x = AT(last, row), t = sign * AT(term, row), d = AT(den, row);
                Vector rest = AT(done, row) - AT(result, row) * d;
                errors[0][half] = rest + t + x * d;
                errors[1][half] = rest + t - x * d;
                errors[2][half] = rest + t * x;
                errors[3][half] = rest * x + t;
            }
            _Pragma("GCC unroll 4") for (int op = 0; op < 4; op++)
                found[op] |= zero_lanes(errors[op][0], errors[op][1]) << offset;
        }
        for (int op = 0; op < 4; op++) hits[op] = found[op];
    }
}

#undef AT
#undef EACH_VECTOR
#undef SIEVE_TARGET
