# Stage 3, solve: finds the rack digits that make a formula true, and a plain formula's operators.
from libc.stdint cimport int64_t

from calcula.ext.core.grid cimport Grid, Rack
from calcula.ext.core.tiles cimport MAX_RACK
from calcula.ext.search.keeper cimport Keeper
from calcula.ext.search.plan.bounds cimport Extremes
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.plan.outlook cimport Outlooks
from calcula.ext.search.solve.all_at_once cimport FillingTester
from calcula.ext.search.solve.barren cimport BarrenFormulas
from calcula.ext.search.solve.digit_by_digit cimport DigitChooser, Narrow, Receive
from calcula.ext.search.solve.fillings cimport FillingTable
from calcula.ext.search.solve.operators cimport OperatorChoices
from calcula.ext.search.solve.shortlist cimport Shortlist
from calcula.ext.search.solve.solutions cimport Batch
from calcula.ext.search.survey.spans cimport Spans


cdef struct Solver:
    const Rack* rack  # After every swap that the query allows.
    FillingTable tables[MAX_RACK + 1]  # Of the whole rack, by the number of slots.
    Shortlist shortlist
    int64_t begun_at  # The work done when the shortlist's right part was reached...
    int64_t due_at  # ... and when the shortlist is next to be made or reviewed.
    BarrenFormulas barren
    # In a round: the nanoseconds that one choice of operators has lately taken digit by digit, or 0. By the slots of
    # the formula, then by those of its largest sum.
    double lessons[MAX_RACK + 1][MAX_RACK + 1]
    double* lesson  # The one for the formula in hand, or NULL.
    int64_t ceiling  # On the score of the formula in hand.
    OperatorChoices choices
    DigitChooser chooser
    Batch batch
    FillingTester tester
    void* sweep  # Or NULL: see sweep.pxd.


cdef void start_solver(
    Solver* solver, const Grid* grid, const Spans* spans, const Rack* rack, Keeper* keeper
) noexcept nogil
cdef void release_solver(Solver* solver) noexcept nogil
cdef void solve(Solver* solver, Formula* formula) noexcept nogil

# Only with a `sweep`. False if the right part of a chain, which begins with a result, has no solution.
cdef bint may_hold(Solver* solver, Formula* right_part) noexcept nogil

# As `solve`, but always digit by digit, and for a `receiver` in place of the batch.
cdef void solve_for(Solver* solver, Formula* formula, Narrow narrow, Receive receive, void* receiver) noexcept nogil

# Starts the shortlist for the right part of a line, which begins with its leftmost new result.
cdef const Outlooks* look_ahead(Solver* solver, const Formula* right_part, const Extremes* rack) noexcept nogil
