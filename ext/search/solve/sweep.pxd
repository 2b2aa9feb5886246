# Solves a plain formula when all its moves are wanted: every filling with every choice of operators.
#
# With no bar there is nothing to prune, so a sweep does without the ranges of all_at_once.pxd, and tests the sixteen
# choices of an operation's last two operators in one pass. It finds the same solutions in the same order: by stretch
# of fillings, then by choice of operators, then by filling.
from libc.stdint cimport uint16_t

from calcula.ext.search.plan.formula cimport Formula
from calcula.ext.search.solve.fillings cimport Fillings
from calcula.ext.search.solve.solutions cimport Batch

# NULL if the query has a bar or a highest score, if padding is in play, or if memory runs out. The other solvers then
# do the work. `scratch` is that of a FillingTester, which is never at work at the same time.
cdef void* new_sweep(Batch* batch, uint16_t* scratch) noexcept nogil
cdef void free_sweep(void* state) noexcept nogil

# False, with nothing done, if memory runs out.
cdef bint sweep(void* state, Formula* formula, const Fillings* fillings) noexcept nogil

# False if no filling makes the right part of a chain true. It begins with a result.
cdef bint sweep_finds_any(void* state, Formula* right_part, const Fillings* fillings) noexcept nogil
