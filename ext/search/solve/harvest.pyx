"""Confirms a sweep's hits, and counts or lists their moves."""
from libc.stdint cimport uint8_t

from calcula.ext.core.machine cimport lowest_bit
from calcula.ext.core.tiles cimport MAX_RACK, PLUS
from calcula.ext.search.query cimport ANY_OPERATOR
from calcula.ext.search.solve.fillings cimport STEP, STRETCH_WORDS
from calcula.ext.search.solve.solutions cimport accept, flush, holds
from calcula.ext.search.write.plain_rows cimport has_room, start_rows, write_rows
from calcula.ext.search.write.plain_text cimport PlainWriter, count_sites, find_sites, fitting_pairs


cdef inline void _read_digits(const Harvest* h, int filling, uint8_t* digits) noexcept nogil:
    cdef int slot
    for slot in range(h.formula.slots):
        digits[slot] = h.fillings.digits[slot * h.fillings.stride + filling]


cdef inline void _set_operators(Formula* formula, uint64_t chosen) noexcept nogil:
    cdef int index
    for index in range(1, formula.count - 1):
        formula.items[index].operator = PLUS + lowest_bit(chosen >> 4 * index & ANY_OPERATOR or 1)


cdef void _confirm(Harvest* h, uint64_t chosen, const uint32_t* hits, int stride, uint32_t* solutions) noexcept nogil:
    # Keeps the hits that are solutions in the integers.
    cdef uint8_t digits[MAX_RACK]
    cdef uint32_t bits
    cdef int word
    _set_operators(h.formula, chosen)
    for word in range(h.words):
        solutions[word] = bits = hits[word * stride]
        while bits:
            _read_digits(h, h.first + word * STEP + lowest_bit(bits), digits)
            if not holds(h.formula, digits):
                solutions[word] ^= bits & -bits
            h.batch.watch.credit -= 1
            bits &= bits - 1


cdef void _hand_over_singly(Harvest* h, uint64_t chosen, const uint32_t* hits, int stride) noexcept nogil:
    cdef uint8_t digits[MAX_RACK]
    cdef uint32_t bits
    cdef int word
    _set_operators(h.formula, chosen)
    for word in range(h.words):
        bits = hits[word * stride]
        while bits and not h.stopped:
            _read_digits(h, h.first + word * STEP + lowest_bit(bits), digits)
            h.stopped = not accept(h.batch, digits, True)
            bits &= bits - 1
    h.stopped = h.stopped or not flush(h.batch)


cdef void site_formula(Harvest* h) noexcept nogil:
    h.is_sited, h.stopped = True, not find_sites(&h.batch.plain_writer, h.formula)
    if not h.counts:
        start_rows(&h.rows, &h.batch.plain_writer, h.formula, h.fillings)


cdef void collect(Harvest* h, uint64_t chosen, bint certain, const uint32_t* hits, int stride) noexcept nogil:
    cdef uint32_t solutions[STRETCH_WORDS]
    if not h.is_sited:
        site_formula(h)
    cdef int sites = count_sites(&h.batch.plain_writer, chosen)
    if not sites:
        return
    if not certain:
        _confirm(h, chosen, hits, stride, solutions)
        hits, stride = solutions, 1
    cdef int count = h.loops.count_hits(hits, stride, h.words)
    if sites > 0 and h.counts:
        h.batch.keeper.seen += sites * count
    elif sites > 0 and has_room(h.batch.keeper, sites * count):
        write_rows(&h.rows, chosen, h.first, hits, stride, h.words, count, h.batch.keeper)
    else:
        _hand_over_singly(h, chosen, hits, stride)


cdef bint count_pairs(Harvest* h, int index, uint64_t chosen, unsigned choices, const uint32_t* hits) noexcept nogil:
    cdef const PlainWriter* writer = &h.batch.plain_writer
    cdef unsigned fitting, counted = 0
    cdef int site, count = 0
    if not h.is_sited:
        site_formula(h)
    if writer.choosy:
        return False
    for site in range(writer.count):
        fitting = choices & fitting_pairs(writer, writer.sites + site, chosen, index)
        if fitting != counted:
            counted, count = fitting, h.loops.count_choices(hits, fitting, h.words)
        h.batch.keeper.seen += count
    return True
