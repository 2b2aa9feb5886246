"""Stage 1: finds where on the board a move can lie."""
