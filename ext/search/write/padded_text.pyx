"""Walks a formula from left to right, trying every padding that the squares and the sign tiles allow."""
from libc.string cimport memcpy

from calcula.ext.search.write.placement cimport hand_over
from calcula.ext.search.plan.formula cimport GROUP, GROUP_END, NUMBER, RESULT, Item, Places
from calcula.ext.search.keeper cimport tile_limit
from calcula.ext.core.machine cimport below, bit, count_bits, leading_zeros, lowest_bit
from calcula.ext.search.query cimport BEST
from calcula.ext.search.survey.spans cimport Word
from calcula.ext.core.tiles cimport ANY_DIGIT, CLOSE, DIVIDE, EQUALS, MINUS, OPEN, PLUS, TIMES
from calcula.ext.core.watch cimport spend


cdef enum Bracket:
    LINE  # Outside all parentheses.
    NEEDED  # A group of the formula.
    TERMS  # Padding around some terms of a sum: a-(b+c) for a-b-c.
    FACTORS  # Padding around some factors of a term: a:(bxc) for a:b:c.


cdef struct Level:
    # The innermost open parenthesis, wrappers aside. A wrapper holds one signed factor, as in (-5).
    const Level* outer
    uint8_t bracket
    uint8_t negated  # Its terms are written with the opposite of the formula's signs...
    uint8_t inverted  # ... or its factors with "x" and ":" exchanged.
    uint8_t owes_minus  # The term so far has the wrong sign.
    uint8_t terms
    uint8_t factors  # In the current term.
    uint8_t wrappers  # Around this parenthesis.
    uint8_t closers  # Every ")" of padding still to be written.


cdef inline bint _take(Speller* speller, int at, int sign) noexcept nogil:
    # Shows `sign` on a square, from the board or from the stock. Undone by _put_back.
    if not speller.draft.word.allowed[at] >> sign & 1:
        return False
    speller.draft.signs[at] = sign
    if speller.draft.word.tiles >> at & 1:
        return True
    if speller.stock[sign] <= 0 or (sign <= DIVIDE and not speller.operators):
        return False
    speller.stock[sign] -= 1
    speller.operators -= sign <= DIVIDE
    return True


cdef inline void _put_back(Speller* speller, int at, int sign) noexcept nogil:
    if not speller.draft.word.tiles >> at & 1:
        speller.stock[sign] += 1
        speller.operators += sign <= DIVIDE


cdef inline int _laid(const Speller* speller, int end) noexcept nogil:
    return count_bits(~speller.draft.word.tiles & below(end) & ~below(speller.draft.start))


cdef inline bint _can_end(Speller* speller, int earliest) noexcept nogil:
    # A line that ends later covers more squares, so the first possible end lays the fewest tiles.
    if earliest > 63 or not speller.ends >> earliest:
        return False
    if speller.most_tiles < SIDE:
        if _laid(speller, earliest + lowest_bit(speller.ends >> earliest)) > speller.most_tiles:
            speller.may_fit = True
            return False
    return True


cdef bint _write_number(Speller* speller, int index, int at, bint has_sign) noexcept nogil:
    cdef const Item* item = &speller.formula.items[index]
    cdef int slot, square
    if not speller.places[index] >> at & 1:
        return False
    if has_sign and not item.slots and not item.constant:
        return False
    for slot in range(item.first_slot, item.first_slot + item.slots):
        square = at + item.length - 1 - speller.formula.power[slot]
        speller.draft.slot_at[slot] = square
        speller.draft.slot_digits[slot] = speller.draft.word.allowed[square]
        speller.draft.slot_digits[slot] &= ANY_DIGIT - (has_sign and item.length == 1)
        if speller.solution_count == 1 and not speller.draft.slot_digits[slot] >> speller.solutions.digits[slot] & 1:
            speller.may_fit = True
            return False
    return True


cdef void _factor(Speller* speller, int index, int at, Level level, int wrappers) noexcept nogil:
    # A factor starts here with its sign, which a wrapper cannot do without.
    cdef int sign
    if not spend(speller.watch, 1) or not speller.places[index] >> at:
        return
    if not _can_end(speller, at + speller.rest[index] + level.closers + wrappers):
        return
    if not wrappers:
        _unsigned_factor(speller, index, at, level, 0, False)
    if speller.grid.rules.algebraic:
        for sign in range(PLUS, MINUS + 1):
            level.owes_minus ^= sign == MINUS
            if _take(speller, at, sign):
                _unsigned_factor(speller, index, at + 1, level, wrappers, True)
                _put_back(speller, at, sign)


cdef void _unsigned_factor(
    Speller* speller, int index, int at, Level level, int wrappers, bint has_sign
) noexcept nogil:
    cdef const Item* item = &speller.formula.items[index]
    cdef Level counted = level
    counted.factors += 1
    if item.kind == NUMBER and _write_number(speller, index, at, has_sign):
        _close(speller, index + 1, at + item.length, counted, wrappers)
    if not speller.grid.rules.parentheses or not _take(speller, at, OPEN):
        return
    if item.kind == GROUP and speller.places[index] >> at & 1:
        _open_group(speller, index, at + 1, counted, wrappers)
    if speller.regroups:
        _open_padding(speller, index, at + 1, counted, wrappers)
    if speller.grid.rules.algebraic:
        _factor(speller, index, at + 1, level, wrappers + 1)
    _put_back(speller, at, OPEN)


cdef void _open_group(Speller* speller, int index, int at, Level outer, int wrappers) noexcept nogil:
    # With signs, (a+b) may also be written -(-a-b), and the minus outside may move along the term.
    cdef Level inner = Level(&outer, NEEDED, 0, 0, 0, 1, 0, wrappers, outer.closers + wrappers)
    inner.owes_minus = speller.formula.items[index + 1].operator == MINUS
    _factor(speller, index + 1, at, inner, 0)
    if speller.regroups and speller.grid.rules.algebraic:
        outer.owes_minus ^= 1
        inner.negated = inner.owes_minus = 1
        _factor(speller, index + 1, at, inner, 0)


cdef void _open_padding(Speller* speller, int index, int at, Level outer, int wrappers) noexcept nogil:
    cdef const Item* items = speller.formula.items
    cdef int following = speller.sibling[index]
    cdef Level inner = Level(&outer, FACTORS, 0, 0, outer.owes_minus, 1, 0, wrappers, outer.closers + wrappers + 1)
    if _is_operand(items + following) and items[following].operator >= TIMES:
        inner.inverted = items[index].operator == DIVIDE
        _factor(speller, index, at, inner, 0)
    if outer.bracket == FACTORS or outer.factors > 1:
        return
    while _is_operand(items + following) and items[following].operator >= TIMES:
        following = speller.sibling[following]
    if _is_operand(items + following):
        # The sign owed so far falls on every term inside.
        inner.bracket, inner.inverted = TERMS, 0
        inner.negated = outer.owes_minus ^ (items[index].operator == MINUS)
        outer.owes_minus = 0
        _factor(speller, index, at, inner, 0)


cdef inline bint _is_operand(const Item* item) noexcept nogil:
    return item.kind == NUMBER or item.kind == GROUP


cdef void _close(Speller* speller, int index, int at, Level level, int count) noexcept nogil:
    # Writes `count` closing parentheses, then goes on with item `index`.
    if not count:
        _after_factor(speller, index, at, level)
    elif _take(speller, at, CLOSE):
        _close(speller, index, at + 1, level, count - 1)
        _put_back(speller, at, CLOSE)


cdef void _after_factor(Speller* speller, int index, int at, Level level) noexcept nogil:
    cdef const Item* item = &speller.formula.items[index]
    cdef bint same_term = _is_operand(item) and item.operator >= TIMES
    cdef Level outer
    if same_term and not (level.owes_minus and speller.formula.left_to_right):
        _next_factor(speller, index, at, level)
    if level.bracket == FACTORS:
        if level.factors > 1:
            outer = level.outer[0]
            outer.owes_minus = level.owes_minus
            _close(speller, index, at, outer, level.wrappers + 1)
        return
    if same_term or level.owes_minus:
        return
    if _is_operand(item):
        _next_term(speller, index, at, level)
    if level.bracket == TERMS:
        if level.terms > 1:
            _close(speller, index, at, level.outer[0], level.wrappers + 1)
    elif item.kind == GROUP_END:
        if level.terms > 1 or not speller.regroups:
            _close(speller, index + 1, at, level.outer[0], level.wrappers + 1)
    elif item.kind == RESULT:
        _result(speller, index, at)


cdef void _next_factor(Speller* speller, int index, int at, Level level) noexcept nogil:
    cdef const Item* item = &speller.formula.items[index]
    cdef int sign = TIMES + DIVIDE - item.operator if level.inverted else item.operator
    cdef bint inverts = sign == DIVIDE and item.operator == TIMES
    if _take(speller, at, sign):
        level.owes_minus ^= item.negative
        speller.draft.inversions += inverts
        _factor(speller, index, at + 1, level, 0)
        speller.draft.inversions -= inverts
        _put_back(speller, at, sign)


cdef void _next_term(Speller* speller, int index, int at, Level level) noexcept nogil:
    cdef int wanted = (speller.formula.items[index].operator == MINUS) ^ level.negated, wrong, sign
    level.terms += 1
    level.factors = 0
    # Signs further on can put the wrong operator right.
    for wrong in range(1 + speller.grid.rules.algebraic):
        sign = PLUS + (wanted ^ wrong)
        if _take(speller, at, sign):
            level.owes_minus = wrong
            _factor(speller, index, at + 1, level, 0)
            _put_back(speller, at, sign)


cdef void _result(Speller* speller, int index, int at) noexcept nogil:
    cdef int sign = MINUS if speller.formula.items[index].negative else PLUS
    if not speller.equals[index] >> at & 1 or not _take(speller, at, EQUALS):
        return
    if sign == PLUS:
        _result_number(speller, index, at + 1, False)
    if speller.grid.rules.algebraic and _take(speller, at + 1, sign):
        _result_number(speller, index, at + 2, True)
        _put_back(speller, at + 1, sign)
    _put_back(speller, at, EQUALS)


cdef void _result_number(Speller* speller, int index, int at, bint has_sign) noexcept nogil:
    cdef const Item* item = &speller.formula.items[index]
    if not _write_number(speller, index, at, has_sign):
        return
    at += item.length
    if index + 1 < speller.formula.count:
        _after_factor(speller, index + 1, at, Level(NULL, LINE, 0, 0, item.operator == MINUS, 1, 1, 0, 0))
    elif speller.ends >> at & 1 and _can_end(speller, at):
        speller.may_fit = True
        speller.draft.end = at
        hand_over(&speller.draft, speller.solutions, speller.solution_count, speller.grid, speller.keeper)
        if speller.keeper.query.goal == BEST:
            speller.most_tiles = tile_limit(speller.keeper, speller.solutions)


cdef inline uint64_t _in_word(const Places* places, int word) noexcept nogil:
    cdef int index
    for index in range(places.count):
        if places.word[index] == word:
            return places.bits[index]
    return 0


cdef void _measure(Speller* speller) noexcept nogil:
    # Fills `rest` and `sibling`.
    cdef const Formula* formula = speller.formula
    cdef const Item* item
    cdef uint8_t group_ends[SIDE]
    cdef int index, depth = 0, length = 0
    for index in range(formula.count - 1, -1, -1):
        item = &formula.items[index]
        speller.sibling[index] = index + 1
        if item.kind == GROUP_END:
            group_ends[depth] = index
            depth += 1
        elif item.kind == GROUP:
            depth -= 1
            speller.sibling[index] = group_ends[depth] + 1
        length += item.length if item.kind <= RESULT else 1
        speller.rest[index] = length
        length += item.kind != GROUP_END and index > 0 and formula.items[index - 1].kind != GROUP


cdef void _spell_in_word(Speller* speller, int number, uint64_t starts) noexcept nogil:
    cdef const Formula* formula = speller.formula
    cdef const Word* word = &speller.spans.words[number]
    cdef const Item* item
    cdef int index, start
    speller.draft.word = word
    for index in range(formula.count):
        item = &formula.items[index]
        if item.kind != GROUP_END:
            speller.places[index] = _in_word(item.places, number)
        if item.kind == RESULT:
            speller.equals[index] = _in_word(item.equals, number)
    cdef uint64_t ends = speller.places[formula.count - 1] << formula.items[formula.count - 1].length
    cdef uint64_t crossed
    while starts:
        start = 63 - leading_zeros(starts)  # The last start needs the least padding.
        starts ^= bit(start)
        speller.draft.start = start
        speller.ends = ends & ~(~below(start + lowest_bit(~word.live >> start)) << 1)
        if speller.grid.tile_count:
            crossed = word.tiles & ~below(start)
            speller.ends &= ~(crossed ^ (crossed - 1))  # Past the first tile.
        if speller.ends:
            _factor(speller, 0, start, Level(NULL, LINE, 0, 0, formula.items.operator == MINUS, 1, 0, 0, 0), 0)


cdef bint spell(Speller* speller, const Formula* formula, const Solution* solutions, int count) noexcept nogil:
    cdef int index
    speller.formula = formula
    speller.solutions = solutions
    speller.solution_count = count
    speller.most_tiles = tile_limit(speller.keeper, solutions) if speller.keeper.query.goal == BEST else SIDE
    if speller.most_tiles < formula.slots:
        return True
    speller.regroups = speller.grid.rules.parentheses and not formula.left_to_right
    speller.may_fit = False
    speller.operators = speller.spans.max_operators
    speller.draft.inversions = 0
    speller.draft.slots = formula.slots
    memcpy(speller.stock, speller.grid.stock, sizeof(speller.stock))
    _measure(speller)
    for index in range(formula.starts.count):
        _spell_in_word(speller, formula.starts.word[index], formula.starts.bits[index])
    return speller.may_fit
