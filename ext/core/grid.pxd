# A position as the kernels see it, and the kernel's own check of a position or a move.
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from calcula.ext.core.tiles cimport SIDE, SYMBOLS, Rules


cdef enum:
    # A border of OFF squares ends every lane, so walking one needs no bounds check.
    STRIDE = SIDE + 1
    SQUARES = (SIDE + 2) * STRIDE + 2


cdef struct Rack:
    int digits[10]
    int jokers


cdef struct Grid:
    Rules rules
    uint8_t symbol[SQUARES]
    uint8_t in_line[SQUARES]  # One bit for each direction in which the tile stands in a line.
    uint16_t tiles[SIDE * SIDE]  # The squares that hold a tile, in reading order.
    int tile_count
    int stock[SYMBOLS]  # The symbol tiles that the mover may lay.
    Rack rack
    int board_jokers[10]  # By the digit they stand for.


cdef inline int rack_size(const Rack* rack) noexcept nogil:
    cdef int digit, size = rack.jokers
    for digit in range(10):
        size += rack.digits[digit]
    return size


cdef inline Rack with_every_swap(const Grid* grid, const Rack* held) noexcept nogil:
    # A joker can stand for the digit it was swapped for, so making every swap loses no move.
    cdef Rack rack = held[0]
    cdef int digit, swaps
    for digit in range(10):
        swaps = min(rack.digits[digit], grid.board_jokers[digit])
        rack.digits[digit] -= swaps
        rack.jokers += swaps
    return rack


cdef inline int held_digits(const Rack* rack) noexcept nogil:
    # Bit 9 - d is set if the rack has a d, so that the lowest bit is the highest digit.
    cdef int digit, held = 0
    for digit in range(10):
        held |= (rack.digits[digit] > 0) << 9 - digit
    return held


cdef inline int still_held(int held, int digit, int copies_left) noexcept nogil:
    # Updates `held_digits` once a digit is laid, without a branch that the processor could not predict.
    return held & ~((copies_left == 0) << 9 - digit)


cdef inline int square_at(int row, int column) noexcept nogil:
    return (row + 1) * STRIDE + column + 1


cdef inline int row_of(int square) noexcept nogil:
    return (square - 1) // STRIDE - 1


cdef inline int column_of(int square) noexcept nogil:
    return (square - 1) % STRIDE


cdef inline int step_of(int direction) noexcept nogil:
    if direction < 2:
        return STRIDE if direction else 1
    return STRIDE + 1 if direction == 2 else STRIDE - 1


# Fills `in_line`. True if every run and tile is in order and the lines hang together from the start.
cdef bint find_lines(Grid* grid) noexcept nogil

# The symbols that a main line in `direction` may lay on an empty square, given the runs across it.
cdef uint32_t cross_check(const Grid* grid, int square, int direction) noexcept nogil

# Judges a move by every rule but the rack's digits. `text` holds `length` symbols.
cdef bint judge_move(
    const Grid* grid, int square, int direction, const uint8_t* text, int length, int64_t* score
) noexcept nogil
