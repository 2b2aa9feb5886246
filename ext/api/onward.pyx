"""How a move that is written from left to right can go on: where it may start, and which tile may come next.

Each answer is exact, and comes from searches that stop as soon as they have a move to show for it.
"""
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from calcula.ext.api.position cimport PackedPosition
from calcula.ext.core.grid cimport SQUARES, Grid, Rack, column_of, rack_size, row_of, square_at, step_of
from calcula.ext.core.machine cimport below, bit, lowest_bit, now
from calcula.ext.core.table cimport Memo
from calcula.ext.core.tiles cimport DIRECTIONS, EMPTY, MAX_RACK, OFF, SIDE, SYMBOLS, SYMBOL_OF
from calcula.ext.core.watch cimport (
    FULL, RUNNING, SPENT, Signals, Watch, extend_budget, halt, raise_pending, spend, spent, start_watch,
)
from calcula.ext.search.engine cimport Job, Worker, release_worker, restart_job, start_worker, walk
from calcula.ext.search.keeper cimport Record
from calcula.ext.search.plan.formula cimport Formula, Places
from calcula.ext.search.plan.padding cimport add
from calcula.ext.search.query cimport LIST, any_move
from calcula.ext.search.solve.fillings cimport FillingTable, discard_table
from calcula.ext.search.solve.solutions cimport flush
from calcula.ext.search.solve.solver cimport solve
from calcula.ext.search.survey.reach cimport find_reach
from calcula.ext.search.survey.shapes cimport digit_counts, pick_shape
from calcula.ext.search.survey.spans cimport MAX_WORDS, Spans, Word, find_spans
from calcula.ext.search.write.padded_text cimport PaddedWriter, write_padded


cdef enum:
    GUESS_BUDGET = 1 << 14
    SAMPLE = 64  # So many moves are listed in the hope that they are all, before each tile is asked about.


cdef struct Probe:
    Worker worker  # First, so that the planner's context is also the probe.
    Job job
    Grid grid  # Its rack is what the drafted digits leave.
    FillingTable tables[MAX_RACK + 1]  # Of that rack. They outlast a search, since a long one takes milliseconds.
    Signals signals
    uint8_t draft[SQUARES]
    bint finds_starts
    uint8_t started[SQUARES]  # One bit for each direction in which a move is known to start here.
    uint32_t counts[MAX_WORDS][64]  # By start: its `digit_counts`.
    Memo shapes
    uint64_t ends[MAX_WORDS]  # As they were when those were read.


cdef Probe* spare = NULL  # Kept for the next question, since fresh pages would cost more than most. The GIL guards it.


cdef void _hold(Probe* probe, const Rack* rack) noexcept nogil:
    cdef int slots
    probe.grid.rack = rack[0]
    for slots in range(MAX_RACK + 1):
        discard_table(probe.tables + slots)
    memset(probe.tables, 0, sizeof(probe.tables))


cdef void _trade_tables(Probe* probe) noexcept nogil:
    cdef FillingTable* used = probe.worker.solver.tables
    cdef int slots
    for slots in range(MAX_RACK + 1):
        used[slots].fillings, probe.tables[slots].fillings = probe.tables[slots].fillings, used[slots].fillings


cdef bint _can_be_written(Probe* probe, const Formula* formula) noexcept nogil:
    # The planner matches padding loosely, and solving a formula that has no text would be work lost.
    cdef PaddedWriter writer = probe.worker.solver.batch.padded_writer
    cdef Watch watch = probe.worker.watch
    cdef int64_t budget = 32
    cdef bint fits = False
    writer.watch, watch.next_interrupt_check, watch.halt = &watch, INFINITY, FULL
    while not fits and watch.halt != RUNNING:  # The writer would go on to every other text, but for a budget.
        start_watch(&watch, budget)
        fits = write_padded(&writer, formula, NULL, 0)
        spend(&probe.worker.watch, spent(&watch))
        budget *= 4
    return fits


cdef void _strike_starts(Probe* probe) noexcept nogil:
    # Notes where the listed moves start, and takes those starts out of the search.
    cdef const Record* record
    cdef Word* word
    cdef uint64_t starts
    cdef int index, at
    for index in range(probe.worker.keeper.size):
        record = probe.worker.keeper.records + index
        probe.started[square_at(record.row, record.column)] |= 1 << record.direction
    probe.worker.keeper.size = 0
    for index in range(probe.job.spans.count):
        word = &probe.job.spans.words[index]
        starts = word.starts
        while starts:
            at = lowest_bit(starts)
            starts &= starts - 1
            if probe.started[word.square[at]] >> word.direction[at] & 1:
                word.starts ^= bit(at)


cdef void _visit(void* context, Formula* formula) noexcept nogil:
    cdef Probe* probe = <Probe*>context
    cdef Worker* worker = &probe.worker
    cdef Places left = formula.starts[0], before
    cdef int index
    formula.starts = &left
    while left.count and (formula.plain or _can_be_written(probe, formula)):
        solve(&worker.solver, formula)
        if worker.watch.halt == SPENT and worker.solver.batch.count and not formula.plain:
            # The solutions that are waiting for their batch to fill would be lost.
            extend_budget(&worker.watch, spent(&worker.watch) + GUESS_BUDGET)
            flush(&worker.solver.batch)
            halt(&worker.watch, SPENT)
        if not probe.finds_starts and worker.keeper.size == probe.job.query.limit:
            halt(&worker.watch, FULL)
        if not (probe.finds_starts and worker.keeper.size):
            return
        _strike_starts(probe)
        if worker.watch.halt != FULL or worker.keeper.out_of_memory:
            return
        # The list filled up before the formula's other starts had their turn.
        extend_budget(&worker.watch, worker.watch.budget)
        before, left.count = left, 0
        for index in range(before.count):
            add(&left, before.word[index], before.bits[index] & probe.job.spans.words[before.word[index]].starts)


cdef bint _trim_ends(Probe* probe) noexcept nogil:
    # Keeps the ends that a start which is still wanted can lead to. False if there are none.
    cdef Word* word
    cdef uint64_t starts, ends, ahead, crossed, kept = 0
    cdef int index, at
    for index in range(probe.job.spans.count):
        word = &probe.job.spans.words[index]
        starts, ends = word.starts, 0
        while starts:
            at = lowest_bit(starts)
            starts &= starts - 1
            ahead = below(lowest_bit(~word.live >> at)) << at
            crossed = word.tiles & ahead
            ends |= ahead << 1 & ~(crossed ^ crossed - 1) if probe.grid.tile_count else ahead << 1
        word.ends &= ends
        kept |= word.ends
    return kept != 0


cdef void _count_digits(Probe* probe) noexcept nogil:
    cdef const Spans* spans = &probe.job.spans
    cdef int index, at
    free(probe.shapes.slots)
    memset(&probe.shapes, 0, sizeof(Memo))
    memset(probe.counts, 0, spans.count * sizeof(probe.counts[0]))
    for index in range(spans.count):
        probe.ends[index] = spans.words[index].ends
        for at in range(spans.words[index].used):
            if spans.words[index].starts >> at & 1:
                probe.counts[index][at] = digit_counts(&probe.grid, spans, index, at, &probe.shapes)


cdef inline bint _is_wanted(const Probe* probe, int index, int at, int digits) noexcept nogil:
    # Whether so many digits could be laid from a start that is not yet found.
    cdef const Word* word = &probe.job.spans.words[index]
    return probe.counts[index][at] >> digits & 1 and not probe.started[word.square[at]] >> word.direction[at] & 1


cdef bint _keep_starts(Probe* probe, int digits) noexcept nogil:
    # Narrows the search to the starts that are wanted. False if there is none.
    cdef Word* word
    cdef int index, at
    for index in range(probe.job.spans.count):
        word = &probe.job.spans.words[index]
        word.starts, word.ends = 0, probe.ends[index]
        for at in range(word.used):
            if _is_wanted(probe, index, at, digits):
                word.starts |= bit(at)
    return _trim_ends(probe)


cdef class Onward:
    """Questions about the moves of a position, with its rack as it is.

    `budget` is the work that a search gets at first. It changes no answer, and tests lower it to take the long way.
    """

    cdef Probe* probe
    cdef PackedPosition position
    cdef int64_t budget
    cdef uint64_t guesses
    cdef uint32_t found  # The tiles that are known to go on.
    cdef int offset  # Where the next tile lies in the text.
    cdef int start, direction

    def __cinit__(self, PackedPosition position not None, int64_t budget = 4096):
        global spare
        self.probe, spare = spare, <Probe*>NULL
        if not self.probe:
            self.probe = <Probe*>malloc(sizeof(Probe))
        if not self.probe:
            raise MemoryError
        self.probe.shapes.slots = NULL
        memset(self.probe.tables, 0, sizeof(self.probe.tables))
        self.position, self.budget = position, max(budget, 1)
        cdef Job* job = &self.probe.job
        self.probe.grid, self.probe.signals = position.grid, Signals(stop=0, progress=0)
        job.grid, job.caller, job.deadline, job.reports = &self.probe.grid, &self.probe.signals, INFINITY, False
        job.rules, job.top_level = position.grid.rules, 1

    def __dealloc__(self):
        global spare
        if self.probe:
            free(self.probe.shapes.slots)
            _hold(self.probe, &self.probe.grid.rack)
        if spare:
            free(self.probe)
        else:
            spare = self.probe

    def starts(self):
        """The cell and the direction of every main line."""
        cdef Probe* probe = self.probe
        cdef int square, direction
        probe.finds_starts = True
        _hold(probe, &self.position.grid.rack)
        memset(probe.started, 0, sizeof(probe.started))
        probe.job.query = any_move(LIST, 1, self.position.rack_size)
        find_spans(&probe.job.spans, &probe.grid, &probe.job.rules, &probe.job.query)
        self._settle()
        return [
            (row_of(square) * SIDE + column_of(square), direction)
            for square in range(SQUARES) if probe.started[square]
            for direction in range(DIRECTIONS) if probe.started[square] >> direction & 1
        ]

    def tiles(self, int cell, int direction, str text not None):
        """The tiles that may follow `text`, in a move that starts on `cell`. The rack is what its digits leave.

        `text` runs up to an empty square. A tile is the number of its symbol, or for a joker 17 and its digit.
        """
        cdef Probe* probe = self.probe
        cdef const Rack* rack = &self.position.grid.rack
        cdef int symbol, square = self._draft(cell, direction, text)
        probe.finds_starts, self.found = False, 0
        _hold(probe, rack)
        memset(probe.started, 0, sizeof(probe.started))
        if self._survey(SAMPLE) and not self._list(0, rack_size(rack), self.budget):
            for symbol in range(SYMBOLS):
                probe.draft[square] = symbol
                # A joker that can be laid leaves a rack that is no better, so it also answers for the real digit.
                if symbol <= 9 and rack.jokers:
                    self._ask(SYMBOLS + symbol)
                if symbol > 9 or rack.digits[symbol]:
                    self._ask(symbol)
        return [symbol for symbol in range(SYMBOLS + 10) if self.found >> symbol & 1]

    cdef int _draft(self, int cell, int direction, str text) except -1:
        # Gives the square after the text.
        cdef const Grid* grid = &self.probe.grid
        cdef Py_UCS4 letter
        cdef int symbol
        if not (0 <= cell < SIDE * SIDE and 0 <= direction < DIRECTIONS):
            raise ValueError("no such square or direction")
        cdef int square = square_at(cell // SIDE, cell % SIDE)
        self.start, self.direction, self.offset = square, direction, len(text)
        memset(self.probe.draft, EMPTY, sizeof(self.probe.draft))
        for letter in text:
            symbol = SYMBOL_OF[<unsigned char>letter] if letter < 128 else OFF
            if symbol >= SYMBOLS or grid.symbol[square] not in (EMPTY, symbol):
                raise ValueError("the text does not fit the board")
            if grid.symbol[square] == EMPTY:
                self.probe.draft[square] = symbol
            square += step_of(direction)
        if grid.symbol[square] != EMPTY:
            raise ValueError("no empty square follows the text")
        return square

    cdef int _ask(self, int tile) except -1:
        # The tile is already in the draft.
        cdef Rack rack = self.position.grid.rack
        if self.found >> tile & 1:
            return 0
        if tile <= 9:
            rack.digits[tile] -= 1
        rack.jokers -= tile >= SYMBOLS
        _hold(self.probe, &rack)
        if self._survey(1):
            self._settle()

    cdef bint _survey(self, int limit) noexcept:
        # For the moves that lay the draft and have the start. False if there is clearly none.
        cdef Job* job = &self.probe.job
        cdef Word* word
        cdef int index, at
        job.query = any_move(LIST, limit, rack_size(&self.probe.grid.rack))
        job.query.directions, job.query.draft = 1 << self.direction, self.probe.draft
        for index in range(self.offset + 1):
            if self.probe.draft[self.start + index * step_of(self.direction)] <= 9:
                job.query.min_digits = 0
        find_spans(&job.spans, job.grid, &job.rules, &job.query)
        for index in range(job.spans.count):
            word = &job.spans.words[index]
            for at in range(word.used):
                if word.square[at] != self.start:
                    word.starts &= ~bit(at)
        return _trim_ends(self.probe)

    cdef int _settle(self) except -1:
        # Searches until one move is listed, or every start is found, or there is nothing left to try. One number of
        # digits may be slow to refute while another has moves at once, so they take turns, on growing budgets.
        cdef Probe* probe = self.probe
        cdef int digits, least = probe.job.query.min_digits, most = probe.job.query.max_digits
        cdef uint32_t unsettled = below(most + 1) & ~below(least), found = self.found
        cdef int64_t budget = self.budget
        if self._list(least, most, budget) or self.found != found:
            return 0
        _count_digits(probe)
        while unsettled and self.found == found:
            for digits in range(least, most + 1):
                if unsettled >> digits & 1 and self.found == found:
                    if not _keep_starts(probe, digits) or self._list(digits, digits, budget):
                        unsettled ^= 1 << digits
                    elif budget > self.budget:
                        self._guess(digits, budget)
            budget *= 4

    cdef int _guess(self, int digits, int64_t budget) except -1:
        # Spends about `budget` on single shapes. They settle nothing if they fail, but soon find a long move.
        cdef Probe* probe = self.probe
        cdef Spans* spans = &probe.job.spans
        cdef Word whole, shape
        cdef uint32_t found = self.found
        cdef int index, other, at
        while budget > 0 and _keep_starts(probe, digits):
            for index in range(spans.count):
                for at in range(spans.words[index].used):
                    if self.found != found:
                        return 0
                    if not _is_wanted(probe, index, at, digits):
                        continue
                    for other in range(spans.count):
                        spans.words[other].starts = spans.words[other].ends = 0
                    spans.words[index].ends = probe.ends[index]
                    whole = shape = spans.words[index]
                    self.guesses += 1
                    pick_shape(&probe.grid, spans, index, at, &probe.shapes, digits, self.guesses << 16, &shape)
                    spans.words[index] = shape
                    self._list(digits, digits, GUESS_BUDGET + budget // 32)
                    spans.words[index] = whole
                    budget -= spent(&probe.worker.watch) + GUESS_BUDGET // 8  # Setting up counts as no work.

    cdef bint _list(self, int least, int most, int64_t budget) except -1:
        # Learns from the moves that take so many more digits from the rack. True if it has seen all that matter.
        cdef Probe* probe = self.probe
        cdef Worker* worker = &probe.worker
        cdef Job* job = &probe.job
        cdef int index, wanted = job.query.min_digits
        job.query.min_digits, job.query.max_digits = max(least, wanted), most
        restart_job(job)
        find_reach(&job.reach, &job.spans, &job.rules, most, job.top_level, False)
        start_worker(worker, job, True)
        worker.planner.visit, worker.watch.next_interrupt_check = _visit, now() + 0.05
        with nogil:
            _trade_tables(probe)
            walk(worker, budget)
            _trade_tables(probe)
        for index in range(worker.keeper.size):
            self._learn(worker.keeper.records + index)
        release_worker(worker)
        job.query.min_digits = wanted
        if worker.watch.interrupted:
            raise_pending()
        if worker.keeper.out_of_memory:
            raise MemoryError
        return worker.watch.halt == RUNNING

    cdef void _learn(self, const Record* record) noexcept:
        # Notes the move's next tile in each way that the rack can pay for it.
        cdef Rack rack = self.position.grid.rack
        cdef int index, symbol
        if not record.laid >> self.offset & 1:
            return
        for index in range(self.offset + 1, SIDE):
            symbol = SYMBOL_OF[<unsigned char>record.text[index]]
            if record.laid >> index & 1 and symbol <= 9:
                if rack.digits[symbol]:
                    rack.digits[symbol] -= 1
                else:
                    rack.jokers -= 1
        symbol = SYMBOL_OF[<unsigned char>record.text[self.offset]]
        # If the rest of the move took the last real digit, it can have a joker in its place.
        if symbol > 9 or self.position.grid.rack.digits[symbol]:
            self.found |= 1 << symbol
        if symbol <= 9 and rack.jokers > 0:
            self.found |= 1 << SYMBOLS + symbol
