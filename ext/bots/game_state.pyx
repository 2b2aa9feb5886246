"""The rules of a turn."""
from libc.string cimport memset

from calcula.ext.core.grid cimport find_lines, judge_move, square_at, step_of
from calcula.ext.core.machine cimport lowest_bit, mixed
from calcula.ext.core.tiles cimport EMPTY, EQUALS, PLUS, SIDE, SYMBOL_OF


cdef enum:
    ROUNDS_OF_PASSES = 3
    OPENING_ROUNDS = 30  # While the board is empty.


cdef int symbol_tiles_in(const int* tiles) noexcept nogil:
    cdef int symbol, count = 0
    for symbol in range(PLUS, EQUALS):
        count += tiles[symbol]
    return count


cdef int passes_left(const GameState* game) noexcept nogil:
    return game.players * (ROUNDS_OF_PASSES if game.grid.tile_count else OPENING_ROUNDS) - game.passes


cdef inline void _give_up(GameState* game, int kind) noexcept nogil:
    game.hands[game.mover][kind] -= 1
    game.shown[game.mover][kind] -= game.shown[game.mover][kind] > 0


cdef inline void _trade(GameState* game, int given, int taken) noexcept nogil:
    _give_up(game, given)
    game.hands[game.mover][taken] += 1
    game.shown[game.mover][taken] += 1


cdef void begin_turn(GameState* game, int seat) noexcept nogil:
    cdef Grid* grid = &game.grid
    cdef int* hand = game.hands[seat]
    cdef int symbol, swaps
    game.mover = seat
    for symbol in range(10):
        swaps = min(hand[symbol], grid.board_jokers[symbol])
        grid.board_jokers[symbol] -= swaps
        for _ in range(swaps):
            _trade(game, symbol, JOKER)
        grid.rack.digits[symbol] = hand[symbol]
    grid.rack.jokers = hand[JOKER]
    if game.sign_rack:
        for symbol in range(PLUS, EQUALS):
            grid.stock[symbol] = hand[symbol]


cdef bint revise(const GameState* game, Record* move) noexcept nogil:
    cdef const Grid* grid = &game.grid
    cdef uint8_t text[SIDE]
    cdef int spent[10]
    cdef int square = square_at(move.row, move.column), step = step_of(move.direction)
    cdef int length = length_of(move), offset, symbol, jokers = 0
    memset(spent, 0, sizeof(spent))
    move.laid = move.jokers = 0
    for offset in range(length):
        text[offset] = symbol = SYMBOL_OF[<unsigned char>move.text[offset]]
        if grid.symbol[square + offset * step] != EMPTY:
            continue
        move.laid |= 1 << offset
        if symbol <= 9:
            spent[symbol] += 1
            if spent[symbol] > grid.rack.digits[symbol]:
                move.jokers |= 1 << offset
                jokers += 1
    return jokers <= grid.rack.jokers and judge_move(grid, square, move.direction, text, length, &move.score)


cdef inline void _put(Grid* grid, int square, int symbol) noexcept nogil:
    cdef int index = grid.tile_count
    while index and grid.tiles[index - 1] > square:
        grid.tiles[index] = grid.tiles[index - 1]
        index -= 1
    grid.tiles[index] = square
    grid.tile_count += 1
    grid.symbol[square] = symbol


cdef inline void _mark_run(Grid* grid, int square, int direction) noexcept nogil:
    cdef int step = step_of(direction)
    if grid.symbol[square - step] >= EMPTY and grid.symbol[square + step] >= EMPTY:
        return
    while grid.symbol[square - step] < EMPTY:
        square -= step
    while grid.symbol[square] < EMPTY:
        grid.in_line[square] |= 1 << direction
        square += step


cdef void _mark_new_lines(Grid* grid, const Record* move) noexcept nogil:
    # The move is legal, so every run through one of its tiles is a line.
    cdef int first = square_at(move.row, move.column), others
    cdef unsigned laid = move.laid
    _mark_run(grid, first, move.direction)
    while laid:
        others = grid.rules.directions & ~(1 << move.direction)
        while others:
            _mark_run(grid, first + lowest_bit(laid) * step_of(move.direction), lowest_bit(others))
            others &= others - 1
        laid &= laid - 1


cdef void lay(GameState* game, const Action* action) noexcept nogil:
    cdef Grid* grid = &game.grid
    cdef const Record* move = &action.move
    cdef int* hand = game.hands[game.mover]
    cdef unsigned laid = move.laid
    cdef int offset, symbol
    for symbol in range(10):
        for _ in range(action.declined[symbol]):
            _trade(game, JOKER, symbol)
            grid.board_jokers[symbol] += 1
    if not laid:
        for offset in range(action.given_count):
            _give_up(game, action.given[offset])
        game.passes += 1
        game.over = passes_left(game) <= 0
        return
    while laid:
        offset = lowest_bit(laid)
        laid &= laid - 1
        symbol = SYMBOL_OF[<unsigned char>move.text[offset]]
        _put(grid, square_at(move.row, move.column) + offset * step_of(move.direction), symbol)
        if move.jokers >> offset & 1:
            _give_up(game, JOKER)
            grid.board_jokers[symbol] += 1
        elif symbol <= 9 or (game.sign_rack and symbol != EQUALS):
            _give_up(game, symbol)
        else:
            grid.stock[symbol] -= 1
    if grid.rules.contacts:
        find_lines(grid)  # A run that is no line may stand there, so each must be read.
    else:
        _mark_new_lines(grid, move)
    game.points[game.mover] += move.score
    game.passes = 0
    game.over = not digits_in(hand) and not digits_in(game.bag)


cdef int wanted(const GameState* game) noexcept nogil:
    return min(game.rack_size - digits_in(game.hands[game.mover]), digits_in(game.bag))


cdef inline int _below(GameState* game, int bound) noexcept nogil:
    game.random += 0x9E3779B97F4A7C15ULL
    return (mixed(game.random) >> 32) * bound >> 32


cdef void _draw(GameState* game, int seat, int first, int last, int size) noexcept nogil:
    # One of the `size` tiles of the kinds from `first` to `last`; any beyond those are jokers.
    cdef int kind = first, index = _below(game, size)
    while kind <= last and index >= game.bag[kind]:
        index -= game.bag[kind]
        kind += 1
    if kind > last:
        kind = JOKER
    game.bag[kind] -= 1
    game.hands[seat][kind] += 1


cdef void deal(GameState* game, int seat, int digits, int symbol_tiles) noexcept nogil:
    cdef int drawn, size = digits_in(game.bag)
    for drawn in range(min(digits, size)):
        _draw(game, seat, 0, 9, size - drawn)
    size = symbol_tiles_in(game.bag)
    for drawn in range(min(symbol_tiles, size)):
        _draw(game, seat, PLUS, EQUALS - 1, size - drawn)


cdef void end_turn(GameState* game, const Action* action) noexcept nogil:
    cdef int index
    deal(game, game.mover, wanted(game), game.sign_rack - symbol_tiles_in(game.hands[game.mover]))
    for index in range(action.given_count):
        game.bag[action.given[index]] += 1
    begin_turn(game, (game.mover + 1) % game.players)
