"""Games as arrays, for people who train bots. NumPy is all that it needs."""
