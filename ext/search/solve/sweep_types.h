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

struct Spelling {
    int items, slots;
    uint16_t constant[10], item[9], weight[9];
};

struct SweepLoops {
    void (*spell)(uint16_t*, const Spelling*, const uint16_t*, int, int);
    void (*branch)(Equation*, uint16_t*, const Equation*, const uint16_t*, int);
    unsigned (*test_one)(uint32_t*, const Equation*, const Operand*, const uint32_t*, int);
    unsigned (*test_two)(uint32_t*, const Equation*, const Operand*, const uint32_t*, int);
    int (*count_hits)(const uint32_t*, int, int);
};
