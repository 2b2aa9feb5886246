"""What every kernel shares: tiles, the grid, the grammar of a line, exact arithmetic and the clock."""
