# Stage 3, solve: finds the rack digits that make a formula true, and a plain formula's operators.
from calcula.ext.core.grid cimport Grid, Rack
from calcula.ext.core.tiles cimport MAX_RACK
from calcula.ext.search.keeper cimport Keeper
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.solve.all_at_once cimport FillingTester
from calcula.ext.search.solve.digit_by_digit cimport DigitChooser
from calcula.ext.search.solve.fillings cimport Fillings
from calcula.ext.search.solve.operators cimport OperatorChoices
from calcula.ext.search.solve.solutions cimport Batch
from calcula.ext.search.survey.spans cimport Spans


cdef struct Solver:
    double filling_counts[MAX_RACK + 1]  # By the number of slots, as are the next two.
    Fillings fillings[MAX_RACK + 1]  # Built when first needed.
    double forgone[MAX_RACK + 1]  # The time that each missing table would have saved.
    OperatorChoices choices
    DigitChooser chooser
    Batch batch
    FillingTester tester


cdef void start_solver(
    Solver* solver, const Grid* grid, const Spans* spans, const Rack* rack, Keeper* keeper
) noexcept nogil
cdef void release_solver(Solver* solver) noexcept nogil
cdef void solve(Solver* solver, Formula* formula) noexcept nogil
