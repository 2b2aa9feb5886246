"""Stage 3: finds the rack digits that make a formula true."""
