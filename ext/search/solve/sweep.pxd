# Solves a plain formula when all its moves are wanted: every filling with every choice of operators.
#
# With no bar there is nothing to prune, so a sweep does without the ranges of all_at_once.pxd, and tests the sixteen
# choices of an operation's last two operators in one pass. It finds the same solutions in the same order: by stretch
# of fillings, then by choice of operators, then by filling.
from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.solve.fillings cimport Fillings
from calcula.ext.search.solve.solutions cimport Batch

# NULL if the query has a bar or a highest score, if padding is in play, or if memory runs out. The other solvers
# then do the work. The caller frees it.
cdef void* new_sweep(Batch* batch) noexcept nogil
cdef void sweep(void* state, Formula* formula, const Fillings* fillings) noexcept nogil
