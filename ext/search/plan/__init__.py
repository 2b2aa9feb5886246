"""Stage 2: lists the formulas that fit there and could score enough."""
