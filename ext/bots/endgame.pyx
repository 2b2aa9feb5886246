"""Searches the last turns of a game to the end."""
from libc.stdlib cimport free
from libc.string cimport memmove, memset
from libcpp cimport bool
from libcpp.algorithm cimport partial_sort

from calcula.ext.bots.endgame_lanes cimport (
    MAX_STRETCHES, Stage, Stretch, cut_stretches, lane_of, place_of, start_stage,
)
from calcula.ext.bots.endgame_moves cimport (
    MAX_LISTED, Listed, Listing, Supply, covers, find_way_out, moves_that_keep, placed, release_catalogue,
    start_catalogue, symbols_laid, supply_of,
)
from calcula.ext.bots.endgame_store cimport Buffer, Key, append, empty, enter, extend, fetch, seal
from calcula.ext.bots.endgame_threats cimport Threats, digits_laid, goes_out, is_punished, is_same, note_threat
from calcula.ext.bots.finder cimport best_of, charge, find
from calcula.ext.bots.game_state cimport KINDS, Action, begin_turn, lay, revise
from calcula.ext.core.grid cimport Grid, rack_size
from calcula.ext.core.watch cimport FULL, RUNNING
from calcula.ext.search.query cimport BY_SQUARES, NO_SCORE, Query


cdef enum:
    NODES_A_MOVE = 20  # What playing a move costs.
    FIRST_FEW = 8  # Moves of a rich rack that are tried before the whole list is made.
    RICH = 5  # Tiles, with a joker counting twice.
    WORTH_KNOWING = 400  # A position that took fewer nodes is not remembered.
    MAX_KNOWN_BYTES = 64 << 20
    MAX_TRIED = 16


cdef struct Known:
    # The best of a position's moves, passing aside, is worth between these.
    int64_t low, high
    int64_t width  # That of the search, or 0 if the bounds hold at any width.
    Record move


cdef struct Node:
    Stage* stage
    int tiles  # On the mover's rack.
    Habits* habits
    int64_t alpha, beta  # Alpha rises to the value of the best action, or of the last on a full podium.
    Record move  # The last that raised it. It lays nothing if none did, or a pass did.
    bint went_out  # Whether that move ends the game.
    Podium* podium  # NULL below the root.
    int tried_count
    Record tried[MAX_TRIED]
    Threats threats


cdef void start_endgame(Endgame* endgame, Finder* finder, const GameState* root) noexcept nogil:
    cdef int index
    memset(endgame, 0, sizeof(Endgame))
    for index in range(root.grid.tile_count):
        endgame.stood[root.grid.tiles[index]] = 1
    endgame.finder, endgame.width = finder, 1
    start_catalogue(&endgame.catalogue, finder, root)


cdef void release_endgame(Endgame* endgame) noexcept nogil:
    release_catalogue(&endgame.catalogue)
    empty(&endgame.known)


cdef inline void _start_node(Endgame* endgame, Node* node, Stage* stage, int64_t alpha, int64_t beta) noexcept nogil:
    node.stage, node.alpha, node.beta = stage, alpha, beta
    node.podium = NULL
    node.tiles = rack_size(&stage.game.grid.rack)
    node.habits = &endgame.habits[stage.game.mover][min(node.tiles, <int>MAX_RACK)]
    node.move.laid = node.went_out = node.tried_count = node.threats.count = 0


cdef inline bint _is_done(const Endgame* endgame, const Node* node) noexcept nogil:
    return node.alpha >= node.beta or endgame.finder.halt != RUNNING


cdef void _play(Stage* stage, const Record* move, Stage* after) noexcept nogil:
    # `move` is NULL for a pass. With both bags empty, nothing is drawn or exchanged.
    cdef Action action
    memset(&action, 0, sizeof(action))
    if move:
        action.move = move[0]
    after.game = stage.game
    after.before, after.move = stage, move
    lay(&after.game, &action)
    begin_turn(&after.game, 1 - stage.game.mover)


cdef bint _has_place(const Podium* podium, const Record* move) noexcept nogil:
    cdef int index
    for index in range(podium.count):
        if is_same(&podium.places[index].move, move):
            return True
    return False


cdef void _note(Endgame* endgame, Node* node, const Record* move, int64_t value, bint went_out) noexcept nogil:
    # `move` is NULL for a pass.
    cdef Podium* podium = node.podium
    cdef int place
    if value <= node.alpha or endgame.finder.halt != RUNNING or (podium and move and _has_place(podium, move)):
        return
    if move:
        node.move = move[0]
    else:
        memset(&node.move, 0, sizeof(Record))
    node.went_out = went_out
    if not podium:
        node.alpha = value
        return
    podium.count = min(podium.count + 1, podium.size)
    place = podium.count - 1
    while place and podium.places[place - 1].value < value:
        podium.places[place] = podium.places[place - 1]
        place -= 1
    podium.places[place] = Ranked(value, node.move)
    if podium.count == podium.size:
        node.alpha = podium.places[podium.count - 1].value


cdef inline bint _is_punished(Node* node, const Record* move, Supply symbols) noexcept nogil:
    return is_punished(
        &node.threats, lane_of(move.direction, move.row, move.column),
        move.laid << place_of(move.direction, move.row, move.column), symbols, move.score - node.alpha,
    )


cdef bint _try(Endgame* endgame, Node* node, const Record* move, Supply symbols) noexcept nogil:
    # The move keeps a tile. True once the node needs no more moves.
    cdef Stage after
    cdef Node reply
    cdef int index
    if _is_punished(node, move, symbols):
        return False
    for index in range(node.tried_count):
        if node.tried[index].score == move.score and is_same(node.tried + index, move):
            return False
    if node.tried_count < MAX_TRIED:
        node.tried[node.tried_count] = move[0]
        node.tried_count += 1
    _play(node.stage, move, &after)
    charge(endgame.finder, NODES_A_MOVE)
    # Most moves are no better than the best so far, and a narrow window shows that soonest.
    cdef int64_t beta = node.alpha + 1 if node.alpha > -NO_SCORE // 2 else node.beta
    _start_node(endgame, &reply, &after, move.score - beta, move.score - node.alpha)
    _search(endgame, &reply)
    if beta <= move.score - reply.alpha < node.beta:
        _start_node(endgame, &reply, &after, move.score - node.beta, move.score - node.alpha)
        _search(endgame, &reply)
    if reply.went_out:
        note_threat(&node.threats, &node.stage.game, reply.move)
    _note(endgame, node, move, move.score - reply.alpha, False)
    return _is_done(endgame, node)


cdef bint _try_old(Endgame* endgame, Node* node, Record move) noexcept nogil:
    # A move that was good in another state, or in another search of this one.
    cdef const GameState* game = &node.stage.game
    cdef int digits = digits_laid(game, &move) if move.laid else 0
    if not 0 < digits <= node.tiles or not revise(game, &move):
        return False
    if digits < node.tiles:
        return _try(endgame, node, &move, symbols_laid(&move))
    _note(endgame, node, &move, move.score, True)
    return _is_done(endgame, node)


cdef inline void _put_first(Record* moves, int count, const Record* move) noexcept nogil:
    cdef int index = 0
    while index < count - 1 and not is_same(moves + index, move):
        index += 1
    memmove(moves + 1, moves, index * sizeof(Record))
    moves[0] = move[0]


cdef bint _try_old_ways_out(Endgame* endgame, Node* node) noexcept nogil:
    cdef Record move
    cdef int index
    for index in range(WAYS_OUT):
        move = node.habits.ways_out[index]
        if move.laid and move.score >= node.beta and goes_out(&node.stage.game, &move):
            _note(endgame, node, &move, move.score, True)
            if _is_done(endgame, node):
                _put_first(node.habits.ways_out, WAYS_OUT, &move)
                return True
    return False


cdef bint _try_going_out(Endgame* endgame, Node* node) noexcept nogil:
    # A move that lays the whole rack ends the game, so only the best of them count.
    cdef const Grid* grid = &node.stage.game.grid
    cdef Record move
    cdef Query query
    cdef int64_t index
    if node.podium:
        query = best_of(grid, node.podium.size)
        query.min_digits, query.min_score = node.tiles, max(node.alpha + 1, -NO_SCORE)
        for index in range(find(endgame.finder, grid, &query, False)):
            move = endgame.finder.moves[index].record
            _note(endgame, node, &move, move.score, True)
    elif find_way_out(&endgame.catalogue, node.stage, node.alpha + 1, node.beta, &move):
        _note(endgame, node, &move, move.score, True)
        _put_first(node.habits.ways_out, WAYS_OUT, &move)
    return _is_done(endgame, node)


cdef bint _add(Endgame* endgame, Buffer* moves, Listed listed) noexcept nogil:
    cdef Listed* room = <Listed*>extend(moves, sizeof(Listed))
    if room:
        room[0] = listed
    else:
        endgame.finder.halt = FULL
    return room != NULL


cdef void _list_highest(Endgame* endgame, Node* node, int64_t limit, Buffer* moves) noexcept nogil:
    # The highest scores that differ in place or in the tiles kept.
    cdef Query query = best_of(&node.stage.game.grid, limit)
    cdef const Record* move
    cdef int64_t index
    query.max_digits, query.distinct, query.settles_ties = node.tiles - 1, BY_SQUARES, False
    for index in range(find(endgame.finder, &node.stage.game.grid, &query, False)):
        move = &endgame.finder.moves[index].record
        _add(endgame, moves, Listed(move[0], symbols_laid(move)))


cdef bint _list_all(Endgame* endgame, Node* node, Buffer* moves) noexcept nogil:
    # All that keep a tile and that no threat punishes. False if there are too many.
    cdef Stretch stretches[MAX_STRETCHES]
    cdef Stretch stretch
    cdef Supply stock = supply_of(node.stage.game.grid.stock)
    cdef Listing listing
    cdef const Listed* listed
    cdef int64_t index
    cdef bint whole = True
    for number in range(cut_stretches(node.stage, node.tiles - 1, stretches)):
        stretch = stretches[number]
        listing = moves_that_keep(&endgame.catalogue, node.stage, stretch)
        whole &= listing.whole
        if not charge(endgame.finder, 2 + listing.count // 4):
            return False
        for index in range(listing.count):
            listed = listing.moves + index
            if not covers(stock, listed.symbols) or is_punished(
                &node.threats, stretch.lane, listed.move.laid << stretch.first + listed.move.column, listed.symbols,
                listed.move.score - node.alpha,
            ):
                continue
            if moves.size >= MAX_LISTED * <int64_t>sizeof(Listed):
                return False
            if not _add(endgame, moves, Listed(placed(&listed.move, stretch), listed.symbols)):
                return False
    return whole


cdef bool _scores_more(const Listed& a, const Listed& b) noexcept nogil:
    return a.move.score > b.move.score


cdef bint _try_each(Endgame* endgame, Node* node, const Buffer* listed, int64_t width) noexcept nogil:
    # The highest scores come first, in ever larger batches. Once many have failed, all are likely to, and the
    # order no longer matters. False if `width` left some untried.
    cdef Listed* moves = <Listed*>listed.data
    cdef int64_t count = listed.size // sizeof(Listed), ordered = 0, index
    for index in range(min(count, width)):
        if index == ordered and ordered < 4096:
            ordered = min(count, 16 * max(ordered, 1))
            partial_sort(moves + index, moves + ordered, moves + count, _scores_more)
        if _try(endgame, node, &moves[index].move, moves[index].symbols):
            return True
    return count <= width


cdef void _try_keeping(Endgame* endgame, Node* node) noexcept nogil:
    cdef Buffer moves = Buffer(NULL, 0, 0)  # A copy, since deeper searches use the finder and the catalogue.
    cdef int64_t width = max(endgame.width, node.podium.size) if node.podium else endgame.width
    cdef bint narrow = width < MAX_LISTED, whole = False
    cdef bint rich = node.tiles > 3 and node.tiles + node.stage.game.grid.rack.jokers >= RICH
    if rich:
        _list_highest(endgame, node, width if narrow else FIRST_FEW, &moves)
        _try_each(endgame, node, &moves, width)
    if not _is_done(endgame, node) and not (rich and narrow):
        moves.size = 0
        whole = _list_all(endgame, node, &moves)
        whole &= _try_each(endgame, node, &moves, width)
    endgame.doubts += not whole and not _is_done(endgame, node)
    free(moves.data)


cdef void _try_moves(Endgame* endgame, Node* node, Record hint) noexcept nogil:
    cdef Record* killers = node.habits.killers
    if not (
        _try_old(endgame, node, hint) or _try_going_out(endgame, node)
        or _try_old(endgame, node, killers[0]) or _try_old(endgame, node, killers[1])
    ):
        _try_keeping(endgame, node)
    if node.move.laid and not node.went_out:
        _put_first(killers, KILLERS, &node.move)


cdef void _make_key(const Endgame* endgame, const GameState* game, Key* key) noexcept nogil:
    # How many passes came before does not matter to a move, so it is not part of the key.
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
        if not endgame.stood[square]:
            append(key, square >> 2)  # Nine bits of square and five of symbol, in two bytes.
            append(key, (square & 3) << 5 | game.grid.symbol[square])
    seal(key)


cdef void _search_moves(Endgame* endgame, Node* node) noexcept nogil:
    # Raises alpha to the value of the best move, passing aside.
    if node.tiles == 1:
        _try_going_out(endgame, node)
        return
    cdef Key key
    cdef Known entry
    cdef int64_t alpha = node.alpha, doubts = endgame.doubts, nodes = endgame.finder.nodes
    _make_key(endgame, &node.stage.game, &key)
    cdef Known* known = <Known*>fetch(&endgame.known, &key)
    entry.move.laid = 0
    if known:
        entry = known[0]
        if not node.podium and (entry.width == 0 or entry.width == endgame.width):
            if entry.low >= node.beta or entry.high <= alpha or entry.low == entry.high:
                _note(endgame, node, &entry.move, entry.low, False)
                endgame.doubts += entry.width != 0
                return
    _try_moves(endgame, node, entry.move)
    if endgame.finder.halt != RUNNING or (node.podium and node.podium.size > 1):
        return
    if not known and (endgame.finder.nodes - nodes < WORTH_KNOWING or endgame.known.entries.size > MAX_KNOWN_BYTES):
        return
    _remember(endgame, &key, node, alpha, endgame.width if endgame.doubts != doubts else 0)


cdef void _remember(Endgame* endgame, const Key* key, const Node* node, int64_t alpha, int64_t width) noexcept nogil:
    # `alpha` is the node's before its search.
    cdef bint is_new = not fetch(&endgame.known, key)
    cdef Known* known = <Known*>enter(&endgame.known, key, sizeof(Known))
    if not known:
        endgame.finder.halt = FULL
        return
    if is_new:
        known.move.laid = 0
    if is_new or known.width != width or width:  # Only exact bounds are sure to agree.
        known.low, known.high, known.width = -NO_SCORE, NO_SCORE, width
    if node.alpha > max(alpha, known.low):
        known.low, known.move = node.alpha, node.move
    if node.alpha < node.beta:
        known.high = min(known.high, node.alpha)


cdef bint _try_passing(Endgame* endgame, Node* node) noexcept nogil:
    # The opponent then moves if that gains anything, and otherwise passes too. A move that the mover makes after
    # that could have been made now, so the pass need only be followed as far as the opponent's moves.
    cdef Stage after
    cdef Node reply
    if node.alpha >= 0:
        return False
    _play(node.stage, NULL, &after)
    _start_node(endgame, &reply, &after, max(-node.beta, 0), -node.alpha)
    if not after.game.over and not _try_old_ways_out(endgame, &reply):
        _search_moves(endgame, &reply)
    _note(endgame, node, NULL, 0 if after.game.over else -reply.alpha, False)
    return _is_done(endgame, node)


cdef void _search(Endgame* endgame, Node* node) noexcept nogil:
    # Raises alpha to the position's value. Once it reaches beta, it is only a lower bound.
    cdef bint passes_first = node.habits.passed and node.beta <= 0
    if _try_old_ways_out(endgame, node) or (passes_first and _try_passing(endgame, node)):
        return
    _search_moves(endgame, node)
    node.habits.passed = not _is_done(endgame, node) and not passes_first and _try_passing(endgame, node)


cdef void rank_actions(
    Endgame* endgame, const GameState* game, int64_t alpha, int64_t beta, Podium* podium
) noexcept nogil:
    cdef Stage stage, after
    cdef Node node, reply
    start_stage(&stage, game)
    _start_node(endgame, &node, &stage, alpha, beta)
    node.podium = podium
    if charge(endgame.finder, 10 * NODES_A_MOVE):
        _search_moves(endgame, &node)
    # The shortcut of _try_passing gives a pass its true value only if no move is better.
    if _is_done(endgame, &node) or (podium.size == 1 and node.alpha >= 0):
        return
    _play(&stage, NULL, &after)
    _start_node(endgame, &reply, &after, -beta, -node.alpha)
    if not after.game.over:
        _search(endgame, &reply)
    _note(endgame, &node, NULL, 0 if after.game.over else -reply.alpha, False)
