"""Searches one stretch at a time, and remembers what it found."""
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from calcula.ext.bots.endgame_lanes cimport (
    LANES, MAX_STRETCHES, Lanes, allowed_on, cut_lane, draw_lanes, lanes_in_play, most_with, place_of,
)
from calcula.ext.bots.endgame_store cimport Key, append, empty, enter, extend, fetch, seal
from calcula.ext.bots.finder cimport best_of, charge, find
from calcula.ext.core.grid cimport rack_size
from calcula.ext.core.tiles cimport DIRECTIONS, EMPTY, EQUALS, MAX_OPERATIONS, MAX_RACK, OFF
from calcula.ext.core.watch cimport FULL, RUNNING
from calcula.ext.search.query cimport LIST, Query


cdef enum:
    MAX_BYTES = 96 << 20  # A catalogue that has grown past this starts afresh.
    IN_LINE = 32  # In a key, a square is its symbol, with this bit if it stands in a line along the stretch.
    CHOOSY = 64  # Each choosy square follows: its offset with this bit, and three bytes for what it allows.


cdef struct Page:
    # The moves that keep a tile, or else the best one that goes out, if it scores at least `least`.
    int64_t first, count
    int64_t least


cdef void start_catalogue(Catalogue* catalogue, Finder* finder, const GameState* root) noexcept nogil:
    cdef int stock[SYMBOLS]
    cdef int symbol
    memset(catalogue, 0, sizeof(Catalogue))
    memcpy(stock, root.grid.stock, sizeof(stock))
    for symbol in range(PLUS, EQUALS if root.sign_rack else PLUS):
        stock[symbol] = max(root.hands[0][symbol], root.hands[1][symbol])
    catalogue.finder, catalogue.stock = finder, supply_of(stock)


cdef void release_catalogue(Catalogue* catalogue) noexcept nogil:
    empty(&catalogue.pages)
    free(catalogue.moves.data)
    catalogue.moves = Buffer(NULL, 0, 0)


cdef void _make_key(const Stage* stage, Stretch stretch, uint64_t rack, Supply stock, Key* key) noexcept nogil:
    cdef const Grid* grid = &stage.game.grid
    cdef uint32_t choosy = stage.lanes.choosy[stretch.lane] >> stretch.first, allowed
    cdef int square = first_square(stretch), step = step_of(stretch.direction), offset, shift
    cdef uint8_t* squares = <uint8_t*>(key.words + 2)
    key.words[0], key.words[1], key.size = rack, stock, 16 + stretch.length
    for offset in range(stretch.length):
        squares[offset] = grid.symbol[square] | (grid.in_line[square] >> stretch.direction & 1) * IN_LINE
        square += step
    choosy &= (1 << stretch.length) - 1
    while choosy:
        offset = lowest_bit(choosy)
        choosy &= choosy - 1
        allowed = allowed_on(grid, first_square(stretch) + offset * step, stretch.direction)
        append(key, CHOOSY | offset)
        for shift in range(0, 24, 8):
            append(key, allowed >> shift & 255)
    seal(key)


cdef void _show_only(Catalogue* catalogue, const Stage* stage, Stretch stretch) noexcept nogil:
    # A survey starts from the grid's list of tiles. So that it spends nothing on the rest of the board, the list
    # holds only the stretch's own, and those that make a square of it choosy.
    cdef Grid* grid = &catalogue.excerpt
    cdef uint32_t choosy = stage.lanes.choosy[stretch.lane] >> stretch.first
    cdef int square = first_square(stretch), step = step_of(stretch.direction), offset, side, other
    grid.symbol[square - step] = grid.symbol[square + stretch.length * step] = OFF
    grid.tile_count = 0
    for offset in range(stretch.length):
        catalogue.through[square] = 1
        if grid.symbol[square] != EMPTY:
            grid.tiles[grid.tile_count] = square
            grid.tile_count += 1
        for side in range(2 * DIRECTIONS if choosy >> offset & 1 else 0):
            other = square + step_of(side // 2) if side % 2 else square - step_of(side // 2)
            if side // 2 != stretch.direction and grid.symbol[other] < EMPTY:
                grid.tiles[grid.tile_count] = other
                grid.tile_count += 1
        square += step


cdef int64_t _search(
    Catalogue* catalogue, const Stage* stage, Stretch stretch, Supply stock, Query* query
) noexcept nogil:
    cdef Finder* finder = catalogue.finder
    cdef int symbol
    if finder.halt != RUNNING:
        return 0
    catalogue.excerpt = stage.game.grid
    for symbol in range(PLUS, SYMBOLS):
        catalogue.excerpt.stock[symbol] = stock >> shift_of(symbol) & 255
    if stretch.length:
        _show_only(catalogue, stage, stretch)
        query.directions, query.through = 1 << stretch.direction, catalogue.through
    cdef int64_t count = find(finder, &catalogue.excerpt, query, False)
    memset(catalogue.through, 0, SQUARES)
    if finder.halt == FULL and count == MAX_LISTED and not finder.worker.keeper.out_of_memory:
        finder.halt = RUNNING  # It is the list that is full, and not the memory.
    return count


cdef const Page* _add_page(
    Catalogue* catalogue, const Key* key, Stretch stretch, const Record* moves, int64_t count, int64_t least
) noexcept nogil:
    # NULL if the finder has halted.
    cdef int64_t index
    cdef Listed* listed = NULL
    cdef Record* move
    if not charge(catalogue.finder, count // 4):
        return NULL
    if catalogue.pages.entries.size + catalogue.moves.size > MAX_BYTES:
        release_catalogue(catalogue)
    cdef int64_t first = catalogue.moves.size // sizeof(Listed)
    if count:
        listed = <Listed*>extend(&catalogue.moves, count * sizeof(Listed))
    cdef Page* page = <Page*>enter(&catalogue.pages, key, sizeof(Page)) if listed or not count else NULL
    if not page:
        catalogue.finder.halt = FULL
        return NULL
    page[0] = Page(first, count, least)
    for index in range(count):
        listed[index] = Listed(moves[index], symbols_laid(moves + index))
        move = &listed[index].move
        if stretch.length:
            move.column = place_of(move.direction, move.row, move.column) - stretch.first
    return page


cdef Listing moves_that_keep(Catalogue* catalogue, const Stage* stage, Stretch stretch) noexcept nogil:
    cdef const Grid* grid = &stage.game.grid
    cdef Supply stock = assumption(catalogue, supply_of(grid.stock))
    cdef Query query
    cdef Key key
    _make_key(stage, stretch, rack_word(&grid.rack, False), stock, &key)
    cdef const Page* page = <const Page*>fetch(&catalogue.pages, &key)
    if not page:
        query = best_of(grid, MAX_LISTED)
        query.goal, query.max_digits = LIST, query.max_digits - 1
        count = _search(catalogue, stage, stretch, stock, &query)
        page = _add_page(catalogue, &key, stretch, catalogue.finder.worker.keeper.records, count, -NO_SCORE)
    if not page:
        return Listing(NULL, 0, False)
    return Listing(<const Listed*>catalogue.moves.data + page.first, page.count, page.count < MAX_LISTED)


cdef struct Quest:
    # For a way out.
    const Stage* stage
    int tiles
    uint64_t rack
    Supply stock, assumed
    int64_t least  # Rises above each move that is found.
    Record move  # Lays nothing until then.


cdef inline void _start_quest(
    Quest* quest, const Catalogue* catalogue, const Stage* stage, int tiles, uint64_t rack, Supply stock, int64_t least
) noexcept nogil:
    quest.stage, quest.tiles, quest.rack = stage, tiles, rack
    quest.stock, quest.assumed, quest.least = stock, assumption(catalogue, stock), max(least, -NO_SCORE)
    quest.move.laid = 0


cdef int64_t _most_by_digits(const Grid* grid, Stretch stretch, int tiles, int64_t least) noexcept nogil:
    # A quick ceiling for the stretch. It goes by the number of digits, and then by how many can touch in a result.
    cdef const uint8_t* symbols = grid.symbol + first_square(stretch)
    cdef int step = step_of(stretch.direction), digits = tiles, longest = 0, offset, laid
    cdef uint32_t standing = 0, vacant = 0
    cdef uint32_t ends[MAX_RACK + 1]  # By the tiles laid: where a run of `longest` digits can end.
    for offset in range(stretch.length):
        digits += symbols[offset * step] <= 9
        standing |= (symbols[offset * step] <= 9) << offset
        vacant |= (symbols[offset * step] == EMPTY) << offset
    if most_with(digits) < least or tiles > MAX_RACK:
        return most_with(digits)
    memset(ends, 255, sizeof(ends))
    while ends[tiles]:
        for laid in range(tiles, -1, -1):
            ends[laid] = (ends[laid] & standing | (ends[laid - 1] & vacant if laid else 0)) << 1
        longest += ends[tiles] != 0
    return min(most_with(digits), MAX_OPERATIONS * most_with(2 * longest))


cdef const Page* _best_way_out(
    Catalogue* catalogue, const Quest* quest, Stretch stretch, Supply assumed, bint searching
) noexcept nogil:
    # NULL if it would take a search that is not allowed, or if the finder halts.
    cdef Key key
    _make_key(quest.stage, stretch, quest.rack, assumed, &key)
    cdef const Page* page = <const Page*>fetch(&catalogue.pages, &key)
    if page != NULL and (page.count != 0 or page.least <= quest.least):
        return page
    if not searching:
        return NULL
    cdef Query query = best_of(&quest.stage.game.grid, 1)
    query.min_digits, query.settles_ties = query.max_digits, False
    # A bar makes a search quicker, but a stretch that comes up again should not need one each time.
    query.min_score = quest.least if not page else quest.least // 8 if quest.least > 100 else -NO_SCORE
    cdef int64_t count = _search(catalogue, quest.stage, stretch, assumed, &query)
    cdef const Record* found = &catalogue.finder.moves[0].record if count else NULL
    return _add_page(catalogue, &key, stretch, found, count, query.min_score)


cdef int64_t _look_in_stretch(Catalogue* catalogue, Quest* quest, Stretch stretch, bint searching) noexcept nogil:
    # Gives the stretch's ceiling under the quest's assumption, or NO_SCORE if it could not finish.
    cdef Supply assumed = quest.assumed
    cdef const Page* page
    cdef const Listed* best
    cdef int64_t ceiling = _most_by_digits(&quest.stage.game.grid, stretch, quest.tiles, quest.least)
    if stretch.length and ceiling < quest.least:
        return ceiling
    while True:
        page = _best_way_out(catalogue, quest, stretch, assumed, searching)
        if not page:
            return NO_SCORE
        best = <const Listed*>catalogue.moves.data + page.first
        if assumed == quest.assumed:
            ceiling = best.move.score if page.count else page.least - 1
        if not page.count or best.move.score < quest.least:
            return ceiling
        if covers(quest.stock, best.symbols):
            quest.move, quest.least = placed(&best.move, stretch), best.move.score + 1
            return ceiling
        assumed = lowered(assumed, quest.stock, best.symbols)


cdef int64_t _look_in_lane(Catalogue* catalogue, Quest* quest, int lane, bint searching) noexcept nogil:
    cdef Stretch stretches[MAX_STRETCHES]
    cdef int64_t ceiling = -NO_SCORE - 1
    cdef int index, count = cut_lane(quest.stage, lane, quest.tiles, stretches)
    charge(catalogue.finder, 1 + count)
    for index in range(count):
        ceiling = max(ceiling, _look_in_stretch(catalogue, quest, stretches[index], searching))
    return ceiling


cdef int64_t survey_lane(
    Catalogue* catalogue, const Stage* stage, int lane, uint64_t rack, Supply assumed, int64_t least
) noexcept nogil:
    cdef Quest quest
    _start_quest(&quest, catalogue, stage, 1, rack, assumed, least)
    return _look_in_lane(catalogue, &quest, lane, True)


cdef inline bint _settles_lane(Catalogue* catalogue, Quest* quest, int lane, bint searching) noexcept nogil:
    # False if it would take a search that is not allowed.
    cdef const Lanes* lanes = &quest.stage.lanes
    if most_with(lanes.digits[lane] + quest.tiles) < quest.least:
        return True
    if lanes.stamps[lane] == lanes.stamp and quest.tiles == 1:  # No other stage will have this lane.
        return _look_in_lane(catalogue, quest, lane, searching) != NO_SCORE
    cdef int64_t* known = ceiling_of(catalogue, where_is(quest.stage, lane), quest.rack, quest.assumed)
    if known[0] >= quest.least:
        known[0] = _look_in_lane(catalogue, quest, lane, searching)
    return known[0] != NO_SCORE


cdef bint find_way_out(
    Catalogue* catalogue, Stage* stage, int64_t least, int64_t enough, Record* move
) noexcept nogil:
    cdef const Grid* grid = &stage.game.grid
    cdef Quest quest
    _start_quest(
        &quest, catalogue, stage, rack_size(&grid.rack), rack_word(&grid.rack, True), supply_of(grid.stock), least
    )
    cdef uint8_t unsettled[LANES]
    cdef int count = 0, lane, index
    draw_lanes(stage, &catalogue.stamps)
    charge(catalogue.finder, 15)
    for lane in range(lanes_in_play(grid)):  # What is known may be enough, or at least raise the bar.
        if quest.move.laid and quest.move.score >= enough:
            break
        if not _settles_lane(catalogue, &quest, lane, False):
            unsettled[count] = lane
            count += 1
    for index in range(count):
        if quest.move.laid and quest.move.score >= enough:
            break
        _settles_lane(catalogue, &quest, unsettled[index], True)
    if quest.move.laid:
        move[0] = quest.move
    return quest.move.laid != 0
