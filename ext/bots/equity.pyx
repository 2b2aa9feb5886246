"""Describes a hand and a board in numbers."""
from libc.string cimport memset

from calcula.ext.bots.table cimport JOKER, KINDS, digits_in, wanted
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


cdef struct Line:
    int first, last, step  # Squares.
    int before, after  # Free squares.
    int operations
    bint adds
    int64_t head, result  # Its first and last numbers, without their signs.
    int result_digits


cdef struct Openings:
    Line growing, chained  # The richest of each kind; 0 results if there is none.
    int64_t all_growing, all_chained
    int64_t head, both_ends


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


cdef Line _read_line(const Grid* grid, int square, int direction) noexcept nogil:
    cdef Line line = Line(square, square, step_of(direction), 0, 0, 0, False, -1, 0, 0)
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


cdef inline int64_t _chain_worth(const Grid* grid, const Line* line) noexcept nogil:
    return min(9 * line.result, grid.rules.cap)


cdef void _find_openings(const Grid* grid, Openings* found) noexcept nogil:
    cdef Line line
    cdef int index, square, direction
    memset(found, 0, sizeof(Openings))
    for index in range(grid.tile_count * grid.rules.chains):
        square = grid.tiles[index]
        for direction in range(DIRECTIONS):
            if not grid.in_line[square] >> direction & 1 or grid.symbol[square - step_of(direction)] < EMPTY:
                continue
            line = _read_line(grid, square, direction)
            # 9x89=801 becomes 96-3+89x89=8014: a longer sum, and one more digit after the result.
            if line.operations == 1 and line.before >= 3 and line.after and 10 * line.result <= grid.rules.cap:
                found.all_growing += line.result
                if line.result > found.growing.result:
                    found.growing = line
            if not grid.stock[EQUALS]:
                continue
            if line.after >= line.result_digits + 3 and line.result_digits <= 4:
                found.all_chained += _chain_worth(grid, &line)
                if line.result > found.chained.result:
                    found.chained = line
                if line.before >= 4:
                    found.both_ends = max(found.both_ends, _chain_worth(grid, &line))
            if line.before >= 5:
                found.head = max(found.head, line.head)


cdef void _describe_openings(const Grid* grid, const int* hand, int64_t* features) noexcept nogil:
    # A player takes only one opening, so the richest of each kind is described and the rest are lumped.
    cdef Openings found
    _find_openings(grid, &found)
    cdef const Line* line = &found.growing
    cdef int spare
    if line.result:
        features[GROWTH + 6 * (not line.adds) + 2 * (min(line.before, 5) - 3) + (line.after > 1)] = line.result
        features[OTHER_GROWTH] = found.all_growing - line.result
        features[OWN_GROWTH] = line.result * (hand[JOKER] > 0)
        features[OWN_GROWTH + 1] = line.result * (hand[0] > 0)
    line = &found.chained
    if line.result:
        spare = line.after - line.result_digits - 3
        features[CHAIN + 3 * (line.result_digits - 1) + (spare > 0) + (spare > 2)] = _chain_worth(grid, line)
        features[OTHER_CHAINS] = found.all_chained - _chain_worth(grid, line)
    features[HEADS], features[HEADS + 1] = found.head, found.both_ends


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
            if before + after >= 7:
                features[<int>CROSSINGS + (symbol >= 7) + (symbol > 9)] += 1
            # Two digits in one lane lend a move more digits than its rack holds.
            gap = square + (after + 1) * step
            if symbol <= 9 and before + after >= 4 and _is_clear(grid, gap, direction):
                features[CROSSINGS + 3] += grid.symbol[gap + step] <= 9
    for index in range(CROSSINGS, CROSSINGS + 4):  # More of the same adds little.
        features[index] = min(features[index], 6)


cdef void describe_hand(const int* hand, int64_t* features) noexcept nogil:
    cdef int index
    features[KEPT_TWINS] = 0
    for index in range(10):
        features[KEPT_DIGIT + index] = hand[index]
        features[KEPT_TWINS] += max(0, hand[index] - 1)
    for index in range(4):
        features[KEPT_JOKERS + index] = hand[JOKER] > index


cdef void describe(const Judge* judge, const Table* table, int64_t* features) noexcept nogil:
    cdef const Grid* grid = &table.grid
    cdef const int* hand = table.hands[table.mover]
    cdef int digit
    memset(features, 0, FEATURE_COUNT * sizeof(int64_t))
    if table.over:
        return
    describe_hand(hand, features)
    _describe_openings(grid, hand, features)
    _describe_crossings(grid, features)
    for digit in range(10):
        features[JOKERS_OFFERED] += judge.holds[digit] * (grid.board_jokers[digit] > 0)
    if not table.sign_rack:
        features[SIGNS_LEFT], features[SIGNS_LEFT + 1] = min(grid.stock[TIMES], 1), min(grid.stock[TIMES], 3)
    features[SIGNS_LEFT + 2], features[SIGNS_LEFT + 3] = min(grid.stock[EQUALS], 1), min(grid.stock[EQUALS], 3)
    if not digits_in(table.bag):
        features[LAST_TILES], features[LAST_TILES + 1] = 1, digits_in(hand)


cdef int64_t hand_worth(const Judge* judge, const int* hand) noexcept nogil:
    cdef int64_t features[KEPT_COUNT]
    cdef int64_t worth = 0
    cdef int index
    describe_hand(hand, features)
    for index in range(KEPT_COUNT):
        worth += judge.weights[index] * features[index]
    return worth


cdef void choose_draw(const Judge* judge, Table* table) noexcept nogil:
    cdef int* hand = table.hands[table.mover]
    cdef int64_t worth, most = 0
    cdef int kind, best
    for _ in range(wanted(table)):
        best = -1
        for kind in range(KINDS):
            if not table.bag[kind] or 9 < kind < JOKER:
                continue
            hand[kind] += 1
            worth = hand_worth(judge, hand)
            hand[kind] -= 1
            if best < 0 or worth > most or kind == JOKER:  # A joker does all that any digit does.
                best, most = kind, worth
        hand[best] += 1
        table.bag[best] -= 1


cdef void _mark(const Line* line, int before, int after, uint8_t* flags) noexcept nogil:
    cdef int offset
    for offset in range(1, min(line.before, before) + 1):
        flags[line.first - offset * line.step] = 1
    for offset in range(1, min(line.after + 1, after) + 1):
        flags[line.last + offset * line.step] = 1


cdef bint mark_threats(const Grid* grid, uint8_t* flags) noexcept nogil:
    cdef Openings found
    _find_openings(grid, &found)
    _mark(&found.growing, 4, 2 if found.growing.result else 0, flags)
    _mark(&found.chained, 0, found.chained.result_digits + 4 if found.chained.result else 0, flags)
    return found.growing.result or found.chained.result
