"""The commands about whole games: `play`, `review` and `arena`."""
