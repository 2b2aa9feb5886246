"""Tries the usual ways to grow and to chain each line, for two crowds of racks."""
from libc.string cimport memset

from calcula.ext.bots.crowd cimport Cost, able_to_pay, add_number
from calcula.ext.bots.standing cimport StandingLine, read_line, starts_line
from calcula.ext.core.machine cimport POWERS, lowest_bit
from calcula.ext.core.tiles cimport EQUALS, MINUS, PLUS, TIMES


cdef enum:
    MOVES_A_LINE = 100  # Large racks have thousands, and more would add little.


cdef struct Trial:
    # One line's moves, as they are tried.
    const GameState* game
    const LikelyRacks* rival
    const LikelyRacks* own
    Openings* found
    StandingLine line
    int64_t unit
    int moves_left
    uint64_t rival_has_one
    uint64_t own_moves[LEVELS]


cdef inline int _level(int64_t score, int64_t unit) noexcept nogil:
    # Below 0 for a score too small to matter.
    return min((magnitude(score) - magnitude(unit) + 19 + 3 * LEVELS) // 3 - LEVELS - 1, LEVELS - 1)


cdef inline int _length(int64_t number) noexcept nogil:
    cdef int length = 1
    while length < 18 and number >= POWERS[length]:
        length += 1
    return length


cdef inline bint _available(const GameState* game, int symbol) noexcept nogil:
    return game.sign_rack or game.grid.stock[symbol] > 0


cdef void _try(Trial* trial, const Cost* cost, int64_t score) noexcept nogil:
    cdef int level = _level(score, trial.unit)
    if level < 0 or score > trial.game.grid.rules.cap:
        return
    cdef uint64_t able = able_to_pay(trial.rival, cost)
    trial.found.rival[level] |= able
    trial.rival_has_one |= able
    trial.own_moves[level] |= able_to_pay(trial.own, cost)
    trial.moves_left -= 1


cdef void _try_prefix(Trial* trial, int64_t times, int64_t glued, int gained) noexcept nogil:
    # 9x89=801 becomes 93+89x89=8014: an 8 is `glued` to its head, an added number makes up the difference, and its
    # result has `gained` a digit. With `times` above 1, a multiplier goes before the head too.
    cdef const StandingLine* line = &trial.line
    cdef int times_digits = _length(times) if times > 1 else 0, glued_digits = _length(glued) if glued else 0
    cdef int spare = trial.game.rack_size - gained - times_digits - glued_digits
    cdef int room = line.before - times_digits - (times > 1) - glued_digits
    if spare < 0 or room < 0:
        return
    cdef int64_t value = line.result, lowest = line.result * POWERS[gained], added, limit = 1
    if times > 1 or glued:
        value += (times * (line.head + glued * POWERS[line.head_digits]) - line.head) * line.factor
    if room > 1 and _available(trial.game, PLUS):
        limit = POWERS[min(spare, room - 1)]
    cdef Cost shared, cost
    shared.count = 0
    add_number(&shared, times, times_digits)
    add_number(&shared, glued, glued_digits)
    for added in range(max(0, lowest - value), min(limit, lowest + POWERS[gained] - value)):
        if trial.moves_left <= 0 or value + added > trial.game.grid.rules.cap:
            return
        cost = shared
        add_number(&cost, added, _length(added) if added else 0)
        add_number(&cost, value + added - lowest, gained)
        _try(trial, &cost, value + added)


cdef void _try_growing(Trial* trial, int gained) noexcept nogil:
    cdef const StandingLine* line = &trial.line
    cdef int64_t glued, times, term, most
    _try_prefix(trial, 1, 0, gained)
    if line.factor <= 0 or line.head_digits > 7:
        return
    # The most that the line's first term may come to.
    cdef int64_t ceiling = (line.result + 1) * POWERS[gained] - 1 - line.result + line.head * line.factor
    ceiling //= line.factor
    most = (ceiling - line.head) // POWERS[line.head_digits]
    for glued in range(most, max(0, most - 6), -1):
        _try_prefix(trial, 1, glued, gained)
    if line.before < 2 or not _available(trial.game, TIMES):
        return
    for glued in range(10):
        term = line.head + glued * POWERS[line.head_digits]
        most = ceiling // term if term else 0
        for times in range(most, max(1, most - 2), -1):
            _try_prefix(trial, times, glued, gained)


cdef void _try_chain(Trial* trial, int64_t operand, int64_t result) noexcept nogil:
    cdef int operand_digits = 1 + (operand > 9), digits = operand_digits + _length(result)
    cdef Cost cost
    if result > 0 and digits <= trial.game.rack_size and digits + 2 <= trial.line.after:
        cost.count = 0
        add_number(&cost, operand, operand_digits)
        add_number(&cost, result, digits - operand_digits)
        _try(trial, &cost, result)


cdef void _try_chaining(Trial* trial) noexcept nogil:
    cdef int64_t operand, result = trial.line.result
    cdef bint long_operands = trial.line.result_digits + 4 <= trial.game.rack_size
    if _available(trial.game, TIMES):
        for operand in range(99 if long_operands and _level(99 * result, trial.unit) > 5 else 9, 0, -1):
            _try_chain(trial, operand, result * operand)
    if _level(result, trial.unit) < 2:
        return
    for operand in range(10):
        if _available(trial.game, PLUS):
            _try_chain(trial, operand, result + operand)
        if _available(trial.game, MINUS):
            _try_chain(trial, operand, result - operand)


cdef inline int64_t _worth(const Grid* grid, const StandingLine* line, Room room) noexcept nogil:
    # About what a move would score, if the line has that kind of room.
    cdef int64_t grown = line.result * (100 if room == GROWS_TWICE else 10)
    if room == CHAINS:
        if grid.stock[EQUALS] > 0 and line.after >= line.result_digits + 3:
            return min(line.result * (9 if line.after > line.result_digits + 3 else 1), grid.rules.cap)
    elif room == PRECEDED:
        if grid.stock[EQUALS] > 0 and line.before >= line.head_digits + 2:
            return line.head
    elif line.operations == 1 and line.after > (room == GROWS_TWICE) and grown <= grid.rules.cap:
        if line.before >= (6 if room == GROWS_FREELY else 3):
            return grown
    return 0


cdef void _try_line(Trial* trial) noexcept nogil:
    cdef const Grid* grid = &trial.game.grid
    cdef const StandingLine* line = &trial.line
    cdef int64_t grown
    cdef int* richest
    cdef int gained, level, room, digits
    trial.moves_left, trial.rival_has_one = MOVES_A_LINE, 0
    memset(trial.own_moves, 0, sizeof(trial.own_moves))
    if line.operations == 1 and line.before and line.result:
        for gained in range(min(line.after, 3), 0, -1):
            grown = line.result * POWERS[gained]
            if trial.unit <= grown <= grid.rules.cap:
                _try_growing(trial, gained)
    if grid.stock[EQUALS] > 0 and line.after >= line.result_digits + 3 and line.result_digits < trial.game.rack_size:
        _try_chaining(trial)
    if trial.moves_left < MOVES_A_LINE:
        for level in range(LEVELS):
            trial.found.own[level] |= trial.own_moves[level]
            trial.found.own_alone[level] |= trial.own_moves[level] & ~trial.rival_has_one
    for room in range(<int>ROOMS):
        # A rack cannot write out again a number that is longer than itself.
        digits = line.result_digits if room == CHAINS else line.head_digits if room == PRECEDED else 0
        if digits < trial.game.rack_size:
            grown = _worth(grid, line, <Room>room)
            level, richest = _level(grown, trial.unit) + 1 if grown else 0, trial.found.richest[room]
            richest[0], richest[1] = max(richest[0], level), max(richest[1], min(richest[0], level))


cdef void find_openings(
    const GameState* game, int64_t unit, const LikelyRacks* rival, const LikelyRacks* own, Openings* found
) noexcept nogil:
    cdef const Grid* grid = &game.grid
    cdef Trial trial
    cdef int index, square, directions, level
    memset(found, 0, sizeof(Openings))
    trial.game, trial.unit, trial.rival, trial.own, trial.found = game, unit, rival, own, found
    for index in range(grid.tile_count if grid.rules.chains else 0):
        square = grid.tiles[index]
        directions = grid.in_line[square]
        while directions:
            if starts_line(grid, square, lowest_bit(directions)):
                read_line(grid, square, lowest_bit(directions), &trial.line)
                if trial.line.before > 2 or trial.line.after:
                    _try_line(&trial)
            directions &= directions - 1
    for level in range(LEVELS - 1, 0, -1):
        found.rival[level - 1] |= found.rival[level]
        found.own[level - 1] |= found.own[level]
        found.own_alone[level - 1] |= found.own_alone[level]


cdef void _mark(const StandingLine* line, int before, int after, uint8_t* flags) noexcept nogil:
    cdef int offset
    for offset in range(1, min(line.before, before) + 1):
        flags[line.first - offset * line.step] = 1
    for offset in range(1, min(line.after + 1, after) + 1):
        flags[line.last + offset * line.step] = 1


cdef bint mark_threats(const Grid* grid, int64_t unit, uint8_t* flags) noexcept nogil:
    cdef StandingLine line
    cdef bint marked = False
    cdef int index, direction
    for index in range(grid.tile_count if grid.rules.chains else 0):
        for direction in range(4):
            if not starts_line(grid, grid.tiles[index], direction):
                continue
            read_line(grid, grid.tiles[index], direction, &line)
            if _worth(grid, &line, GROWS) > 2 * unit:
                _mark(&line, before=3, after=2, flags=flags)
                marked = True
            if _worth(grid, &line, CHAINS) > 2 * unit:
                _mark(&line, before=0, after=line.result_digits + 4, flags=flags)
                marked = True
    return marked
