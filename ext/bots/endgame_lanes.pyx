"""Follows where the board has room, and cuts it into stretches."""
from libc.string cimport memset

from calcula.ext.bots.game_state cimport Action, begin_turn, lay, length_of
from calcula.ext.core.grid cimport column_of, cross_check, row_of
from calcula.ext.core.line cimport is_line
from calcula.ext.core.machine cimport below, count_bits, leading_zeros, lowest_bit
from calcula.ext.core.tiles cimport ANY_SYMBOL, DIRECTIONS, EMPTY, EQUALS, OFF, OPEN, PLUS, SHORTEST_LINE


cdef inline int _past_run(const Grid* grid, int square, int step) noexcept nogil:
    square += step
    while grid.symbol[square] < EMPTY:
        square += step
    return square


cdef inline bint _completes(const Grid* grid, uint8_t* run, int length, int gap, int symbol) noexcept nogil:
    run[gap] = symbol
    return is_line(&grid.rules, run, length, NULL)


cdef uint32_t allowed_on(const Grid* grid, int square, int direction) noexcept nogil:
    if grid.rules.contacts or not is_plain(grid):
        return cross_check(grid, square, direction)
    cdef int across = across_from(grid, direction), step = step_of(across), symbol, index
    cdef int first = _past_run(grid, square, -step) + step, gap = (square - first) // step
    cdef int length = (_past_run(grid, square, step) - first) // step
    cdef bint line_before = grid.in_line[square - step] >> across & 1
    cdef uint8_t run[SIDE]
    cdef uint32_t allowed = 0
    if length < SHORTEST_LINE:
        return ANY_SYMBOL if length == 1 else 0
    if line_before and length <= gap + 2:  # Two more tiles leave a line false or unfinished.
        return 0
    if not grid.in_line[square + step] >> across & 1 or (gap > 1 and not line_before):
        return cross_check(grid, square, direction)
    for index in range(length):
        run[index] = grid.symbol[first + index * step]
    for symbol in range(PLUS, OPEN if gap else PLUS):
        allowed |= _completes(grid, run, length, gap, symbol) << symbol
    # A digit raises the first number of the line that follows. That keeps it true only if the number is multiplied
    # by 0, and then every digit does, up to the cap.
    if line_before or not _completes(grid, run, length, gap, gap == 0):
        return allowed
    cdef int highest = 9
    while not _completes(grid, run, length, gap, highest):
        highest -= 1
    return allowed | below(highest + 1) & ~<uint32_t>(gap == 0)


cdef void _draw_square(Lanes* lanes, const Grid* grid, int square, int directions) noexcept nogil:
    cdef int row = row_of(square), column = column_of(square), direction, lane
    cdef uint32_t here, allowed
    while directions:
        direction = lowest_bit(directions)
        directions &= directions - 1
        lane, here = lane_of(direction, row, column), 1 << place_of(direction, row, column)
        lanes.stamps[lane] = lanes.stamp
        lanes.walls[lane] &= ~here
        lanes.choosy[lane] &= ~here
        if grid.symbol[square] != EMPTY:
            lanes.tiles[lane] |= here
            lanes.digits[lane] += grid.symbol[square] <= 9
            continue
        allowed = allowed_on(grid, square, direction)
        if not allowed:
            lanes.walls[lane] |= here
        elif allowed != ANY_SYMBOL:
            lanes.choosy[lane] |= here


cdef void start_stage(Stage* stage, const GameState* game, int64_t* stamps) noexcept nogil:
    cdef int row, column
    stage.game = game[0]
    stage.before = NULL
    memset(&stage.lanes, 0, sizeof(Lanes))
    memset(stage.lanes.walls, 255, sizeof(stage.lanes.walls))
    stamps[0] += 1
    stage.lanes.stamp = stage.lanes.stamps[0] = stamps[0]  # On an empty board, the first lane stands for all.
    for row in range(SIDE):
        for column in range(SIDE):
            if game.grid.symbol[square_at(row, column)] != OFF:
                _draw_square(&stage.lanes, &game.grid, square_at(row, column), game.grid.rules.directions)


cdef void advance(Stage* stage, const Record* move, Stage* after) noexcept nogil:
    # With both bags empty, nothing is drawn or exchanged.
    cdef Action action
    memset(&action, 0, sizeof(action))
    if move:
        action.move = move[0]
    after.game = stage.game
    after.before, after.move = stage, move
    lay(&after.game, &action)
    begin_turn(&after.game, 1 - stage.game.mover)


cdef void _draw_run_end(Lanes* lanes, const Grid* grid, int square, int direction, int side) noexcept nogil:
    # A run decides what the other directions may lay on the square at each of its ends.
    cdef int end = _past_run(grid, square, side * step_of(direction))
    if grid.symbol[end] == EMPTY:
        _draw_square(lanes, grid, end, grid.rules.directions & ~(1 << direction))


cdef void draw_lanes(Stage* stage, int64_t* stamps) noexcept nogil:
    cdef const Grid* grid = &stage.game.grid
    cdef const Record* move = stage.move
    cdef int first, square, others
    if not stage.before:
        return
    draw_lanes(stage.before, stamps)
    stage.lanes = stage.before.lanes
    stage.before = NULL
    if not move:
        return
    stamps[0] += 1
    stage.lanes.stamp = stamps[0]
    if stage.game.grid.tile_count == count_bits(move.laid):  # The first lane no longer stands for the whole board.
        stage.lanes.stamps[0] = stamps[0]
    cdef uint32_t laid = move.laid
    first = square_at(move.row, move.column)
    _draw_run_end(&stage.lanes, grid, first, move.direction, -1)
    _draw_run_end(&stage.lanes, grid, first, move.direction, 1)
    while laid:
        square = first + lowest_bit(laid) * step_of(move.direction)
        laid &= laid - 1
        _draw_square(&stage.lanes, grid, square, grid.rules.directions)
        others = grid.rules.directions & ~(1 << move.direction)
        while others:
            _draw_run_end(&stage.lanes, grid, square, lowest_bit(others), -1)
            _draw_run_end(&stage.lanes, grid, square, lowest_bit(others), 1)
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


cdef int cut_lane(const Stage* stage, int lane, int digits, Stretch* stretches) noexcept nogil:
    cdef const Grid* grid = &stage.game.grid
    cdef bint plain = is_plain(grid)
    # Without padding, no two symbol tiles touch. So a move runs at most `reach` squares past the tiles that it
    # holds, and fills no gap between them that is longer than one more.
    cdef int reach = 2 * digits if plain else SIDE
    cdef uint32_t left = stage.lanes.tiles[lane], walls = stage.lanes.walls[lane], tiles, near
    cdef int count = 0, first, last, start, end
    cdef Stretch stretch
    if not grid.tile_count and lane == 0:
        stretches[0] = Stretch(0, 0, 0, 0)
        return 1
    if stage.lanes.digits[lane] + digits < 3:
        return 0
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
        stretch, tiles = Stretch(direction_of(lane), lane, start, end - start), near >> start
        if end - start < SHORTEST_LINE or tiles == below(end - start):
            continue
        # One digit, with no sign, gives a line neither another operation nor another result.
        if digits == 1 and plain and _is_one_line(grid, stretch, tiles):
            continue
        if _may_hold_a_move(grid, stretch, tiles, digits):
            stretches[count] = stretch
            count += 1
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
