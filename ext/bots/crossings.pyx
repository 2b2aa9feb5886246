"""Slides the shapes of one operation along every lane of the board."""
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from calcula.ext.bots.crowd cimport how_many
from calcula.ext.core.grid cimport SQUARES, Grid, square_at, step_of
from calcula.ext.core.machine cimport POWERS, lowest_bit
from calcula.ext.core.tiles cimport DIRECTIONS, EQUALS, MINUS, PLUS, SIDE, TIMES


cdef enum:
    LANES = 2 * SIDE  # The last is for squares off the board.
    UNKNOWN_DIGIT = 4  # What a result's first digit counts for while it is still to be laid.


cdef struct Lane:
    # One bit for each square.
    uint32_t tiles, digits, times, adds, equals
    uint32_t barred  # Beside a tile, or in a line that runs along the lane.
    int origin  # The square of bit 0, which may be off the board.


# By direction and square: its lane, and its bit there.
cdef uint8_t LANE_OF[DIRECTIONS][SQUARES]
cdef uint8_t PLACE_OF[DIRECTIONS][SQUARES]


cdef void _map_lanes() noexcept:
    cdef int row, column, square
    memset(LANE_OF, LANES - 1, sizeof(LANE_OF))
    for row in range(SIDE):
        for column in range(SIDE):
            square = square_at(row, column)
            LANE_OF[0][square], LANE_OF[1][square] = row, column
            LANE_OF[2][square], LANE_OF[3][square] = column - row + SIDE - 1, column + row
            PLACE_OF[0][square] = column
            PLACE_OF[1][square] = PLACE_OF[2][square] = PLACE_OF[3][square] = row


_map_lanes()


cdef void _read_lanes(const Grid* grid, int direction, Lane* lanes) noexcept nogil:
    cdef const uint8_t* lane_of = LANE_OF[direction]
    cdef const uint8_t* place_of = PLACE_OF[direction]
    cdef int index, square, symbol, step = step_of(direction)
    cdef int across = 0 if grid.rules.contacts else step_of(direction ^ 1)
    cdef uint32_t place
    cdef Lane* lane
    memset(lanes, 0, LANES * sizeof(Lane))
    for index in range(grid.tile_count):
        square = grid.tiles[index]
        symbol, lane, place = grid.symbol[square], lanes + lane_of[square], 1 << place_of[square]
        lanes[lane_of[square - across]].barred |= 1 << place_of[square - across]
        lanes[lane_of[square + across]].barred |= 1 << place_of[square + across]
        lane.tiles |= place
        if grid.in_line[square] >> direction & 1:
            continue
        lane.origin = square - place_of[square] * step
        lane.digits |= place * (symbol <= 9)
        lane.times |= place * (symbol == TIMES)
        lane.adds |= place * (PLUS <= symbol <= MINUS)
        lane.equals |= place * (symbol == EQUALS)


cdef inline uint32_t _squares(int size, int direction, int lane) noexcept nogil:
    # The bits of a lane that lie on a board of this size.
    cdef int first = 0, end = size
    if direction == 2:
        first, end = max(0, SIDE - 1 - lane), min(size, size + SIDE - 1 - lane)
    elif direction == 3:
        first, end = max(0, lane - size + 1), min(size, lane + 1)
    return (1 << end) - (1 << first) if end > first else 0


cdef void _slide(
    const GameState* game, const Lane* lane, uint32_t free, int step, int shortest, Crossings* found
) noexcept nogil:
    cdef uint32_t usable = free | lane.digits | lane.times | lane.adds | lane.equals, fits = usable
    cdef uint32_t starts, window, inside, operators, signs
    cdef int length, start, spare, ways, loose, result, first, covered = 1, borrowed = how_many(lane.digits)
    cdef bint can_multiply = game.sign_rack or game.grid.stock[TIMES] > 0
    for length in range(2 * shortest + 2, min(2 * (shortest + LENGTHS) + 2, SIDE + 1)):
        result, loose = length // 2 - 1, length & 1
        if length - 2 - borrowed > game.rack_size or POWERS[result - 1] > game.grid.rules.cap:
            return
        while covered < length:
            fits &= usable >> covered
            covered += 1
        starts = fits & ~(lane.tiles << 1) & ~(lane.tiles >> length)
        starts &= (lane.equals | (free if game.grid.stock[EQUALS] > 0 else 0)) >> length - result - 1
        while starts:
            start = lowest_bit(starts)
            starts &= starts - 1
            window = (1 << length) - 1 << start
            spare = game.rack_size - (length - 2) + how_many(lane.digits & window)
            if spare < 0 or not lane.tiles & window:
                continue
            inside = (1 << length - result - 3) - 1 << start + 1  # Where the operator may go.
            signs = lane.tiles & ~lane.digits & window & ~(1 << start + length - result - 1)
            operators = lane.times | (lane.adds if loose else 0)
            if signs:
                ways = not signs & (signs - 1) and (signs & operators & inside) != 0
            else:
                ways = how_many(free & inside) if loose or can_multiply else 0
            first = game.grid.symbol[lane.origin + (start + length - result) * step]
            found.places[result - shortest][min(spare, SPARES - 1)][loose] += ways * (
                first if first <= 9 else UNKNOWN_DIGIT
            )


cdef void count_crossings(const GameState* game, int shortest, Crossings* found) noexcept nogil:
    cdef const Grid* grid = &game.grid
    cdef Lane lanes[LANES]
    cdef Lane* lane
    cdef uint32_t free
    cdef int direction, index
    memset(found, 0, sizeof(Crossings))
    for direction in range(DIRECTIONS):
        if not grid.rules.directions >> direction & 1:
            continue
        _read_lanes(grid, direction, lanes)
        for index in range(LANES - 1):
            lane = lanes + index
            if lane.digits | lane.times | lane.adds | lane.equals:
                free = _squares(grid.rules.size, direction, index) & ~lane.tiles & ~lane.barred
                _slide(game, lane, free, step_of(direction), shortest, found)
