# A catalogue of the moves that each stretch of the board offers to each rack.
#
# A move changes few stretches, and those mostly in ways that other moves did before. So the catalogue goes by what
# a stretch shows, wherever it lies, and the search of the board runs only on those that are new.
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from calcula.ext.bots.endgame_lanes cimport Stage, Stretch, first_square
from calcula.ext.bots.endgame_store cimport Buffer, Store
from calcula.ext.bots.finder cimport Finder
from calcula.ext.bots.game_state cimport GameState
from calcula.ext.core.grid cimport SQUARES, Grid, Rack, column_of, row_of, step_of
from calcula.ext.core.machine cimport lowest_bit, mixed
from calcula.ext.core.tiles cimport PLUS, SYMBOLS, SYMBOL_OF
from calcula.ext.search.keeper cimport Record
from calcula.ext.search.query cimport NO_SCORE

# Counts of symbol tiles: a byte for each, in the order of "+-x:()=", with its high bit clear.
ctypedef uint64_t Supply


cdef enum:
    PLENTY = 100  # More of one symbol than any two moves lay.
    MAX_LISTED = 1 << 20  # Moves, of one stretch or one position.
    CEILINGS = 1 << 14


cdef struct Listed:
    Record move  # In the catalogue, its column counts from the start of the stretch. See `placed`.
    Supply symbols  # Those that it lays.


cdef struct Listing:
    const Listed* moves  # Good until the catalogue is next used.
    int64_t count
    bint whole  # False if there were too many.


cdef struct Ceiling:
    # No move scores more, of those that its three words name. See `ceiling_of`.
    uint64_t where, rack
    Supply assumed
    int64_t score


cdef struct Catalogue:
    Finder* finder
    Supply stock  # No player ever has more. Moves are listed for this, so that one list serves as it dwindles.
    Store pages
    Buffer moves
    int64_t stamps
    Ceiling ceilings[CEILINGS]  # A cache: each overwrites another.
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


cdef inline int total_of(Supply supply) noexcept nogil:
    return supply * (high_bits() >> 7) >> 56


cdef inline Record placed(const Record* listed, Stretch stretch) noexcept nogil:
    cdef Record move = listed[0]
    cdef int square
    if stretch.length:
        square = first_square(stretch) + listed.column * step_of(stretch.direction)
        move.row, move.column, move.direction = row_of(square), column_of(square), stretch.direction
    return move


cdef inline Supply lowered(Supply assumed, Supply stock, Supply symbols) noexcept nogil:
    # Takes the true count of each symbol of which `symbols` has more than the stock.
    cdef Supply lacking = (~((stock | high_bits()) - symbols) & high_bits()) >> 7
    return assumed & ~(lacking * 255) | stock & lacking * 255


cdef inline Supply assumption(const Catalogue* catalogue, Supply stock) noexcept nogil:
    # The stock for which moves are looked up. A symbol that has run out rules out too many to be ignored.
    return lowered(catalogue.stock, stock, high_bits() >> 7)


cdef inline uint64_t rack_word(const Rack* rack, bint going_out) noexcept nogil:
    # Names the moves that lay this whole rack, or else those that keep a tile of it.
    cdef uint64_t word = going_out << 5 | rack.jokers
    cdef int digit
    for digit in range(10):
        word = word << 5 | rack.digits[digit]
    return word


cdef inline uint64_t where_is(const Stage* stage, int lane) noexcept nogil:
    # Names what a lane shows: stamp | 10 bits that are 0, for a tile that it might show too | lane (7 bits).
    return stage.lanes.stamps[lane] << 17 | lane


cdef inline int64_t* ceiling_of(Catalogue* catalogue, uint64_t where, uint64_t rack, Supply assumed) noexcept nogil:
    # NO_SCORE until the caller lowers it. Good until the next call. The lanes of one stamp lie side by side.
    cdef uint64_t hash = ((where >> 7) * 0x9E3779B97F4A7C15ULL + mixed(rack + mixed(assumed)) >> 40) + where % 128
    cdef Ceiling* ceiling = catalogue.ceilings + hash % CEILINGS
    if ceiling.where != where or ceiling.rack != rack or ceiling.assumed != assumed:
        ceiling[0] = Ceiling(where, rack, assumed, NO_SCORE)
    return &ceiling.score


cdef void start_catalogue(Catalogue* catalogue, Finder* finder, const GameState* root) noexcept nogil
cdef void release_catalogue(Catalogue* catalogue) noexcept nogil

# The stretch's moves that keep a tile. Some may need more symbol tiles than the mover has. Void if the finder halts.
cdef Listing moves_that_keep(Catalogue* catalogue, const Stage* stage, Stretch stretch) noexcept nogil

# Looks for the best move that lays the whole rack and scores at least `least`, but settles for one that scores
# `enough`. Void if the finder halts.
cdef bint find_way_out(
    Catalogue* catalogue, Stage* stage, int64_t least, int64_t enough, Record* move
) noexcept nogil

# No move in the drawn lane that lays the whole rack, of one tile, scores more than this. It is below `least` if it
# can be. `rack` is its word.
cdef int64_t survey_lane(
    Catalogue* catalogue, const Stage* stage, int lane, uint64_t rack, Supply assumed, int64_t least
) noexcept nogil
