"""Finds the best scores of many racks for Python: on one thread or several, without the GIL."""
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport calloc, free, malloc

from calcula.ext.api.position cimport PackedPosition
from calcula.ext.api.search cimport job_of, start_helper
from calcula.ext.core.grid cimport Rack
from calcula.ext.core.machine cimport now, store
from calcula.ext.core.watch cimport FULL, RUNNING, Watch, look_around, raise_pending, start_watch
from calcula.ext.search.engine cimport Job, Worker
from calcula.ext.search.racks cimport best_scores


NO_MOVE = best_scores.NO_MOVE


cdef class Racks:
    """Racks for one position. `first_excess` is the first that holds more of a tile than the box has left, or -1."""

    cdef Rack* racks
    cdef int64_t count
    cdef int64_t abandoned  # Tells every thread to stop.
    cdef readonly int64_t first_excess

    def __cinit__(self, PackedPosition position not None, list racks not None):
        cdef int64_t index
        self.count, self.first_excess = len(racks), -1
        self.racks = <Rack*>calloc(self.count + 1, sizeof(Rack))
        if not self.racks:
            raise MemoryError
        for index in range(self.count):
            if not position.read_rack(racks[index], self.racks + index) and self.first_excess < 0:
                self.first_excess = index

    def __dealloc__(self):
        free(self.racks)

    def score(self, search, bint swaps, int threads, bytearray scores not None):
        """Writes each rack's best score under the filters of a `Search`, in 64 bits. False if it was cut short."""
        cdef const Job* asked = job_of(search, swaps)
        cdef _Portion portion
        cdef int64_t number, parts = max(1, min(threads, self.count))
        if len(scores) != self.count * <int64_t>sizeof(int64_t):
            raise ValueError("one score for each rack")
        store(&asked.caller.progress, 0)
        portions, helpers = [], []
        for number in range(parts):
            portion = _Portion()
            portion.prepare(self, asked, scores, self.count * number // parts, self.count * (number + 1) // parts)
            portions.append(portion)
        try:
            for portion in portions[1:]:
                if not start_helper(helpers, portion.run, (False,)):
                    break
            # This thread takes any portion that no other has begun, and waits in a way that signals interrupt.
            for portion in portions:
                portion.run(True)
            for helper in helpers:
                helper.join()
        except BaseException:
            store(&self.abandoned, 1)
            for helper in helpers:
                helper.join()
            raise
        halts = {(<_Portion>each).watch.halt for each in portions}
        if FULL in halts:
            raise MemoryError
        if halts == {RUNNING}:
            store(&asked.caller.progress, 1000000)
        return halts == {RUNNING}


cdef class _Portion:
    """The racks that one thread searches."""

    cdef const Rack* racks
    cdef int64_t count
    cdef int64_t* scores
    cdef Job* job
    cdef Worker* worker
    cdef Watch watch
    cdef bint begun

    def __dealloc__(self):
        free(self.job)
        free(self.worker)

    cdef prepare(self, Racks racks, const Job* asked, bytearray scores, int64_t first, int64_t end):
        self.racks, self.count, self.scores = racks.racks + first, end - first, <int64_t*><char*>scores + first
        self.job, self.worker = <Job*>malloc(sizeof(Job)), <Worker*>malloc(sizeof(Worker))
        if not self.job or not self.worker:
            raise MemoryError
        self.job.grid, self.job.query, self.job.deadline = asked.grid, asked.query, asked.deadline
        self.job.caller, self.job.reports = asked.caller, asked.reports
        self.watch = Watch(
            credit=0, work=0, budget=0, halt=RUNNING, deadline=asked.deadline, next_interrupt_check=INFINITY,
            interrupted=False, caller=asked.caller, abandoned=&racks.abandoned,
        )

    def run(self, bint hears_signals):
        if self.begun:  # The GIL makes this test and the next line one step.
            return
        self.begun = True
        if hears_signals:
            self.watch.next_interrupt_check = now() + 0.05
        with nogil:
            start_watch(&self.watch, INT64_MAX)
            look_around(&self.watch)
            best_scores.find_best_scores(self.job, self.worker, &self.watch, self.racks, self.count, self.scores)
        if self.watch.interrupted:
            raise_pending()
