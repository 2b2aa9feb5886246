"""Searches one stretch at a time, and remembers what it found."""
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from calcula.ext.bots.endgame_lanes cimport MAX_STRETCHES, cut_stretches, place_of
from calcula.ext.bots.endgame_store cimport Key, append, empty, enter, extend, fetch, seal
from calcula.ext.bots.finder cimport best_of, charge, find
from calcula.ext.core.grid cimport cross_check, rack_size
from calcula.ext.core.tiles cimport DIRECTIONS, EMPTY, EQUALS, OFF
from calcula.ext.core.watch cimport FULL, RUNNING
from calcula.ext.search.query cimport LIST, NO_SCORE, Query


cdef enum:
    MAX_BYTES = 96 << 20  # A catalogue that has grown past this starts afresh.
    IN_LINE = 32  # In a key, a square is its symbol, with this bit if it stands in a line along the stretch.
    CHOOSY = 64  # Each choosy square follows: its offset with this bit, and three bytes for what it allows.
    GOING_OUT = 1 << 7  # With a key's jokers.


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


cdef Supply _lowered(Supply assumed, Supply stock, Supply symbols) noexcept nogil:
    # Takes the true count of each symbol of which `symbols` has more than the stock.
    cdef Supply lacking = (~((stock | high_bits()) - symbols) & high_bits()) >> 7
    return assumed & ~(lacking * 255) | stock & lacking * 255


cdef inline Supply _first_assumption(const Catalogue* catalogue, Supply stock) noexcept nogil:
    # A symbol that has run out rules out too many moves to be ignored.
    return _lowered(catalogue.stock, stock, high_bits() >> 7)


cdef uint64_t _rack_word(const Grid* grid, bint going_out) noexcept nogil:
    cdef uint64_t word = grid.rack.jokers | (GOING_OUT if going_out else 0)
    cdef int digit
    for digit in range(10):
        word = word << 5 | grid.rack.digits[digit]
    return word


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
        allowed = cross_check(grid, first_square(stretch) + offset * step, stretch.direction)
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
    cdef Supply stock = _first_assumption(catalogue, supply_of(grid.stock))
    cdef Query query
    cdef Key key
    _make_key(stage, stretch, _rack_word(grid, False), stock, &key)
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
    uint64_t rack
    Supply stock, assumed
    int64_t least  # Rises above each move that is found.
    Record* move
    bint found


cdef bint _look_in(Catalogue* catalogue, Quest* quest, Stretch stretch, bint searching) noexcept nogil:
    # False if it would take a search, and that is not allowed.
    cdef Supply assumed = quest.assumed
    cdef const Page* page
    cdef const Listed* best
    cdef const Record* found
    cdef Query query
    cdef Key key
    while True:
        _make_key(quest.stage, stretch, quest.rack, assumed, &key)
        page = <const Page*>fetch(&catalogue.pages, &key)
        if not page or (not page.count and page.least > quest.least):
            if not searching:
                return False
            query = best_of(&quest.stage.game.grid, 1)
            query.min_digits, query.settles_ties = query.max_digits, False
            # A bar makes a search quicker, but a stretch that comes up again should not need one each time.
            query.min_score = quest.least if not page else quest.least // 8 if quest.least > 100 else -NO_SCORE
            count = _search(catalogue, quest.stage, stretch, assumed, &query)
            found = &catalogue.finder.moves[0].record if count else NULL
            page = _add_page(catalogue, &key, stretch, found, count, query.min_score)
        if not page or not page.count:
            return True
        best = <const Listed*>catalogue.moves.data + page.first
        if best.move.score < quest.least:
            return True
        if covers(quest.stock, best.symbols):
            quest.move[0], quest.least, quest.found = placed(&best.move, stretch), best.move.score + 1, True
            return True
        assumed = _lowered(assumed, quest.stock, best.symbols)


cdef bint find_way_out(
    Catalogue* catalogue, Stage* stage, int64_t least, int64_t enough, Record* move
) noexcept nogil:
    cdef const Grid* grid = &stage.game.grid
    cdef Stretch stretches[MAX_STRETCHES]
    cdef int count = cut_stretches(stage, rack_size(&grid.rack), stretches), new = 0, index
    cdef Supply stock = supply_of(grid.stock)
    cdef Quest quest = Quest(
        stage, _rack_word(grid, True), stock, _first_assumption(catalogue, stock), max(least, -NO_SCORE), move, False
    )
    charge(catalogue.finder, 20 + count)
    for index in range(count):  # What is known comes first: it may be enough, or at least raise the bar.
        if not _look_in(catalogue, &quest, stretches[index], False):
            stretches[new] = stretches[index]
            new += 1
        elif quest.found and move.score >= enough:
            return True
    for index in range(new):
        _look_in(catalogue, &quest, stretches[index], True)
        if quest.found and move.score >= enough:
            break
    return quest.found
