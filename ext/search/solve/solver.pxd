# Stage 2: finds the rack digits that make a formula true, and a plain formula's operators.
from calcula.ext.search.solve.solutions cimport Batch
from calcula.ext.search.solve.operators cimport Choices
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.core.grid cimport Grid, Rack
from calcula.ext.search.keeper cimport Keeper
from calcula.ext.search.solve.fillings cimport Rows
from calcula.ext.search.solve.all_at_once cimport Sifter
from calcula.ext.search.survey.spans cimport Spans
from calcula.ext.core.tiles cimport MAX_RACK
from calcula.ext.search.solve.digit_by_digit cimport Walker


cdef struct Solver:
    double row_counts[MAX_RACK + 1]  # By the number of slots, as are the next two.
    Rows rows[MAX_RACK + 1]
    double forgone[MAX_RACK + 1]  # The time that each missing table would have saved.
    Choices choices
    Walker walker
    Batch batch
    Sifter sifter


cdef void start_solver(
    Solver* solver, const Grid* grid, const Spans* spans, const Rack* rack, Keeper* keeper
) noexcept nogil
cdef void release_solver(Solver* solver) noexcept nogil
cdef void solve(Solver* solver, Formula* formula) noexcept nogil
