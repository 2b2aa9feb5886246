# A crowd: up to 64 racks that share one search. A set of them is a mask, so one operation pays for a digit from all.
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from calcula.ext.core.grid cimport Rack
from calcula.ext.core.machine cimport bit, lowest_bit
from calcula.ext.core.tiles cimport ANY_DIGIT, MAX_RACK


cdef enum:
    MAX_CROWD = 64


cdef struct Crowd:
    uint64_t holding[10][MAX_RACK + 1]  # [d][n]: the racks with more than n of the digit d.
    uint64_t with_jokers[MAX_RACK + 2]  # [n]: those with n jokers or more.
    # The racks by their best score so far, the lowest first.
    int64_t scores[MAX_CROWD]
    uint64_t lowest[MAX_CROWD + 1]  # [n]: the first n of them.


cdef struct Payers:
    # The racks that can lay some digits.
    uint64_t with_jokers[MAX_RACK + 2]  # [n]: those that then have n jokers or more.
    uint8_t laid[10]


cdef inline void gather_crowd(Crowd* crowd, const Rack* racks, int count, int64_t score) noexcept nogil:
    # Every rack starts with the same `score`.
    cdef int index, digit, copies
    memset(crowd, 0, sizeof(Crowd))
    for index in range(count):
        for digit in range(10):
            for copies in range(racks[index].digits[digit]):
                crowd.holding[digit][copies] |= bit(index)
        for copies in range(racks[index].jokers + 1):
            crowd.with_jokers[copies] |= bit(index)
    for index in range(MAX_CROWD):
        crowd.scores[index], crowd.lowest[index + 1] = score, crowd.lowest[index] | bit(index)


cdef inline Rack envelope(const Crowd* crowd, uint64_t racks, int slots) noexcept nogil:
    # One rack that can fill `slots` slots in every way that any of these can.
    cdef Rack rack
    cdef int digit
    memset(&rack, 0, sizeof(rack))
    while rack.jokers < slots and crowd.with_jokers[rack.jokers + 1] & racks:
        rack.jokers += 1
    for digit in range(10):
        while crowd.holding[digit][rack.digits[digit]] & racks:
            rack.digits[digit] += 1
    return rack


cdef inline uint64_t pay(
    const Crowd* crowd, uint64_t racks, const uint8_t* digits, int count, Payers* payers
) noexcept nogil:
    # Which of the racks can lay the digits. A joker can replace any digit, so real tiles go first.
    cdef uint64_t real
    cdef Py_ssize_t index, jokers
    memset(payers.laid, 0, sizeof(payers.laid))
    for jokers in range(count + 2):
        payers.with_jokers[jokers] = crowd.with_jokers[jokers] & racks
    for index in range(count):
        real = crowd.holding[digits[index]][payers.laid[digits[index]]]
        payers.laid[digits[index]] += 1
        for jokers in range(count + 1 - index):  # More than the digits to come, and one more, are never missed.
            payers.with_jokers[jokers] = payers.with_jokers[jokers] & real | payers.with_jokers[jokers + 1]
    return payers.with_jokers[0]


cdef inline int next_digits(const Crowd* crowd, const Payers* payers) noexcept nogil:
    # The digits of which some payer can lay one more, as `held_digits` gives them.
    cdef int digit, held = 0
    if payers.with_jokers[1]:
        return ANY_DIGIT
    for digit in range(10):
        held |= (crowd.holding[digit][payers.laid[digit]] & payers.with_jokers[0] != 0) << 9 - digit
    return held


cdef inline int _count_below(const Crowd* crowd, int64_t score) noexcept nogil:
    cdef int count = 0, step = MAX_CROWD // 2
    while step:
        count += step if crowd.scores[count + step - 1] < score else 0
        step >>= 1
    return count + (crowd.scores[count] < score)


cdef inline uint64_t beaten_by(const Crowd* crowd, int64_t score) noexcept nogil:
    return crowd.lowest[_count_below(crowd, score)]


cdef inline int64_t lowest_score(const Crowd* crowd, uint64_t racks) noexcept nogil:
    # Of a set that is not empty.
    cdef int count = 0, step = MAX_CROWD // 2
    while step:
        count += 0 if crowd.lowest[count + step] & racks else step
        step >>= 1
    return crowd.scores[count]


cdef inline void raise_scores(Crowd* crowd, uint64_t racks, int64_t score) noexcept nogil:
    # `score` beats each of the racks, which move up past the others that it beats.
    cdef int index, kept = 0, end = _count_below(crowd, score)
    cdef uint64_t rack, passed = 0
    for index in range(end):
        rack = crowd.lowest[index + 1] & ~passed
        passed |= rack
        if not rack & racks:
            crowd.scores[kept], crowd.lowest[kept + 1] = crowd.scores[index], crowd.lowest[kept] | rack
            kept += 1
    for index in range(kept, end):
        crowd.scores[index], crowd.lowest[index + 1] = score, crowd.lowest[index] | bit(lowest_bit(racks))
        racks &= racks - 1
