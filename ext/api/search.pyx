"""Runs a search for Python: on one thread or several, without the GIL."""
from _thread import allocate_lock, start_new_thread

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t, uint8_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy, memmove, memset

from calcula.ext.api.position cimport PackedPosition
from calcula.ext.api.records cimport Records, adopt
from calcula.ext.core.grid cimport SQUARES, square_at
from calcula.ext.core.machine cimport load, now, store, use_large_pages
from calcula.ext.core.tiles cimport EMPTY, SIDE
from calcula.ext.core.watch cimport FULL, RUNNING, Signals, Watch, raise_pending, start_watch
from calcula.ext.search.engine cimport Job, Worker, release_worker, scout, start_job, start_worker, work
from calcula.ext.search.joint_list cimport (
    JointList, finish_list, free_joint_list, join_list, leave_list, new_joint_list,
)
from calcula.ext.search.keeper cimport LARGE_LIST, Keeper, Ranking, Record, gather
from calcula.ext.search.query cimport (
    ANY_OPERATOR, ANY_STEPS, BEST, BY_LEAVE, COUNT, EVERY_MOVE, LIST, NO_SCORE, Distinct, Goal, Query, any_move,
)
from calcula.ext.search.route cimport CHOICE_BITS, MAX_PATH, Path

cdef double GRACE = 0.02  # Seconds in which the threads' best moves are gathered, even if time has run out.

# The memory of the last search is kept for the next. An allocator may hand blocks this large back to the system, and
# the page faults would then be a sixth of a search for the best. The GIL guards these.
cdef void* spare_job = NULL
cdef void* spare_worker = NULL


cdef void* _borrow(void** spare, size_t size) noexcept:
    cdef void* block = spare[0]
    spare[0] = NULL
    return block if block else malloc(size)


cdef void _give_back(void** spare, void* block) noexcept:
    if spare[0]:
        free(block)
    else:
        spare[0] = block


cdef class _Helper:
    """A thread that runs no Python code.

    `threading.Thread.start` waits for ever if there is memory for a thread's stack but not for its first frame.
    """

    cdef object busy

    def __cinit__(self):
        self.busy = allocate_lock()

    cdef bint start(self, target, tuple arguments) except -1:
        # False if the system has no room for another thread. The caller then does without it.
        self.busy.acquire()
        try:
            start_new_thread(self.run, (target, arguments))
        except (RuntimeError, MemoryError):
            self.busy.release()
            return False
        return True

    def run(self, target, tuple arguments):
        try:
            target(*arguments)
        finally:
            self.busy.release()

    def join(self):
        with self.busy:
            pass


cdef bint start_helper(list helpers, target, tuple arguments) except -1:
    cdef _Helper helper = _Helper()
    helpers.append(helper)
    return helper.start(target, arguments)


cdef class Control:
    """Lets another thread stop a search or read its progress."""

    def stop(self):
        store(&self.signals.stop, 1)

    @property
    def stopped(self):
        return load(&self.signals.stop) != 0

    @property
    def progress(self):
        return load(&self.signals.progress) / 1e6

    def report(self, double fraction):
        """For the searches that Python drives."""
        store(&self.signals.progress, <int64_t>(min(fraction, 1.0) * 1e6) if fraction > 0 else 0)


cdef class _Share:
    """One thread's share of a search."""

    cdef Worker* worker

    def __dealloc__(self):
        if self.worker:
            release_worker(self.worker)
            _give_back(&spare_worker, self.worker)

    cpdef run(self):
        with nogil:
            if self.worker.joint:
                join_list(self.worker.backlog)
            work(self.worker, self.worker.job.query.max_digits, INT64_MAX)
            if self.worker.joint:
                leave_list(self.worker.joint, self.worker.backlog)


cdef class Search:
    """A position and a set of filters. After each question, `complete` and `full` say how it ended."""

    cdef Job* job
    cdef PackedPosition position
    cdef Control control
    cdef uint8_t through[SQUARES]
    cdef uint8_t draft[SQUARES]
    cdef bint may_swap
    cdef readonly bint complete
    cdef readonly bint full

    def __cinit__(
        self, PackedPosition position not None, Control control, double seconds, int directions = 15,
        int through = -1, int64_t min_score = -NO_SCORE, int64_t max_score = NO_SCORE, int min_digits = 1,
        int max_digits = SIDE, int operators = ANY_OPERATOR, int64_t max_number = INT64_MAX, int max_steps = ANY_STEPS,
        bint extend = True, bint chains = True, bint padding = True, bint swaps = True
    ):
        if not -1 <= through < SIDE * SIDE:
            raise ValueError("no such square")
        self.position = position
        self.control = Control() if control is None else control
        self.job = <Job*>_borrow(&spare_job, sizeof(Job))
        if not self.job:
            raise MemoryError
        cdef Query* query = &self.job.query
        self.job.grid, self.job.caller = &position.grid, &self.control.signals
        self.job.reports = control is not None
        self.job.deadline = now() + seconds if seconds < INFINITY else INFINITY
        self.may_swap = swaps
        query[0] = any_move(COUNT, 1, position.rack_size)
        query.directions = directions
        if through >= 0:
            self.through[square_at(through // SIDE, through % SIDE)] = 1
            query.through = self.through
        query.min_score = min(max(min_score, -NO_SCORE), NO_SCORE)
        query.max_score = min(max(max_score, -NO_SCORE), NO_SCORE)
        query.min_digits = max(min_digits, 1)
        query.max_digits = min(max(max_digits, 0), position.rack_size)
        query.operators, query.max_number, query.max_steps = operators & ANY_OPERATOR, max(max_number, 0), max_steps
        query.extends, query.chains, query.padding = extend, chains, padding

    def __dealloc__(self):
        _give_back(&spare_job, self.job)

    cdef list _prepare(self, Goal goal, int64_t limit, bint swaps, int distinct, int threads):
        cdef _Share share
        cdef Query* query = &self.job.query
        if threads < 1 or limit < 1 or not EVERY_MOVE <= distinct <= BY_LEAVE:
            raise ValueError("threads, limit or distinct out of range")
        query.goal, query.limit, query.swaps, query.distinct = goal, limit, swaps and self.may_swap, <Distinct>distinct
        start_job(self.job)
        store(&self.control.signals.progress, 0)
        shares = []
        for _ in range(threads):
            share = _Share.__new__(_Share)
            share.worker = <Worker*>_borrow(&spare_worker, sizeof(Worker))
            if not share.worker:
                raise MemoryError
            start_worker(share.worker, self.job, threads == 1)
            shares.append(share)
        (<_Share>shares[0]).worker.watch.next_interrupt_check = now() + 0.05
        return shares

    cdef _run(self, list shares):
        cdef _Share share = shares[0]
        helpers = []
        try:
            for other in shares[1:]:
                # Threads claim work as they go, so one that never starts leaves none undone.
                if load(&self.job.abandoned) or not start_helper(helpers, other.run, ()):
                    break
            share.run()
            if share.worker.watch.interrupted:
                raise_pending()
            for helper in helpers:
                helper.join()
        except BaseException:
            store(&self.job.abandoned, 1)
            for helper in helpers:
                helper.join()
            raise
        self._note_ending(shares)

    cdef _note_ending(self, list shares):
        cdef _Share share
        self.complete, self.full = True, False
        for share in shares:
            if share.worker.keeper.out_of_memory:
                raise MemoryError
            self.complete &= share.worker.watch.halt == RUNNING
            self.full |= share.worker.watch.halt == FULL
        if self.complete:
            store(&self.control.signals.progress, 1000000)

    def is_overdue(self):
        """Whether the search's time has run out, or it has been told to stop."""
        return self.control.stopped or now() > self.job.deadline

    def count(self, int threads, bint swaps = False):
        shares = self._prepare(COUNT, INT64_MAX, swaps, EVERY_MOVE, threads)
        self._run(shares)
        return sum([(<_Share>share).worker.keeper.seen for share in shares])

    def can_lay(self, dict tiles not None):
        """Whether some move lays these symbols, by cell, and perhaps more. The rack is what their digits leave."""
        cdef int cell, square, symbol
        memset(self.draft, EMPTY, sizeof(self.draft))
        for cell, letter in tiles.items():
            square, symbol = square_at(cell // SIDE, cell % SIDE), "0123456789+-x:()=".index(letter)
            if not 0 <= cell < SIDE * SIDE or self.position.grid.symbol[square] != EMPTY:
                raise ValueError("no such empty square")
            self.draft[square] = symbol
            if symbol <= 9:
                self.job.query.min_digits = 0
        self.job.query.draft = self.draft
        shares = self._prepare(COUNT, 1, False, EVERY_MOVE, 1)
        self._run(shares)
        cdef bint found = (<_Share>shares[0]).worker.keeper.seen > 0
        self.complete |= found
        return found

    def best(self, int64_t limit, bint swaps, int distinct, int threads, bint may_stop):
        """The best moves in order. `may_stop` finds some short moves first, in case time runs out."""
        shares = self._prepare(BEST, limit, swaps, distinct, threads)
        cdef Worker* first = (<_Share>shares[0]).worker
        if may_stop:
            with nogil:
                scout(first)
            if first.watch.interrupted:
                raise_pending()
        self._run(shares)
        return self._take_best(&first.keeper) if threads == 1 else self._gather_best(shares)

    cdef Records _take_best(self, Keeper* keeper):
        # The records are packed where the entries lie: fresh pages would cost more than the copying.
        cdef Record* packed = <Record*>keeper.entries
        cdef int64_t index
        if not keeper.size:
            return self._allocate(0)
        for index in range(keeper.size):
            memmove(packed + index, &keeper.entries[index].record, sizeof(Record))
        cdef Records records = adopt(self.position, packed, keeper.size)
        keeper.entries = NULL
        packed = <Record*>realloc(packed, keeper.size * sizeof(Record))
        if packed:
            records.records = packed
        return records

    cdef Records _gather_best(self, list shares):
        cdef const Keeper* keeper
        cdef int64_t total = sum([(<_Share>share).worker.keeper.size for share in shares]), never = 0
        cdef int count = 0
        cdef Records records = self._allocate(min(total, self.job.query.limit))
        if records.size >= LARGE_LIST // 8:
            use_large_pages(records.records)
        # A search that was cut short gets the grace alone. A whole one goes on until its own time limit or stop.
        cdef Signals unheard = Signals(stop=0, progress=0)
        cdef Watch watch = (<_Share>shares[0]).worker.watch
        watch.abandoned, watch.deadline = &never, max(watch.deadline, now() + GRACE)
        if not self.complete:
            watch.caller, watch.deadline = &unheard, now() + GRACE
        start_watch(&watch, INT64_MAX)
        cdef Ranking* runs = <Ranking*>malloc(len(shares) * sizeof(Ranking))
        if not runs:
            raise MemoryError
        for share in shares:
            keeper = &(<_Share>share).worker.keeper
            if keeper.size:
                runs[count] = Ranking(first=keeper.entries, end=keeper.entries + keeper.size)
                count += 1
        with nogil:
            records.size = gather(runs, count, &self.job.query, &watch, records.records)
        free(runs)
        if watch.interrupted:
            raise_pending()
        if watch.halt == FULL:
            raise MemoryError
        self.complete &= watch.halt == RUNNING
        return records

    def table(self, int64_t limit, int threads, bint swaps = False):
        """Every move, in the same order on any number of threads. Sets `full` if there are over `limit`."""
        shares = self._prepare(LIST, limit, swaps, EVERY_MOVE, threads)
        if threads > 1:
            return self._list_jointly(shares)
        self._run(shares)
        return self._take(&(<_Share>shares[0]).worker.keeper)

    cdef Records _list_jointly(self, list shares):
        cdef Worker* first = (<_Share>shares[0]).worker
        cdef Worker* worker
        cdef JointList* joint = new_joint_list(&self.job.query, len(shares))
        cdef int thread
        if not joint:
            raise MemoryError
        try:
            for thread in range(joint.threads):
                worker = (<_Share>shares[thread]).worker
                worker.joint, worker.backlog = joint, joint.backlogs + thread
                worker.backlog.keeper = &worker.keeper
            self._run(shares)
            if self.complete:
                with nogil:
                    finish_list(joint)
                if first.watch.interrupted:
                    raise_pending()
                self._note_ending(shares)
            return self._take(&joint.keeper)
        finally:
            free_joint_list(joint)

    def page(self, int64_t limit, bytes path not None, int64_t skip, bint swaps = False):
        """Up to `limit` moves from `skip` moves after `path`; then, if `full`, the same for the next page."""
        if len(path) > MAX_PATH or skip < 0 or max(path, default=0) >> CHOICE_BITS:
            raise ValueError("not a place in a listing")
        shares = self._prepare(LIST, limit, swaps, EVERY_MOVE, 1)
        cdef Worker* worker = (<_Share>shares[0]).worker
        cdef Path* resume = &worker.planner.route.resume
        resume.length = len(path)
        memcpy(resume.choices, <const char*>path, len(path))
        worker.keeper.skip = skip
        self._run(shares)
        if self.full:
            path, skip = (<char*>worker.paused_at.choices)[:worker.paused_at.length], worker.paused_after
        return self._take(&worker.keeper), path, skip

    cdef Records _allocate(self, int64_t size):
        cdef Records records = adopt(self.position, <Record*>malloc(max(size, 1) * sizeof(Record)), size)
        if not records.records:
            raise MemoryError
        return records

    cdef Records _take(self, Keeper* keeper):
        if not keeper.records:
            return self._allocate(0)
        records = adopt(self.position, keeper.records, keeper.size)
        keeper.records = NULL
        return records


cdef const Job* job_of(search, bint swaps) except NULL:
    cdef Search asked = <Search?>search
    asked.job.query.swaps = swaps and asked.may_swap
    return asked.job
