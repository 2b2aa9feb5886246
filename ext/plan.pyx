"""Writes formulas from right to left, result first, on every span at once."""
from libc.stdint cimport uint64_t
from libc.string cimport memset

from calcula.ext.bounds cimport bound_number, digits_needed, earlier_ceiling, score_to_reach, weigh_hand
from calcula.ext.formula cimport GROUP, GROUP_END, NUMBER, RESULT, Places
from calcula.ext.machine cimport POWERS, load, lowest_bit
from calcula.ext.places cimport add, skip_closers, skip_openers
from calcula.ext.ranges cimport Range, added, invert, multiplied, negated, widened
from calcula.ext.reach cimport NO_CHAIN
from calcula.ext.route cimport enter, start_route
from calcula.ext.spans cimport MAX_LINE_OPERATORS, Word
from calcula.ext.tiles cimport (
    CLOSE, DIVIDE, EQUALS, MAX_OPERATIONS, MAX_RESULT_DIGITS, MINUS, OPEN, PLUS, TIMES,
)


cdef enum:
    # What may stand left of a factor or a digit, numbered in the order of the search (see route.pxd).
    STARTS_LINE = 0  # Two choices, by the sign of the first term.
    IS_RESULT = 2  # Four, by the signs of the term and of the result.
    STARTS_GROUP = 6  # Two.
    MULTIPLIED = 8  # Two, by the sign of the factor.
    ADDED = 10  # Two, added and subtracted.
    DIVIDED = 12  # Two.
    SLOT = 16
    BOARD_DIGIT = 17  # Ten, from 9 down.
    ENDS_GROUP = 27


cdef double ONE = 0.999  # The least size of a whole number other than 0, with room for rounding.


cdef struct State:
    # The line so far.
    int head  # The item being written.
    int slots
    int operators
    int laid  # Signs that no place in the set takes from the board.
    int pairs  # Of parentheses still to be had.
    int operations
    bint scores  # One of them is new.
    int64_t ceiling  # On the score: the highest value of each new result, plus `earlier`.
    int64_t earlier  # On what the operations further left can add.

    # The operation being written.
    int result_length  # Only while writing the last result.
    int64_t lowest, highest  # Its result.
    int jokers_at_highest
    int level  # What precedes it, as in reach.pxd.
    int numbers
    int digits
    int needed  # Digits still to come, at least.
    int owed  # Open groups that lack their second operand.
    bint may_close  # A ")" of padding fits to the right, so operators may be written inverted.

    # The sum being written: it is worth `written` plus its left part, whose last term is times `scale`.
    const State* outer  # At the ")" of this group.
    Range written
    Range scale
    int terms  # Finished.
    int factors  # Finished, in the current term.
    bint divides
    bint may_negate  # A minus of padding fits in the current term.


cdef inline const Word* _word(const Planner* p, const Places* places, int index) noexcept nogil:
    return &p.spans.words[places.word[index]]


cdef inline int64_t _spare(const Planner* p, const State* s) noexcept nogil:
    # How far the score may fall below the ceiling; negative if the bar is out of reach.
    cdef int64_t bar = load(p.bar)
    cdef int jokers = max(0, s.slots - p.hand.real_tiles)
    cdef int64_t score = score_to_reach(&p.hand, bar, jokers, s.slots + s.laid)
    if score == s.ceiling and s.jokers_at_highest > jokers:  # The result must be at its highest.
        score = score_to_reach(&p.hand, bar, s.jokers_at_highest, s.slots + s.laid)
    return s.ceiling - score if score <= p.query.max_score else -1


cdef void _digit(
    Planner* p, const State* s, const Places* places, int depth, int length, int64_t constant, int slots
) noexcept nogil:
    # Adds a digit to the left of a number that has `length` so far.
    cdef Places step, tiles
    cdef const Word* word
    cdef const uint64_t* ahead
    cdef uint64_t bits
    cdef int rack = p.max_slots - s.slots - slots, needed = max(0, s.needed - length - 1), index, digit
    cdef unsigned present = 0
    step.count = tiles.count = 0
    for index in range(places.count):
        word = _word(p, places, index)
        ahead = p.reach[places.word[index]].before_digit[s.level != NO_CHAIN].at[needed]
        if rack:
            add(&step, places.word[index], places.bits[index] >> 1 & word.slots & ahead[rack - 1])
        bits = places.bits[index] >> 1 & word.board_digits & ahead[rack]
        add(&tiles, places.word[index], bits)
        while bits:
            present |= word.allowed[lowest_bit(bits)]
            bits &= bits - 1
    if step.count and enter(&p.route, depth, SLOT, False):
        p.formula.power[s.slots + slots] = length
        _number(p, s, &step, depth + 1, length + 1, constant, slots + 1, False)
    digit = 9
    while present:
        while not present >> digit & 1:
            digit -= 1
        present ^= 1 << digit
        if enter(&p.route, depth, BOARD_DIGIT + 9 - digit, False):
            step.count = 0
            for index in range(tiles.count):
                add(&step, tiles.word[index], tiles.bits[index] & _word(p, &tiles, index).fits[digit])
            _number(p, s, &step, depth + 1, length + 1, constant + digit * POWERS[length], slots, not digit)


cdef void _number(
    Planner* p, const State* s, const Places* places, int depth, int length, int64_t constant, int slots,
    bint leading_zero
) noexcept nogil:
    # Ends the number here, then tries a longer one.
    cdef Item* item = &p.items[s.head]
    cdef State after
    cdef int64_t low, high
    if length >= s.result_length and (length == 1 or not leading_zero):
        if bound_number(&p.hand, p.formula.power + s.slots, slots, length, constant, p.rules.cap, &low, &high):
            item.length, item.constant, item.first_slot, item.slots = length, constant, s.slots, slots
            item.places = places
            after = s[0]
            after.slots += slots
            after.numbers += 1
            after.digits += length
            after.needed -= length
            if s.result_length:
                _equals(p, &after, depth, low, high)
            else:
                _factor(p, &after, depth, NUMBER, low, high, widened(low, high), ONE)
    if length != s.result_length and POWERS[length] <= p.rules.cap:
        _digit(p, s, places, depth, length, constant, slots)


cdef void _equals(Planner* p, const State* s, int depth, int64_t low, int64_t high) noexcept nogil:
    # The current item, whose digits are worth `low` to `high`, is a result. Writes its sign and "=".
    cdef Item* item = &p.items[s.head]
    cdef const Places* places = item.places
    cdef const Word* word
    cdef Places old, fresh
    cdef uint64_t bits, standing, on_board = 0
    cdef int index
    cdef State after = s[0]
    old.count = fresh.count = 0
    for index in range(places.count):
        word = _word(p, places, index)
        bits = places.bits[index]
        if item.negative:
            bits = bits >> 1 & word.fits[MINUS]
        elif p.rules.algebraic:
            bits |= bits >> 1 & word.fits[PLUS]
        bits = bits >> 1 & word.fits[EQUALS]
        on_board |= bits & word.tiles
        standing = 0 if item.slots else word.standing  # Only a further digit changes a standing result.
        add(&old, places.word[index], bits & standing)
        add(&fresh, places.word[index], bits & ~standing)
    item.kind = RESULT
    after.laid += not on_board
    after.operations += 1
    after.ceiling -= s.earlier
    after.lowest, after.highest = (-high, -max(low, 1)) if item.negative else (low, high)
    after.jokers_at_highest = 0
    if after.lowest > after.highest:
        return
    if old.count:
        item.scores = False
        _choose_chain(p, &after, &old, depth, 0)
    if fresh.count:
        item.scores = after.scores = True
        if not item.negative and high < p.rules.cap:
            after.jokers_at_highest = p.hand.jokers_for_highest[item.slots]
        after.ceiling += after.highest
        _choose_chain(p, &after, &fresh, depth, NO_CHAIN + 1)


cdef void _choose_chain(Planner* p, const State* s, const Places* places, int depth, int choice) noexcept nogil:
    # The operation is the first of its line, or follows others. Places are split by how long an earlier
    # new result could be, so that one long result on the board does not raise every ceiling.
    cdef Places part
    cdef const Reach* reach
    cdef uint64_t bits
    cdef int level, index, rack = p.max_slots - s.slots
    if s.scores and enter(&p.route, depth, choice, False):
        _operation(p, s, places, depth + 1, NO_CHAIN)
    if not p.rules.chains or s.operations == MAX_OPERATIONS:
        return
    for level in range(p.top_level, -s.scores, -1):
        part.count = 0
        for index in range(places.count):
            reach = &p.reach[places.word[index]]
            bits = places.bits[index] & reach.after_factor[0].at[2][rack] & reach.after_factor[level].at[2][rack]
            if level < p.top_level:
                bits &= ~reach.after_factor[level + 1].at[2][rack]
            add(&part, places.word[index], bits)
        if part.count and enter(&p.route, depth, choice + NO_CHAIN - level, False):
            _operation(p, s, &part, depth + 1, level)


cdef void _operation(Planner* p, const State* s, const Places* places, int depth, int level) noexcept nogil:
    # Starts the sum left of an "=".
    cdef Item* item = &p.items[s.head]
    cdef State after = s[0]
    cdef Places ahead
    cdef int64_t spare, excess = s.highest - p.query.max_score
    cdef int index
    after.earlier = 0
    if level != NO_CHAIN:
        after.earlier = earlier_ceiling(level if level < p.top_level else MAX_RESULT_DIGITS, s.operations)
    after.ceiling += after.earlier
    # A result cannot pass the highest score asked for, unless a negative one makes up for it.
    if item.scores and excess > 0 and (not p.rules.algebraic or (level == NO_CHAIN and s.operations == 1)):
        after.highest -= excess
        after.ceiling -= excess
        after.jokers_at_highest = 0
    spare = _spare(p, &after)
    if spare < 0 or after.highest < after.lowest:
        return
    if level != NO_CHAIN:  # What the bar demands of the earlier results may rule out more places.
        level = not s.scores
        while level < p.top_level and earlier_ceiling(level, s.operations) < after.earlier - spare:
            level += 1
    after.level = level
    after.head -= 1
    after.result_length = after.numbers = after.digits = 0
    after.may_close = False
    _start_sum(&after, NULL)
    after.needed = max(2, digits_needed(_target(&after, spare), after.written, after.scale))
    ahead.count = 0
    for index in range(places.count):
        add(&ahead, places.word[index], places.bits[index] & _after_factor(p, &after, places, index, after.needed))
    if ahead.count:
        item.equals = places
        _operand(p, &after, &ahead, depth)


cdef inline void _start_sum(State* s, const State* outer) noexcept nogil:
    s.outer = outer
    s.written, s.scale = Range(0, 0), Range(1, 1)
    s.terms = s.factors = 0
    s.divides = s.may_negate = False


cdef inline Range _target(const State* s, int64_t spare) noexcept nogil:
    return Range(max(s.lowest, s.highest - spare), s.highest)


cdef inline uint64_t _after_factor(
    const Planner* p, const State* s, const Places* places, int index, int needed
) noexcept nogil:
    return p.reach[places.word[index]].after_factor[s.level].at[needed][p.max_slots - s.slots]


cdef void _operand(Planner* p, State* s, const Places* places, int depth) noexcept nogil:
    # Starts a factor from its right end: the last digit of a number, or the ")" of a group.
    cdef Places padded, step
    cdef State inner
    cdef int index
    if s.pairs:
        s.may_close |= skip_closers(p.spans, places, s.pairs, &padded)
        places = &padded
    _digit(p, s, places, depth, 0, 0, 0)
    if not s.pairs:
        return
    inner = s[0]
    inner.head -= 1
    inner.pairs -= 1
    inner.owed += 1
    inner.needed = min(max(s.needed, 1 + inner.owed), MAX_RESULT_DIGITS)
    _start_sum(&inner, s)
    step.count = 0
    for index in range(places.count):
        add(
            &step, places.word[index],
            places.bits[index] >> 1 & _word(p, places, index).fits[CLOSE]
            & _after_factor(p, s, places, index, inner.needed),
        )
    if step.count and enter(&p.route, depth, ENDS_GROUP, False):
        p.items[s.head].kind = GROUP_END
        _operand(p, &inner, &step, depth + 1)


cdef void _factor(
    Planner* p, const State* s, int depth, int kind, int64_t low, int64_t high, Range value, double least
) noexcept nogil:
    # The current item is a whole factor, worth `value`, and 0 or at least `least` in size.
    cdef Item* item = &p.items[s.head]
    cdef const Places* places = item.places
    cdef Places padded, joints
    cdef int64_t spare = _spare(p, s)
    cdef int index, minus, openers = 0
    cdef bint has_minus = False
    if spare < 0:
        return
    if s.may_close:  # Without signs, each "(" of padding must enclose one more number.
        openers = s.pairs if p.rules.algebraic else min(s.pairs, s.numbers - 1) * p.regroups
    if openers or p.rules.algebraic:
        has_minus = skip_openers(p.spans, places, p.rules.algebraic, openers, &padded)
        places = &padded
    cdef bint may_negate = has_minus or s.may_negate
    cdef bint ends_term = kind == NUMBER or s.factors or not p.regroups
    cdef Range target = _target(s, spare), term = multiplied(value, s.scale)

    if ends_term and not s.outer and s.numbers > 1:
        if s.level == NO_CHAIN:
            for minus in range(1 + may_negate):
                if _meets(target, added(s.written, negated(term) if minus else term)):
                    _set(item, kind, PLUS + minus, False)
                    _start_line(p, s, places, depth, target)
        elif kind == NUMBER:
            _previous_result(p, s, depth, low, high, target, term)
    elif ends_term and s.outer and (s.terms if p.regroups else s.terms + s.factors):
        for minus in range(1 + (has_minus and not p.regroups)):
            _set(item, kind, PLUS + minus, False)
            _start_group(p, s, places, depth, added(s.written, negated(term) if minus else term))

    joints.count = 0
    for index in range(places.count):
        add(&joints, places.word[index], places.bits[index] >> 1 & _after_factor(p, s, places, index, 1))
    if not joints.count:
        return
    cdef int ways = 1 + (has_minus and p.rules.left_to_right)
    for minus in range(ways):
        _set(item, kind, TIMES, minus)
        _operator(p, s, &joints, depth, MULTIPLIED + minus, target, negated(term) if minus else term, may_negate)
    for minus in range(2 * ends_term):
        _set(item, kind, PLUS + minus, False)
        _operator(p, s, &joints, depth, ADDED + minus, target, negated(term) if minus else term, may_negate)
    if invert(value, least, &value):
        term = multiplied(value, s.scale)
        for minus in range(ways):
            _set(item, kind, DIVIDE, minus)
            _operator(p, s, &joints, depth, DIVIDED + minus, target, negated(term) if minus else term, may_negate)


cdef inline void _set(Item* item, int kind, int joint, bint negative) noexcept nogil:
    item.kind, item.operator, item.negative = kind, joint, negative


cdef inline bint _meets(Range a, Range b) noexcept nogil:
    return a.low <= b.high and b.low <= a.high


cdef void _operator(
    Planner* p, const State* s, const Places* joints, int depth, int choice, Range target, Range term,
    bint may_negate
) noexcept nogil:
    # Writes the current item's operator. `term` is the factor with all that multiplies it.
    cdef int joint = p.items[s.head].operator, other = joint ^ 1, needed, index
    cdef int from_board = s.operators - p.spans.max_operators
    cdef bint adds = joint <= MINUS, inverts = s.may_close and p.regroups
    cdef Range written = s.written, scale = term
    cdef const Word* word
    cdef uint64_t bits, on_board = 0
    cdef Places step
    cdef int owed = s.owed - (s.outer != NULL and not s.terms and (adds if p.regroups else not s.factors))
    if adds:
        written = added(written, term)
        scale = s.scale if p.rules.left_to_right else Range(1, 1)
        inverts |= may_negate or (s.outer != NULL and p.regroups and p.rules.algebraic)
    needed = max(s.needed, 1 + owed) if s.outer else digits_needed(target, written, scale)
    needed = min(needed, MAX_RESULT_DIGITS)
    if from_board >= MAX_LINE_OPERATORS:
        return
    step.count = 0
    for index in range(joints.count):
        word = _word(p, joints, index)
        bits = joints.bits[index] & (word.fits[joint] | (word.fits[other] if inverts else 0))
        bits &= _after_factor(p, s, joints, index, needed)
        if from_board >= 0:  # The operators that the mover cannot lay must stand on the board.
            bits &= word.operators_ahead[from_board]
        on_board |= bits & word.tiles
        add(&step, joints.word[index], bits)
    if not step.count or not enter(&p.route, depth, choice, False):
        return
    cdef State after = s[0]
    after.head -= 1
    after.operators += 1
    after.laid += not on_board
    after.needed, after.owed, after.written, after.scale = needed, owed, written, scale
    after.terms += adds
    after.factors = 0 if adds else s.factors + 1
    after.divides |= joint == DIVIDE
    after.may_negate = may_negate and not adds and not p.rules.left_to_right
    _operand(p, &after, &step, depth + 1)


cdef void _start_group(Planner* p, const State* s, const Places* places, int depth, Range value) noexcept nogil:
    # Writes a "(", and goes on with the group as a factor of the sum around it.
    cdef const State* outer = s.outer
    cdef Places step
    cdef int index
    step.count = 0
    for index in range(places.count):
        add(&step, places.word[index], places.bits[index] >> 1 & _word(p, places, index).fits[OPEN])
    if not step.count or not enter(&p.route, depth, STARTS_GROUP + p.items[s.head].operator - PLUS, False):
        return
    cdef State after = s[0]
    after.head -= 1
    after.outer, after.written, after.scale = outer.outer, outer.written, outer.scale
    after.terms, after.factors = outer.terms, outer.factors
    after.divides |= outer.divides
    after.may_negate = outer.may_negate or (p.regroups and p.rules.algebraic)
    p.items[after.head].places = &step
    # A fraction of k digits has a denominator under 10^k.
    _factor(p, &after, depth + 1, GROUP, 0, 0, value, 1.0 / POWERS[s.digits - outer.digits] if s.divides else ONE)


cdef inline void _bound_result(Planner* p, const State* s, Range target) noexcept nogil:
    p.solver.lowest[s.operations - 1] = <int64_t>target.low
    p.solver.highest[s.operations - 1] = <int64_t>target.high


cdef void _previous_result(
    Planner* p, const State* s, int depth, int64_t low, int64_t high, Range target, Range term
) noexcept nogil:
    # The current number is the result of the operation before, and the sum just written is its tail.
    cdef int minus, negative
    cdef Range total
    cdef State after
    for minus in range(1 + s.may_negate):
        for negative in range(1 + p.rules.algebraic):
            total = added(s.written, negated(term) if minus != negative else term)
            if _meets(target, total) and enter(&p.route, depth, IS_RESULT + 2 * minus + negative, False):
                after = s[0]
                if total.high < s.highest:  # The tail may be worth less than its result could show.
                    after.ceiling -= <int64_t>(s.highest - total.high)
                _bound_result(p, s, target)
                _set(&p.items[s.head], RESULT, PLUS + minus, negative)
                _equals(p, &after, depth + 1, low, high)


cdef void _start_line(Planner* p, const State* s, const Places* places, int depth, Range target) noexcept nogil:
    cdef Places starts
    cdef int index
    starts.count = 0
    for index in range(places.count):
        add(&starts, places.word[index], places.bits[index] & _word(p, places, index).starts)
    if not starts.count or s.slots < p.query.min_digits:
        return
    if enter(&p.route, depth, STARTS_LINE + p.items[s.head].operator - PLUS, True):
        p.route.path.length = depth + 1
        p.formula.items, p.formula.count = p.items + s.head, SIDE - s.head
        p.formula.slots, p.formula.starts = s.slots, &starts
        _bound_result(p, s, target)
        p.visit(p.context, &p.formula)


cdef void _last_result(Planner* p, int length, bint negative) noexcept nogil:
    cdef State s
    cdef Places ends
    cdef const Word* word
    cdef const Reach* reach
    cdef uint64_t bits
    cdef int index
    ends.count = 0
    for index in range(p.spans.count):
        word = &p.spans.words[index]
        reach = &p.reach[index]
        bits = reach.after_factor[NO_CHAIN].at[max(length, 2)][p.max_slots]
        bits |= reach.after_factor[0].at[max(length, 2)][p.max_slots]
        bits = (bits & word.fits[EQUALS]) << 1
        add(&ends, index, (bits | bits << p.rules.algebraic) << length & word.ends)
    memset(&s, 0, sizeof(s))
    s.head, s.pairs, s.result_length = SIDE - 1, p.spans.pairs, length
    _set(&p.items[s.head], RESULT, PLUS, negative)
    _digit(p, &s, &ends, 1, 0, 0, 0)


cdef void plan(Planner* p) noexcept nogil:
    cdef int choice, length
    cdef bint negative
    weigh_hand(&p.hand, &p.solver.grid.rack, &p.solver.rack)
    p.formula.left_to_right = p.rules.left_to_right
    p.regroups = p.rules.parentheses and not p.rules.left_to_right
    start_route(&p.route)
    p.route.done = 0
    for choice in range(MAX_RESULT_DIGITS * (1 + p.rules.algebraic)):
        negative = choice >= MAX_RESULT_DIGITS
        length = choice + 1 - MAX_RESULT_DIGITS if negative else MAX_RESULT_DIGITS - choice
        # One more digit in the result leaves about a quarter of the work.
        p.route.share = 3.0 / (1 << 2 * length) / (1 + p.rules.algebraic)
        if (length == 1 or POWERS[length - 1] <= p.rules.cap) and enter(&p.route, 0, choice, False):
            _last_result(p, length, negative)
        p.route.done += p.route.share
