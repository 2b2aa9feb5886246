"""The kernels of the CalculoDingo card games. Internal: `calcula.solver.dingo` checks what they get."""
