# The board as the endgame's search follows it: a few masks for each lane, kept up to date from move to move.
#
# Lanes are numbered through the directions: 20 rows, 20 columns, and twice 39 diagonals. A square's *place* in
# its lane is 1 + its row, or across, 1 + its column; so bit 0 of a mask is always off the board.
from libc.stdint cimport int64_t, uint8_t, uint32_t

from calcula.ext.bots.game_state cimport GameState
from calcula.ext.core.grid cimport Grid, square_at, step_of
from calcula.ext.core.machine cimport POWERS, lowest_bit
from calcula.ext.core.tiles cimport SIDE
from calcula.ext.search.keeper cimport Record


cdef enum:
    LANES = 6 * SIDE - 2
    MAX_STRETCHES = SIDE // 2  # In one lane.


cdef struct Lanes:
    uint32_t tiles[LANES]
    uint8_t digits[LANES]  # How many of those are digits.
    uint32_t walls[LANES]  # Off the board, or empty with a run across that allows no tile.
    uint32_t choosy[LANES]  # Empty, with a run across that allows only some tiles.
    # Each drawing of the lanes has a stamp of its own, and gives it to the lanes that it changes. So what was
    # learnt of a lane holds wherever it has the same stamp.
    int64_t stamp
    int64_t stamps[LANES]


cdef struct Stage:
    # A state of the search. Most are settled without a look at their lanes, so those are drawn on demand.
    GameState game
    Stage* before  # NULL once the lanes are drawn. Until then they are those of this stage...
    const Record* move  # ... after this move, or NULL for a pass.
    Lanes lanes


cdef struct Stretch:
    # Squares of one lane that hold every move through some of its tiles. On an empty board there is one stretch,
    # of length 0, which stands for all of it.
    uint8_t direction, lane, first, length


cdef inline int first_lane(int direction) noexcept nogil:
    return direction * SIDE if direction < 3 else 4 * SIDE - 1


cdef inline int lane_of(int direction, int row, int column) noexcept nogil:
    if direction < 2:
        return SIDE + column if direction else row
    return first_lane(direction) + (column - row + SIDE - 1 if direction == 2 else column + row)


cdef inline int direction_of(int lane) noexcept nogil:
    return (lane >= SIDE) + (lane >= 2 * SIDE) + (lane >= first_lane(3))


cdef inline int lanes_in_play(const Grid* grid) noexcept nogil:
    # Those below this number.
    return LANES if grid.rules.directions >> 2 else 2 * SIDE


cdef inline bint is_plain(const Grid* grid) noexcept nogil:
    return not (grid.rules.algebraic or grid.rules.parentheses)


cdef inline int across_from(const Grid* grid, int direction) noexcept nogil:
    # Where two directions are in play.
    return lowest_bit(grid.rules.directions & ~(1 << direction))


cdef inline int place_of(int direction, int row, int column) noexcept nogil:
    return 1 + (row if direction else column)


cdef inline int first_square(Stretch stretch) noexcept nogil:
    cdef int lane = stretch.lane - first_lane(stretch.direction)
    if stretch.direction == 0:
        return square_at(lane, stretch.first - 1)
    cdef int column = lane - (SIDE - 1) if stretch.direction == 2 else lane  # In the first row.
    return square_at(0, column) + (stretch.first - 1) * step_of(stretch.direction)


cdef inline int64_t most_with(int digits) noexcept nogil:
    # What a line of so many digits can score. A result has no more digits than its sum, and a second operation
    # takes two more, which leaves each of the results a digit short.
    return POWERS[min(digits, <int>SIDE) // 2] - 1


# `stamps` counts the stamps given out.
cdef void start_stage(Stage* stage, const GameState* game, int64_t* stamps) noexcept nogil
cdef void draw_lanes(Stage* stage, int64_t* stamps) noexcept nogil

# `move` is NULL for a pass. It and `stage` must outlive `after`.
cdef void advance(Stage* stage, const Record* move, Stage* after) noexcept nogil

# Writes the stretches of a drawn lane where a move of up to `digits` rack tiles may lie, and gives their number.
cdef int cut_lane(const Stage* stage, int lane, int digits, Stretch* stretches) noexcept nogil

# As `cross_check`, but quicker beside a line.
cdef uint32_t allowed_on(const Grid* grid, int square, int direction) noexcept nogil

# Sets a mask for each lane to the squares on which another move must lay a tile to be in this one's way.
cdef void mark_zone(const Grid* grid, const Record* move, uint32_t* zone) noexcept nogil
