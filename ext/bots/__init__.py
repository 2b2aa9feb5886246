"""Kernels for bots: a game in integers, its evaluation, playouts and the endgame. Internal."""
