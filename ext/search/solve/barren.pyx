"""Spells a formula with its terms and factors sorted, and looks that spelling up."""
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc

from calcula.ext.core.machine cimport mixed
from calcula.ext.core.tiles cimport DIVIDE, MINUS, PLUS, SIDE, TIMES
from calcula.ext.search.plan.formula cimport GROUP, NUMBER, RESULT, Item


cdef enum:
    ENTRIES = 1 << 14

    # A spelling has a letter of five bits, never 0, for each square of the shortest text, and one more for the
    # first term of the line and of each group. Twenty squares hold four groups at most, so 128 bits are enough.
    LETTER_BITS = 5
    DIGIT_LETTERS = 1  # Ten.
    SLOT_LETTER = 11
    OPEN_LETTER = 12
    CLOSE_LETTER = 13
    JOINT_LETTERS = 16  # Four.
    RESULT_LETTERS = 24  # Eight: new or not, negative or not, and its tail's sign.


cdef struct Spelling:
    uint128_t letters
    int bits


cdef inline Spelling _letter(int letter) noexcept nogil:
    return Spelling(letters=letter, bits=LETTER_BITS)


cdef inline void _append(Spelling* spelling, Spelling more) noexcept nogil:
    spelling.letters = spelling.letters << more.bits | more.letters
    spelling.bits += more.bits


cdef inline void _insert(Spelling* pieces, int count, Spelling piece, int fixed) noexcept nogil:
    # Keeps all but the first `fixed` pieces in order.
    while count > fixed and pieces[count - 1].letters > piece.letters:
        pieces[count] = pieces[count - 1]
        count -= 1
    pieces[count] = piece


cdef inline Spelling _spell_number(const Formula* formula, const Item* item) noexcept nogil:
    cdef uint64_t letter, rest = item.constant
    cdef Spelling spelling = Spelling(letters=0, bits=LETTER_BITS * item.length)
    cdef int power, slot = item.first_slot
    for power in range(item.length):
        letter = DIGIT_LETTERS + rest % 10
        rest //= 10
        if slot < item.first_slot + item.slots and formula.power[slot] == power:
            letter = SLOT_LETTER
            slot += 1
        spelling.letters |= <uint128_t>letter << LETTER_BITS * power
    return spelling


cdef Spelling _spell_factor(const Formula* formula, int* index) noexcept nogil:
    cdef const Item* item = formula.items + index[0]
    cdef Spelling spelling = _letter(OPEN_LETTER)
    index[0] += 1
    if item.kind != GROUP:
        return _spell_number(formula, item)
    _append(&spelling, _spell_sum(formula, index))
    _append(&spelling, _letter(CLOSE_LETTER))
    index[0] += 1
    return spelling


cdef inline bint _is_operand(const Item* item) noexcept nogil:
    return item.kind == NUMBER or item.kind == GROUP


cdef Spelling _spell_term(const Formula* formula, int* index) noexcept nogil:
    # Any multiplied factor may come first, but for a result.
    cdef Spelling multipliers[SIDE]
    cdef Spelling divisors[SIDE]
    cdef const Item* first = formula.items + index[0]
    cdef const Item* item
    cdef int times = 1, over = 0, at, minus = first.operator == MINUS
    cdef Spelling spelling = _letter(JOINT_LETTERS + minus)
    if first.kind == RESULT:
        spelling = _letter(RESULT_LETTERS + minus + 2 * first.negative + 4 * first.scores)
    multipliers[0] = _spell_factor(formula, index)
    while index[0] < formula.count:
        item = formula.items + index[0]
        if not _is_operand(item) or item.operator < TIMES:
            break
        if item.operator == TIMES:
            _insert(multipliers, times, _spell_factor(formula, index), first.kind == RESULT)
            times += 1
        else:
            _insert(divisors, over, _spell_factor(formula, index), 0)
            over += 1
    for at in range(times + over):
        if at:
            _append(&spelling, _letter(JOINT_LETTERS + (TIMES if at < times else DIVIDE) - PLUS))
        _append(&spelling, multipliers[at] if at < times else divisors[at - times])
    return spelling


cdef Spelling _spell_sum(const Formula* formula, int* index) noexcept nogil:
    # From the item at `index` up to the next result or the end of the group. A result stays in front.
    cdef Spelling terms[SIDE]
    cdef int count = 1, at, fixed = formula.items[index[0]].kind == RESULT
    terms[0] = _spell_term(formula, index)
    while index[0] < formula.count and _is_operand(formula.items + index[0]):
        _insert(terms, count, _spell_term(formula, index), fixed)
        count += 1
    for at in range(1, count):
        _append(terms, terms[at])
    return terms[0]


cdef bint is_barren(BarrenFormulas* barren, const Formula* formula, int tiles) noexcept nogil:
    cdef Spelling spelling = Spelling(letters=0, bits=0)
    cdef int index = 0
    barren.place = NULL
    if not formula.round or formula.left_to_right:  # A short search would not gain, and order matters here.
        return False
    if not barren.entries:
        barren.entries = <BarrenEntry*>calloc(ENTRIES, sizeof(BarrenEntry))
        if not barren.entries:
            return False
    while index < formula.count:
        _append(&spelling, _spell_sum(formula, &index))
    barren.asked = BarrenEntry(spelling=spelling.letters, round=formula.round, tiles=tiles)
    barren.place = barren.entries + mixed(<uint64_t>spelling.letters ^ mixed(spelling.letters >> 64)) % ENTRIES
    cdef const BarrenEntry* known = barren.place
    return known.spelling == spelling.letters and known.round == formula.round and known.tiles <= tiles
