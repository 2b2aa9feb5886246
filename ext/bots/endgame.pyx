"""Searches the last turns of a game to the end."""
from libc.stdlib cimport free, malloc
from libc.string cimport memset
from libcpp.string cimport string
from libcpp.unordered_map cimport unordered_map

from calcula.ext.bots.finder cimport NODES_A_TURN, best_of, charge, find
from calcula.ext.bots.game_state cimport KINDS, end_turn, lay, revise
from calcula.ext.core.watch cimport FULL, RUNNING
from calcula.ext.search.query cimport NO_SCORE, Query


cdef enum:
    FIRST_FEW = 4  # Moves tried before the whole list is made.
    MAX_KNOWN = 1 << 19  # About 130 MB.


cdef struct Known:
    # The best of a position's moves, passing aside, is worth between these.
    int64_t low, high
    int64_t width  # That of the search, or 0 if the bounds hold at any width.
    Record move


cdef struct Node:
    const GameState* game
    int64_t alpha, beta
    int64_t best
    Record move


# Keyed by the whole state rather than by a hash of it, so that no collision can spoil an exact answer.
ctypedef unordered_map[string, Known] Transpositions


cdef void start_endgame(Endgame* endgame, Finder* finder, const GameState* root) noexcept nogil:
    cdef int index
    memset(endgame, 0, sizeof(Endgame))
    for index in range(root.grid.tile_count):
        endgame.stood[root.grid.tiles[index]] = 1
    endgame.finder, endgame.known, endgame.width = finder, new Transpositions(), 1


cdef void release_endgame(Endgame* endgame) noexcept nogil:
    cdef Transpositions* known = <Transpositions*>endgame.known
    del known


cdef string _key(const Endgame* endgame, const GameState* game) noexcept nogil:
    cdef string key
    cdef int index, square
    key.push_back(game.mover)
    for index in range(KINDS):
        key.push_back(game.hands[0][index])
        key.push_back(game.hands[1][index])
    for index in range(10):
        key.push_back(game.grid.board_jokers[index])
    for index in range(game.grid.tile_count):
        square = game.grid.tiles[index]
        if not endgame.stood[square]:
            key.push_back(square >> 2)  # Nine bits of square and five of symbol, in two bytes.
            key.push_back((square & 3) << 5 | game.grid.symbol[square])
    return key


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
    cdef Transpositions* known = <Transpositions*>endgame.known
    cdef string key = _key(endgame, node.game)
    cdef int64_t doubts = endgame.doubts
    cdef Known entry
    cdef bint is_known = known.count(key)
    entry.move.laid = 0
    if is_known:
        entry = known[0][key]
        if entry.width == 0 or entry.width == endgame.width:
            if entry.low >= node.beta or entry.high <= node.alpha or entry.low == entry.high:
                node.best, node.move = entry.high if entry.high <= node.alpha else entry.low, entry.move
                endgame.doubts += entry.width != 0
                return
    _search_moves(endgame, node, entry.move)
    if endgame.finder.halt == RUNNING and (is_known or known.size() < MAX_KNOWN):
        entry.low = node.best if node.best > node.alpha else -NO_SCORE
        entry.high = node.best if node.best < node.beta else NO_SCORE
        entry.width, entry.move = endgame.width if endgame.doubts != doubts else 0, node.move
        known[0][key] = entry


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
