# Moves with which the opponent could go out, if the mover left the board as it is.
#
# A move that is not in a threat's way, and leaves it its symbol tiles, is worth at most its score less the threat's.
# That settles most moves without playing them. The jokers that a move lays can only help the opponent to pay.
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memcmp, memmove

from calcula.ext.bots.endgame_lanes cimport LANES, mark_zone
from calcula.ext.bots.endgame_moves cimport PLENTY, Supply, covers, shift_of, symbols_laid, supply_of
from calcula.ext.bots.game_state cimport GameState, begin_turn, revise
from calcula.ext.core.grid cimport rack_size, square_at, step_of
from calcula.ext.core.tiles cimport EMPTY, EQUALS, PLUS, SIDE, SYMBOL_OF
from calcula.ext.search.keeper cimport Record


cdef enum:
    MAX_THREATS = 24


cdef struct Threat:
    Record move
    Supply spare  # The symbol tiles that the mover may lay without taking one that it needs.
    uint32_t zone[LANES]


cdef struct Threats:
    int count  # To be started at 0.
    uint8_t order[MAX_THREATS]  # The last to be of use comes first.
    Threat threats[MAX_THREATS]


cdef inline bint is_same(const Record* a, const Record* b) noexcept nogil:
    return not memcmp(&a.row, &b.row, 3) and not memcmp(a.text, b.text, SIDE)


cdef inline int digits_laid(const GameState* game, const Record* move) noexcept nogil:
    # How many a move from another state would lay in this one; 0 if other tiles are on its squares.
    cdef int square = square_at(move.row, move.column), offset = 0, digits = 0, symbol
    while offset < SIDE and move.text[offset]:
        symbol = SYMBOL_OF[<unsigned char>move.text[offset]]
        if game.grid.symbol[square] == EMPTY:
            digits += symbol <= 9
        elif game.grid.symbol[square] != symbol:
            return 0
        square += step_of(move.direction)
        offset += 1
    return digits


cdef inline bint goes_out(const GameState* game, Record* move) noexcept nogil:
    # As `revise`, for a move that must also lay the whole rack.
    return digits_laid(game, move) == rack_size(&game.grid.rack) and revise(game, move)


cdef inline void _promote(Threats* threats, int rank) noexcept nogil:
    cdef uint8_t index = threats.order[rank]
    memmove(threats.order + 1, threats.order, rank)
    threats.order[0] = index


cdef inline bint note_threat(Threats* threats, const GameState* game, Record reply) noexcept nogil:
    # The reply went out after one of the mover's moves. It is a threat if it does so without that move too.
    # True if it is one, and new.
    cdef int index, symbol
    for index in range(threats.count):
        if is_same(&threats.threats[index].move, &reply):
            return False
    cdef GameState waiting = game[0]
    begin_turn(&waiting, 1 - game.mover)
    if not game.grid.tile_count or not goes_out(&waiting, &reply):  # No first move is legal after another.
        return False
    if threats.count < MAX_THREATS:
        threats.order[threats.count] = threats.count
        threats.count += 1
    _promote(threats, threats.count - 1)
    cdef Threat* threat = threats.threats + threats.order[0]
    threat.move, threat.spare = reply, supply_of(waiting.grid.stock) - symbols_laid(&reply)
    for symbol in range(PLUS, EQUALS if game.sign_rack else PLUS):  # Each has a rack of these.
        threat.spare |= <Supply>PLENTY << shift_of(symbol)
    mark_zone(&game.grid, &reply, threat.zone)
    return True


cdef inline bint is_punished(
    Threats* threats, int lane, uint32_t laid, Supply symbols, int64_t least
) noexcept nogil:
    # Whether a threat that scores at least `least` outlives a move on these squares of a lane.
    cdef const Threat* threat
    cdef int rank
    for rank in range(threats.count):
        threat = threats.threats + threats.order[rank]
        if threat.move.score >= least and not threat.zone[lane] & laid and covers(threat.spare, symbols):
            if rank:
                _promote(threats, rank)
            return True
    return False
