"""Writes a formula from left to right, trying every padding that the squares and the symbol tiles allow."""
from libc.string cimport memcpy

from calcula.ext.core.machine cimport below, bit, count_bits, leading_zeros, lowest_bit
from calcula.ext.core.tiles cimport ANY_DIGIT, CLOSE, DIVIDE, EQUALS, MINUS, OPEN, PLUS, TIMES
from calcula.ext.core.watch cimport spend
from calcula.ext.search.keeper cimport tile_limit
from calcula.ext.search.plan.formula cimport GROUP, GROUP_END, NUMBER, RESULT, Item, Places
from calcula.ext.search.query cimport BEST
from calcula.ext.search.survey.spans cimport Word
from calcula.ext.search.write.placement cimport hand_over


cdef enum Bracket:
    OUTSIDE  # Outside all parentheses.
    NEEDED  # A group of the formula.
    TERMS  # Padding around some terms of a sum: a-(b+c) for a-b-c.
    FACTORS  # Padding around some factors of a term: a:(bxc) for a:b:c.


cdef struct Nesting:
    # The innermost open parenthesis, wrappers aside. A wrapper holds one signed factor, as in (-5).
    const Nesting* outer
    uint8_t bracket  # A Bracket.
    uint8_t negated  # Its terms are written with the opposite of the formula's signs...
    uint8_t inverted  # ... or its factors with "x" and ":" exchanged.
    uint8_t owes_minus  # The term so far has the wrong sign.
    uint8_t terms  # Begun so far.
    uint8_t factors  # In the current term.
    uint8_t wrappers  # Around this parenthesis.
    uint8_t closers  # Every ")" of padding still to be written.


cdef inline Nesting _outermost(const Item* first, int factors) noexcept nogil:
    # At the start of a sum, once `factors` of it are written.
    return Nesting(
        outer=NULL, bracket=OUTSIDE, negated=False, inverted=False, owes_minus=first.operator == MINUS, terms=1,
        factors=factors, wrappers=0, closers=0,
    )


cdef inline bint _take(PaddedWriter* writer, int at, int symbol) noexcept nogil:
    # Shows `symbol` on a square, from the board or from the stock. Undone by _put_back.
    if not writer.placement.word.allowed[at] >> symbol & 1:
        return False
    writer.placement.symbols[at] = symbol
    if writer.placement.word.tiles >> at & 1:
        return True
    if writer.stock[symbol] <= 0 or (symbol <= DIVIDE and not writer.operators):
        return False
    writer.stock[symbol] -= 1
    writer.operators -= symbol <= DIVIDE
    return True


cdef inline void _put_back(PaddedWriter* writer, int at, int symbol) noexcept nogil:
    if not writer.placement.word.tiles >> at & 1:
        writer.stock[symbol] += 1
        writer.operators += symbol <= DIVIDE


cdef inline bint _take_operator(PaddedWriter* writer, int at, int symbol, int steps) noexcept nogil:
    # As _take, for an operator or a sign that stands in `steps` new operations. Undone by _put_back_operator.
    if steps and (steps > writer.steps or not writer.keeper.query.operators >> symbol - PLUS & 1):
        return False
    if not _take(writer, at, symbol):
        return False
    writer.steps -= steps
    return True


cdef inline void _put_back_operator(PaddedWriter* writer, int at, int symbol, int steps) noexcept nogil:
    writer.steps += steps
    _put_back(writer, at, symbol)


cdef inline int _laid(const PaddedWriter* writer, int end) noexcept nogil:
    return count_bits(~writer.placement.word.tiles & below(end) & ~below(writer.placement.start))


cdef inline bint _can_end(PaddedWriter* writer, int earliest) noexcept nogil:
    # A line that ends later covers more squares, so the first possible end lays the fewest tiles.
    if earliest > 63 or not writer.ends >> earliest:
        return False
    if writer.most_tiles < SIDE:
        if _laid(writer, earliest + lowest_bit(writer.ends >> earliest)) > writer.most_tiles:
            writer.may_fit = True
            return False
    return True


cdef bint _write_number(PaddedWriter* writer, int index, int at, bint has_sign) noexcept nogil:
    cdef const Item* item = &writer.formula.items[index]
    cdef int slot, square, digits
    if not writer.places[index] >> at & 1:
        return False
    if has_sign and not item.slots and not item.constant:
        return False
    for slot in range(item.first_slot, item.first_slot + item.slots):
        square = at + item.length - 1 - writer.formula.power[slot]
        writer.placement.slot_at[slot] = square
        digits = writer.placement.word.allowed[square] & ANY_DIGIT
        if has_sign and item.length == 1:
            digits &= ~1  # 0 takes no sign.
        writer.placement.slot_digits[slot] = digits
        if writer.solution_count == 1 and not digits >> writer.solutions.digits[slot] & 1:
            writer.may_fit = True
            return False
    return True


cdef void _factor(PaddedWriter* writer, int index, int at, Nesting nesting, int wrappers) noexcept nogil:
    # A factor starts here with its sign, which a wrapper cannot do without.
    cdef int sign
    if not spend(writer.watch, 1) or not writer.places[index] >> at:
        return
    if not _can_end(writer, at + writer.rest[index] + nesting.closers + wrappers):
        return
    if not wrappers:
        _unsigned_factor(writer, index, at, nesting, 0, False)
    if writer.grid.rules.algebraic:
        for sign in range(PLUS, MINUS + 1):
            nesting.owes_minus ^= sign == MINUS
            if _take_operator(writer, at, sign, writer.is_new[index]):
                _unsigned_factor(writer, index, at + 1, nesting, wrappers, True)
                _put_back_operator(writer, at, sign, writer.is_new[index])


cdef void _unsigned_factor(
    PaddedWriter* writer, int index, int at, Nesting nesting, int wrappers, bint has_sign
) noexcept nogil:
    cdef const Item* item = &writer.formula.items[index]
    cdef Nesting counted = nesting
    counted.factors += 1
    if item.kind == NUMBER and _write_number(writer, index, at, has_sign):
        _close(writer, index + 1, at + item.length, counted, wrappers)
    if not writer.grid.rules.parentheses or not _take(writer, at, OPEN):
        return
    if item.kind == GROUP and writer.places[index] >> at & 1:
        _open_group(writer, index, at + 1, counted, wrappers)
    if writer.regroups:
        _open_padding(writer, index, at + 1, counted, wrappers)
    if writer.grid.rules.algebraic:
        _factor(writer, index, at + 1, nesting, wrappers + 1)
    _put_back(writer, at, OPEN)


cdef void _open_group(PaddedWriter* writer, int index, int at, Nesting outer, int wrappers) noexcept nogil:
    # With signs, (a+b) may also be written -(-a-b), and the minus outside may move along the term.
    cdef Nesting inner = Nesting(
        outer=&outer, bracket=NEEDED, negated=False, inverted=False,
        owes_minus=writer.formula.items[index + 1].operator == MINUS, terms=1, factors=0, wrappers=wrappers,
        closers=outer.closers + wrappers,
    )
    _factor(writer, index + 1, at, inner, 0)
    if writer.regroups and writer.grid.rules.algebraic:
        outer.owes_minus ^= 1
        inner.negated = inner.owes_minus = 1
        _factor(writer, index + 1, at, inner, 0)


cdef void _open_padding(PaddedWriter* writer, int index, int at, Nesting outer, int wrappers) noexcept nogil:
    # A "(" that the formula does not need encloses several factors of this term, or else several terms.
    cdef const Item* items = writer.formula.items
    cdef int following = writer.sibling[index]
    cdef Nesting inner = Nesting(
        outer=&outer, bracket=FACTORS, negated=False, inverted=False, owes_minus=outer.owes_minus, terms=1,
        factors=0, wrappers=wrappers, closers=outer.closers + wrappers + 1,
    )
    if _is_operand(items + following) and items[following].operator >= TIMES:
        inner.inverted = items[index].operator == DIVIDE
        _factor(writer, index, at, inner, 0)
    if outer.bracket == FACTORS or outer.factors > 1:
        return
    while _is_operand(items + following) and items[following].operator >= TIMES:
        following = writer.sibling[following]
    if _is_operand(items + following):
        # The sign owed so far falls on every term inside.
        inner.bracket, inner.inverted = TERMS, 0
        inner.negated = outer.owes_minus ^ (items[index].operator == MINUS)
        outer.owes_minus = 0
        _factor(writer, index, at, inner, 0)


cdef inline bint _is_operand(const Item* item) noexcept nogil:
    return item.kind == NUMBER or item.kind == GROUP


cdef void _close(PaddedWriter* writer, int index, int at, Nesting nesting, int count) noexcept nogil:
    # Writes `count` closing parentheses, then goes on with item `index`.
    if not count:
        _after_factor(writer, index, at, nesting)
    elif _take(writer, at, CLOSE):
        _close(writer, index, at + 1, nesting, count - 1)
        _put_back(writer, at, CLOSE)


cdef void _after_factor(PaddedWriter* writer, int index, int at, Nesting nesting) noexcept nogil:
    cdef const Item* item = &writer.formula.items[index]
    cdef bint same_term = _is_operand(item) and item.operator >= TIMES
    cdef Nesting outer
    if same_term and not (nesting.owes_minus and writer.formula.left_to_right):
        _next_factor(writer, index, at, nesting)
    if nesting.bracket == FACTORS:
        if nesting.factors > 1:
            outer = nesting.outer[0]
            outer.owes_minus = nesting.owes_minus
            _close(writer, index, at, outer, nesting.wrappers + 1)
        return
    if same_term or nesting.owes_minus:
        return
    if _is_operand(item):
        _next_term(writer, index, at, nesting)
    if nesting.bracket == TERMS:
        if nesting.terms > 1:
            _close(writer, index, at, nesting.outer[0], nesting.wrappers + 1)
    elif item.kind == GROUP_END:
        if nesting.terms > 1 or not writer.regroups:
            _close(writer, index + 1, at, nesting.outer[0], nesting.wrappers + 1)
    elif item.kind == RESULT:
        _result(writer, index, at)


cdef void _next_factor(PaddedWriter* writer, int index, int at, Nesting nesting) noexcept nogil:
    cdef const Item* item = &writer.formula.items[index]
    cdef int symbol = TIMES + DIVIDE - item.operator if nesting.inverted else item.operator
    cdef bint inverts = symbol == DIVIDE and item.operator == TIMES
    if _take_operator(writer, at, symbol, writer.is_new[index]):
        nesting.owes_minus ^= item.negative
        writer.placement.inversions += inverts
        _factor(writer, index, at + 1, nesting, 0)
        writer.placement.inversions -= inverts
        _put_back_operator(writer, at, symbol, writer.is_new[index])


cdef void _next_term(PaddedWriter* writer, int index, int at, Nesting nesting) noexcept nogil:
    cdef int wanted = (writer.formula.items[index].operator == MINUS) ^ nesting.negated, wrong, symbol
    nesting.terms += 1
    nesting.factors = 0
    # Signs further on can put the wrong operator right.
    for wrong in range(2 if writer.grid.rules.algebraic else 1):
        symbol = PLUS + (wanted ^ wrong)
        if _take_operator(writer, at, symbol, writer.is_new[index]):
            nesting.owes_minus = wrong
            _factor(writer, index, at + 1, nesting, 0)
            _put_back_operator(writer, at, symbol, writer.is_new[index])


cdef void _result(PaddedWriter* writer, int index, int at) noexcept nogil:
    cdef int sign = MINUS if writer.formula.items[index].negative else PLUS
    cdef int steps = writer.is_new[index] + writer.is_new[index + 1]  # The result also begins the next operation.
    if not writer.equals[index] >> at & 1 or not _take(writer, at, EQUALS):
        return
    if sign == PLUS:
        _result_number(writer, index, at + 1, False)
    if writer.grid.rules.algebraic and _take_operator(writer, at + 1, sign, steps):
        _result_number(writer, index, at + 2, True)
        _put_back_operator(writer, at + 1, sign, steps)
    _put_back(writer, at, EQUALS)


cdef void _result_number(PaddedWriter* writer, int index, int at, bint has_sign) noexcept nogil:
    cdef const Item* item = &writer.formula.items[index]
    if not _write_number(writer, index, at, has_sign):
        return
    at += item.length
    if index + 1 < writer.formula.count:
        _after_factor(writer, index + 1, at, _outermost(item, 1))
    elif writer.ends >> at & 1 and _can_end(writer, at):
        writer.may_fit = True
        writer.placement.end = at
        hand_over(&writer.placement, writer.solutions, writer.solution_count, writer.grid, writer.keeper)
        if writer.keeper.query.goal == BEST:
            writer.most_tiles = tile_limit(writer.keeper, writer.solutions)


cdef inline uint64_t _in_word(const Places* places, int word) noexcept nogil:
    cdef int index
    for index in range(places.count):
        if places.word[index] == word:
            return places.bits[index]
    return 0


cdef void _measure(PaddedWriter* writer) noexcept nogil:
    # Fills `rest`, `is_new` and `sibling`.
    cdef const Formula* formula = writer.formula
    cdef const Item* item
    cdef uint8_t group_ends[SIDE]
    cdef int index, depth = 0, length = 0
    writer.is_new[formula.count] = False
    for index in range(formula.count - 1, -1, -1):
        item = &formula.items[index]
        writer.is_new[index] = item.scores if item.kind == RESULT else writer.is_new[index + 1]
        writer.sibling[index] = index + 1
        if item.kind == GROUP_END:
            group_ends[depth] = index
            depth += 1
        elif item.kind == GROUP:
            depth -= 1
            writer.sibling[index] = group_ends[depth] + 1
        length += item.length if item.kind <= RESULT else 1
        writer.rest[index] = length
        length += item.kind != GROUP_END and index > 0 and formula.items[index - 1].kind != GROUP


cdef void _write_in_word(PaddedWriter* writer, int number, uint64_t starts) noexcept nogil:
    cdef const Formula* formula = writer.formula
    cdef const Word* word = &writer.spans.words[number]
    cdef const Item* item
    cdef int index, start
    writer.placement.word = word
    for index in range(formula.count):
        item = &formula.items[index]
        if item.kind != GROUP_END:
            writer.places[index] = _in_word(item.places, number)
        if item.kind == RESULT:
            writer.equals[index] = _in_word(item.equals, number)
    cdef uint64_t ends = writer.places[formula.count - 1] << formula.items[formula.count - 1].length
    cdef uint64_t crossed
    cdef int span_end
    while starts:
        start = 63 - leading_zeros(starts)  # The last start needs the least padding.
        starts ^= bit(start)
        writer.placement.start = start
        span_end = start + lowest_bit(~word.live >> start)
        writer.ends = ends & (below(span_end) | bit(span_end))
        if writer.grid.tile_count:
            crossed = word.tiles & ~below(start)
            writer.ends &= ~(crossed ^ (crossed - 1))  # Past the first tile.
        if writer.ends:
            _factor(writer, 0, start, _outermost(formula.items, 0), 0)


cdef bint write_padded(
    PaddedWriter* writer, const Formula* formula, const Solution* solutions, int count
) noexcept nogil:
    cdef int index
    writer.formula = formula
    writer.solutions = solutions
    writer.solution_count = count
    writer.most_tiles = tile_limit(writer.keeper, solutions) if writer.keeper.query.goal == BEST else SIDE
    if writer.most_tiles < formula.slots:
        return True
    writer.regroups = writer.grid.rules.parentheses and not formula.left_to_right
    writer.may_fit = False
    writer.operators, writer.steps = writer.spans.max_operators, writer.keeper.query.max_steps
    writer.placement.inversions = 0
    writer.placement.slots = formula.slots
    memcpy(writer.stock, writer.grid.stock, sizeof(writer.stock))
    _measure(writer)
    for index in range(formula.starts.count):
        _write_in_word(writer, formula.starts.word[index], formula.starts.bits[index])
    return writer.may_fit
