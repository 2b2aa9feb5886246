// The loops of a sweep. vectors.h includes this once for each instruction set, as it does vector_loops.h.
// sweep_loops.pxd says what each function does.
constexpr int WORDS = sizeof(Words) / 4;

VECTOR_TARGET static void spell(uint16_t* out, uint16_t constant, const uint16_t* digits, int stride,
                               const uint8_t* powers, int slots, int count) {
    // Few numbers have over two slots. A missing one has no weight, which is quicker than a branch.
    const uint16_t *low = digits, *high = slots > 1 ? digits + stride : digits;
    uint16_t low_weight = slots > 0 ? calcula_powers[powers[0]] : 0;
    uint16_t high_weight = slots > 1 ? calcula_powers[powers[1]] : 0;
    EACH_VECTOR(at) AT(out, at) = constant + low_weight * AT(low, at) + high_weight * AT(high, at);
    for (int slot = 2; slot < slots; slot++)
        add_scaled(out, out, calcula_powers[powers[slot]], digits + slot * stride, count);
}

// What "+" and "-" make of an equation; "x" and ":" only multiply its parts.
template <bool left_to_right>
struct Added {
    Vector goal, plus, minus;
    VECTOR_TARGET Added(Vector goal_before, Vector term, Vector scaled)
        : goal(left_to_right ? goal_before : goal_before - term),
          plus(left_to_right ? term + scaled : scaled),
          minus(left_to_right ? term - scaled : -scaled) {}
};

template <bool left_to_right>
VECTOR_TARGET static void branch(Equation* after, uint16_t* out, const Equation* before, const uint16_t* next,
                                int count) {
    const uint16_t *goals = before->goal, *terms = before->term, *dens = before->den;
    EACH_VECTOR(at) {
        Vector goal = AT(goals, at), term = AT(terms, at), den = AT(dens, at), x = AT(next, at);
        Added<left_to_right> added(goal, term, x * den);
        AT(out, at) = added.goal;
        AT(out + count, at) = added.plus;
        AT(out + 2 * count, at) = added.minus;
        AT(out + 3 * count, at) = term * x;
        AT(out + 4 * count, at) = goal * x;
        AT(out + 5 * count, at) = den * x;
    }
    after[0] = {out, out + count, dens};
    after[1] = {out, out + 2 * count, dens};
    after[2] = {goals, out + 3 * count, dens};
    after[3] = {out + 4 * count, terms, out + 5 * count};
}

// Two vectors, which is what equal_elements compares at a time.
struct Pair {
    Vector low, high;
};
#define PAIR_OPERATOR(op) \
    VECTOR_TARGET static inline Pair operator op(const Pair& a, const Pair& b) { \
        return {a.low op b.low, a.high op b.high}; \
    }
PAIR_OPERATOR(+)
PAIR_OPERATOR(-)
PAIR_OPERATOR(*)
#undef PAIR_OPERATOR

VECTOR_TARGET static inline Pair pair_at(const uint16_t* array, intptr_t at) {
    return {AT(array, at), AT(array, at + ELEMENTS)};
}

// Notes, in the part of `word` that starts at bit `offset`, the fillings where the two sides are equal.
VECTOR_TARGET static inline void compare(uint32_t* word, int offset, const Pair& a, const Pair& b) {
    uint32_t equal = equal_elements(a.low, b.low, a.high, b.high);
    *word = offset ? *word | equal << offset : equal;
}

// The four ways to end a sum with `y`. `scaled` is y times the denominator.
VECTOR_TARGET static inline void end_sum(uint32_t* hits, int offset, const Pair& goal, const Pair& term,
                                        const Pair& y, const Pair& scaled) {
    compare(hits + 0, offset, goal - term, scaled);
    compare(hits + 1, offset, term - goal, scaled);
    compare(hits + 2, offset, goal, term * y);
    compare(hits + 3, offset, goal * y, term);
}

VECTOR_TARGET static unsigned test_one(uint32_t* hits, const Equation* equation, const Operand* last,
                                      const uint32_t* alive, int count) {
    const uint16_t *goals = equation->goal, *terms = equation->term, *ys = last->values;
    const uint32_t* nonzero = last->nonzero;
    uint32_t any[4] = {};
    for (intptr_t word = 0; word < count / FILLING_STEP; word++, hits += PAIR_CHOICES) {
        uint32_t found[4] = {};
        _Pragma("GCC unroll 2") for (int offset = 0; offset < FILLING_STEP; offset += 2 * ELEMENTS) {
            intptr_t at = word * FILLING_STEP + offset;
            Pair goal = pair_at(goals, at), term = pair_at(terms, at), y = pair_at(ys, at);
            Pair errors[] = {goal - term - y, goal - term + y, goal - term * y, goal * y - term};
            _Pragma("GCC unroll 4") for (int op = 0; op < 4; op++)
                found[op] |= zero_elements(errors[op].low, errors[op].high) << offset;
        }
        found[3] &= nonzero[word];
        for (int op = 0; op < 4; op++) any[op] |= hits[op] = found[op] & alive[word];
    }
    return (any[0] != 0) | (any[1] != 0) << 1 | (any[2] != 0) << 2 | (any[3] != 0) << 3;
}

// Keeps the hits that are alive and divide by no zero, and gives the choices that have any left.
VECTOR_TARGET static inline unsigned sift(uint32_t* hits, const uint32_t* alive, const uint32_t* x_nonzero,
                                         const uint32_t* y_nonzero, int words) {
    constexpr uint32_t ALL = ~0u;
    static const uint32_t spares_x[] = {ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, 0, 0, 0, 0};
    static const uint32_t spares_y[] = {ALL, ALL, ALL, 0, ALL, ALL, ALL, 0};
    Words any[PAIR_CHOICES / WORDS] = {};
    for (intptr_t word = 0; word < words; word++, hits += PAIR_CHOICES) {
        Words kept = (*(const Words*)spares_y | y_nonzero[word]) & alive[word];
        _Pragma("GCC unroll 4") for (int choice = 0; choice < PAIR_CHOICES; choice += WORDS) {
            Words found = in_order(*(Words*)(hits + choice)) & kept;
            if (choice + WORDS == PAIR_CHOICES) found &= *(const Words*)(spares_x + choice) | x_nonzero[word];
            any[choice / WORDS] |= *(Words*)(hits + choice) = found;
        }
    }
    unsigned none = 0;
    _Pragma("GCC unroll 4") for (int part = 0; part < PAIR_CHOICES / WORDS; part++)
        none |= zero_words(any[part]) << part * WORDS;
    return none ^ 0xFFFF;
}

template <bool left_to_right>
VECTOR_TARGET static unsigned test_two(uint32_t* hits, const Equation* equation, const Operand* last,
                                      const uint32_t* alive, int count) {
    const uint16_t *goals = equation->goal, *terms = equation->term, *dens = equation->den;
    const uint16_t *xs = last[0].values, *ys = last[1].values;
    uint32_t* found = hits;
    for (intptr_t step = 0; step < count; step += FILLING_STEP, found += PAIR_CHOICES) {
        _Pragma("GCC unroll 2") for (int offset = 0; offset < FILLING_STEP; offset += 2 * ELEMENTS) {
            intptr_t at = step + offset;
            Pair goal = pair_at(goals, at), term = pair_at(terms, at), den = pair_at(dens, at);
            Pair x = pair_at(xs, at), y = pair_at(ys, at), x_scaled = x * den, y_scaled = y * den;
            Added<left_to_right> low(goal.low, term.low, x_scaled.low), high(goal.high, term.high, x_scaled.high);
            end_sum(found, offset, {low.goal, high.goal}, {low.plus, high.plus}, y, y_scaled);
            end_sum(found + 4, offset, {low.goal, high.goal}, {low.minus, high.minus}, y, y_scaled);
            end_sum(found + 8, offset, goal, term * x, y, y_scaled);
            end_sum(found + 12, offset, goal * x, term, y, y_scaled * x);
        }
    }
    return sift(hits, alive, last[0].nonzero, last[1].nonzero, count / FILLING_STEP);
}

VECTOR_TARGET static int count_hits(const uint32_t* hits, int stride, int words) {
    int count = 0;
    for (int word = 0; word < words; word++) count += __builtin_popcount(hits[word * stride]);
    return count;
}

VECTOR_TARGET static int count_choices(const uint32_t* hits, unsigned choices, int words) {
    static const uint32_t bit_of[] = {1, 2, 4, 8, 16, 32, 64, 128};
    Words total = {};
    _Pragma("GCC unroll 4") for (int choice = 0; choice < PAIR_CHOICES; choice += WORDS) {
        Words bytes = {};  // Each counts its own bits: at most 8 a word, for 16 words.
        for (intptr_t word = 0; word < words; word++) {
            Words bits = *(const Words*)(hits + word * PAIR_CHOICES + choice);
            bits -= bits >> 1 & 0x55555555;
            bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
            bytes += (bits + (bits >> 4)) & 0x0F0F0F0F;
        }
        bytes &= (Words)((*(const Words*)bit_of & choices >> choice) != 0);
        total += (bytes & 0x00FF00FF) + (bytes >> 8 & 0x00FF00FF);
    }
    uint32_t halves = 0;
    for (int part = 0; part < WORDS; part++) halves += total[part];
    return (halves & 0xFFFF) + (halves >> 16);
}

// Under standard precedence, and from left to right.
static const SweepLoops SWEEP_LOOPS[] = {
    {spell, branch<false>, test_one, test_two<false>, count_hits, count_choices},
    {spell, branch<true>, test_one, test_two<true>, count_hits, count_choices},
};
