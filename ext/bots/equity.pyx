"""Describes a hand and a board in numbers."""
from libc.string cimport memset

from calcula.ext.bots.game_state cimport JOKER, KINDS, digits_in, wanted
from calcula.ext.core.grid cimport step_of
from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport DIRECTIONS, EMPTY, EQUALS, MINUS, PLUS, TIMES

# A name that ends in "*" is in points, taken from a number on the board; the others are counts.
FEATURES = (
    *[f"keeps {digit}" for digit in range(10)],
    *[f"keeps {count} jokers or more" for count in range(1, 5)],
    "keeps twins",
    *[
        f"{kind} can grow, {before} squares before, {after} after*"
        for kind in ("sum", "product") for before in ("3", "4", "5+") for after in ("1", "2+")
    ],
    "others can grow*",
    "can grow, keeps a joker*",
    "can grow, keeps 0*",
    *[f"chain from {digits} digits, {room} squares to spare*" for digits in "1234" for room in ("0", "1-2", "3+")],
    "other chains*",
    "room before a line*",
    "room on both sides*",
    "digits to cross",
    "high digits to cross",
    "signs to cross",
    "bridges",
    "jokers offered, in hundredths",
    "x left, up to 1",
    "x left, up to 3",
    "= left, up to 1",
    "= left, up to 3",
    "bag is empty",
    "tiles kept when the bag is empty",
)
assert len(FEATURES) == FEATURE_COUNT


cdef enum:
    MOST_ROOM = 10  # Further squares are beyond a rack.
    ROOM_TO_GROW = 3  # Free squares before a line, for a longer sum.
    ROOM_TO_CHAIN = 3  # Free squares after a line, besides those of a result: an operator, a digit and an "=".
    ROOM_TO_CROSS = 7  # Free squares on the two sides of a tile, together.
    ROOM_TO_BRIDGE = 4
    LONGEST_CHAINED = 4  # Digits of a result that a rack can chain from.
    LOWEST_HIGH_DIGIT = 7
    MOST_CROSSINGS = 6  # More of the same adds little.


cdef struct StandingLine:
    int first, last, step  # Squares.
    int before, after  # Free squares.
    int operations
    bint adds  # It holds a "+" or a "-".
    int64_t head, result  # Its first and last numbers, without their signs.
    int result_digits


cdef struct Openings:
    StandingLine growing, chained  # The richest of each kind; 0 results if there is none.
    int64_t all_growing, all_chained  # The worth of all the lines of each kind.
    int64_t head  # The highest first number with room for an operation before it.
    int64_t both_ends  # The richest chain whose line also has room before it.


cdef inline bint _is_clear(const Grid* grid, int square, int direction) noexcept nogil:
    # Empty, and touching nothing at its sides.
    cdef int others = grid.rules.directions & ~(1 << direction), step
    if grid.symbol[square] != EMPTY:
        return False
    while others and not grid.rules.contacts:
        step = step_of(lowest_bit(others))
        others &= others - 1
        if grid.symbol[square - step] < EMPTY or grid.symbol[square + step] < EMPTY:
            return False
    return True


cdef inline int _room(const Grid* grid, int square, int direction, int step) noexcept nogil:
    # How far a line can go on from `square` without meeting a tile.
    cdef int room = 0
    while room < MOST_ROOM and _is_clear(grid, square + step, direction) and grid.symbol[square + 2 * step] >= EMPTY:
        square += step
        room += 1
    return room


cdef StandingLine _read_line(const Grid* grid, int square, int direction) noexcept nogil:
    cdef StandingLine line = StandingLine(
        first=square, last=square, step=step_of(direction), before=0, after=0, operations=0, adds=False, head=-1,
        result=0, result_digits=0,
    )
    cdef int symbol
    while grid.symbol[square] < EMPTY:
        symbol = grid.symbol[square]
        if symbol <= 9:
            line.result = min(10 * line.result + symbol, 999999999)
            line.result_digits += 1
        else:
            if line.head < 0 and line.result_digits:
                line.head = line.result
            line.result = line.result_digits = 0
            line.operations += symbol == EQUALS
            line.adds |= PLUS <= symbol <= MINUS
        line.last = square
        square += line.step
    line.before = _room(grid, line.first, direction, -line.step)
    line.after = _room(grid, line.last, direction, line.step)
    return line


cdef inline int64_t _chain_worth(const Grid* grid, const StandingLine* line) noexcept nogil:
    return min(9 * line.result, grid.rules.cap)


cdef void _find_openings(const Grid* grid, Openings* found) noexcept nogil:
    cdef StandingLine line
    cdef bint has_room
    cdef int index, square, direction
    memset(found, 0, sizeof(Openings))
    if not grid.rules.chains:
        return
    for index in range(grid.tile_count):
        square = grid.tiles[index]
        for direction in range(DIRECTIONS):
            if not grid.in_line[square] >> direction & 1 or grid.symbol[square - step_of(direction)] < EMPTY:
                continue
            line = _read_line(grid, square, direction)
            # 9x89=801 becomes 96-3+89x89=8014: a longer sum, and one more digit after the result.
            has_room = line.before >= ROOM_TO_GROW and line.after > 0
            if line.operations == 1 and has_room and 10 * line.result <= grid.rules.cap:
                found.all_growing += line.result
                if line.result > found.growing.result:
                    found.growing = line
            if not grid.stock[EQUALS]:
                continue
            if line.after >= line.result_digits + ROOM_TO_CHAIN and line.result_digits <= LONGEST_CHAINED:
                found.all_chained += _chain_worth(grid, &line)
                if line.result > found.chained.result:
                    found.chained = line
                if line.before >= 4:
                    found.both_ends = max(found.both_ends, _chain_worth(grid, &line))
            if line.before >= 5:
                found.head = max(found.head, line.head)


cdef inline int _growth_feature(const StandingLine* line) noexcept nogil:
    # Two kinds of line, by three amounts of room before, by two after.
    cdef int kind = 0 if line.adds else 1
    cdef int before = min(line.before - ROOM_TO_GROW, 2)
    cdef int after = 1 if line.after > 1 else 0
    return GROWTH + (kind * 3 + before) * 2 + after


cdef inline int _chain_feature(const StandingLine* line) noexcept nogil:
    # Four lengths of result, by three amounts of room to spare.
    cdef int spare = line.after - line.result_digits - ROOM_TO_CHAIN
    cdef int room = 0 if spare == 0 else 1 if spare <= 2 else 2
    return CHAIN + (line.result_digits - 1) * 3 + room


cdef void _describe_openings(const Grid* grid, const int* hand, int64_t* features) noexcept nogil:
    # A player takes only one opening, so the richest of each kind is described and the rest are lumped.
    cdef Openings found
    _find_openings(grid, &found)
    cdef const StandingLine* line = &found.growing
    if line.result:
        features[_growth_feature(line)] = line.result
        features[OTHER_GROWTH] = found.all_growing - line.result
        features[GROWTH_WITH_JOKER] = line.result if hand[JOKER] > 0 else 0
        features[GROWTH_WITH_ZERO] = line.result if hand[0] > 0 else 0
    line = &found.chained
    if line.result:
        features[_chain_feature(line)] = _chain_worth(grid, line)
        features[OTHER_CHAINS] = found.all_chained - _chain_worth(grid, line)
    features[ROOM_BEFORE], features[ROOM_ON_BOTH_SIDES] = found.head, found.both_ends


cdef inline int _crossing_feature(int symbol) noexcept nogil:
    if symbol > 9:
        return SYMBOLS_TO_CROSS
    return HIGH_DIGITS_TO_CROSS if symbol >= LOWEST_HIGH_DIGIT else DIGITS_TO_CROSS


cdef void _describe_crossings(const Grid* grid, int64_t* features) noexcept nogil:
    cdef int index, square, direction, step, symbol, before, after, gap
    for index in range(grid.tile_count):
        square = grid.tiles[index]
        symbol = grid.symbol[square]
        for direction in range(DIRECTIONS):
            step = step_of(direction)
            if not grid.rules.directions >> direction & 1 or grid.in_line[square] >> direction & 1:
                continue
            before, after = _room(grid, square, direction, -step), _room(grid, square, direction, step)
            if before + after >= ROOM_TO_CROSS:
                features[_crossing_feature(symbol)] += 1
            # Two digits in one lane lend a move more digits than its rack holds.
            gap = square + (after + 1) * step
            if symbol <= 9 and before + after >= ROOM_TO_BRIDGE and _is_clear(grid, gap, direction):
                features[BRIDGES] += grid.symbol[gap + step] <= 9
    for index in range(DIGITS_TO_CROSS, BRIDGES + 1):
        features[index] = min(features[index], <int>MOST_CROSSINGS)


cdef void describe_hand(const int* hand, int64_t* features) noexcept nogil:
    cdef int index
    features[KEPT_TWINS] = 0
    for index in range(10):
        features[KEPT_DIGIT + index] = hand[index]
        features[KEPT_TWINS] += max(0, hand[index] - 1)
    for index in range(4):
        features[KEPT_JOKERS + index] = hand[JOKER] > index


cdef void describe(const Evaluator* evaluator, const GameState* game, int64_t* features) noexcept nogil:
    cdef const Grid* grid = &game.grid
    cdef const int* hand = game.hands[game.mover]
    cdef int digit
    memset(features, 0, FEATURE_COUNT * sizeof(int64_t))
    if game.over:
        return
    describe_hand(hand, features)
    _describe_openings(grid, hand, features)
    _describe_crossings(grid, features)
    for digit in range(10):
        if grid.board_jokers[digit] > 0:
            features[JOKERS_OFFERED] += evaluator.holds[digit]
    if not game.sign_rack:
        features[TIMES_LEFT_TO_1], features[TIMES_LEFT_TO_3] = min(grid.stock[TIMES], 1), min(grid.stock[TIMES], 3)
    features[EQUALS_LEFT_TO_1], features[EQUALS_LEFT_TO_3] = min(grid.stock[EQUALS], 1), min(grid.stock[EQUALS], 3)
    if not digits_in(game.bag):
        features[BAG_IS_EMPTY], features[KEPT_AT_THE_END] = 1, digits_in(hand)


cdef int64_t hand_worth(const Evaluator* evaluator, const int* hand) noexcept nogil:
    cdef int64_t features[KEPT_COUNT]
    cdef int64_t worth = 0
    cdef int index
    describe_hand(hand, features)
    for index in range(KEPT_COUNT):
        worth += evaluator.weights[index] * features[index]
    return worth


cdef void choose_draw(const Evaluator* evaluator, GameState* game) noexcept nogil:
    cdef int* hand = game.hands[game.mover]
    cdef int64_t worth, most = 0
    cdef int kind, best
    for _ in range(wanted(game)):
        best = -1
        for kind in range(KINDS):
            if not game.bag[kind] or 9 < kind < JOKER:
                continue
            hand[kind] += 1
            worth = hand_worth(evaluator, hand)
            hand[kind] -= 1
            if best < 0 or worth > most or kind == JOKER:  # A joker does all that any digit does.
                best, most = kind, worth
        hand[best] += 1
        game.bag[best] -= 1


cdef void _mark(const StandingLine* line, int before, int after, uint8_t* flags) noexcept nogil:
    cdef int offset
    for offset in range(1, min(line.before, before) + 1):
        flags[line.first - offset * line.step] = 1
    for offset in range(1, min(line.after + 1, after) + 1):
        flags[line.last + offset * line.step] = 1


cdef bint mark_threats(const Grid* grid, uint8_t* flags) noexcept nogil:
    cdef Openings found
    _find_openings(grid, &found)
    if found.growing.result:
        _mark(&found.growing, before=4, after=2, flags=flags)
    if found.chained.result:
        _mark(&found.chained, before=0, after=found.chained.result_digits + 4, flags=flags)
    return found.growing.result or found.chained.result
