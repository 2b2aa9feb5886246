"""The network's inputs. Each is a byte, in which 64 stands for yes, for certain, or for a usual amount."""
from libc.stdint cimport INT64_MIN, uint64_t
from libc.string cimport memcpy, memset

from calcula.ext.bots.crossings cimport LENGTHS, SPARES, Crossings, count_crossings
from calcula.ext.bots.crowd cimport ANY, LikelyRacks, draw_evenly, gather, how_many, make_swaps
from calcula.ext.bots.game_state cimport JOKER, digits_in, passes_left, symbol_tiles_in, wanted
from calcula.ext.bots.openings cimport LEVELS, PRECEDED, ROOMS, Openings, find_openings, magnitude
from calcula.ext.core.machine cimport POWERS
from calcula.ext.core.tiles cimport DIVIDE, EQUALS, MAX_RACK, MINUS, PLUS, TIMES, Rules


cdef enum:
    YES = 64
    LONGEST_LEAD = 200  # Ordinary moves. Training meets too few longer leads to tell them apart.

cdef int64_t ORDINARY_SCORES[MAX_RACK + 1]  # By the size of the rack.
ORDINARY_SCORES[:] = [10, 10, 20, 60, 200, 700, 2500, 8000, 25000, 80000]


cdef inline void _put(uint8_t** out, int64_t value) noexcept nogil:
    out[0][0] = max(0, min(value, 255))
    out[0] += 1


cdef inline void _flag(uint8_t** out, bint value) noexcept nogil:
    _put(out, YES if value else 0)


cdef inline void _count(uint8_t** out, int count, int most) noexcept nogil:
    # At least one, at least two, and so on.
    cdef int least
    for least in range(1, most + 1):
        _flag(out, count >= least)


cdef inline void _ramp(uint8_t** out, int64_t value, int low, int high) noexcept nogil:
    _put(out, YES * (max(low, min(value, high)) - low) // (high - low))


cdef int64_t unit_of(const GameState* game) noexcept nogil:
    return max(10, min(ORDINARY_SCORES[game.rack_size], (game.grid.rules.cap + 1) // 10 * 7))


cdef void take_stock(PlayerKnowledge* knowledge, const GameState* game, const int* leave) noexcept nogil:
    cdef int seat, kind, known, follower = follower_of(game)
    knowledge.viewpoint = FOLLOWER if leave else MOVER
    memcpy(knowledge.unseen, game.bag, sizeof(game.bag))
    memset(knowledge.known, 0, sizeof(knowledge.known))
    for seat in range(game.players):
        if seat == game.mover:
            continue
        for kind in range(KINDS):
            known = leave[kind] if leave and seat == follower else game.shown[seat][kind]
            knowledge.unseen[kind] += game.hands[seat][kind] - known
            if seat == follower:
                knowledge.known[kind] = known
    knowledge.hidden = 0
    if game.players > 1:
        knowledge.hidden = min(digits_in(game.hands[follower]) - digits_in(knowledge.known), <int>MAX_RACK)
    draw_evenly(&knowledge.draws, knowledge.unseen, knowledge.hidden + min(game.rack_size, digits_in(game.bag)))


cdef void _describe_rules(uint8_t** out, const GameState* game, int64_t unit) noexcept nogil:
    cdef const Rules* rules = &game.grid.rules
    cdef int headroom = magnitude(rules.cap) - magnitude(unit)
    _flag(out, game.players == 1)
    _count(out, game.players - 2, 2)
    _ramp(out, game.players, 4, 6)
    _count(out, game.rack_size - 3, 3)
    _ramp(out, game.rack_size, 6, 9)
    _ramp(out, headroom, 4, 16)
    _ramp(out, headroom, 16, 32)
    _ramp(out, headroom, 32, 64)
    _ramp(out, magnitude(ORDINARY_SCORES[game.rack_size]) - magnitude(unit), 0, 32)
    _ramp(out, rules.size, 5, 12)
    _ramp(out, rules.size, 12, 20)
    _ramp(out, rules.max_operators, 1, 3)
    _ramp(out, game.sign_rack, 0, 1)
    _ramp(out, game.sign_rack, 1, 6)
    _flag(out, rules.chains)
    _flag(out, rules.algebraic)
    _flag(out, rules.parentheses or rules.left_to_right)
    _flag(out, rules.contacts)
    _flag(out, game.open_bag)


cdef void _describe_lead(uint8_t** out, int64_t lead, int64_t unit) noexcept nogil:
    cdef int64_t side
    lead = max(-LONGEST_LEAD * unit, min(lead, LONGEST_LEAD * unit))
    for side in range(-1, 2, 2):
        _ramp(out, YES * side * lead // unit, 0, 2 * YES)
        _put(out, 2 * (magnitude(side * lead + unit) - magnitude(unit)))


cdef void _describe_totals(uint8_t** out, const GameState* game, const int64_t* totals, int64_t unit) noexcept nogil:
    # The mover's lead over the follower, and over the best and the next best of all rivals.
    cdef int64_t first = INT64_MIN, second = INT64_MIN
    cdef bint counted = totals != NULL and game.players > 1
    cdef int seat
    for seat in range(game.players if counted else 0):
        if seat != game.mover:
            first, second = max(first, totals[seat]), max(second, min(first, totals[seat]))
    _describe_lead(out, totals[game.mover] - totals[follower_of(game)] if counted else 0, unit)
    _describe_lead(out, totals[game.mover] - first if counted else 0, unit)
    _describe_lead(out, totals[game.mover] - second if counted and game.players > 2 else 0, unit)


cdef void _describe_tiles(uint8_t** out, const int* tiles, const LikelyRacks* crowd) noexcept nogil:
    cdef int digit, count, twins = 0
    for digit in range(10):
        _flag(out, tiles[digit])
        twins += max(0, tiles[digit] - 1)
    _put(out, YES * twins)
    _put(out, YES // 4 * digits_in(tiles))
    _count(out, tiles[JOKER], 3)
    for count in range(1, 6):  # Once refilled, and with the swaps made.
        _put(out, how_many(crowd.holds[ANY][count]))
    _count(out, tiles[TIMES], 2)
    _count(out, tiles[PLUS], 1)
    _count(out, tiles[MINUS], 1)
    _put(out, YES // 2 * (symbol_tiles_in(tiles) - tiles[PLUS] - tiles[MINUS] - tiles[TIMES]))


cdef void _describe_unseen(uint8_t** out, const GameState* game, const int* unseen) noexcept nogil:
    cdef int digit, on_board = 0, size = max(1, digits_in(unseen))
    for digit in range(10):
        _put(out, 5 * YES * unseen[digit] // size)
        on_board += game.grid.board_jokers[digit]
    _put(out, 10 * YES * unseen[JOKER] // size)
    _put(out, YES // 4 * unseen[JOKER])
    _put(out, YES // 3 * on_board)
    _put(out, 2 * YES * unseen[TIMES] // max(1, symbol_tiles_in(unseen)))


cdef void _describe_ending(uint8_t** out, const GameState* game) noexcept nogil:
    # Who will have the last turn, and how many come before it.
    cdef int drawn = wanted(game), left = digits_in(game.bag) - drawn, step, symbol
    cdef int fifths = 5 * left // game.rack_size  # Of a rack.
    cdef const int* stock = &game.grid.stock[0]
    _count(out, left, 1)
    _count(out, fifths - 1, 11)
    for step in range(12, 30, 3):
        _ramp(out, fifths, step, step + 3)
    _ramp(out, fifths, 30, 45)
    _ramp(out, fifths, 45, 70)
    _ramp(out, fifths, 70, 130)
    _count(out, game.rack_size - digits_in(game.hands[game.mover]) - drawn, 4)
    _count(out, game.rack_size - digits_in(game.hands[follower_of(game)]) if game.players > 1 else 0, 4)
    _count(out, 6 - passes_left(game), 5)
    _flag(out, game.passes)
    _flag(out, not game.grid.tile_count)
    _put(out, game.grid.tile_count // 2)
    _count(out, stock[EQUALS], 6)
    _ramp(out, stock[EQUALS], 6, 12)
    _ramp(out, 5 * stock[EQUALS] - fifths, -20, 0)
    _ramp(out, 5 * stock[EQUALS] - fifths, 0, 25)
    _count(out, 0 if game.sign_rack else stock[TIMES], 3)
    for symbol in range(PLUS, DIVIDE):
        _ramp(out, 0 if game.sign_rack else stock[symbol], 0, 3)
        _ramp(out, 0 if game.sign_rack else stock[symbol], 3, 12)


cdef void _describe_chances(uint8_t** out, const uint64_t* racks) noexcept nogil:
    cdef int level
    for level in range(0, LEVELS, 3):
        _put(out, (how_many(racks[level]) + how_many(racks[level + 1]) + how_many(racks[level + 2])) * 2 // 3)


cdef void _describe_board(
    uint8_t** out, const GameState* game, int64_t unit, const LikelyRacks* rival, const LikelyRacks* own
) noexcept nogil:
    cdef Openings openings
    cdef Crossings crossings
    cdef int room, level, length, spare, loose, shortest = 2
    find_openings(game, unit, rival, own, &openings)
    _describe_chances(out, openings.rival)
    _describe_chances(out, openings.own)
    _describe_chances(out, openings.own_alone)
    for room in range(<int>ROOMS):
        for level in range(3, 10 if room == PRECEDED else LEVELS - 3, 6):
            _ramp(out, openings.richest[room][0], level, level + 6)
        _put(out, 4 * openings.richest[room][1])
    while unit >= POWERS[shortest]:
        shortest += 1
    count_crossings(game, shortest, &crossings)
    for length in range(LENGTHS):
        for spare in range(SPARES):
            for loose in range(2):
                _put(out, 3 * magnitude(1 + crossings.places[length][spare][loose]) // 2)


cdef int describe(
    const GameState* game, const PlayerKnowledge* knowledge, const int64_t* totals, uint8_t* features
) noexcept nogil:
    cdef const int* hand = game.hands[game.mover]
    cdef uint8_t* out = features
    cdef int64_t unit = unit_of(game)
    cdef LikelyRacks own, rival
    memset(features, 0, FEATURES)
    gather(&rival, knowledge.known, &knowledge.draws, 0, knowledge.hidden)
    gather(&own, hand, &knowledge.draws, knowledge.hidden, max(0, wanted(game)))
    make_swaps(&rival, &own, game.grid.board_jokers)
    _flag(&out, knowledge.viewpoint == FOLLOWER)
    _describe_rules(&out, game, unit)
    _describe_totals(&out, game, totals, unit)
    _describe_tiles(&out, hand, &own)
    _describe_tiles(&out, knowledge.known, &rival)
    _describe_unseen(&out, game, knowledge.unseen)
    _describe_ending(&out, game)
    _describe_board(&out, game, unit, &rival, &own)
    return out - features
