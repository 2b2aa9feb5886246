"""Writes formulas from right to left, result first, on every span at once.

Each function writes one piece, and calls those for whatever may stand left of it. `p` is the planner, `s` the
state of the line so far, `places` the boundaries that its left end has reached, and `depth` the length of its path.
"""
from libc.stdint cimport int32_t
from libc.string cimport memset

from calcula.ext.core.machine cimport POWERS, leading_zeros, load, lowest_bit
from calcula.ext.core.tiles cimport CLOSE, DIVIDE, EQUALS, MAX_OPERATIONS, MAX_RESULT_DIGITS, MINUS, OPEN, PLUS, TIMES
from calcula.ext.search.plan.bounds cimport (
    Extremes, bound_number, digits_lacking, digits_needed, earlier_ceiling, score_to_reach,
)
from calcula.ext.search.plan.formula cimport GROUP, GROUP_END, NUMBER, RESULT, Places
from calcula.ext.search.plan.outlook cimport Outlook, outlook_for
from calcula.ext.search.plan.padding cimport add, fitting, skip_closers, skip_openers
from calcula.ext.search.plan.ranges cimport Range, added, invert, multiplied, negated, widened
from calcula.ext.search.query cimport ANY_OPERATOR, BEST, TIE_BITS
from calcula.ext.search.route cimport enter, start_route
from calcula.ext.search.survey.reach cimport (
    AFTER_FACTOR, AFTER_SUM, NO_CHAIN, before_digit, bitmap_in, find_result, reached,
)
from calcula.ext.search.survey.spans cimport MAX_LINE_OPERATORS, MAX_WORDS, Word


cdef enum:
    # What may stand left of a factor or a digit, numbered in the order of the search (see route.pxd).
    STARTS_LINE = 0  # Two choices: the first term is added or subtracted.
    IS_RESULT = 2  # Four: the same two, each with a positive or a negative result.
    STARTS_GROUP = 6  # Two.
    MULTIPLIED = 8  # Two, by the sign of the factor.
    ADDED = 10  # Two, added and subtracted.
    DIVIDED = 12  # Two.
    SLOT = 16
    BOARD_DIGIT = 17  # Ten, from 9 down.
    ENDS_GROUP = 27


cdef uint64_t NOWHERE[MAX_WORDS]
cdef double ONE = 0.999  # The least size of a whole number other than 0, with room for rounding.


cdef enum Before:
    # What a round takes to stand left of an operation. Every line has exactly one of these three at each "=".
    ANYTHING  # Not yet chosen, or not in a round.
    NEW_RESULT
    OLD_RESULTS
    NO_RESULT


cdef struct OpenOperation:
    # The operation being written, and the line to its right.
    int count  # Operations, this one included.
    int level  # What precedes it, as in reach.pxd.
    Before before
    bint scores  # No operation further left needs to be new.
    int64_t floor, ceiling  # On what the new results score.
    bint is_shortlisted  # Its result is the one that the outlooks bound.
    int64_t lowest, highest  # Its result.
    int jokers_at_highest  # The jokers that it takes to lay `highest`, or 0 if that is not known.
    bint is_new
    int64_t cap  # On its numbers.
    int operators  # Those that it may show.


cdef struct State:
    # The sum being written is worth `written` plus its left part, whose last term is times `scale`.
    Range written
    Range scale
    const State* outer  # At the ")" of this group.
    const OpenOperation* operation
    int terms  # Finished.
    int factors  # Finished, in the current term.
    bint divides  # A ":" has been written in this sum or group.
    bint may_negate  # A minus of padding fits in the current term.

    # The operation so far.
    int numbers
    int digits
    int needed  # Digits still to come, at least.
    int owed  # Further numbers that the open groups need, to be groups at all.
    bint may_close  # A ")" of padding fits to the right, so operators may be written inverted.

    # The line so far.
    int64_t earlier  # The most that the results left of the operation can add to the score, or take from it.
    int head  # The item being written.
    int slots
    int operators
    int steps  # Operators and signs in new operations.
    int laid  # Symbol tiles that no place in the set takes from the board.
    int pairs  # Of parentheses still to be had.


cdef struct Number:
    # The digits read so far, from the right.
    int length
    int slots
    int64_t constant  # Their value, with 0 in the slots.


cdef Number NO_DIGITS = Number(length=0, slots=0, constant=0)


cdef inline const Word* _word(const Planner* p, const Places* places, int index) noexcept nogil:
    return &p.spans.words[places.word[index]]


cdef inline int _signs(bint may_be_minus) noexcept nogil:
    # How many signs to try: plus, then perhaps minus.
    return 2 if may_be_minus else 1


cdef inline Range _signed(Range value, bint minus) noexcept nogil:
    return negated(value) if minus else value


cdef inline int _least_tiles(const Planner* p, const State* s) noexcept nogil:
    return max(s.slots, p.min_slots) + s.laid


cdef inline const Outlook* _outlook(const Planner* p, const State* s) noexcept nogil:
    return outlook_for(p.outlooks, _least_tiles(p, s))


cdef inline int _pairs_of_padding(const Planner* p, const State* s) noexcept nogil:
    # If only short moves are wanted, the mover can lay no more parentheses than such a move has tiles to spare.
    if not p.outlooks or p.outlooks.by_length[True].lowest <= p.outlooks.by_length[True].highest:
        return s.pairs
    return min(s.pairs, max(0, p.outlooks.short_tiles - _least_tiles(p, s)) // 2 + p.spans.standing_parentheses)


cdef inline int64_t _spare(const Planner* p, const State* s) noexcept nogil:
    # How far the score may fall below the ceiling; negative if the bar is out of reach.
    cdef const OpenOperation* operation = s.operation
    cdef int64_t bar = load(p.bar), ceiling = operation.ceiling + s.earlier
    cdef int tiles = _least_tiles(p, s), jokers = max(0, tiles - s.laid - p.extremes.real_tiles)
    cdef int64_t score = score_to_reach(p.extremes, bar, jokers, tiles)
    if p.outlooks and _outlook(p, s).lowest > _outlook(p, s).highest:
        return -1
    if score == ceiling and operation.jokers_at_highest > jokers:  # The result is at its highest.
        score = score_to_reach(p.extremes, bar, operation.jokers_at_highest, tiles)
    return ceiling - score if score <= p.query.max_score else -1


cdef bint _keep_promising(const Planner* p, State* s, Places* places) noexcept nogil:
    # In a round: drops the ends of a factor that cannot have the right results to their left. False if none is left.
    cdef const OpenOperation* operation = s.operation
    cdef const int32_t* most
    cdef uint64_t bits, kept
    cdef int64_t best = -1, lacking = max(0, (load(p.bar) >> TIE_BITS) - operation.ceiling)
    cdef int index, at, count = places.count
    lacking = max(lacking, operation.floor - p.query.max_score)  # Negative results must then make up for it.
    places.count = 0
    for index in range(count):
        at, bits = places.word[index], places.bits[index]
        if operation.before == OLD_RESULTS:
            add(places, at, bits & p.earlier.after_standing[at])
            continue
        most = p.earlier.most[p.max_slots - s.slots][at]
        kept = 0
        while bits:
            best = max(best, most[lowest_bit(bits)])
            kept |= bits & -bits if most[lowest_bit(bits)] >= lacking else 0
            bits &= bits - 1
        add(places, at, kept)
    s.earlier = max(0, min(s.earlier, best))
    return places.count > 0


cdef inline bint _is_promising(const Planner* p, State* s, Places* places) noexcept nogil:
    return s.operation.before not in (NEW_RESULT, OLD_RESULTS) or _keep_promising(p, s, places)


cdef void _digit(Planner* p, State* s, const Places* places, int depth, const Number* number) noexcept nogil:
    # Adds a digit to the left of a number: a slot, or each digit that the board has there.
    cdef Places step, tiles
    cdef Number longer
    cdef const Word* word
    cdef const uint64_t* ahead
    cdef uint64_t bits
    cdef int length = number.length, rack = p.max_slots - s.slots - number.slots, index, at, digit
    cdef int needed = max(0, s.needed - length - 1)
    cdef unsigned present = 0
    if s.operation.count:
        ahead = reached(p.reach, before_digit(s.operation.level), needed, rack)
    else:
        ahead = bitmap_in(p.reach, p.in_last_result, needed, rack)
    cdef const uint64_t* ahead_of_slot = ahead - p.spans.count if rack else NOWHERE
    step.count = tiles.count = 0
    for index in range(places.count):
        at = places.word[index]
        word = &p.spans.words[at]
        add(&step, at, places.bits[index] >> 1 & word.slots & ahead_of_slot[at])
        bits = places.bits[index] >> 1 & word.board_digits & ahead[at]
        add(&tiles, at, bits)
        while bits:
            present |= word.allowed[lowest_bit(bits)]
            bits &= bits - 1
    if step.count and enter(&p.route, depth, SLOT, False):
        p.formula.power[s.slots + number.slots] = length
        longer = Number(length=length + 1, slots=number.slots + 1, constant=number.constant)
        _number(p, s, &step, depth + 1, &longer, False)
    while present:
        digit = 63 - leading_zeros(present)
        present ^= 1 << digit
        if enter(&p.route, depth, BOARD_DIGIT + 9 - digit, False):
            step.count = 0
            for index in range(tiles.count):
                add(&step, tiles.word[index], tiles.bits[index] & _word(p, &tiles, index).fits[digit])
            longer = Number(length=length + 1, slots=number.slots, constant=number.constant + digit * POWERS[length])
            _number(p, s, &step, depth + 1, &longer, not digit)


cdef inline void _number(
    Planner* p, State* s, const Places* places, int depth, const Number* number, bint leading_zero
) noexcept nogil:
    # Ends the number here, then tries a longer one. The last result has exactly the digits `needed`.
    cdef const Word* word
    cdef uint64_t ends = 0, goes_on = 0, digits
    cdef int index, length = number.length
    for index in range(places.count):
        word = _word(p, places, index)
        digits = word.board_digits | (word.slots if s.slots + number.slots < p.max_slots else 0)
        ends |= places.bits[index] & ~(word.board_digits << 1)
        goes_on |= places.bits[index] & digits << 1
    if not s.operation.count:
        ends, goes_on = length == s.needed, length < s.needed
    if ends and (length == 1 or not leading_zero):
        _end_number(p, s, places, depth, number)
    if goes_on and POWERS[length] <= s.operation.cap:
        _digit(p, s, places, depth, number)


cdef void _end_number(Planner* p, State* s, const Places* places, int depth, const Number* number) noexcept nogil:
    cdef Item* item = &p.items[s.head]
    cdef int length = number.length, slots = number.slots
    cdef int64_t low, high
    cdef const unsigned char* powers = p.formula.power + s.slots
    cdef const Extremes* extremes = &_outlook(p, s).extremes if p.outlooks else p.extremes
    if not bound_number(extremes, powers, slots, length, number.constant, s.operation.cap, &low, &high):
        return
    item.length, item.first_slot, item.slots = length, s.slots, slots
    item.constant, item.places = number.constant, places
    item.lowest, item.highest, item.cap = low, high, s.operation.cap
    _count_number(s, 1, length, slots)  # Changing the state and changing it back is quicker than a copy.
    if not s.operation.count:
        _equals(p, s, depth, low, high, 0)
    elif p.formula.plain:
        _plain_factor(p, s, depth, low, high)
    else:
        _factor(p, s, depth, NUMBER, low, high, widened(low, high), ONE)
    _count_number(s, -1, -length, -slots)


cdef inline void _count_number(State* s, int numbers, int digits, int slots) noexcept nogil:
    s.numbers += numbers
    s.digits += digits
    s.needed -= digits
    s.slots += slots


cdef void _equals(Planner* p, const State* s, int depth, int64_t low, int64_t high, int64_t loss) noexcept nogil:
    # The current item, whose digits are worth `low` to `high`, is a result. Writes its sign and "=".
    # The result to its right has turned out to be at least `loss` below its highest.
    cdef Item* item = &p.items[s.head]
    cdef const Places* places = item.places
    cdef const OpenOperation* right = s.operation
    cdef const Word* word
    cdef Places old, fresh
    cdef uint64_t bits, standing, on_board = 0, sign_on_board = 0
    cdef int64_t cap = item.cap, most = p.query.max_number
    cdef int index
    old.count = fresh.count = 0
    for index in range(places.count):
        word = _word(p, places, index)
        bits = places.bits[index]
        if item.negative:
            bits = bits >> 1 & word.fits[MINUS]
            sign_on_board |= bits & word.tiles
        elif p.rules.algebraic:
            bits |= bits >> 1 & word.fits[PLUS]
        bits = bits >> 1 & word.fits[EQUALS]
        on_board |= bits & word.tiles
        standing = 0 if item.slots else word.standing  # Only a further digit changes a standing result.
        add(&old, places.word[index], bits & standing)
        add(&fresh, places.word[index], bits & ~standing)
    if item.negative:
        low, high = -high, -max(low, 1)
    if low > high:
        return
    item.lowest, item.highest = low, high
    cdef int laid = (not on_board) + (item.negative if not sign_on_board else 0)
    cdef OpenOperation operation = OpenOperation(
        count=right.count + 1, level=NO_CHAIN, before=OLD_RESULTS if right.before == OLD_RESULTS else ANYTHING,
        scores=right.scores and right.before != NEW_RESULT, floor=right.floor, ceiling=right.ceiling - loss,
        is_shortlisted=False, lowest=low, highest=high, jokers_at_highest=0, is_new=False, cap=p.rules.cap,
        operators=ANY_OPERATOR,
    )
    if old.count:
        item.scores = False
        _choose_chain(p, s, &operation, &old, depth, 0, laid)
    if not fresh.count or right.before == OLD_RESULTS:
        return
    if low > most or high < -most or s.steps + item.negative >= p.query.max_steps:
        return
    if item.negative and not p.query.operators >> MINUS - PLUS & 1:
        return
    item.scores = operation.scores = operation.is_new = True
    operation.cap, operation.operators = min(p.rules.cap, most), p.query.operators
    item.cap = min(cap, most)
    item.lowest = operation.lowest = max(low, -most)
    item.highest = operation.highest = min(high, most)
    if not item.negative and high < item.cap:
        operation.jokers_at_highest = p.extremes.jokers_for_highest[item.slots]
    operation.floor += operation.lowest
    operation.ceiling += operation.highest
    _choose_chain(p, s, &operation, &fresh, depth, NO_CHAIN + 1, laid)
    item.lowest, item.highest, item.cap = low, high, cap  # The caller may go on with it as a plain number.


cdef void _choose_chain(
    Planner* p, const State* s, const OpenOperation* operation, const Places* places, int depth, int choice, int laid
) noexcept nogil:
    # The operation is the first of its line, or follows others. Places are split by how long an earlier
    # new result could be, so that one long result on the board does not raise every ceiling.
    cdef Places part
    cdef const uint64_t* within = NOWHERE
    cdef const uint64_t* above
    cdef int level, index, at, rack = p.max_slots - s.slots
    if p.earlier:
        _choose_before(p, s, operation[0], places, depth, choice, laid)
        return
    if operation.scores and enter(&p.route, depth, choice, False):
        _operation(p, s, operation[0], places, depth + 1, NO_CHAIN, laid)
    if not p.rules.chains or operation.count == MAX_OPERATIONS:
        return
    cdef int least = _least_level(p, operation.count, operation.ceiling, operation.scores)
    for level in range(p.top_level, least - 1, -1):
        above, within = within, reached(p.reach, AFTER_SUM + level, 0, rack)
        part.count = 0
        for index in range(places.count):
            at = places.word[index]
            add(&part, at, places.bits[index] & within[at] & ~above[at])
        if part.count and enter(&p.route, depth, choice + NO_CHAIN - level, False):
            _operation(p, s, operation[0], &part, depth + 1, level, laid)


cdef void _choose_before(
    Planner* p, const State* s, OpenOperation operation, const Places* places, int depth, int choice, int laid
) noexcept nogil:
    # As _choose_chain, in a round. Chains come first, since under a cap they are what raises the bar.
    cdef bint may_chain = p.rules.chains and operation.count < MAX_OPERATIONS
    if may_chain and operation.before != OLD_RESULTS and enter(&p.route, depth, choice, False):
        operation.before = NEW_RESULT
        _operation(p, s, operation, places, depth + 1, p.top_level, laid)
    if not operation.scores:
        return
    if may_chain and enter(&p.route, depth, choice + 1, False):
        operation.before = OLD_RESULTS
        _operation(p, s, operation, places, depth + 1, 0, laid)
    if enter(&p.route, depth, choice + 2, False):
        operation.before = NO_RESULT
        _operation(p, s, operation, places, depth + 1, NO_CHAIN, laid)


cdef inline int _least_level(const Planner* p, int operations, int64_t ceiling, bint scores) noexcept nogil:
    # How long some earlier new result must be, to lift `ceiling` to the bar.
    cdef int64_t lacking = (load(p.bar) >> TIE_BITS) - ceiling
    cdef int level = 0 if scores else 1  # A move needs one new result.
    while level < p.top_level and earlier_ceiling(MAX_OPERATIONS - operations, level, p.largest) < lacking:
        level += 1
    return level


cdef void _operation(
    Planner* p, const State* s, OpenOperation operation, const Places* places, int depth, int level, int laid
) noexcept nogil:
    # Starts the sum left of an "=". No earlier new result is longer than `level`, unless that is the top one.
    cdef Item* item = &p.items[s.head]
    cdef State after
    cdef Places ahead
    cdef int index, results
    after.operation, after.slots, after.laid, after.earlier = &operation, s.slots, s.laid + laid, 0
    after.steps = s.steps + (item.negative if operation.is_new else 0)

    # 1. Bound what the earlier results can do. Each takes a step.
    if level != NO_CHAIN:
        results = min(MAX_OPERATIONS - operation.count, p.query.max_steps - after.steps - operation.is_new)
        after.earlier = earlier_ceiling(results, level if level < p.top_level else MAX_RESULT_DIGITS, p.largest)
        if operation.before == NEW_RESULT and not results:
            return
    if operation.before == NEW_RESULT or operation.before == OLD_RESULTS:
        ahead.count = 0
        for index in range(places.count):
            add(&ahead, places.word[index], places.bits[index])
        if not _keep_promising(p, &after, &ahead):
            return
    item.equals = places
    if operation.before == NEW_RESULT or operation.before == OLD_RESULTS:
        places = &ahead

    # 2. A result cannot take the score past the highest asked for, unless negative ones make up for it.
    cdef int64_t room = p.query.max_score - operation.floor + (after.earlier if p.rules.algebraic else 0)
    cdef int64_t excess = operation.highest - operation.lowest - room
    if room < 0:
        return
    if excess > 0:
        operation.highest -= excess
        operation.ceiling -= excess
        operation.jokers_at_highest = 0
    if level != NO_CHAIN:
        operation.level = _least_level(
            p, operation.count, operation.ceiling, operation.scores and operation.before != NEW_RESULT
        ) if operation.before != OLD_RESULTS else 0
    after.head, after.operators, after.pairs = s.head - 1, s.operators, s.pairs
    after.numbers = after.digits = after.owed = 0
    after.may_close = False
    _start_sum(&after, NULL)
    if not _has_room(p, &after, places, &ahead):
        return

    # 3. At the leftmost new result the score is settled, and the solver can say what is left to hope for.
    if not operation.is_new or operation.before not in (OLD_RESULTS, NO_RESULT):
        _operand(p, &after, &ahead, depth)
        return
    _describe(p, &after, s.head)
    p.outlooks = p.look_ahead(p.context, &p.formula, p.extremes)
    operation.is_shortlisted = True
    _operand(p, &after, &ahead, depth)
    p.outlooks = NULL


cdef inline bint _has_room(const Planner* p, State* s, const Places* places, Places* ahead) noexcept nogil:
    # Finds the places of an "=" that have room to their left for a sum that reaches the bar.
    cdef int64_t spare = _spare(p, s)
    cdef int index, count = places.count
    if spare < 0:
        return False
    s.needed = max(2, digits_needed(_target(p, s, spare), s.written, s.scale))
    cdef const uint64_t* sums = reached(p.reach, AFTER_SUM + s.operation.level, s.needed, p.max_slots - s.slots)
    ahead.count = 0
    for index in range(count):
        add(ahead, places.word[index], places.bits[index] & sums[places.word[index]])
    return ahead.count > 0


cdef inline void _describe(Planner* p, const State* s, int head) noexcept nogil:
    # Makes the formula stand for the items from `head` on.
    p.formula.items, p.formula.count, p.formula.slots = p.items + head, SIDE - head, s.slots
    p.formula.least_tiles, p.formula.shortlisted = _least_tiles(p, s), p.outlooks != NULL


cdef inline void _start_sum(State* s, const State* outer) noexcept nogil:
    s.outer = outer
    s.written, s.scale = Range(0, 0), Range(1, 1)
    s.terms = s.factors = 0
    s.divides = s.may_negate = False


cdef inline Range _target(const Planner* p, const State* s, int64_t spare) noexcept nogil:
    cdef const OpenOperation* operation = s.operation
    cdef int64_t low = max(operation.lowest, operation.highest - spare), high = operation.highest
    if operation.is_shortlisted:
        low, high = max(low, _outlook(p, s).lowest), min(high, _outlook(p, s).highest)
    return Range(low, high)


cdef inline const uint64_t* _after_factor(const Planner* p, const State* s, int needed) noexcept nogil:
    return reached(p.reach, AFTER_FACTOR + s.operation.level, needed, p.max_slots - s.slots)


cdef inline bint _is_alone(const Planner* p, const State* s) noexcept nogil:
    # Whether a group that ends here needs another factor to its left, without which it would be padding.
    return p.regroups and not s.factors


cdef void _operand(Planner* p, State* s, const Places* places, int depth) noexcept nogil:
    # Starts a factor from its right end: the last digit of a number, or the ")" of a group.
    cdef Places padded, step
    cdef State inner
    cdef const Word* word
    cdef uint64_t bits, on_board = 0
    cdef int index
    cdef int pairs = _pairs_of_padding(p, s) if s.pairs else 0
    if pairs:
        s.may_close |= skip_closers(p.spans, places, pairs, &padded)
        places = &padded
    _digit(p, s, places, depth, &NO_DIGITS)
    if not pairs:
        return
    inner = s[0]
    inner.head -= 1
    inner.pairs -= 1
    inner.owed += 2 if _is_alone(p, s) else 1  # A second number inside, and perhaps a factor outside.
    inner.needed = min(max(s.needed, 1 + inner.owed), MAX_RESULT_DIGITS)
    _start_sum(&inner, s)
    cdef const uint64_t* ahead = _after_factor(p, s, inner.needed)
    step.count = 0
    for index in range(places.count):
        word = _word(p, places, index)
        bits = places.bits[index] >> 1 & word.fits[CLOSE] & ahead[places.word[index]]
        on_board |= bits & word.tiles
        add(&step, places.word[index], bits)
    inner.laid += not on_board
    if step.count and enter(&p.route, depth, ENDS_GROUP, False):
        p.items[s.head].kind = GROUP_END
        _operand(p, &inner, &step, depth + 1)


cdef void _plain_factor(Planner* p, const State* s, int depth, int64_t low, int64_t high) noexcept nogil:
    # Without padding an operator takes one square whichever it is, so one branch serves for all four.
    # Only the highs of `written` and `scale` are kept: the most that any operator which fits would give.
    cdef Item* item = &p.items[s.head]
    cdef const Places* places = item.places
    cdef const Word* word
    cdef Places step
    cdef uint64_t bits, on_board = 0, adds = 0, subtracts = 0, multiplies = 0, divides = 0
    cdef int64_t spare = _spare(p, s), loss
    cdef int index
    if spare < 0:
        return
    cdef double least = _target(p, s, spare).low, term = high * s.scale.high

    # 1. The sum may begin with this number, which then starts the line or is the previous result.
    if s.numbers > 1 and s.written.high + term >= least:
        if s.operation.level == NO_CHAIN:
            _set(item, NUMBER, PLUS, False)
            item.operators = ANY_OPERATOR
            _start_line(p, s, places, depth)
        elif enter(&p.route, depth, IS_RESULT, False):
            _set(item, RESULT, PLUS, False)
            loss = <int64_t>max(0.0, s.operation.highest - s.written.high - term)
            if not p.may_hold or _right_part_may_hold(p, s):
                _equals(p, s, depth + 1, low, high, loss)

    # 2. Or an operator stands to its left. Find where, and which of them fit.
    cdef int operators = _operators_left(p, s)
    if not operators:
        return
    cdef int needed = digits_lacking(least - s.written.high - term, max(term, s.scale.high))  # By any operator.
    cdef const uint64_t* ahead = _after_factor(p, s, needed)
    step.count = 0
    for index in range(places.count):
        word = _word(p, places, index)
        bits = places.bits[index] >> 1 & ahead[places.word[index]]
        bits &= _any_fitting(word, operators) & _affordable(p, s, word)
        on_board |= bits & word.tiles
        adds |= bits & word.fits[PLUS]
        subtracts |= bits & word.fits[MINUS]
        multiplies |= bits & word.fits[TIMES]
        divides |= bits & word.fits[DIVIDE]
        add(&step, places.word[index], bits)
    if not step.count or not enter(&p.route, depth, ADDED, False):
        return

    # 3. Go on with the next number.
    cdef State after = s[0]
    after.head -= 1
    after.operators += 1
    after.steps += s.operation.is_new
    after.laid += not on_board
    operators &= (adds != 0) | (subtracts != 0) << 1 | (multiplies != 0) << 2 | (divides != 0) << 3
    adds, multiplies, divides = operators & 1, operators >> TIMES - PLUS & 1, operators >> DIVIDE - PLUS
    after.written.high += term if adds else 0
    after.scale.high = max(s.scale.high if divides or p.rules.left_to_right else 1, term if multiplies else 0)
    after.needed = digits_lacking(least - after.written.high, after.scale.high)
    _set(item, NUMBER, PLUS, False)
    item.operators = operators
    if _is_promising(p, &after, &step):
        _digit(p, &after, &step, depth + 1, &NO_DIGITS)


cdef bint _right_part_may_hold(Planner* p, const State* s) noexcept nogil:
    # Whatever stands to its left only takes more of the rack, so a right part without a solution ends no line.
    cdef const Places* places = p.items[s.head].places
    cdef uint64_t equals = 0
    cdef int index
    for index in range(places.count):
        equals |= places.bits[index] >> 1 & _word(p, places, index).fits[EQUALS]
    _describe(p, s, s.head)
    return equals != 0 and p.may_hold(p.context, &p.formula)


cdef inline int _operators_left(const Planner* p, const State* s) noexcept nogil:
    # The set of operators and signs of which the operation may show one more.
    return 0 if s.operation.is_new and s.steps >= p.query.max_steps else s.operation.operators


cdef inline uint64_t _any_fitting(const Word* word, int operators) noexcept nogil:
    if operators == ANY_OPERATOR:
        return word.operators
    return (
        fitting(word, operators, PLUS) | fitting(word, operators, MINUS) | fitting(word, operators, TIMES)
        | fitting(word, operators, DIVIDE)
    )


cdef inline uint64_t _affordable(const Planner* p, const State* s, const Word* word) noexcept nogil:
    # Where one more operator may go: those that the mover cannot lay must stand on the board.
    cdef int from_board = s.operators - p.spans.max_operators
    if from_board < 0:
        return word.live
    return word.operators_ahead[from_board] if from_board < MAX_LINE_OPERATORS else 0


cdef void _factor(
    Planner* p, const State* s, int depth, int kind, int64_t low, int64_t high, Range value, double least
) noexcept nogil:
    # The current item is a whole factor, worth `value`, and 0 or at least `least` in size. If it is a number,
    # its digits are worth `low` to `high`. Tries everything that may stand to its left.
    cdef Item* item = &p.items[s.head]
    cdef const Places* places = item.places
    cdef Places padded, joints
    cdef int64_t spare = _spare(p, s)
    cdef int index, minus, openers = 0, operators = _operators_left(p, s)
    cdef bint has_minus = False
    if spare < 0:
        return

    # 1. Step over the padding that may precede it.
    if s.may_close and p.rules.algebraic:
        openers = _pairs_of_padding(p, s)
    elif s.may_close and p.regroups:  # Without signs, each "(" of padding must enclose one more number.
        openers = min(_pairs_of_padding(p, s), s.numbers - 1)
    if openers or p.rules.algebraic:
        has_minus = skip_openers(p.spans, places, operators if p.rules.algebraic else 0, openers, &padded)
        places = &padded
    cdef bint may_negate = has_minus or s.may_negate
    cdef bint may_begin_term = kind == NUMBER or not _is_alone(p, s)
    cdef Range target = _target(p, s, spare), term = multiplied(value, s.scale)

    # 2. It may be the first factor of the line, the result of the previous operation, or the first of a group.
    cdef bint may_begin_sum = may_begin_term and not s.outer and s.numbers > 1
    cdef bint group_is_needed = s.terms > 0 or (s.factors > 0 and not p.regroups)
    if may_begin_sum and s.operation.level == NO_CHAIN:
        for minus in range(_signs(may_negate)):
            if _meets(target, added(s.written, _signed(term, minus))):
                _set(item, kind, PLUS + minus, False)
                _start_line(p, s, places, depth)
    elif may_begin_sum and kind == NUMBER:
        _previous_result(p, s, depth, low, high, target, term)
    elif may_begin_term and s.outer and group_is_needed:
        for minus in range(_signs(has_minus and not p.regroups)):
            _set(item, kind, PLUS + minus, False)
            _start_group(p, s, places, depth, added(s.written, _signed(term, minus)))

    # 3. Or an operator precedes it, on a square where another factor can end just before.
    cdef const uint64_t* ahead = _after_factor(p, s, 1)
    joints.count = 0
    for index in range(places.count):
        add(&joints, places.word[index], places.bits[index] >> 1 & ahead[places.word[index]])
    if not joints.count or not operators:
        return

    # 4. Try "x", then "+" and "-", then ":". Only from left to right does a factor keep a sign of its own.
    cdef int own_signs = _signs(has_minus and p.rules.left_to_right)
    for minus in range(own_signs):
        _set(item, kind, TIMES, minus)
        _operator(p, s, &joints, depth, MULTIPLIED + minus, target, _signed(term, minus), may_negate)
    if may_begin_term:
        for minus in range(2):
            _set(item, kind, PLUS + minus, False)
            _operator(p, s, &joints, depth, ADDED + minus, target, _signed(term, minus), may_negate)
    if invert(value, least, &value):
        term = multiplied(value, s.scale)
        for minus in range(own_signs):
            _set(item, kind, DIVIDE, minus)
            _operator(p, s, &joints, depth, DIVIDED + minus, target, _signed(term, minus), may_negate)


cdef inline void _set(Item* item, int kind, int joint, bint negative) noexcept nogil:
    item.kind, item.operator, item.negative = kind, joint, negative


cdef inline bint _meets(Range a, Range b) noexcept nogil:
    return a.low <= b.high and b.low <= a.high


cdef void _operator(
    Planner* p, const State* s, const Places* joints, int depth, int choice, Range target, Range term,
    bint may_negate
) noexcept nogil:
    # Writes the current item's operator. `term` is the factor with all that multiplies it.
    cdef int joint = p.items[s.head].operator, operators = s.operation.operators, needed, index
    cdef int inverse = joint ^ 1  # Exchanges "+" with "-", and "x" with ":".
    cdef bint adds = joint <= MINUS
    cdef bint inverts = s.may_close and p.regroups  # Padding may show the inverse: a-b-c as a-(b+c).
    cdef Range written = s.written, scale = term
    cdef const Word* word
    cdef uint64_t bits, on_board = 0
    cdef Places step
    # A group gets the number it is owed at its first "+" or "-" or, from left to right, at its first operator.
    cdef bint in_group = s.outer != NULL
    cdef bint makes_group = in_group and not s.terms and (adds if p.regroups else not s.factors)
    cdef int owed = s.owed - 1 if makes_group else s.owed
    if adds:
        written = added(written, term)
        scale = s.scale if p.rules.left_to_right else Range(1, 1)
        inverts |= may_negate or (in_group and p.regroups and p.rules.algebraic)
    needed = max(s.needed, 1 + owed) if in_group else digits_needed(target, written, scale)
    needed = min(needed, MAX_RESULT_DIGITS)
    cdef const uint64_t* ahead = _after_factor(p, s, needed)
    step.count = 0
    for index in range(joints.count):
        word = _word(p, joints, index)
        bits = fitting(word, operators, joint) | (fitting(word, operators, inverse) if inverts else 0)
        bits &= joints.bits[index] & ahead[joints.word[index]] & _affordable(p, s, word)
        on_board |= bits & word.tiles
        add(&step, joints.word[index], bits)
    if not step.count or not enter(&p.route, depth, choice, False):
        return
    cdef State after = State(
        written=written, scale=scale, outer=s.outer, operation=s.operation, terms=s.terms + adds,
        factors=0 if adds else s.factors + 1, divides=s.divides or joint == DIVIDE,
        may_negate=may_negate and not adds and not p.rules.left_to_right, numbers=s.numbers, digits=s.digits,
        needed=needed, owed=owed, may_close=s.may_close, earlier=s.earlier, head=s.head - 1, slots=s.slots,
        operators=s.operators + 1, steps=s.steps + s.operation.is_new, laid=s.laid + (not on_board), pairs=s.pairs,
    )
    if _is_promising(p, &after, &step):
        _operand(p, &after, &step, depth + 1)


cdef void _start_group(Planner* p, const State* s, const Places* places, int depth, Range value) noexcept nogil:
    # Writes a "(", and goes on with the group as a factor of the sum around it.
    cdef const State* outer = s.outer
    cdef const Word* word
    cdef Places step
    cdef uint64_t bits, on_board = 0
    cdef int index
    step.count = 0
    for index in range(places.count):
        word = _word(p, places, index)
        bits = places.bits[index] >> 1 & word.fits[OPEN]
        on_board |= bits & word.tiles
        add(&step, places.word[index], bits)
    if not step.count or not enter(&p.route, depth, STARTS_GROUP + p.items[s.head].operator - PLUS, False):
        return
    cdef State after = s[0]
    after.head -= 1
    after.laid += not on_board
    after.outer, after.written, after.scale = outer.outer, outer.written, outer.scale
    after.terms, after.factors = outer.terms, outer.factors
    after.owed -= _is_alone(p, outer)
    after.divides |= outer.divides
    after.may_negate = outer.may_negate or (p.regroups and p.rules.algebraic)
    p.items[after.head].places = &step
    # A fraction of k digits has a denominator under 10^k.
    cdef double least = 1.0 / POWERS[s.digits - outer.digits] if s.divides else ONE
    _factor(p, &after, depth + 1, GROUP, 0, 0, value, least)


cdef void _previous_result(
    Planner* p, const State* s, int depth, int64_t low, int64_t high, Range target, Range term
) noexcept nogil:
    # The current number is the result of the operation before, and the sum just written is its tail.
    cdef int minus, negative
    cdef Range total
    for minus in range(_signs(s.may_negate)):
        for negative in range(_signs(p.rules.algebraic)):
            total = added(s.written, _signed(term, minus != negative))
            if _meets(target, total) and enter(&p.route, depth, IS_RESULT + 2 * minus + negative, False):
                _set(&p.items[s.head], RESULT, PLUS + minus, negative)
                _equals(p, s, depth + 1, low, high, <int64_t>max(0.0, s.operation.highest - total.high))
    p.items[s.head].lowest, p.items[s.head].highest = low, high  # The caller goes on with it as a plain number.


cdef void _start_line(Planner* p, const State* s, const Places* places, int depth) noexcept nogil:
    cdef Places starts
    cdef int index
    starts.count = 0
    for index in range(places.count):
        add(&starts, places.word[index], places.bits[index] & _word(p, places, index).starts)
    if not starts.count or s.slots < p.min_slots:
        return
    if enter(&p.route, depth, STARTS_LINE + p.items[s.head].operator - PLUS, True):
        p.route.path.length = depth + 1
        _describe(p, s, s.head)
        p.formula.starts = &starts
        p.visit(p.context, &p.formula)


cdef void _last_result(Planner* p, int length, bint negative) noexcept nogil:
    # Starts every line that ends in a result of this length and sign.
    cdef OpenOperation none
    cdef State s
    cdef Places ends
    cdef int index, level = _least_level(p, 1, 0 if negative else POWERS[length] - 1, True)
    if not find_result(p.in_last_result, p.reach, length, level, not level):
        return
    cdef const uint64_t* results = bitmap_in(p.reach, p.in_last_result, length, p.max_slots)
    ends.count = 0
    for index in range(p.spans.count):
        add(&ends, index, results[index] & p.spans.words[index].ends)
    if not ends.count:
        return
    memset(&none, 0, sizeof(none))
    none.level, none.cap = NO_CHAIN, p.rules.cap
    memset(&s, 0, sizeof(s))
    s.operation, s.head, s.pairs, s.needed = &none, SIDE - 1, p.spans.pairs, length
    _set(&p.items[s.head], RESULT, PLUS, negative)
    _digit(p, &s, &ends, 1, &NO_DIGITS)


cdef void plan(Planner* p) noexcept nogil:
    cdef int choice, length
    cdef bint negative
    p.formula.left_to_right, p.formula.round = p.rules.left_to_right, p.route.round
    p.formula.plain = not p.rules.algebraic and not p.rules.parentheses
    p.regroups = p.rules.parentheses and not p.rules.left_to_right
    start_route(&p.route)
    p.outlooks = NULL
    for choice in range(MAX_RESULT_DIGITS * _signs(p.rules.algebraic)):
        negative = choice >= MAX_RESULT_DIGITS
        length = choice % MAX_RESULT_DIGITS + 1
        if p.query.goal == BEST and not negative:
            length = MAX_RESULT_DIGITS - choice
        # One more digit in the result leaves about a quarter of the work.
        p.route.share = p.route.weight * 3 / (1 << 2 * length) / _signs(p.rules.algebraic)
        if (length == 1 or POWERS[length - 1] <= p.rules.cap) and enter(&p.route, 0, choice, False):
            _last_result(p, length, negative)
        p.route.done += p.route.share
