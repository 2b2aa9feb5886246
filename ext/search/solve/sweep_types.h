// What a sweep and its vector loops pass each other. sweep_loops.pxd explains each.
#pragma once
#include <cstdint>

constexpr int PAIR_CHOICES = 16;

struct Equation {
    const uint16_t *goal, *term, *den;
};

struct Operand {
    const uint16_t* values;
    const uint32_t* nonzero;
};

struct SweepLoops {
    void (*spell)(uint16_t*, uint16_t, const uint16_t*, int, const uint8_t*, int, int);
    void (*branch)(Equation*, uint16_t*, const Equation*, const uint16_t*, int);
    unsigned (*test_one)(uint32_t*, const Equation*, const Operand*, const uint32_t*, int);
    unsigned (*test_two)(uint32_t*, const Equation*, const Operand*, const uint32_t*, int);
    int (*count_hits)(const uint32_t*, int, int);
    int (*count_choices)(const uint32_t*, unsigned, int);
};
