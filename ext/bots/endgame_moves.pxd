# A catalogue of the moves that each stretch of the board offers to each rack.
#
# A move changes few stretches, and those mostly in ways that other moves did before. So the catalogue goes by what
# a stretch shows, wherever it lies, and the search of the board runs only on those that are new.
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from calcula.ext.bots.endgame_lanes cimport Stage, Stretch, first_square
from calcula.ext.bots.endgame_store cimport Buffer, Store
from calcula.ext.bots.finder cimport Finder
from calcula.ext.bots.game_state cimport GameState
from calcula.ext.core.grid cimport SQUARES, Grid, column_of, row_of, step_of
from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport PLUS, SYMBOLS, SYMBOL_OF
from calcula.ext.search.keeper cimport Record

# Counts of symbol tiles: a byte for each, in the order of "+-x:()=", with its high bit clear.
ctypedef uint64_t Supply


cdef enum:
    PLENTY = 100  # More of one symbol than any two moves lay.
    MAX_LISTED = 1 << 20  # Moves, of one stretch or one position.


cdef struct Listed:
    Record move  # In the catalogue, its column counts from the start of the stretch. See `placed`.
    Supply symbols  # Those that it lays.


cdef struct Listing:
    const Listed* moves  # Good until the catalogue is next used.
    int64_t count
    bint whole  # False if there were too many.


cdef struct Catalogue:
    Finder* finder
    Supply stock  # No player ever has more. Moves are listed for this, so that one list serves as it dwindles.
    Store pages
    Buffer moves
    Grid excerpt  # What a search is shown...
    uint8_t through[SQUARES]  # ... and where it looks. Zero between searches.


cdef inline Supply high_bits() noexcept nogil:
    return 0x8080808080808080ULL


cdef inline bint covers(Supply stock, Supply symbols) noexcept nogil:
    # A byte that is too small borrows its high bit.
    return ((stock | high_bits()) - symbols) & high_bits() == high_bits()


cdef inline int shift_of(int symbol) noexcept nogil:
    return 8 * (symbol - PLUS)


cdef inline Supply supply_of(const int* stock) noexcept nogil:
    cdef Supply supply = 0
    cdef int symbol
    for symbol in range(PLUS, SYMBOLS):
        supply |= <Supply>max(0, min(stock[symbol], <int>PLENTY)) << shift_of(symbol)
    return supply


cdef inline Supply symbols_laid(const Record* move) noexcept nogil:
    cdef Supply supply = 0
    cdef uint32_t laid = move.laid
    cdef int symbol
    while laid:
        symbol = SYMBOL_OF[<unsigned char>move.text[lowest_bit(laid)]]
        laid &= laid - 1
        if symbol >= PLUS:
            supply += <Supply>1 << shift_of(symbol)
    return supply


cdef inline Record placed(const Record* listed, Stretch stretch) noexcept nogil:
    cdef Record move = listed[0]
    cdef int square
    if stretch.length:
        square = first_square(stretch) + listed.column * step_of(stretch.direction)
        move.row, move.column, move.direction = row_of(square), column_of(square), stretch.direction
    return move


cdef void start_catalogue(Catalogue* catalogue, Finder* finder, const GameState* root) noexcept nogil
cdef void release_catalogue(Catalogue* catalogue) noexcept nogil

# The stretch's moves that keep a tile. Some may need more symbol tiles than the mover has. Void if the finder halts.
cdef Listing moves_that_keep(Catalogue* catalogue, const Stage* stage, Stretch stretch) noexcept nogil

# Looks for the best move that lays the whole rack and scores at least `least`, but settles for one that scores
# `enough`. Void if the finder halts.
cdef bint find_way_out(
    Catalogue* catalogue, Stage* stage, int64_t least, int64_t enough, Record* move
) noexcept nogil
