"""The search for moves, with one folder for each of its stages. See docs/search.md."""
