# A formula: a line with its padding taken out and its rack digits left open.
#
# Padding is what changes a text but not what it computes: signs, and parentheses that are not needed.
# `-2x(-d)+(d-7)=+dd` and `2xd+d-7=dd` are one formula, in which each `d` is a slot for a rack digit.
# Every text has exactly one formula, which is why no move is listed twice:
#
# - Under standard precedence a term's signs are folded into its `operator`. A group holds two or more
#   terms, the first of them added, and is one of two or more factors.
# - From left to right each factor keeps its own sign, and every group of two or more factors stays.
from libc.stdint cimport int64_t, uint8_t, uint64_t

from calcula.ext.core.exact cimport Accumulator, Fraction, absorb, clear, value_of, whole
from calcula.ext.core.machine cimport POWERS
from calcula.ext.core.tiles cimport MAX_OPERATIONS, MAX_RACK
from calcula.ext.search.survey.spans cimport MAX_WORDS


cdef enum:
    MAX_NESTING = 10  # Each level takes two squares.


cdef struct Places:
    # A set of boundaries, as the words of the spans that hold any.
    int count
    uint8_t word[MAX_WORDS]
    uint64_t bits[MAX_WORDS]


cdef enum ItemKind:
    NUMBER = 0
    RESULT = 1  # An "=" and its number, which is also the first factor of any tail.
    GROUP = 2  # "("
    GROUP_END = 3


cdef struct Item:
    uint8_t kind  # An ItemKind.
    uint8_t operator "op"  # How it joins what precedes it; PLUS or MINUS for the first of a sum.
    uint8_t negative  # It keeps a minus sign of its own.
    uint8_t scores  # A result that is new.
    uint8_t length  # Digits.
    uint8_t first_slot  # Slots are numbered from the right of the line.
    uint8_t slots
    uint8_t operators  # In a plain formula: those that may join it, one bit each.
    int64_t cap  # On the number as it is written.
    int64_t constant  # The number, with 0 in its slots.
    int64_t lowest, highest  # What a number can be, and a result with its sign.
    const Places* places  # Where its first digit, or its "(", may stand.
    const Places* equals  # Where a result's "=" may stand.


cdef struct Formula:
    Item* items
    int count
    bint plain  # No padding is in play. The planner then leaves the operators for the solver to choose.
    int operations
    uint8_t results[MAX_OPERATIONS]  # The item that ends each operation.
    int slots
    int least_tiles  # That any of its texts lays.
    int round  # Of the search, or 0.
    bint shortlisted  # The solver was asked to look ahead at its right part.
    bint left_to_right
    uint8_t power[MAX_RACK]  # A slot's digit counts 10^power times in its number.
    const Places* starts


cdef inline int64_t number_of(const Formula* formula, const Item* item, const uint8_t* digits) noexcept nogil:
    # As written, without its sign.
    cdef int64_t number = item.constant
    cdef int slot
    for slot in range(item.first_slot, item.first_slot + item.slots):
        number += digits[slot] * POWERS[formula.power[slot]]
    return number


cdef inline int64_t score_of(const Formula* formula, const uint8_t* digits) noexcept nogil:
    cdef const Item* item
    cdef int64_t score = 0, result
    cdef int index
    for index in range(formula.operations):
        item = &formula.items[formula.results[index]]
        if item.scores:
            result = number_of(formula, item, digits)
            score += -result if item.negative else result
    return score


cdef inline bint evaluate(
    const Formula* formula, int first, int last, const uint8_t* digits, Fraction* value
) noexcept nogil:
    # The sum of items `first` to `last` - 1. False if it divides by zero; `value` is then still the
    # pair of polynomials in the digits, which the solver relies on.
    cdef Accumulator sums[MAX_NESTING]
    cdef const Item* groups[MAX_NESTING]
    cdef const Item* item
    cdef Fraction factor
    cdef int depth = 0, index
    cdef bint defined = True
    clear(sums)
    for index in range(first, last):
        item = &formula.items[index]
        if item.kind == GROUP:
            groups[depth] = item
            depth += 1
            clear(sums + depth)
            continue
        if item.kind == GROUP_END:
            factor = value_of(sums + depth)
            depth -= 1
            item = groups[depth]
        else:
            factor = whole(number_of(formula, item, digits))
        if item.negative:
            factor.num = -factor.num
        defined &= absorb(sums + depth, item.operator, factor, formula.left_to_right)
    value[0] = value_of(sums)
    return defined
