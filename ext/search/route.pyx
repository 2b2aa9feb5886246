"""The checks made near the root of the planner's tree."""
from calcula.ext.core.machine cimport load, raise_to


cdef enum:
    PROGRESS_DEPTH = 4


cdef void start_route(Route* route) noexcept nogil:
    route.gate = max(route.resume.length, route.unit_depth if route.claimed else 0)
    if route.progress:
        route.gate = max(route.gate, <int>PROGRESS_DEPTH)


cdef int64_t _code(const Route* route, int depth) noexcept nogil:
    # The path down to `depth` as a number, padded to UNIT_DEPTH choices, after the round.
    cdef int64_t code = route.round
    cdef int index
    for index in range(depth + 1):
        code = code << CHOICE_BITS | route.path.choices[index]
    return code << CHOICE_BITS * (UNIT_DEPTH - 1 - depth)


cdef void _report(Route* route, int64_t code) noexcept nogil:
    # A rough figure: it takes every choice under the root's child to be the same amount of work.
    cdef int64_t whole = <int64_t>1 << CHOICE_BITS * (UNIT_DEPTH - 1)
    raise_to(route.progress, <int64_t>(1e6 * (route.done + route.share * (code & whole - 1) / whole)))


cdef bint pass_gate(Route* route, int depth, bint is_leaf) noexcept nogil:
    cdef int choice = route.path.choices[depth]
    if route.resume.length:
        if choice < route.resume.choices[depth]:
            return False
        if choice > route.resume.choices[depth] or is_leaf or depth + 1 == route.resume.length:
            route.resume.length = 0
            start_route(route)
    if depth >= route.unit_depth:
        return True
    cdef int64_t code = _code(route, depth)
    if route.progress and depth < PROGRESS_DEPTH:
        _report(route, code)
    if not route.claimed:
        return True
    # Whoever claimed a later unit had passed every earlier one: it was claimed, or rightly pruned.
    if is_leaf or depth + 1 == route.unit_depth:
        route.unit = code
        return raise_to(route.claimed, code)
    return code + (<int64_t>1 << CHOICE_BITS * (UNIT_DEPTH - 1 - depth)) > load(route.claimed)
