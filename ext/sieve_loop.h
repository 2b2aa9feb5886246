// The sieve's loop. sieve.h includes it once for each instruction set, having defined:
//   SIEVE_NAME, SIEVE_TARGET   the function's name and its target attribute
//   SIEVE_BYTES                the width of a vector
//   SIEVE_ZEROS(vector)        one bit for each lane that is zero
template <class Formula>
SIEVE_TARGET static int SIEVE_NAME(const Formula* formula, const uint16_t* table, int first, int last, int* hits) {
    typedef uint16_t Vector __attribute__((vector_size(SIEVE_BYTES), aligned(2), may_alias));
    constexpr int LANES = SIEVE_BYTES / 2, VECTORS = SIEVE_BLOCK / LANES;
    enum { NUMBER, RESULT, GROUP, GROUP_END, PLUS = 10, MINUS, TIMES };
    struct Fractions { Vector num[VECTORS], den[VECTORS]; };
#define EACH _Pragma("GCC unroll 8") for (int v = 0; v < VECTORS; v++)
#define SET(x, value) EACH { x.num[v] = value; x.den[v] = Vector{} + 1; }
#define ADD(x, y) EACH { x.num[v] = x.num[v] * y.den[v] + y.num[v] * x.den[v]; x.den[v] *= y.den[v]; }
    Fractions outer_done[10], outer_term[10];
    decltype(formula->items) groups[10];
    int found = 0;
    for (int row = first; row < last; row += SIEVE_BLOCK) {
        const Vector* columns = (const Vector*)(table + row * formula->slots);
        Fractions done, term, factor;
        Vector error[VECTORS] = {};
        int depth = 0;
        SET(done, Vector{}) SET(term, Vector{})
        for (auto next = formula->items, end = next + formula->count; next < end; next++) {
            auto item = next;
            if (item->kind == GROUP) {
                EACH {
                    outer_done[depth].num[v] = done.num[v], outer_done[depth].den[v] = done.den[v];
                    outer_term[depth].num[v] = term.num[v], outer_term[depth].den[v] = term.den[v];
                }
                groups[depth++] = item;
                SET(done, Vector{}) SET(term, Vector{})
                continue;
            }
            if (item->kind == GROUP_END) {
                item = groups[--depth];
                ADD(done, term)
                EACH {
                    factor.num[v] = done.num[v], factor.den[v] = done.den[v];
                    done.num[v] = outer_done[depth].num[v], done.den[v] = outer_done[depth].den[v];
                    term.num[v] = outer_term[depth].num[v], term.den[v] = outer_term[depth].den[v];
                }
            } else {
                SET(factor, Vector{} + (uint16_t)item->constant)
                for (int slot = item->first_slot; slot < item->first_slot + item->slots; slot++) {
                    uint16_t weight = (uint16_t)calcula_powers[formula->power[slot]];
                    EACH factor.num[v] += columns[slot * VECTORS + v] * weight;
                }
            }
            if (item->negative) EACH factor.num[v] = -factor.num[v];
            if (item->kind == RESULT) {
                ADD(done, term)
                EACH error[v] |= done.num[v] - factor.num[v] * done.den[v];
                if (next + 1 == end) break;
                SET(done, Vector{}) SET(term, Vector{})
            }
            if (item->op <= MINUS) {
                ADD(done, term)
                uint16_t sign = item->op == PLUS ? 1 : 0xFFFF;
                EACH term.num[v] = factor.num[v] * sign, term.den[v] = factor.den[v];
                continue;
            }
            if (formula->left_to_right) {
                ADD(term, done)
                SET(done, Vector{})
            }
            if (item->op == TIMES) {
                EACH term.num[v] *= factor.num[v], term.den[v] *= factor.den[v];
            } else {
                EACH term.num[v] *= factor.den[v], term.den[v] *= factor.num[v];
            }
        }
        uint64_t zeros = 0;
        EACH zeros |= (uint64_t)(SIEVE_ZEROS(error[v])) << v * LANES;
        for (; zeros; zeros &= zeros - 1) hits[found++] = row + __builtin_ctzll(zeros);
    }
    return found;
#undef EACH
#undef SET
#undef ADD
}
#undef SIEVE_NAME
#undef SIEVE_TARGET
#undef SIEVE_BYTES
#undef SIEVE_ZEROS
