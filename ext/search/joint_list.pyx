"""Passes the turn from thread to thread, without a lock."""
from libc.stdint cimport INT64_MAX
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memmove

from calcula.ext.core.machine cimport fence, load, store
from calcula.ext.core.watch cimport FULL, RUNNING, halt, spend
from calcula.ext.search.keeper cimport Record, grow_records, release_keeper


cdef enum:
    MOST_AT_ONCE = 1 << 14  # Records that are copied between two looks at the watch.
    LEAST_AT_ONCE = 256  # Fewer can wait for the rest of their unit.

cdef int64_t NO_UNIT = INT64_MAX


cdef JointList* new_joint_list(const Query* query, int threads) noexcept nogil:
    cdef JointList* joint = <JointList*>calloc(1, sizeof(JointList) + threads * sizeof(Backlog))
    cdef int thread
    if joint:
        joint.keeper.query, joint.threads, joint.backlogs = query, threads, <Backlog*>(joint + 1)
        for thread in range(threads):
            joint.backlogs[thread].earliest = NO_UNIT  # One that starts late claims only later units.
    return joint


cdef void free_joint_list(JointList* joint) noexcept nogil:
    cdef int thread
    if joint:
        for thread in range(joint.threads):
            free(joint.backlogs[thread].units)
        release_keeper(&joint.keeper)
        free(joint)


cdef inline void _publish(int64_t* cell, int64_t value) noexcept nogil:
    fence()
    store(cell, value)


cdef void join_list(Backlog* backlog) noexcept nogil:
    store(&backlog.earliest, 0)
    fence()


cdef int64_t _earliest_of_others(const JointList* joint, const Backlog* backlog) noexcept nogil:
    cdef int64_t earliest = NO_UNIT
    cdef int thread
    fence()  # Whoever claimed an earlier unit than this thread had joined by then.
    for thread in range(joint.threads):
        if joint.backlogs + thread != backlog:
            earliest = min(earliest, load(&joint.backlogs[thread].earliest))
    fence()
    return earliest


cdef bint _make_room(JointList* joint, Keeper* own, int64_t count) noexcept nogil:
    cdef int thread
    while joint.keeper.size + count > joint.keeper.capacity:
        for thread in range(joint.threads):
            if load(&joint.backlogs[thread].copying):
                return False
        fence()
        joint.keeper.watch = own.watch
        if not grow_records(&joint.keeper):
            own.out_of_memory |= joint.keeper.out_of_memory
            return False
    return True


cdef bint _add_some(JointList* joint, Backlog* backlog, int64_t current) noexcept nogil:
    # Adds the first waiting records, if this thread has the turn. It is searching unit `current`.
    cdef int64_t others = _earliest_of_others(joint, backlog), first = backlog.first, end = backlog.added
    cdef int64_t most = backlog.added + MOST_AT_ONCE
    while first < backlog.count and backlog.units[first].code < others and end < most:
        end = min(backlog.units[first].end, most)
        first += end == backlog.units[first].end
    cdef int64_t count = end - backlog.added
    if not count or not _make_room(joint, backlog.keeper, count):
        return False
    cdef Record* room = joint.keeper.records + joint.keeper.size
    joint.keeper.size += count
    store(&backlog.copying, 1)
    _publish(&backlog.earliest, backlog.units[first].code if first < backlog.count else current)
    memcpy(room, backlog.keeper.records + backlog.added, count * sizeof(Record))
    _publish(&backlog.copying, 0)
    backlog.first, backlog.added = first, end
    return spend(backlog.keeper.watch, count // 4)


cdef void _drop_added(Backlog* backlog) noexcept nogil:
    # Moves the waiting records to the front, so that the same memory is used again.
    cdef Keeper* keeper = backlog.keeper
    cdef int64_t waiting = keeper.size - backlog.added, index
    cdef const Unit* unit
    if backlog.added <= 4 * waiting or waiting > MOST_AT_ONCE:
        return
    memmove(keeper.records, keeper.records + backlog.added, waiting * sizeof(Record))
    for index in range(backlog.count - backlog.first):
        unit = backlog.units + backlog.first + index
        backlog.units[index] = Unit(code=unit.code, end=unit.end - backlog.added)
    backlog.count -= backlog.first
    keeper.size, backlog.added, backlog.first = waiting, 0, 0


cdef void _catch_up(JointList* joint, Backlog* backlog, int64_t current) noexcept nogil:
    while backlog.first < backlog.count and _add_some(joint, backlog, current):
        pass
    cdef int64_t earliest = backlog.units[backlog.first].code if backlog.first < backlog.count else current
    if earliest != load(&backlog.earliest):
        _publish(&backlog.earliest, earliest)
    _drop_added(backlog)


cdef bint _note_unit(Backlog* backlog, int64_t code) noexcept nogil:
    # The keeper's new records, if it has any, belong to this unit. False if memory runs out.
    cdef int64_t size = backlog.keeper.size
    cdef bint waits = backlog.first < backlog.count
    cdef void* moved
    if size == (backlog.units[backlog.count - 1].end if waits else backlog.added):
        return True
    if not waits or backlog.units[backlog.count - 1].code != code:
        if backlog.count == backlog.capacity:
            moved = realloc(backlog.units, (2 * backlog.capacity + 64) * sizeof(Unit))
            if not moved:
                return False
            backlog.units, backlog.capacity = <Unit*>moved, 2 * backlog.capacity + 64
        backlog.count += 1
    backlog.units[backlog.count - 1] = Unit(code=code, end=size)
    return True


cdef void contribute(JointList* joint, Backlog* backlog, int64_t unit) noexcept nogil:
    if not _note_unit(backlog, unit):
        backlog.keeper.out_of_memory = True
        halt(backlog.keeper.watch, FULL)
    elif unit != load(&backlog.earliest) or backlog.keeper.size - backlog.added >= LEAST_AT_ONCE:
        _catch_up(joint, backlog, unit)


cdef void leave_list(JointList* joint, Backlog* backlog) noexcept nogil:
    if backlog.keeper.watch.halt == RUNNING:  # Otherwise it keeps its place, so that the list has no gap.
        _catch_up(joint, backlog, NO_UNIT)


cdef void finish_list(JointList* joint) noexcept nogil:
    cdef Backlog* backlog
    cdef int thread
    cdef bint waiting = True
    while waiting:
        waiting = False
        for thread in range(joint.threads):
            backlog = joint.backlogs + thread
            leave_list(joint, backlog)
            if backlog.keeper.watch.halt != RUNNING:
                return
            waiting |= backlog.first < backlog.count
