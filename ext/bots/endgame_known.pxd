# The endgame's transposition table: bounds on the best move of positions that were met before.
#
# Passing is left out of a position's value, so how many passes came before is not part of its key.
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from calcula.ext.bots.endgame_store cimport Key, Store, append, enter, fetch, seal
from calcula.ext.bots.game_state cimport KINDS, GameState
from calcula.ext.core.grid cimport SQUARES
from calcula.ext.search.keeper cimport Record
from calcula.ext.search.query cimport NO_SCORE


cdef enum:
    MAX_KNOWN_BYTES = 64 << 20


cdef struct Known:
    int64_t low, high
    int64_t width  # That of the search, or 0 if the bounds hold at any width.
    Record move  # It attains `low`, or did in an earlier search. It may lay nothing.


cdef struct Transpositions:
    Store store
    uint8_t stood[SQUARES]  # The tiles that every position shares, and the keys leave out.


cdef inline void start_transpositions(Transpositions* table, const GameState* root) noexcept nogil:
    cdef int index
    memset(table, 0, sizeof(Transpositions))
    for index in range(root.grid.tile_count):
        table.stood[root.grid.tiles[index]] = 1


cdef inline void make_key(const Transpositions* table, const GameState* game, Key* key) noexcept nogil:
    cdef int index, square
    key.size = 0
    append(key, game.mover)
    for index in range(KINDS):
        append(key, game.hands[0][index])
        append(key, game.hands[1][index])
    for index in range(10):
        append(key, game.grid.board_jokers[index])
    for index in range(game.grid.tile_count):
        square = game.grid.tiles[index]
        if not table.stood[square]:
            append(key, square >> 2)  # Nine bits of square and five of symbol, in two bytes.
            append(key, (square & 3) << 5 | game.grid.symbol[square])
    seal(key)


cdef inline bint remember(Transpositions* table, const Key* key, const Known* found) noexcept nogil:
    # Adds to what is known of the position. A full table takes no new one. False if memory has run out.
    cdef Known* known = <Known*>fetch(&table.store, key)
    if not known:
        if table.store.entries.size > MAX_KNOWN_BYTES:
            return True
        known = <Known*>enter(&table.store, key, sizeof(Known))
        if known:
            known[0] = found[0]
        return known != NULL
    if known.width or found.width:  # Only exact bounds are sure to agree.
        known.low, known.high, known.width = -NO_SCORE, NO_SCORE, found.width
    if found.low > known.low:
        known.low, known.move = found.low, found.move
    known.high = min(known.high, found.high)
    return True
