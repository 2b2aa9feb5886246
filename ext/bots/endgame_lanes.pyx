"""Follows where the board has room, and cuts it into stretches."""
from libc.string cimport memset

from calcula.ext.bots.game_state cimport length_of
from calcula.ext.core.grid cimport column_of, cross_check, row_of
from calcula.ext.core.machine cimport below, leading_zeros, lowest_bit
from calcula.ext.core.tiles cimport ANY_SYMBOL, DIRECTIONS, EMPTY, EQUALS, OFF, SHORTEST_LINE


cdef inline int _past_run(const Grid* grid, int square, int step) noexcept nogil:
    square += step
    while grid.symbol[square] < EMPTY:
        square += step
    return square


cdef void _draw_square(Lanes* lanes, const Grid* grid, int square, int directions) noexcept nogil:
    cdef int row = row_of(square), column = column_of(square), direction, lane
    cdef uint32_t here, allowed
    while directions:
        direction = lowest_bit(directions)
        directions &= directions - 1
        lane, here = lane_of(direction, row, column), 1 << place_of(direction, row, column)
        lanes.walls[lane] &= ~here
        lanes.choosy[lane] &= ~here
        if grid.symbol[square] != EMPTY:
            lanes.tiles[lane] |= here
            continue
        allowed = cross_check(grid, square, direction)
        if not allowed:
            lanes.walls[lane] |= here
        elif allowed != ANY_SYMBOL:
            lanes.choosy[lane] |= here


cdef void start_stage(Stage* stage, const GameState* game) noexcept nogil:
    cdef int row, column
    stage.game = game[0]
    stage.before = NULL
    memset(&stage.lanes, 0, sizeof(Lanes))
    memset(stage.lanes.walls, 255, sizeof(stage.lanes.walls))
    for row in range(SIDE):
        for column in range(SIDE):
            if game.grid.symbol[square_at(row, column)] != OFF:
                _draw_square(&stage.lanes, &game.grid, square_at(row, column), game.grid.rules.directions)


cdef void _draw_run_ends(Lanes* lanes, const Grid* grid, int square, int direction) noexcept nogil:
    # A run decides what the other directions may lay on the square at each of its ends.
    cdef int side, end
    for side in range(2):
        end = _past_run(grid, square, step_of(direction) if side else -step_of(direction))
        if grid.symbol[end] == EMPTY:
            _draw_square(lanes, grid, end, grid.rules.directions & ~(1 << direction))


cdef void _draw_lanes(Stage* stage) noexcept nogil:
    cdef const Grid* grid = &stage.game.grid
    cdef const Record* move = stage.move
    cdef int first, square, others
    if stage.before.before:
        _draw_lanes(stage.before)
    stage.lanes = stage.before.lanes
    stage.before = NULL
    if not move:
        return
    cdef uint32_t laid = move.laid
    first = square_at(move.row, move.column)
    _draw_run_ends(&stage.lanes, grid, first, move.direction)
    while laid:
        square = first + lowest_bit(laid) * step_of(move.direction)
        laid &= laid - 1
        _draw_square(&stage.lanes, grid, square, grid.rules.directions)
        others = grid.rules.directions & ~(1 << move.direction)
        while others:
            _draw_run_ends(&stage.lanes, grid, square, lowest_bit(others))
            others &= others - 1


cdef inline bint _may_hold_a_move(const Grid* grid, Stretch stretch, uint32_t tiles, int digits) noexcept nogil:
    # A line needs three digits and an "=". Bit 0 of `tiles` is the stretch's first square.
    cdef int first = first_square(stretch), step = step_of(stretch.direction), symbol
    cdef bint has_equals = grid.stock[EQUALS] > 0
    while tiles and not (digits >= 3 and has_equals):
        symbol = grid.symbol[first + lowest_bit(tiles) * step]
        tiles &= tiles - 1
        digits += symbol <= 9
        has_equals |= symbol == EQUALS
    return digits >= 3 and has_equals


cdef inline bint _is_one_line(const Grid* grid, Stretch stretch, uint32_t tiles) noexcept nogil:
    cdef int square = first_square(stretch) + lowest_bit(tiles) * step_of(stretch.direction)
    return not (tiles + (tiles & -tiles)) & tiles and grid.in_line[square] >> stretch.direction & 1


cdef int _cut_lane(const Stage* stage, int direction, int lane, int digits, Stretch* stretches) noexcept nogil:
    cdef const Grid* grid = &stage.game.grid
    cdef bint plain = not (grid.rules.algebraic or grid.rules.parentheses)
    # Without padding, no two symbol tiles touch. So a move runs at most `reach` squares past the tiles that it
    # holds, and fills no gap between them that is longer than one more.
    cdef int reach = 2 * digits if plain else SIDE
    cdef uint32_t left = stage.lanes.tiles[lane], walls = stage.lanes.walls[lane], tiles, near
    cdef int count = 0, first, last, start, end
    cdef Stretch stretch
    while left:
        first = last = lowest_bit(left)
        start, end = 64 - leading_zeros(walls & below(first)), first + lowest_bit(walls >> first)
        while True:
            near = left & below(min(end, last + reach + 3))
            if 63 - leading_zeros(near) == last:
                break
            last = 63 - leading_zeros(near)
        left ^= near
        start, end = max(start, first - reach), min(end, last + reach + 1)
        stretch, tiles = Stretch(direction, lane, start, end - start), near >> start
        if end - start < SHORTEST_LINE or tiles == below(end - start):
            continue
        # One digit, with no sign, gives a line neither another operation nor another result.
        if digits == 1 and plain and _is_one_line(grid, stretch, tiles):
            continue
        if _may_hold_a_move(grid, stretch, tiles, digits):
            stretches[count] = stretch
            count += 1
    return count


cdef int cut_stretches(Stage* stage, int digits, Stretch* stretches) noexcept nogil:
    cdef int count = 0, direction, lane
    if stage.before:
        _draw_lanes(stage)
    if not stage.game.grid.tile_count:
        stretches[0] = Stretch(0, 0, 0, 0)
        return 1
    for direction in range(DIRECTIONS):
        if stage.game.grid.rules.directions >> direction & 1:
            for lane in range(first_lane(direction), first_lane(direction + 1) if direction < 3 else <int>LANES):
                count += _cut_lane(stage, direction, lane, digits, stretches + count)
    return count


cdef void _mark(const Grid* grid, int square, uint32_t* zone) noexcept nogil:
    cdef int row = row_of(square), column = column_of(square), direction
    if grid.symbol[square] == EMPTY:
        for direction in range(DIRECTIONS):
            zone[lane_of(direction, row, column)] |= 1 << place_of(direction, row, column)


cdef void mark_zone(const Grid* grid, const Record* move, uint32_t* zone) noexcept nogil:
    # Its own squares, one more at each end, and the ends of the runs across the tiles that it lays.
    cdef int first = square_at(move.row, move.column), step = step_of(move.direction), offset, direction, square
    memset(zone, 0, LANES * sizeof(uint32_t))
    _mark(grid, first - step, zone)
    _mark(grid, first + length_of(move) * step, zone)
    for offset in range(SIDE):
        if not move.laid >> offset & 1:
            continue
        square = first + offset * step
        _mark(grid, square, zone)
        for direction in range(DIRECTIONS):
            if direction != move.direction and grid.rules.directions >> direction & 1:
                _mark(grid, _past_run(grid, square, step_of(direction)), zone)
                _mark(grid, _past_run(grid, square, -step_of(direction)), zone)
