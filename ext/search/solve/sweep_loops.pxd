# The vector loops of a sweep, which sweep_loops.h defines. As in fillings.pxd, an array holds a value modulo 2^16
# for each of `count` fillings, and a set of fillings has a bit for each.
from libc.stdint cimport uint8_t, uint16_t, uint32_t


cdef extern from "vectors.h" nogil:
    enum:
        PAIR_CHOICES  # Of two operators: four times the first, plus the second.

    ctypedef struct Equation:
        # An operation up to some number, with its fractions cleared. It holds if `term`, with all that follows
        # it, makes `goal`. A number that is added or subtracted must first be multiplied by `den`.
        const uint16_t* goal
        const uint16_t* term
        const uint16_t* den

    ctypedef struct Operand:
        const uint16_t* values
        const uint32_t* nonzero

    ctypedef struct SweepLoops:
        # A number: `constant`, plus the digit in each slot times ten to its power. Slots lie `stride` apart.
        void (*spell)(
            uint16_t* out, uint16_t constant, const uint16_t* digits, int stride, const uint8_t* powers, int slots,
            int count
        ) noexcept nogil
        # Joins the next number by each of the four operators. Takes six arrays from `out` on.
        void (*branch)(
            Equation* after, uint16_t* out, const Equation* before, const uint16_t* next, int count
        ) noexcept nogil
        # These two end the sum with its last number, if `den` is 1, or with its last two. Of the fillings that are
        # `alive`, hits[PAIR_CHOICES * word + choice] gets those for which a choice of operators makes the equation
        # hold, and divides by no zero. They give the set of choices that have any.
        unsigned (*test_one)(
            uint32_t* hits, const Equation* equation, const Operand* last, const uint32_t* alive, int count
        ) noexcept nogil
        unsigned (*test_two)(
            uint32_t* hits, const Equation* equation, const Operand* last, const uint32_t* alive, int count
        ) noexcept nogil
        # The size of a set whose words lie `stride` apart.
        int (*count_hits)(const uint32_t* hits, int stride, int words) noexcept nogil
        # The hits that `test_two` found for a set of choices, added up.
        int (*count_choices)(const uint32_t* hits, unsigned choices, int words) noexcept nogil

    # Each under standard precedence, and from left to right.
    const SweepLoops PORTABLE_SWEEPS "portable::SWEEP_LOOPS" [2]
    const SweepLoops AVX2_SWEEPS "avx2::SWEEP_LOOPS" [2]
