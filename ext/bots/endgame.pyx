"""Searches the last turns of a game to the end."""
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memmove, memset

from calcula.ext.bots.endgame_known cimport Known, make_key, remember, start_transpositions
from calcula.ext.bots.endgame_lanes cimport (
    MAX_STRETCHES, Stage, Stretch, advance, cut_lane, draw_lanes, lane_of, lanes_in_play, place_of, start_stage,
)
from calcula.ext.bots.endgame_last_tile cimport last_tile_falls_short
from calcula.ext.bots.endgame_moves cimport (
    MAX_LISTED, Listed, Listing, Supply, assumption, ceiling_of, covers, find_way_out, moves_that_keep, placed,
    rack_word, release_catalogue, start_catalogue, supply_of, symbols_laid, total_of, where_is,
)
from calcula.ext.bots.endgame_order cimport put_highest_first
from calcula.ext.bots.endgame_store cimport Buffer, Key, empty, extend, fetch
from calcula.ext.bots.endgame_threats cimport Threats, digits_laid, goes_out, is_punished, is_same, note_threat
from calcula.ext.bots.finder cimport best_of, charge, find
from calcula.ext.bots.game_state cimport revise
from calcula.ext.core.grid cimport Grid, rack_size
from calcula.ext.core.machine cimport count_bits
from calcula.ext.core.watch cimport FULL, RUNNING
from calcula.ext.search.query cimport BY_SQUARES, NO_SCORE, Query


cdef enum:
    NODES_A_MOVE = 20  # What playing a move costs...
    NODES_A_GLANCE = 3  # ... and dismissing one.
    FIRST_FEW = 8  # Moves of a rich rack that are tried before the whole list is made.
    RICH = 5  # Tiles, with a joker counting twice.
    WORTH_KNOWING = 400  # A position that took fewer nodes is not remembered.
    MAX_TRIED = 16  # So many first moves of a position are not tried again when they come up in its list.
    FIRST_PATIENCE = 64  # See _learns_threat.
    FIRST_BATCH = 8  # See _try_each.
    LAST_SORTED_BATCH = 2048


cdef struct Node:
    Stage* stage
    int tiles  # On the mover's rack.
    Supply stock
    Habits* habits
    int64_t alpha, beta  # Alpha rises to the value of the best action, or of the last on a full podium.
    Record move  # The last that raised it. It lays nothing if none did, or a pass did.
    bint went_out  # Whether that move ends the game.
    Podium* podium  # NULL below the root.
    int tried_count
    Record tried[MAX_TRIED]
    Threats threats
    int64_t escapes, patience  # Moves that no threat has dismissed, and how many may before one is played.


cdef void start_endgame(Endgame* endgame, Finder* finder, const GameState* root) noexcept nogil:
    memset(endgame, 0, sizeof(Endgame))
    start_transpositions(&endgame.known, root)
    endgame.finder, endgame.width = finder, 1
    start_catalogue(&endgame.catalogue, finder, root)


cdef void release_endgame(Endgame* endgame) noexcept nogil:
    release_catalogue(&endgame.catalogue)
    empty(&endgame.known.store)


cdef inline void _start_node(Endgame* endgame, Node* node, Stage* stage, int64_t alpha, int64_t beta) noexcept nogil:
    node.stage, node.alpha, node.beta = stage, alpha, beta
    node.podium = NULL
    node.tiles, node.stock = rack_size(&stage.game.grid.rack), supply_of(stage.game.grid.stock)
    node.habits = &endgame.habits[stage.game.mover][min(node.tiles, <int>MAX_RACK)]
    node.move.laid = node.went_out = node.tried_count = node.threats.count = node.escapes = 0
    node.patience = FIRST_PATIENCE


cdef inline bint _is_done(const Endgame* endgame, const Node* node) noexcept nogil:
    return node.alpha >= node.beta or endgame.finder.halt != RUNNING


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


cdef bint _learns_threat(Endgame* endgame, Node* node, const Record* move) noexcept nogil:
    # A threat dismisses moves far quicker than their last tile does, but is only met by playing one. So a move is
    # played now and then: the more rarely, the more often that has taught nothing.
    cdef Stage after
    cdef Record reply
    node.escapes += 1
    if node.escapes < node.patience:
        return False
    node.escapes = 0
    advance(node.stage, move, &after)
    if find_way_out(&endgame.catalogue, &after, 0, 0, &reply) and note_threat(&node.threats, &node.stage.game, reply):
        return True
    node.patience *= 2
    return False


cdef inline bint _is_futile(Endgame* endgame, Node* node, const Record* move, Supply symbols) noexcept nogil:
    # Whether the move can be seen, without playing it, to be worth no more than alpha.
    cdef int lane = lane_of(move.direction, move.row, move.column)
    cdef int place = place_of(move.direction, move.row, move.column)
    if is_punished(&node.threats, lane, move.laid << place, symbols, move.score - node.alpha):
        return True
    # If it keeps one tile, the opponent can pass from then on, which leaves the mover what that tile can score.
    if move.score > node.alpha or count_bits(move.laid) - total_of(symbols) != node.tiles - 1:
        return False
    return _learns_threat(endgame, node, move) or last_tile_falls_short(
        &endgame.catalogue, node.stage, move, node.stock - symbols, node.alpha - move.score + 1
    )


cdef bint _try(Endgame* endgame, Node* node, const Record* move, Supply symbols) noexcept nogil:
    # The move keeps a tile. True once the node needs no more moves.
    cdef Stage after
    cdef Node reply
    cdef int index
    if _is_futile(endgame, node, move, symbols):
        return _is_done(endgame, node)
    for index in range(node.tried_count):
        if node.tried[index].score == move.score and is_same(node.tried + index, move):
            return False
    if node.tried_count < MAX_TRIED:
        node.tried[node.tried_count] = move[0]
        node.tried_count += 1
    advance(node.stage, move, &after)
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


cdef bint _list_stretch(Endgame* endgame, Node* node, Stretch stretch, Listing listing, Buffer* moves) noexcept nogil:
    cdef const Listed* listed
    cdef int64_t index
    for index in range(listing.count):
        listed = listing.moves + index
        if not covers(node.stock, listed.symbols) or is_punished(
            &node.threats, stretch.lane, listed.move.laid << stretch.first + listed.move.column, listed.symbols,
            listed.move.score - node.alpha,
        ):
            continue
        if moves.size >= MAX_LISTED * <int64_t>sizeof(Listed):
            return False
        if not _add(endgame, moves, Listed(placed(&listed.move, stretch), listed.symbols)):
            return False
    return charge(endgame.finder, 2 + listing.count // 4) and listing.whole


cdef bint _list_all(Endgame* endgame, Node* node, Buffer* moves) noexcept nogil:
    # All that keep a tile and that no threat punishes. False if there are too many.
    cdef const Grid* grid = &node.stage.game.grid
    cdef Stretch stretches[MAX_STRETCHES]
    cdef Supply assumed = assumption(&endgame.catalogue, node.stock)
    cdef uint64_t rack = rack_word(&grid.rack, False)
    cdef Listing listing
    cdef int64_t* ceiling
    cdef int lane, index
    cdef bint whole = True, barren
    draw_lanes(node.stage, &endgame.catalogue.stamps)
    for lane in range(lanes_in_play(grid)):
        if node.stage.lanes.digits[lane] + node.tiles - 1 < 3:
            continue
        ceiling, barren = ceiling_of(&endgame.catalogue, where_is(node.stage, lane), rack, assumed), True
        if ceiling[0] != NO_SCORE:
            continue
        for index in range(cut_lane(node.stage, lane, node.tiles - 1, stretches)):
            listing = moves_that_keep(&endgame.catalogue, node.stage, stretches[index])
            barren &= listing.whole and not listing.count
            whole &= _list_stretch(endgame, node, stretches[index], listing, moves)
        if barren:
            ceiling[0] = -NO_SCORE
    return whole


cdef int64_t _weed(Endgame* endgame, Node* node, Listed* moves, int64_t count) noexcept nogil:
    # Keeps those that are not futile, and gives their number.
    cdef int64_t kept = 0, index
    for index in range(count):
        if index % 16 == 0 and not charge(endgame.finder, NODES_A_GLANCE * min(count - index, 16)):
            break
        if not _is_futile(endgame, node, &moves[index].move, moves[index].symbols):
            moves[kept] = moves[index]
            kept += 1
    return kept


cdef bint _try_each(Endgame* endgame, Node* node, const Buffer* listed, int64_t width) noexcept nogil:
    # The highest scores come first, in ever larger batches. Once many have failed, all are likely to, and the
    # order no longer matters. False if `width` left some untried.
    cdef Listed* moves = <Listed*>listed.data
    cdef int64_t count = listed.size // sizeof(Listed), batch = min(width, <int64_t>FIRST_BATCH), index
    while count and width:
        batch = min(batch, count, width)
        if batch <= LAST_SORTED_BATCH:
            put_highest_first(moves, count, batch)
        else:
            batch = min(count, width)
        for index in range(batch):
            if _try(endgame, node, &moves[index].move, moves[index].symbols):
                return True
        moves, count, width, batch = moves + batch, count - batch, width - batch, 16 * batch
        if width:
            count = _weed(endgame, node, moves, count)
    return not count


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


cdef void _search_moves(Endgame* endgame, Node* node) noexcept nogil:
    # Raises alpha to the value of the best move, passing aside.
    if node.tiles == 1:
        _try_going_out(endgame, node)
        return
    cdef Key key
    cdef Known entry
    cdef int64_t alpha = node.alpha, doubts = endgame.doubts, nodes = endgame.finder.nodes
    make_key(&endgame.known, &node.stage.game, &key)
    cdef const Known* known = <const Known*>fetch(&endgame.known.store, &key)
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
    if not known and endgame.finder.nodes - nodes < WORTH_KNOWING:
        return
    entry.low = node.alpha if node.alpha > alpha else -NO_SCORE
    entry.high = node.alpha if node.alpha < node.beta else NO_SCORE
    entry.width, entry.move = endgame.width if endgame.doubts != doubts else 0, node.move
    if not remember(&endgame.known, &key, &entry):
        endgame.finder.halt = FULL


cdef bint _try_passing(Endgame* endgame, Node* node) noexcept nogil:
    # The opponent then moves if that gains anything, and otherwise passes too. A move that the mover makes after
    # that could have been made now, so the pass need only be followed as far as the opponent's moves.
    cdef Stage after
    cdef Node reply
    if node.alpha >= 0:
        return False
    advance(node.stage, NULL, &after)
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
    start_stage(&stage, game, &endgame.catalogue.stamps)
    _start_node(endgame, &node, &stage, alpha, beta)
    node.podium = podium
    if charge(endgame.finder, 10 * NODES_A_MOVE):
        _search_moves(endgame, &node)
    # The shortcut of _try_passing gives a pass its true value only if no move is better.
    if _is_done(endgame, &node) or (podium.size == 1 and node.alpha >= 0):
        return
    advance(&stage, NULL, &after)
    _start_node(endgame, &reply, &after, -beta, -node.alpha)
    if not after.game.over:
        _search(endgame, &reply)
    _note(endgame, &node, NULL, 0 if after.game.over else -reply.alpha, False)
