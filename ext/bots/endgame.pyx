"""Searches the last turns of a game to the end."""
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcmp, memcpy, memset

from calcula.ext.bots.finder cimport NODES_A_TURN, best_of, charge, find
from calcula.ext.bots.game_state cimport KINDS, end_turn, lay, revise
from calcula.ext.core.machine cimport mixed
from calcula.ext.core.table cimport look_up, put
from calcula.ext.core.watch cimport FULL, RUNNING
from calcula.ext.search.query cimport NO_SCORE, Query


cdef enum:
    FIRST_FEW = 4  # Moves tried before the whole list is made.
    MAX_KNOWN = 1 << 19  # About 100 MB.
    KEY_WORDS = (1 + 2 * KINDS + 10 + 2 * SQUARES) // 8 + 1


cdef struct Known:
    # The best of a position's moves, passing aside, is worth between these.
    int64_t low, high
    int64_t width  # That of the search, or 0 if the bounds hold at any width.
    Record move
    int64_t key_bytes  # The key follows.


cdef struct Node:
    const GameState* game
    int64_t alpha, beta
    int64_t best
    Record move


cdef struct Key:
    # The whole state is kept and compared, so that no collision of hashes can spoil an exact answer.
    uint64_t words[KEY_WORDS]
    int size  # In bytes.
    uint64_t hash  # Never 0.


cdef void start_endgame(Endgame* endgame, Finder* finder, const GameState* root) noexcept nogil:
    cdef int index
    memset(endgame, 0, sizeof(Endgame))
    for index in range(root.grid.tile_count):
        endgame.stood[root.grid.tiles[index]] = 1
    endgame.finder, endgame.width = finder, 1


cdef void release_endgame(Endgame* endgame) noexcept nogil:
    free(endgame.offsets.slots)
    free(endgame.known)


cdef inline void _append(Key* key, uint8_t byte) noexcept nogil:
    (<uint8_t*>key.words)[key.size] = byte
    key.size += 1


cdef void _make_key(const Endgame* endgame, const GameState* game, Key* key) noexcept nogil:
    cdef int index, square
    key.size = key.hash = 0
    _append(key, game.mover)
    for index in range(KINDS):
        _append(key, game.hands[0][index])
        _append(key, game.hands[1][index])
    for index in range(10):
        _append(key, game.grid.board_jokers[index])
    for index in range(game.grid.tile_count):
        square = game.grid.tiles[index]
        if not endgame.stood[square]:
            _append(key, square >> 2)  # Nine bits of square and five of symbol, in two bytes.
            _append(key, (square & 3) << 5 | game.grid.symbol[square])
    while key.size % 8:
        _append(key, 255)  # No square starts with this byte.
    for index in range(key.size // 8):
        key.hash = mixed(key.hash ^ key.words[index])
    key.hash |= <uint64_t>1 << 63


cdef Known* _find_known(const Endgame* endgame, const Key* key) noexcept nogil:
    # NULL if the position is new. Good until the next entry is added.
    cdef int64_t offset = <int64_t>look_up(&endgame.offsets, key.hash, <uint64_t>-1)
    if offset < 0:
        return NULL
    cdef Known* known = <Known*>(endgame.known + offset)
    return known if known.key_bytes == key.size and not memcmp(known + 1, key.words, key.size) else NULL


cdef bint _remember(Endgame* endgame, const Key* key, const Known* entry) noexcept nogil:
    # False if memory has run out.
    cdef Known* known = _find_known(endgame, key)
    cdef int64_t end = endgame.known_bytes + sizeof(Known) + key.size
    cdef void* moved
    if not known:
        if endgame.offsets.size >= MAX_KNOWN:
            return True
        if end > endgame.known_capacity:
            moved = realloc(endgame.known, 2 * end)
            if not moved:
                return False
            endgame.known, endgame.known_capacity = <char*>moved, 2 * end
        if not put(&endgame.offsets, key.hash, endgame.known_bytes):
            return False
        known, endgame.known_bytes = <Known*>(endgame.known + endgame.known_bytes), end
        memcpy(known + 1, key.words, key.size)
    known[0] = entry[0]
    known.key_bytes = key.size
    return True


cdef bint _try(Endgame* endgame, Node* node, const Record* move) noexcept nogil:
    # True once the node needs no more moves.
    cdef GameState after = node.game[0]
    cdef Action action
    cdef int64_t value = move.score
    memset(&action, 0, sizeof(action))
    action.move = move[0]
    lay(&after, &action)
    if not after.over:
        end_turn(&after, &action)
        value -= _value(endgame, &after, move.score - node.beta, move.score - max(node.alpha, node.best), &action)
    if value > node.best:
        node.best, node.move = value, move[0]
    return not charge(endgame.finder, NODES_A_TURN) or node.best >= node.beta


cdef bint _try_old(Endgame* endgame, Node* node, Record move) noexcept nogil:
    return move.laid and revise(node.game, &move) and _try(endgame, node, &move)


cdef bint _try_going_out(Endgame* endgame, Node* node) noexcept nogil:
    # A move that lays the whole rack ends the game, so only the best of them counts.
    cdef Query query = best_of(&node.game.grid, 1)
    cdef Record move
    query.min_digits = query.max_digits
    if not find(endgame.finder, &node.game.grid, &query, False):
        return endgame.finder.halt != RUNNING
    move = endgame.finder.moves[0].record
    return _try(endgame, node, &move)


cdef bint _try_others(Endgame* endgame, Node* node, int64_t first, int64_t limit) noexcept nogil:
    # Tries the moves that keep a tile, from rank `first` to `limit`. True also if there are no more.
    cdef Query query = best_of(&node.game.grid, limit + 1)
    cdef int64_t index, count
    cdef bint done = False
    query.max_digits -= 1
    count = find(endgame.finder, &node.game.grid, &query, False) if query.max_digits > 0 else 0
    cdef Record* moves = <Record*>malloc((count + 1) * sizeof(Record))  # Deeper searches reuse the finder.
    if not moves:
        endgame.finder.halt = FULL
        return True
    for index in range(count):
        moves[index] = endgame.finder.moves[index].record
    for index in range(first, min(count, limit)):
        done = _try(endgame, node, moves + index)
        if done:
            break
    free(moves)
    return done or count <= limit


cdef void _search_moves(Endgame* endgame, Node* node, Record hinted) noexcept nogil:
    cdef Record* killers = endgame.killers[node.game.mover]
    cdef int64_t few = min(<int64_t>FIRST_FEW, endgame.width)
    if _try_old(endgame, node, hinted) or _try_old(endgame, node, killers[0]):
        return
    if not (
        _try_old(endgame, node, killers[1]) or _try_going_out(endgame, node) or _try_others(endgame, node, 0, few)
        or (few < endgame.width and _try_others(endgame, node, few, endgame.width))
    ):
        endgame.doubts += 1
    elif node.best >= node.beta:
        killers[1] = killers[0]
        killers[0] = node.move


cdef void _best_move(Endgame* endgame, Node* node) noexcept nogil:
    # How many passes came before does not matter to a move, so it is not part of the key.
    cdef Key key
    _make_key(endgame, node.game, &key)
    cdef const Known* known = _find_known(endgame, &key)
    cdef int64_t doubts = endgame.doubts
    cdef Known entry
    entry.move.laid = 0
    if known:
        entry = known[0]
        if entry.width == 0 or entry.width == endgame.width:
            if entry.low >= node.beta or entry.high <= node.alpha or entry.low == entry.high:
                node.best, node.move = entry.high if entry.high <= node.alpha else entry.low, entry.move
                endgame.doubts += entry.width != 0
                return
    _search_moves(endgame, node, entry.move)
    if endgame.finder.halt == RUNNING:
        entry.low = node.best if node.best > node.alpha else -NO_SCORE
        entry.high = node.best if node.best < node.beta else NO_SCORE
        entry.width, entry.move = endgame.width if endgame.doubts != doubts else 0, node.move
        if not _remember(endgame, &key, &entry):
            endgame.finder.halt = FULL


cdef int64_t _value(
    Endgame* endgame, const GameState* game, int64_t alpha, int64_t beta, Action* action
) noexcept nogil:
    # Fails soft: a value outside the window is a bound.
    cdef Node node
    cdef GameState after
    cdef Action following
    cdef int64_t passing = 0
    memset(&node, 0, sizeof(node))
    node.game, node.alpha, node.beta, node.best = game, alpha, beta, -NO_SCORE
    _best_move(endgame, &node)
    memset(action, 0, sizeof(Action))
    if node.best < beta and charge(endgame.finder, NODES_A_TURN):
        after = game[0]
        lay(&after, action)
        if not after.over:
            end_turn(&after, action)
            passing = -_value(endgame, &after, -beta, -max(alpha, node.best), &following)
        if passing > node.best:
            return passing
    action.move = node.move
    return node.best


cdef int64_t best_action(Endgame* endgame, const GameState* game, Action* action) noexcept nogil:
    return _value(endgame, game, -NO_SCORE // 2, NO_SCORE // 2, action)
