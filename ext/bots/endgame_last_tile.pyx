"""Bounds the last tile's score, lane by lane.

The last tile's move was either legal before, or it holds one of the new tiles, or it completes a line across
through one of them. With two directions in play, a lane across the move gains a single tile and nothing else, so
what it offers depends only on that tile, which thousands of moves share.
"""
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from calcula.ext.bots.endgame_lanes cimport (
    Lanes, across_from, allowed_on, draw_lanes, is_plain, lane_of, lanes_in_play, most_with, place_of,
)
from calcula.ext.bots.endgame_moves cimport assumption, ceiling_of, rack_word, survey_lane, where_is
from calcula.ext.bots.game_state cimport length_of
from calcula.ext.core.grid cimport Grid, Rack, column_of, row_of, square_at, step_of
from calcula.ext.core.machine cimport below, leading_zeros, lowest_bit
from calcula.ext.core.tiles cimport EMPTY, SIDE, SYMBOL_OF
from calcula.ext.search.query cimport NO_SCORE


cdef enum:
    WHOLE_BOARD = 127  # In place of a lane.
    BRIDGE = 3  # The longest gap that one digit can fill, with a symbol tile on either side.


cdef struct Probe:
    Catalogue* catalogue
    Stage* stage  # With the last tile for its rack.
    const Record* move
    int across  # The other direction.
    uint64_t rack
    Supply assumed
    int64_t least


cdef inline bint _has_digits_enough(const Probe* probe, int lane, int new) noexcept nogil:
    return most_with(probe.stage.lanes.digits[lane] + new + 1) >= probe.least


cdef inline int64_t _survey(const Probe* probe, int lane) noexcept nogil:
    return survey_lane(probe.catalogue, probe.stage, lane, probe.rack, probe.assumed, probe.least)


cdef bint _had_room(const Probe* probe) noexcept nogil:
    # Whether the last tile might score enough on the board as it is.
    cdef uint64_t board = probe.stage.lanes.stamp << 17 | WHOLE_BOARD
    cdef int64_t most = -NO_SCORE
    cdef int64_t* ceiling = ceiling_of(probe.catalogue, board, probe.rack, probe.assumed)
    cdef int lane
    if ceiling[0] < probe.least:
        return False
    for lane in range(lanes_in_play(&probe.stage.game.grid)):
        if not _has_digits_enough(probe, lane, 0):
            most = max(most, most_with(probe.stage.lanes.digits[lane] + 1))
            continue
        ceiling = ceiling_of(probe.catalogue, where_is(probe.stage, lane), probe.rack, probe.assumed)
        if ceiling[0] >= probe.least:
            ceiling[0] = _survey(probe, lane)
        if ceiling[0] >= probe.least:
            return True
        most = max(most, ceiling[0])
    ceiling_of(probe.catalogue, board, probe.rack, probe.assumed)[0] = most
    return False


cdef inline bint _may_pass_over(const Probe* probe, int square, int direction) noexcept nogil:
    # Whether a move in this direction, which holds no new tile, might lay a tile on the square and score enough.
    cdef const Grid* grid = &probe.stage.game.grid
    return (
        grid.symbol[square] == EMPTY
        and _has_digits_enough(probe, lane_of(direction, row_of(square), column_of(square)), 0)
    )


cdef bint _opens_beside(const Probe* probe, int square, int symbol, int side) noexcept nogil:
    # Whether one more tile would join this new one to a line in the lane across.
    cdef Grid* grid = &probe.stage.game.grid
    cdef int gap = square + side * step_of(probe.across)
    if not _may_pass_over(probe, gap, probe.move.direction):
        return False
    grid.symbol[square] = symbol
    cdef bint opens = allowed_on(grid, gap, probe.move.direction) != 0
    grid.symbol[square] = EMPTY
    return opens


cdef bint _opens_across(const Probe* probe, int square, int symbol, int lane, int place) noexcept nogil:
    # For a new tile with no other beside it in the lane across.
    cdef Lanes* lanes = &probe.stage.lanes
    cdef uint32_t tiles = lanes.tiles[lane], walls = lanes.walls[lane], choosy = lanes.choosy[lane]
    if tiles << 2 >> place & 1 and _opens_beside(probe, square, symbol, -1):
        return True
    if tiles >> place + 2 & 1 and _opens_beside(probe, square, symbol, 1):
        return True
    if not _has_digits_enough(probe, lane, symbol <= 9):
        return False
    cdef uint64_t where = where_is(probe.stage, lane) | (place << 5 | symbol) << 7
    cdef int64_t* ceiling = ceiling_of(probe.catalogue, where, probe.rack, probe.assumed)
    if ceiling[0] < probe.least:
        return False
    probe.stage.game.grid.symbol[square] = symbol
    lanes.tiles[lane] |= 1 << place
    lanes.walls[lane] &= ~(1 << place)
    lanes.choosy[lane] &= ~(1 << place)
    lanes.digits[lane] += symbol <= 9
    ceiling[0] = _survey(probe, lane)
    probe.stage.game.grid.symbol[square] = EMPTY
    lanes.tiles[lane], lanes.walls[lane], lanes.choosy[lane] = tiles, walls, choosy
    lanes.digits[lane] -= symbol <= 9
    return ceiling[0] >= probe.least


cdef inline bint _multiplies_by_zero(const Record* move) noexcept nogil:
    cdef int offset = 1
    while move.text[offset] != c"=" and not (move.text[offset] == c"x" and move.text[offset + 1] == c"0"):
        offset += 1
    return move.text[offset] != c"="


cdef bint _opens_along(const Probe* probe, int lane, int start, int digits) noexcept nogil:
    # `start` is the move's place in its own lane, and `digits` how many it lays.
    cdef Lanes* lanes = &probe.stage.lanes
    cdef Grid* grid = &probe.stage.game.grid
    cdef const Record* move = probe.move
    cdef int first = square_at(move.row, move.column), step = step_of(move.direction), length = length_of(move)
    cdef int end = start + length, before = first - step, after = first + length * step, offset, square
    cdef uint32_t tiles = lanes.tiles[lane], walls = lanes.walls[lane]
    # One digit gives a line nothing new, unless it joins it to another tile.
    cdef int low = max(64 - leading_zeros(walls & below(start)), start - BRIDGE - 1)
    cdef int high = min(end + lowest_bit(walls >> end), end + BRIDGE + 1)
    cdef bint may_join = (
        tiles & (below(start) & ~below(low) | below(high) & ~below(end)) != 0
        and _has_digits_enough(probe, lane, digits)
    )
    # One more tile leaves it a line only between it and another tile, or as a digit before a product with 0.
    # A square that had no tile beside it could take any before.
    cdef bint check_before = (
        (tiles << 2 >> start & 1 or (not move.laid & 1 and _multiplies_by_zero(move)))
        and _may_pass_over(probe, before, probe.across)
    )
    cdef bint check_after = tiles >> end + 1 & 1 and _may_pass_over(probe, after, probe.across)
    cdef uint8_t symbols[SIDE]
    cdef uint8_t in_line[SIDE]
    if not (may_join or check_before or check_after):
        return False
    for offset in range(length):
        square = first + offset * step
        symbols[offset], in_line[offset] = grid.symbol[square], grid.in_line[square]
        grid.symbol[square] = SYMBOL_OF[<unsigned char>move.text[offset]]
        grid.in_line[square] |= 1 << move.direction
    lanes.tiles[lane] |= move.laid << start
    lanes.digits[lane] += digits
    cdef bint opens = (
        (check_before and allowed_on(grid, before, probe.across) != 0)
        or (check_after and allowed_on(grid, after, probe.across) != 0)
        or (may_join and _survey(probe, lane) >= probe.least)
    )
    lanes.tiles[lane] = tiles
    lanes.digits[lane] -= digits
    for offset in range(length):
        grid.symbol[first + offset * step], grid.in_line[first + offset * step] = symbols[offset], in_line[offset]
    return opens


cdef bint _opens(const Probe* probe) noexcept nogil:
    cdef const Record* move = probe.move
    cdef int lane = lane_of(move.direction, move.row, move.column), step = step_of(move.direction)
    cdef int start = place_of(move.direction, move.row, move.column), first = square_at(move.row, move.column)
    cdef int down = move.direction != 0, right = step - down * step_of(1), digits = 0, offset, symbol, row, column
    cdef uint32_t laid = move.laid
    if probe.stage.lanes.choosy[lane] & laid << start:  # It makes a line across too.
        return True
    while laid:
        offset = lowest_bit(laid)
        laid &= laid - 1
        symbol = SYMBOL_OF[<unsigned char>move.text[offset]]
        digits += symbol <= 9
        row, column = move.row + offset * down, move.column + offset * right
        if _opens_across(
            probe, first + offset * step, symbol, lane_of(probe.across, row, column),
            place_of(probe.across, row, column),
        ):
            return True
    return _opens_along(probe, lane, start, digits)


cdef inline void _pay(Rack* rack, const Record* move) noexcept nogil:
    cdef uint32_t laid = move.laid & ~move.jokers, jokers = move.jokers
    cdef int symbol
    while jokers:
        jokers &= jokers - 1
        rack.jokers -= 1
    while laid:
        symbol = SYMBOL_OF[<unsigned char>move.text[lowest_bit(laid)]]
        laid &= laid - 1
        if symbol <= 9:
            rack.digits[symbol] -= 1


cdef bint last_tile_falls_short(
    Catalogue* catalogue, Stage* stage, const Record* move, Supply stock, int64_t least
) noexcept nogil:
    # The last tile buys no joker: the mover has made every swap, and lays a real digit before a joker.
    cdef Grid* grid = &stage.game.grid
    cdef Rack rack = grid.rack
    if not grid.tile_count or grid.rules.contacts or not is_plain(grid):
        return False
    if stage.before:
        draw_lanes(stage, &catalogue.stamps)
    _pay(&grid.rack, move)
    cdef Probe probe = Probe(
        catalogue, stage, move, across_from(grid, move.direction), rack_word(&grid.rack, True),
        assumption(catalogue, stock), least,
    )
    cdef bint falls_short = not _had_room(&probe) and not _opens(&probe)
    grid.rack = rack
    return falls_short
