"""Checks a position at the Python boundary and packs it for the kernels."""
from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memcmp, memcpy, memset

from calcula.ext.core.grid cimport column_of, find_lines, judge_move, rack_size, row_of, square_at, step_of
from calcula.ext.core.tiles cimport (
    DIRECTIONS, EMPTY, EQUALS, MAX_RACK, OFF, PLUS, SIDE, SYMBOLS, SYMBOL_OF, letter_of,
)


cdef const char* EMPTY_ROW = b"...................."


cdef class PackedRules:
    def __cinit__(
        self, *, int size, int directions, int64_t cap, int max_operators, bint algebraic, bint parentheses,
        bint chains, bint free_start, bint left_to_right, bint contacts, bint sign_rack, tuple box,
        int joker_tiles
    ):
        if not (0 < size <= SIDE and 0 < directions < 1 << DIRECTIONS and 0 <= cap <= 10 ** 17):
            raise ValueError("size, directions or cap out of range")
        if len(box) != SYMBOLS or max_operators < 0:
            raise ValueError("box or max_operators out of range")
        self.rules.size, self.rules.directions, self.rules.cap = size, directions, cap
        self.rules.max_operators, self.rules.joker_tiles = max_operators, joker_tiles
        self.rules.algebraic, self.rules.parentheses, self.rules.chains = algebraic, parentheses, chains
        self.rules.free_start, self.rules.left_to_right, self.rules.contacts = free_start, left_to_right, contacts
        self.rules.box = box
        self.sign_rack = sign_rack


cdef int _count_tiles(str tiles, int* counts) except -1:
    # Adds to counts[symbol], and returns the number of jokers.
    cdef int jokers = 0, symbol
    cdef Py_UCS4 letter
    for letter in tiles:
        symbol = SYMBOL_OF[<unsigned char>letter] if letter < 128 else OFF
        if symbol < SYMBOLS:
            counts[symbol] += 1
        elif letter == "?":
            jokers += 1
        else:
            raise ValueError(f"{letter!r} is not a tile")
    return jokers


cdef int _read_rack(str tiles, Rack* rack) except -1:
    cdef int held[SYMBOLS]
    memset(held, 0, sizeof(held))
    rack.jokers = _count_tiles(tiles, held)
    memcpy(rack.digits, held, sizeof(rack.digits))
    if rack_size(rack) != len(tiles) or len(tiles) > MAX_RACK:
        raise ValueError("a rack holds only digits and jokers, and nine at most")
    return 0


cdef int _lay_out(Grid* grid, const unsigned char* cells, int* counts) except -1:
    # Tiles and gaps follow no pattern that a processor could predict, so no branch tells them apart.
    cdef uint8_t symbols[SIDE * SIDE]
    cdef int row, column, index, square, symbol, count = 0, size = grid.rules.size
    memset(grid.symbol, OFF, sizeof(grid.symbol))
    for row in range(size):
        memset(grid.symbol + square_at(row, 0), EMPTY, size)
    for row in range(SIDE):
        if not memcmp(cells + row * SIDE, EMPTY_ROW, SIDE):
            continue
        for column in range(SIDE):
            grid.tiles[count] = square_at(row, column)
            symbols[count] = SYMBOL_OF[cells[row * SIDE + column]]
            count += symbols[count] != EMPTY
    for index in range(count):
        square, symbol = grid.tiles[index], symbols[index]
        if symbol == OFF or grid.symbol[square] == OFF:
            raise ValueError("a square holds no tile, or lies off the board")
        grid.symbol[square] = symbol
        counts[symbol] += 1
    grid.tile_count = count
    return 0


cdef class PackedPosition:
    """`others` is every tile known to be in another rack."""

    def __cinit__(
        self, PackedRules rules not None, bytes cells not None, str rack not None, tuple joker_cells not None,
        str signs not None, str others not None
    ):
        cdef Grid* grid = &self.grid
        cdef int used[SYMBOLS]
        cdef int held[SYMBOLS]
        cdef int symbol, cell, jokers
        if len(cells) != SIDE * SIDE:
            raise ValueError("wrong size of board")
        grid.rules = rules.rules
        memset(used, 0, sizeof(used))
        memset(held, 0, sizeof(held))
        _lay_out(grid, cells, used)
        self.valid = find_lines(grid)

        _read_rack(rack, &grid.rack)
        self.rack_size, jokers = len(rack), _count_tiles(rack, held)
        if _count_tiles(signs, held):
            raise ValueError("a joker is not a sign")
        for symbol in range(PLUS, SYMBOLS):
            if rules.sign_rack and symbol != EQUALS:
                grid.stock[symbol] = held[symbol]
            else:
                grid.stock[symbol] = max(0, grid.rules.box[symbol] - used[symbol])

        self.jokers = []
        for cell in joker_cells:
            symbol = grid.symbol[square_at(cell // SIDE, cell % SIDE)] if 0 <= cell < SIDE * SIDE else OFF
            if symbol <= 9:
                self.jokers.append((cell, symbol))
                grid.board_jokers[symbol] += 1
                used[symbol] -= 1
                jokers += 1
            else:
                self.valid = False
        jokers += _count_tiles(others, held)
        self.valid &= jokers <= grid.rules.joker_tiles
        for symbol in range(SYMBOLS):
            self.valid &= used[symbol] + held[symbol] <= grid.rules.box[symbol]
        self.available.jokers = grid.rules.joker_tiles - jokers + grid.rack.jokers
        for symbol in range(10):
            self.available.digits[symbol] = grid.rules.box[symbol] - used[symbol] - held[symbol]
            self.available.digits[symbol] += grid.rack.digits[symbol]

    cdef bint read_rack(self, str tiles, Rack* rack) except -1:
        cdef int digit
        _read_rack(tiles, rack)
        for digit in range(10):
            if rack.digits[digit] > self.available.digits[digit]:
                return False
        return rack.jokers <= self.available.jokers

    cdef bint _judge(self, int cell, int direction, str text, int64_t* score) except -1:
        cdef uint8_t symbols[SIDE]
        cdef int index
        cdef Py_UCS4 letter
        if not (0 <= cell < SIDE * SIDE and 0 <= direction < DIRECTIONS and len(text) <= SIDE):
            return False
        for index, letter in enumerate(text):
            symbols[index] = SYMBOL_OF[<unsigned char>letter] if letter < 128 else OFF
            if symbols[index] >= SYMBOLS:
                return False
        return judge_move(&self.grid, square_at(cell // SIDE, cell % SIDE), direction, symbols, len(text), score)

    def score_move(self, int cell, int direction, str text not None):
        """The score of a main line, or None if it is illegal. The rack's digits are not considered."""
        cdef int64_t score = 0
        return score if self._judge(cell, direction, text, &score) else None

    def play(self, bytes cells not None, int cell, int direction, str text not None, marks, tuple swaps not None):
        """Judges a move, pays for it from the rack as board/payment.py does, and lays it on the position's `cells`.

        Gives (score, laid, laid jokers, cells, rack, joker cells), or None if the move is refused.
        """
        cdef Rack rack = self.grid.rack
        cdef char board[SIDE * SIDE]
        cdef int64_t score = 0
        cdef uint32_t laid = 0, jokers = 0
        cdef int index, symbol, swapped
        if len(cells) != SIDE * SIDE or not self._judge(cell, direction, text, &score):
            return None
        cdef uint32_t marked = marks
        cdef int square = square_at(cell // SIDE, cell % SIDE)
        memcpy(board, <const char*>cells, sizeof(board))
        joker_cells = [joker[0] for joker in self.jokers]
        for swapped in swaps:
            if swapped not in joker_cells or not rack.digits[board[swapped] - c"0"]:
                return None
            joker_cells.remove(swapped)
            rack.digits[board[swapped] - c"0"] -= 1
            rack.jokers += 1
        for index in range(len(text)):
            symbol, cell = SYMBOL_OF[<unsigned char>text[index]], row_of(square) * SIDE + column_of(square)
            square += step_of(direction)
            if board[cell] != c".":
                if marked >> index & 1 and cell not in joker_cells:
                    return None
                continue
            board[cell] = letter_of(symbol)
            laid |= 1 << index
            if symbol > 9:
                continue
            if rack.digits[symbol] and not marked >> index & 1:
                rack.digits[symbol] -= 1
            elif rack.jokers and (not marked or marked >> index & 1):
                rack.jokers -= 1
                jokers |= 1 << index
                joker_cells.append(cell)
            else:
                return None
        joker_cells.sort()
        return score, laid, jokers, board[:SIDE * SIDE], spell_rack(&rack), tuple(joker_cells)


cdef str spell_rack(const Rack* rack):
    cdef char letters[MAX_RACK]
    cdef int count = 0, digit
    for digit in range(11):
        for _ in range(rack.digits[digit] if digit < 10 else rack.jokers):
            letters[count] = c"0" + digit if digit < 10 else c"?"
            count += 1
    return PyUnicode_DecodeASCII(letters, count, NULL)
