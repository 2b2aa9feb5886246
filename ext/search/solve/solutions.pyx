"""Confirms solutions, pays for them from the rack, and passes them on to be written."""
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from calcula.ext.core.exact cimport Fraction, equals
from calcula.ext.core.grid cimport Rack
from calcula.ext.core.machine cimport POWERS, load
from calcula.ext.core.watch cimport RUNNING
from calcula.ext.search.keeper cimport tile_limit
from calcula.ext.search.plan.formula cimport RESULT, Item, evaluate, number_of, score_of
from calcula.ext.search.query cimport BEST, BY_LEAVE, BY_SCORE, LIST, TIE_BITS, Goal, rank_of
from calcula.ext.search.write.padded_text cimport write_padded
from calcula.ext.search.write.plain_text cimport write_plain


cdef bint _holds(const Formula* formula, const uint8_t* digits) noexcept nogil:
    cdef const Item* item
    cdef Fraction value
    cdef int64_t number
    cdef int index, first = 0
    for index in range(formula.count):
        item = &formula.items[index]
        if item.kind > RESULT:
            continue
        number = number_of(formula, item, digits)
        if number > item.cap or (item.length > 1 and number < POWERS[item.length - 1]):
            return False
        if item.kind == RESULT:
            if not evaluate(formula, first, index, digits, &value):
                return False
            if not equals(value, -number if item.negative else number):
                return False
            first = index
    return True


cdef bint _pay(const Batch* batch, Solution* solution) noexcept nogil:
    # Real digits go first, and a swap is made only for a joker that the rack lacks, with a spare digit.
    # False if there are too few of those, which can happen when jokers were counted apart from swaps.
    cdef Rack leave = batch.grid.rack
    cdef int slot, digit, jokers = 0, swaps, spare
    solution.jokers = 0
    for slot in range(batch.formula.slots - 1, -1, -1):
        digit = solution.digits[slot]
        spare = leave.digits[digit] > 0
        leave.digits[digit] -= spare
        solution.jokers |= (1 - spare) << slot
        jokers += 1 - spare
    swaps = max(0, jokers - leave.jokers)
    solution.swaps = swaps
    solution.rank = rank_of(solution.score, swaps, jokers, 0)
    solution.key = solution.score if batch.query.distinct == BY_SCORE else 0
    if not swaps and batch.query.distinct < BY_LEAVE:
        return True
    cdef int64_t key = leave.jokers + swaps - jokers
    for digit in range(10):
        spare = min(swaps, leave.digits[digit], batch.grid.board_jokers[digit])
        swaps -= spare
        key = key << 4 | leave.digits[digit] - spare
    if batch.query.distinct >= BY_LEAVE:
        solution.key = key
    return not swaps


cdef bint accept(Batch* batch, const uint8_t* digits, bint certain) noexcept nogil:
    cdef Solution* solution = &batch.solutions[batch.count]
    cdef Goal goal = batch.query.goal
    cdef int64_t bar = load(batch.keeper.bar)
    solution.score = score_of(batch.formula, digits)
    if not bar >> TIE_BITS <= solution.score <= batch.query.max_score:
        return True
    memcpy(solution.digits, digits, sizeof(solution.digits))
    if goal == BEST and not (_pay(batch, solution) and tile_limit(batch.keeper, solution) >= batch.least_tiles):
        return batch.best_rank >= bar
    if not certain and not _holds(batch.formula, digits):
        return True
    if goal == LIST:
        _pay(batch, solution)
    batch.accepted += 1
    batch.count += 1
    return (batch.count < BATCH_SIZE and goal != BEST) or flush(batch)


cdef bint flush(Batch* batch) noexcept nogil:
    cdef int count = batch.count
    batch.count = 0
    if count and batch.formula.plain:
        write_plain(&batch.plain_writer, batch.formula, batch.solutions, count, batch.keeper)
    elif count and not write_padded(&batch.padded_writer, batch.formula, batch.solutions, count):
        return False
    return batch.watch.halt == RUNNING
